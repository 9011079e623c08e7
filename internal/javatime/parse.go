package javatime

import (
	"math"

	"hivelite/internal/textform"
)

// reading is the fields found in a text. They may be out of range, and then carry over.
type reading struct {
	values [fieldCount]int
	// borderYear is set for the two-digit year that may be at either end of its hundred years.
	borderYear bool
}

// Parse returns the instant, in milliseconds, that text starts with. It is in zone unless it names another.
func (f *Format) Parse(text []byte, zone *Zone) (millis int64, ok bool) {
	var r reading
	if !f.read(&r, text, zone) {
		return 0, false
	}
	millis = f.instant(&r, zone)
	if r.borderYear && millis < f.centuryFrom.UnixMilli() {
		r.values[year] += 100
		r.values[weekYear] += 100
		millis = f.instant(&r, zone)
	}
	return millis, true
}

// ParseWall returns the wall-clock reading that text starts with, for a pattern that has no zone.
func (f *Format) ParseWall(text []byte) (seconds int64, ok bool) {
	var r reading
	ok = f.read(&r, text, &Zone{})
	return f.wall(&r), ok
}

func (f *Format) instant(r *reading, zone *Zone) int64 {
	seconds := f.wall(r)
	if f.order[zoneOffset] != 0 {
		seconds = AsElapsed(seconds) - int64(r.values[zoneOffset])
	} else {
		seconds = zone.Instant(seconds)
	}
	return seconds*1000 + int64(r.values[millisecond])
}

func (f *Format) wall(r *reading) int64 {
	v := &r.values
	hour := v[hourOfDay]
	if f.halfDays {
		hour = v[hourOfHalfDay] + 12*v[afternoon]
	}
	return f.date(v)*textform.SecondsPerDay + int64(hour*3600+v[minute]*60+v[second])
}

func (f *Format) date(v *[fieldCount]int) int64 {
	y := v[year]
	if v[era] == 0 {
		y = 1 - y
	}
	inWeek := func(first int64, week int) int64 { return sundayOf(first) + int64(7*(week-1)+v[weekday]) }
	switch f.dateRule {
	case byDayOfYear:
		return textform.Days(y, 1, v[dayOfYear])
	case byWeekOfMonth:
		return inWeek(textform.Days(y, v[month], 1), v[weekOfMonth])
	case byWeekOfYear:
		return inWeek(textform.Days(y, 1, 1), v[weekOfYear])
	case byWeekYear:
		return inWeek(textform.Days(v[weekYear], 1, 1), v[weekOfYear])
	case byWeekdayInMonth:
		from := textform.Days(y, v[month], 1+7*(v[weekdayInMonth]-1))
		if v[weekdayInMonth] < 0 {
			from = textform.Days(y, v[month]+1, 1+7*v[weekdayInMonth])
		}
		return from + int64((v[weekday]+7-Weekday(from))%7)
	default:
		return textform.Days(y, v[month], v[dayOfMonth])
	}
}

// Weekday returns the day of the week of a date, from 0 for Sunday.
func Weekday(days int64) int { return int((days%7 + 11) % 7) }

func sundayOf(days int64) int64 { return days - int64(Weekday(days)) }

func (f *Format) read(r *reading, text []byte, zone *Zone) bool {
	r.values = [fieldCount]int{era: 1, year: 1970, month: 1, dayOfMonth: 1, weekOfYear: 1, weekdayInMonth: 1}
	if f.layout.read(&r.values, text) {
		return true
	}
	pos, ok := skipText(text, 0, f.prefix)
	for i := 0; ok && i < len(f.items); i++ {
		it := &f.items[i]
		if r.values[it.field], pos, ok = f.readField(r, it, text, pos, zone); ok {
			pos, ok = skipText(text, pos, it.suffix)
		}
	}
	return ok
}

func skipText(text []byte, pos int, expected string) (int, bool) {
	for i := range len(expected) {
		if pos >= len(text) || text[pos] != expected[i] {
			return 0, false
		}
		pos++
	}
	return pos, true
}

func (f *Format) readField(r *reading, it *item, text []byte, start int, zone *Zone) (value, end int, ok bool) {
	if it.names != nil {
		value, length := readName(text[start:], it.names)
		if it.field == month {
			value++
		}
		return value, start + length, length > 0
	}
	pos := start
	for pos < len(text) && (text[pos] == ' ' || text[pos] == '\t') {
		pos++
	}
	if it.field == zoneOffset {
		value, length := f.readZone(it, text[pos:], zone)
		return value, pos + length, length > 0
	}
	if it.abuts {
		text = text[:max(pos, min(len(text), start+it.count))]
	}
	value, length := readNumber(text[pos:])
	switch {
	case it.plain:
	case it.letter == 'k' && value == 24, it.letter == 'h' && value == 12:
		value = 0
	case it.letter == 'u':
		value = (value%7 + 7) % 7
	case (it.field == year || it.field == weekYear) && length == 2 && text[pos] != '-':
		first := f.centuryFrom.Year()
		value = first + (value+100-first%100)%100
		r.borderYear = value == first
	}
	return value, pos + length, length > 0
}

// readNumber returns the integer that text starts with, cut to 32 bits, and its length or 0.
func readNumber(text []byte) (value, length int) {
	sign, digits := 1, text
	if len(text) > 0 && text[0] == '-' {
		sign, digits = -1, text[1:]
	}
	for ; length < len(digits) && digits[length]-'0' < 10; length++ {
		if value > math.MaxInt64/10-1 {
			return 0, 0
		}
		value = value*10 + int(digits[length]-'0')
	}
	if length == 0 {
		return 0, 0
	}
	return int(int32(sign * value)), length + len(text) - len(digits)
}

// shortName is the length of an abbreviated month or weekday.
const shortName = 3

// readName finds the name, whole or abbreviated, that text starts with, and returns its length or 0.
func readName(text []byte, names []string) (index, length int) {
	if len(text) < 2 {
		return 0, 0
	}
	first, second := text[0]|0x20, text[1]|0x20
	for i, name := range names {
		if name[0]|0x20 != first || name[1]|0x20 != second {
			continue
		}
		if hasPrefixFold(text, name) {
			return i, len(name)
		}
		if len(name) > shortName && len(text) >= shortName && text[2]|0x20 == name[2] {
			return i, shortName
		}
	}
	return 0, 0
}

func hasPrefixFold(text []byte, prefix string) bool {
	for i := range len(prefix) {
		if i == len(text) || text[i]|0x20 != prefix[i]|0x20 {
			return false
		}
	}
	return true
}

// readZone returns the offset that text starts with, in seconds, and its length or 0.
func (f *Format) readZone(it *item, text []byte, local *Zone) (seconds, length int) {
	isSigned := func(at int) bool { return at < len(text) && (text[at] == '+' || text[at] == '-') }
	switch {
	case isSigned(0) && it.letter == 'X':
		return readOffset(text, [...]string{"hh", "hhmm", "hh:mm"}[it.count-1])
	case isSigned(0):
		return readOffset(text, "hhmm")
	case it.letter == 'X' && len(text) > 0 && text[0] == 'Z':
		return 0, 1
	case it.letter == 'X':
		return 0, 0
	case hasPrefixFold(text, "GMT") && isSigned(len("GMT")):
		for _, shape := range [...]string{"hh:mm", "h:mm"} {
			if seconds, length = readOffset(text[len("GMT"):], shape); length > 0 {
				return seconds, len("GMT") + length
			}
		}
		return 0, 0
	default:
		return f.readZoneName(text, local)
	}
}

// readOffset reads a sign and what shape describes.
func readOffset(text []byte, shape string) (seconds, length int) {
	if len(text) <= len(shape) {
		return 0, 0
	}
	hours, minutes := 0, 0
	for i := range len(shape) {
		switch c := text[1+i]; {
		case shape[i] == 'h' && c-'0' < 10:
			hours = hours*10 + int(c-'0')
		case shape[i] == 'm' && c-'0' < 10:
			minutes = minutes*10 + int(c-'0')
		case shape[i] != ':' || c != ':':
			return 0, 0
		}
	}
	if hours > 23 || minutes > 59 {
		return 0, 0
	}
	if seconds = hours*3600 + minutes*60; text[0] == '-' {
		seconds = -seconds
	}
	return seconds, 1 + len(shape)
}

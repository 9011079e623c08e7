package javatime

import "hivelite/internal/textform"

// ParseExact is Parse by the rules of Joda-Time, in which a table's timestamp.formats are written: the
// pattern must take all of text, fields must be in range, S is a fraction of a second, and an offset may
// be spelled Z, +01, +0100 or +01:00.
func (f *Format) ParseExact(text []byte, zone *Zone) (millis int64, ok bool) {
	r := reading{values: [fieldCount]int{era: 1, year: 1970, month: 1, dayOfMonth: 1, weekOfYear: 1, weekdayInMonth: 1}}
	pos, ok := skipText(text, 0, f.prefix)
	for i := 0; ok && i < len(f.items); i++ {
		it := &f.items[i]
		switch {
		case it.field == millisecond:
			r.values[it.field], pos, ok = readFraction(text, pos, it.count)
		case it.field == zoneOffset && it.letter != 'z':
			r.values[it.field], pos, ok = readAnyOffset(text, pos)
		default:
			r.values[it.field], pos, ok = f.readField(&r, it, text, pos, zone)
		}
		if ok {
			pos, ok = skipText(text, pos, it.suffix)
		}
	}
	if !ok || pos != len(text) || !r.inRange() {
		return 0, false
	}
	return f.instant(&r, zone), true
}

func (r *reading) inRange() bool {
	v := &r.values
	below := func(value, limit int) bool { return value >= 0 && value < limit }
	return below(v[month]-1, 12) && below(v[dayOfMonth]-1, textform.DaysInMonth(v[year], v[month])) &&
		below(v[hourOfDay], 24) && below(v[hourOfHalfDay], 12) && below(v[minute], 60) && below(v[second], 60)
}

// readFraction reads from one digit up to most, and returns milliseconds.
func readFraction(text []byte, start, most int) (millis, end int, ok bool) {
	unit := 100
	for end = start; end < min(len(text), start+most) && text[end]-'0' < 10; end++ {
		millis, unit = millis+unit*int(text[end]-'0'), unit/10
	}
	return millis, end, end > start
}

func readAnyOffset(text []byte, start int) (seconds, end int, ok bool) {
	rest := text[start:]
	if len(rest) > 0 && rest[0] == 'Z' {
		return 0, start + 1, true
	}
	for _, shape := range [...]string{"hh:mm", "hhmm", "hh"} {
		if seconds, length := readOffset(rest, shape); length > 0 && (rest[0] == '+' || rest[0] == '-') {
			return seconds, start + length, true
		}
	}
	return 0, start, false
}

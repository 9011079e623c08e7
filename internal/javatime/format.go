package javatime

import "hivelite/internal/textform"

// Append writes the wall-clock reading of seconds and millis, which is in zone.
func (f *Format) Append(dst []byte, wall int64, millis int, zone *Zone) []byte {
	return f.append(dst, wall, millis, zone, func() int64 { return zone.Instant(wall) })
}

// AppendInstant writes what the clocks of zone read at an instant in seconds.
func (f *Format) AppendInstant(dst []byte, instant int64, zone *Zone) []byte {
	return f.append(dst, zone.Wall(instant), 0, zone, func() int64 { return instant })
}

func (f *Format) append(dst []byte, wall int64, millis int, zone *Zone, instant func() int64) []byte {
	days, clock := textform.SplitSeconds(wall)
	y, m, d := textform.Civil(days)
	dst = appendText(dst, f.prefix)
	for i := range f.items {
		it := &f.items[i]
		var value int
		switch it.field {
		case year:
			value = max(y, 1-y)
		case month:
			value = m
		case dayOfMonth:
			value = d
		case hourOfDay:
			value = clock / 3600
		case minute:
			value = clock / 60 % 60
		case second:
			value = clock % 60
		case millisecond:
			value = millis
		case hourOfHalfDay:
			value = clock / 3600 % 12
		case afternoon:
			value = clock / (12 * 3600)
		case zoneOffset:
			dst = appendText(f.appendZone(dst, it, instant(), zone), it.suffix)
			continue
		default:
			value = calendarField(it.field, days)
		}
		if it.plain && it.count == 2 && uint(value) < 100 {
			dst = append(dst, '0'+byte(value/10), '0'+byte(value%10))
		} else {
			dst = it.appendValue(dst, value)
		}
		dst = appendText(dst, it.suffix)
	}
	return dst
}

// appendText is append without a call, for texts that are mostly of one byte or none.
func appendText(dst []byte, text string) []byte {
	for i := range len(text) {
		dst = append(dst, text[i])
	}
	return dst
}

// calendarField returns one of the rarer parts of a date. Weeks start on Sunday, and the first week
// of a year or month is the one with its first day.
func calendarField(which field, days int64) int {
	y, _, d := textform.Civil(days)
	yearOfWeek, _, _ := textform.Civil(sundayOf(days) + 6)
	switch which {
	case era:
		return min(max(y, 0), 1)
	case weekYear:
		return yearOfWeek
	case weekOfYear:
		return int(days-sundayOf(textform.Days(yearOfWeek, 1, 1)))/7 + 1
	case weekOfMonth:
		return int(days-sundayOf(days-int64(d-1)))/7 + 1
	case dayOfYear:
		return int(days - textform.Days(y, 1, 0))
	case weekdayInMonth:
		return (d-1)/7 + 1
	default:
		return Weekday(days)
	}
}

func (it *item) appendValue(dst []byte, value int) []byte {
	if it.names != nil {
		if it.field == month {
			value--
		}
		name := it.names[value]
		if it.count <= shortName {
			name = name[:min(len(name), shortName)]
		}
		return append(dst, name...)
	}
	switch {
	case value < 0:
		dst, value = append(dst, '-'), -value
	case value == 0 && it.letter == 'k':
		value = 24
	case value == 0 && it.letter == 'h':
		value = 12
	case value == 0 && it.letter == 'u':
		value = 7
	}
	if it.count == 2 && (it.field == year || it.field == weekYear) {
		value %= 100
	}
	return textform.AppendPadded(dst, int64(value), it.count)
}

func (f *Format) appendZone(dst []byte, it *item, instant int64, zone *Zone) []byte {
	if it.letter == 'z' {
		return f.appendZoneName(dst, instant, zone, it.count > shortName)
	}
	minutes, sign, iso := zone.Offset(instant)/60, byte('+'), it.letter == 'X'
	if iso && minutes == 0 {
		return append(dst, 'Z')
	}
	if minutes < 0 {
		minutes, sign = -minutes, '-'
	}
	dst = textform.AppendPadded(append(dst, sign), minutes/60, 2)
	switch {
	case iso && it.count == 1:
		return dst
	case iso && it.count == 3:
		dst = append(dst, ':')
	}
	return textform.AppendPadded(dst, minutes%60, 2)
}

package textform

import (
	"bytes"
	"math"

	"hivelite/internal/decimal"
	"hivelite/internal/types"
)

const (
	dateLength  = len("yyyy-mm-dd")
	clockLength = len("hh:mm:ss")
	nanoDigits  = 9

	// The separators of "yy-mm-dd" and "hh:mm:ss" in a word, and where they are.
	separatorOnes = 1<<16 | 1<<40
	dashes        = zeros ^ ('0'^'-')*separatorOnes
	colons        = zeros ^ ('0'^':')*separatorOnes
)

// scanTriple reads three pairs of digits, between the separators that pattern has.
func scanTriple(b []byte, pattern uint64) (first, second, third int, ok bool) {
	w := loadWord(b) ^ pattern
	pairs := w*10 + w>>8
	return int(byte(pairs)), int(byte(pairs >> 24)), int(byte(pairs >> 48)), nonDigits(w)|w&(0xff*separatorOnes) == 0
}

func appendTriple(dst []byte, first, second, third int, pattern uint64) []byte {
	w := uint64(first) | uint64(second)<<24 | uint64(third)<<48
	tens := w * 103 >> 10 & (0xf | 0xf<<24 | 0xf<<48)
	return appendWord(dst, tens|(w-tens*10)<<8|pattern, 8)
}

// parseNatural reads digits alone, up to the size of a Java int.
func parseNatural(b []byte) (int, bool) {
	n := 0
	for _, c := range b {
		if n = n*10 + int(c-'0'); !isDigit(c) || n > math.MaxInt32 {
			return 0, false
		}
	}
	return n, len(b) > 0
}

// parseSigned is Java's Integer.parseInt.
func parseSigned(b []byte) (int, bool) {
	negative, b := cutSign(b)
	n, ok := parseNatural(b)
	return int(withSign(int64(n), negative)), ok
}

func cutSign(b []byte) (negative bool, rest []byte) {
	if len(b) > 0 && (b[0] == '-' || b[0] == '+') {
		return b[0] == '-', b[1:]
	}
	return false, b
}

func cut(b []byte, separator byte) (before, after []byte) {
	if i := bytes.IndexByte(b, separator); i >= 0 {
		return b[:i], b[i+1:]
	}
	return b, nil
}

// ParseDate reads yyyy-[m]m-[d]d. Any month may have 31 days; those past its end are in the next.
func ParseDate(b []byte) (days int64, ok bool) {
	var year, month, day int
	if len(b) == dateLength {
		year, month, day, ok = ScanDate(b)
	} else {
		year, month, day, ok = scanShortDate(b)
	}
	return Days(year, month, day), ok && uint(month-1) < 12 && uint(day-1) < 31
}

// ScanDate reads the numbers in ten bytes of the form yyyy-mm-dd, whatever their range.
func ScanDate(b []byte) (year, month, day int, ok bool) {
	year, month, day, ok = scanTriple(b[2:], dashes)
	return year + int(b[0]-'0')*1000 + int(b[1]-'0')*100, month, day, ok && isDigit(b[0]) && isDigit(b[1])
}

func scanShortDate(b []byte) (year, month, day int, ok bool) {
	y, b := cut(b, '-')
	m, d := cut(b, '-')
	year, yearOK := parseNatural(y)
	month, monthOK := parseNatural(m)
	day, dayOK := parseNatural(d)
	return year, month, day, yearOK && monthOK && dayOK && len(y) == 4 && len(m) <= 2 && len(d) <= 2
}

// ParseTimestamp reads a date, a space and h:m:s with up to nine digits of fraction. Hours, minutes
// and seconds that are out of range carry over.
func ParseTimestamp(b []byte) (types.Wide, bool) {
	const length = dateLength + 1 + clockLength
	if len(b) >= length && b[dateLength] == ' ' {
		days, dateOK := ParseDate(b[:dateLength])
		hour, minute, second, clockOK := scanTriple(b[dateLength+1:], colons)
		nanos, nanosOK := parseNanos(b[length:])
		if dateOK && clockOK && nanosOK {
			return timestamp(days, hour, minute, second, nanos), true
		}
	}
	date, clock := cut(Trim(b), ' ')
	days, dateOK := ParseDate(date)
	hour, minute, second, nanos, clockOK := scanClock(clock, parseSigned)
	return timestamp(days, hour, minute, second, nanos), dateOK && clockOK
}

func timestamp(days int64, hour, minute, second, nanos int) types.Wide {
	return types.Wide{Hi: days*SecondsPerDay + int64(hour*3600+minute*60+second), Lo: uint64(nanos)}
}

func scanClock(b []byte, parse func([]byte) (int, bool)) (hour, minute, second, nanos int, ok bool) {
	h, b := cut(b, ':')
	m, b := cut(b, ':')
	s, _ := cut(b, '.')
	hour, hourOK := parse(h)
	minute, minuteOK := parse(m)
	second, secondOK := parse(s)
	nanos, nanosOK := parseNanos(b[len(s):])
	return hour, minute, second, nanos, hourOK && minuteOK && secondOK && nanosOK
}

// parseNanos reads nothing, or a point and digits.
func parseNanos(b []byte) (int, bool) {
	if len(b) == 0 {
		return 0, true
	}
	if b[0] != '.' || len(b) > 1+nanoDigits {
		return 0, false
	}
	n, ok := parseNatural(b[1:])
	return n * int(decimal.Pow10(1+nanoDigits-len(b))), ok
}

// cutToNanos drops whatever follows the ninth place after the point.
func cutToNanos(b []byte) []byte {
	if point := bytes.IndexByte(b, '.'); point >= 0 {
		return b[:min(len(b), point+1+nanoDigits)]
	}
	return b
}

// CastTimestamp is ParseTimestamp, but also takes a date alone, and a fraction of any length.
func CastTimestamp(b []byte) (types.Wide, bool) {
	if b = Trim(b); len(b) <= dateLength {
		days, ok := ParseDate(b)
		return Midnight(days), ok
	}
	if len(b) > len("yyyy-m-d h:m:s.")+nanoDigits {
		b = cutToNanos(b)
	}
	return ParseTimestamp(b)
}

// CastDate returns the date of whatever CastTimestamp reads.
func CastDate(b []byte) (days int64, ok bool) {
	t, ok := CastTimestamp(b)
	days, _ = SplitSeconds(t.Seconds())
	return days, ok
}

// AppendDate writes yyyy-mm-dd. A year before 1 is written as the year BC, with no sign.
func AppendDate(dst []byte, days int64) []byte {
	year, month, day := Civil(days)
	if year < 1 {
		year = 1 - year
	}
	if century := uint(year) / 100; century < 100 {
		dst = append(dst, '0'+byte(century/10), '0'+byte(century%10))
	} else {
		dst = AppendInt(dst, int64(century))
	}
	return appendTriple(dst, int(uint(year)%100), month, day, dashes)
}

// AppendTimestamp writes yyyy-mm-dd hh:mm:ss, and as many digits of a fraction as it takes.
func AppendTimestamp(dst []byte, t types.Wide) []byte {
	days, second := SplitSeconds(t.Seconds())
	dst = appendClock(AppendDate(dst, days), second)
	if t.Nanos() == 0 {
		return dst
	}
	return decimal.TrimText(AppendPadded(append(dst, '.'), t.Nanos(), nanoDigits), nanoDigits)
}

func appendClock(dst []byte, second int) []byte {
	return appendTriple(append(dst, ' '), second/3600, second/60%60, second%60, colons)
}

// ParseYearMonth reads [-]years-months, and returns months.
func ParseYearMonth(b []byte) (int64, bool) {
	negative, b := cutSign(b)
	y, m := cut(b, '-')
	years, yearsOK := parseNatural(y)
	months, monthsOK := parseNatural(m)
	return withSign(int64(int32(years*12+months)), negative), yearsOK && monthsOK && months < 12
}

// ParseDayTime reads [-]days h:m:s with an optional fraction.
func ParseDayTime(b []byte) (types.Wide, bool) {
	negative, b := cutSign(b)
	d, clock := cut(cutToNanos(b), ' ')
	days, daysOK := parseNatural(d)
	hour, minute, second, nanos, clockOK := scanClock(clock, parseNatural)
	t := timestamp(int64(days), hour, minute, second, nanos)
	return types.Time(withSign(t.Seconds(), negative), withSign(t.Nanos(), negative)),
		daysOK && clockOK && hour < 24 && minute < 60
}

// AppendYearMonth writes [-]years-months.
func AppendYearMonth(dst []byte, months int64) []byte {
	if months < 0 {
		dst, months = append(dst, '-'), -months
	}
	return AppendInt(append(AppendInt(dst, months/12), '-'), months%12)
}

// AppendDayTime writes [-]days hh:mm:ss.nnnnnnnnn.
func AppendDayTime(dst []byte, t types.Wide) []byte {
	if t.Seconds() < 0 {
		dst, t = append(dst, '-'), types.Time(-t.Seconds(), -t.Nanos())
	}
	days, second := SplitSeconds(t.Seconds())
	return AppendPadded(append(appendClock(AppendInt(dst, days), second), '.'), t.Nanos(), nanoDigits)
}

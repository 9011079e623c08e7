// Package textform reads and writes values as text, exactly as Hive does.
//
// Parse functions follow the rules for a field of a text file. Where CAST accepts more, there is a
// Cast function as well. Append functions write what Hive prints. None allocates on common input.
package textform

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"

	"hivelite/internal/decimal"
	"hivelite/internal/types"
)

// scanWord reads the first n characters of a word, of which one may be a point. places is how many follow that, or -1.
func scanWord(w uint64, n int) (digits uint64, places int, ok bool) {
	w = (w ^ zeros) << (uint(64-8*n) & 63)
	others := nonDigits(w)
	if others == 0 {
		return joinDigits(w), -1, true
	}
	point := uint(bits.TrailingZeros64(others)) & 56
	ok = others&(others-1) == 0 && byte(w>>point) == '.'^'0'
	return joinDigits(w&(1<<point-1)<<8 | w>>point>>8<<8<<point), int(7 - point/8), ok
}

// scanPlain reads an optional minus and up to 18 digits, with an optional point among them. It returns
// the digits as one number, and how many follow the point. It may look past len(b), up to cap(b).
func scanPlain(b []byte) (digits int64, scale int, negative, ok bool) {
	if len(b) > 1 && b[0] == '-' {
		negative, b = true, b[1:]
	}
	switch n := len(b); {
	case n >= 1 && n <= 8 && cap(b) >= 8:
		x, places, ok := scanWord(loadWord(b[:8]), n)
		return int64(x), max(places, 0), negative, ok && (n > 1 || places < 0)
	case n > 8 && n <= 16:
		head, headPlaces, headOK := scanWord(loadWord(b), n-8)
		tail, places, ok := scanWord(loadWord(b[n-8:]), 8)
		if places >= 0 {
			return int64(head*1e7 + tail), places, negative, ok && headOK && headPlaces < 0
		} else if headPlaces >= 0 {
			scale = headPlaces + 8
		}
		return int64(head*1e8 + tail), scale, negative, ok && headOK
	}
	if len(b) == 0 || len(b) > types.MaxShortPrecision {
		return 0, 0, false, false
	}
	point := -1
	for i, c := range b {
		switch {
		case c-'0' <= 9:
			digits = digits*10 + int64(c-'0')
		case c == '.' && point < 0 && len(b) > 1:
			point, scale = i, len(b)-1-i
		default:
			return 0, 0, false, false
		}
	}
	return digits, scale, negative, true
}

func withSign(x int64, negative bool) int64 {
	if negative {
		return -x
	}
	return x
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// mayBeNumber is Hive's first look at a number, which turns down "." and "-." among others.
func mayBeNumber(b []byte) bool {
	return len(b) > 2 || len(b) > 0 && (isDigit(b[0]) || isDigit(b[len(b)-1]))
}

// ParseInt reads an integer of the given width. A fraction is dropped; spaces are not allowed.
func ParseInt(b []byte, bitSize int) (int64, bool) {
	if digits, scale, negative, ok := scanPlain(b); ok && scale == 0 && digits>>(bitSize-1) == 0 {
		return withSign(digits, negative), true
	}
	return parseAnyInt(b, bitSize)
}

func parseAnyInt(b []byte, bitSize int) (int64, bool) {
	if !mayBeNumber(b) {
		return 0, false
	}
	negative := b[0] == '-'
	if negative || b[0] == '+' {
		b = b[1:]
	}
	limit := uint64(1)<<(bitSize-1) - 1
	if negative {
		limit++
	}
	var x uint64
	inFraction := false
	for _, c := range b {
		switch {
		case c == '.' && !inFraction:
			inFraction = true
		case !isDigit(c) || !inFraction && x > limit/10:
			return 0, false
		case !inFraction:
			x = x*10 + uint64(c-'0')
		}
	}
	return withSign(int64(x), negative), x <= limit
}

// ParseDecimal reads a decimal(precision,scale), rounding half up. Spaces are not allowed.
func ParseDecimal(b []byte, precision, scale int) (types.Wide, bool) {
	digits, given, negative, ok := scanPlain(b)
	if !ok {
		return decimal.Parse(b, precision, scale)
	}
	x, ok := decimal.Rescale(types.Widen(withSign(digits, negative)), given, scale)
	return x, ok && decimal.Fits(x, precision)
}

// CastDecimal is ParseDecimal with spaces allowed around the number.
func CastDecimal(b []byte, precision, scale int) (types.Wide, bool) {
	return ParseDecimal(Trim(b), precision, scale)
}

// ParseBool reads true or false in any letter case.
func ParseBool(b []byte) (value, ok bool) {
	if len(b) == len("true") {
		return true, bytes.EqualFold(b, []byte("true"))
	}
	return false, len(b) == len("false") && bytes.EqualFold(b, []byte("false"))
}

// Trim drops spaces and control characters from both ends, as Java's String.trim does.
func Trim(b []byte) []byte {
	for len(b) > 0 && b[0] <= ' ' {
		b = b[1:]
	}
	for len(b) > 0 && b[len(b)-1] <= ' ' {
		b = b[:len(b)-1]
	}
	return b
}

// appendWord appends the first n characters of w.
func appendWord(dst []byte, w uint64, n int) []byte {
	at := len(dst)
	if cap(dst)-at < 8 {
		dst = slices.Grow(dst, 8)
	}
	binary.LittleEndian.PutUint64(dst[at:at+8], w)
	return dst[:at+n]
}

// AppendInt writes an integer. Like all Append functions, it may overwrite spare capacity of dst.
func AppendInt(dst []byte, x int64) []byte {
	if x < 0 {
		return appendUint(append(dst, '-'), uint64(-x))
	}
	return appendUint(dst, uint64(x))
}

func appendUint(dst []byte, x uint64) []byte {
	if x >= 1e8 {
		return appendWord(appendUint(dst, x/1e8), splitDigits(x%1e8)|zeros, 8)
	}
	shape := shapeOf(0)
	text, leading := shape.spell(splitDigits(x))
	return appendWord(dst, text>>(8*leading&63), 8-leading)
}

// AppendPadded writes a number that is not negative, with leading zeros up to width digits.
func AppendPadded(dst []byte, x int64, width int) []byte {
	switch {
	case width > 8:
		return AppendPadded(AppendPadded(dst, x/1e8, width-8), x%1e8, 8)
	case x >= decimal.Pow10(width):
		return appendUint(dst, uint64(x))
	}
	return appendWord(dst, (splitDigits(uint64(x))|zeros)>>(8*(8-width)&63), width)
}

// AppendShortDecimal writes x with exactly scale digits after the point, as a column is printed.
func AppendShortDecimal(dst []byte, x int64, scale int) []byte {
	if scale == 0 {
		return AppendInt(dst, x)
	}
	if x < 0 {
		dst, x = append(dst, '-'), -x
	}
	if shape := shapeOf(scale); uint64(x) < shape.limit {
		text, leading := shape.spell(shape.arrange(splitDigits(uint64(x))))
		return appendWord(dst, text>>(8*leading&63), 8-leading)
	}
	unit := uint64(decimal.Pow10(scale))
	return AppendPadded(append(appendUint(dst, uint64(x)/unit), '.'), int64(uint64(x)%unit), scale)
}

// AppendDecimal is AppendShortDecimal for any decimal. CAST and JSON follow it with decimal.TrimText.
func AppendDecimal(dst []byte, x types.Wide, scale int) []byte {
	if decimal.IsShort(x) && scale <= types.MaxShortPrecision {
		return AppendShortDecimal(dst, int64(x.Lo), scale)
	}
	return decimal.Append(dst, x, scale)
}

// AppendBool writes true or false.
func AppendBool(dst []byte, x bool) []byte { return strconv.AppendBool(dst, x) }

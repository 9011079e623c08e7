package textform

import (
	"bytes"
	"errors"
	"math"
	"strconv"

	"hivelite/internal/decimal"
	"hivelite/internal/types"
)

// ParseFloat reads a float or a double as Java does: spaces around it and a final f or d are
// allowed, and so are NaN, Infinity and the hexadecimal form.
func ParseFloat(b []byte, bitSize int) (float64, bool) {
	// Both operands of the division are exact in the type, so the quotient is correctly rounded.
	digits, scale, negative, ok := scanPlain(b)
	if !ok || digits > 1<<53 || bitSize == 32 && (digits > 1<<24 || scale > 10) {
		return parseAnyFloat(b, bitSize)
	}
	x := RoundFloat(float64(digits)/float64(decimal.Pow10(scale)), bitSize)
	if negative {
		x = -x
	}
	return x, true
}

// RoundFloat returns the number of 32 or 64 bits that is nearest to x.
func RoundFloat(x float64, bitSize int) float64 {
	if bitSize == 32 {
		return float64(float32(x))
	}
	return x
}

func parseAnyFloat(b []byte, bitSize int) (float64, bool) {
	b = Trim(b)
	switch string(b) {
	case "":
		return 0, false
	case "NaN", "+NaN", "-NaN":
		return math.NaN(), true
	case "Infinity", "+Infinity":
		return math.Inf(1), true
	case "-Infinity":
		return math.Inf(-1), true
	}
	if last := b[len(b)-1] | 0x20; last == 'f' || last == 'd' {
		b = b[:len(b)-1]
	}
	// This turns down the words and underscores that only Go reads.
	if len(b) == 0 || !isDigit(b[len(b)-1]) && b[len(b)-1] != '.' || bytes.IndexByte(b, '_') >= 0 {
		return 0, false
	}
	x, err := strconv.ParseFloat(string(b), bitSize)
	return x, err == nil || errors.Is(err, strconv.ErrRange)
}

// Java writes numbers in this range without an exponent.
const (
	minPlain = 1e-3
	maxPlain = 1e7
)

// AppendFloat writes a float or a double as toString does in Java 8.
func AppendFloat(dst []byte, x float64, bitSize int) []byte {
	if math.IsNaN(x) {
		return append(dst, "NaN"...)
	}
	if math.Signbit(x) {
		dst, x = append(dst, '-'), -x
	}
	switch {
	case x == 0:
		return append(dst, "0.0"...)
	case math.IsInf(x, 0):
		return append(dst, "Infinity"...)
	case bitSize == 64 && x >= minPlain && x < maxPlain:
		// No two numbers of 15 digits are the same double, so a match is the shortest form.
		if n := int64(x*1e4 + 0.5); float64(n)/1e4 == x {
			dst = AppendShortDecimal(dst, n, 4)
			for dst[len(dst)-1] == '0' && dst[len(dst)-2] != '.' {
				dst = dst[:len(dst)-1]
			}
			return dst
		}
	}
	var buf [32]byte
	digits, exponent := javaDigits(buf[:0], x, bitSize)
	if x < minPlain || x >= maxPlain {
		return AppendInt(append(appendPointed(dst, digits, 1), 'E'), int64(exponent))
	}
	return appendPointed(dst, digits, exponent+1)
}

// appendPointed writes digits with the point after the given number of them, and a digit on each side.
func appendPointed(dst, digits []byte, whole int) []byte {
	const padding = "0000000"
	switch {
	case whole <= 0:
		return append(append(append(dst, "0."...), padding[:-whole]...), digits...)
	case whole >= len(digits):
		return append(append(append(dst, digits...), padding[:whole-len(digits)]...), ".0"...)
	default:
		return append(append(append(dst, digits[:whole]...), '.'), digits[whole:]...)
	}
}

// FloatToDecimal returns the number that x is printed as, rounded half up to decimal(precision,scale).
func FloatToDecimal(x float64, bitSize, precision, scale int) (types.Wide, bool) {
	if n, ok := RoundScaled(x, scale); ok && bitSize == 64 && (n != 0 || x == 0) {
		return types.Widen(n), decimal.Fits(types.Widen(n), precision)
	}
	var buf [40]byte
	return ParseDecimal(AppendFloat(buf[:0], x, bitSize), precision, scale)
}

// RoundScaled returns the integer nearest to x*10^scale, unless that is so large, or so close to a
// half, that the answer depends on the digits that x is printed with.
func RoundScaled(x float64, scale int) (int64, bool) {
	if scale < 0 || scale > types.MaxShortPrecision {
		return 0, false
	}
	scaled := x * float64(decimal.Pow10(scale))
	nearest := math.RoundToEven(scaled)
	return int64(nearest), math.Abs(scaled) < 1e13 && math.Abs(scaled-nearest) < 0.49
}

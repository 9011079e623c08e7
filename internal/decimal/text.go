package decimal

import (
	"bytes"
	"math"
	"strconv"

	"hivelite/internal/types"
)

// maxExponent is the largest exponent that Hive reads.
const maxExponent = 99

// Parse reads a number with an optional sign, point and exponent as decimal(precision,scale),
// rounding half up. It allows no spaces.
func Parse(b []byte, precision, scale int) (types.Wide, bool) {
	negative, b := cutSign(b)
	whole, b := cutDigits(b)
	var fraction []byte
	if len(b) > 0 && b[0] == '.' {
		fraction, b = cutDigits(b[1:])
	}
	exponent, ok := parseExponent(b)
	if !ok || len(whole)+len(fraction) == 0 {
		return types.Wide{}, false
	}
	var x types.Wide
	wanted := len(whole) + exponent + scale // how many digits stand before the place of rounding
	for i := 0; i <= wanted; i++ {
		var digit int64
		if i < len(whole) {
			digit = int64(whole[i] - '0')
		} else if i-len(whole) < len(fraction) {
			digit = int64(fraction[i-len(whole)] - '0')
		}
		switch {
		case i == wanted:
			x = Add(x, types.Widen(digit/5))
		case x.Less(powers[types.MaxPrecision-1]):
			x = Add(MulExact(x, powers[1]), types.Widen(digit))
		default:
			return types.Wide{}, false
		}
	}
	if negative {
		x = Neg(x)
	}
	return x, Fits(x, precision)
}

func cutSign(b []byte) (negative bool, rest []byte) {
	if len(b) > 0 && (b[0] == '-' || b[0] == '+') {
		return b[0] == '-', b[1:]
	}
	return false, b
}

func cutDigits(b []byte) (digits, rest []byte) {
	n := 0
	for n < len(b) && b[n]-'0' <= 9 {
		n++
	}
	return b[:n], b[n:]
}

func parseExponent(b []byte) (int, bool) {
	if len(b) == 0 {
		return 0, true
	}
	negative, digits := cutSign(b[1:])
	if b[0]|0x20 != 'e' || len(digits) == 0 {
		return 0, false
	}
	exponent := 0
	for _, c := range digits {
		if exponent = exponent*10 + int(c-'0'); c-'0' > 9 || exponent > maxExponent {
			return 0, false
		}
	}
	if negative {
		exponent = -exponent
	}
	return exponent, true
}

// Append writes x with exactly scale digits after the point.
func Append(dst []byte, x types.Wide, scale int) []byte {
	if x.Hi < 0 {
		dst = append(dst, '-')
	}
	var buf [3 * wordDigits]byte
	at := len(buf)
	for u := magnitude(x); u != (uint256{}) || len(buf)-at <= scale; {
		var word uint64
		u, word = u.divWord(powers[wordDigits].Lo)
		for range wordDigits {
			at--
			buf[at], word = '0'+byte(word%10), word/10
		}
	}
	point := len(buf) - scale
	for at < point-1 && buf[at] == '0' {
		at++
	}
	dst = append(dst, buf[at:point]...)
	if scale == 0 {
		return dst
	}
	return append(append(dst, '.'), buf[point:]...)
}

// TrimText drops the zeros, and then the point, that end a number just written with the given scale.
func TrimText(text []byte, scale int) []byte {
	if scale == 0 {
		return text
	}
	return bytes.TrimSuffix(bytes.TrimRight(text, "0"), []byte("."))
}

// Integers up to 2^53, and powers of ten up to 10^22, are exact in a float64, so that one division
// of them is correctly rounded.
const (
	maxExactInteger = 1 << 53
	maxExactPower   = 22
)

// ToFloat returns the floating-point number of 32 or 64 bits that is nearest to x.
func ToFloat(x types.Wide, scale, bitSize int) float64 {
	if n := int64(x.Lo); bitSize == 64 && IsShort(x) && -maxExactInteger <= n && n <= maxExactInteger && scale <= maxExactPower {
		return float64(n) / math.Pow10(scale)
	}
	var buf [types.MaxPrecision + 4]byte
	f, _ := strconv.ParseFloat(string(Append(buf[:0], x, scale)), bitSize) // 38 digits are in range
	return f
}

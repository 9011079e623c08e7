// Package decimal does exact arithmetic on unscaled decimals, held in an int64 or a types.Wide.
//
// A value's scale belongs to its type, so callers pass it in. Functions that can overflow report
// whether the result has at most 38 digits; Fits then checks it against a type's own precision.
package decimal

import (
	"math/bits"

	"hivelite/internal/types"
)

// Add returns x+y, wrapping at 128 bits. A sum of two decimals that wraps does not pass Fits.
func Add(x, y types.Wide) types.Wide {
	lo, carry := bits.Add64(x.Lo, y.Lo, 0)
	hi, _ := bits.Add64(uint64(x.Hi), uint64(y.Hi), carry)
	return types.Wide{Hi: int64(hi), Lo: lo}
}

// Sub returns x-y, wrapping as Add does.
func Sub(x, y types.Wide) types.Wide {
	lo, borrow := bits.Sub64(x.Lo, y.Lo, 0)
	hi, _ := bits.Sub64(uint64(x.Hi), uint64(y.Hi), borrow)
	return types.Wide{Hi: int64(hi), Lo: lo}
}

// Neg returns -x.
func Neg(x types.Wide) types.Wide { return Sub(types.Wide{}, x) }

// Abs returns x without its sign.
func Abs(x types.Wide) types.Wide {
	if x.Hi < 0 {
		return Neg(x)
	}
	return x
}

// IsShort reports whether x equals int64(x.Lo).
func IsShort(x types.Wide) bool { return x.Hi == int64(x.Lo)>>63 }

// Fits reports whether x has at most precision digits.
func Fits(x types.Wide, precision int) bool {
	x, limit := Abs(x), &powers[precision]
	return uint64(x.Hi) < uint64(limit.Hi) || x.Hi == limit.Hi && x.Lo < limit.Lo
}

// FitsShort is Fits for a precision of up to 18.
func FitsShort(x int64, precision int) bool {
	limit := Pow10(precision)
	return -limit < x && x < limit
}

// Mul64 returns x*y.
func Mul64(x, y int64) types.Wide {
	hi, lo := bits.Mul64(uint64(x), uint64(y))
	return types.Wide{Hi: int64(hi) - x>>63&y - y>>63&x, Lo: lo}
}

// MulExact returns x*y, which the caller knows to fit in 128 bits.
func MulExact(x, y types.Wide) types.Wide {
	hi, lo := bits.Mul64(x.Lo, y.Lo)
	return types.Wide{Hi: int64(hi) + x.Hi*int64(y.Lo) + y.Hi*int64(x.Lo), Lo: lo}
}

// Rounding says what becomes of digits that are dropped.
type Rounding uint8

// The ways to round.
const (
	HalfUp Rounding = iota // a half goes away from zero
	HalfEven
	Down // toward zero
	Floor
	Ceiling
)

// Round returns x without its last drop digits.
func Round(x types.Wide, drop int, mode Rounding) types.Wide {
	if drop <= types.MaxShortPrecision && IsShort(x) {
		return types.Widen(RoundShort(int64(x.Lo), drop, mode))
	}
	rounded, _ := magnitude(x).round(drop, mode, x.Hi < 0).signed(x.Hi < 0)
	return rounded
}

// RoundShort is Round for dropping up to 18 digits.
func RoundShort(x int64, drop int, mode Rounding) int64 {
	unit := Pow10(drop)
	quotient, rest := x/unit, x%unit
	sign := x>>63 | 1
	if mode.awayFromZero(uint64(rest*sign), uint64(unit), x < 0, quotient&1 != 0) {
		quotient += sign
	}
	return quotient
}

// awayFromZero decides for a quotient whose magnitude left the fraction rest/unit.
func (mode Rounding) awayFromZero(rest, unit uint64, negative, odd bool) bool {
	switch mode {
	case HalfUp:
		return rest >= unit-rest
	case HalfEven:
		return rest > unit-rest || rest == unit-rest && odd
	case Floor:
		return rest != 0 && negative
	case Ceiling:
		return rest != 0 && !negative
	default:
		return false
	}
}

// Rescale returns x, which has scale from, at scale to, rounded half up.
func Rescale(x types.Wide, from, to int) (types.Wide, bool) {
	switch {
	case to <= from:
		return Round(x, from-to, HalfUp), true
	case to-from <= types.MaxShortPrecision && IsShort(x):
		return Mul64(int64(x.Lo), Pow10(to-from)), true
	}
	scaled, ok := magnitude(x).shift(to - from)
	result, fits := scaled.signed(x.Hi < 0)
	return result, ok && fits
}

// Convert returns x, which has the given scale, as a value of the decimal type to.
func Convert(x types.Wide, scale int, to types.Type) (types.Wide, bool) {
	x, ok := Rescale(x, scale, to.Scale)
	return x, ok && Fits(x, to.Precision)
}

// Trim drops the zeros that end the fraction of x, and returns what remains and its scale.
func Trim(x types.Wide, scale int) (types.Wide, int) {
	m, scale := magnitude(x).trim(scale)
	x, _ = m.signed(x.Hi < 0)
	return x, scale
}

// Sum returns x+y at the given scale, rounded half up.
func Sum(x types.Wide, xScale int, y types.Wide, yScale, scale int) (types.Wide, bool) {
	a, b, common := aligned(x, xScale, y, yScale)
	negative := x.Hi < 0
	switch {
	case negative == (y.Hi < 0):
		a = a.add(b)
	case a.less(b):
		a, negative = b.sub(a), !negative
	default:
		a = a.sub(b)
	}
	return a.round(common-scale, HalfUp, negative).signed(negative)
}

// Mul returns x*y, which has scale from, at scale to, rounded half up. As in Hive, it fails if the
// product needs more than 38 digits before it is rounded.
func Mul(x, y types.Wide, from, to int) (types.Wide, bool) {
	if IsShort(x) && IsShort(y) && from <= types.MaxPrecision {
		return Rescale(Mul64(int64(x.Lo), int64(y.Lo)), from, to)
	}
	exact, from := product(Abs(x), Abs(y)).trim(from)
	x, ok := exact.signed(x.Hi^y.Hi < 0)
	if !ok || from > types.MaxPrecision {
		return x, false
	}
	return Rescale(x, from, to)
}

// Div returns x*10^shift/y, rounded half up. shift is not negative. Division by zero fails.
func Div(x, y types.Wide, shift int) (types.Wide, bool) {
	if IsShort(x) && IsShort(y) && y.Lo != 0 && shift >= 0 && shift <= types.MaxShortPrecision {
		high, low := bits.Mul64(Abs(x).Lo, uint64(Pow10(shift)))
		if divisor := Abs(y).Lo; high < (divisor+1)/2 {
			quotient, rest := bits.Div64(high, low, divisor)
			_, down := bits.Sub64(rest, divisor-rest, 0)
			return uint256{w0: quotient + 1 - down}.signed(x.Hi^y.Hi < 0)
		}
	}
	dividend, ok := magnitude(x).shift(shift)
	if !ok || y == (types.Wide{}) {
		return types.Wide{}, false
	}
	divisor := magnitude(y)
	quotient, rest := dividend.div(divisor)
	if !rest.add(rest).less(divisor) {
		quotient = quotient.add(uint256{w0: 1})
	}
	return quotient.signed(x.Hi^y.Hi < 0)
}

// Rem returns the remainder of x/y, with the sign of x and the larger of the two scales.
func Rem(x types.Wide, xScale int, y types.Wide, yScale int) (types.Wide, bool) {
	if y == (types.Wide{}) {
		return y, false
	}
	a, b, _ := aligned(x, xScale, y, yScale)
	// Only one of the two has been scaled up, so a divisor that is not the larger has 128 bits.
	if !a.less(b) {
		_, a = a.div(b)
	}
	return a.signed(x.Hi < 0)
}

// aligned returns two magnitudes at the larger of their scales.
func aligned(x types.Wide, xScale int, y types.Wide, yScale int) (a, b uint256, scale int) {
	scale = max(xScale, yScale)
	return product(Abs(x), powers[scale-xScale]), product(Abs(y), powers[scale-yScale]), scale
}

// Compare returns -1, 0 or 1 as x is less than, equal to or greater than y.
func Compare(x types.Wide, xScale int, y types.Wide, yScale int) int {
	a, b, _ := aligned(x, xScale, y, yScale)
	sign := int(x.Hi>>63 | 1)
	switch {
	case x.Hi^y.Hi < 0 || b.less(a):
		return sign
	case a == b:
		return 0
	default:
		return -sign
	}
}

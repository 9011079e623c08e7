package function

import (
	"math"

	"hivelite/internal/decimal"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Wrap returns x as a Java integer of the given width would hold it.
func Wrap(x int64, bitSize int) int64 {
	spare := uint(64-bitSize) & 63
	return x << spare >> spare
}

// WrapInts wraps each value of v to the width of its type.
func WrapInts(v *vector.Vector) {
	if bitSize := v.Type.Bits(); bitSize < 64 {
		values := v.Ints
		for i, x := range values {
			values[i] = Wrap(x, bitSize)
		}
	}
}

// RoundFloats rounds each value of v to the width of its type.
func RoundFloats(v *vector.Vector) {
	if v.Type.Kind == types.KindFloat {
		values := v.Floats
		for i, x := range values {
			values[i] = float64(float32(x))
		}
	}
}

// Truncate converts as Java does: NaN is 0, a number out of range is the nearest int or long, and a
// narrower type keeps the low bits of that int.
func Truncate(x float64, bitSize int) int64 {
	switch {
	case math.IsNaN(x):
		return 0
	case bitSize < 64:
		return Wrap(int64(max(min(x, math.MaxInt32), math.MinInt32)), bitSize)
	case x >= math.MaxInt64:
		return math.MaxInt64
	default:
		return int64(max(x, math.MinInt64))
	}
}

// Beats reports whether x orders before y for the sign -1, or after it for 1. NaN is after every number.
func Beats[T int64 | float64](x, y T, sign int) bool {
	if sign < 0 {
		x, y = y, x
	}
	return !(x <= y) && y == y //nolint:gocritic,staticcheck // only NaN differs from itself
}

// Exact is UnaryOrNull for an argument and a result that are each an integer or a decimal of any layout.
//
//go:noinline
func Exact(f func(types.Wide) (types.Wide, bool)) func() kernel.Func {
	return Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		for i := range out.Len {
			if x, ok := f(args[0].Decimal(i)); ok {
				out.SetDecimal(i, x)
			} else {
				out.SetNull(i)
			}
		}
		return nil
	})
}

// ScaleUp fills dst with the integers or decimals of v times 10^digits, which the caller knows to fit.
func ScaleUp(dst []types.Wide, v *vector.Vector, digits int) {
	factor := decimal.WidePow10(digits)
	for i, x := range v.Ints {
		dst[i] = decimal.MulExact(types.Widen(x), factor)
	}
	for i, x := range v.Wides {
		dst[i] = decimal.MulExact(x, factor)
	}
}

// Number returns the type in which argument i takes part in arithmetic: its own, or double for a
// string or a bare NULL.
func (c Call) Number(i int) (types.Type, error) {
	switch t := c.Args[i].Type; {
	case t.IsNumeric():
		return t, nil
	case t.IsText() || t.Kind == types.KindVoid:
		return types.Double, nil
	default:
		return t, c.Mismatch(i, "a number")
	}
}

// Integer returns the type of argument i, which must be an integer. A bare NULL counts as a tinyint.
func (c Call) Integer(i int) (types.Type, error) {
	switch t := c.Args[i].Type; {
	case t.IsInteger():
		return t, nil
	case t.Kind == types.KindVoid:
		return types.TinyInt, nil
	default:
		return t, c.Mismatch(i, "an integer")
	}
}

// Digits returns the decimal type from which the type of a result is derived. For a constant, Hive
// counts the digits of the value, whatever its type.
func (a Arg) Digits() types.Type {
	if a.Value == nil || a.Value.IsNull(0) {
		return a.Type.AsDecimal()
	}
	x, scale := decimal.Trim(a.Value.Decimal(0), a.Type.Scale)
	precision := max(scale, 1)
	for !decimal.Fits(x, precision) {
		precision++
	}
	return types.Decimal(precision, scale)
}

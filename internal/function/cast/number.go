package cast

import (
	"math"

	"hivelite/internal/decimal"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// fromNumber casts a number or a boolean to another.
func fromNumber(from, to types.Type) func() kernel.Func {
	switch {
	case to.Kind == types.KindBoolean:
		return toBoolean(from)
	case !to.IsNumeric():
		return nil
	case from.Kind == types.KindBoolean:
		return through(function.Unary(vector.Bools, vector.Ints, oneIfTrue), types.TinyInt, fromNumber(types.TinyInt, to))
	case from.IsFloating():
		return fromFloating(from, to)
	case to.IsFloating():
		return toFloating(from, to)
	case to.Kind == types.KindDecimal:
		return toDecimal(from, to)
	case from.IsInteger():
		return function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
			copy(out.Ints, args[0].Ints)
			function.WrapInts(out)
			return nil
		})
	default:
		bitSize := to.Bits()
		return function.Exact(func(x types.Wide) (types.Wide, bool) {
			x = decimal.Round(x, from.Scale, decimal.Down)
			return x, x == types.Widen(function.Wrap(int64(x.Lo), bitSize))
		})
	}
}

func oneIfTrue(x bool) int64 {
	if x {
		return 1
	}
	return 0
}

func toBoolean(from types.Type) func() kernel.Func {
	switch from.Layout() {
	case types.LayoutInt:
		return function.Unary(vector.Ints, vector.Bools, func(x int64) bool { return x != 0 })
	case types.LayoutFloat:
		return function.Unary(vector.Floats, vector.Bools, func(x float64) bool { return x != 0 })
	default:
		return function.Unary(vector.Wides, vector.Bools, func(x types.Wide) bool { return x != types.Wide{} })
	}
}

func fromFloating(from, to types.Type) func() kernel.Func {
	fromBits, toBits := from.Bits(), to.Bits()
	switch {
	case to.IsFloating():
		return function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
			copy(out.Floats, args[0].Floats)
			function.RoundFloats(out)
			return nil
		})
	case to.IsInteger():
		return function.Unary(vector.Floats, vector.Ints, func(x float64) int64 { return function.Truncate(x, toBits) })
	}
	return function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		for i, x := range args[0].Floats {
			if d, ok := textform.FloatToDecimal(x, fromBits, to.Precision, to.Scale); ok {
				out.SetDecimal(i, d)
			} else {
				out.SetNull(i)
			}
		}
		return nil
	})
}

// maxExactDigits is the most digits of which every integer is exact as a double.
const maxExactDigits = 15

// toFloating casts an integer or a decimal.
func toFloating(from, to types.Type) func() kernel.Func {
	bitSize, unit := to.Bits(), math.Pow10(from.Scale)
	switch {
	case from.IsInteger() && bitSize == 32:
		return function.Unary(vector.Ints, vector.Floats, func(x int64) float64 { return float64(float32(x)) })
	case from.IsInteger() || from.Precision <= maxExactDigits && bitSize == 64:
		return function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
			results := out.Floats
			for i, x := range args[0].Ints[:len(results)] {
				results[i] = float64(x) / unit
			}
			return nil
		})
	}
	return function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		for i := range out.Floats {
			out.Floats[i] = decimal.ToFloat(args[0].Decimal(i), from.Scale, bitSize)
		}
		return nil
	})
}

// toDecimal casts an integer or a decimal.
func toDecimal(from, to types.Type) func() kernel.Func {
	up := to.Scale - from.Scale
	if up < 0 || from.AsDecimal().Precision+up > to.Precision {
		return function.Exact(func(x types.Wide) (types.Wide, bool) { return decimal.Convert(x, from.Scale, to) })
	}
	return function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		if out.Layout() == types.LayoutWide {
			function.ScaleUp(out.Wides, args[0], up)
			return nil
		}
		results, factor := out.Ints, decimal.Pow10(up)
		for i, x := range args[0].Ints[:len(results)] {
			results[i] = x * factor
		}
		return nil
	})
}

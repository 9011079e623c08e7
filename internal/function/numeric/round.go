package numeric

import (
	"math"
	"strconv"

	"hivelite/internal/decimal"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// maxPlaces is more than any number has on either side of the point, so larger counts mean the same.
const maxPlaces = 400

func clampPlaces(places int64) int { return int(max(min(places, maxPlaces), -maxPlaces)) }

func bindRound(mode decimal.Rounding) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		t, err := c.Number(0)
		s := kernel.Scalar{Params: c.Types(), Result: t}
		s.Params[0] = t
		places := 0
		if len(c.Args) == 2 {
			second := c.Args[1]
			if second.Type.Kind != types.KindVoid && (!second.Type.IsInteger() || second.Value == nil) {
				return s, c.Mismatch(1, "a constant integer")
			}
			n, _ := c.ConstantInt(1)
			places = clampPlaces(n)
		}
		switch bitSize := t.Bits(); {
		case t.IsFloating():
			s.New = function.Unary(vector.Floats, vector.Floats, func(x float64) float64 {
				return textform.RoundFloat(roundFloat(x, places, mode), bitSize)
			})
		case t.IsInteger():
			s.New = function.Unary(vector.Ints, vector.Ints, func(x int64) int64 { return roundInt(x, places, mode, bitSize) })
		default:
			whole, scale := t.Precision-t.Scale, min(max(places, 0), types.MaxPrecision)
			if places < t.Scale {
				whole++
			}
			s.Result = types.Decimal(min(max(whole+scale, 1), types.MaxPrecision), scale)
			s.New = roundDecimals(t, places, mode, s.Result)
		}
		return s, err
	}
}

// roundDecimal returns x, which has the given scale, rounded to places, as a value of type to.
func roundDecimal(x types.Wide, scale, places int, mode decimal.Rounding, to types.Type) (types.Wide, bool) {
	places = min(places, scale)
	return decimal.Convert(decimal.Round(x, scale-places, mode), places, to)
}

func roundDecimals(from types.Type, places int, mode decimal.Rounding, to types.Type) func() kernel.Func {
	if drop := from.Scale - places; from.Layout() == types.LayoutInt && to.Layout() == types.LayoutInt && places >= 0 && drop >= 0 {
		return function.Unary(vector.Ints, vector.Ints, func(x int64) int64 { return decimal.RoundShort(x, drop, mode) })
	}
	return function.Exact(func(x types.Wide) (types.Wide, bool) { return roundDecimal(x, from.Scale, places, mode, to) })
}

func roundInt(x int64, places int, mode decimal.Rounding, bitSize int) int64 {
	if places >= 0 {
		return x
	}
	rounded, _ := roundDecimal(types.Widen(x), 0, places, mode, types.Decimal(types.MaxPrecision, 0))
	return function.Wrap(int64(rounded.Lo), bitSize)
}

// roundFloat rounds the number that x is printed as, so 2.675 goes up although the double is below it.
func roundFloat(x float64, places int, mode decimal.Rounding) float64 {
	if n, ok := textform.RoundScaled(x, places); ok {
		return float64(n) / float64(decimal.Pow10(places))
	}
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return x
	}
	unscaled, scale := textform.FloatDigits(x)
	places = min(places, scale)
	var buf [32]byte
	text := textform.AppendDecimal(buf[:0], decimal.Round(types.Widen(unscaled), scale-places, mode), 0)
	x, _ = strconv.ParseFloat(string(textform.AppendInt(append(text, 'e'), int64(-places))), 64) // too large is infinite
	return x
}

// bindWhole binds floor or ceil. An integer stays as it is, where Hive would pass it through a double.
func bindWhole(mode decimal.Rounding, onFloat func(float64) float64) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		t, err := c.Number(0)
		s := kernel.Scalar{Params: []types.Type{t}, Result: types.BigInt, New: function.Stateless(function.Identity)}
		if t.Kind == types.KindDecimal {
			s.Result = types.Decimal(min(t.Precision-t.Scale+1, types.MaxPrecision), 0)
			s.New = roundDecimals(t, 0, mode, s.Result)
		} else if t.IsFloating() {
			s.New = function.Unary(vector.Floats, vector.Ints, func(x float64) int64 { return function.Truncate(onFloat(x), 64) })
		}
		return s, err
	}
}

// BindTrunc binds trunc(x[, places]) for a number, which drops the digits after so many places.
func BindTrunc(c function.Call) (kernel.Scalar, error) {
	t, err := c.Number(0)
	if err != nil {
		return kernel.Scalar{}, err
	}
	params, err := integers(c, 1)
	params[0] = t
	result := t
	if t.Kind == types.KindDecimal {
		result = types.Decimal(types.MaxPrecision, 18)
	}
	truncate := func(args []*vector.Vector, out *vector.Vector) error {
		for i := range out.Len {
			places := 0
			if len(args) == 2 && !args[1].IsNull(i) {
				places = clampPlaces(args[1].Ints[i])
			}
			truncateRow(args[0], i, places, out)
		}
		out.MergeNulls(args[0])
		return nil
	}
	return kernel.Scalar{Params: params, Result: result, New: function.Stateless(truncate), SeesNulls: true}, err
}

func truncateRow(in *vector.Vector, i, places int, out *vector.Vector) {
	switch in.Type.Kind {
	case types.KindFloat, types.KindDouble:
		out.Floats[i] = textform.RoundFloat(truncateFloat(in.Floats[i], places), in.Type.Bits())
	case types.KindDecimal:
		var ok bool
		if out.Wides[i], ok = roundDecimal(in.Decimal(i), in.Type.Scale, places, decimal.Down, out.Type); !ok {
			out.SetNull(i)
		}
	default:
		out.Ints[i] = roundInt(in.Ints[i], places, decimal.Down, 64)
	}
}

// truncateFloat goes by the exact value of x, so 0.29, which lies just below that, has the two places 0.28.
func truncateFloat(x float64, places int) float64 {
	size, unit := math.Abs(x), math.Pow10(max(places, -places))
	if places < 0 {
		return x - math.Mod(x, unit)
	}
	whole := math.Trunc(size * unit)
	if !(whole < 1<<53) {
		return x
	}
	if math.FMA(size, unit, -whole) < 0 {
		whole--
	}
	return math.Copysign(whole/unit, x) + 0 // which makes a zero positive
}

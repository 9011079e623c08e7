package numeric

import (
	"math"

	"hivelite/internal/decimal"
	"hivelite/internal/diag"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func bindAbs(c function.Call) (kernel.Scalar, error) {
	t, err := c.Number(0)
	s := kernel.Scalar{Params: []types.Type{t}, Result: t}
	switch t.Layout() {
	case types.LayoutFloat:
		s.Result, s.New = types.Double, function.Unary(vector.Floats, vector.Floats, math.Abs)
	case types.LayoutWide:
		s.New = function.Unary(vector.Wides, vector.Wides, decimal.Abs)
	default:
		s.Result.Kind = max(t.Kind, types.KindInt)
		bitSize := s.Result.Bits()
		s.New = function.Unary(vector.Ints, vector.Ints, func(x int64) int64 { return function.Wrap(max(x, -x), bitSize) })
	}
	return s, err
}

func bindSign(c function.Call) (kernel.Scalar, error) {
	if c.Args[0].Type.Kind == types.KindDecimal {
		sign := func(x types.Wide) (types.Wide, bool) { return types.Widen(int64(x.Compare(types.Wide{}))), true }
		return kernel.Scalar{Params: c.Types(), Result: types.Int, New: function.Exact(sign)}, nil
	}
	return total(func(x float64) float64 {
		switch {
		case x == 0:
			return 0
		case x > 0:
			return 1
		default:
			return -1
		}
	})(c)
}

// bindExtreme binds least for the sign -1, and greatest for 1.
//
//go:noinline
func bindExtreme(sign int) function.ScalarBinder {
	choose := function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		switch out.Layout() {
		case types.LayoutInt:
			chooseNumbers(args, out, vector.Ints, sign)
			return nil
		case types.LayoutFloat:
			chooseNumbers(args, out, vector.Floats, sign)
			return nil
		}
		for i := range out.Len {
			if out.IsNull(i) {
				continue
			}
			best := args[0]
			for _, arg := range args[1:] {
				if vector.Compare(arg, i, best, i) == sign {
					best = arg
				}
			}
			out.Set(i, best, i)
		}
		return nil
	})
	return func(c function.Call) (kernel.Scalar, error) {
		common := types.Void
		for _, arg := range c.Args {
			var ok bool
			if common, ok = types.CommonForComparison(common, arg.Type); !ok {
				common = types.Double
			}
		}
		return function.Fixed(common, choose, common)(c)
	}
}

func chooseNumbers[T int64 | float64](args []*vector.Vector, out *vector.Vector, values function.Values[T], sign int) {
	best := values(out)
	copy(best, values(args[0]))
	for _, arg := range args[1:] {
		for i, x := range values(arg)[:len(best)] {
			if function.Beats(x, best[i], sign) {
				best[i] = x
			}
		}
	}
}

func bindWidthBucket(c function.Call) (kernel.Scalar, error) {
	s, err := onDoubles(c, function.Stateless(widthBuckets))
	if err == nil {
		s.Result, s.Params[3] = types.Int, types.Int
	}
	return s, err
}

func widthBuckets(args []*vector.Vector, out *vector.Vector) error {
	for i := range out.Len {
		x, low, high, n := args[0].Floats[i], args[1].Floats[i], args[2].Floats[i], args[3].Ints[i]
		if low > high {
			x, low, high = -x, -low, -high
		}
		switch {
		case out.IsNull(i):
		case n <= 0 || low == high:
			return diag.Errorf(diag.Execution, "width_bucket needs at least one bucket, and a range whose ends differ")
		case x < low:
			out.Ints[i] = 0
		case x >= high:
			out.Ints[i] = function.Wrap(n+1, 32)
		default:
			out.Ints[i] = function.Truncate(float64(n)*(x-low)/(high-low)+1, 32)
		}
	}
	return nil
}

func bindAssert(c function.Call) (kernel.Scalar, error) {
	s, err := function.Fixed(types.Void, function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		for i, holds := range args[0].Bools {
			if !holds || args[0].IsNull(i) {
				return diag.Errorf(diag.Execution, "ASSERT_TRUE(): assertion failed.")
			}
		}
		return function.AllNull(args, out)
	}), types.Boolean)(c)
	s.SeesNulls, s.Volatile = true, true
	return s, err
}

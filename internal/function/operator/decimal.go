package operator

import (
	"hivelite/internal/decimal"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// minScale is the scale that a quotient has at least, and that a result keeps when it has too many digits.
const minScale = 6

// decimalResult returns the type of a result, and whether that type holds every result as it is.
func (op operation) decimalResult(a, b types.Type) (result types.Type, roomy bool) {
	aWhole, bWhole := a.Precision-a.Scale, b.Precision-b.Scale
	whole, scale := max(aWhole, bWhole), max(a.Scale, b.Scale)
	switch op {
	case add, subtract:
		whole++
	case multiply:
		whole, scale = aWhole+bWhole+1, a.Scale+b.Scale
	case divide:
		whole, scale = aWhole+b.Scale, max(minScale, a.Scale+b.Precision+1)
	case remainder:
		whole = min(aWhole, bWhole)
	case modulo:
		whole = min(whole, types.MaxPrecision-scale)
	}
	if whole+scale <= types.MaxPrecision {
		return types.Decimal(whole+scale, scale), true
	}
	return types.Decimal(types.MaxPrecision, max(types.MaxPrecision-whole, min(scale, minScale))), false
}

// bindDecimals leaves integers and decimals in their own types, since each kernel reads both layouts.
func (op operation) bindDecimals(c function.Call) kernel.Scalar {
	a, b := c.Args[0].Digits(), c.Args[1].Digits()
	result, roomy := op.decimalResult(a, b)
	s := kernel.Scalar{Params: []types.Type{a, b}, Result: result}
	for i, arg := range c.Args {
		if arg.Value == nil {
			s.Params[i] = arg.Type
		}
	}
	switch {
	case op <= subtract && result.Layout() == types.LayoutInt:
		s.New = function.Stateless(op.sumShort)
	case op <= subtract && roomy:
		s.New = op.newWideSum
	case op == multiply && result.Layout() == types.LayoutInt:
		s.New = op.onInts(64)
	case op == multiply && result.Scale == a.Scale+b.Scale:
		s.New = function.Stateless(wideProduct)
	default:
		s.New = checked(op.onDecimals(a.Scale, b.Scale, result.Scale))
	}
	return s
}

func (op operation) sumShort(args []*vector.Vector, out *vector.Vector) error {
	results := out.Ints
	xs, ys := args[0].Ints[:len(results)], args[1].Ints[:len(results)]
	xFactor := decimal.Pow10(out.Type.Scale - args[0].Type.Scale)
	yFactor := decimal.Pow10(out.Type.Scale-args[1].Type.Scale) * op.sign()
	for i := range results {
		results[i] = xs[i]*xFactor + ys[i]*yFactor
	}
	return nil
}

func (op operation) sign() int64 {
	if op == subtract {
		return -1
	}
	return 1
}

//go:noinline
func (op operation) newWideSum() kernel.Func {
	var ys []types.Wide
	return func(args []*vector.Vector, out *vector.Vector) error {
		ys = vector.Resize(ys, out.Len)
		results := out.Wides[:len(ys)]
		function.ScaleUp(results, args[0], out.Type.Scale-args[0].Type.Scale)
		function.ScaleUp(ys, args[1], out.Type.Scale-args[1].Type.Scale)
		for i, y := range ys {
			if op == subtract {
				y = decimal.Neg(y)
			}
			results[i] = decimal.Add(results[i], y)
		}
		return nil
	}
}

// wideProduct multiplies without rounding. Whatever their types, most values fit in 64 bits, and then
// their product has at most 38 digits.
func wideProduct(args []*vector.Vector, out *vector.Vector) error {
	a, b, results := args[0], args[1], out.Wides
	if a.Layout() == types.LayoutInt && b.Layout() == types.LayoutInt {
		xs, ys := a.Ints[:len(results)], b.Ints[:len(results)]
		for i := range results {
			results[i] = decimal.Mul64(xs[i], ys[i])
		}
		return nil
	}
	for i := range results {
		x, y := a.Decimal(i), b.Decimal(i)
		if decimal.IsShort(x) && decimal.IsShort(y) {
			results[i] = decimal.Mul64(int64(x.Lo), int64(y.Lo))
		} else if product, ok := decimal.Mul(x, y, out.Type.Scale, out.Type.Scale); ok {
			results[i] = product
		} else {
			out.SetNull(i)
		}
	}
	return nil
}

// onDecimals returns the operation for any two values of the given scales.
func (op operation) onDecimals(xScale, yScale, scale int) func(x, y types.Wide) (types.Wide, bool) {
	switch op {
	case add, subtract:
		return func(x, y types.Wide) (types.Wide, bool) {
			if op == subtract {
				y = decimal.Neg(y)
			}
			return decimal.Sum(x, xScale, y, yScale, scale)
		}
	case multiply:
		return func(x, y types.Wide) (types.Wide, bool) { return decimal.Mul(x, y, xScale+yScale, scale) }
	case divide:
		return func(x, y types.Wide) (types.Wide, bool) { return decimal.Div(x, y, scale-xScale+yScale) }
	}
	return func(x, y types.Wide) (types.Wide, bool) {
		rest, ok := decimal.Rem(x, xScale, y, yScale)
		if ok && op == modulo && rest != (types.Wide{}) && rest.Hi^y.Hi < 0 {
			return decimal.Sum(rest, scale, y, yScale, scale)
		}
		return rest, ok
	}
}

// checked returns the kernel of f, which is NULL where f fails or its result has too many digits.
//
//go:noinline
func checked(f func(x, y types.Wide) (types.Wide, bool)) func() kernel.Func {
	return function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		for i := range out.Len {
			if x, ok := f(args[0].Decimal(i), args[1].Decimal(i)); ok && decimal.Fits(x, out.Type.Precision) {
				out.SetDecimal(i, x)
			} else {
				out.SetNull(i)
			}
		}
		return nil
	})
}

package operator

import (
	"math"

	"hivelite/internal/decimal"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

type operation uint8

const (
	add operation = iota
	subtract
	multiply
	divide
	remainder
	modulo
)

// bindSigned binds + or -, which also take one argument, and times.
func (op operation) bindSigned(c function.Call) (kernel.Scalar, error) {
	if len(c.Args) == 1 {
		return op.bindUnary(c)
	}
	for _, arg := range c.Args {
		if arg.Type.IsTemporal() || arg.Type.IsInterval() {
			return op.bindTimes(c)
		}
	}
	return op.bind(c)
}

func (op operation) bindUnary(c function.Call) (kernel.Scalar, error) {
	t, err := c.Number(0)
	if given := c.Args[0].Type; given.IsInterval() || given.Kind == types.KindVoid {
		t, err = given, nil
	}
	s := kernel.Scalar{Params: []types.Type{t}, Result: t}
	switch bitSize := t.Bits(); {
	case op == add || t.Kind == types.KindVoid:
		s.New = function.Stateless(function.Identity)
	case t.IsFloating():
		s.New = function.Unary(vector.Floats, vector.Floats, func(x float64) float64 { return -x })
	case t.Kind == types.KindDayTime:
		s.New = function.Unary(vector.Wides, vector.Wides, func(x types.Wide) types.Wide { return subtract.times(types.Wide{}, x) })
	case t.Layout() == types.LayoutWide:
		s.New = function.Unary(vector.Wides, vector.Wides, decimal.Neg)
	default:
		s.New = function.Unary(vector.Ints, vector.Ints, func(x int64) int64 { return function.Wrap(-x, bitSize) })
	}
	return s, err
}

func (op operation) bind(c function.Call) (kernel.Scalar, error) {
	a, err := c.Number(0)
	if err != nil {
		return kernel.Scalar{}, err
	}
	b, err := c.Number(1)
	if err != nil {
		return kernel.Scalar{}, err
	}
	result, _ := types.Common(a, b)
	switch {
	case result.Kind == types.KindDecimal:
		return op.bindDecimals(c), nil
	case op == divide:
		result = types.Double
	case result.IsInteger():
		return kernel.Scalar{Params: []types.Type{a, b}, Result: result, New: op.onInts(result.Bits())}, nil
	}
	return kernel.Scalar{Params: []types.Type{result, result}, Result: result, New: op.onFloats(result.Bits())}, nil
}

// apply does one of the three operations that cannot fail.
func apply[T int64 | float64](op operation, results, xs, ys []T) {
	xs, ys = xs[:len(results)], ys[:len(results)]
	switch op {
	case add:
		for i := range results {
			results[i] = xs[i] + ys[i]
		}
	case subtract:
		for i := range results {
			results[i] = xs[i] - ys[i]
		}
	default:
		for i := range results {
			results[i] = xs[i] * ys[i]
		}
	}
}

func (op operation) onInts(bitSize int) func() kernel.Func {
	switch op {
	case remainder:
		return dividing(func(x, y int64) int64 { return x % y })
	case modulo:
		// Java adds tinyints and smallints as ints.
		return dividing(func(x, y int64) int64 { return function.Wrap(x%y+y, max(bitSize, 32)) % y })
	}
	return function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		apply(op, out.Ints, args[0].Ints, args[1].Ints)
		function.WrapInts(out)
		return nil
	})
}

// dividing returns the kernel of f, which is NULL where the second integer is zero.
func dividing(f func(x, y int64) int64) func() kernel.Func {
	return function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		results := out.Ints
		xs, ys := args[0].Ints[:len(results)], args[1].Ints[:len(results)]
		for i, y := range ys {
			if y == 0 {
				out.SetNull(i)
			} else {
				results[i] = f(xs[i], y)
			}
		}
		return nil
	})
}

// onFloats computes floats as doubles, which are wide enough for rounding twice to do no harm.
func (op operation) onFloats(bitSize int) func() kernel.Func {
	switch op {
	case divide:
		return function.Stateless(divideFloats)
	case remainder:
		return function.BinaryOrNull(vector.Floats, vector.Floats, vector.Floats, func(x, y float64) (float64, bool) {
			return floatRemainder(x, y), y != 0
		})
	case modulo:
		return function.BinaryOrNull(vector.Floats, vector.Floats, vector.Floats, func(x, y float64) (float64, bool) {
			return floatRemainder(textform.RoundFloat(floatRemainder(x, y)+y, bitSize), y), y != 0
		})
	}
	return function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		apply(op, out.Floats, args[0].Floats, args[1].Floats)
		function.RoundFloats(out)
		return nil
	})
}

func divideFloats(args []*vector.Vector, out *vector.Vector) error {
	results := out.Floats
	xs, ys := args[0].Floats[:len(results)], args[1].Floats[:len(results)]
	for i, y := range ys {
		if results[i] = xs[i] / y; y == 0 {
			out.SetNull(i)
		}
	}
	return nil
}

// floatRemainder is math.Mod, which takes a step for each bit of the quotient. While the quotient is
// an exact integer, one fused step gives the same.
func floatRemainder(x, y float64) float64 {
	a, b := math.Abs(x), math.Abs(y)
	if quotient := math.Trunc(a / b); quotient < 1<<52 {
		if rest := math.FMA(-quotient, b, a); rest >= 0 {
			return math.Copysign(rest, x)
		}
	}
	return math.Mod(x, y)
}

// bindIntegers returns a function of two integers, in the wider of their types, without its kernel.
func bindIntegers(c function.Call) (kernel.Scalar, error) {
	a, err := c.Integer(0)
	if err != nil {
		return kernel.Scalar{}, err
	}
	b, err := c.Integer(1)
	return kernel.Scalar{Params: []types.Type{a, b}, Result: types.Type{Kind: max(a.Kind, b.Kind)}}, err
}

func bindDiv(c function.Call) (kernel.Scalar, error) {
	s, err := bindIntegers(c)
	s.Result, s.New = types.BigInt, dividing(func(x, y int64) int64 { return x / y })
	return s, err
}

func bitwise(f func(x, y int64) int64) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		s, err := bindIntegers(c)
		s.New = function.Binary(vector.Ints, vector.Ints, vector.Ints, f)
		return s, err
	}
}

func bindComplement(c function.Call) (kernel.Scalar, error) {
	t, err := c.Integer(0)
	flip := function.Unary(vector.Ints, vector.Ints, func(x int64) int64 { return ^x })
	return kernel.Scalar{Params: []types.Type{t}, Result: t, New: flip}, err
}

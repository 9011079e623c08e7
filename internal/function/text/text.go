// Package text declares the functions on strings, which hold UTF-8. Positions and lengths count
// characters, from 1. Where a result is a part of the argument, it borrows the argument's bytes.
package text

import (
	"slices"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Family returns the declarations.
func Family() function.Family {
	return function.Family{
		Title: "Strings",
		Functions: slices.Concat(joinFunctions(), partFunctions(), searchFunctions(), rewriteFunctions(),
			wordFunctions(), encodingFunctions(), maskFunctions(), printfFunctions()),
	}
}

// byRow binds a function that is computed one row at a time, from arguments cast to params.
func byRow(result types.Type, f function.RowFunc, params ...types.Type) function.ScalarBinder {
	return function.Fixed(result, function.Stateless(function.EachRow(f)), params...)
}

// appending returns the kernel whose results are what f appends, given the first argument.
//
//go:noinline
func appending(f func(dst, text []byte) []byte) kernel.Func {
	return func(args []*vector.Vector, out *vector.Vector) error {
		for i, s := range args[0].Spans {
			out.SetAppended(i, f(out.Data, s.In(args[0].Data)))
		}
		textform.FitLengths(out)
		return nil
	}
}

// measuring returns the kernel whose results are what f says of the first argument.
//
//go:noinline
func measuring(f func(text []byte) int) func() kernel.Func {
	return function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		for i, s := range args[0].Spans {
			out.Ints[i] = int64(f(s.In(args[0].Data)))
		}
		return nil
	})
}

// cutting returns the kernel whose results are the bytes of the first argument that f picks.
//
//go:noinline
func cutting(f func(text []byte, args []*vector.Vector, i int) (from, to int)) func() kernel.Func {
	return function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		out.Borrow(args[0].Data)
		for i, s := range args[0].Spans {
			out.Spans[i] = s.Part(f(s.In(out.Data), args, i))
		}
		return nil
	})
}

// sameText returns the type of a result that is as long as a value of type t.
func sameText(t types.Type) types.Type {
	if t.IsText() {
		return t
	}
	return types.String
}

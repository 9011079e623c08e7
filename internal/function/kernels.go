package function

import (
	"hivelite/internal/kernel"
	"hivelite/internal/vector"
)

// The functions below make a kernel from a function of single values, at the cost of one call a
// row. They are told where values are by vector.Ints, vector.Floats and the like. They also call f
// on what NULL rows hold.

// Values finds the values of one layout in a vector.
type Values[T any] func(*vector.Vector) []T

// Unary returns the kernel that applies f to each row.
func Unary[A, R any](a Values[A], result Values[R], f func(A) R) func() kernel.Func {
	return Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		results := result(out)
		for i, x := range a(args[0])[:len(results)] {
			results[i] = f(x)
		}
		return nil
	})
}

// UnaryOrNull is Unary for an f that returns false for NULL.
func UnaryOrNull[A, R any](a Values[A], result Values[R], f func(A) (R, bool)) func() kernel.Func {
	return Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		results := result(out)
		for i, x := range a(args[0])[:len(results)] {
			var ok bool
			if results[i], ok = f(x); !ok {
				out.SetNull(i)
			}
		}
		return nil
	})
}

// Binary is Unary for two arguments.
func Binary[A, B, R any](a Values[A], b Values[B], result Values[R], f func(A, B) R) func() kernel.Func {
	return Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		results := result(out)
		xs, ys := a(args[0])[:len(results)], b(args[1])[:len(results)]
		for i := range results {
			results[i] = f(xs[i], ys[i])
		}
		return nil
	})
}

// BinaryOrNull is Binary for an f that returns false for NULL.
func BinaryOrNull[A, B, R any](a Values[A], b Values[B], result Values[R], f func(A, B) (R, bool)) func() kernel.Func {
	return Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		results := result(out)
		xs, ys := a(args[0])[:len(results)], b(args[1])[:len(results)]
		for i := range results {
			var ok bool
			if results[i], ok = f(xs[i], ys[i]); !ok {
				out.SetNull(i)
			}
		}
		return nil
	})
}

// Identity is the kernel of a primitive result that is held just as its first argument is.
func Identity(args []*vector.Vector, out *vector.Vector) error {
	in := args[0]
	copy(out.Bools, in.Bools)
	copy(out.Ints, in.Ints)
	copy(out.Floats, in.Floats)
	copy(out.Wides, in.Wides)
	copy(out.Spans, in.Spans)
	out.Borrow(in.Data)
	return nil
}

// AllNull is the kernel whose every result is NULL.
func AllNull(_ []*vector.Vector, out *vector.Vector) error {
	out.ResetNull(out.Len)
	return nil
}

// Building returns the kernel of a string result, which f appends to dst for each row that is not
// already NULL. f returns false for NULL.
//
//go:noinline
func Building(f func(dst []byte, args []*vector.Vector, i int) ([]byte, bool)) func() kernel.Func {
	return Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		for i := range out.Len {
			if out.IsNull(i) {
				continue
			}
			if data, ok := f(out.Data, args, i); ok {
				out.SetAppended(i, data)
			} else {
				out.SetNull(i)
			}
		}
		return nil
	})
}

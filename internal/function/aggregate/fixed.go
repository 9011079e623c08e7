package aggregate

import (
	"unsafe"

	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// fixed is an aggregate whose state is an S, which holds no pointers and starts as its zero value.
// A partial result is the bytes of S, since it never leaves the process that made it.
type fixed[S any] struct {
	// update adds rows as Accumulator.Update does.
	update func(states []S, groups []int32, args []*vector.Vector, first kernel.Position)
	merge  func(s, other *S)
	// final sets row i of out, and reports false for NULL.
	final func(s *S, out *vector.Vector, i int) bool
}

func (f fixed[S]) bind(order kernel.OrderEffect, result types.Type, params ...types.Type) kernel.Aggregate {
	return kernel.Aggregate{
		Params: params, Result: result, State: types.Binary, Order: order,
		New: func() kernel.Accumulator { return &fixedStates[S]{fixed: f} },
	}
}

type fixedStates[S any] struct {
	fixed[S]
	states []S
}

// resized returns s with n elements, of which the new ones are zero.
func resized[T any](s []T, n int) []T {
	if n <= len(s) {
		return s[:n]
	}
	return append(vector.Reserve(s, n-len(s)), make([]T, n-len(s))...)
}

func bytesOf[S any](s *S) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(s)), unsafe.Sizeof(*s)) }

func sizeOf[T any](s []T) int64 { return int64(cap(s)) * int64(unsafe.Sizeof(s[0])) }

func (a *fixedStates[S]) Resize(n int) { a.states = resized(a.states, n) }

func (a *fixedStates[S]) Size() int64 { return sizeOf(a.states) }

func (a *fixedStates[S]) Update(groups []int32, args []*vector.Vector, first kernel.Position) error {
	a.update(a.states, groups, args, first)
	return nil
}

func (a *fixedStates[S]) State(groups []int32, out *vector.Vector) {
	out.Reset(len(groups))
	for i, g := range groups {
		out.SetBytes(i, bytesOf(&a.states[g]))
	}
}

func (a *fixedStates[S]) Merge(groups []int32, states *vector.Vector) error {
	var other S
	for i, g := range groups {
		copy(bytesOf(&other), states.Bytes(i))
		a.merge(&a.states[g], &other)
	}
	return nil
}

func (a *fixedStates[S]) Final(groups []int32, out *vector.Vector) error {
	out.Reset(len(groups))
	for i, g := range groups {
		if !a.final(&a.states[g], out, i) {
			out.SetNull(i)
		}
	}
	return nil
}

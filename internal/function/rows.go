package function

import (
	"hivelite/internal/kernel"
	"hivelite/internal/vector"
)

// RowFunc computes row i of out from row i of args.
type RowFunc func(args []*vector.Vector, out *vector.Vector, i int) error

// EachRow returns the kernel that calls f on each row that is not already NULL. It suits work that
// is large beside a call, or that may fail.
//
//go:noinline
func EachRow(f RowFunc) kernel.Func {
	return func(args []*vector.Vector, out *vector.Vector) error {
		for i := range out.Len {
			if out.IsNull(i) {
				continue
			}
			if err := f(args, out, i); err != nil {
				return err
			}
		}
		return nil
	}
}

// maxCompiled bounds a Compiled. With fewer, a join against a table of patterns would compile them
// over and over; with more, a column of patterns that all differ would hold much memory.
const maxCompiled = 1024

// Compiled keeps what one kernel has made from texts such as patterns, which seldom vary by row.
type Compiled[T any] struct {
	compile  func(string) (T, error)
	known    map[string]*compilation[T]
	previous *compilation[T]
}

type compilation[T any] struct {
	source string
	value  T
	err    error
}

// NewCompiled returns an empty cache of the results of compile.
func NewCompiled[T any](compile func(string) (T, error)) *Compiled[T] {
	return &Compiled[T]{compile: compile, known: map[string]*compilation[T]{}}
}

// Get returns the result of compiling source.
func (c *Compiled[T]) Get(source []byte) (T, error) {
	if c.previous == nil || c.previous.source != string(source) {
		c.previous = c.find(source)
	}
	return c.previous.value, c.previous.err
}

func (c *Compiled[T]) find(source []byte) *compilation[T] {
	found := c.known[string(source)]
	if found == nil {
		if len(c.known) == maxCompiled {
			clear(c.known)
		}
		found = &compilation[T]{source: string(source)}
		found.value, found.err = c.compile(found.source)
		c.known[found.source] = found
	}
	return found
}

// EachRowWith returns the kernel that calls f on each row that is not already NULL, with the result
// of compiling the text in argument arg.
//
//go:noinline
func EachRowWith[T any](arg int, compile func(string) (T, error), f func(compiled T, args []*vector.Vector, out *vector.Vector, i int) error) kernel.Func {
	cache := NewCompiled(compile)
	return func(args []*vector.Vector, out *vector.Vector) (err error) {
		var compiled T
		settled := false
		for i := range out.Len {
			if out.IsNull(i) {
				continue
			}
			if !settled {
				if compiled, err = cache.Get(args[arg].Bytes(i)); err != nil {
					return err
				}
				settled = args[arg].Const
			}
			if err = f(compiled, args, out, i); err != nil {
				return err
			}
		}
		return nil
	}
}

// Precompile reports a constant argument that does not compile, before any row is read.
func Precompile[T any](c Call, arg int, compile func(string) (T, error)) error {
	if arg >= len(c.Args) {
		return nil
	}
	source, ok := c.ConstantText(arg)
	if !ok {
		return nil
	}
	_, err := compile(source)
	return err
}

// Constant returns the function of no arguments whose result is the one row of value.
func Constant(value *vector.Vector) kernel.Scalar {
	return kernel.Scalar{Result: value.Type, New: Stateless(func(_ []*vector.Vector, out *vector.Vector) error {
		out.Repeat(value, 0, out.Len)
		return nil
	})}
}

package expr

import (
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func literal(l *plan.Literal) func() stepFunc {
	return func() stepFunc {
		out := vector.New(l.Value.Type)
		return func(_ []*vector.Vector, n int) (*vector.Vector, error) {
			if out.Len != n {
				out.Repeat(l.Value, 0, n)
			}
			return out, nil
		}
	}
}

func (s *scope) call(impl *kernel.Scalar, args []plan.Expr) func() stepFunc {
	slots := make([]int, len(args))
	for i, arg := range args {
		slots[i] = s.compile(arg)
	}
	varying := onlyVarying(impl, args)
	return func() stepFunc {
		c := &caller{
			impl: impl, kernel: impl.New(), slots: slots, varying: varying,
			args: make([]*vector.Vector, len(args)), out: vector.New(impl.Result),
		}
		return c.run
	}
}

// onlyVarying returns the position of an argument if all others are literals, the call depends on
// nothing else, and it is worth making once for each value of a dictionary; or else -1.
func onlyVarying(impl *kernel.Scalar, args []plan.Expr) int {
	varying := -1
	for i, arg := range args {
		if _, ok := arg.(*plan.Literal); ok {
			continue
		}
		if varying >= 0 || impl.Volatile || !costsMoreThanLookup(arg.DataType(), impl.Result) {
			return -1
		}
		varying = i
	}
	return varying
}

// costsMoreThanLookup guesses from a function's types: it reads a string, or takes a date apart.
func costsMoreThanLookup(arg, result types.Type) bool {
	return arg.Layout() == types.LayoutBytes || arg.Kind == types.KindDate && (result.IsText() || result.Kind == types.KindInt)
}

// caller runs a kernel on as few rows as the shapes of its arguments allow.
type caller struct {
	impl    *kernel.Scalar
	kernel  kernel.Func
	slots   []int
	varying int
	args    []*vector.Vector
	out     *vector.Vector
	single  *vector.Vector // the result for constant arguments

	dict     *vector.Dictionary // of the varying argument, when last seen
	dictRows int                // rows met under it
	mapped   *vector.Dictionary // the result for each of its values, once that is worth computing
}

func (c *caller) run(slots []*vector.Vector, n int) (*vector.Vector, error) {
	constant := n > 1 && !c.impl.Volatile
	for i, slot := range c.slots {
		c.args[i] = slots[slot]
		constant = constant && c.args[i].Const
	}
	if constant {
		return c.out, c.once(n)
	}
	if c.varying >= 0 && c.fromDictionary(c.args[c.varying]) {
		return c.out, nil
	}
	return c.out, c.impl.Call(c.kernel, c.args, n, c.out)
}

func (c *caller) once(n int) error {
	if c.single == nil {
		c.single = vector.New(c.impl.Result)
	}
	for i, arg := range c.args {
		c.args[i] = arg.Slice(0, 1)
	}
	if err := c.impl.Call(c.kernel, c.args, 1, c.single); err != nil {
		return err
	}
	c.out.Repeat(c.single, 0, n)
	return nil
}

// fromDictionary fills c.out by looking up arg's codes, if it can. The dictionary is mapped once as
// many rows as it has values have come, so the work is never more than doubled.
func (c *caller) fromDictionary(arg *vector.Vector) bool {
	if arg.Dict == nil || c.impl.SeesNulls && len(arg.Nulls) != 0 {
		return false
	}
	if arg.Dict != c.dict {
		c.dict, c.dictRows, c.mapped = arg.Dict, 0, nil
	}
	size, before := c.dict.Values.Len, c.dictRows
	if c.dictRows += arg.Len; before < size && size <= c.dictRows {
		c.mapped = c.mapDictionary()
	}
	if c.mapped == nil {
		return false
	}
	c.out.TakeCodes(c.mapped, arg.Codes)
	c.out.MergeNulls(arg)
	return true
}

// mapDictionary returns nil if the kernel fails, since the value at fault may be in no row.
func (c *caller) mapDictionary() *vector.Dictionary {
	n := c.dict.Values.Len
	args := make([]*vector.Vector, len(c.args))
	for i, arg := range c.args {
		args[i] = c.dict.Values
		if i != c.varying {
			args[i] = vector.New(arg.Type)
			args[i].Repeat(arg, 0, n)
		}
	}
	out := vector.New(c.impl.Result)
	if c.impl.Call(c.kernel, args, n, out) != nil {
		return nil
	}
	return &vector.Dictionary{Values: out.Clone()}
}

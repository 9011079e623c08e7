package serde

import (
	"math"

	"hivelite/internal/plan"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Bounds is what a file's statistics say of one column in one block. The zero value says nothing.
type Bounds struct {
	// Range, if set, has two rows: no value is less than the first or greater than the second.
	Range    *vector.Vector
	NoNulls  bool
	AllNulls bool
}

// MayMatch reports whether some row of the block could satisfy p.
func (b Bounds) MayMatch(p plan.Predicate) bool {
	switch {
	case p.Op == plan.IsNull:
		return !b.NoNulls
	case b.AllNulls:
		return false
	case p.Op == plan.IsNotNull || b.Range == nil:
		return true
	}
	floats := b.Range.Layout() == types.LayoutFloat
	if floats && (math.IsNaN(b.Range.Floats[0]) || math.IsNaN(b.Range.Floats[1])) {
		return true
	}
	for i := range p.Values.Len {
		least, greatest := vector.Compare(b.Range, 0, p.Values, i), vector.Compare(b.Range, 1, p.Values, i)
		// Writers leave NaN, which orders last, out of their statistics.
		if floats && (p.Op != plan.OneOf || math.IsNaN(p.Values.Floats[i])) {
			greatest = 1
		}
		if rangeAllows(p.Op, least, greatest) {
			return true
		}
	}
	return false
}

// rangeAllows makes a test on a range, given how each of its ends compares with the constant.
func rangeAllows(op plan.PredicateOp, least, greatest int) bool {
	switch op {
	case plan.Less:
		return least < 0
	case plan.LessOrEqual:
		return least <= 0
	case plan.Greater:
		return greatest > 0
	case plan.GreaterOrEqual:
		return greatest >= 0
	default:
		return least <= 0 && greatest >= 0
	}
}

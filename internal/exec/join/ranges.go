package join

import (
	"cmp"
	"slices"
	"sort"

	"hivelite/internal/decimal"
	"hivelite/internal/expr"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// leastNarrowing is by how many times a search must cut down a key's rows, and so how many a key must
// have. With less, searching and putting them back in order costs more than testing them all.
const leastNarrowing = 16

// bounds is what a condition such as BETWEEN demands of a pair: that the right row's low is at most
// the left row's, and its high at least the left row's. Each program gives low, then high.
type bounds struct{ left, right *expr.Program }

// boundsOf returns nil unless the condition has both a lower and an upper bound.
func (s *shape) boundsOf(condition plan.Expr) *bounds {
	inLeft, inRight := typed.Within(plan.SetOf(s.left...)), typed.Within(plan.SetOf(s.right...))
	var left, right [2]plan.Expr
	for _, conjunct := range typed.Conjuncts(condition) {
		switch lesser, greater, ok := inequality(conjunct); {
		case !ok:
		case inRight(lesser) && inLeft(greater):
			right[0], left[0] = lesser, greater
		case inLeft(lesser) && inRight(greater):
			left[1], right[1] = lesser, greater
		}
	}
	if left[0] == nil || left[1] == nil || plan.IsVolatile(condition) {
		return nil
	}
	return &bounds{left: expr.Compile(left[:], s.left), right: expr.Compile(right[:], s.right)}
}

// inequality returns the sides of e if it compares two values in the order that compare gives them.
func inequality(e plan.Expr) (lesser, greater plan.Expr, ok bool) {
	call, isCall := e.(*plan.Call)
	if !isCall || !slices.Contains([]string{"<", "<=", ">", ">="}, call.Name) {
		return nil, nil, false
	}
	if lesser, greater = call.Args[0], call.Args[1]; call.Name[0] == '>' {
		lesser, greater = greater, lesser
	}
	t, u := lesser.DataType(), greater.DataType()
	return lesser, greater, t.IsExact() && u.IsExact() || t.Equal(u) && (t.IsFloating() || t.IsTemporal() || t.Kind == types.KindString)
}

// compare orders values, and takes no notice of NULLs among exact numbers and dates: a pair with
// one fails the condition, so it may be found or not.
func compare(a *vector.Vector, i int32, b *vector.Vector, j int32) int {
	switch layout := a.Layout(); {
	case layout == types.LayoutInt && b.Layout() == layout && a.Type.Scale == b.Type.Scale:
		return cmp.Compare(a.Ints[i], b.Ints[j])
	case a.Type.IsExact():
		return decimal.Compare(a.Decimal(int(i)), a.Type.Scale, b.Decimal(int(j)), b.Type.Scale)
	default:
		return vector.Compare(a, int(i), b, int(j))
	}
}

// ranges finds the few of a key's many rows that can be within bounds.
type ranges struct {
	low, high *vector.Vector
	// byLow is the table's members, with each key's in the order of low. Among those of its key up to
	// byLow[i], highest[i] has the greatest high.
	byLow, highest []int32
	narrowing      int
}

// newRanges returns nil if the table is better off without.
func (t *table) newRanges() *ranges {
	narrowing := t.env.Thresholds.Count(leastNarrowing, 1)
	if t.bounds == nil || t.members == nil || t.rows < 2*narrowing*t.keys.Len() {
		return nil
	}
	values, err := t.bounds.right.NewEvaluator().Eval(&vector.Batch{Len: t.rows, Columns: t.columns})
	if err != nil {
		return nil // the condition reports it, if it ever comes to that row
	}
	r := &ranges{
		low: values[0].Slice(0, t.rows), high: values[1].Slice(0, t.rows),
		byLow: slices.Clone(t.members), highest: make([]int32, t.rows), narrowing: narrowing,
	}
	for key := range t.keys.Len() {
		from, to := t.starts[key], t.starts[key+1]
		slices.SortFunc(r.byLow[from:to], func(i, j int32) int { return compare(r.low, i, r.low, j) })
		for at, best := from, r.byLow[from]; at < to; at++ {
			if compare(r.high, r.byLow[at], r.high, best) > 0 {
				best = r.byLow[at]
			}
			r.highest[at] = best
		}
	}
	return r
}

// searcher searches ranges, for one goroutine.
type searcher struct {
	*ranges
	leftBounds *expr.Evaluator
	wanted     []*vector.Vector // low and high of the left rows, or nil if they could not be computed
	near       []int32
}

func (s *searcher) begin(left *vector.Batch) {
	var err error
	if s.wanted, err = s.leftBounds.Eval(left); err != nil {
		s.wanted = nil
	}
}

// narrow lends, in order, the members from up to to that may match a left row, if they are few.
func (s *searcher) narrow(row, from, to int32) (_ []int32, ok bool) {
	if s.wanted == nil {
		return nil, false
	}
	byLow, highest := s.byLow[from:to], s.highest[from:to]
	end := sort.Search(len(byLow), func(i int) bool { return compare(s.low, byLow[i], s.wanted[0], row) > 0 })
	start, most := end, len(byLow)/s.narrowing
	for ; start > 0 && compare(s.high, highest[start-1], s.wanted[1], row) >= 0; start-- {
		if end-start == most {
			return nil, false
		}
	}
	s.near = append(s.near[:0], byLow[start:end]...)
	slices.Sort(s.near)
	return s.near, true
}

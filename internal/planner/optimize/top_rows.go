package optimize

import (
	"math"

	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

// keepTopRows tells a sort under a LIMIT, and a window under a filter on its rank, how few rows they
// need to keep.
func (o *Optimizer) keepTopRows() error {
	o.walk(func(n plan.Node) {
		switch n := n.(type) {
		case *plan.Limit:
			if sort, ok := belowProjects(n.Input).(*plan.Sort); ok && n.Count != plan.NoLimit && n.Count <= math.MaxInt64-n.Offset {
				sort.Limit = n.Offset + n.Count
			}
		case *plan.Filter:
			if window, ok := n.Input.(*plan.Window); ok && isRanking(window) {
				window.Top = highestRank(n.Condition, window.Calls[0].Out)
			}
		}
	})
	return nil
}

func belowProjects(n plan.Node) plan.Node {
	for {
		p, ok := n.(*plan.Project)
		if !ok {
			return n
		}
		n = p.Input
	}
}

func isRanking(w *plan.Window) bool {
	if len(w.Calls) != 1 || w.Calls[0].Function == nil {
		return false
	}
	op := w.Calls[0].Function.Op
	return op == kernel.RowNumber || op == kernel.Rank || op == kernel.DenseRank
}

// highestRank returns a bound that condition puts on rank, or plan.NoLimit.
func highestRank(condition plan.Expr, rank plan.Column) int64 {
	for _, conjunct := range typed.Conjuncts(condition) {
		t, ok := asTest(conjunct)
		if !ok || t.column.ID != rank.ID || t.values == nil || t.values.Len != 1 || !t.values.Type.IsInteger() {
			continue
		}
		switch bound := t.values.Ints[0]; t.op {
		case plan.OneOf, plan.LessOrEqual:
			return max(bound, 1)
		case plan.Less:
			return max(bound, 2) - 1
		default:
		}
	}
	return plan.NoLimit
}

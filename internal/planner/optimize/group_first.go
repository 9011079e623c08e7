package optimize

import (
	"slices"

	"hivelite/internal/plan"
)

// minRowsToGroupFirst is how many rows make it worth grouping twice. Below it, floating-point sums
// also keep the order of additions that Hive has.
const minRowsToGroupFirst = 100_000

// groupBeforeExpanding makes grouping sets copy groups, not rows: the rows are first grouped by all
// the keys, and each set merges those partial results.
func (o *Optimizer) groupBeforeExpanding() error {
	o.walk(func(n plan.Node) {
		outer, ok := n.(*plan.Aggregate)
		if !ok {
			return
		}
		// With no calls, the sets are those of several DISTINCTs, whose values seldom repeat together.
		expand, ok := outer.Input.(*plan.Expand)
		if !ok || len(outer.Calls) == 0 || !o.hasRows(expand.Input, minRowsToGroupFirst) {
			return
		}
		// A column that Expand passes on has the same ID below it.
		passed := plan.SetOf(expand.Input.Columns()...)
		if slices.ContainsFunc(plan.Uses(&plan.Aggregate{Calls: outer.Calls}), func(c plan.Column) bool { return !passed[c.ID] }) ||
			slices.ContainsFunc(outer.Calls, func(call plan.AggregateCall) bool { return call.Phase != plan.Complete }) {
			return
		}
		keys, sets := plan.SetOf(outer.Keys...), make([][]plan.Expr, len(expand.Sets))
		for s, set := range expand.Sets {
			sets[s] = beside(set, expand.Out, keys)
		}
		inner := &plan.Aggregate{Input: expand.Input, Keys: plan.ColumnsOf(slices.Concat(sets...)...)}
		if len(inner.Keys) == 0 {
			return
		}
		for i := range outer.Calls {
			inner.Calls = append(inner.Calls, o.Build.SplitPhases(&outer.Calls[i]))
		}
		states := inner.Columns()[len(inner.Keys):]
		for s := range sets {
			sets[s] = append(sets[s], plan.Exprs(states)...)
		}
		outer.Input = &plan.Expand{Input: inner, Sets: sets, Out: append(keys.Among(expand.Out), states...)}
	})
	return nil
}

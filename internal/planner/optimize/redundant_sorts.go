package optimize

import (
	"slices"

	"hivelite/internal/plan"
)

// dropRedundantSorts removes a sort whose rows are sorted again on all its keys, as when a query that
// ends in CLUSTER BY fills sorted buckets.
func (o *Optimizer) dropRedundantSorts() error {
	o.walk(func(n plan.Node) {
		outer, ok := n.(*plan.Sort)
		if !ok {
			return
		}
		keys, place := plan.SetOf(plan.Uses(outer)...), &outer.Input
		for project, ok := (*place).(*plan.Project); ok; project, ok = (*place).(*plan.Project) {
			below := plan.ColumnSet{}
			for i, e := range project.Exprs {
				if c, isColumn := e.(plan.Column); isColumn && keys[project.Out[i].ID] {
					below.Add(c)
				}
			}
			keys, place = below, &project.Input
		}
		inner, ok := (*place).(*plan.Sort)
		if ok && !slices.ContainsFunc(inner.Keys, func(key plan.SortKey) bool { return !keys[key.Column.ID] }) {
			*place = inner.Input
		}
	})
	return nil
}

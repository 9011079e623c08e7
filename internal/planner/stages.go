package planner

import (
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
)

func (sel *selection) isGrouped(s *hiveql.Select) bool {
	return s.GroupBy != nil || s.Having != nil || len(sel.grouping.calls) > 0
}

// lateResults returns the columns that exist only once the rows are grouped.
func (sel *selection) lateResults() plan.ColumnSet {
	late := plan.ColumnSet{}
	for _, call := range sel.grouping.calls {
		late.Add(call.out)
	}
	for _, s := range *sel.subqueries {
		late.Add(s.result)
	}
	return late
}

// windowResults returns the results of the window functions, and of the subqueries that are compared with them.
func (sel *selection) windowResults() plan.ColumnSet {
	results := sel.windows.results()
	for _, s := range *sel.subqueries {
		if s.names(results) {
			results.Add(s.result)
		}
	}
	return results
}

// filterAndWindow applies HAVING, the windows and QUALIFY, and joins each subquery as early as it can.
func (sel *selection) filterAndWindow(node plan.Node) (_ plan.Node, err error) {
	var before, after []*subquery
	windowed, waiting := sel.windowResults(), plan.ColumnSet{}
	for _, s := range *sel.subqueries {
		if windowed[s.result.ID] {
			after = append(after, s)
			waiting.Add(s.result)
		} else {
			before = append(before, s)
		}
	}
	sel.windows.each(func(e *plan.Expr, source hiveql.Node) {
		if waiting.Touches(*e) {
			err = unsupported(source, "a window cannot depend on a subquery that is compared with a window function")
		}
	})
	*sel.subqueries = before
	node = sel.windows.build(sel.binder, sel.filterBound(node, sel.having))
	*sel.subqueries = after
	return sel.filterBound(node, sel.qualify), err
}

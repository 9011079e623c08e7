package optimize

import (
	"slices"

	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

// isSeeded reports whether e gives each row the next value of a sequence that repeats, as rand(seed) does.
// A row that is dropped before it then changes the values of all later rows.
func isSeeded(e plan.Expr) (seeded bool) {
	plan.Visit(e, func(part plan.Expr) {
		if call, ok := part.(*plan.Call); ok && call.Impl.Sequential {
			seeded = true
		}
	})
	return seeded
}

// cutAtSeeded returns the conditions that come before the first seeded one, and the rest.
func cutAtSeeded(conditions []plan.Expr) (before, rest []plan.Expr) {
	if at := slices.IndexFunc(conditions, isSeeded); at >= 0 {
		return conditions[:at:at], conditions[at:]
	}
	return conditions, nil
}

// filteredScan returns the scan below a run of filters, if there is one, and their conditions in order.
func filteredScan(n plan.Node) (*plan.Scan, []plan.Expr) {
	if filter, ok := n.(*plan.Filter); ok {
		scan, conditions := filteredScan(filter.Input)
		return scan, slices.Concat(conditions, typed.Conjuncts(filter.Condition))
	}
	scan, _ := n.(*plan.Scan)
	return scan, nil
}

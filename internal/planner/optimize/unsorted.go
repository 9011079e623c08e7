package optimize

import (
	"slices"

	"hivelite/internal/plan"
)

// leaveUnsorted spares an aggregate the sorting of its groups where no result can show their order.
func (o *Optimizer) leaveUnsorted() error {
	for _, root := range o.roots() {
		unsort(*root, true)
	}
	return nil
}

func unsort(n plan.Node, orderShows bool) {
	switch n := n.(type) {
	case *plan.Aggregate:
		n.Sorted = n.Sorted && orderShows
		unsort(n.Input, orderShows && len(n.Keys) > 0 && !n.Sorted || slices.ContainsFunc(n.Calls, dependsOnOrder))
	case *plan.Join:
		unsort(n.Left, orderShows)
		// A join promises no order among the matches of one row.
		unsort(n.Right, orderShows && n.Kind != plan.InnerJoin && n.Kind != plan.SemiJoin && n.Kind != plan.AntiJoin &&
			n.Kind != plan.MarkJoin && n.Kind != plan.SingleJoin)
	case *plan.Filter, *plan.Project, *plan.Union, *plan.Expand, *plan.Sort:
		for _, input := range n.Inputs() {
			unsort(*input, orderShows)
		}
	default:
		for _, input := range n.Inputs() {
			unsort(*input, true)
		}
	}
}

func dependsOnOrder(call plan.AggregateCall) bool {
	switch call.Name {
	case "count", "min", "max":
		return false
	case "sum", "avg":
		return call.Impl.Params[0].IsFloating()
	default:
		return true
	}
}

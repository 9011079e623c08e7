package optimize

import (
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
)

// leaveUnsorted spares an aggregate the ordering of its groups, as far as no result can show it.
func (o *Optimizer) leaveUnsorted() error {
	for _, root := range o.roots() {
		o.unsort(*root, plan.KeyOrder)
	}
	return nil
}

// unsort is told how much of the order of n's rows is needed.
func (o *Optimizer) unsort(n plan.Node, needed plan.GroupOrder) {
	switch n := n.(type) {
	case *plan.Aggregate:
		if o.statement.OneThread { // a seeded rand() goes by the order of its rows
			needed = max(needed, plan.RepeatableOrder)
		}
		if n.Order, needed = min(n.Order, needed), plan.AnyOrder; effectOfOrder(n) != kernel.OrderIgnored {
			needed = plan.KeyOrder
		}
	case *plan.Join:
		o.unsort(n.Left, needed)
		switch n.Kind {
		case plan.InnerJoin: // which promises no order among the matches of one row
			needed = min(needed, plan.RepeatableOrder)
		case plan.SemiJoin, plan.AntiJoin, plan.MarkJoin, plan.SingleJoin:
			needed = plan.AnyOrder
		}
		o.unsort(n.Right, needed)
		return
	case *plan.Sort:
		if n.Limit != plan.NoLimit { // of equal rows, the first are kept
			needed = max(needed, plan.RepeatableOrder)
		}
	case *plan.Filter, *plan.Project, *plan.Union, *plan.Expand:
	default:
		needed = plan.KeyOrder
	}
	for _, input := range n.Inputs() {
		o.unsort(*input, needed)
	}
}

// effectOfOrder returns the most that the order of n's rows can do to its results.
func effectOfOrder(n *plan.Aggregate) kernel.OrderEffect {
	effect := kernel.OrderIgnored
	for _, call := range n.Calls {
		effect = min(effect, call.Impl.Order)
	}
	return effect
}

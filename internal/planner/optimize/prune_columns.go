package optimize

import (
	"slices"

	"hivelite/internal/plan"
	"hivelite/internal/vector"
)

// pruneColumns drops every column that no output depends on, down to the scans.
func (o *Optimizer) pruneColumns() error {
	p := pruner{shared: map[*plan.Shared]plan.ColumnSet{}}
	for i := range o.statement.Outputs {
		root := &o.statement.Outputs[i].Root
		*root = p.prune(*root, plan.SetOf((*root).Columns()...))
	}
	for _, shared := range slices.Backward(o.statement.Shared) {
		if needed := p.shared[shared]; needed != nil {
			shared.Input = p.prune(shared.Input, needed)
		}
	}
	o.statement.Shared = slices.DeleteFunc(o.statement.Shared, func(s *plan.Shared) bool { return p.shared[s] == nil })
	return nil
}

type pruner struct {
	shared map[*plan.Shared]plan.ColumnSet // what the readers of each need
}

// prune returns n with the needed ones of its columns, and perhaps others. A Project gives no others.
func (p pruner) prune(n plan.Node, needed plan.ColumnSet) plan.Node {
	var passed []plan.Column
	switch n := n.(type) {
	case *plan.Scan:
		n.Sources, n.Out = beside(n.Sources, n.Out, needed), needed.Among(n.Out)
	case *plan.Values:
		n.Rows, n.Out = &vector.Batch{Len: n.Rows.Len, Columns: beside(n.Rows.Columns, n.Out, needed)}, needed.Among(n.Out)
	case *plan.SharedScan:
		n.From, n.Out = beside(n.From, n.Out, needed), needed.Among(n.Out)
		if p.shared[n.Shared] == nil {
			p.shared[n.Shared] = plan.ColumnSet{}
		}
		p.shared[n.Shared].Add(n.From...)
	case *plan.Union:
		for i, branch := range n.Branches {
			n.Branches[i] = p.prune(branch, plan.SetOf(beside(branch.Columns(), n.Out, needed)...))
		}
		n.Out = needed.Among(n.Out)
		return n
	case *plan.Project:
		n.Exprs, n.Out = beside(n.Exprs, n.Out, needed), needed.Among(n.Out)
	case *plan.Expand:
		for s, set := range n.Sets {
			n.Sets[s] = beside(set, n.Out, needed)
		}
		n.Out = needed.Among(n.Out)
	case *plan.Aggregate:
		n.Calls = slices.DeleteFunc(n.Calls, func(call plan.AggregateCall) bool { return !needed[call.Out.ID] })
	case *plan.Window:
		n.Calls = slices.DeleteFunc(n.Calls, func(call plan.WindowCall) bool { return !needed[call.Out.ID] })
		if len(n.Calls) == 0 {
			return p.prune(n.Input, needed)
		}
		n.Keep = needed.Among(n.Keep)
		passed = n.Keep
	case *plan.Generate:
		n.Keep = needed.Among(n.Keep)
		passed = n.Keep
	case *plan.Filter:
		n.Out = needed.Among(n.Out)
		passed = n.Out
	case *plan.Join:
		if n.Kind == plan.MarkJoin && !needed[n.Mark.ID] {
			return p.prune(n.Left, needed)
		}
		n.Out = needed.Among(n.Out)
		passed = n.Out
	case *plan.Sort, *plan.Limit:
		passed = needed.Among(n.Columns())
	}
	below := plan.SetOf(passed...)
	below.Add(plan.Uses(n)...)
	for _, input := range n.Inputs() {
		*input = p.prune(*input, below)
	}
	if project, ok := n.(*plan.Project); ok && changesNothing(project) {
		return project.Input
	}
	return n
}

// beside returns the items that stand at the positions of needed columns.
func beside[T any](items []T, columns []plan.Column, needed plan.ColumnSet) []T {
	var kept []T
	for i, c := range columns {
		if needed[c.ID] {
			kept = append(kept, items[i])
		}
	}
	return kept
}

// changesNothing reports whether p passes on its input's columns as they are.
func changesNothing(p *plan.Project) bool {
	in := p.Input.Columns()
	if len(in) != len(p.Out) {
		return false
	}
	for i, e := range p.Exprs {
		if c, ok := e.(plan.Column); !ok || c.ID != in[i].ID || c.ID != p.Out[i].ID {
			return false
		}
	}
	return true
}

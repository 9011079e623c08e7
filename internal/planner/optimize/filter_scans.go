package optimize

import (
	"slices"

	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

// filterScans tells each scan what is known of the rows that will be kept: the tests in the filter
// above it, and the joins whose keys they must match.
func (o *Optimizer) filterScans() error {
	o.walk(func(n plan.Node) {
		switch n := n.(type) {
		case *plan.Filter:
			if scan, ok := n.Input.(*plan.Scan); ok && scan.RowsPerFile == plan.NoLimit {
				conditions, _ := cutAtSeeded(typed.Conjuncts(n.Condition))
				o.addPredicates(scan, conditions)
			}
		case *plan.Join:
			if n.Sorted || n.Kind != plan.InnerJoin && n.Kind != plan.SemiJoin && n.Kind != plan.RightJoin &&
				n.Kind != plan.RightSemiJoin && n.Kind != plan.RightAntiJoin {
				return
			}
			for k, key := range n.Keys {
				if !key.NullSafe {
					addKeyFilter(n.Left, plan.KeyFilter{Join: n, Key: k, Column: key.Left})
				}
			}
		}
	})
	return nil
}

func (o *Optimizer) addPredicates(scan *plan.Scan, conditions []plan.Expr) {
	for _, t := range o.exactTests(conditions) {
		if source := scan.Sources[position(scan.Out, t.column)]; source.Kind == plan.DataColumn {
			scan.Predicates = append(scan.Predicates, plan.Predicate{Column: source.Index, Op: t.op, Values: t.values})
		}
	}
}

// addKeyFilter follows f's column down from n to the scans that it comes from. It passes only nodes
// where dropping the input rows with some value drops just the output rows that have it, or NULL.
func addKeyFilter(n plan.Node, f plan.KeyFilter) {
	at := position(n.Columns(), f.Column)
	if at < 0 {
		return
	}
	switch n := n.(type) {
	case *plan.Scan:
		if n.RowsPerFile == plan.NoLimit {
			n.KeyFilters = append(n.KeyFilters, f)
		}
	case *plan.Project:
		if c, ok := n.Exprs[at].(plan.Column); ok && !slices.ContainsFunc(n.Exprs, isSeeded) {
			f.Column = c
			addKeyFilter(n.Input, f)
		}
	case *plan.Union:
		for _, branch := range n.Branches {
			f.Column = branch.Columns()[at]
			addKeyFilter(branch, f)
		}
	case *plan.Filter:
		if !isSeeded(n.Condition) {
			addKeyFilter(n.Input, f)
		}
	case *plan.Aggregate, *plan.Generate, *plan.ByBucket:
		addKeyFilter(*n.Inputs()[0], f)
	case *plan.Join:
		addKeyFilter(n.Left, f)
		if n.Kind != plan.SingleJoin {
			addKeyFilter(n.Right, f)
		}
	}
}

// position returns where c stands among columns, or -1.
func position(columns []plan.Column, c plan.Column) int {
	return slices.IndexFunc(columns, func(other plan.Column) bool { return other.ID == c.ID })
}

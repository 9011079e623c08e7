package optimize

import (
	"slices"

	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

// pushFilters moves each condition as near to the scans as it can go. A shared subplan gets the OR
// of what its readers ask for, and is dropped if none is left.
func (o *Optimizer) pushFilters() error {
	p := pusher{Builder: o.Build, wanted: map[*plan.Shared][]plan.Expr{}}
	for i := range o.statement.Outputs {
		root := &o.statement.Outputs[i].Root
		*root = p.push(*root, nil)
	}
	for _, shared := range slices.Backward(o.statement.Shared) {
		if wanted := p.wanted[shared]; len(wanted) > 0 {
			shared.Input = p.push(shared.Input, p.Factor(typed.Or(wanted...)))
		}
	}
	o.statement.Shared = slices.DeleteFunc(o.statement.Shared, func(s *plan.Shared) bool { return len(p.wanted[s]) == 0 })
	return nil
}

type pusher struct {
	*typed.Builder
	wanted map[*plan.Shared][]plan.Expr
}

// push returns a node with n's columns and those of its rows for which all conditions are true.
// None of the conditions is volatile.
func (p pusher) push(n plan.Node, conditions []plan.Expr) plan.Node {
	conditions = p.Distinct(typed.Conjuncts(typed.And(conditions...)))
	if slices.ContainsFunc(conditions, typed.NeverTrue) {
		return typed.NoRows(n.Columns())
	}
	var below []plan.Expr
	switch n := n.(type) {
	case *plan.Filter:
		// As in Hive, a table's own conditions keep their order around a seeded one.
		scan, own := filteredScan(n)
		if before, rest := cutAtSeeded(own); scan != nil && len(rest) > 0 {
			return typed.Filter(scan, slices.Concat(before, conditions, rest)...)
		}
		volatile, steady := typed.Sift(p.Factor(n.Condition), plan.IsVolatile)
		return typed.Filter(p.push(n.Input, append(steady, conditions...)), volatile...)
	case *plan.Join:
		return p.pushIntoJoin(n, conditions)
	case *plan.Union:
		for i, branch := range n.Branches {
			columns := branch.Columns()
			pushed := p.push(branch, typed.Substituting(n.Out, plan.Exprs(columns)).ApplyEach(conditions))
			n.Branches[i] = typed.Pick(pushed, columns)
		}
		return n
	case *plan.SharedScan:
		p.wanted[n.Shared] = append(p.wanted[n.Shared], typed.Substituting(n.Out, plan.Exprs(n.From)).Apply(typed.And(conditions...)))
	case *plan.Project:
		below, conditions = through(conditions, n.Out, n.Exprs, func(i int) bool { return !plan.IsVolatile(n.Exprs[i]) })
	case *plan.Expand:
		below, conditions = through(conditions, n.Out, n.Sets[0], func(i int) bool {
			return !slices.ContainsFunc(n.Sets, func(set []plan.Expr) bool { return !p.Numbers.Same(set[i], n.Sets[0][i]) })
		})
	case *plan.Aggregate:
		if len(n.Keys) > 0 {
			below, conditions = p.ofWholeGroups(conditions, n.Keys)
		}
	case *plan.Window:
		below, conditions = p.ofWholeGroups(conditions, n.PartitionBy)
	case *plan.Generate:
		below, conditions = typed.Sift(conditions, plan.SetOf(n.Keep...).Covers)
	case *plan.Sort:
		below, conditions = conditions, nil
	}
	for _, input := range n.Inputs() {
		*input = p.push(*input, below)
	}
	typed.KeepAll(n)
	return typed.Filter(n, conditions...)
}

// ofWholeGroups splits off the conditions that keep either all or none of the rows whose keys are equal.
// 0 and -0 are equal keys, which anything but a comparison may tell apart.
func (p pusher) ofWholeGroups(conditions []plan.Expr, keys []plan.Column) (whole, rest []plan.Expr) {
	exact := slices.DeleteFunc(slices.Clone(keys), func(key plan.Column) bool { return holdsFloats(key.Type) })
	all := plan.SetOf(keys...)
	tests, rest := typed.Sift(conditions, func(e plan.Expr) bool {
		_, isTest := asTest(e)
		return isTest && all.Covers(e)
	})
	whole, rest = p.sideOf(rest, plan.SetOf(exact...))
	return append(tests, whole...), rest
}

func holdsFloats(t types.Type) bool {
	return t.IsFloating() || slices.ContainsFunc(t.Fields, func(f types.Field) bool { return holdsFloats(f.Type) })
}

// through restates, in terms of exprs, the conditions that name only those columns of out that pass.
func through(conditions []plan.Expr, out []plan.Column, exprs []plan.Expr, passes func(i int) bool) (below, above []plan.Expr) {
	if len(conditions) == 0 {
		return nil, nil
	}
	named, passing := plan.SetOf(plan.ColumnsOf(conditions...)...), plan.ColumnSet{}
	for i, c := range out {
		if named[c.ID] && passes(i) {
			passing.Add(c)
		}
	}
	below, above = typed.Sift(conditions, passing.Covers)
	return typed.Substituting(out, exprs).ApplyEach(below), above
}

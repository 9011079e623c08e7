package optimize

import (
	"maps"
	"slices"

	"hivelite/internal/diag"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// decorrelate rewrites each join whose right side names columns of its left side, which is how a
// correlated subquery is bound.
//
// Where only the subquery's WHERE does, that becomes the join's condition. Otherwise the subquery is
// computed once for each distinct value of those columns, their domain, and joined back on them, as
// in Neumann and Kemper's "Unnesting Arbitrary Queries".
func (o *Optimizer) decorrelate() error {
	if !o.Correlated {
		return nil
	}
	earlier := o.statement.Shared
	o.statement.Shared = nil
	for _, shared := range earlier {
		if err := o.unnest(&shared.Input); err != nil {
			return err
		}
		o.statement.Shared = append(o.statement.Shared, shared)
	}
	for i := range o.statement.Outputs {
		if err := o.unnest(&o.statement.Outputs[i].Root); err != nil {
			return err
		}
	}
	var err error
	o.walk(func(n plan.Node) {
		if missing := unbound(n); len(missing) > 0 {
			err = diag.Errorf(diag.Unsupported, "Unsupported SubQuery Expression: a subquery cannot refer to the outer column %s from here",
				missing[0].Name).WithCode(codeUnsupportedSubquery)
		}
	})
	return err
}

const codeUnsupportedSubquery = 10249

// unnest works from the outside in, so a join's left side never names an outer column itself.
func (o *Optimizer) unnest(place *plan.Node) error {
	for i, input := range (*place).Inputs() {
		if j, ok := (*place).(*plan.Join); ok && i == 1 {
			if err := o.separate(j); err != nil {
				return err
			}
		}
		if err := o.unnest(input); err != nil {
			return err
		}
	}
	return nil
}

// named returns those of columns that n reads from outside itself.
func named(n plan.Node, columns []plan.Column) []plan.Column { return free(n).Among(columns) }

func free(n plan.Node) plan.ColumnSet {
	columns := plan.SetOf(unbound(n)...)
	for i, input := range n.Inputs() {
		below := free(*input)
		if j, ok := n.(*plan.Join); ok && i == 1 {
			for _, c := range j.Left.Columns() {
				delete(below, c.ID)
			}
		}
		maps.Copy(columns, below)
	}
	return columns
}

// separate makes the right side of j independent of its left.
func (o *Optimizer) separate(j *plan.Join) error {
	outer := j.Left.Columns()
	columns := named(j.Right, outer)
	for len(columns) > 0 && j.Kind == plan.MarkJoin && hoist(j) {
		columns = named(j.Right, outer)
	}
	if len(columns) == 0 {
		return nil
	}
	d := domain{Builder: o.Build, columns: columns, source: &plan.Shared{Name: "outer rows", Input: j.Left}}
	o.statement.Shared = append(o.statement.Shared, d.source)
	j.Left = &plan.SharedScan{Shared: d.source, From: outer, Out: outer}
	right, err := d.push(j.Right)
	if err != nil {
		return err
	}
	right, same := d.apart(right)
	j.Right = right
	typed.SetConditions(j, append(same, typed.Conjuncts(j.Condition)...))
	return nil
}

// hoist takes the top node off the right side of a mark join, and reports whether it could.
func hoist(j *plan.Join) bool {
	conditions := typed.Conjuncts(j.Condition)
	switch n := j.Right.(type) {
	case *plan.Project:
		if slices.ContainsFunc(n.Exprs, plan.IsVolatile) {
			return false
		}
		conditions = typed.Substituting(n.Out, n.Exprs).ApplyEach(conditions)
	case *plan.Filter:
		if plan.IsVolatile(n.Condition) {
			return false
		}
		conditions = append(conditions, n.Condition)
	case *plan.Aggregate:
		if len(n.Calls) > 0 || len(n.Keys) == 0 {
			return false
		}
	case *plan.Sort:
	default:
		return false
	}
	j.Right = *j.Right.Inputs()[0]
	typed.SetConditions(j, conditions)
	return true
}

// domain is the distinct values of the outer columns that a subquery names. Within the subquery it
// produces them under their own IDs, so no expression there needs to change.
type domain struct {
	*typed.Builder
	columns []plan.Column
	source  *plan.Shared
}

func (d domain) values() plan.Node {
	return &plan.Aggregate{Input: &plan.SharedScan{Shared: d.source, From: d.columns, Out: d.columns}, Keys: d.columns}
}

// apart gives the domain's columns in n new IDs, and returns the conditions that join them to the old.
func (d domain) apart(n plan.Node) (plan.Node, []plan.Expr) {
	p := typed.Pick(n, slices.Clone(n.Columns()))
	same := make([]plan.Expr, len(d.columns))
	for i, c := range d.Renew(d.columns) {
		p.Out[position(p.Out, d.columns[i])] = c
		same[i] = d.Must("<=>", d.columns[i], c)
	}
	return p, same
}

// with returns columns and then those of the domain that they lack.
func (d domain) with(columns []plan.Column) []plan.Column {
	have := plan.SetOf(columns...)
	return slices.Concat(columns, slices.DeleteFunc(slices.Clone(d.columns), func(c plan.Column) bool { return have[c.ID] }))
}

// push returns the rows of n for each value of the domain, with that value.
func (d domain) push(n plan.Node) (plan.Node, error) {
	if len(named(n, d.columns)) == 0 {
		return typed.Join(plan.InnerJoin, n, d.values()), nil
	}
	switch n := n.(type) {
	case *plan.Union:
		return d.pushIntoUnion(n)
	case *plan.Limit:
		return d.push(d.asWindow(n))
	case *plan.Transform:
		return nil, diag.Errorf(diag.Unsupported, "Unsupported SubQuery Expression: TRANSFORM in a correlated subquery").WithCode(codeUnsupportedSubquery)
	case *plan.Join:
		if n.Kind == plan.RightJoin {
			n.Kind, n.Left, n.Right = plan.LeftJoin, n.Right, n.Left
		}
		if n.Kind == plan.FullJoin {
			return nil, diag.Errorf(diag.Unsupported, "Unsupported SubQuery Expression: an outer column within a FULL JOIN").WithCode(codeUnsupportedSubquery)
		}
	}
	// The right side of a join then names the domain's columns on its left, and is separated in its turn.
	input := n.Inputs()[0]
	var err error
	if *input, err = d.push(*input); err != nil {
		return nil, err
	}
	typed.KeepAll(n)
	switch n := n.(type) {
	case *plan.Project:
		n.Out = d.with(n.Out)
		n.Exprs = slices.Concat(n.Exprs, plan.Exprs(n.Out[len(n.Exprs):]))
	case *plan.Expand:
		n.Out = d.with(n.Out)
		for s, set := range n.Sets {
			n.Sets[s] = slices.Concat(set, plan.Exprs(n.Out[len(set):]))
		}
	case *plan.Window:
		n.PartitionBy = d.with(n.PartitionBy)
	case *plan.Aggregate:
		global := len(n.Keys) == 0
		if n.Keys = d.with(n.Keys); global {
			return d.withEmptyGroups(n)
		}
	}
	return n, nil
}

func (d domain) pushIntoUnion(n *plan.Union) (plan.Node, error) {
	for i, branch := range n.Branches {
		columns := slices.Concat(branch.Columns(), d.columns)
		pushed, err := d.push(branch)
		if err != nil {
			return nil, err
		}
		n.Branches[i] = typed.Pick(pushed, columns)
	}
	n.Out = slices.Concat(n.Out, d.columns)
	return n, nil
}

// asWindow restates a limit as a filter on row numbers, which can be counted for each value apart.
func (d domain) asWindow(limit *plan.Limit) plan.Node {
	if project, ok := limit.Input.(*plan.Project); ok {
		limit.Input, project.Input = project.Input, limit
		return project
	}
	input, order := limit.Input, []plan.SortKey(nil)
	if sort, ok := input.(*plan.Sort); ok {
		input, order = sort.Input, sort.Keys
	}
	window, number := d.RowNumbers(input, nil, order)
	conditions := []plan.Expr{d.Must(">", number, typed.Int(types.BigInt, limit.Offset))}
	if last := limit.Offset + limit.Count; limit.Count != plan.NoLimit && last >= 0 {
		conditions = append(conditions, d.Must("<=", number, typed.Int(types.BigInt, last)))
	}
	return typed.Filter(window, conditions...)
}

// withEmptyGroups adds, to an aggregate that had no keys of its own, the row that it gives for a value
// of the domain with no input, such as a count of 0.
func (d domain) withEmptyGroups(n *plan.Aggregate) (plan.Node, error) {
	out, exprs := n.Columns(), plan.Exprs(n.Keys)
	for i, call := range n.Calls {
		empty, accumulator := vector.New(call.Out.Type), call.Impl.New()
		accumulator.Resize(1)
		if err := accumulator.Final([]int32{0}, empty); err != nil {
			return nil, err
		}
		n.Calls[i].Out = d.NewColumn(call.Out.Name, call.Out.Type)
		exprs = append(exprs, typed.Fold(&plan.Coalesce{Args: []plan.Expr{n.Calls[i].Out, &plan.Literal{Value: empty}}}))
	}
	groups, same := d.apart(n)
	return &plan.Project{Input: typed.Join(plan.LeftJoin, d.values(), groups, same...), Exprs: exprs, Out: out}, nil
}

package typed

import (
	"slices"

	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// OneRow returns a node with one row and no columns.
func OneRow() plan.Node { return &plan.Values{Rows: &vector.Batch{Len: 1}} }

// NoRows returns a node with the given columns and no rows.
func NoRows(columns []plan.Column) plan.Node {
	return &plan.Values{Out: columns, Rows: vector.NewBatch(plan.Types(columns))}
}

// Filter keeps the rows of input for which all conditions are true.
func Filter(input plan.Node, conditions ...plan.Expr) plan.Node {
	condition := And(conditions...)
	if Is(condition, true) {
		return input
	}
	return &plan.Filter{Input: input, Condition: condition, Out: input.Columns()}
}

// Join joins two nodes on conditions, keeping every column that the kind of join can give.
func Join(kind plan.JoinKind, left, right plan.Node, conditions ...plan.Expr) *plan.Join {
	j := &plan.Join{Kind: kind, Left: left, Right: right}
	SetConditions(j, conditions)
	KeepAll(j)
	return j
}

// SetConditions makes j's condition the conjunction of conditions.
func SetConditions(j *plan.Join, conditions []plan.Expr) {
	if j.Condition = And(conditions...); Is(j.Condition, true) {
		j.Condition = nil
	}
}

// KeepAll makes n pass on every column that it can, after its inputs have changed.
func KeepAll(n plan.Node) {
	switch n := n.(type) {
	case *plan.Filter:
		n.Out = n.Input.Columns()
	case *plan.Generate:
		n.Keep = n.Input.Columns()
	case *plan.Window:
		n.Keep = n.Input.Columns()
	case *plan.Join:
		switch n.Kind {
		case plan.SemiJoin, plan.AntiJoin:
			n.Out = n.Left.Columns()
		case plan.RightSemiJoin, plan.RightAntiJoin:
			n.Out = n.Right.Columns()
		case plan.MarkJoin:
			n.Out = append(slices.Clone(n.Left.Columns()), n.Mark)
		default:
			n.Out = slices.Concat(n.Left.Columns(), n.Right.Columns())
		}
	}
}

// Project computes exprs from input, each as a new column with the name at its position.
func (b *Builder) Project(input plan.Node, exprs []plan.Expr, names []string) *plan.Project {
	p := &plan.Project{Input: input, Exprs: exprs, Out: make([]plan.Column, len(exprs))}
	for i, e := range exprs {
		p.Out[i] = b.NewColumn(names[i], e.DataType())
	}
	return p
}

// Pick produces just the given columns of input, in that order.
func Pick(input plan.Node, columns []plan.Column) *plan.Project {
	return &plan.Project{Input: input, Exprs: plan.Exprs(columns), Out: columns}
}

// RowNumbers returns input with one more column, which is row_number() over the given window.
func (b *Builder) RowNumbers(input plan.Node, partitionBy []plan.Column, orderBy []plan.SortKey) (plan.Node, plan.Column) {
	number := b.NewColumn("row_number", types.Int)
	call := plan.WindowCall{Name: number.Name, Function: &kernel.Window{Op: kernel.RowNumber, Result: number.Type}, Out: number}
	return &plan.Window{
		Input: input, PartitionBy: partitionBy, OrderBy: orderBy, Calls: []plan.WindowCall{call}, Keep: input.Columns(), Top: plan.NoLimit,
	}, number
}

// SplitPhases makes call merge partial results, and returns the call that computes them.
func (b *Builder) SplitPhases(call *plan.AggregateCall) plan.AggregateCall {
	partial := *call
	partial.Phase, partial.Out = plan.Partial, b.NewColumn(call.Name, call.Impl.State)
	call.Phase, call.Args, call.Only = plan.Merge, []plan.Column{partial.Out}, nil
	return partial
}

// Extension gathers expressions that an operator needs as columns of its input.
type Extension struct {
	b       *Builder
	exprs   []plan.Expr
	columns []plan.Column
	known   map[int]plan.Column
}

// Extend starts an extension.
func (b *Builder) Extend() *Extension { return &Extension{b: b, known: map[int]plan.Column{}} }

// Column returns a column that holds e.
func (x *Extension) Column(e plan.Expr) plan.Column {
	if c, ok := e.(plan.Column); ok {
		return c
	}
	number := x.b.Numbers.Of(e)
	c, ok := x.known[number]
	if !ok {
		c = x.b.NewColumn("", e.DataType())
		x.exprs, x.columns, x.known[number] = append(x.exprs, e), append(x.columns, c), c
	}
	return c
}

// Columns returns a column for each of exprs.
func (x *Extension) Columns(exprs []plan.Expr) []plan.Column {
	columns := make([]plan.Column, len(exprs))
	for i, e := range exprs {
		columns[i] = x.Column(e)
	}
	return columns
}

// Over returns input with the gathered columns added.
func (x *Extension) Over(input plan.Node) plan.Node {
	if len(x.exprs) == 0 {
		return input
	}
	kept := input.Columns()
	return &plan.Project{Input: input, Exprs: append(plan.Exprs(kept), x.exprs...), Out: slices.Concat(kept, x.columns)}
}

// IsOneRow reports whether n is certain to produce exactly one row.
func IsOneRow(n plan.Node) bool {
	switch n := n.(type) {
	case *plan.Project:
		return IsOneRow(n.Input)
	case *plan.Sort:
		return n.Limit != 0 && IsOneRow(n.Input)
	case *plan.Aggregate:
		return len(n.Keys) == 0
	case *plan.Values:
		return n.Rows.Len == 1
	case *plan.Join:
		return n.Kind == plan.SingleJoin && IsOneRow(n.Left)
	default:
		return false
	}
}

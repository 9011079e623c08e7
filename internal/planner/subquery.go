package planner

import (
	"slices"

	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

// subquery is a bound subquery that waits to be joined to the rows of its query. If it is correlated,
// its plan names their columns, until the optimizer separates the two.
type subquery struct {
	source hiveql.Node
	node   plan.Node
	// result is the column that the join adds: the value of a scalar subquery, or else a mark.
	result     plan.Column
	scalar     bool
	correlated bool
	// A mark says whether some row meets condition, in which placeholders stand for operands.
	condition    plan.Expr
	placeholders []plan.Column
	operands     []plan.Expr
	// nullAware makes the mark NULL where that of IN is.
	nullAware bool
	// ranked makes result, in place of a mark, the best verdict of condition on any row, or NULL if there is none.
	ranked bool
}

// The verdicts of a condition, the best first.
const (
	holds = iota
	isUnknown
	fails
)

// subquery binds a subquery in an expression.
func (c clause) subquery(e *hiveql.Subquery) (plan.Expr, error) {
	if c.subqueries == nil {
		return nil, refuse(e, codeUnsupportedSub, "Unsupported SubQuery Expression: a subquery is not allowed in %s", c.place)
	}
	if e.Kind == hiveql.AnySubquery || e.Kind == hiveql.AllSubquery {
		return c.quantified(e)
	}
	s, columns, err := c.bindSubquery(e)
	if err != nil {
		return nil, err
	}
	if s.scalar = e.Kind == hiveql.ScalarSubquery; s.scalar {
		if len(columns) != 1 {
			return nil, refuse(e, codeInvalidSubquery, "Invalid SubQuery expression: a scalar subquery must select one column, not %d", len(columns))
		}
		s.result = columns[0]
	}
	return s.result, nil
}

// bindSubquery binds the query of e as an EXISTS, and returns it with the columns that it selects.
func (c clause) bindSubquery(e *hiveql.Subquery) (*subquery, []plan.Column, error) {
	ctx, before := c.ctx, c.outerReferences
	ctx.outer, ctx.from = &c, nil
	r, err := c.query(e.Query, ctx)
	if err != nil {
		return nil, nil, err
	}
	s := &subquery{
		source: e, node: r.node, correlated: c.outerReferences > before,
		result: c.NewColumn("found", types.Boolean), condition: typed.Bool(true),
	}
	*c.subqueries = append(*c.subqueries, s)
	return s, r.columns(), nil
}

// quantified binds IN, ANY and ALL. x > ALL (q) is NOT (x <= ANY (q)).
func (c clause) quantified(e *hiveql.Subquery) (plan.Expr, error) {
	left := []hiveql.Expr{e.Left}
	if row, ok := e.Left.(*hiveql.Call); ok && row.Name == "struct" && len(row.Args) > 1 {
		left = row.Args
	}
	operands, err := c.exprs(left)
	if err != nil {
		return nil, err
	}
	s, err := c.comparedWith(e, operands)
	if err != nil {
		return nil, err
	}
	var result plan.Expr = s.result
	switch call, _ := s.condition.(*plan.Call); {
	case c.truthOnly == e && e.Kind == hiveql.AnySubquery:
	case !s.correlated && call != nil && call.Name == "=":
		s.nullAware = true
	case s.correlated && mayVary(s.node):
		s.ranked, s.result = true, c.NewColumn("verdict", types.Int)
		is := func(verdict int64) plan.Expr { return c.Must("<=>", s.result, typed.Int(types.Int, verdict)) }
		result = typed.Or(is(holds), typed.And(is(isUnknown), typed.Null(types.Boolean)))
	default:
		unknown, err := c.again(e, s)
		if err != nil {
			return nil, err
		}
		unknown.condition = c.Must("isnull", unknown.condition)
		result = typed.Or(result, typed.And(unknown.result, typed.Null(types.Boolean)))
	}
	if e.Kind == hiveql.AllSubquery {
		result = c.Must("not", result)
	}
	return result, nil
}

// mayVary reports whether a second run of a plan may give other rows.
func mayVary(root plan.Node) (varies bool) {
	plan.Walk(root, func(n plan.Node) {
		switch n := n.(type) {
		case *plan.Filter:
			varies = varies || plan.IsVolatile(n.Condition)
		case *plan.Join:
			varies = varies || plan.IsVolatile(n.Condition)
		case *plan.Project:
			varies = varies || slices.ContainsFunc(n.Exprs, plan.IsVolatile)
		case *plan.Transform:
			varies = true
		}
	})
	return varies
}

// again returns a second comparison like s. Unless the query names columns around it, the two read one run of it.
func (c clause) again(e *hiveql.Subquery, s *subquery) (*subquery, error) {
	if s.correlated || isCheap(s.node) {
		return c.comparedWith(e, s.operands)
	}
	columns := s.node.Columns()
	shared, second := c.share("subquery", relationOf(s.node, columns)), *s
	second.result = c.NewColumn("found", types.Boolean)
	for _, each := range [...]*subquery{s, &second} {
		r := c.read(shared)
		each.node, each.condition = r.node, typed.Substituting(columns, plan.Exprs(r.columns())).Apply(each.condition)
	}
	*c.subqueries = append(*c.subqueries, &second)
	return &second, nil
}

// comparedWith binds the query of e, with the condition that one of its rows decides the comparison.
func (c clause) comparedWith(e *hiveql.Subquery, operands []plan.Expr) (*subquery, error) {
	s, columns, err := c.bindSubquery(e)
	if err != nil {
		return nil, err
	}
	if len(columns) != len(operands) {
		return nil, refuse(e, codeInvalidSubquery, "Invalid SubQuery expression: the subquery selects %d columns to compare with %d", len(columns), len(operands))
	}
	if len(operands) > 1 && e.Operator != "=" {
		return nil, unsupported(e, "several columns can be compared with a subquery only by IN")
	}
	s.operands = operands
	terms := make([]plan.Expr, len(operands))
	for i, operand := range operands {
		s.placeholders = append(s.placeholders, c.NewColumn("", operand.DataType()))
		if terms[i], err = c.Call(e.Operator, s.placeholders[i], columns[i]); err != nil {
			return nil, located(e, err)
		}
	}
	if s.condition = typed.And(terms...); e.Kind == hiveql.AllSubquery {
		s.condition = c.Must("not", s.condition)
	}
	return s, nil
}

// names reports whether s names any of columns.
func (s *subquery) names(columns plan.ColumnSet) bool {
	named := slices.ContainsFunc(s.operands, columns.Touches)
	plan.Walk(s.node, func(n plan.Node) { named = named || len(columns.Among(plan.Uses(n))) > 0 })
	return named
}

// attach returns the rows of outer with the result of s.
func (b *binder) attach(outer plan.Node, s *subquery) plan.Node {
	switch {
	case s.scalar && s.correlated:
		return typed.Join(plan.SingleJoin, outer, s.node)
	case s.scalar && typed.IsOneRow(s.node):
		return typed.Join(plan.InnerJoin, outer, s.node)
	case s.scalar:
		return typed.Join(plan.InnerJoin, outer, typed.Join(plan.SingleJoin, typed.OneRow(), s.node))
	}
	left, right := b.Extend(), b.Extend()
	for i, e := range s.operands {
		if plan.IsVolatile(e) {
			s.operands[i] = left.Column(e) // for a second comparison too, which shares the slice
		}
	}
	substitution := typed.Substituting(s.placeholders, s.operands)
	if s.ranked {
		return typed.Join(plan.SingleJoin, left.Over(outer), b.bestVerdict(s, substitution.Apply(s.condition)))
	}
	j := &plan.Join{Kind: plan.MarkJoin, Mark: s.result, NullAware: s.nullAware}
	if s.nullAware {
		// The operator has compared these two, so they have a common type.
		pair, _ := b.Unify("", types.CommonForComparison, s.condition.(*plan.Call).Args...)
		j.Keys = []plan.JoinKey{{Left: left.Column(substitution.Apply(pair[0])), Right: right.Column(pair[1])}}
	} else {
		typed.SetConditions(j, []plan.Expr{substitution.Apply(s.condition)})
	}
	j.Left, j.Right = left.Over(outer), right.Over(s.node)
	if len(s.operands) == 0 && !s.correlated {
		j.Right = &plan.Limit{Input: j.Right, Count: 1}
	}
	typed.KeepAll(j)
	return j
}

// bestVerdict returns the row, if any, with the result of a ranked subquery.
func (b *binder) bestVerdict(s *subquery, condition plan.Expr) plan.Node {
	verdict := func(v int64) plan.Expr { return typed.Int(types.Int, v) }
	verdicts := &plan.Project{Input: s.node, Out: []plan.Column{s.result}, Exprs: []plan.Expr{
		typed.If(condition, verdict(holds), typed.If(b.Must("isnull", condition), verdict(isUnknown), verdict(fails))),
	}}
	return &plan.Limit{Input: b.sort(verdicts, []sortKey{{expr: s.result, nullsFirst: true}}), Count: 1}
}

// filter binds a condition and applies it to node.
func (c clause) filter(node plan.Node, condition hiveql.Expr) (plan.Node, error) {
	bound, err := c.condition(condition)
	if err != nil {
		return nil, err
	}
	return c.filterBound(node, bound), nil
}

// filterBound attaches the subqueries that wait, and applies each part of a condition as soon as it
// can be, so that a subquery is computed for few rows.
func (c clause) filterBound(node plan.Node, condition plan.Expr) plan.Node {
	waiting, conditions := *c.subqueries, typed.Conjuncts(condition)
	*c.subqueries = nil
	missing := plan.ColumnSet{}
	for _, s := range waiting {
		missing.Add(s.result)
	}
	for _, s := range waiting {
		var ready []plan.Expr
		conditions, ready = typed.Sift(conditions, missing.Touches)
		node = c.attach(typed.Filter(node, ready...), s)
		delete(missing, s.result.ID)
	}
	return typed.Filter(node, conditions...)
}

// attachAll attaches the subqueries that wait.
func (c clause) attachAll(node plan.Node) plan.Node { return c.filterBound(node, nil) }

package planner

import (
	"cmp"
	"slices"

	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

// source binds what a FROM clause reads.
func (b *binder) source(s hiveql.Source, ctx context) (relation, error) {
	inner := ctx
	inner.from = nil
	switch s := s.(type) {
	case *hiveql.Table:
		return b.table(s, ctx)
	case *hiveql.Derived:
		r, err := b.query(s.Query, inner)
		if err != nil {
			return r, err
		}
		return r.as(s.Alias, s.Columns)
	case *hiveql.Join:
		return b.join(s, inner)
	case *hiveql.LateralView:
		return b.lateralView(s, ctx)
	}
	if ctx.from != nil {
		return *ctx.from, nil
	}
	return relation{node: typed.OneRow()}, nil
}

func (b *binder) table(t *hiveql.Table, ctx context) (r relation, err error) {
	if r, err = b.namedOrStored(t, ctx); err != nil {
		return r, err
	}
	if r, err = r.as(cmp.Or(t.Alias, t.Name.Name), nil); err != nil || t.Sample == nil {
		return r, err
	}
	return b.sample(r, t.Sample, ctx)
}

func (b *binder) namedOrStored(t *hiveql.Table, ctx context) (relation, error) {
	for q := range ctx.namedQueries {
		if t.Name.Database == "" && q.Name == t.Name.Name {
			return b.readNamed(q, t)
		}
	}
	return b.stored(t, ctx)
}

var joinKinds = [...]plan.JoinKind{
	hiveql.InnerJoin: plan.InnerJoin, hiveql.LeftJoin: plan.LeftJoin, hiveql.RightJoin: plan.RightJoin,
	hiveql.FullJoin: plan.FullJoin, hiveql.SemiJoin: plan.SemiJoin, hiveql.AntiJoin: plan.AntiJoin,
}

func (b *binder) join(j *hiveql.Join, ctx context) (relation, error) {
	left, err := b.source(j.Left, ctx)
	if err != nil {
		return left, err
	}
	right, err := b.source(j.Right, ctx)
	if err != nil {
		return right, err
	}
	first := right.fields[0]
	if first.table != "" && slices.ContainsFunc(left.fields, func(f field) bool { return f.table == first.table && f.database == first.database }) {
		return left, refuse(j.Right, codeAmbiguousAlias, "Ambiguous table alias '%s'", first.table).WithHint("give one of the two another alias")
	}
	r := relation{fields: slices.Concat(left.fields, right.fields)}
	switch c := b.newClause(r.fields, ctx, "ON"); {
	case len(j.Using) > 0:
		r, err = b.joinUsing(j, left, right)
	case j.Kind == hiveql.InnerJoin:
		r.node, err = c.filter(typed.Join(plan.InnerJoin, left.node, right.node), j.On)
	default:
		r.node, err = c.joinOn(j, left.node, right.node)
	}
	if j.Kind == hiveql.SemiJoin || j.Kind == hiveql.AntiJoin {
		r.fields = left.fields
	}
	return r, err
}

// joinOn binds a join whose condition cannot be applied afterwards. Each subquery in it is computed
// beside the right side, unless it names a column of the left.
func (c clause) joinOn(j *hiveql.Join, left, right plan.Node) (plan.Node, error) {
	condition, err := c.condition(j.On)
	if err != nil {
		return nil, err
	}
	for _, s := range *c.subqueries {
		switch {
		case !s.names(plan.SetOf(left.Columns()...)):
			right = c.attach(right, s)
		case !s.names(plan.SetOf(right.Columns()...)):
			left = c.attach(left, s)
		default:
			return nil, refuse(s.source, codeUnsupportedSub, "Unsupported SubQuery Expression: only in an inner join can a subquery in ON depend on both sides")
		}
	}
	return typed.Join(joinKinds[j.Kind], left, right, condition), nil
}

// joinUsing joins on columns of the same name, each pair of which becomes one leading column.
func (b *binder) joinUsing(j *hiveql.Join, left, right relation) (relation, error) {
	sides := [2]*scope{newScope(slices.Clone(left.fields)), newScope(slices.Clone(right.fields))}
	var conditions []plan.Expr
	var merged []field
	x := b.Extend()
	for _, name := range j.Using {
		var pair [2]plan.Expr
		for i, side := range sides {
			column := &hiveql.Column{At: name.At, Parts: []string{name.Name}}
			f, _, err := side.find(column)
			if err != nil || f == nil {
				return left, cmp.Or(err, side.notFound(column))
			}
			f.merged, pair[i] = true, f.column
		}
		equal, err := b.compare("=", pair[0], pair[1])
		if err != nil {
			return left, located(name, err)
		}
		value := pair[0]
		switch j.Kind {
		case hiveql.RightJoin:
			value = pair[1]
		case hiveql.FullJoin:
			either, err := b.Unify("the columns of USING", types.Common, pair[:]...)
			if err != nil {
				return left, located(name, err)
			}
			value = &plan.Coalesce{Args: either}
		default:
		}
		conditions, merged = append(conditions, equal), append(merged, field{name: name.Name, column: x.Column(value)})
	}
	return relation{
		node:   x.Over(typed.Join(joinKinds[j.Kind], left.node, right.node, conditions...)),
		fields: slices.Concat(merged, sides[0].fields, sides[1].fields),
	}, nil
}

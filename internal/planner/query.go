package planner

import (
	"slices"
	"strconv"

	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

// query binds a query with its WITH, its order and its limit.
func (b *binder) query(q *hiveql.Query, ctx context) (relation, error) {
	ctx = ctx.with(q.With)
	if len(q.OrderBy) > 0 && q.Limit == nil && (b.strict("large.query") || b.strict("orderby.no.limit")) {
		return relation{}, refuse(q, codeOrderWithoutLimit, "In strict mode, if ORDER BY is specified, LIMIT must also be specified")
	}
	var r relation
	var err error
	if s, ok := q.Body.(*hiveql.Select); ok {
		r, err = b.selection(s, q, ctx)
	} else if r, err = b.body(q.Body, ctx); err == nil {
		r, err = b.orderOutput(r, q, ctx)
	}
	if err == nil && q.Limit != nil {
		r.node = &plan.Limit{Input: r.node, Offset: q.Limit.Offset, Count: q.Limit.Count}
	}
	return r, err
}

func (b *binder) body(body hiveql.QueryBody, ctx context) (relation, error) {
	switch body := body.(type) {
	case *hiveql.Select:
		return b.selection(body, &hiveql.Query{}, ctx)
	case *hiveql.SetOperation:
		return b.setOperation(body, ctx)
	case *hiveql.Values:
		return b.values(body, nil, nil, ctx)
	default:
		return b.query(body.(*hiveql.Query), ctx)
	}
}

// orderOutput sorts rows by keys that can name only their own columns.
func (b *binder) orderOutput(r relation, q *hiveql.Query, ctx context) (relation, error) {
	if len(q.OrderBy)+len(q.SortBy)+len(q.ClusterBy)+len(q.DistributeBy) == 0 {
		return r, nil
	}
	c := b.newClause(r.fields, ctx, "ORDER BY")
	items := make([]item, len(r.fields))
	for i, f := range r.fields {
		items[i] = item{name: f.name, expr: f.column}
	}
	c.anyQualifier = true
	o, err := c.ordering(q, items)
	if err != nil {
		return r, err
	}
	for _, e := range o.spread {
		b.distributed.Add(plan.ColumnsOf(e)...)
	}
	r.node = b.sort(c.attachAll(r.node), o.keys)
	return r, nil
}

// sortKey is a bound key of an order.
type sortKey struct {
	expr                   plan.Expr
	descending, nullsFirst bool
	source                 hiveql.Node
}

// ordering is the bound ORDER, SORT, CLUSTER and DISTRIBUTE BY of a query. All rows go to one
// reducer, so to speak: SORT BY orders them all, and DISTRIBUTE BY moves none.
type ordering struct {
	keys   []sortKey
	spread []plan.Expr
}

func (c clause) ordering(q *hiveql.Query, items []item) (o ordering, err error) {
	keys := slices.Concat(q.OrderBy, q.SortBy)
	for _, e := range q.ClusterBy {
		keys = append(keys, hiveql.SortKey{Expr: e})
	}
	positions := len(q.OrderBy) > 0 && (c.enabled("hive.orderby.position.alias") || c.enabled("hive.groupby.orderby.position.alias"))
	for _, key := range keys {
		var e plan.Expr
		if at, ok := positionOf(key.Expr); !ok || !positions {
			e, err = c.expr(key.Expr)
		} else if at < 1 || at > len(items) {
			err = refuse(key.Expr, codeOrderPosition, "Invalid position alias in Order By: the select list has %d columns", len(items))
		} else {
			e = items[at-1].expr
		}
		if err != nil {
			return o, err
		}
		o.keys = append(o.keys, newSortKey(e, key))
	}
	o.spread, err = c.exprs(slices.Concat(q.ClusterBy, q.DistributeBy))
	return o, err
}

func newSortKey(e plan.Expr, key hiveql.SortKey) sortKey {
	nullsFirst := key.Nulls == hiveql.NullsFirst || key.Nulls == hiveql.NullsDefault && !key.Descending
	return sortKey{expr: e, descending: key.Descending, nullsFirst: nullsFirst, source: key.Expr}
}

// positionOf returns e as a position in the select list, if it is a plain integer.
func positionOf(e hiveql.Expr) (int, bool) {
	l, ok := e.(*hiveql.Literal)
	if !ok || l.Kind != hiveql.IntegerLiteral {
		return 0, false
	}
	at, _ := strconv.Atoi(l.Text) // too large a number is out of range as well
	return at, true
}

// sortColumns returns keys as columns of x, leaving out constants and repeats.
func sortColumns(x *typed.Extension, keys []sortKey) []plan.SortKey {
	var columns []plan.SortKey
	for _, key := range keys {
		if _, constant := key.expr.(*plan.Literal); constant {
			continue
		}
		c := x.Column(key.expr)
		if !slices.ContainsFunc(columns, func(k plan.SortKey) bool { return k.Column.ID == c.ID }) {
			columns = append(columns, plan.SortKey{Column: c, Descending: key.descending, NullsFirst: key.nullsFirst})
		}
	}
	return columns
}

func (b *binder) sort(input plan.Node, keys []sortKey) plan.Node {
	x := b.Extend()
	columns := sortColumns(x, keys)
	if len(columns) == 0 {
		return input
	}
	return &plan.Sort{Input: x.Over(input), Keys: columns, Limit: plan.NoLimit}
}

package planner

import (
	"slices"

	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

// grouping is the GROUP BY of a SELECT, with the aggregates that are called in it.
type grouping struct {
	keys []plan.Expr
	// sets has, for each grouping set, a bit for each key that it leaves out; the last key's is lowest.
	// It is nil for a plain GROUP BY.
	sets []int64
	// id is GROUPING__ID, which holds one of sets.
	id plan.Column
	// columns hold the keys after the aggregate.
	columns []plan.Column
	calls   []aggregateCall
	// subqueries are those in the keys and in the arguments of calls.
	subqueries []*subquery
	// volatile are the calls such as rand() in the keys.
	volatile []*plan.Call
	// inputs computes keys and arguments from the rows before the aggregate.
	inputs *typed.Extension
}

// Limits of grouping sets: the keys must fit the bits of GROUPING__ID, and each set copies every row.
const (
	maxGroupingKeys = 62
	maxCubeKeys     = 16
)

// beforeGrouping returns c for an expression that is computed from the rows that are grouped.
func (c clause) beforeGrouping(place string) clause {
	c.subqueries = &c.grouping.subqueries
	c.place, c.grouping, c.windows, c.window = place, nil, nil, nil
	if c.aliasRule != aliasesInWindows {
		c.aliasRule = aliasesLast
	}
	return c
}

func (sel *selection) bindGroupBy(s *hiveql.Select) error {
	by, g := s.GroupBy, sel.grouping
	if by == nil {
		return nil
	}
	c := sel.beforeGrouping("GROUP BY")
	// keyOf returns the position of e among the keys, adding it if that is allowed.
	keyOf := func(e hiveql.Expr, add bool) (int, error) {
		key, err := c.groupKey(e, s.Items)
		if err != nil {
			return 0, err
		}
		if at := g.position(c.binder, key); at >= 0 {
			return at, nil
		}
		if !add {
			return 0, refuse(e, codeSetNotInGroupBy, "Grouping sets expression is not in GROUP BY key")
		}
		g.keys = append(g.keys, key)
		return len(g.keys) - 1, nil
	}
	listed := make([]int, len(by.Keys))
	for i, e := range by.Keys {
		var err error
		if listed[i], err = keyOf(e, true); err != nil {
			return err
		}
	}
	var sets [][]int
	switch by.Kind {
	case hiveql.PlainGrouping:
	case hiveql.Rollup:
		for n := len(listed); n >= 0; n-- {
			sets = append(sets, listed[:n])
		}
	case hiveql.Cube:
		if len(listed) > maxCubeKeys {
			return refuse(by, 0, "CUBE takes at most %d keys", maxCubeKeys)
		}
		sets = subsets(listed)
	case hiveql.GroupingSets:
		for _, set := range by.Sets {
			positions := make([]int, len(set))
			for i, e := range set {
				var err error
				if positions[i], err = keyOf(e, len(listed) == 0); err != nil {
					return err
				}
			}
			sets = append(sets, positions)
		}
	}
	if sets != nil && len(g.keys) > maxGroupingKeys {
		return refuse(by, 0, "grouping sets take at most %d keys", maxGroupingKeys)
	}
	g.setSets(c.binder, sets)
	for _, key := range g.keys {
		plan.Visit(key, func(e plan.Expr) {
			if call, ok := e.(*plan.Call); ok && call.Impl.Volatile {
				g.volatile = append(g.volatile, call)
			}
		})
	}
	return nil
}

// groupKey binds one key, which may be an alias that is no column's name, or a position in the
// select list if a setting allows that.
func (c clause) groupKey(e hiveql.Expr, items []hiveql.SelectItem) (plan.Expr, error) {
	if name, ok := e.(*hiveql.Column); ok && len(name.Parts) == 1 && c.scope.byName[name.Parts[0]] == nil {
		if aliased := aliasedAs(items, name.Parts[0]); aliased != nil {
			return c.expr(aliased)
		}
	}
	at, ok := positionOf(e)
	if !ok || !c.enabled("hive.groupby.position.alias") && !c.enabled("hive.groupby.orderby.position.alias") {
		return c.expr(e)
	}
	if at < 1 || at > len(items) {
		return nil, refuse(e, codeGroupPosition, "Invalid position alias in Group By: the select list has %d columns", len(items))
	}
	return c.expr(items[at-1].Expr)
}

func subsets(keys []int) [][]int {
	sets := [][]int{nil}
	for _, key := range keys {
		for _, set := range sets {
			sets = append(sets, append(slices.Clone(set), key))
		}
	}
	return sets
}

func (g *grouping) setSets(b *binder, sets [][]int) {
	n := len(g.keys)
	for _, set := range sets {
		left := int64(1)<<n - 1
		for _, key := range set {
			left &^= 1 << (n - 1 - key)
		}
		g.sets = append(g.sets, left)
	}
	g.id = b.NewColumn("grouping__id", types.Int)
	if n >= 32 {
		g.id.Type = types.BigInt
	}
}

// position returns where e stands among the keys, or -1.
func (g *grouping) position(b *binder, e plan.Expr) int {
	return slices.IndexFunc(g.keys, func(key plan.Expr) bool { return b.Numbers.Same(key, e) })
}

// sameVolatile returns the call in a key that is spelled like e, or e. A query that groups by
// rand() can thus select it.
func (g *grouping) sameVolatile(b *binder, e plan.Expr) plan.Expr {
	if call, ok := e.(*plan.Call); ok {
		for _, key := range g.volatile {
			if key.Name == call.Name && slices.EqualFunc(key.Args, call.Args, b.Numbers.Same) {
				return key
			}
		}
	}
	return e
}

// groupingCall binds grouping(keys), which has a bit for each key that the row's set leaves out.
func (c clause) groupingCall(e *hiveql.Call, args []plan.Expr) (plan.Expr, error) {
	g := c.grouping
	if g == nil {
		return nil, refuse(e, codeAggregatePlace, "grouping is not allowed in %s", c.place)
	}
	var bits plan.Expr = typed.Int(g.id.Type, 0)
	for _, arg := range args {
		at := g.position(c.binder, arg)
		if at < 0 {
			return nil, refuse(e, codeGroupingArgument, "Expression in GROUPING function not present in GROUP BY")
		}
		if g.sets != nil {
			bit := c.Must("&", c.Must("shiftright", g.id, typed.Int(types.Int, int64(len(g.keys)-1-at))), typed.Int(g.id.Type, 1))
			bits = c.Must("+", c.Must("+", bits, bits), bit)
		}
	}
	if len(args) == 1 {
		return c.Cast(bits, types.TinyInt)
	}
	return bits, nil
}

// regroup restates all that is computed after the aggregate in terms of its keys, and refuses any
// other use of a column of input.
func (sel *selection) regroup(s *hiveql.Select, input plan.Node) (err error) {
	g := sel.grouping
	g.inputs = sel.Extend()
	if g.columns = g.inputs.Columns(g.keys); g.sets != nil {
		g.columns = sel.Renew(g.columns)
	}
	ungrouped := plan.SetOf(input.Columns()...)
	for _, c := range g.columns {
		delete(ungrouped, c.ID)
	}
	restate := sel.inTermsOf(g.keys, g.columns, g.sets != nil)
	check := func(e *plan.Expr, source hiveql.Node) {
		*e = restate(*e)
		if stray := ungrouped.Among(plan.ColumnsOf(*e)); len(stray) > 0 && err == nil {
			err = notInGroupBy(s, source, stray[0].Name)
		}
	}
	for i := range sel.items {
		check(&sel.items[i].expr, sel.items[i].source)
	}
	check(&sel.having, s.Having)
	check(&sel.qualify, s.Qualify)
	for i := range sel.keys {
		check(&sel.keys[i].expr, sel.keys[i].source)
	}
	for _, sub := range *sel.subqueries {
		for i := range sub.operands {
			check(&sub.operands[i], sub.source)
		}
	}
	sel.windows.each(check)
	return err
}

func notInGroupBy(s *hiveql.Select, source hiveql.Node, name string) error {
	if e, ok := source.(hiveql.Expr); ok {
		found := false
		hiveql.Walk(e, func(e hiveql.Expr) bool {
			if c, ok := e.(*hiveql.Column); ok && !found && slices.Contains(c.Parts, name) {
				source, found = c, true
			}
			return true
		})
	}
	err := refuse(source, codeNotInGroupBy, "Expression not in GROUP BY key '%s'", name)
	if s.GroupBy != nil && slices.ContainsFunc(s.GroupBy.Keys, func(e hiveql.Expr) bool { _, ok := positionOf(e); return ok }) {
		return err.WithHint("a number in GROUP BY is a constant, unless you set hive.groupby.position.alias=true")
	}
	return err.WithHint("add it to GROUP BY, or put it in an aggregate such as max(%s)", name)
}

package planner

import (
	"slices"

	"hivelite/internal/hiveql"
	"hivelite/internal/javaregex"
	"hivelite/internal/plan"
)

// item is a bound entry of a select list.
type item struct {
	name    string
	heading string // the table that it was named with, or that * took it from
	expr    plan.Expr
	source  hiveql.Node
	unnamed bool // its name is only its position
	// late is set if it needs an aggregate or a subquery, and windowed if it needs a window function.
	late, windowed bool
}

// selection is a SELECT whose expressions are bound, over the columns of its FROM. Each aggregate,
// window function and subquery in them is a column that a later operator will produce.
type selection struct {
	clause
	items           []item
	having, qualify plan.Expr
	ordering
	// generator is the table function that is the whole select list, if one is. items are then its arguments.
	generator *generatorCall
}

// selection binds a SELECT together with the order of the query q that it is the body of.
func (b *binder) selection(s *hiveql.Select, q *hiveql.Query, ctx context) (relation, error) {
	from, err := b.source(s.From, ctx)
	if err != nil {
		return from, err
	}
	ctx.from = nil
	c := b.newClause(from.fields, ctx, "WHERE")
	c.anyType, c.listed = s.Where, s.Items
	node, err := c.filter(from.node, s.Where)
	if err != nil {
		return from, err
	}
	sel := &selection{clause: c}
	if err := sel.bind(s); err != nil {
		return from, err
	}
	sel.improveNames(s, from.node)
	opaque := s.Transform != nil || sel.generator != nil
	if !opaque {
		if sel.ordering, err = sel.seeing("ORDER BY", sel.items, aliasesFirst).ordering(q, sel.items); err != nil {
			return from, err
		}
	}
	r, err := sel.build(node, s)
	switch {
	case err != nil || !opaque:
		return r, err
	case s.Transform != nil:
		r, err = b.transform(r, s.Transform)
	default:
		r = relationOf(b.generate(r.node, sel.generator, plan.Exprs(r.columns()), false), sel.generator.made)
	}
	if err != nil {
		return r, err
	}
	return b.orderOutput(r, q, ctx)
}

// bind binds the clauses from GROUP BY to QUALIFY.
func (sel *selection) bind(s *hiveql.Select) (err error) {
	sel.place = "SELECT"
	sel.grouping = &grouping{}
	if err := sel.bindGroupBy(s); err != nil {
		return err
	}
	sel.windows = &windowing{named: s.Windows}
	if err := sel.bindItems(s.Items); err != nil {
		return err
	}
	if s.Distinct && s.Having != nil && s.GroupBy == nil && !slices.ContainsFunc(sel.items, func(it item) bool { return it.late || it.windowed }) {
		// As in Hive, DISTINCT is then a GROUP BY of the select list.
		for _, it := range sel.items {
			sel.grouping.keys = sel.Distinct(append(sel.grouping.keys, it.expr))
		}
	}
	having := sel.seeing("HAVING", sel.items, aliasesUnlessKeys)
	having.windows = nil
	if sel.having, err = having.condition(s.Having); err != nil {
		return err
	}
	sel.qualify, err = sel.seeing("QUALIFY", sel.items, aliasesLast).condition(s.Qualify)
	return err
}

func (sel *selection) bindItems(list []hiveql.SelectItem) error {
	if call, ok := list[0].Expr.(*hiveql.Call); ok && len(list) == 1 && sel.isGenerator(call) {
		g, args, err := sel.bindGenerator(call, list[0].Aliases)
		sel.generator = g
		for _, arg := range args {
			sel.items = append(sel.items, item{expr: arg, source: call})
		}
		return err
	}
	for position, entry := range list {
		fields, err := sel.expansion(entry.Expr)
		if err != nil {
			return err
		}
		for _, f := range fields {
			sel.items = append(sel.items, item{name: f.name, heading: f.table, expr: f.column, source: entry.Expr})
		}
		if fields != nil {
			continue
		}
		e, err := sel.seeing("SELECT", sel.items, aliasesInWindows).expr(entry.Expr)
		if err != nil {
			return err
		}
		if len(entry.Aliases) > 1 {
			return refuse(entry.Aliases[1], codeAliasCount, "only a table function can have several aliases")
		}
		it := sel.entry(entry, e, position)
		it.late, it.windowed = sel.lateResults().Touches(e), sel.windowResults().Touches(e)
		sel.items = append(sel.items, it)
	}
	return nil
}

// expansion returns the columns that e stands for if it is a * or a pattern, and else nil.
func (c clause) expansion(e hiveql.Expr) ([]field, error) {
	if star, ok := e.(*hiveql.Star); ok {
		return c.scope.star(star, star.Qualifier)
	}
	column, ok := e.(*hiveql.Column)
	if !ok || column.Quoted == "" || c.env.Setting("hive.support.quoted.identifiers") != "none" {
		return nil, nil
	}
	if f, rest, _ := c.scope.find(column); f != nil && (len(rest) == 0 || hasFields(f.column.Type)) {
		return nil, nil
	}
	pattern, err := javaregex.Compile("(?i)"+column.Quoted, 0)
	if err != nil {
		return nil, located(e, err)
	}
	all, err := c.scope.star(e, column.Parts[:len(column.Parts)-1])
	if err != nil {
		return nil, err
	}
	var fields []field
	matcher := pattern.NewMatcher()
	for _, f := range all {
		matches, err := matcher.Matches([]byte(f.name))
		if err != nil {
			return nil, located(e, err)
		}
		if matches {
			fields = append(fields, f)
		}
	}
	if fields == nil {
		return nil, refuse(e, codeInvalidColumn, "Invalid column reference: no column matches `%s`", column.Quoted)
	}
	return fields, nil
}

// build lays out the operators over node, the rows that WHERE has kept.
func (sel *selection) build(node plan.Node, s *hiveql.Select) (r relation, err error) {
	// A key that is also selected is computed once, which matters if it is volatile.
	selected := make(map[int]int, len(sel.items))
	for i, it := range slices.Backward(sel.items) {
		selected[sel.Numbers.Of(it.expr)] = i
	}
	sameAs := func(e plan.Expr) int {
		if i, ok := selected[sel.Numbers.Of(e)]; ok {
			return i
		}
		return -1
	}
	var spread, keyItems []int
	for _, e := range sel.spread {
		spread = append(spread, sameAs(e))
	}
	for _, key := range sel.keys {
		keyItems = append(keyItems, sameAs(key.expr))
	}

	if sel.isGrouped(s) {
		if err := sel.regroup(s, node); err != nil {
			return r, err
		}
		node = sel.aggregate(node)
	}
	if node, err = sel.filterAndWindow(node); err != nil {
		return r, err
	}

	exprs, names := make([]plan.Expr, len(sel.items)), make([]string, len(sel.items))
	for i, it := range sel.items {
		exprs[i], names[i] = it.expr, it.name
	}
	project := sel.Project(node, exprs, names)
	r = relationOf(project, project.Out)
	for i, it := range sel.items {
		r.fields[i].heading = it.heading
		_, r.fields[i].starred = it.source.(*hiveql.Star)
		if c, ok := it.expr.(plan.Column); ok && sel.distributed[c.ID] || slices.Contains(spread, i) {
			sel.distributed.Add(project.Out[i])
		}
	}
	if s.Distinct {
		r.node = &plan.Aggregate{Input: project, Keys: r.columns(), Order: plan.KeyOrder}
	}
	for k, key := range sel.keys {
		switch {
		case keyItems[k] >= 0:
			sel.keys[k].expr = project.Out[keyItems[k]]
		case s.Distinct:
			sel.keys[k].expr = sel.inTermsOf(project.Exprs, project.Out, false)(key.expr)
			if !plan.SetOf(project.Out...).Covers(sel.keys[k].expr) {
				return r, refuse(key.source, codeUnknownName, "with SELECT DISTINCT, a key to sort by must come from the select list")
			}
		default:
			c := sel.NewColumn("", key.expr.DataType())
			project.Exprs, project.Out, sel.keys[k].expr = append(project.Exprs, key.expr), append(project.Out, c), c
		}
	}
	r.node = sel.sort(r.node, sel.keys)
	return r, nil
}

package planner

import (
	"maps"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

// merge binds a MERGE. One join decides for each row of the source whether it is matched.
func (b *binder) merge(m *hiveql.Merge) error {
	t, err := b.target(m.Target)
	if err != nil {
		return err
	}
	ctx := b.top().with(m.With)
	source, err := b.source(m.Source, ctx)
	if err != nil {
		return err
	}
	both := relation{fields: slices.Concat(source.fields, t.fields)}
	c := b.newClause(both.fields, b.top(), "the ON of MERGE")
	c.subqueries = nil
	on, err := c.condition(m.On)
	if err != nil {
		return err
	}
	var matched, notMatched []hiveql.MergeClause
	for _, clause := range m.Clauses {
		if clause.Action == hiveql.MergeInsert {
			notMatched = append(notMatched, clause)
		} else {
			matched = append(matched, clause)
		}
	}
	switch {
	case len(matched) == 0:
		source.node = typed.Join(plan.AntiJoin, source.node, t.node, on)
		return b.insertUnmatched(t.table, source, notMatched, ctx)
	case len(notMatched) == 0:
		both.node = typed.Join(plan.InnerJoin, t.node, source.node, on)
		return b.changeMatched(t, both, matched, ctx)
	}
	both.node = typed.Join(plan.RightJoin, t.node, source.node, on)
	shared := b.share("matches", both)
	read := func(test string) relation {
		r := b.read(shared)
		r.node = typed.Filter(r.node, b.Must(test, r.fields[len(r.fields)-1].column))
		return r
	}
	if err := b.changeMatched(t, read("isnotnull"), matched, ctx); err != nil {
		return err
	}
	rest := read("isnull")
	rest.fields = rest.fields[:len(source.fields)]
	return b.insertUnmatched(t.table, rest, notMatched, ctx)
}

// changeMatched applies the WHEN MATCHED clauses to pairs of rows, which have the fields of the source and then of t.
func (b *binder) changeMatched(t target, pairs relation, clauses []hiveql.MergeClause, ctx context) (err error) {
	c, edits := b.newClause(pairs.fields, ctx, "WHEN MATCHED"), make([]edit, len(clauses))
	for i, clause := range clauses {
		if edits[i].when, err = c.condition(clause.Condition); err != nil {
			return err
		}
		if edits[i].set, err = c.assignments(t.table, clause.Set); err != nil {
			return err
		}
	}
	t.relation = relation{node: c.attachAll(pairs.node), fields: pairs.fields[len(pairs.fields)-len(t.fields):]}
	return b.change(t, edits, clauses[0])
}

// insertUnmatched applies the WHEN NOT MATCHED clauses to rows of the source.
func (b *binder) insertUnmatched(t *catalog.Table, rows relation, clauses []hiveql.MergeClause, ctx context) (err error) {
	c, edits := b.newClause(rows.fields, ctx, "WHEN NOT MATCHED"), make([]edit, len(clauses))
	for i, clause := range clauses {
		if edits[i].when, err = c.condition(clause.Condition); err != nil {
			return err
		}
		if edits[i].set, err = c.newRow(t, clause); err != nil {
			return err
		}
	}
	node, chosen, values := b.choose(t, c.attachAll(rows.node), edits, slices.Sorted(maps.Keys(edits[0].set)))
	node = typed.Filter(node, b.Must("not", b.isEdit(chosen, plan.NoEdit)))
	return b.write(&plan.TableTarget{Table: t, Merge: true}, node, plan.Exprs(values), clauses[0])
}

// newRow returns the value that the INSERT of a clause gives each column and key of t.
func (c clause) newRow(t *catalog.Table, clause hiveql.MergeClause) (map[int]plan.Expr, error) {
	all, row := fieldsOf(t), map[int]plan.Expr{}
	listed, positions, err := listedFields(all, clause.Columns)
	if err != nil {
		return nil, err
	}
	exprs := make([]plan.Expr, len(clause.Values)) // arrange reports a wrong number of them
	for i := range min(len(exprs), len(listed)) {
		if exprs[i], err = c.valueFor(t, listed[i], clause.Values[i]); err != nil {
			return nil, err
		}
	}
	exprs, err = c.arrange(t, exprs, positions, all, clause)
	for i := 0; i < len(all) && err == nil; i++ {
		row[i], err = c.assign(t, exprs[i], all[i], clause)
	}
	return row, err
}

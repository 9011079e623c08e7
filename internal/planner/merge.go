package planner

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

type merge struct{ *hiveql.Merge }

func (m merge) target() *hiveql.Table { return m.Target }

// on binds the condition that matches rows of the target with rows of the source.
func (m merge) on(b *binder, rows, source relation) (plan.Expr, error) {
	c := b.newClause(slices.Concat(rows.fields, source.fields), b.top(), "the ON of MERGE")
	c.subqueries = nil
	return c.condition(m.On)
}

func (m merge) touched(b *binder, rows relation) (plan.Node, error) {
	if !slices.ContainsFunc(m.Clauses, func(c hiveql.MergeClause) bool { return c.Action != hiveql.MergeInsert }) {
		return typed.NoRows(rows.node.Columns()), nil
	}
	source, err := b.source(m.Source, b.top().with(m.With))
	if err != nil {
		return nil, err
	}
	on, err := m.on(b, rows, source)
	if err != nil {
		return nil, err
	}
	return typed.Join(plan.SemiJoin, rows.node, source.node, on), nil
}

func (m merge) result(b *binder, t *catalog.Table, rows relation) (plan.Node, error) {
	ctx := b.top().with(m.With)
	source, err := b.source(m.Source, ctx)
	if err != nil {
		return nil, err
	}
	shared := b.share("source", source)
	changed, err := m.matched(b, t, rows, b.read(shared), ctx)
	if err != nil {
		return nil, err
	}
	branches := []plan.Node{changed}
	for i, clause := range m.Clauses {
		if clause.Action != hiveql.MergeInsert {
			continue
		}
		added, err := m.notMatched(b, t, i, b.read(shared), ctx)
		if err != nil {
			return nil, err
		}
		branches = append(branches, added)
	}
	return b.union(branches...), nil
}

// matched returns what becomes of the target's rows.
func (m merge) matched(b *binder, t *catalog.Table, rows, source relation, ctx context) (plan.Node, error) {
	on, err := m.on(b, rows, source)
	if err != nil {
		return nil, err
	}
	x := b.Extend()
	found := x.Column(typed.Bool(true))
	j := typed.Join(plan.SingleJoin, rows.node, x.Over(source.node), on)
	j.Merges = true
	c := b.newClause(slices.Concat(rows.fields, source.fields), ctx, "WHEN MATCHED")
	var edits []edit
	for _, clause := range m.Clauses {
		if clause.Action == hiveql.MergeInsert {
			continue
		}
		condition, err := c.condition(clause.Condition)
		if err != nil {
			return nil, err
		}
		e := edit{when: typed.And(found, condition), drop: clause.Action == hiveql.MergeDelete}
		if e.set, err = c.assignments(t, clause.Set); err != nil {
			return nil, err
		}
		edits = append(edits, e)
	}
	return b.applyEdits(t, c.attachAll(j), rows.columns(), edits), nil
}

// notMatched returns the rows that the INSERT in clause n adds.
func (m merge) notMatched(b *binder, t *catalog.Table, n int, source relation, ctx context) (plan.Node, error) {
	rows := b.targetRows(t, m.Target)
	on, err := m.on(b, rows, source)
	if err != nil {
		return nil, err
	}
	c := b.newClause(source.fields, ctx, "WHEN NOT MATCHED")
	var conditions []plan.Expr
	for i, clause := range m.Clauses[:n+1] {
		if clause.Action != hiveql.MergeInsert {
			continue
		}
		condition, err := c.condition(clause.Condition)
		if err != nil {
			return nil, err
		}
		if i < n {
			condition = b.Must("isnottrue", condition)
		}
		conditions = append(conditions, condition)
	}
	clause, all := m.Clauses[n], fieldsOf(t)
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
	if exprs, err = b.arrange(t, exprs, positions, all, clause); err != nil {
		return nil, err
	}
	for i, f := range all {
		if exprs[i], err = b.assign(exprs[i], f, clause); err != nil {
			return nil, err
		}
	}
	unmatched := typed.Join(plan.AntiJoin, source.node, rows.node, on)
	return b.Project(c.filterBound(unmatched, typed.And(conditions...)), exprs, rows.names()), nil
}

package planner

import (
	"cmp"
	"maps"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/optimize"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

// change is an UPDATE, a DELETE or a MERGE. Each is run by finding the files that hold a row to
// change, and replacing them with files that hold what becomes of all their rows.
type change interface {
	target() *hiveql.Table
	// touched returns those of the target's rows that may change.
	touched(b *binder, rows relation) (plan.Node, error)
	// result returns the rows that replace the given ones, with the table's columns in order.
	result(b *binder, t *catalog.Table, rows relation) (plan.Node, error)
}

func (b *binder) rewrite(ch change) error {
	use := ch.target()
	if use.Sample != nil {
		return unsupported(use.Sample, "the table that a statement changes cannot be sampled")
	}
	t, err := b.writable(use.Name)
	if err != nil {
		return err
	}
	// The whole statement is checked before any file is read.
	files := map[catalog.Location]bool{}
	rows := b.targetRows(t, use)
	b.samples[rows.node.(*plan.Scan)] = optimize.Sample{Files: files}
	node, err := ch.result(b, t, rows)
	if err != nil {
		return err
	}
	if err := newBinder(b.env).findFiles(ch, t, files); err != nil {
		return err
	}
	target := &plan.TableTarget{Table: t, Rewrite: true, Replaces: slices.Sorted(maps.Keys(files))}
	return b.write(target, node, plan.Exprs(node.Columns()), use)
}

// targetRows scans the table that a statement changes.
func (b *binder) targetRows(t *catalog.Table, use *hiveql.Table) relation {
	r, _ := b.scan(t).as(cmp.Or(use.Alias, use.Name.Name), nil) // only names can be too many
	return r
}

// findFiles adds to files those that hold a row that may change.
func (b *binder) findFiles(ch change, t *catalog.Table, files map[catalog.Location]bool) error {
	rows := b.targetRows(t, ch.target())
	scan, location := rows.node.(*plan.Scan), []plan.Column{b.NewColumn("file", types.String)}
	scan.Out, scan.Sources = append(scan.Out, location...), append(scan.Sources, plan.Source{Kind: plan.FileLocation})
	node, err := ch.touched(b, rows)
	if err != nil {
		return err
	}
	b.statement.Outputs = []plan.Output{relationOf(&plan.Aggregate{Input: node, Keys: location}, location).output()}
	query, err := b.finish()
	if err != nil {
		return err
	}
	found, err := b.env.Run(query)
	if err != nil {
		return err
	}
	for i := range found.Len {
		files[catalog.Location(found.Columns[0].Text(i))] = true
	}
	return nil
}

// update is an UPDATE, or with no assignments a DELETE.
type update struct{ *hiveql.Update }

func (u update) target() *hiveql.Table { return u.Table }

func (u update) touched(b *binder, rows relation) (plan.Node, error) {
	c := b.newClause(rows.fields, b.top(), "WHERE")
	condition, err := c.condition(u.Where)
	if err != nil {
		return nil, err
	}
	steady, _ := typed.Sift(typed.Conjuncts(condition), func(e plan.Expr) bool { return !plan.IsVolatile(e) })
	return c.filterBound(rows.node, typed.And(steady...)), nil
}

func (u update) result(b *binder, t *catalog.Table, rows relation) (plan.Node, error) {
	c := b.newClause(rows.fields, b.top(), "WHERE")
	condition, err := c.condition(u.Where)
	if err != nil {
		return nil, err
	}
	e := edit{when: condition, drop: len(u.Set) == 0}
	if e.set, err = c.assignments(t, u.Set); err != nil {
		return nil, err
	}
	return b.applyEdits(t, c.attachAll(rows.node), rows.columns(), []edit{e}), nil
}

// edit is what happens to the rows for which when is the first true condition.
type edit struct {
	when plan.Expr
	drop bool
	set  map[int]plan.Expr // by the position of a column
}

func (c clause) assignments(t *catalog.Table, list []hiveql.Assignment) (map[int]plan.Expr, error) {
	c.place = "SET"
	fields, set := fieldsOf(t), map[int]plan.Expr{}
	for _, a := range list {
		name := a.Column.Name
		at := slices.IndexFunc(fields, func(f types.Field) bool { return f.Name == name })
		switch {
		case at < 0:
			return nil, refuse(a.Column, codeUnknownSetColumn, "Target column %q of set clause is not found in table %q", name, t.FullName())
		case at >= len(t.Storage.Columns):
			return nil, refuse(a.Column, codeUpdatePartition, "Updating values of partition columns is not supported")
		case slices.Contains(t.Storage.Buckets.Columns, name):
			return nil, refuse(a.Column, codeUpdateBucket, "Updating values of bucketing columns is not supported: column %s", name)
		case set[at] != nil:
			return nil, refuse(a.Column, 0, "column %s is set twice", name)
		}
		var err error
		if set[at], err = c.valueFor(t, fields[at], a.Value); err != nil {
			return nil, err
		}
	}
	return set, nil
}

// applyEdits returns what becomes of the rows of node, whose first columns are those of t.
func (b *binder) applyEdits(t *catalog.Table, node plan.Node, columns []plan.Column, edits []edit) plan.Node {
	choice := &plan.Case{Else: typed.Int(types.Int, -1)}
	for i, e := range edits {
		choice.Whens, choice.Thens = append(choice.Whens, e.when), append(choice.Thens, typed.Int(types.Int, int64(i)))
	}
	x := b.Extend()
	chosen := x.Column(typed.Fold(choice))
	node = x.Over(node)
	kept := relationOf(node, columns[:len(fieldsOf(t))])
	exprs := plan.Exprs(kept.columns())
	for i, e := range edits {
		applies := b.Must("=", chosen, choice.Thens[i])
		if e.drop {
			node = typed.Filter(node, b.Must("not", applies))
		}
		for at, value := range e.set {
			exprs[at] = typed.If(applies, value, exprs[at])
		}
	}
	return b.Project(node, exprs, kept.names())
}

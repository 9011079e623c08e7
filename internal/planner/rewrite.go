package planner

import (
	"cmp"
	"maps"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

// target is the table that an UPDATE, a DELETE or a MERGE changes. Such a statement is one query, which
// says where each changed row is and what becomes of it.
type target struct {
	table *catalog.Table
	scan  *plan.Scan
	// The relation has the table's columns and keys, and ends with the place of each row.
	relation
}

func (b *binder) target(use *hiveql.Table) (target, error) {
	if use.Sample != nil {
		return target{}, unsupported(use.Sample, "the table that a statement changes cannot be sampled")
	}
	t, err := b.writable(use.Name)
	if err != nil {
		return target{}, err
	}
	r, _ := b.scan(t).as(cmp.Or(use.Alias, use.Name.Name), nil) // only names can be too many
	scan := r.node.(*plan.Scan)
	piece, row := b.NewColumn("piece", types.BigInt), b.NewColumn("row", types.BigInt)
	scan.Out = append(scan.Out, piece, row)
	scan.Sources = append(scan.Sources, plan.Source{Kind: plan.PiecePlace}, plan.Source{Kind: plan.RowInPiece})
	r.fields = append(r.fields, field{column: piece, virtual: true}, field{column: row, virtual: true})
	return target{table: t, scan: scan, relation: r}, nil
}

// place returns the columns that tell a row from all others.
func (t target) place() []plan.Column { return t.columns()[len(t.fields)-2:] }

// update binds an UPDATE, or with no assignments a DELETE.
func (b *binder) update(use *hiveql.Table, assignments []hiveql.Assignment, where hiveql.Expr) error {
	t, err := b.target(use)
	if err != nil {
		return err
	}
	c := b.newClause(t.fields, b.top(), "WHERE")
	node, err := c.filter(t.node, where)
	if err != nil {
		return err
	}
	set, err := c.assignments(t.table, assignments)
	if err != nil {
		return err
	}
	t.node = c.attachAll(node)
	return b.change(t, []edit{{when: typed.Bool(true), set: set}}, use)
}

// edit is what happens to the rows for which when is the first true condition. With nothing to set, they are deleted.
type edit struct {
	when plan.Expr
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

// choose gives each row of node the number of its edit, or plan.NoEdit, and the value that this sets for each of
// some columns of t. A condition or a value is computed at most once for a row.
func (b *binder) choose(t *catalog.Table, node plan.Node, edits []edit, columns []int) (_ plan.Node, chosen plan.Column, values []plan.Column) {
	choice := &plan.Case{Else: typed.Int(types.Int, plan.NoEdit)}
	for i, e := range edits {
		choice.Whens, choice.Thens = append(choice.Whens, e.when), append(choice.Thens, typed.Int(types.Int, int64(i)))
	}
	x := b.Extend()
	number := typed.Fold(choice)
	chosen = x.Column(number)
	if node = x.Over(node); !plan.IsLeaf(number) {
		number = chosen
	}
	x, fields := b.Extend(), fieldsOf(t)
	for _, at := range columns {
		value := &plan.Case{Else: typed.Null(fields[at].Type)}
		for i, e := range edits {
			if e.set[at] != nil {
				value.Whens, value.Thens = append(value.Whens, b.isEdit(number, i)), append(value.Thens, e.set[at])
			}
		}
		values = append(values, x.Column(typed.Fold(value)))
	}
	return x.Over(node), chosen, values
}

func (b *binder) isEdit(chosen plan.Expr, n int) plan.Expr {
	return b.Must("=", chosen, typed.Int(types.Int, int64(n)))
}

// change adds the output that applies edits to the rows of t.
func (b *binder) change(t target, edits []edit, at hiveql.Node) error {
	changes, set := &plan.Changes{Table: t.table, Scan: t.scan}, map[int]plan.Expr{}
	for _, e := range edits {
		maps.Copy(set, e.set)
	}
	changes.Columns = slices.Sorted(maps.Keys(set))
	node, chosen, values := b.choose(t.table, t.node, edits, changes.Columns)
	for i, e := range edits {
		row, done := plan.Exprs(t.columns()), plan.Edit{Drop: len(e.set) == 0}
		for v, column := range changes.Columns {
			if e.set[column] != nil {
				row[column], done.Sets = values[v], append(done.Sets, v)
			}
		}
		changes.Edits = append(changes.Edits, done)
		checks, err := b.checks(t.table, row, func(column int) bool { return e.set[column] != nil })
		if err != nil {
			return located(at, err)
		}
		if len(checks) > 0 {
			node = typed.Filter(node, typed.If(b.isEdit(chosen, i), typed.And(checks...), typed.Bool(true)))
		}
	}
	place := t.place()
	columns := slices.Concat(place, []plan.Column{chosen}, values)
	node = b.sort(node, []sortKey{{expr: place[0], nullsFirst: true}, {expr: place[1], nullsFirst: true}})
	b.statement.Outputs = append(b.statement.Outputs, plan.Output{
		Root: b.Project(node, plan.Exprs(columns), relationOf(node, columns).names()), Changes: changes,
	})
	return nil
}

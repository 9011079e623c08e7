package planner

import (
	"strconv"

	"hivelite/internal/catalog"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// values binds VALUES. targets, for an INSERT, are the columns of t that the values go to.
func (b *binder) values(v *hiveql.Values, t *catalog.Table, targets []types.Field, ctx context) (relation, error) {
	width := len(v.Rows[0])
	for _, row := range v.Rows {
		if len(row) != width {
			return relation{}, refuse(row[0], codeColumnMismatch, "this row of VALUES has %d columns, and the first has %d", len(row), width)
		}
	}
	if len(targets) != width {
		targets = nil // the INSERT reports it
	}
	c := b.constants(ctx, "VALUES")
	cells, out := make([][]plan.Expr, width), make([]plan.Column, width)
	for col := range cells {
		var err error
		if cells[col], err = c.valuesColumn(v, col, t, targets); err != nil {
			return relation{}, err
		}
		out[col] = b.NewColumn("col"+strconv.Itoa(col+1), cells[col][0].DataType())
	}

	// Runs of constant rows are one node each.
	var branches []plan.Node
	var run *plan.Values
	for r := range v.Rows {
		row, constant := make([]plan.Expr, width), true
		for col := range row {
			row[col] = cells[col][r]
			_, isLiteral := row[col].(*plan.Literal)
			constant = constant && isLiteral
		}
		if !constant {
			branches, run = append(branches, &plan.Project{Input: typed.OneRow(), Exprs: row, Out: b.Renew(out)}), nil
			continue
		}
		if run == nil {
			run = &plan.Values{Out: b.Renew(out), Rows: vector.NewBatch(plan.Types(out))}
			branches = append(branches, typed.Pick(run, run.Out))
		}
		run.Rows.Len++
		for col, e := range row {
			run.Rows.Columns[col].Append(e.(*plan.Literal).Value, 0, 1)
		}
	}
	node := branches[0]
	if len(branches) > 1 {
		node = b.union(branches...)
	}
	return relationOf(node, node.Columns()), nil
}

// valuesColumn binds one column of VALUES, in one type.
func (c clause) valuesColumn(v *hiveql.Values, col int, t *catalog.Table, targets []types.Field) (_ []plan.Expr, err error) {
	cells := make([]plan.Expr, len(v.Rows))
	for r, row := range v.Rows {
		if targets == nil {
			cells[r], err = c.expr(row[col])
		} else {
			cells[r], err = c.valueFor(t, targets[col], asWritten(row[col], targets[col].Type))
		}
		if err != nil {
			return nil, err
		}
	}
	cells, err = c.Unify("the values of a column of VALUES", types.Common, cells...)
	return cells, located(v, err)
}

// asWritten makes a plain number a string, since Hive reads it from its text by the type of its
// column: 1.50 keeps its zero in a string, and 300 is NULL in a tinyint.
func asWritten(e hiveql.Expr, target types.Type) hiveql.Expr {
	if l, ok := signed(e); ok && (target.IsText() || target.IsNumeric()) &&
		(l.Kind == hiveql.IntegerLiteral || l.Kind == hiveql.NumberLiteral && (!target.IsInteger() || !hasExponent(l.Text))) {
		return &hiveql.Literal{At: l.At, Kind: hiveql.StringLiteral, Text: l.Text}
	}
	return e
}

package planner

import (
	"fmt"
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/function"
	"hivelite/internal/hiveql"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// CheckConstraint refuses a constraint that cannot be enforced on a table.
func CheckConstraint(env *Env, t *catalog.Table, constraint catalog.Constraint) error {
	if !constraint.Enforced() {
		return nil
	}
	b := newBinder(env)
	_, err := b.constraintCondition(t, constraint, b.scan(t).fields[:len(fieldsOf(t))])
	return err
}

// PlanChecks returns a plan that fails if the rows of files, a table with the columns of t and no keys,
// break a constraint of t in the partition with the given values.
func PlanChecks(env *Env, t, files *catalog.Table, values []string) (*plan.Statement, error) {
	b := newBinder(env)
	r := b.scan(files)
	row := plan.Exprs(r.columns()[:min(len(files.Storage.Columns), len(t.Storage.Columns))])
	for i, column := range t.Storage.Columns {
		var err error
		if i == len(row) {
			row = append(row, typed.Null(column.Type))
		} else if row[i], err = b.Cast(row[i], column.Type); err != nil {
			return nil, err
		}
	}
	node, err := b.constrain(t, r.node, row, values)
	if err != nil {
		return nil, err
	}
	b.statement.Outputs = []plan.Output{{Root: b.Project(node, []plan.Expr{typed.Bool(true)}, []string{"fits"})}}
	return b.finish()
}

func everyColumn(int) bool { return true }

// constrain makes node fail at a row that t may not hold. row has the columns and the keys, but for the
// leading ones, which have the given values.
func (b *binder) constrain(t *catalog.Table, node plan.Node, row []plan.Expr, static []string) (plan.Node, error) {
	if !t.HasChecks() {
		return node, nil
	}
	for k, text := range static {
		v, err := b.partitions.Values(t.PartitionKeys[k].Type, text)
		if err != nil {
			return nil, err
		}
		row = slices.Insert(row, len(t.Storage.Columns)+k, plan.Expr(&plan.Literal{Value: v}))
	}
	for at := len(t.Storage.Columns) + len(static); at < len(row); at++ {
		if key := row[at]; key.DataType().IsText() { // these go where NULL goes
			isDefault := typed.Or(b.Must("=", key, typed.Text("")), b.Must("=", key, typed.Text(b.partitions.DefaultName)))
			row[at] = typed.If(isDefault, typed.Null(key.DataType()), key)
		}
	}
	checks, err := b.checks(t, row, everyColumn)
	return typed.Filter(node, checks...), err
}

// checks returns a condition for each enforced constraint on a column that gets a new value. It is
// true where row, which has the columns and keys of t, meets the constraint, and otherwise fails.
func (b *binder) checks(t *catalog.Table, row []plan.Expr, isNew func(column int) bool) ([]plan.Expr, error) {
	var checks []plan.Expr
	for _, constraint := range t.Constraints {
		if !constraint.Enforced() {
			continue
		}
		columns := make([]plan.Column, len(fieldsOf(t)))
		for i, f := range fieldsOf(t) {
			columns[i] = b.NewColumn(f.Name, f.Type)
		}
		condition, err := b.constraintCondition(t, constraint, withFormerName(constraint, relationOf(nil, columns).fields))
		if err != nil {
			return nil, err
		}
		named, applies := plan.SetOf(plan.ColumnsOf(condition)...), false
		for i, column := range columns {
			applies = applies || isNew(i) && (named[column.ID] || len(named) == 0)
		}
		if !applies {
			continue
		}
		shown := named.Among(columns)
		fail, err := b.Bind("violation", violation(t, constraint, shown), plan.Exprs(shown)...)
		if err != nil {
			return nil, err
		}
		checks = append(checks, typed.Substituting(columns, row[:len(columns)]).Apply(typed.If(b.Must("not", condition), fail, typed.Bool(true))))
	}
	return checks, nil
}

// withFormerName adds to a table's fields the name that the CHECK of a column knows it by, if that is no column's now.
func withFormerName(constraint catalog.Constraint, fields []field) []field {
	named := func(name string) int { return slices.IndexFunc(fields, func(f field) bool { return f.name == name }) }
	if names := hiveql.ColumnsIn(constraint.Expression); len(names) == 1 && named(names[0]) < 0 && len(constraint.Columns) == 1 {
		if own := named(constraint.Columns[0]); own >= 0 {
			return append(fields, field{name: names[0], column: fields[own].column})
		}
	}
	return fields
}

// constraintCondition binds what must not be false of a row.
func (b *binder) constraintCondition(t *catalog.Table, constraint catalog.Constraint, fields []field) (condition plan.Expr, err error) {
	text := constraint.Expression
	if constraint.Kind == catalog.NotNull {
		text = hiveql.QuoteName(constraint.Columns[0]) + " IS NOT NULL"
	}
	e, err := hiveql.ParseExpr(text)
	if err == nil {
		c := b.newClause(fields, context{database: t.Database}, "CHECK")
		c.subqueries = nil
		condition, err = c.condition(e)
	}
	if err != nil {
		fault := diag.From(err, diag.Semantic)
		return nil, diag.Errorf(fault.Class, "the constraint %s of %s cannot be enforced: %s", constraint.Name, t.Name, fault.Error()).
			WithHint("declare it DISABLE, or drop it with ALTER TABLE ... DROP CONSTRAINT")
	}
	return condition, nil
}

// violation binds the function that fails with the values of the columns that break a constraint.
func violation(t *catalog.Table, constraint catalog.Constraint, columns []plan.Column) func(function.Call) (kernel.Scalar, error) {
	fail := func(args []*vector.Vector, out *vector.Vector) error {
		if out.Len == 0 {
			return nil
		}
		values := []string{"a row"}
		for i, arg := range args {
			values = append(values[:i], fmt.Sprintf("%s = %.60s", columns[i].Name, textform.NewJSONAppender(arg.Type)(nil, arg, 0)))
		}
		rule := strings.TrimSpace(string(constraint.Kind) + " " + constraint.Expression)
		return diag.Errorf(diag.Execution, "%s violates the constraint %s of %s: %s", strings.Join(values, ", "), constraint.Name, t.FullName(), rule).
			WithHint("leave out such rows; a constraint that is declared DISABLE is only recorded")
	}
	return func(c function.Call) (kernel.Scalar, error) {
		return kernel.Scalar{Params: c.Types(), Result: types.Boolean, New: function.Stateless(fail), SeesNulls: true, Volatile: true}, nil
	}
}

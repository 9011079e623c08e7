package schema

import (
	"fmt"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/hiveql"
)

// AddConstraint records a constraint in table. parent is the table that a foreign key refers to.
func AddConstraint(table *catalog.Table, clause hiveql.Constraint, parent *catalog.Table) error {
	kind := [...]catalog.ConstraintKind{
		hiveql.PrimaryKey: catalog.PrimaryKey, hiveql.ForeignKey: catalog.ForeignKey, hiveql.Unique: catalog.Unique,
		hiveql.NotNull: catalog.NotNull, hiveql.Default: catalog.Default, hiveql.Check: catalog.Check,
	}[clause.Kind]
	columns, err := distinctColumns(AllColumns(table), clause.Columns)
	if err != nil {
		return err
	}
	constraint := catalog.Constraint{
		Kind: kind, Name: clause.Name, Columns: columns, Expression: clause.Text, Disabled: clause.Disabled, Rely: clause.Rely,
	}
	if kind == catalog.ForeignKey {
		if len(clause.ReferencedColumns) != len(columns) {
			return refuse(codeInvalidForeignKey, "Invalid Foreign Key syntax: it has %d columns and refers to %d",
				len(columns), len(clause.ReferencedColumns)).At(clause.Position())
		}
		constraint.Parent = parent.FullName()
		if constraint.ParentColumns, err = distinctColumns(AllColumns(parent), clause.ReferencedColumns); err != nil {
			return err
		}
	}
	for _, other := range table.Constraints {
		if kind == catalog.PrimaryKey && other.Kind == kind {
			return refuse(codeInvalidPrimaryKey, "Invalid Primary Key syntax: %s already has a primary key", table.Name).At(clause.Position())
		}
		if other.Name == clause.Name {
			return refuse(0, "Constraint name already exists: %s", clause.Name).At(clause.Position())
		}
	}
	for n := 1; constraint.Name == ""; n++ {
		if name := fmt.Sprintf("%s_constraint_%d", table.Name, n); constraintIndex(table, name) < 0 {
			constraint.Name = name
		}
	}
	table.Constraints = append(slices.Clip(table.Constraints), constraint)
	return nil
}

func constraintIndex(table *catalog.Table, name string) int {
	return slices.IndexFunc(table.Constraints, func(c catalog.Constraint) bool { return c.Name == name })
}

// DropConstraint removes a constraint from table.
func DropConstraint(table *catalog.Table, name hiveql.Ident) error {
	i := constraintIndex(table, name.Name)
	if i < 0 {
		return refuse(0, "The constraint %s does not exist for the table %s", name.Name, table.FullName()).At(name.Position())
	}
	table.Constraints = slices.Delete(slices.Clone(table.Constraints), i, i+1)
	return nil
}

// RenameInConstraints gives a column its new name in a table's constraints.
func RenameInConstraints(table *catalog.Table, from, to string) {
	table.Constraints = slices.Clone(table.Constraints)
	for i := range table.Constraints {
		constraint := &table.Constraints[i]
		if constraint.Columns = renamed(constraint.Columns, from, to); constraint.Kind == catalog.Check && from != to {
			constraint.Expression = hiveql.RenameColumn(constraint.Expression, from, to)
		}
	}
}

// DropOrphans removes the constraints and the skew that name a column which table no longer has.
func DropOrphans(table *catalog.Table) {
	columns := AllColumns(table)
	lost := func(name string) bool { return Index(columns, name) < 0 }
	table.Constraints = slices.DeleteFunc(slices.Clone(table.Constraints), func(c catalog.Constraint) bool {
		names := c.Columns
		// A column's CHECK that names one column is about that one.
		if inside := hiveql.ColumnsIn(c.Expression); c.Kind == catalog.Check && len(inside) > len(names) {
			names = slices.Concat(names, inside)
		}
		return slices.ContainsFunc(names, lost)
	})
	if table.Skew != nil && slices.ContainsFunc(table.Skew.Columns, lost) {
		table.Skew = nil
	}
}

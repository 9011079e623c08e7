package catalog

import "slices"

// Skew is SKEWED BY. It is recorded and shown, and does not change how rows are kept.
type Skew struct {
	Columns     []string
	Values      [][]string
	Directories bool
}

// ConstraintKind is a kind of constraint, as SQL spells it.
type ConstraintKind string

// The kinds of constraint.
const (
	PrimaryKey ConstraintKind = "PRIMARY KEY"
	ForeignKey ConstraintKind = "FOREIGN KEY"
	Unique     ConstraintKind = "UNIQUE"
	NotNull    ConstraintKind = "NOT NULL"
	Default    ConstraintKind = "DEFAULT"
	Check      ConstraintKind = "CHECK"
)

// HasChecks reports whether any of the table's constraints is enforced.
func (t *Table) HasChecks() bool { return slices.ContainsFunc(t.Constraints, Constraint.Enforced) }

// Enforced reports whether new rows must meet the constraint.
func (c Constraint) Enforced() bool { return !c.Disabled && (c.Kind == NotNull || c.Kind == Check) }

// Constraint is something declared of a table's rows.
type Constraint struct {
	Kind    ConstraintKind
	Name    string
	Columns []string
	// Parent is the "database.table" that a foreign key refers to, by ParentColumns.
	Parent        string
	ParentColumns []string
	Expression    string // of Default and Check, as written
	Disabled      bool
	Rely          bool
}

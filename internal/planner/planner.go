// Package planner turns the syntax tree of a query or a write into a typed, optimized plan.
//
// This package binds: it resolves names to columns, checks and casts types, and lays out operators in
// the order in which SQL defines them. Package optimize then rewrites that plan.
package planner

import (
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/function"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/optimize"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

// Catalog is what the planner may look up.
type Catalog interface {
	optimize.Storage
	// Table returns a table or a view, or nil if there is none of that name.
	Table(database, name string) (*catalog.Table, error)
	// TableNames lists a database, for a hint at a near miss.
	TableNames(database string) ([]string, error)
}

// Env is the state of the connection that a statement is planned in.
type Env struct {
	Catalog   Catalog
	Functions *function.Registry
	// Call has the current database, among what functions may know.
	Call   *function.Env
	Macros map[string]Macro
	// Setting returns the value of a setting, or "" if it has none.
	Setting func(key string) string
	// Format returns the format that the clauses of a directory or a script describe. Either may be nil.
	Format func(*hiveql.RowFormat, *hiveql.FileFormat) (catalog.Format, error)
}

// Plan returns the plan of a query, an INSERT, an UPDATE, a DELETE or a MERGE.
func Plan(env *Env, s hiveql.Statement) (*plan.Statement, error) {
	b := newBinder(env)
	var err error
	switch s := s.(type) {
	case *hiveql.Query:
		err = b.result(s)
	case *hiveql.Insert:
		err = b.insert(s)
	case *hiveql.Update:
		err = b.update(s.Table, s.Set, s.Where)
	case *hiveql.Delete:
		err = b.update(s.Table, nil, s.Where)
	case *hiveql.Merge:
		err = b.merge(s)
	default:
		err = diag.Errorf(diag.Unsupported, "this kind of statement has no plan").At(s.Position())
	}
	if err != nil {
		return nil, err
	}
	return b.finish()
}

// Columns returns the names and types of what a query produces.
func Columns(env *Env, q *hiveql.Query) ([]catalog.Column, error) {
	b := newBinder(env)
	r, err := b.query(q, b.top())
	if err != nil {
		return nil, err
	}
	columns := make([]catalog.Column, len(r.fields))
	for i, f := range r.fields {
		columns[i] = catalog.Column{Name: f.name, Type: f.column.Type}
	}
	return columns, nil
}

// PlanInto returns the plan that fills a new table from a query. The last columns go to the table's
// partition keys.
func PlanInto(env *Env, q *hiveql.Query, t *catalog.Table) (*plan.Statement, error) {
	b := newBinder(env)
	r, err := b.query(q, b.top())
	if err != nil {
		return nil, err
	}
	if err := b.write(&plan.TableTarget{Table: t, Overwrite: true}, r.node, plan.Exprs(r.columns()), q); err != nil {
		return nil, err
	}
	return b.finish()
}

// binder binds one statement.
type binder struct {
	*typed.Builder
	env        *Env
	partitions typed.Partitions
	statement  plan.Statement
	samples    map[*plan.Scan]optimize.Sample
	// outerReferences counts the names that were found in a query around their own.
	outerReferences int
	// distributed has the columns that a DISTRIBUTE BY or a CLUSTER BY has spread rows by.
	distributed plan.ColumnSet
	// expansions counts the views, named queries and macros that were bound.
	expansions int
}

func newBinder(env *Env) *binder {
	build := &typed.Builder{Functions: env.Functions, Env: env.Call}
	return &binder{
		Builder: build, env: env, samples: map[*plan.Scan]optimize.Sample{}, distributed: plan.ColumnSet{},
		partitions: typed.Partitions{Build: build, DefaultName: env.Setting("hive.exec.default.partition.name")},
	}
}

// top returns the context of a statement's outermost query.
func (b *binder) top() context { return context{database: b.env.Call.Database} }

func (b *binder) enabled(key string) bool { return strings.EqualFold(b.env.Setting(key), "true") }

// strict reports whether a script has turned on one of Hive's strict checks.
func (b *binder) strict(check string) bool {
	if mode := b.env.Setting("hive.mapred.mode"); mode != "" {
		return mode == "strict"
	}
	return b.enabled("hive.strict.checks." + check)
}

func (b *binder) result(q *hiveql.Query) error {
	r, err := b.query(q, b.top())
	if err != nil {
		return err
	}
	output := r.output()
	if err := b.adjustFetch(&output); err != nil {
		return err
	}
	b.statement.Outputs = append(b.statement.Outputs, output)
	return nil
}

func (b *binder) finish() (*plan.Statement, error) {
	o := optimize.Optimizer{
		Build: b.Builder, Storage: b.env.Catalog, Partitions: b.partitions, Samples: b.samples,
		Correlated:          b.outerReferences > 0,
		Off:                 strings.EqualFold(b.env.Setting("hivelite.optimizer"), "false"),
		Thresholds:          b.env.Call.Thresholds,
		NeedPartitionFilter: b.strict("large.query") || b.strict("no.partition.filter"),
		RefuseCrossJoins:    b.strict("cartesian.product"),
	}
	b.statement.OneThread = b.Sequential
	return &b.statement, o.Run(&b.statement)
}

// fieldsOf returns a table's columns and partition keys, in the order of SELECT *.
func fieldsOf(t *catalog.Table) []types.Field {
	var fields []types.Field
	for _, c := range slices.Concat(t.Storage.Columns, t.PartitionKeys) {
		fields = append(fields, types.Field{Name: c.Name, Type: c.Type})
	}
	return fields
}

// Package query plans and runs the statements that move rows: queries, inserts, UPDATE, DELETE and MERGE,
// and those that other statements need run.
package query

import (
	"hivelite/internal/catalog"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner"
	"hivelite/internal/vector"
)

// Env returns the planner's environment for a statement that will read rows.
func Env(s *session.Statement) *planner.Env {
	env := *s.Env()
	env.Catalog = watchful{env.Catalog, s}
	return &env
}

// Plan locks the tables that a statement writes, and plans it, which locks those that it reads.
func Plan(s *session.Statement, statement hiveql.Statement) (*plan.Statement, error) {
	for _, target := range targetsOf(statement) {
		if _, err := s.FindTable(target, session.Write); err != nil {
			return nil, err
		}
	}
	return planner.Plan(Env(s), statement)
}

// Fetch plans and runs a query whose result is small, and returns its rows.
func Fetch(s *session.Statement, env *planner.Env, query *hiveql.Query) (*vector.Batch, error) {
	p, err := planner.Plan(env, query)
	if err != nil {
		return nil, err
	}
	return newEngine(s).collect(p)
}

func targetsOf(statement hiveql.Statement) (targets []hiveql.TableName) {
	switch statement := statement.(type) {
	case *hiveql.Insert:
		for _, branch := range statement.Branches {
			if branch.Directory == nil {
				targets = append(targets, branch.Table)
			}
		}
	case *hiveql.Update:
		targets = append(targets, statement.Table.Name)
	case *hiveql.Delete:
		targets = append(targets, statement.Table.Name)
	case *hiveql.Merge:
		targets = append(targets, statement.Target.Name)
	}
	return targets
}

// watchful warns of a table that looks empty only because its partitions were never registered.
type watchful struct {
	planner.Catalog
	s *session.Statement
}

func (w watchful) Partitions(table *catalog.Table, filter catalog.PartitionFilter) ([]*catalog.Partition, error) {
	partitions, err := w.Catalog.Partitions(table, filter)
	if err != nil || len(partitions) > 0 || table.Kind == catalog.View || table.Temporary {
		return partitions, err
	}
	if some, err := w.s.Warehouse.Catalog().HasPartitions(table); err != nil || some || session.Discovers(table) {
		return nil, err
	}
	folders, _, err := w.s.Warehouse.PartitionFolders(table)
	if len(folders) > 0 {
		w.s.Warnf("run MSCK REPAIR TABLE "+table.FullName()+", or set the table property 'discover.partitions'='true'",
			"%s has no partitions, but its folder holds some, such as %s", table.Name, folders[0].Location)
	}
	return nil, err
}

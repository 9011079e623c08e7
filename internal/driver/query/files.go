package query

import (
	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/driver/result"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/planner"
	"hivelite/internal/vector"
)

// Files is some files that are kept as a table's folder is, to be read as if they were a table of their own.
type Files struct {
	Table  *catalog.Table
	Folder session.Folder
	List   []catalog.File
}

// FilesOf returns the files that a folder holds. For EXPLAIN, which reads no rows, there are none.
func FilesOf(s *session.Statement, table *catalog.Table, folder session.Folder) (Files, error) {
	list, err := s.Files(table, &folder.Storage)
	session.FollowAvroTable(table, &folder.Storage)
	if s.Checking() {
		list = nil
	}
	return Files{table, folder, list}, err
}

// asTable returns a table without partitions that is kept as the files are.
func (f Files) asTable() *catalog.Table {
	table := *f.Table
	table.Storage, table.PartitionKeys, table.Constraints = f.Folder.Storage, nil, nil
	return &table
}

// selecting returns the query "SELECT items FROM the files", and an environment to plan it in.
func (f Files) selecting(s *session.Statement, items string) (*planner.Env, *hiveql.Query, error) {
	env := OwnEnv(s)
	env.Catalog = only{env.Catalog, f.asTable(), f.List}
	query, err := hiveql.ParseQuery("SELECT " + items + " FROM " + hiveql.QuoteName(f.Table.Name))
	return env, query, err
}

// OwnEnv returns the environment for a query that the driver wrote, which the user's macros and rules for
// queries must not change.
func OwnEnv(s *session.Statement) *planner.Env {
	env := Env(s)
	env.Macros = nil
	env.Setting = func(key string) string {
		if setting := conf.Declared(key); setting != nil && setting.Key != conf.DefaultPartition {
			return setting.Default
		}
		return s.Setting(key)
	}
	return env
}

// only is a catalog of one table.
type only struct {
	planner.Catalog
	table *catalog.Table
	files []catalog.File
}

func (o only) Table(string, string) (*catalog.Table, error) { return o.table, nil }

func (o only) Files(*catalog.Table, *catalog.Storage) ([]catalog.File, error) { return o.files, nil }

// Select returns the result of "SELECT items FROM the files".
func (f Files) Select(s *session.Statement, items string) (*vector.Batch, error) {
	env, query, err := f.selecting(s, items)
	if err != nil {
		return nil, err
	}
	return Fetch(s, env, query)
}

// selectQuietly is Select for files that are read with other columns than they have, so that what does not fit means nothing.
func (f Files) selectQuietly(s *session.Statement, items string) (*vector.Batch, error) {
	env, query, err := f.selecting(s, items)
	if err != nil {
		return nil, err
	}
	p, err := planner.Plan(env, query)
	if err != nil {
		return nil, err
	}
	e := newEngine(s)
	e.quiet = true
	return e.collect(p)
}

// CheckRows refuses the files if one of their rows breaks a constraint of the table.
func (f Files) CheckRows(s *session.Statement) error {
	if !f.Table.HasChecks() {
		return nil
	}
	env, files := OwnEnv(s), f.asTable()
	env.Catalog = only{env.Catalog, files, f.List}
	p, err := planner.PlanChecks(env, f.Table, files, f.Folder.Values)
	if err != nil {
		return err
	}
	e := newEngine(s)
	e.quiet = true
	return e.run(p, result.Discard{})
}

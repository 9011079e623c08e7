package query

import (
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/dynpart"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner"
	"hivelite/internal/serde"
	"hivelite/internal/serde/lines"
	"hivelite/internal/types"
	"hivelite/internal/vector"
	"hivelite/internal/warehouse"
)

// Files is some files that are kept as a table's folder is, to be read as if they were a table of their own.
type Files struct {
	Table  *catalog.Table
	Folder session.Folder
	List   []catalog.File
}

// FilesOf returns the files that a folder holds.
func FilesOf(s *session.Statement, table *catalog.Table, folder session.Folder) (Files, error) {
	list, err := s.Warehouse.Files(table, &folder.Storage)
	session.FollowAvroTable(table, &folder.Storage)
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

// Rewrite stages the rows of the files as new files of their folder, one for each bucket, and returns how
// many rows there are. Lines of text stay byte for byte as they are.
func (f Files) Rewrite(s *session.Statement) (rows int64, err error) {
	format, err := s.Format(f.Table, &f.Folder.Storage)
	if err != nil {
		return 0, err
	}
	var p *plan.Statement
	newWriter := format.NewWriter
	if text, isText := format.(*lines.Format); isText {
		newWriter = text.NewVerbatimWriter
		p, err = f.planLines(s)
	} else if p, err = f.planInto(s, "*", f.asTable()); err == nil {
		for _, file := range f.List {
			p.Outputs[0].Table.Replaces = append(p.Outputs[0].Table.Replaces, file.Location)
		}
		if !s.Settings.Bool(conf.LossyText) {
			err = f.checkDeclared(s)
		}
	}
	if err != nil {
		return 0, err
	}
	e := newEngine(s)
	options := e.sinkOptions()
	if options.Writer, err = newWriter(serde.WriteOptions{Setting: s.Setting}); err != nil {
		return 0, err
	}
	target := p.Outputs[0].Table
	destination := dynpart.Destination{Folder: f.Folder.Storage.Location, Bucketing: warehouse.BucketingOf(f.Table, &f.Folder.Storage)}
	sink, err := dynpart.NewTable(target, rulesFor(s, target), func([]string) (dynpart.Destination, error) { return destination, nil }, options)
	if err != nil {
		return 0, err
	}
	defer sink.Close()
	if err := e.run(p, sink); err != nil {
		return 0, err
	}
	written := sink.Written()
	countWritten(s, written)
	return written[0].Rows, nil
}

func (f Files) planInto(s *session.Statement, items string, target *catalog.Table) (*plan.Statement, error) {
	env, query, err := f.selecting(s, items)
	if err != nil {
		return nil, err
	}
	return planner.PlanInto(env, query, target)
}

// planLines plans a write of each line with the columns that decide its bucket and its place there, and
// then keeps only the line and the bucket.
func (f Files) planLines(s *session.Statement) (*plan.Statement, error) {
	target := f.asTable()
	storage, items := &target.Storage, []string{"input__line"}
	storage.Columns = []catalog.Column{{Name: "input__line", Type: types.String}}
	for _, column := range f.Folder.Storage.Columns {
		if slices.Contains(schema.BucketColumns(storage.Buckets), column.Name) {
			storage.Columns, items = append(storage.Columns, column), append(items, hiveql.QuoteName(column.Name))
		}
	}
	p, err := f.planInto(s, strings.Join(items, ", "), target)
	if err != nil {
		return nil, err
	}
	output := &p.Outputs[0]
	all := output.Root.Columns()
	lean := &plan.Project{Input: output.Root, Out: slices.Concat(all[:1], all[len(storage.Columns):])}
	for _, column := range lean.Out {
		lean.Exprs = append(lean.Exprs, column)
	}
	output.Root, storage.Columns = lean, storage.Columns[:1]
	return p, nil
}

package query

import (
	"fmt"
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/dynpart"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner"
	"hivelite/internal/serde"
	"hivelite/internal/serde/formats"
)

// newCopy returns the way to carry the rows of the files, which are in format, into new ones where the columns in
// sets get new values. It refuses files that would not come through whole.
func (f Files) newCopy(s *session.Statement, format serde.Format, sets []int) (copying serde.Copy, err error) {
	files := slices.DeleteFunc(slices.Clone(f.List), func(file catalog.File) bool { return file.Size == 0 })
	copies := formats.Copies(f.Folder.Storage.Format, s.Schema(f.Table, &f.Folder.Storage), format, sets)
	if len(files) == 0 { // the others take their shape from a file
		return copies[len(copies)-1], nil
	}
	for _, copying = range copies[:len(copies)-1] {
		if admit(s, copying, files, false) == nil {
			return copying, nil
		}
	}
	copying = copies[len(copies)-1]
	return copying, admit(s, copying, files, s.Settings.Bool(conf.LossyText))
}

func admit(s *session.Statement, copying serde.Copy, files []catalog.File, lossy bool) error {
	for _, file := range files {
		var lost string
		if err := s.WithFile(file, func(data serde.File) (err error) { lost, err = copying.Admit(data); return err }); err != nil {
			return diag.From(fmt.Errorf("cannot rewrite %s: %w", file.Location, err), diag.Execution)
		}
		if lost != "" && !lossy {
			return diag.Errorf(diag.Execution, "rewriting %s would lose %s", file.Location, lost).
				WithHint("if the table differs from its files, declare it as they are; %s=true keeps only what it reads", conf.LossyText)
		}
	}
	return nil
}

// Rewrite stages the rows of the files, as they are stored, as new files of their folder, one for each bucket.
// It returns how many rows there are.
func (f Files) Rewrite(s *session.Statement) (rows int64, err error) {
	format, err := s.Format(f.Table, &f.Folder.Storage)
	if err != nil {
		return 0, err
	}
	copying, err := f.newCopy(s, format, nil)
	if err != nil {
		return 0, err
	}
	p, err := f.planParts(s, copying)
	if err != nil {
		return 0, err
	}
	e := newEngine(s)
	e.format = func(*catalog.Table, *catalog.Storage) (serde.Format, error) { return withParts{format, copying}, nil }
	options := e.sinkOptions()
	if options.Writer, err = copying.NewWriter(writeOptions(s)); err != nil {
		return 0, err
	}
	target := p.Outputs[0].Table
	destination := dynpart.Destination{Folder: f.Folder.Storage.Location, Bucketing: s.Bucketing(f.Table, &f.Folder.Storage)}
	for i, column := range f.Folder.Storage.Columns {
		if slices.Contains(schema.BucketColumns(f.Folder.Storage.Buckets), column.Name) && formats.HoldsInstants(copying, i) {
			destination.Bucketing = 0
		}
	}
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

// withParts reads files as if the parts of a copy were their last columns, all of which a scan must ask for.
type withParts struct {
	serde.Format
	copying serde.Copy
}

func (w withParts) NewReader(scan serde.Scan) (serde.Reader, error) {
	scan.Columns = scan.Columns[:len(scan.Columns)-len(w.copying.Parts())]
	return w.copying.NewReader(scan)
}

// planParts plans a write of each row's parts with the columns that decide its bucket and its place there, and
// then keeps only the parts and the bucket.
func (f Files) planParts(s *session.Statement, copying serde.Copy) (*plan.Statement, error) {
	var parts, keys []catalog.Column
	for i, t := range copying.Parts() {
		parts = append(parts, catalog.Column{Name: fmt.Sprintf("part %d of the row", i), Type: t})
	}
	for _, column := range f.Folder.Storage.Columns {
		if slices.Contains(schema.BucketColumns(f.Folder.Storage.Buckets), column.Name) {
			keys = append(keys, column)
		}
	}
	target := f.asTable()
	target.Storage.Columns, f.Folder.Storage.Columns = slices.Concat(parts, keys), slices.Concat(f.Folder.Storage.Columns, parts)
	var items []string
	for _, column := range target.Storage.Columns {
		items = append(items, hiveql.QuoteName(column.Name))
	}
	env, query, err := f.selecting(s, strings.Join(items, ", "))
	if err != nil {
		return nil, err
	}
	p, err := planner.PlanInto(env, query, target)
	if err != nil {
		return nil, err
	}
	output := &p.Outputs[0]
	all := output.Root.Columns()
	lean := slices.Concat(all[:len(parts)], all[len(target.Storage.Columns):])
	output.Root, target.Storage.Columns = &plan.Project{Input: output.Root, Exprs: plan.Exprs(lean), Out: lean}, parts
	return p, nil
}

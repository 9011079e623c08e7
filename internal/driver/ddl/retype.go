package ddl

import (
	"context"
	"fmt"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/driver/query"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/serde/formats"
	"hivelite/internal/types"
)

// CheckRetyped refuses to give a folder other columns if its files hold values that would be misread with them.
func CheckRetyped(s *session.Statement, table *catalog.Table, folder session.Folder, columns []catalog.Column) error {
	for _, change := range formats.Misreadings(folder.Storage.Format, folder.Storage.Columns, columns) {
		files, err := query.FilesOf(s, table, folder)
		if err != nil {
			return err
		}
		spoiled := "count(%s)"
		if change.OnlyEmpty {
			spoiled = "count(if(%s = '', 1, NULL))"
		}
		// Files that do not read as the old type may well be of the new one.
		count, err := files.Select(s, fmt.Sprintf(spoiled, hiveql.QuoteName(change.From.Name)))
		if err != nil && s.Ctx.Err() != nil {
			return err
		}
		if err == nil && count.Columns[0].Ints[0] > 0 {
			return session.Refuse(0, "the files of %s hold values of %s as %s, which their format would misread as %s %s",
				session.FolderName(table, folder.Values), change.From.Name, change.From.Type, change.To.Name, change.To.Type).
				WithHint("make a table with the new columns, and fill it with INSERT ... SELECT")
		}
	}
	return checkUncovered(s, table, folder, columns)
}

// checkUncovered refuses to add a column at a position where binary RCFiles have values, whose type nothing records.
func checkUncovered(s *session.Statement, table *catalog.Table, folder session.Folder, columns []catalog.Column) error {
	known := len(folder.Storage.Columns)
	if folder.Storage.Format.SerDe != formats.LazyBinaryColumnarSerDe || len(columns) <= known || !s.Settings.Bool(conf.CheckTypeChanges) {
		return nil
	}
	files, err := query.FilesOf(s, table, folder)
	if err != nil {
		return err
	}
	var cells []catalog.Column
	var counts []string
	for i := range columns {
		if cells = append(cells, catalog.Column{Name: fmt.Sprint("cell", i), Type: types.Binary}); i >= known {
			counts = append(counts, "count("+cells[i].Name+")")
		}
	}
	files.Folder.Storage.Columns, files.Folder.Storage.Buckets = cells, catalog.Buckets{}
	found, err := files.Select(s, strings.Join(counts, ", "))
	if err != nil {
		return context.Cause(s.Ctx) // files that cannot be read are not misread
	}
	for i, count := range found.Columns {
		if added := columns[known+i]; count.Ints[0] > 0 {
			return session.Refuse(0, "the files of %s already hold values where %s would be, and would misread them unless they are of type %s",
				session.FolderName(table, folder.Values), added.Name, added.Type).WithHint("if they are, set %s=false", conf.CheckTypeChanges)
		}
	}
	return nil
}

package ddl

import (
	"fmt"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/query"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/serde/formats"
	"hivelite/internal/serde/rcfile"
)

// CheckRetyped refuses to give a folder other columns if its files would be misread with them. Only a binary RCFile
// can be: text is parsed as whatever type is declared, and the other formats record their types.
func CheckRetyped(s *session.Statement, table *catalog.Table, folder session.Folder, columns []catalog.Column) error {
	if folder.Storage.Format.SerDe != formats.LazyBinaryColumnarSerDe {
		return nil
	}
	for i, before := range folder.Storage.Columns[:min(len(folder.Storage.Columns), len(columns))] {
		spoiled := [...]string{rcfile.EmptyStrings: "count(if(%s = '', 1, NULL))", rcfile.AllCells: "count(%s)"}[rcfile.Misreads(before.Type, columns[i].Type)]
		if spoiled == "" {
			continue
		}
		files, err := query.FilesOf(s, table, folder)
		if err != nil {
			return err
		}
		// Files that do not read as the old type may well be of the new one.
		count, err := files.Select(s, fmt.Sprintf(spoiled, hiveql.QuoteName(before.Name)))
		if err == nil && count.Columns[0].Ints[0] > 0 {
			return session.Refuse(0, "the binary RCFiles of %s hold values of %s as %s, which would be misread as %s %s",
				session.FolderName(table, folder.Values), before.Name, before.Type, columns[i].Name, columns[i].Type).
				WithHint("make a table with the new columns, and fill it with INSERT ... SELECT")
		}
		if err != nil && s.Ctx.Err() != nil {
			return err
		}
	}
	return nil
}

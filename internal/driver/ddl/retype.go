package ddl

import (
	"fmt"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/query"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/serde/formats"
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
	return nil
}

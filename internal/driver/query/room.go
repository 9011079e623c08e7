package query

import (
	"fmt"
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/vector"
)

// roomFor returns a partition's columns, with the table's at the positions that get new values, which are in
// order. It refuses if the rows that the partition has would then read otherwise.
func roomFor(s *session.Statement, table *catalog.Table, folder session.Folder, sets []int) ([]catalog.Column, error) {
	own, wanted := folder.Storage.Columns, table.Storage.Columns
	columns := slices.Clone(own)
	var changed []int
	for _, at := range sets {
		if at < len(own) && !own[at].Type.Equal(wanted[at].Type) {
			columns[at].Type, changed = wanted[at].Type, append(changed, at)
		}
		for len(columns) <= at {
			columns, changed = append(columns, wanted[len(columns)]), append(changed, len(columns))
		}
	}
	if len(changed) == 0 {
		return own, nil
	}
	files, err := FilesOf(s, table, folder)
	if err != nil {
		return nil, err
	}
	before, err := files.digest(s, changed)
	if err != nil {
		return nil, err
	}
	if files.Folder.Storage.Columns = columns; schema.CheckColumns(columns, nil, nil) == nil {
		if after, err := files.digest(s, changed); s.Ctx.Err() != nil {
			return nil, err
		} else if err == nil && vector.CompareRows(before.Columns, 0, after.Columns, 0) == 0 {
			return columns, nil
		}
	}
	return nil, session.Refuse(0, "cannot set %s in %s: that has other columns than its table, and with the table's its rows would read otherwise",
		wanted[changed[len(changed)-1]].Name, session.FolderName(table, folder.Values)).
		WithHint("first rewrite it with INSERT OVERWRITE TABLE %s PARTITION (...) SELECT ... FROM %[1]s", table.Name)
}

// digest sums up what a query of the table would find in some columns of the files.
func (f Files) digest(s *session.Statement, positions []int) (*vector.Batch, error) {
	var items []string
	for _, at := range positions {
		value, own, t := "NULL", f.Folder.Storage.Columns, f.Table.Storage.Columns[at].Type
		if at < len(own) {
			if value = hiveql.QuoteName(own[at].Name); !t.IsNested() {
				value = fmt.Sprintf("cast(%s AS %s)", value, t)
			}
		}
		items = append(items, fmt.Sprintf("count(%s), sum(if(%[1]s IS NULL, 0, hash(%[1]s))), sum(if(%[1]s IS NULL, 0, murmur_hash(%[1]s)))", value))
	}
	return f.selectQuietly(s, strings.Join(items, ", "))
}

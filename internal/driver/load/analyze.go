package load

import (
	"fmt"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/query"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/types"
)

// Analyze runs ANALYZE TABLE, which records each folder's count of rows. Files are counted, and columns
// measured, whenever DESCRIBE asks, so there is nothing to record of them.
func Analyze(s *session.Statement, analyze *hiveql.Analyze) error {
	table, err := s.NeedTable(analyze.Table, session.Write)
	if err != nil {
		return err
	}
	if table.Kind == catalog.View {
		return session.Refuse(codeAnalyzeView, "ANALYZE is not supported for views").At(analyze.Table.Pos)
	}
	for _, column := range analyze.Columns {
		if _, err := schema.Find(schema.AllColumns(table), column); err != nil {
			return err
		}
	}
	folders, err := s.Folders(table, analyze.Partition)
	if err != nil || analyze.NoScan {
		return err
	}
	for i, folder := range folders {
		files, err := query.FilesOf(s, table, folder)
		if err != nil {
			return err
		}
		count, err := files.Select(s, "count(*)")
		if err != nil {
			return err
		}
		folders[i].Properties = schema.WithRows(folder.Properties, count.Columns[0].Ints[0])
	}
	s.PutFolders(table, folders...)
	return nil
}

// ColumnStatistics measures a column of a table, or of a partition if that is not nil. It returns the least
// and greatest value, the counts of NULLs and of distinct values, the average and greatest length, and the
// counts of true and false, with "" for those that the column's type does not have.
func ColumnStatistics(s *session.Statement, table *catalog.Table, partition *catalog.Partition, column catalog.Column) ([]string, error) {
	const nulls, distinct = "count(*) - count(%s)", "count(DISTINCT %s)"
	const average, longest = "avg(length(%s))", "max(length(%s))"
	measures := []string{"min(%s)", "max(%s)", nulls, distinct}
	switch {
	case column.Type.IsText():
		measures = []string{2: nulls, distinct, average, longest}
	case column.Type.Kind == types.KindBinary:
		measures = []string{2: nulls, 4: average, longest}
	case column.Type.Kind == types.KindBoolean:
		measures = []string{2: nulls, 6: "count(if(%s, 1, NULL))", "count(if(NOT %s, 1, NULL))"}
	}
	for i, measure := range measures {
		if measures[i] = "''"; measure != "" {
			measures[i] = fmt.Sprintf("coalesce(cast("+measure+" AS string), '')", hiveql.QuoteName(column.Name))
		}
	}
	text := "SELECT " + strings.Join(measures, ", ") + " FROM " + hiveql.QuoteName(table.Database) + "." + hiveql.QuoteName(table.Name)
	parsed, err := hiveql.ParseQuery(text)
	if err != nil {
		return nil, err
	}
	env := query.OwnEnv(s)
	if partition != nil {
		env.Catalog = session.WithPartitions(env.Catalog, *partition)
	}
	row, err := query.Fetch(s, env, parsed)
	if err != nil {
		return nil, err
	}
	for i := range measures {
		measures[i] = row.Columns[i].Text(0)
	}
	return measures, nil
}

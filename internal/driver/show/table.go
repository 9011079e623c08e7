package show

import (
	"io"
	"maps"
	"slices"
	"strconv"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/driver/describe"
	"hivelite/internal/driver/load"
	"hivelite/internal/driver/result"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/warehouse"
)

func send(s *session.Statement, sheet *describe.Sheet) error {
	return result.Texts(s.Ctx, s.Out, sheet.Headings, sheet.Rows)
}

// subjectOf returns a table, or with a PARTITION clause one of its partitions, to be described.
func subjectOf(s *session.Statement, table *catalog.Table, spec hiveql.PartitionSpec) (subject describe.Subject, err error) {
	subject = describe.Subject{Table: table, Location: warehouse.URI(table.Storage.Location)}
	if spec != nil {
		if subject.Partition, err = s.NeedPartition(table, spec); err == nil {
			subject.Location = warehouse.URI(subject.Partition.Storage.Location)
		}
	}
	return subject, err
}

// contents returns the folders of a table or a partition, and their files.
func contents(s *session.Statement, subject describe.Subject) (folders []session.Folder, files []catalog.File, err error) {
	switch {
	case subject.Table.Kind == catalog.View:
		return nil, nil, nil
	case subject.Partition != nil:
		folders = []session.Folder{*subject.Partition}
	default:
		folders, err = s.Folders(subject.Table, nil)
	}
	for i := 0; i < len(folders) && err == nil; i++ {
		var more []catalog.File
		more, err = s.Files(subject.Table, &folders[i].Storage)
		files = append(files, more...)
	}
	return folders, files, err
}

// statistics counts a table's or a partition's files as they are now, and adds up the recorded rows.
// Folders that cannot be listed have no figures, since a table must be described to be mended.
func statistics(s *session.Statement, subject describe.Subject) map[string]string {
	folders, files, err := contents(s, subject)
	if err != nil || subject.Table.Kind == catalog.View {
		return nil
	}
	var size, rows int64
	for _, file := range files {
		size += file.Size
	}
	for _, folder := range folders {
		if n := schema.Rows(folder.Properties); n == schema.UnknownRows || rows == schema.UnknownRows {
			rows = schema.UnknownRows
		} else {
			rows += n
		}
	}
	if len(files) == 0 {
		rows = 0
	}
	figures := map[string]string{schema.NumFiles: strconv.Itoa(len(files)), schema.TotalSize: strconv.FormatInt(size, 10)}
	if subject.Partition == nil && len(subject.Table.PartitionKeys) > 0 {
		figures[schema.NumPartitions] = strconv.Itoa(len(folders))
	}
	return schema.WithRows(figures, rows)
}

// DescribeTable runs DESCRIBE of a table, a partition or a column.
func DescribeTable(s *session.Statement, desc *hiveql.DescribeTable) error {
	table, path, err := describedTable(s, desc)
	if err != nil {
		return err
	}
	subject, err := subjectOf(s, table, desc.Partition)
	if err != nil {
		return err
	}
	if len(path) > 0 {
		return describeColumn(s, subject, path, desc)
	}
	if wantsJSON(s) {
		return send(s, describe.TableJSON(subject, s.Out.Padded()))
	}
	if desc.Extended || desc.Formatted {
		subject.Statistics = statistics(s, subject)
	}
	return send(s, describe.Table(subject, describe.Style{
		Extended: desc.Extended, Formatted: desc.Formatted, Padded: s.Out.Padded(), KeysApart: s.Settings.Bool(conf.PartitionKeysApart),
	}))
}

// describedTable returns the table and the column that a DESCRIBE names. Before Hive 2, a.b was a column of a table.
func describedTable(s *session.Statement, desc *hiveql.DescribeTable) (*catalog.Table, []hiveql.Ident, error) {
	name := desc.Table
	table, err := s.NeedTable(name, session.Read)
	if err != nil && name.Database != "" {
		if table, _ := s.FindTable(hiveql.TableName{Name: name.Database}, session.Read); table != nil {
			return table, append([]hiveql.Ident{{At: name.At, Name: name.Name}}, desc.Column...), nil
		}
	}
	return table, desc.Column, err
}

func describeColumn(s *session.Statement, subject describe.Subject, path []hiveql.Ident, desc *hiveql.DescribeTable) error {
	table := subject.Table
	field, err := describe.Field(schema.AllColumns(table), path)
	if err != nil {
		return err
	}
	if !desc.Formatted {
		return send(s, describe.Column(field, s.Out.Padded()))
	}
	var figures []string
	if len(path) == 1 && !field.Type.IsNested() {
		if figures, err = load.ColumnStatistics(s, table, subject.Partition, field); err != nil {
			return err
		}
	}
	return send(s, describe.ColumnStatistics(field, figures, s.Out.Padded()))
}

// DescribeDatabase runs DESCRIBE DATABASE.
func DescribeDatabase(s *session.Statement, desc *hiveql.DescribeDatabase) error {
	database, folder, err := databaseAndFolder(s, desc.Database)
	if err != nil {
		return err
	}
	return send(s, describe.Database(database, warehouse.URI(folder), desc.Extended))
}

func databaseAndFolder(s *session.Statement, name hiveql.Ident) (*catalog.Database, catalog.Location, error) {
	database, err := s.NeedDatabase(name, session.Read)
	if err != nil {
		return nil, "", err
	}
	folder, err := s.FolderOf(database)
	return database, folder, err
}

// portable spells a location without a scheme where that means the same, so that a script that uses it
// also runs on a cluster.
func portable(s *session.Statement, location catalog.Location) string {
	if resolved, err := s.Warehouse.ResolveData(string(location), ""); err == nil && resolved == location {
		return string(location)
	}
	return warehouse.URI(location)
}

// CreateTable runs SHOW CREATE TABLE.
func CreateTable(s *session.Statement, show *hiveql.ShowCreateTable) error {
	table, err := s.NeedTable(show.Table, session.Read)
	if err != nil {
		return err
	}
	subject := describe.Subject{Table: table, Location: portable(s, table.Storage.Location)}
	_, err = io.WriteString(s.Out.Text(), describe.CreateTable(subject, show.Table.Database))
	return err
}

// CreateDatabase runs SHOW CREATE DATABASE.
func CreateDatabase(s *session.Statement, show *hiveql.ShowCreateDatabase) error {
	database, folder, err := databaseAndFolder(s, show.Database)
	if err != nil {
		return err
	}
	_, err = io.WriteString(s.Out.Text(), describe.CreateDatabase(database, portable(s, folder)))
	return err
}

// Properties runs SHOW TBLPROPERTIES.
func Properties(s *session.Statement, show *hiveql.ShowProperties) error {
	table, err := s.NeedTable(show.Table, session.Read)
	if err != nil {
		return err
	}
	properties := table.Properties
	if len(table.PartitionKeys) == 0 {
		properties = schema.Merged(statistics(s, describe.Subject{Table: table}), properties)
	}
	var rows [][]string
	if show.Key == nil {
		for _, key := range slices.Sorted(maps.Keys(properties)) {
			rows = append(rows, []string{key, properties[key]})
		}
		return result.Texts(s.Ctx, s.Out, []string{"prpt_name", "prpt_value"}, rows)
	}
	value, ok := properties[*show.Key]
	if !ok {
		value = "Table " + table.FullName() + " does not have property: " + *show.Key
	}
	if s.Out.Padded() { // Hive's shell has the value in the first of two columns
		return result.Texts(s.Ctx, s.Out, []string{"prpt_name", "prpt_value"}, [][]string{{value, " "}})
	}
	return result.List(s.Ctx, s.Out, "prpt_value", []string{value})
}

// TableExtended runs SHOW TABLE EXTENDED.
func TableExtended(s *session.Statement, show *hiveql.ShowTableExtended) error {
	database, err := s.NeedDatabase(show.Database, session.Read)
	if err != nil {
		return err
	}
	names, err := s.TableNames(database.Name)
	if err == nil {
		names, err = Matching(names, &show.Pattern)
	}
	if err != nil {
		return err
	}
	var lines []string
	for _, name := range names {
		table, err := s.NeedTable(hiveql.TableName{Database: database.Name, Name: name}, session.Read)
		if err != nil {
			return err
		}
		subject, err := subjectOf(s, table, show.Partition)
		if err != nil {
			return err
		}
		_, files, err := contents(s, subject)
		if err != nil {
			return err
		}
		lines = append(lines, describe.Status(subject, files)...)
	}
	return result.Lines(s.Out, lines...)
}

package ddl

import (
	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/warehouse"
)

// mayBeMissing reports whether it is no error to drop what is not there.
func mayBeMissing(s *session.Statement, ifExists bool) bool {
	return ifExists || s.Settings.Bool(conf.IgnoreMissingOnDrop)
}

// DropTable runs DROP TABLE and DROP VIEW.
func DropTable(s *session.Statement, drop *hiveql.DropTable) error {
	find := s.NeedTable
	if mayBeMissing(s, drop.IfExists) {
		find = s.FindTable
	}
	table, err := find(drop.Name, session.Write)
	if err != nil || table == nil {
		return err
	}
	switch isView := table.Kind == catalog.View; {
	case isView != drop.View && drop.IfExists:
		return nil
	case isView && !drop.View:
		return session.Refuse(0, "Cannot drop a view with DROP TABLE").At(drop.Name.Pos).WithHint("use DROP VIEW")
	case !isView && drop.View:
		return session.Refuse(0, "Cannot drop a base table with DROP VIEW").At(drop.Name.Pos).WithHint("use DROP TABLE")
	}
	if s.DropTable(table); table.Kind != catalog.Managed {
		return nil
	}
	folders, err := FoldersOf(s, table)
	for _, folder := range folders {
		s.Change.Drop(folder)
	}
	return err
}

// FoldersOf returns a table's folder, and those of its partitions that lie outside it.
func FoldersOf(s *session.Statement, table *catalog.Table) ([]catalog.Location, error) {
	if table.Kind == catalog.View {
		return nil, nil
	}
	folders := []catalog.Location{table.Storage.Location}
	partitions, err := s.Registered(table)
	for _, partition := range partitions {
		if location := partition.Storage.Location; !warehouse.Within(location, table.Storage.Location) {
			folders = append(folders, location)
		}
	}
	return folders, err
}

// Truncate runs TRUNCATE TABLE. The partitions stay, empty.
func Truncate(s *session.Statement, truncate *hiveql.Truncate) error {
	table, err := s.NeedTable(truncate.Table, session.Write)
	switch {
	case err != nil:
		return err
	case table.Kind != catalog.Managed:
		return session.Refuse(codeTruncateExternal, "Cannot truncate non-managed table %s", table.Name).At(truncate.Table.Pos)
	case truncate.Partition != nil && len(table.PartitionKeys) == 0:
		return session.Refuse(codeTruncateWhole, "Partition spec for non partitioned table %s", table.Name).At(truncate.Partition[0].Pos)
	}
	folders, err := s.Folders(table, truncate.Partition)
	if err == nil {
		err = s.CheckClearable(table, folders...)
	}
	for i := range folders {
		s.Change.Clear(folders[i].Storage.Location)
		s.Change.Mkdir(folders[i].Storage.Location)
		folders[i].Properties = schema.WithRows(schema.Touched(folders[i].Properties, s.Now), 0)
	}
	s.PutFolders(table, folders...)
	return err
}

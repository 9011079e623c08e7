package session

import (
	"maps"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/schema"
	"hivelite/internal/serde/formats"
	"hivelite/internal/warehouse"
)

const codeImmutable = 10256

// FolderToFill returns the folder that INSERT or LOAD puts files in: a whole table, or the partition with
// the given values, which may be new. It is as it will be afterwards, kept as the table now says, and its
// count of rows is that of the files that stay.
func (s *Statement) FolderToFill(table *catalog.Table, values []string, overwrite bool) (Folder, error) {
	folder, err := s.folderOrNew(table, values)
	if err == nil && overwrite {
		err = s.CheckClearable(table, folder)
	}
	if err != nil {
		return folder, err
	}
	occupied := false
	if !overwrite {
		if occupied, err = s.Warehouse.HoldsFiles(folder.Storage.Location); err != nil {
			return folder, err
		}
	}
	folder.Properties = schema.Touched(folder.Properties, s.Now)
	switch {
	case !occupied:
		folder.Properties = schema.WithRows(folder.Properties, 0)
	case schema.IsTrue(table.Properties, schema.Immutable):
		return folder, Refuse(codeImmutable, "Inserting into a non-empty immutable table is not allowed: %s", table.Name).
			WithHint("OVERWRITE replaces its rows")
	case !s.readsAlike(table, &folder.Storage):
		return folder, Refuse(0, "cannot add files to the partition %s: it is kept in another format, or with other columns, than %s now has",
			warehouse.PartitionName(table.PartitionKeys, values), table.Name).
			WithHint("first rewrite it with INSERT OVERWRITE TABLE %s PARTITION (...) SELECT ... FROM %[1]s", table.Name)
	}
	location := folder.Storage.Location
	folder.Storage = table.Storage
	folder.Storage.Location = location
	return folder, nil
}

func (s *Statement) folderOrNew(table *catalog.Table, values []string) (Folder, error) {
	if len(table.PartitionKeys) == 0 {
		return WholeTable(table), nil
	}
	switch partition, err := s.FindPartition(table, values); {
	case err != nil:
		return Folder{}, err
	case partition != nil:
		return *partition, nil
	}
	partition, err := s.NewPartition(table, values, "")
	if err == nil {
		err = s.CheckUnclaimed(table, values, partition.Storage.Location)
	}
	return partition, err
}

// readsAlike reports whether files that were written as old says give the same rows when read as a table says.
func (s *Statement) readsAlike(table *catalog.Table, old *catalog.Storage) bool {
	current, container := &table.Storage, formats.Container(old.Format.InputFormat)
	if container != formats.Container(current.Format.InputFormat) || old.Format.SerDe != current.Format.SerDe {
		return false
	}
	common := min(len(old.Columns), len(current.Columns))
	before, after := old.Columns[:common], current.Columns[:common]
	switch {
	case !slices.Equal(schema.Names(before), schema.Names(after)) && formats.ByName(current.Format, s.Schema(table, current)):
		return false
	case container == "PARQUET" || container == "ORC" || container == "AVRO":
		return true
	case old.Format.SerDe == formats.LazyBinaryColumnarSerDe:
		return slices.EqualFunc(before, after, func(a, b catalog.Column) bool { return a.Type.Equal(b.Type) })
	default:
		return maps.Equal(old.Format.Properties, current.Format.Properties)
	}
}

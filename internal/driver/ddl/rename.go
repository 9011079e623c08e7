package ddl

import (
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/query"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/warehouse"
)

// moveFolder renames the folder of a table or a partition, to which the statement gives a new location.
func moveFolder(s *session.Statement, from, to catalog.Location) error {
	if from == to {
		return nil
	}
	if taken, err := s.Warehouse.Exists(to); err != nil {
		return err
	} else if taken {
		return session.Refuse(0, "the new location %s already exists", to).WithHint("move or remove it with dfs first")
	}
	if present, err := s.Warehouse.Exists(from); err != nil {
		return err
	} else if !present {
		s.Change.Mkdir(to)
		return s.Warehouse.CheckReadable(from)
	}
	return s.Change.Relocate(s.Ctx, from, to)
}

// RenameTable does RENAME TO. A managed table that is where its name put it takes its folder along.
func RenameTable(s *session.Statement, table *catalog.Table, name hiveql.TableName) error {
	source, err := s.NeedDatabase(hiveql.Ident{Name: table.Database}, session.Read)
	if err != nil {
		return err
	}
	target, err := ClaimName(s, name, table.Temporary, false)
	if err != nil {
		return err
	}
	oldParent, err := s.FolderOf(source)
	if err != nil {
		return err
	}
	newParent, err := s.FolderOf(target)
	if err != nil {
		return err
	}
	from, to := warehouse.Join(oldParent, schema.FolderName(table.Name)), warehouse.Join(newParent, schema.FolderName(name.Name))
	table.Database, table.Name = target.Name, name.Name
	if table.Kind != catalog.Managed || table.Storage.Location != from {
		return nil
	}
	partitions, err := s.Registered(table)
	if err != nil {
		return err
	}
	table.Storage.Location = to
	for i := range partitions {
		if location := &partitions[i].Storage.Location; warehouse.Within(*location, from) {
			*location = warehouse.Join(to, strings.TrimPrefix(string(*location), string(from)))
		}
	}
	s.PutPartitions(table, partitions...)
	return moveFolder(s, from, to)
}

// renamePartition does RENAME TO PARTITION.
func renamePartition(s *session.Statement, table *catalog.Table, spec hiveql.PartitionSpec, rename *hiveql.RenamePartition) error {
	if spec == nil {
		return session.Refuse(0, "RENAME TO PARTITION needs the partition to rename").At(rename.To[0].Pos).
			WithHint("ALTER TABLE %s PARTITION (...) RENAME TO PARTITION (...)", table.Name)
	}
	partition, err := s.NeedPartition(table, spec)
	if err != nil {
		return err
	}
	values, err := s.Values(table, rename.To)
	if err != nil {
		return err
	}
	if err := checkKeys(s, table, *partition, values); err != nil {
		return err
	}
	return RenamePartition(s, table, *partition, values)
}

// checkKeys refuses to give a partition values with which its rows would break a constraint on a key.
func checkKeys(s *session.Statement, table *catalog.Table, partition catalog.Partition, values []string) error {
	keyed := *table
	keyed.Constraints = slices.DeleteFunc(slices.Clone(table.Constraints), func(c catalog.Constraint) bool {
		named := slices.Concat(c.Columns, hiveql.ColumnsIn(c.Expression))
		return !slices.ContainsFunc(table.PartitionKeys, func(key catalog.Column) bool { return slices.Contains(named, key.Name) })
	})
	if !keyed.HasChecks() {
		return nil
	}
	files, err := query.FilesOf(s, &keyed, partition)
	if err != nil {
		return err
	}
	files.Folder.Values = values
	return files.CheckRows(s)
}

// RenamePartition gives a partition other values. A managed table's takes its folder along.
func RenamePartition(s *session.Statement, table *catalog.Table, partition catalog.Partition, values []string) error {
	s.DropPartitions(table, partition)
	partition.Values = values
	return transfer(s, table, table, partition, table.Kind == catalog.Managed)
}

// transfer adds a partition that was just dropped from source to table, and if asked moves its files to Hive's
// folder for it. A host folder that the user named, and that holds files of theirs, stays where it is.
func transfer(s *session.Statement, source, table *catalog.Table, partition catalog.Partition, moveFiles bool) error {
	if existing, err := s.FindPartition(table, partition.Values); err != nil {
		return err
	} else if existing != nil {
		return partitionExists(table, partition.Values)
	}
	from := partition.Storage.Location
	if moveFiles && !warehouse.Within(from, source.Storage.Location) {
		foreign, err := s.Warehouse.HoldsForeign(from)
		if err != nil {
			return err
		}
		if moveFiles = !foreign; foreign {
			s.Noticef("The partition stays in %s, which holds files that hivelite did not write", from)
		}
	}
	if moveFiles {
		var err error
		if partition.Storage.Location, err = warehouse.PartitionLocation(table, partition.Values); err != nil {
			return err
		}
	}
	partition.Properties = schema.Touched(partition.Properties, s.Now)
	s.PutPartitions(table, partition)
	return moveFolder(s, from, partition.Storage.Location)
}

// exchangePartitions moves partitions, with their folders, from another table to this one.
func exchangePartitions(s *session.Statement, table *catalog.Table, exchange *hiveql.ExchangePartition) error {
	source, err := s.NeedTable(exchange.From, session.Write)
	if err != nil {
		return err
	}
	if source.Kind == catalog.View || !sameColumns(source.Storage.Columns, table.Storage.Columns) || !sameColumns(source.PartitionKeys, table.PartitionKeys) {
		return session.Refuse(codeUnlikeTables, "Tables have incompatible schemas and their partitions cannot be exchanged.").At(exchange.From.Pos)
	}
	partitions, err := s.Folders(source, exchange.Spec)
	if err != nil {
		return err
	}
	for _, key := range source.PartitionKeys[:min(len(exchange.Spec), len(source.PartitionKeys))] {
		if !slices.ContainsFunc(exchange.Spec, func(entry hiveql.PartitionValue) bool { return entry.Key == key.Name && entry.Value != nil }) {
			return session.Refuse(codeGapInSpec, "Partition values specified are not continuous: %s needs a value", key.Name).At(exchange.Spec[0].Pos)
		}
	}
	s.DropPartitions(source, partitions...)
	for _, partition := range partitions {
		if table.HasChecks() {
			files, err := query.FilesOf(s, table, partition)
			if err == nil {
				err = files.CheckRows(s)
			}
			if err != nil {
				return err
			}
		}
		if err := transfer(s, source, table, partition, true); err != nil {
			return err
		}
	}
	return nil
}

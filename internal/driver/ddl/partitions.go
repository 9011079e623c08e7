package ddl

import (
	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/warehouse"
)

func partitionExists(table *catalog.Table, values []string) *diag.Error {
	return session.Refuse(session.CodePartitionExists, "Partition already exists: %s/%s", table.FullName(),
		warehouse.PartitionName(table.PartitionKeys, values))
}

func addPartitions(s *session.Statement, table *catalog.Table, add *hiveql.AddPartitions) error {
	var added []catalog.Partition
	named := map[string]bool{}
	for _, clause := range add.Partitions {
		values, err := s.Values(table, clause.Spec)
		if err != nil {
			return err
		}
		existing, err := s.FindRegistered(table, values)
		if err != nil {
			return err
		}
		name := warehouse.PartitionName(table.PartitionKeys, values)
		if existing != nil || named[name] {
			if add.IfNotExists {
				continue
			}
			return partitionExists(table, values).At(clause.Spec[0].Pos)
		}
		partition, err := newPartition(s, table, values, clause)
		if err != nil {
			return err
		}
		named[name], added = true, append(added, partition)
	}
	s.PutPartitions(table, added...)
	return nil
}

func newPartition(s *session.Statement, table *catalog.Table, values []string, clause hiveql.NewPartition) (catalog.Partition, error) {
	partition, err := s.NewPartition(table, values, "")
	switch {
	case err != nil:
	case table.Kind == catalog.View && clause.Location != "":
		err = session.Refuse(0, "LOCATION clause illegal for view partition").At(clause.Spec[0].Pos)
	case clause.Location != "":
		partition.Storage.Location, err = resolveLocation(s, table, clause.Location, true)
	case table.Kind != catalog.View:
		if err = s.CheckUnclaimed(table, values, partition.Storage.Location); err == nil {
			err = makeFolder(s, partition.Storage.Location)
		}
	}
	return partition, err
}

func dropPartitions(s *session.Statement, table *catalog.Table, drop *hiveql.DropPartitions) error {
	dropped := map[string]bool{}
	for _, spec := range drop.Specs {
		for _, entry := range spec {
			if entry.Value == nil {
				return session.Refuse(0, "DROP PARTITION needs a value for %s", entry.Key).At(entry.Pos)
			}
		}
		partitions, err := s.Matching(table, spec)
		if err != nil {
			return err
		}
		if len(partitions) == 0 && !mayBeMissing(s, drop.IfExists) {
			return session.NoPartition(spec)
		}
		s.DropPartitions(table, partitions...)
		for _, partition := range partitions {
			name := warehouse.PartitionName(table.PartitionKeys, partition.Values)
			if dropped[name] {
				continue
			}
			if dropped[name] = true; table.Kind == catalog.Managed {
				s.Change.Drop(partition.Storage.Location)
			}
			s.Noticef("Dropped the partition %s", name)
		}
	}
	return nil
}

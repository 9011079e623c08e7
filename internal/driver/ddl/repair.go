package ddl

import (
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/warehouse"
)

// Repair runs MSCK: it lists where a table's partitions and its folders differ, and with REPAIR mends that.
func Repair(s *session.Statement, repair *hiveql.Repair) error {
	table, err := s.NeedTable(repair.Table, session.Access(repair.Apply))
	if err != nil || table.Kind == catalog.View || len(table.PartitionKeys) == 0 {
		return err
	}
	if err := s.Warehouse.CheckReadable(table.Storage.Location); err != nil {
		return err
	}
	unknown, err := s.Unregistered(table)
	if err == nil {
		unknown, err = s.Among(unknown, table, repair.Partition)
	}
	if err != nil {
		return err
	}
	missing, err := withoutFolders(s, table, repair.Partition)
	if err != nil {
		return err
	}
	unknownNames, missingNames := folderNames(table, unknown), folderNames(table, missing)
	var lines []string
	if len(unknown) > 0 {
		lines = append(lines, "Partitions not in metastore:\t"+strings.Join(unknownNames, "\t"))
	}
	if len(missing) > 0 {
		lines = append(lines, "Partitions missing from filesystem:\t"+strings.Join(missingNames, "\t"))
	}
	if repair.Apply && repair.Drop {
		s.DropPartitions(table, missing...)
		for _, name := range missingNames {
			lines = append(lines, "Repair: Dropped partition from metastore "+name)
		}
	}
	if repair.Apply && repair.Add {
		s.PutPartitions(table, unknown...)
		for _, name := range unknownNames {
			lines = append(lines, "Repair: Added partition to metastore "+name)
		}
	}
	s.PrintOutcome(lines)
	return nil
}

// withoutFolders returns the registered partitions that match a PARTITION clause and whose folder is gone.
func withoutFolders(s *session.Statement, table *catalog.Table, spec hiveql.PartitionSpec) ([]catalog.Partition, error) {
	registered, err := s.Registered(table)
	if err != nil {
		return nil, err
	}
	var missing []catalog.Partition
	for _, partition := range registered {
		present, err := s.Warehouse.Exists(partition.Storage.Location)
		if err != nil {
			return nil, err
		}
		if !present {
			missing = append(missing, partition)
		}
	}
	return s.Among(missing, table, spec)
}

// folderNames returns "table:key=value" for each partition, spelled as its folder is if that is in the table's.
func folderNames(table *catalog.Table, partitions []catalog.Partition) []string {
	names := make([]string, len(partitions))
	for i, partition := range partitions {
		name, inside := strings.CutPrefix(string(partition.Storage.Location), string(table.Storage.Location)+"/")
		if !inside || !strings.Contains(name, "=") {
			name = warehouse.PartitionName(table.PartitionKeys, partition.Values)
		}
		names[i] = table.Name + ":" + name
	}
	slices.Sort(names)
	return names
}

package session

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/schema"
	"hivelite/internal/metastore"
	"hivelite/internal/warehouse"
)

func byValues(a, b catalog.Partition) int { return slices.Compare(a.Values, b.Values) }

// Registered returns the partitions in the catalog, in the order of their values.
func (s *Session) Registered(table *catalog.Table) ([]catalog.Partition, error) {
	return s.registered(table, catalog.PartitionFilter{})
}

func (s *Session) registered(table *catalog.Table, filter catalog.PartitionFilter) (partitions []catalog.Partition, err error) {
	if table.Temporary {
		partitions = s.temporaryOf(table).allPartitions()
	} else if partitions, err = s.Warehouse.Catalog().Partitions(table, filter); err != nil {
		return nil, err
	}
	return withPrefix(partitions, filter.Prefix), nil
}

func withPrefix(partitions []catalog.Partition, prefix []string) []catalog.Partition {
	return slices.DeleteFunc(partitions, func(p catalog.Partition) bool { return !slices.Equal(p.Values[:len(prefix)], prefix) })
}

// Partitions is Registered, with the folders that are not if the table has discover.partitions. It leaves
// out those without the filter's prefix, and perhaps those outside its range.
func (s *Statement) Partitions(table *catalog.Table, filter catalog.PartitionFilter) ([]catalog.Partition, error) {
	partitions, err := s.registered(table, filter)
	if err != nil || !Discovers(table) {
		return partitions, err
	}
	found, err := s.discover(table)
	partitions = append(partitions, withPrefix(slices.Clone(found), filter.Prefix)...)
	slices.SortFunc(partitions, byValues)
	return partitions, err
}

// FindPartition returns the one of Partitions that has the given values, or nil.
func (s *Statement) FindPartition(table *catalog.Table, values []string) (*catalog.Partition, error) {
	partition, err := s.FindRegistered(table, values)
	if err != nil || partition != nil || !Discovers(table) {
		return partition, err
	}
	found, err := s.discover(table)
	if i, ok := slices.BinarySearchFunc(found, catalog.Partition{Values: values}, byValues); ok {
		partition = new(found[i])
	}
	return partition, err
}

// FindRegistered returns the one of Registered that has the given values, or nil.
func (s *Statement) FindRegistered(table *catalog.Table, values []string) (*catalog.Partition, error) {
	if !table.Temporary {
		return s.Warehouse.Catalog().Partition(table, values)
	}
	t := s.temporaryOf(table)
	if partition, ok := t.partitions[t.name(values)]; ok {
		return &partition, nil
	}
	return nil, nil
}

// NewPartition returns a partition that is kept as its table now says, in Hive's folder for it if
// location is empty. It is not yet in the catalog.
func (s *Statement) NewPartition(table *catalog.Table, values []string, location catalog.Location) (partition catalog.Partition, err error) {
	if location == "" && table.Kind != catalog.View {
		location, err = warehouse.PartitionLocation(table, values)
	}
	partition = catalog.Partition{Values: values, Created: s.Now, Storage: table.Storage, Properties: schema.Touched(nil, s.Now)}
	partition.Storage.Location = location
	return partition, err
}

// PutPartitions adds partitions at commit, in place of any with the same values.
func (s *Statement) PutPartitions(table *catalog.Table, partitions ...catalog.Partition) {
	if len(partitions) > 0 {
		s.defined.partitions = append(s.defined.partitions, partitionsOf{table, partitions})
		s.edit(table, func(tx metastore.Tx) error { return tx.PutPartitions(table, partitions...) }, func(t *temporary) { t.put(partitions) })
	}
}

// DropPartitions takes partitions out of the catalog at commit. Their files stay.
func (s *Statement) DropPartitions(table *catalog.Table, partitions ...catalog.Partition) {
	if len(partitions) > 0 {
		s.edit(table, func(tx metastore.Tx) error { return tx.DropPartitions(table, partitions...) }, func(t *temporary) { t.drop(partitions) })
	}
}

// Folder is a partition, or the whole of a table that has no partition keys: some files that are kept in
// one way, with properties of their own. That of a whole table has no Values.
type Folder = catalog.Partition

// WholeTable returns the one folder of a table that has no partition keys.
func WholeTable(table *catalog.Table) Folder {
	return Folder{Created: table.Created, Storage: table.Storage, Properties: table.Properties}
}

// PutFolders stores the storage and properties of a table's folders at commit.
func (s *Statement) PutFolders(table *catalog.Table, folders ...Folder) {
	s.defined.filled = append(s.defined.filled, table)
	if len(table.PartitionKeys) > 0 {
		s.PutPartitions(table, folders...)
		return
	}
	for _, folder := range folders {
		table.Storage, table.Properties = folder.Storage, folder.Properties
		s.UpdateTable(table)
	}
}

// FolderName names a table, or its partition with the given values, in a message.
func FolderName(table *catalog.Table, values []string) string {
	if len(values) == 0 {
		return table.FullName()
	}
	return table.FullName() + " partition " + warehouse.PartitionName(table.PartitionKeys, values)
}

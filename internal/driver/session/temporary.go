package session

import (
	"fmt"
	"maps"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/schema"
	"hivelite/internal/hiveql"
	"hivelite/internal/metastore"
	"hivelite/internal/warehouse"
)

// temporary is a table that only its connection sees. Its ID is negative.
type temporary struct {
	table      catalog.Table
	partitions map[string]catalog.Partition // by name
	dropped    bool
}

// temporaryEdit is what a statement does to a temporary table if it commits.
type temporaryEdit struct {
	table *catalog.Table
	apply func(*temporary)
}

// FindTemporary returns a temporary table, or nil.
func (s *Session) FindTemporary(name hiveql.TableName) *catalog.Table {
	for _, table := range s.Temporaries(s.DatabaseOr(name.Database)) {
		if table.Name == name.Name {
			return table
		}
	}
	return nil
}

// Temporaries returns the temporary tables in a database.
func (s *Session) Temporaries(database string) []*catalog.Table {
	var tables []*catalog.Table
	for _, t := range s.temporaries {
		if table := t.table; table.Database == database {
			tables = append(tables, &table)
		}
	}
	return tables
}

// MakeTemporary marks a new table as temporary. Unless it has a folder, it gets one that goes when
// the connection ends.
func (s *Session) MakeTemporary(table *catalog.Table) error {
	s.temporariesMade++
	table.Temporary, table.ID = true, -s.temporariesMade
	if table.Storage.Location != "" {
		return nil
	}
	scratch, err := s.Warehouse.Scratch()
	table.Storage.Location = warehouse.Join(scratch, fmt.Sprintf("%s-%d", schema.FolderName(table.Name), s.temporariesMade))
	return err
}

func (s *Session) addTemporary(table *catalog.Table) {
	s.temporaries = append(s.temporaries, &temporary{table: *table, partitions: map[string]catalog.Partition{}})
}

// temporariesAfter returns the temporary tables as some edits leave them, without changing any.
func (s *Session) temporariesAfter(edits []temporaryEdit) []*temporary {
	if len(edits) == 0 {
		return s.temporaries
	}
	after := slices.Clone(s.temporaries)
	for _, edit := range edits {
		i := slices.IndexFunc(after, func(t *temporary) bool { return t.table.ID == edit.table.ID })
		if i < 0 {
			continue
		}
		if after[i] == s.temporaries[i] {
			after[i] = &temporary{table: after[i].table, partitions: maps.Clone(after[i].partitions)}
		}
		edit.apply(after[i])
	}
	return slices.DeleteFunc(after, func(t *temporary) bool { return t.dropped })
}

// tenantsAfter returns the folders that the temporary tables use after some edits.
func (s *Session) tenantsAfter(edits []temporaryEdit) (tenants []metastore.Tenant) {
	for _, t := range s.temporariesAfter(edits) {
		add := func(location catalog.Location) {
			tenants = append(tenants, metastore.Tenant{Table: t.table.FullName(), Location: location})
		}
		add(t.table.Storage.Location)
		for _, partition := range t.partitions {
			add(partition.Storage.Location)
		}
	}
	return tenants
}

func (s *Session) tenants() []metastore.Tenant { return s.tenantsAfter(nil) }

// temporaryOf returns what is kept of a temporary table, which is nothing until it is committed.
func (s *Session) temporaryOf(table *catalog.Table) *temporary {
	for _, t := range s.temporaries {
		if t.table.ID == table.ID {
			return t
		}
	}
	return &temporary{table: *table}
}

func (t *temporary) name(values []string) string {
	return warehouse.PartitionName(t.table.PartitionKeys, values)
}

func (t *temporary) allPartitions() []catalog.Partition {
	return slices.SortedFunc(maps.Values(t.partitions), byValues)
}

func (t *temporary) put(partitions []catalog.Partition) {
	for _, partition := range partitions {
		t.partitions[t.name(partition.Values)] = partition
	}
}

func (t *temporary) drop(partitions []catalog.Partition) {
	for _, partition := range partitions {
		delete(t.partitions, t.name(partition.Values))
	}
}

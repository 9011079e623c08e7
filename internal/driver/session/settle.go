package session

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/schema"
)

// definitions are the tables, views and partitions that a statement is about to store.
type definitions struct {
	found      []catalog.Table // as they were when the statement looked them up
	tables     []*catalog.Table
	partitions []partitionsOf
	filled     []*catalog.Table // whose folders may get files
}

type partitionsOf struct {
	table *catalog.Table
	list  []catalog.Partition
}

func (d *definitions) addTable(table *catalog.Table) {
	if !slices.Contains(d.tables, table) {
		d.tables = append(d.tables, table)
	}
}

// before returns a table as the statement found it, or an empty one if it is new.
func (d *definitions) before(table *catalog.Table) *catalog.Table {
	for i := range d.found {
		if d.found[i].ID == table.ID {
			return &d.found[i]
		}
	}
	return &catalog.Table{}
}

// settle is the last step before a commit, which every definition passes whatever statement or call made it. It keeps
// Spark's copy of a table's definition true, and refuses what a confined connection may not store.
func (s *Statement) settle() error {
	for _, table := range s.defined.filled {
		if s.Change.AddsFiles() && schema.ForgetSparkBuckets(table) {
			s.UpdateTable(table)
			s.Warnf("only Spark can keep them", "%s no longer has the buckets that Spark gave it", table.Name)
		}
	}
	for _, table := range s.defined.tables {
		before := s.defined.before(table)
		if err := schema.FollowInSpark(before, table, s.Warehouse.ForeignPath); err != nil {
			return err
		}
	}
	if !s.Settings.Confined() {
		return nil
	}
	for _, table := range s.defined.tables {
		if err := s.confineTable(s.defined.before(table), table); err != nil {
			return err
		}
	}
	for _, partitions := range s.defined.partitions {
		if err := s.confinePartitions(partitions.table, partitions.list); err != nil {
			return err
		}
	}
	return nil
}

package session

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/schema"
	"hivelite/internal/planner"
	"hivelite/internal/warehouse"
)

// maxStrays is how many skipped folders a statement names. More would bury its result.
const maxStrays = 20

// Discovers reports whether a table's key=value folders count as partitions without being registered.
func Discovers(table *catalog.Table) bool {
	return table.Kind != catalog.View && schema.IsTrue(table.Properties, schema.Discover)
}

// discover is Unregistered, done once for a statement.
func (s *Statement) discover(table *catalog.Table) ([]catalog.Partition, error) {
	found, ok := s.discovered[table.ID]
	if ok {
		return found, nil
	}
	found, err := s.Unregistered(table)
	if err != nil {
		return nil, err
	}
	if s.discovered == nil {
		s.discovered = map[int64][]catalog.Partition{}
	}
	s.discovered[table.ID] = found
	return found, nil
}

// Unregistered returns, in the order of their values, a partition for each key=value folder of a table
// that the catalog lacks. It warns of the files and folders that it has to skip.
func (s *Statement) Unregistered(table *catalog.Table) ([]catalog.Partition, error) {
	folders, strays, err := s.Warehouse.PartitionFolders(table)
	if err != nil {
		return nil, err
	}
	registered, err := s.Registered(table)
	if err != nil {
		return nil, err
	}
	inUse := make(map[catalog.Location]bool, len(registered))
	byName := make(map[string]catalog.Location, len(folders))
	for _, partition := range registered {
		inUse[partition.Storage.Location] = true
		byName[warehouse.PartitionName(table.PartitionKeys, partition.Values)] = partition.Storage.Location
	}
	skipped := 0
	skip := func(location catalog.Location, reason string) {
		if skipped++; skipped <= maxStrays {
			s.Warnf("", "skipped %s: %s", location, reason)
		}
	}
	for _, stray := range strays {
		if !inUse[stray] {
			skip(stray, "it is not a key=value folder of "+table.Name)
		}
	}
	var found []catalog.Partition
	for _, folder := range folders {
		if inUse[folder.Location] {
			continue
		}
		values, err := s.CanonicalValues(table.PartitionKeys, folder.Values)
		if err != nil {
			skip(folder.Location, err.Error())
			continue
		}
		name := warehouse.PartitionName(table.PartitionKeys, values)
		if other, taken := byName[name]; taken {
			skip(folder.Location, "the partition "+name+" is at "+string(other))
			continue
		}
		partition, err := s.NewPartition(table, values, folder.Location)
		if err != nil {
			return nil, err
		}
		byName[name], found = folder.Location, append(found, partition)
	}
	if skipped > maxStrays {
		s.Warnf("", "skipped %d more files and folders", skipped-maxStrays)
	}
	slices.SortFunc(found, byValues)
	return found, nil
}

// CanonicalValues returns a partition's values as the catalog spells them for keys of these types.
func (s *Statement) CanonicalValues(keys []catalog.Column, texts []string) (values []string, err error) {
	values = make([]string, len(keys))
	for i, key := range keys {
		if values[i], err = planner.CanonicalValue(s.Env(), key, texts[i]); err != nil {
			return nil, err
		}
	}
	return values, nil
}

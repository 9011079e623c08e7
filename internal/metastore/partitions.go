package metastore

import (
	"maps"
	"slices"
	"time"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
)

const selectPartitions = "SELECT key_values, created, location, layout_id, properties FROM partitions WHERE table_id = ?1"

// Partitions returns, in the order of their values as text, the partitions that pass the filter and
// perhaps some others, so the caller still tests each. It is an index lookup for keys of integer,
// string, varchar and date types.
//
// The partitions share the slices and maps of their Storage: replace those, do not modify them.
func (s *Store) Partitions(t *catalog.Table, filter catalog.PartitionFilter) ([]catalog.Partition, error) {
	low, high := bounds(filter, t.PartitionKeys)
	partitions, err := s.partitions(selectPartitions+" AND search_key BETWEEN ?2 AND ?3 UNION ALL "+selectPartitions+" AND search_key = ?4",
		t.ID, low, high, []byte{irregular})
	slices.SortFunc(partitions, func(a, b catalog.Partition) int { return slices.Compare(a.Values, b.Values) })
	return partitions, err
}

// Partition returns the partition whose values are spelled exactly so, or nil.
func (s *Store) Partition(t *catalog.Table, values []string) (*catalog.Partition, error) {
	partitions, err := s.partitions(selectPartitions+" AND search_key = ?2 AND key_values = ?3",
		t.ID, searchKey(t.PartitionKeys, values), encodeStrings(values))
	if len(partitions) == 0 {
		return nil, err
	}
	return &partitions[0], err
}

// CountPartitions returns how many partitions a table has. It visits each of them.
func (s *Store) CountPartitions(t *catalog.Table) (int, error) {
	counts, err := column[int](s, "SELECT count(*) FROM partitions WHERE table_id = ?", t.ID)
	if err != nil {
		return 0, err
	}
	return counts[0], nil
}

// HasPartitions reports whether a table has any partition.
func (s *Store) HasPartitions(t *catalog.Table) (bool, error) {
	found, err := column[int](s, "SELECT 1 FROM partitions WHERE table_id = ? LIMIT 1", t.ID)
	return len(found) > 0, err
}

func (s *Store) partitions(query string, args ...any) ([]catalog.Partition, error) {
	var (
		partitions                   []catalog.Partition
		layoutIDs                    []int64
		values, location, properties string
		created, layoutID            int64
	)
	err := s.each(query, args, []any{&values, &created, &location, &layoutID, &properties}, func() (fault error) {
		partitions = append(partitions, catalog.Partition{
			Values:     decode(values, (*wordReader).strings, &fault),
			Created:    time.Unix(created, 0),
			Storage:    catalog.Storage{Location: catalog.Location(location)},
			Properties: decode(properties, (*wordReader).properties, &fault),
		})
		layoutIDs = append(layoutIDs, layoutID)
		return fault
	})
	if err != nil {
		return nil, err
	}
	layouts := map[int64]catalog.Storage{}
	for i, id := range layoutIDs {
		storage, ok := layouts[id]
		if !ok {
			if storage, err = s.layout(id); err != nil {
				return nil, err
			}
			layouts[id] = storage
		}
		storage.Location = partitions[i].Storage.Location
		partitions[i].Storage = storage
	}
	return partitions, nil
}

func (s *Store) layout(id int64) (catalog.Storage, error) {
	texts, err := column[string](s, "SELECT layout FROM layouts WHERE id = ?", id)
	if err != nil {
		return catalog.Storage{}, err
	}
	if len(texts) == 0 {
		return catalog.Storage{}, s.failure(errDamaged)
	}
	storage := decode(texts[0], (*wordReader).layout, &err)
	return storage, s.failure(err)
}

// PutPartitions adds partitions to a table, replacing any that have the same values.
func (tx Tx) PutPartitions(t *catalog.Table, partitions ...catalog.Partition) error {
	var layoutID int64
	for i := range partitions {
		p := &partitions[i]
		if len(p.Values) != len(t.PartitionKeys) {
			return diag.Errorf(diag.Internal, "a partition of %s has %d values for %d keys", t.FullName(), len(p.Values), len(t.PartitionKeys))
		}
		if i == 0 || !sameLayout(&partitions[i-1].Storage, &p.Storage) {
			var err error
			if layoutID, err = tx.shareLayout(t, encodeLayout(&p.Storage)); err != nil {
				return err
			}
		}
		err := tx.exec("REPLACE INTO partitions VALUES (?, ?, ?, ?, ?, ?, ?)", t.ID, searchKey(t.PartitionKeys, p.Values),
			encodeStrings(p.Values), p.Created.Unix(), string(p.Storage.Location), layoutID, encodeProperties(p.Properties))
		if err != nil {
			return err
		}
	}
	return nil
}

// sameLayout is a quick test that two storages differ in location at most. It knows columns to be the
// same only if they are one slice, which is how partitions are made and fetched.
func sameLayout(a, b *catalog.Storage) bool {
	return len(a.Columns) == len(b.Columns) && (len(a.Columns) == 0 || &a.Columns[0] == &b.Columns[0]) &&
		a.Format.InputFormat == b.Format.InputFormat && a.Format.OutputFormat == b.Format.OutputFormat &&
		a.Format.SerDe == b.Format.SerDe && maps.Equal(a.Format.Properties, b.Format.Properties) &&
		a.Buckets.Count == b.Buckets.Count && slices.Equal(a.Buckets.Columns, b.Buckets.Columns) &&
		slices.Equal(a.Buckets.SortedBy, b.Buckets.SortedBy)
}

// shareLayout returns the ID under which a table's partitions share a layout.
func (tx Tx) shareLayout(t *catalog.Table, layout string) (int64, error) {
	ids, err := column[int64](tx.Store, "SELECT id FROM layouts WHERE table_id = ? AND layout = ?", t.ID, layout)
	if err == nil && len(ids) == 0 {
		ids, err = column[int64](tx.Store, "INSERT INTO layouts (table_id, layout) VALUES (?, ?) RETURNING id", t.ID, layout)
	}
	if err != nil {
		return 0, err
	}
	return ids[0], nil
}

// DropPartitions removes the partitions of a table that have the values of these.
func (tx Tx) DropPartitions(t *catalog.Table, partitions ...catalog.Partition) error {
	for _, p := range partitions {
		err := tx.exec("DELETE FROM partitions WHERE table_id = ? AND search_key = ? AND key_values = ?",
			t.ID, searchKey(t.PartitionKeys, p.Values), encodeStrings(p.Values))
		if err != nil {
			return err
		}
	}
	return nil
}

package metastore

import "hivelite/internal/catalog"

// IsLocation reports whether a folder is the location of a table or of a partition.
func (s *Store) IsLocation(folder catalog.Location) (bool, error) {
	found, err := column[int](s, "SELECT 1 FROM tables WHERE location = ?1 UNION ALL SELECT 1 FROM partitions WHERE location = ?1 LIMIT 1", string(folder))
	return len(found) > 0, err
}

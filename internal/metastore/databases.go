package metastore

import "hivelite/internal/catalog"

// DefaultDatabase is in every catalog. Its Location is empty: it is wherever the warehouse folder is.
const DefaultDatabase = "default"

// Databases returns the names of all databases, in order.
func (s *Store) Databases() ([]string, error) {
	return column[string](s, "SELECT name FROM databases ORDER BY name")
}

// Database returns a database, or nil if there is none of that name.
func (s *Store) Database(name string) (*catalog.Database, error) {
	var found *catalog.Database
	var properties string
	d := catalog.Database{Name: name}
	err := s.each("SELECT comment, location, owner, owner_kind, properties FROM databases WHERE name = ?", []any{name},
		[]any{&d.Comment, &d.Location, &d.Owner, &d.OwnerKind, &properties}, func() (fault error) {
			d.Properties = decode(properties, (*wordReader).properties, &fault)
			found = &d
			return fault
		})
	return found, err
}

// PutDatabase adds a database, or replaces the description of the one with its name.
func (tx Tx) PutDatabase(d *catalog.Database) error {
	return tx.exec("REPLACE INTO databases VALUES (?, ?, ?, ?, ?, ?)",
		d.Name, d.Comment, string(d.Location), d.Owner, d.OwnerKind, encodeProperties(d.Properties))
}

// DropDatabase removes a database with any tables that it still has.
func (tx Tx) DropDatabase(name string) error {
	ids, err := column[int64](tx.Store, "SELECT id FROM tables WHERE database = ?", name)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := tx.DropTable(&catalog.Table{ID: id}); err != nil {
			return err
		}
	}
	return tx.exec("DELETE FROM databases WHERE name = ?", name)
}

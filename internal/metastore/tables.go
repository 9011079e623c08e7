package metastore

import (
	"slices"
	"time"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
)

const (
	tableColumns = "database, name, kind, owner, created, location, layout, partition_keys, properties, view_text, view_database, skew, constraints"
	tableSlots   = "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?"
)

// TableNames returns the names of a database's tables and views, in order.
func (s *Store) TableNames(database string) ([]string, error) {
	return column[string](s, "SELECT name FROM tables WHERE database = ? ORDER BY name", database)
}

// Tables returns a database's tables and views, in the order of their names.
func (s *Store) Tables(database string) ([]*catalog.Table, error) {
	return s.tables("database = ? ORDER BY name", database)
}

// Table returns a table or view, or nil if there is none of that name. The caller may modify it.
func (s *Store) Table(database, name string) (*catalog.Table, error) {
	tables, err := s.tables("database = ? AND name = ?", database, name)
	if len(tables) == 0 {
		return nil, err
	}
	return tables[0], err
}

func (s *Store) tables(condition string, args ...any) ([]*catalog.Table, error) {
	var (
		tables                             []*catalog.Table
		row                                catalog.Table
		created                            int64
		location, layout, keys, properties string
		skew, constraints                  string
	)
	columns := []any{
		&row.ID, &row.Database, &row.Name, &row.Kind, &row.Owner, &created,
		&location, &layout, &keys, &properties, &row.ViewText, &row.ViewDatabase, &skew, &constraints,
	}
	err := s.each("SELECT id, "+tableColumns+" FROM tables WHERE "+condition, args, columns, func() (fault error) {
		t := row
		t.Created = time.Unix(created, 0)
		t.Storage = decode(layout, (*wordReader).layout, &fault)
		t.Storage.Location = catalog.Location(location)
		t.PartitionKeys = decode(keys, (*wordReader).columns, &fault)
		t.Properties = decode(properties, (*wordReader).properties, &fault)
		t.Skew = decode(skew, (*wordReader).skew, &fault)
		t.Constraints = decode(constraints, (*wordReader).constraints, &fault)
		tables = append(tables, &t)
		return fault
	})
	if err != nil {
		return nil, err
	}
	return tables, nil
}

func tableValues(t *catalog.Table) []any {
	return []any{
		t.Database, t.Name, int64(t.Kind), t.Owner, t.Created.Unix(), string(t.Storage.Location), encodeLayout(&t.Storage),
		encodeColumns(t.PartitionKeys), encodeProperties(t.Properties), t.ViewText, t.ViewDatabase,
		encodeSkew(t.Skew), encodeConstraints(t.Constraints),
	}
}

// CreateTable adds a table or view, and sets its ID.
func (tx Tx) CreateTable(t *catalog.Table) error {
	t.ID = 0
	if err := tx.checkName(t); err != nil {
		return err
	}
	ids, err := column[int64](tx.Store, "INSERT INTO tables ("+tableColumns+") VALUES ("+tableSlots+") RETURNING id", tableValues(t)...)
	if err == nil {
		t.ID = ids[0]
	}
	return err
}

// UpdateTable replaces the description of the table with t's ID, which may rename it. Its partitions
// keep their own storage.
func (tx Tx) UpdateTable(t *catalog.Table) error {
	old, err := tx.tables("id = ?", t.ID)
	if err != nil {
		return err
	}
	if len(old) == 0 {
		return diag.Errorf(diag.Execution, "table %s no longer exists", t.FullName())
	}
	if err := tx.checkName(t); err != nil {
		return err
	}
	err = tx.exec("UPDATE tables SET ("+tableColumns+") = ("+tableSlots+") WHERE id = ?", append(tableValues(t), t.ID)...)
	sameType := func(a, b catalog.Column) bool { return a.Type.Equal(b.Type) }
	if err != nil || slices.EqualFunc(old[0].PartitionKeys, t.PartitionKeys, sameType) {
		return err
	}
	// Search keys depend on the types of the partition keys.
	partitions, err := tx.Partitions(old[0], catalog.PartitionFilter{})
	if err != nil {
		return err
	}
	if err := tx.exec("DELETE FROM partitions WHERE table_id = ?", t.ID); err != nil {
		return err
	}
	return tx.PutPartitions(t, partitions...)
}

// checkName refuses a name that another table has, or a database that does not exist.
func (tx Tx) checkName(t *catalog.Table) error {
	database, err := tx.Database(t.Database)
	if err != nil {
		return err
	}
	if database == nil {
		return diag.Errorf(diag.Semantic, "Database does not exist: %s", t.Database).WithCode(10072)
	}
	rivals, err := column[int64](tx.Store, "SELECT id FROM tables WHERE database = ? AND name = ? AND id != ?", t.Database, t.Name, t.ID)
	if len(rivals) > 0 {
		return diag.Errorf(diag.Execution, "Table %s already exists", t.FullName())
	}
	return err
}

// DropTable removes a table or view with its partitions.
func (tx Tx) DropTable(t *catalog.Table) error {
	for _, rows := range []string{"partitions WHERE table_id", "layouts WHERE table_id", "tables WHERE id"} {
		if err := tx.exec("DELETE FROM "+rows+" = ?", t.ID); err != nil {
			return err
		}
	}
	return nil
}

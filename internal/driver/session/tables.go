package session

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/hiveql"
	"hivelite/internal/metastore"
	"hivelite/internal/warehouse"
)

// Hive's error numbers for names that name nothing, and for names that are taken.
const (
	CodeNoTable         = 10001
	CodeNoPartition     = 10006
	CodeNoDatabase      = 10072
	CodeTableExists     = 10073
	CodePartitionExists = 10118
	CodeDatabaseExists  = 10242
)

// FindDatabase locks and returns a database, or nil if there is none of that name.
func (s *Statement) FindDatabase(name string, access Access) (*catalog.Database, error) {
	if err := s.lock(warehouse.Lock{Database: name}, access); err != nil {
		return nil, err
	}
	return s.Warehouse.Catalog().Database(name)
}

// NeedDatabase is FindDatabase for one that must exist. An empty name is the current database.
func (s *Statement) NeedDatabase(name hiveql.Ident, access Access) (*catalog.Database, error) {
	name.Name = s.DatabaseOr(name.Name)
	database, err := s.FindDatabase(name.Name, access)
	if err != nil || database != nil {
		return database, err
	}
	names, _ := s.Warehouse.Catalog().Databases() // only for the hint
	return nil, Refuse(CodeNoDatabase, "Database does not exist: %s", name.Name).At(name.Pos).Suggest(name.Name, names)
}

// NeedDatabaseOf returns the database that a table is or will be in.
func (s *Statement) NeedDatabaseOf(table hiveql.TableName) (*catalog.Database, error) {
	return s.NeedDatabase(hiveql.Ident{At: table.At, Name: table.Database}, Read)
}

// WarehouseFolder returns the folder that new databases go in. As in Hive, the one that the connection
// started with stays where it is when fs.defaultFS changes.
func (s *Session) WarehouseFolder() (catalog.Location, error) {
	written := s.Settings.Text(conf.WarehouseDir)
	if first := s.firstWarehouse; written == first.written && first.location != "" {
		return first.location, nil
	}
	return s.Warehouse.Resolve(written)
}

// FolderOf returns the folder that a database's new tables go in.
func (s *Session) FolderOf(database *catalog.Database) (catalog.Location, error) {
	if database.Location == "" {
		return s.WarehouseFolder()
	}
	return database.Location, nil
}

// FindTable locks and returns a table or a view, or nil. A temporary table hides a stored one. The
// caller may set the table's fields, but not modify the maps and slices that it holds.
func (s *Statement) FindTable(name hiveql.TableName, access Access) (table *catalog.Table, err error) {
	if table = s.FindTemporary(name); table == nil {
		table, err = s.FindStored(name, access)
	} else {
		s.defined.found = append(s.defined.found, *table)
	}
	if table != nil {
		s.Found = append(s.Found, table)
	}
	return table, err
}

// FindStored is FindTable without temporary tables.
func (s *Statement) FindStored(name hiveql.TableName, access Access) (*catalog.Table, error) {
	database := s.DatabaseOr(name.Database)
	if err := s.lock(warehouse.Lock{Database: database, Table: name.Name}, access); err != nil {
		return nil, err
	}
	table, err := s.Warehouse.Catalog().Table(database, name.Name)
	if table != nil {
		s.defined.found = append(s.defined.found, *table)
	}
	if err == nil && table != nil && table.Kind != catalog.View {
		s.followSchemaFile(table)
		err = s.LockFolder(table.Storage.Location, access)
	}
	return table, err
}

// NeedTable is FindTable for one that must exist.
func (s *Statement) NeedTable(name hiveql.TableName, access Access) (*catalog.Table, error) {
	table, err := s.FindTable(name, access)
	if err != nil || table != nil {
		return table, err
	}
	names, _ := s.TableNames(s.DatabaseOr(name.Database)) // only for the hint
	return nil, Refuse(CodeNoTable, "Table not found %s", name.Written()).At(name.Pos).Suggest(name.Name, names)
}

// TableNames returns the names of a database's tables, temporary tables and views, in order.
func (s *Session) TableNames(database string) ([]string, error) {
	names, err := s.Warehouse.Catalog().TableNames(database)
	for _, table := range s.Temporaries(database) {
		names = append(names, table.Name)
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

// CreateTable adds a table or a view at commit.
func (s *Statement) CreateTable(table *catalog.Table) {
	s.defined.addTable(table)
	if s.creating = table; table.Temporary {
		s.AfterCommit(func() { s.addTemporary(table) })
		return
	}
	s.Change.Edit(func(tx metastore.Tx) error { return tx.CreateTable(table) })
}

// IsCreating reports whether table is the one that this statement creates.
func (s *Statement) IsCreating(table *catalog.Table) bool { return table == s.creating }

// UpdateTable stores table, as it is at commit, in place of the one with its ID.
func (s *Statement) UpdateTable(table *catalog.Table) {
	s.defined.addTable(table)
	s.edit(table, func(tx metastore.Tx) error { return tx.UpdateTable(table) }, func(t *temporary) { t.table = *table })
}

// DropTable takes a table or a view out of the catalog at commit. Its files stay.
func (s *Statement) DropTable(table *catalog.Table) {
	s.edit(table, func(tx metastore.Tx) error { return tx.DropTable(table) }, func(t *temporary) { t.dropped = true })
}

// edit arranges for one of two edits, as table is kept in the metastore or in memory.
func (s *Statement) edit(table *catalog.Table, stored func(metastore.Tx) error, inMemory func(*temporary)) {
	if table.Temporary {
		s.pending = append(s.pending, temporaryEdit{table, inMemory})
	} else {
		s.Change.Edit(stored)
	}
}

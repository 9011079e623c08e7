// Package ddl runs the statements that create, change and drop databases, tables, views, partitions
// and macros. Each collects its edits in a session.Statement, whose commit makes them all or none.
package ddl

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/metastore"
	"hivelite/internal/warehouse"
)

// Use makes a database the current one.
func Use(s *session.Statement, use *hiveql.Use) error {
	database, err := s.NeedDatabase(use.Database, session.Read)
	if err == nil {
		s.AfterCommit(func() { s.Database = database.Name })
	}
	return err
}

// CreateDatabase runs CREATE DATABASE.
func CreateDatabase(s *session.Statement, create *hiveql.CreateDatabase) error {
	name := create.Name.Name
	if err := schema.CheckName("database", name, create.Name.Pos); err != nil {
		return err
	}
	switch existing, err := s.FindDatabase(name, session.Write); {
	case err != nil || existing != nil && create.IfNotExists:
		return err
	case existing != nil:
		return session.Refuse(session.CodeDatabaseExists, "Database %s already exists", name).At(create.Name.Pos)
	}
	location, err := s.WarehouseFolder()
	if location = warehouse.Join(location, schema.FolderName(name)+".db"); create.Location != "" {
		location, err = s.Warehouse.ResolveData(create.Location, "")
	}
	if err != nil {
		return err
	}
	putDatabase(s, &catalog.Database{
		Name: name, Comment: create.Comment, Location: location, Owner: s.User, OwnerKind: "USER", Properties: create.Properties,
	})
	return s.Change.Expect(location)
}

func putDatabase(s *session.Statement, database *catalog.Database) {
	s.Change.Edit(func(tx metastore.Tx) error { return tx.PutDatabase(database) })
}

// AlterDatabase runs ALTER DATABASE. A new location is for tables that are yet to be made.
func AlterDatabase(s *session.Statement, alter *hiveql.AlterDatabase) error {
	database, err := s.NeedDatabase(alter.Name, session.Write)
	if err != nil {
		return err
	}
	database.Properties = schema.Merged(database.Properties, alter.Properties)
	if alter.Owner != nil {
		database.Owner, database.OwnerKind = alter.Owner.Name, strings.ToUpper(alter.Owner.Kind)
	}
	if alter.Location != "" {
		database.Location, err = s.Warehouse.ResolveData(alter.Location, "")
	}
	putDatabase(s, database)
	return err
}

// DropDatabase runs DROP DATABASE.
func DropDatabase(s *session.Statement, drop *hiveql.DropDatabase) error {
	folders, err := ForgetDatabase(s, drop)
	for _, folder := range folders {
		s.Change.Drop(folder)
	}
	return err
}

// ForgetDatabase takes a database out of the catalog, and returns the folders that are to go with it.
func ForgetDatabase(s *session.Statement, drop *hiveql.DropDatabase) ([]catalog.Location, error) {
	if drop.Name.Name == metastore.DefaultDatabase {
		return nil, session.Refuse(0, "Can not drop default database").At(drop.Name.Pos)
	}
	if database, err := s.FindDatabase(drop.Name.Name, session.Write); err != nil || database == nil && drop.IfExists {
		return nil, err
	}
	database, err := s.NeedDatabase(drop.Name, session.Write)
	if err != nil {
		return nil, err
	}
	tables, err := s.Warehouse.Catalog().Tables(database.Name)
	if err != nil {
		return nil, err
	}
	if tables = append(tables, s.Temporaries(database.Name)...); len(tables) > 0 && !drop.Cascade {
		return nil, session.Refuse(0, "Database %s is not empty. One or more tables exist.", database.Name).At(drop.Name.Pos).
			WithHint("DROP DATABASE %s CASCADE drops them too", database.Name)
	}
	var dropped []catalog.Location
	for _, table := range tables {
		folders, err := FoldersOf(s, table)
		if err != nil {
			return nil, err
		}
		if s.DropTable(table); table.Kind == catalog.Managed {
			dropped = append(dropped, folders...)
		} else {
			spareFiles(s, table, folders)
		}
	}
	s.Change.Edit(func(tx metastore.Tx) error { return tx.DropDatabase(database.Name) })
	return ownFolders(s, database.Location, dropped)
}

// spareFiles keeps the files of an external table that goes with its database, whatever folder is dropped around them.
func spareFiles(s *session.Statement, table *catalog.Table, folders []catalog.Location) {
	for _, folder := range folders {
		if holds, err := s.Warehouse.HoldsFiles(folder); holds || err != nil { // its mount may not be given
			s.Change.Spare(metastore.Tenant{Table: table.FullName(), Location: folder})
		}
	}
}

// ownFolders returns the folders of a database's managed tables, and then the database's own if it holds nothing else.
func ownFolders(s *session.Statement, top catalog.Location, dropped []catalog.Location) ([]catalog.Location, error) {
	if _, err := s.Warehouse.HostPath(top); err != nil && s.Settings.Confined() {
		s.Warnf("", "%s was left in place: it is outside the home and the mounts", top)
		return dropped, nil
	}
	entries, err := s.Warehouse.List(top)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	dropped = append(dropped, top)
	for _, entry := range entries {
		if slices.Contains(dropped, entry.Location) {
			continue
		}
		holds, err := s.Warehouse.HoldsFiles(entry.Location)
		if err != nil {
			return nil, err
		}
		if holds {
			s.Warnf("", "%s was left in place: it holds %s, which is not a managed table's", top, entry.Name())
			dropped = dropped[:len(dropped)-1]
			break
		}
	}
	return dropped, nil
}

package hms

import (
	"cmp"

	api "github.com/beltran/gohive/hive_metastore"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/ddl"
	"hivelite/internal/driver/session"
	"hivelite/internal/driver/show"
	"hivelite/internal/hiveql"
	"hivelite/internal/metastore"
	"hivelite/internal/warehouse"
)

// matching replies with the names that a pattern matches. An empty one matches all.
func matching(names []string, pattern string) (writable, error) {
	names, err := show.Matching(names, new(cmp.Or(pattern, "*")))
	return texts(names), err
}

func getDatabases(s *session.Statement, args *api.ThriftHiveMetastoreGetDatabasesArgs) (writable, error) {
	names, err := s.Warehouse.Catalog().Databases()
	if err != nil {
		return nil, err
	}
	return matching(names, databaseName(args.Pattern))
}

func needDatabase(s *session.Statement, name string, access session.Access) (*catalog.Database, error) {
	return s.NeedDatabase(hiveql.Ident{Name: databaseName(name)}, access)
}

func getDatabase(s *session.Statement, args *api.ThriftHiveMetastoreGetDatabaseArgs) (writable, error) {
	database, err := needDatabase(s, args.Name, session.Read)
	if err != nil {
		return nil, err
	}
	folder, err := s.FolderOf(database)
	reply := &api.Database{
		Name: database.Name, Description: database.Comment, LocationUri: s.Warehouse.ForeignPath(folder),
		Parameters: database.Properties, OwnerName: &database.Owner,
	}
	if kind, err := api.PrincipalTypeFromString(database.OwnerKind); err == nil {
		reply.OwnerType = &kind
	}
	return &api.ThriftHiveMetastoreGetDatabaseResult{Success: reply}, err
}

func createDatabase(s *session.Statement, args *api.ThriftHiveMetastoreCreateDatabaseArgs) (writable, error) {
	given := cmp.Or(args.Database, &api.Database{})
	location, err := importLocation(s, given.LocationUri, "")
	if err != nil {
		return nil, err
	}
	return done(), ddl.CreateDatabase(s, &hiveql.CreateDatabase{
		Name: ident(given.Name), Comment: given.Description, Location: warehouse.URI(location), Properties: given.Parameters,
	})
}

func alterDatabase(s *session.Statement, args *api.ThriftHiveMetastoreAlterDatabaseArgs) (writable, error) {
	database, err := needDatabase(s, args.Dbname, session.Write)
	if err != nil || args.Db == nil {
		return done(), err
	}
	folder, err := s.FolderOf(database)
	if err != nil {
		return nil, err
	}
	location, err := importLocation(s, args.Db.LocationUri, folder)
	if location != folder {
		database.Location = location
	}
	database.Comment, database.Properties = args.Db.Description, args.Db.Parameters
	if args.Db.OwnerName != nil && args.Db.OwnerType != nil {
		database.Owner, database.OwnerKind = *args.Db.OwnerName, args.Db.OwnerType.String()
	}
	s.Change.Edit(func(tx metastore.Tx) error { return tx.PutDatabase(database) })
	return done(), err
}

func dropDatabase(s *session.Statement, args *api.ThriftHiveMetastoreDropDatabaseArgs) (writable, error) {
	folders, err := ddl.ForgetDatabase(s, &hiveql.DropDatabase{Name: hiveql.Ident{Name: databaseName(args.Name)}, Cascade: args.Cascade})
	if err != nil || !args.DeleteData {
		return done(), err
	}
	return done(), deleteFolders(s, folders...)
}

func deleteFolders(s *session.Statement, folders ...catalog.Location) error {
	for _, folder := range folders {
		s.Change.Drop(folder)
	}
	return checkInside(s, folders...)
}

package hms

import (
	"cmp"
	"slices"

	api "github.com/beltran/gohive/hive_metastore"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/ddl"
	"hivelite/internal/driver/describe"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/warehouse"
)

func exportTable(s *session.Statement, table *catalog.Table) *api.Table {
	// The home may have moved since the table was stored. With no change, there is nothing to refuse.
	_ = schema.FollowInSpark(new(*table), table, s.Warehouse.ForeignPath)
	exported := &api.Table{
		TableName: table.Name, DbName: table.Database, Owner: table.Owner, OwnerType: api.PrincipalType_USER,
		CreateTime: int32(table.Created.Unix()), TableType: describe.KindName(table.Kind), WriteId: -1,
		Sd: exportStorage(s, &table.Storage), PartitionKeys: exportColumns(table.PartitionKeys), Parameters: table.Properties,
		ViewOriginalText: table.ViewText, ViewExpandedText: table.ViewText,
	}
	if table.Kind == catalog.View {
		exported.Parameters = schema.Merged(table.Properties, map[string]string{viewDatabase: table.ViewDatabase})
	}
	return exported
}

// importTable gives table, which has a location unless it is a view, the definition that a caller sent.
func importTable(s *session.Statement, table *catalog.Table, given *api.Table) (err error) {
	properties := importProperties(s, given.Parameters)
	table.Kind, table.Properties, table.Owner = catalog.Managed, nil, cmp.Or(given.Owner, table.Owner)
	switch given.TableType {
	case describe.KindName(catalog.View):
		if text := cmp.Or(given.ViewExpandedText, given.ViewOriginalText); text != table.ViewText {
			table.ViewText, table.ViewDatabase = text, cmp.Or(given.Parameters["view.catalogAndNamespace.part.1"], table.Database)
		}
		table.Kind = catalog.View
	case describe.KindName(catalog.External):
		properties = schema.Merged(map[string]string{schema.External: "TRUE"}, properties)
	case describe.KindName(catalog.Managed), "":
	default:
		return session.Refuse(0, "hivelite keeps no tables of the type %s", given.TableType)
	}
	if err := schema.SetProperties(table, properties); err != nil {
		return err
	}
	if table.Storage, err = importStorage(s, table.Kind, given.Sd, table.Storage.Location); err != nil {
		return err
	}
	if table.PartitionKeys, err = importColumns(given.PartitionKeys); err != nil {
		return err
	}
	schema.DropOrphans(table)
	return schema.CheckColumns(table.Storage.Columns, table.PartitionKeys, nil)
}

func getTables(s *session.Statement, args *api.ThriftHiveMetastoreGetTablesByTypeArgs) (writable, error) {
	tables, err := s.Warehouse.Catalog().Tables(databaseName(args.DbName))
	if err != nil {
		return nil, err
	}
	var names []string
	for _, table := range tables {
		if args.TableType == "" || args.TableType == describe.KindName(table.Kind) {
			names = append(names, table.Name)
		}
	}
	return matching(names, args.Pattern)
}

func fetchTable(s *session.Statement, database, name string) (*api.Table, error) {
	table, err := s.NeedTable(tableName(database, name), session.Read)
	if err != nil {
		return nil, err
	}
	return exportTable(s, table), nil
}

func getTable(s *session.Statement, args *api.ThriftHiveMetastoreGetTableArgs) (writable, error) {
	table, err := fetchTable(s, args.Dbname, args.TblName)
	return &api.ThriftHiveMetastoreGetTableResult{Success: table}, err
}

func getTableRequest(s *session.Statement, args *api.ThriftHiveMetastoreGetTableReqArgs) (writable, error) {
	request := cmp.Or(args.Req, &api.GetTableRequest{})
	table, err := fetchTable(s, request.DbName, request.TblName)
	return &api.ThriftHiveMetastoreGetTableReqResult{Success: &api.GetTableResult_{Table: table}}, err
}

// fetchTables returns those of the named tables that exist.
func fetchTables(s *session.Statement, database string, names []string) ([]*api.Table, error) {
	tables := []*api.Table{}
	for _, name := range names {
		table, err := s.FindTable(tableName(database, name), session.Read)
		if err != nil {
			return nil, err
		}
		if table != nil {
			tables = append(tables, exportTable(s, table))
		}
	}
	return tables, nil
}

func getTableObjects(s *session.Statement, args *api.ThriftHiveMetastoreGetTableObjectsByNameArgs) (writable, error) {
	tables, err := fetchTables(s, args.Dbname, args.TblNames)
	return &api.ThriftHiveMetastoreGetTableObjectsByNameResult{Success: tables}, err
}

func getTableObjectsRequest(s *session.Statement, args *api.ThriftHiveMetastoreGetTableObjectsByNameReqArgs) (writable, error) {
	request := cmp.Or(args.Req, &api.GetTablesRequest{})
	tables, err := fetchTables(s, request.DbName, request.TblNames)
	return &api.ThriftHiveMetastoreGetTableObjectsByNameReqResult{Success: &api.GetTablesResult_{Tables: tables}}, err
}

func getFields(s *session.Statement, args *api.ThriftHiveMetastoreGetFieldsArgs) (writable, error) {
	table, err := fetchTable(s, args.DbName, args.TableName)
	if err != nil {
		return nil, err
	}
	return &api.ThriftHiveMetastoreGetFieldsResult{Success: table.Sd.Cols}, nil
}

func getSchema(s *session.Statement, args *api.ThriftHiveMetastoreGetFieldsArgs) (writable, error) {
	table, err := fetchTable(s, args.DbName, args.TableName)
	if err != nil {
		return nil, err
	}
	return &api.ThriftHiveMetastoreGetFieldsResult{Success: append(table.Sd.Cols, table.PartitionKeys...)}, nil
}

func createTable(s *session.Statement, args *api.ThriftHiveMetastoreCreateTableArgs) (writable, error) {
	given := cmp.Or(args.Tbl, &api.Table{})
	name := tableName(given.DbName, given.TableName)
	database, err := ddl.ClaimName(s, name, false, false)
	if err != nil {
		return nil, err
	}
	parent, err := s.FolderOf(database)
	if err != nil {
		return nil, err
	}
	table := &catalog.Table{Database: database.Name, Name: name.Name, Owner: s.User, Created: s.Now}
	table.Storage.Location = warehouse.Join(parent, schema.FolderName(table.Name))
	if err := importTable(s, table, given); err != nil {
		return nil, err
	}
	if s.CreateTable(table); table.Kind == catalog.View {
		return done(), nil
	}
	return done(), makeFolder(s, table.Storage.Location)
}

func alterTable(s *session.Statement, args *api.ThriftHiveMetastoreAlterTableWithEnvironmentContextArgs) (writable, error) {
	given := cmp.Or(args.NewTbl_, &api.Table{})
	table, err := s.NeedTable(tableName(args.Dbname, args.TblName), session.Write)
	if err != nil {
		return nil, err
	}
	before := *table
	if err := importTable(s, table, given); err != nil {
		return nil, err
	}
	switch {
	case (before.Kind == catalog.View) != (table.Kind == catalog.View):
		return nil, session.Refuse(0, "a table cannot become a view, nor a view a table")
	case !slices.Equal(schema.Names(before.PartitionKeys), schema.Names(table.PartitionKeys)):
		return nil, session.Refuse(0, "partition keys can not be changed")
	}
	if len(table.PartitionKeys) == 0 && table.Storage.Location == before.Storage.Location {
		if err := ddl.CheckRetyped(s, &before, session.WholeTable(&before), table.Storage.Columns); err != nil {
			return nil, err
		}
	}
	s.UpdateTable(table)
	if context := args.EnvironmentContext; context != nil && schema.IsTrue(context.Properties, "CASCADE") {
		if err := ddl.Cascade(s, table, "", ""); err != nil {
			return nil, err
		}
	}
	name, from := tableName(given.DbName, given.TableName), table.Storage.Location
	if name.String() == table.FullName() {
		return done(), nil
	}
	if err := ddl.RenameTable(s, table, name); err != nil || table.Storage.Location == from {
		return done(), err
	}
	return done(), checkInside(s, from, table.Storage.Location)
}

func dropTable(s *session.Statement, args *api.ThriftHiveMetastoreDropTableArgs) (writable, error) {
	table, err := s.NeedTable(tableName(args.Dbname, args.Name), session.Write)
	if err != nil {
		return nil, err
	}
	if s.DropTable(table); !args.DeleteData || table.Kind != catalog.Managed {
		return done(), nil
	}
	folders, err := ddl.FoldersOf(s, table)
	if err != nil {
		return nil, err
	}
	return done(), deleteFolders(s, folders...)
}

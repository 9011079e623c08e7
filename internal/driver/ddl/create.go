package ddl

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/driver/query"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner"
	"hivelite/internal/serde"
	"hivelite/internal/serde/formats"
	"hivelite/internal/warehouse"
)

// CreateTable runs CREATE TABLE in any of its forms. With AS, it returns the plan that is still to fill the table.
func CreateTable(s *session.Statement, create *hiveql.CreateTable) (*plan.Statement, error) {
	database, err := ClaimName(s, create.Name, create.Temporary, create.IfNotExists)
	if err != nil || database == nil {
		return nil, err
	}
	table := &catalog.Table{Database: database.Name, Name: create.Name.Name, Owner: s.User, Created: s.Now}
	for _, step := range []func(*session.Statement, *hiveql.CreateTable, *catalog.Table) error{
		defineFormat, defineProperties, defineColumns, defineLayout,
	} {
		if err := step(s, create, table); err != nil {
			return nil, err
		}
	}
	if err := placeTable(s, create, database, table); err != nil {
		return nil, err
	}
	s.CreateTable(table)
	if create.As == nil {
		return nil, nil
	}
	return planner.PlanInto(query.Env(s), create.As, table)
}

// ClaimName locks the name of a new table or view and returns its database, or nil if the name is taken
// and that is no error.
func ClaimName(s *session.Statement, name hiveql.TableName, temporary, ifNotExists bool) (*catalog.Database, error) {
	if err := schema.CheckName("table", name.Name, name.Pos); err != nil {
		return nil, err
	}
	existing := s.FindTemporary(name)
	if !temporary {
		var err error
		if existing, err = s.FindStored(name, session.Write); err != nil {
			return nil, err
		}
	}
	switch {
	case existing == nil:
		return s.NeedDatabaseOf(name)
	case ifNotExists:
		return nil, nil
	default:
		return nil, session.Refuse(session.CodeTableExists, "Table already exists: %s", existing.FullName()).At(name.Pos)
	}
}

// defineFormat starts from the table after LIKE, or from the defaults, and applies the format's clauses.
func defineFormat(s *session.Statement, create *hiveql.CreateTable, table *catalog.Table) (err error) {
	if table.Storage.Format, err = schema.DefaultFormat(s.Settings, create.External); err != nil {
		return err
	}
	file := create.FileFormat
	if create.LikeFile != nil && file == nil {
		file = &hiveql.FileFormat{At: create.At, Name: create.LikeFile.Format}
	}
	if create.Like != nil {
		model, err := s.NeedTable(*create.Like, session.Read)
		if err != nil {
			return err
		}
		table.Storage.Columns, table.PartitionKeys = model.Storage.Columns, model.PartitionKeys
		if model.Kind != catalog.View {
			table.Storage.Format, table.Storage.Buckets, table.Skew = model.Storage.Format, model.Storage.Buckets, model.Skew
			table.Properties = schema.LikeProperties(s.Settings, model.Properties)
			schema.ForgetSparkPath(model, table)
		}
	}
	if create.RowFormat != nil && create.RowFormat.SerDe == "" && file == nil && create.Like != nil {
		table.Storage.Format.Properties = nil
		file = &hiveql.FileFormat{Name: "TEXTFILE"}
	}
	table.Storage.Format, err = schema.Format(s.Settings, table.Storage.Format, file, create.RowFormat)
	return err
}

func defineProperties(s *session.Statement, create *hiveql.CreateTable, table *catalog.Table) error {
	properties := schema.Touched(schema.Merged(schema.DefaultProperties(s.Settings), create.Properties), s.Now)
	if create.Comment != "" {
		properties[schema.Comment] = create.Comment
	}
	if create.External {
		properties[schema.External] = "TRUE"
	}
	return schema.SetProperties(table, properties)
}

func defineColumns(s *session.Statement, create *hiveql.CreateTable, table *catalog.Table) (err error) {
	storage := &table.Storage
	if len(create.PartitionBy) > 0 {
		table.PartitionKeys = schema.Columns(create.PartitionBy)
	}
	switch {
	case create.As != nil:
		err = columnsOfQuery(s, create, table)
	case create.LikeFile != nil:
		storage.Columns, err = columnsOfFile(s, create.LikeFile)
	case create.Like == nil:
		storage.Columns = schema.Columns(create.Columns)
	}
	if err != nil {
		return err
	}
	if storage.Columns, err = formats.Columns(storage, table.Properties, s.ReadFile); err != nil {
		return err
	}
	if len(storage.Columns) == 0 {
		return session.Refuse(codeNoColumns, "Either list of columns or a custom serializer should be specified").At(create.Name.Pos)
	}
	if err := schema.CheckColumns(storage.Columns, table.PartitionKeys, slices.Concat(create.Columns, create.PartitionBy)); err != nil {
		return err
	}
	_, err = s.Format(table, storage)
	return err
}

// columnsOfQuery gives a table the columns of its query, of which the last are any partition keys.
func columnsOfQuery(s *session.Statement, create *hiveql.CreateTable, table *catalog.Table) error {
	columns, err := planner.Columns(s.Env(), create.As)
	if err != nil {
		return err
	}
	for i := range columns {
		columns[i].Comment = ""
	}
	keys := make([]hiveql.Ident, len(create.PartitionBy))
	for i, key := range create.PartitionBy {
		keys[i] = hiveql.Ident{At: key.At, Name: key.Name}
	}
	if table.Storage.Columns, table.PartitionKeys, err = splitKeys(columns, keys); err != nil {
		return err
	}
	return schema.CheckStorable(columns)
}

// splitKeys cuts the columns of a query before the partition keys, which must be its last.
func splitKeys(columns []catalog.Column, keys []hiveql.Ident) (data, partitioning []catalog.Column, err error) {
	n := len(columns) - len(keys)
	switch {
	case n <= 0:
		return nil, nil, session.Refuse(codeViewAllKeys, "At least one non-partitioning column must be present").At(keys[0].Pos)
	case !slices.Equal(schema.Names(columns[n:]), hiveql.Names(keys)):
		return nil, nil, session.Refuse(codeViewKeys, "Rightmost columns of the query do not match the partition columns").At(keys[0].Pos).
			WithHint("select the partition columns last, in their order")
	}
	return columns[:n:n], columns[n:], nil
}

func columnsOfFile(s *session.Statement, like *hiveql.LikeFile) ([]catalog.Column, error) {
	location, err := s.Warehouse.ResolveData(like.Path, "")
	if err != nil {
		return nil, err
	}
	entry, err := s.Warehouse.Stat(location)
	if err != nil {
		return nil, err
	}
	if !entry.Mode().IsRegular() {
		return nil, session.Refuse(0, "LIKE FILE needs a file, which %s is not", location).WithHint("name one of the data files in it")
	}
	var columns []catalog.Column
	err = s.WithFile(catalog.File{Location: location, Size: entry.Size()}, func(file serde.File) error {
		fields, err := formats.ColumnsOfFile(like.Format, file)
		if err != nil {
			return diag.Errorf(diag.Semantic, "%s: %w", location, err)
		}
		columns = schema.ColumnsOfFields(fields)
		return nil
	})
	return columns, err
}

func defineLayout(s *session.Statement, create *hiveql.CreateTable, table *catalog.Table) (err error) {
	if create.Buckets != nil {
		if table.Storage.Buckets, err = schema.Buckets(table.Storage.Columns, create.Buckets); err != nil {
			return err
		}
		recordBucketing(table)
	}
	if create.Skew != nil {
		if table.Skew, err = schema.Skew(table.Storage.Columns, create.Skew); err != nil {
			return err
		}
	}
	return addConstraints(s, table, create.Constraints...)
}

// recordBucketing names the hash of a bucketed table, since Hive 3 and later take another by default.
func recordBucketing(table *catalog.Table) {
	if table.Storage.Buckets.Count > 0 {
		table.Properties = schema.Merged(map[string]string{schema.BucketingVersion: "1"}, table.Properties)
	}
}

func addConstraints(s *session.Statement, table *catalog.Table, constraints ...hiveql.Constraint) (err error) {
	for _, constraint := range constraints {
		parent := table
		if name := constraint.References; constraint.Kind == hiveql.ForeignKey && s.DatabaseOr(name.Database)+"."+name.Name != table.FullName() {
			if parent, err = s.NeedTable(name, session.Read); err != nil {
				return err
			}
		}
		if err := schema.AddConstraint(table, constraint, parent); err != nil {
			return err
		}
		if err := planner.CheckConstraint(query.OwnEnv(s), table, table.Constraints[len(table.Constraints)-1]); err != nil {
			return diag.From(err, diag.Semantic).At(constraint.Position())
		}
	}
	return nil
}

// placeTable gives a new table its folder.
func placeTable(s *session.Statement, create *hiveql.CreateTable, database *catalog.Database, table *catalog.Table) (err error) {
	location := &table.Storage.Location
	switch {
	case create.Location != "":
		*location, err = s.Warehouse.ResolveData(create.Location, "")
	case !create.Temporary:
		*location, err = s.FolderOf(database)
		if *location = warehouse.Join(*location, schema.FolderName(table.Name)); err == nil {
			err = s.CheckUnclaimed(table, nil, *location)
		}
	}
	if err == nil && create.Temporary {
		err = s.MakeTemporary(table)
	}
	if err != nil {
		return err
	}
	if err := makeFolder(s, *location); err != nil {
		return err
	}
	if table.Kind == catalog.Managed {
		s.Change.Mkdir(*location) // even in a mount whose folder is missing
	}
	switch holds, err := s.Warehouse.HoldsFiles(*location); {
	case err != nil || !holds:
		return err
	case create.As != nil:
		return session.Refuse(codeFolderNotEmpty, "CREATE-TABLE-AS-SELECT cannot create table with location to a non-empty directory: %s", *location).
			WithHint("remove its files with dfs -rm -r, or give the table another LOCATION")
	case table.Kind == catalog.Managed:
		s.Warnf("CREATE EXTERNAL TABLE keeps them when the table is dropped", "%s already holds files, which now belong to the managed table %s", *location, table.Name)
	}
	return nil
}

// makeFolder makes the folder of a table or a partition, unless it exists. A file will not do.
func makeFolder(s *session.Statement, location catalog.Location) error {
	if entry, err := s.Warehouse.Stat(location); err == nil && !entry.IsDir() {
		return session.Refuse(0, "%s is not a directory", location).WithHint("LOCATION names the folder that holds the files, such as %s", warehouse.Parent(location))
	}
	return s.Change.Expect(location)
}

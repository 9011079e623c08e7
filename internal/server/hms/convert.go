package hms

import (
	"cmp"
	"strings"

	api "github.com/beltran/gohive/hive_metastore"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
)

// viewDatabase is the property from which Spark learns where a view's unqualified names are.
const viewDatabase = "view.default.database"

// importLocation returns the location that a caller means: current if it gives none or the same, and otherwise
// one in the home or a mount.
func importLocation(s *session.Statement, written string, current catalog.Location) (catalog.Location, error) {
	if written == "" || current != "" && written == s.Warehouse.ForeignPath(current) {
		return current, nil
	}
	return s.Warehouse.ResolveForeign(written)
}

// checkInside refuses to make, move or delete folders that are outside the home and the mounts.
func checkInside(s *session.Statement, folders ...catalog.Location) error {
	for _, folder := range folders {
		if !s.Warehouse.Contains(folder) {
			return session.Refuse(0, "%s is outside the home and the mounts, so it cannot be changed through the metastore", folder)
		}
	}
	return nil
}

func makeFolder(s *session.Statement, folder catalog.Location) error {
	s.Change.Mkdir(folder)
	return checkInside(s, folder)
}

// importProperties keeps a caller's count of rows only if the caller vouches for it. The mark that it does is
// not kept, since other engines would answer queries from figures that hivelite does not keep up.
func importProperties(s *session.Statement, given map[string]string) map[string]string {
	const accurate = "COLUMN_STATS_ACCURATE"
	properties := schema.Touched(given, s.Now)
	if !strings.Contains(given[accurate], `"BASIC_STATS":"true"`) {
		delete(properties, schema.NumRows)
	}
	for _, key := range [...]string{accurate, schema.NumFiles, schema.TotalSize, "rawDataSize", viewDatabase} {
		delete(properties, key)
	}
	return properties
}

func exportColumns(columns []catalog.Column) []*api.FieldSchema {
	fields := make([]*api.FieldSchema, len(columns))
	for i, column := range columns {
		fields[i] = &api.FieldSchema{Name: column.Name, Type: column.Type.String(), Comment: column.Comment}
	}
	return fields
}

func importColumns(fields []*api.FieldSchema) ([]catalog.Column, error) {
	var columns []catalog.Column
	for _, field := range fields {
		t, err := hiveql.ParseType(field.Type)
		if err != nil {
			return nil, session.Refuse(0, "the type %s of column %s: %v", field.Type, field.Name, err)
		}
		columns = append(columns, catalog.Column{Name: strings.ToLower(field.Name), Type: t, Comment: field.Comment})
	}
	return columns, nil
}

func exportStorage(s *session.Statement, storage *catalog.Storage) *api.StorageDescriptor {
	format, buckets := storage.Format, storage.Buckets
	descriptor := &api.StorageDescriptor{
		Cols: exportColumns(storage.Columns), Location: s.Warehouse.ForeignPath(storage.Location),
		InputFormat: format.InputFormat, OutputFormat: format.OutputFormat,
		SerdeInfo:  &api.SerDeInfo{SerializationLib: format.SerDe, Parameters: format.Properties},
		NumBuckets: int32(cmp.Or(buckets.Count, -1)), BucketCols: buckets.Columns,
		SkewedInfo: &api.SkewedInfo{}, StoredAsSubDirectories: new(false),
	}
	for _, column := range buckets.SortedBy {
		order := &api.Order{Col: column.Name, Order: 1}
		if column.Descending {
			order.Order = 0
		}
		descriptor.SortCols = append(descriptor.SortCols, order)
	}
	return descriptor
}

// importStorage returns the storage of a table's kind that a caller describes. It may name a format that only
// the caller can read.
func importStorage(s *session.Statement, kind catalog.TableKind, descriptor *api.StorageDescriptor, current catalog.Location) (storage catalog.Storage, err error) {
	if descriptor == nil {
		return storage, session.Refuse(0, "the storage descriptor is missing")
	}
	if storage.Columns, err = importColumns(descriptor.Cols); err != nil || kind == catalog.View {
		return storage, err
	}
	storage.Format = catalog.Format{InputFormat: descriptor.InputFormat, OutputFormat: descriptor.OutputFormat}
	if serDe := descriptor.SerdeInfo; serDe != nil {
		storage.Format.SerDe, storage.Format.Properties = serDe.SerializationLib, serDe.Parameters
	}
	if descriptor.NumBuckets > 0 {
		clause := &hiveql.Buckets{Count: int(descriptor.NumBuckets)}
		for _, name := range descriptor.BucketCols {
			clause.Columns = append(clause.Columns, ident(name))
		}
		for _, order := range descriptor.SortCols {
			clause.SortedBy = append(clause.SortedBy, hiveql.SortedColumn{Ident: ident(order.Col), Descending: order.Order == 0})
		}
		if err := schema.SetBuckets(&storage, clause); err != nil {
			return storage, err
		}
	}
	storage.Location, err = importLocation(s, descriptor.Location, current)
	return storage, err
}

func ident(name string) hiveql.Ident { return hiveql.Ident{Name: strings.ToLower(name)} }

// databaseName returns the name in a call, without the catalog that Hive 3's clients put before it as "@hive#".
func databaseName(written string) string {
	if _, name, ok := strings.Cut(written, "#"); ok && strings.HasPrefix(written, "@") {
		written = strings.TrimPrefix(name, "!")
	}
	return strings.ToLower(written)
}

func tableName(database, table string) hiveql.TableName {
	return hiveql.TableName{Database: databaseName(database), Name: strings.ToLower(table)}
}

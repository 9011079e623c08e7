package formats

import (
	"maps"
	"time"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/serde/orc"
	"hivelite/internal/serde/parquet"
	"hivelite/internal/types"
)

// SchemaOf returns the schema of a table's or a partition's files. As in Hive, a property of the table
// wins over one of the SerDe.
func SchemaOf(storage *catalog.Storage, tableProperties map[string]string, zone *time.Location) serde.Schema {
	schema := serde.Schema{Properties: map[string]string{}, Zone: zone}
	maps.Copy(schema.Properties, storage.Format.Properties)
	maps.Copy(schema.Properties, tableProperties)
	for _, column := range storage.Columns {
		schema.Columns = append(schema.Columns, types.Field{Name: column.Name, Type: column.Type})
	}
	return schema
}

// Open returns the reader and writer of files in a format. It is cheap, and refuses classes, properties
// and column types that cannot be honoured, so it also serves to check a table's definition.
func Open(format catalog.Format, schema serde.Schema) (serde.Format, error) {
	for _, class := range [...]string{format.InputFormat, format.OutputFormat} {
		if Container(class) == "" {
			return nil, unknownFileFormat(class)
		}
	}
	container, serDe := Container(format.InputFormat), canonicalSerDe(format.SerDe)
	switch container {
	case "TEXTFILE":
		return openText(serDe, schema)
	case "ORC":
		return orc.New(schema)
	case "PARQUET":
		return parquet.New(schema)
	default:
		return nil, diag.Errorf(diag.Unsupported, "STORED AS %s is not supported", container)
	}
}

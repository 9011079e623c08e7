package formats

import (
	"maps"
	"time"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/serde/avro"
	"hivelite/internal/serde/orc"
	"hivelite/internal/serde/parquet"
	"hivelite/internal/serde/rcfile"
	"hivelite/internal/serde/sequencefile"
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
	case "AVRO":
		return avro.New(schema)
	case "RCFILE":
		return openRCFile(serDe, schema)
	default:
		return openSequenceFile(serDe, schema)
	}
}

func openSequenceFile(serDe string, schema serde.Schema) (serde.Format, error) {
	rows, err := rowFormat(serDe, schema)
	if err != nil {
		return nil, err
	}
	return sequencefile.New(rows, schema)
}

func openRCFile(serDe string, schema serde.Schema) (serde.Format, error) {
	switch serDe {
	case LazyBinaryColumnarSerDe:
		return rcfile.NewBinary(schema)
	case ColumnarSerDe:
		return rcfile.NewText(schema)
	default:
		return nil, diag.Errorf(diag.Semantic, "the SerDe %s does not go with RCFile", serDe).
			WithHint("use STORED AS RCFILE alone, or ROW FORMAT SERDE '%s'", ColumnarSerDe)
	}
}

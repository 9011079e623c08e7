package formats

import (
	"fmt"
	"time"

	"hivelite/internal/catalog"
	"hivelite/internal/serde"
	"hivelite/internal/serde/avro"
)

// IsAvro reports whether a table or a partition is in Avro. Hive reads the Avro partitions of an Avro
// table with the table's columns, whichever they were made with.
func IsAvro(format catalog.Format) bool { return canonicalSerDe(format.SerDe) == AvroSerDe }

// LoadSchemaFile puts into schema the Avro schema that its properties name a file for, if they do.
// Open needs that for the schema's defaults, and to write with it.
func LoadSchemaFile(format catalog.Format, schema serde.Schema, read ReadFile) error {
	url := avro.Property(schema.Properties, avro.URLProperty)
	if !IsAvro(format) || url == "" || avro.Property(schema.Properties, avro.LiteralProperty) != "" {
		return nil
	}
	text, err := read(url)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", avro.URLProperty, err)
	}
	schema.Properties[avro.LiteralProperty] = string(text)
	return nil
}

func avroColumns(storage *catalog.Storage, tableProperties map[string]string, read ReadFile) ([]catalog.Column, error) {
	schema := SchemaOf(storage, tableProperties, time.UTC)
	if err := LoadSchemaFile(storage.Format, schema, read); err != nil {
		return nil, err
	}
	fields, comments, err := avro.Columns(schema)
	if err != nil {
		return nil, err
	}
	columns := make([]catalog.Column, len(fields))
	for i, f := range fields {
		columns[i] = catalog.Column{Name: f.Name, Type: f.Type, Comment: comments[i]}
		if avro.Property(schema.Properties, avro.LiteralProperty) == "" {
			columns[i].Comment = storage.Columns[i].Comment
		}
	}
	return columns, nil
}

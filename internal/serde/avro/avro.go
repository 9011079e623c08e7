// Package avro reads and writes Avro's container files, straight from and to vectors.
//
//	file   "Obj" 1  map of metadata  marker  { block marker }
//	block  long rows  long size  the rows, compressed by the metadata's codec
//
// The metadata holds the writer's schema, in JSON. A row is its fields one after another, with no
// tags: a long is a zigzag varint, a string has a long before it, a union starts with the number of
// its branch, and an array or a map is runs of items, each after its count, up to a count of 0.
package avro

import (
	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/types"
)

// The properties that give a table a schema of its own, in place of declared columns.
const (
	LiteralProperty = "avro.schema.literal"
	URLProperty     = "avro.schema.url"
)

type format struct {
	schema serde.Schema
	text   string // the table's schema
	row    *node
}

// New returns the Avro format for a schema. The caller has put the contents of any URLProperty in
// LiteralProperty.
func New(schema serde.Schema) (serde.Format, error) {
	text, row, err := tableSchema(schema)
	return &format{schema: schema, text: text, row: row}, err
}

// Property returns LiteralProperty or URLProperty, or "" if it is not set. Hive spells that "none".
func Property(properties map[string]string, key string) string {
	if properties[key] == "none" {
		return ""
	}
	return properties[key]
}

func tableSchema(schema serde.Schema) (text string, row *node, err error) {
	if text = Property(schema.Properties, LiteralProperty); text == "" {
		if text, err = schemaOfColumns(schema); err != nil {
			return "", nil, err
		}
	}
	if row, err = parseSchema(text); err != nil {
		return "", nil, diag.Errorf(diag.Semantic, "the table's Avro schema is not valid: %w", err)
	}
	return text, row, nil
}

// Columns returns the columns that a table's schema gives it, and their comments. Declared columns
// only change where Avro has no such type: a tinyint or a smallint becomes an int.
func Columns(schema serde.Schema) (columns []types.Field, comments []string, err error) {
	_, row, err := tableSchema(schema)
	if err != nil {
		return nil, nil, err
	}
	t, err := row.hiveType(types.Void)
	for _, f := range row.fields {
		comments = append(comments, f.doc)
	}
	return t.Fields, comments, err
}

// FileColumns returns the columns of a file.
func FileColumns(file serde.File) ([]types.Field, error) {
	_, row, err := readSchema(file)
	if err != nil {
		return nil, err
	}
	t, err := row.hiveType(types.Void)
	return t.Fields, err
}

// Check implements serde.Format.
func (*format) Check(file serde.File) (err error) {
	if file.Size > 0 {
		_, err = readHeader(file)
	}
	return err
}

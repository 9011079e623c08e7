// Package json is the row format of JsonSerDe, under Hive's, HCatalog's and OpenX's names: each line is a
// JSON object, whose keys name columns in any letter case. Other keys are ignored, and missing ones are NULL.
//
// Text is read level by level. One pass over the lines finds the value of each column, which is then parsed
// for all rows at once, or, if it is nested, cut up in the same way.
package json

import (
	"maps"
	"strings"

	"hivelite/internal/serde"
	"hivelite/internal/serde/field"
	"hivelite/internal/types"
)

// Format is a lines.RowFormat.
type Format struct {
	columns []types.Field
	syntax  *field.Syntax
	// keys has the key of each column or field that is not known by its own name.
	keys             map[string]string
	ignoresMalformed bool
	matchesCase      bool
	lowersMapKeys    bool
	dotsInKeys       bool
}

// New returns the format of Hive's and HCatalog's JsonSerDe. It honours OpenX's properties too.
func New(schema serde.Schema) (*Format, error) {
	is := func(key, value string) bool { return strings.EqualFold(schema.Properties[key], value) }
	f := &Format{
		columns:          schema.Columns,
		keys:             map[string]string{},
		ignoresMalformed: is("ignore.malformed.json", "true"),
		matchesCase:      is("case.insensitive", "false"),
		dotsInKeys:       is("dots.in.keys", "true"),
	}
	for property, key := range schema.Properties {
		if name, ok := strings.CutPrefix(property, "mapping."); ok {
			f.keys[strings.ToLower(name)] = key
		}
	}
	var err error
	f.syntax, err = field.SyntaxOf(schema)
	return f, err
}

// NewOpenX returns the format of OpenX's JsonSerDe, which also puts the keys of maps in lower case, and
// reads timestamps in ISO 8601.
func NewOpenX(schema serde.Schema) (*Format, error) {
	const seconds, fraction = "yyyy-MM-dd'T'HH:mm:ss", ".SSSSSSSSS"
	properties := map[string]string{
		field.TimestampFormats: strings.Join([]string{seconds + "Z", seconds + fraction + "Z", seconds, seconds + fraction}, ","),
	}
	maps.Copy(properties, schema.Properties)
	schema.Properties = properties
	f, err := New(schema)
	f.lowersMapKeys = !f.matchesCase
	return f, err
}

// Heading implements lines.RowFormat.
func (*Format) Heading() []byte { return nil }

// keyOf returns the key of a column or of a struct's field.
func (f *Format) keyOf(name string) string {
	if key, ok := f.keys[strings.ToLower(name)]; ok {
		return key
	}
	return name
}

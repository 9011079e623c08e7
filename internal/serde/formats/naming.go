package formats

import (
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/serde"
)

// ByName reports whether a format finds a table's columns in its files by their names, rather than by position.
func ByName(format catalog.Format, schema serde.Schema) bool {
	switch serDe := canonicalSerDe(format.SerDe); Container(format.InputFormat) {
	case "PARQUET":
		return !strings.EqualFold(schema.Properties["parquet.column.index.access"], "true")
	case "ORC":
		return !strings.EqualFold(schema.Properties["orc.force.positional.evolution"], "true")
	case "AVRO":
		return true
	default:
		return serDe == JSONSerDe || serDe == OpenXJSONSerDe
	}
}

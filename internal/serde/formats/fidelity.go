package formats

import (
	"maps"
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/serde"
	"hivelite/internal/types"
)

// Fidelity says how far the values that are written to a format come back as they were.
type Fidelity struct {
	container, serDe string
	properties       map[string]string
}

// FidelityOf returns the fidelity of a format under a schema's properties.
func FidelityOf(format catalog.Format, schema serde.Schema) Fidelity {
	return Fidelity{Container(format.InputFormat), canonicalSerDe(format.SerDe), schema.Properties}
}

// SelfDescribing reports whether a file says itself how it is to be read. The others go by their properties,
// and take lossy writes.
func (f Fidelity) SelfDescribing() bool {
	return f.container == "ORC" || f.container == "PARQUET" || f.container == "AVRO"
}

// ReadingProperties returns the properties that may change what a file reads as.
func (f Fidelity) ReadingProperties() map[string]string {
	properties := maps.Clone(f.properties)
	maps.DeleteFunc(properties, func(key, _ string) bool {
		if f.SelfDescribing() {
			return key != "parquet.column.index.access" && key != "orc.force.positional.evolution"
		}
		family, _, dotted := strings.Cut(key, ".")
		return !dotted || slices.Contains([]string{"auto", "discover", "external", "spark"}, family)
	})
	return properties
}

// Keeps reports whether all values of a type come back, in any zone, as they were written, but for the one that
// NullText names. In doubt it says no.
func (f Fidelity) Keeps(t types.Type) bool {
	plain := t.IsInteger() || t.Kind == types.KindBoolean || t.Kind == types.KindDecimal
	dated := t.Kind == types.KindDate || t.Kind == types.KindTimestamp
	switch {
	case len(t.Fields) > 0: // formats differ on empty lists, and on NULLs inside
		return false
	case f.container == "AVRO":
		return !dated // it has milliseconds, of an instant, in Java's calendar
	case f.SelfDescribing():
		return true
	case f.serDe == LazyBinaryColumnarSerDe:
		return plain || t.IsFloating() || t.IsText()
	case f.has("serialization.encoding") || f.has("timestamp.formats") && t.Kind == types.KindTimestamp:
		return false
	case f.serDe == JSONSerDe || f.serDe == OpenXJSONSerDe:
		return plain || dated
	case !f.delimited():
		return false
	case t.Kind == types.KindString || t.Kind == types.KindVarchar:
		_, nulled := f.NullText()
		hidden := f.properties["escape.delim"] == `\` && f.null() == `\N` // the string is written as \\N
		return (nulled || hidden) && !f.has("serialization.last.column.takes.rest") && (t.Kind == types.KindString || t.Length > len(f.null()))
	default:
		return (plain || dated || t.IsFloating()) && slices.Contains([]string{`\N`, "", "NULL", "null"}, f.null())
	}
}

// NullText returns the string that comes back as NULL, if there is one.
func (f Fidelity) NullText() (string, bool) {
	return f.null(), !f.SelfDescribing() && f.delimited() && (!f.has("escape.delim") || f.null() == "")
}

func (f Fidelity) delimited() bool { return f.serDe == LazySimpleSerDe || f.serDe == ColumnarSerDe }

func (f Fidelity) has(property string) bool {
	_, ok := f.properties[property]
	return ok
}

func (f Fidelity) null() string {
	if null, ok := f.properties["serialization.null.format"]; ok {
		return null
	}
	return `\N`
}

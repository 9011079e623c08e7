package schema

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/types"
)

// sparkType is a type in the JSON of Spark's schemas: a name such as "long", or an object for a nested type.
type sparkType struct {
	Name              string       `json:"type"`
	Fields            []sparkField `json:"fields,omitempty"`
	Element           *sparkType   `json:"elementType,omitempty"`
	ContainsNull      bool         `json:"containsNull,omitempty"`
	Key               *sparkType   `json:"keyType,omitempty"`
	Value             *sparkType   `json:"valueType,omitempty"`
	ValueContainsNull bool         `json:"valueContainsNull,omitempty"`
	// Stored is how the values of a user-defined type are kept.
	Stored *sparkType `json:"sqlType,omitempty"`

	// original is the text that the type was read from. It is written back, with all that is not understood here.
	original json.RawMessage
}

type sparkField struct {
	Name     string                     `json:"name"`
	Type     sparkType                  `json:"type"`
	Nullable bool                       `json:"nullable"`
	Metadata map[string]json.RawMessage `json:"metadata"`
}

type sparkObject sparkType

func (t *sparkType) UnmarshalJSON(text []byte) error {
	if t.original = slices.Clone(text); text[0] == '"' {
		return json.Unmarshal(text, &t.Name)
	}
	return json.Unmarshal(text, (*sparkObject)(t))
}

func (t sparkType) MarshalJSON() ([]byte, error) {
	switch {
	case t.original != nil:
		return t.original, nil
	case t.Fields == nil && t.Element == nil && t.Key == nil:
		return json.Marshal(t.Name)
	}
	return json.Marshal(sparkObject(t))
}

func newSparkField(name string, t types.Type) sparkField {
	return sparkField{Name: name, Type: newSparkType(t), Nullable: true, Metadata: map[string]json.RawMessage{}}
}

func newSparkType(t types.Type) sparkType {
	spark := sparkType{Name: t.Kind.String()}
	switch t.Kind {
	case types.KindArray:
		spark.Element, spark.ContainsNull = new(newSparkType(t.Fields[0].Type)), true
	case types.KindMap:
		spark.Key, spark.Value, spark.ValueContainsNull = new(newSparkType(t.Fields[0].Type)), new(newSparkType(t.Fields[1].Type)), true
	case types.KindStruct:
		for _, field := range t.Fields {
			spark.Fields = append(spark.Fields, newSparkField(field.Name, field.Type))
		}
	default:
		names := map[types.Kind]string{types.KindTinyInt: "byte", types.KindSmallInt: "short", types.KindInt: "integer", types.KindBigInt: "long"}
		spark.Name = cmp.Or(names[t.Kind], t.String())
	}
	return spark
}

// is reports whether Spark's type stands for t. Spark may write string for char and varchar.
func (t *sparkType) is(hive types.Type) bool {
	switch {
	case t == nil:
		return false
	case t.Stored != nil:
		return t.Stored.is(hive)
	case hive.Kind == types.KindArray:
		return t.Element.is(hive.Fields[0].Type)
	case hive.Kind == types.KindMap:
		return t.Key.is(hive.Fields[0].Type) && t.Value.is(hive.Fields[1].Type)
	case hive.Kind == types.KindStruct:
		return slices.EqualFunc(t.Fields, hive.Fields, func(a sparkField, b types.Field) bool { return strings.EqualFold(a.Name, b.Name) && a.Type.is(b.Type) })
	}
	return t.Name == newSparkType(hive).Name || t.Name == "string" && hive.IsText()
}

// text returns a string in a field's metadata, or "".
func (f sparkField) text(key string) (value string) {
	_ = json.Unmarshal(f.Metadata[key], &value) // a value that is missing, or no string, stays ""
	return value
}

// sparkSchemaOf returns Spark's schema for some columns, and whether it differs from old. The fields of old that are
// still true are kept, since only they know the letter case of a name. If old is no schema, nothing changes.
func sparkSchemaOf(columns []catalog.Column, old string) (text string, changed bool) {
	// Spark notes under this key the type of a field that has a char or a varchar in it.
	const exactType = "__CHAR_VARCHAR_TYPE_STRING"
	var before sparkType
	if old == "" || json.Unmarshal([]byte(old), &before) != nil {
		return old, false
	}
	places := make(map[string]int, len(before.Fields))
	for i, field := range before.Fields {
		places[strings.ToLower(field.Name)] = i
	}
	after := sparkType{Name: "struct"}
	changed = len(columns) != len(before.Fields)
	for i, column := range columns {
		field, kept := newSparkField(column.Name, column.Type), false
		if at, ok := places[column.Name]; ok {
			was := before.Fields[at]
			exact := was.text(exactType)
			if field.Name = was.Name; was.Metadata != nil && was.Type.is(column.Type) && (exact == "" || strings.EqualFold(exact, column.Type.String())) {
				field, kept = was, at == i
			}
		}
		if column.Comment != "" && column.Comment != field.text(Comment) {
			field.Metadata[Comment], _ = json.Marshal(column.Comment) // a string always can be
			kept = false
		}
		after.Fields, changed = append(after.Fields, field), changed || !kept
	}
	encoded, err := json.Marshal(after)
	return string(encoded), changed && err == nil
}

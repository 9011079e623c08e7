package formats

import (
	"errors"
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/serde"
	"hivelite/internal/serde/json"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Undeclared returns a column or field that a file names and its schema lacks, or "" if there is none
// or the format has no names. Reading passes over such values, so writing the rows back would lose them.
func Undeclared(format catalog.Format, schema serde.Schema, file serde.File) (string, error) {
	switch format.SerDe {
	case JSONSerDe, HCatalogJSONSerDe, OpenXJSONSerDe:
		return undeclaredKey(format, schema, file)
	case ParquetSerDe, ORCSerDe, AvroSerDe:
	default:
		return "", nil
	}
	stored, err := ColumnsOfFile(Container(format.InputFormat), file)
	if err != nil {
		return "", err
	}
	nameless := format.SerDe == ORCSerDe && !slices.ContainsFunc(stored, func(f types.Field) bool { return !strings.HasPrefix(f.Name, "_col") })
	byPosition := nameless || format.SerDe == ParquetSerDe && strings.EqualFold(schema.Properties["parquet.column.index.access"], "true")
	return undeclaredField(types.Struct(stored...), types.Struct(schema.Columns...), byPosition), nil
}

func undeclaredField(stored, declared types.Type, byPosition bool) string {
	if stored.Kind != declared.Kind {
		return "" // for the reader to refuse
	}
	for i, f := range stored.Fields {
		if stored.Kind == types.KindStruct && !byPosition {
			i = slices.IndexFunc(declared.Fields, func(d types.Field) bool { return strings.EqualFold(d.Name, f.Name) })
		}
		if i < 0 || i >= len(declared.Fields) {
			return f.Name
		}
		if inner := undeclaredField(f.Type, declared.Fields[i].Type, byPosition); inner != "" {
			return strings.TrimPrefix(f.Name+"."+inner, ".")
		}
	}
	return ""
}

func undeclaredKey(format catalog.Format, schema serde.Schema, file serde.File) (string, error) {
	schema.Whole = true
	opened, err := Open(format, schema)
	if err != nil {
		return "", err
	}
	scan := serde.Scan{BatchRows: vector.BatchRows, Report: func(serde.Flaw) {}}
	for c := range schema.Columns {
		scan.Columns = append(scan.Columns, c)
	}
	reader, err := opened.NewReader(scan)
	if err != nil {
		return "", err
	}
	err = reader.Read(file, 0, file.Size, func(*vector.Batch) error { return nil })
	if unknown, ok := errors.AsType[*json.UnknownKeyError](err); ok {
		return unknown.Key, nil
	}
	return "", err
}

package formats

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/types"
)

// Misreading is a column whose stored values would be taken for others after a change of columns.
type Misreading struct {
	From, To catalog.Column
	// OnlyEmpty is set if that is so of empty strings alone.
	OnlyEmpty bool
}

// Misreadings compares the columns that files were written with to those that they are to be read with. Text
// has none, since it is parsed as whatever is declared, and neither has ORC, whose readers convert.
func Misreadings(format catalog.Format, before, after []catalog.Column) (found []Misreading) {
	container := Container(format.InputFormat)
	for i, from := range before {
		if container == "PARQUET" || container == "AVRO" {
			i = slices.IndexFunc(after, func(c catalog.Column) bool { return c.Name == from.Name })
			if i >= 0 && showsEncoding(from.Type, after[i].Type, container == "AVRO") {
				found = append(found, Misreading{From: from, To: after[i]})
			}
		} else if format.SerDe == LazyBinaryColumnarSerDe && i < len(after) {
			// Only a string column knows the mark that stands for an empty one.
			if alike := sameCells(from.Type, after[i].Type); !alike || from.Type.Kind == types.KindString && after[i].Type.Kind != types.KindString {
				found = append(found, Misreading{From: from, To: after[i], OnlyEmpty: alike})
			}
		}
	}
	return found
}

// showsEncoding reports whether Parquet or Avro would give the number or the bytes that stand for a value.
func showsEncoding(from, to types.Type, avro bool) bool {
	if !from.IsNested() || from.Kind != to.Kind {
		return to.IsNumeric() && (from.Kind == types.KindDate || avro && from.Kind == types.KindTimestamp) ||
			avro && from.Kind == types.KindDecimal && to.Kind == types.KindBinary
	}
	names := make([]string, len(to.Fields))
	for i, f := range to.Fields {
		names[i] = f.Name
	}
	for i, f := range from.Fields {
		if from.Kind == types.KindStruct {
			i = binfile.FindName(names, f.Name)
		}
		if i >= 0 && showsEncoding(f.Type, to.Fields[i].Type, avro) {
			return true
		}
	}
	return false
}

// sameCells reports whether a binary RCFile, whose cells do not say what they hold, encodes two types alike.
func sameCells(from, to types.Type) bool {
	if from.Kind != to.Kind {
		// A char is stored with its padding.
		isBytes := func(t types.Type) bool { return t.IsText() || t.Kind == types.KindBinary }
		return from.Kind == types.KindInt && to.Kind == types.KindBigInt || isBytes(from) && isBytes(to) && from.Kind != types.KindChar
	}
	// A struct may gain or lose fields at its end.
	for i := range min(len(from.Fields), len(to.Fields)) {
		if !sameCells(from.Fields[i].Type, to.Fields[i].Type) {
			return false
		}
	}
	return true
}

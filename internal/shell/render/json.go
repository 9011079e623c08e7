package render

import (
	"bytes"
	"encoding/base64"
	"math"
	"strconv"
	"unicode/utf8"

	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// jsonLayout is the layout of JSON Lines: one object a row. Hive's own JSON form will not do, as it
// leaves map keys, binary values and NaN without quotes.
func jsonLayout(columns []types.Field) layout {
	cells := jsonMembers(columns)
	for c, column := range columns {
		if column.Type.IsExact() {
			cells[c].Write = nil
		}
	}
	return layout{null: "null", end: "}\n", cells: cells}
}

// jsonMembers lays out an object up to its closing brace. A name that repeats gets a number, since
// most readers of JSON would keep only one of the values.
func jsonMembers(fields []types.Field) []textform.Cell {
	members := make([]textform.Cell, len(fields))
	taken, repeats := map[string]bool{}, map[string]int{}
	for f, field := range fields {
		name := field.Name
		for taken[name] {
			repeats[field.Name]++
			name = field.Name + "_" + strconv.Itoa(repeats[field.Name])
		}
		taken[name] = true
		opening := ","
		if f == 0 {
			opening = "{"
		}
		members[f] = textform.Cell{Before: opening + string(appendJSONString(nil, []byte(name))) + ":", Write: jsonAppender(field.Type)}
	}
	return members
}

func jsonAppender(t types.Type) textform.Appender {
	plain := textform.NewAppender(t)
	quoted := func(dst []byte, v *vector.Vector, i int) []byte { return append(plain(append(dst, '"'), v, i), '"') }
	switch {
	case t.IsText():
		return func(dst []byte, v *vector.Vector, i int) []byte { return appendJSONString(dst, v.Bytes(i)) }
	case t.IsTemporal(), t.IsInterval():
		return quoted
	case t.IsFloating():
		return func(dst []byte, v *vector.Vector, i int) []byte {
			if x := v.Floats[i]; math.IsNaN(x) || math.IsInf(x, 0) {
				return quoted(dst, v, i)
			}
			return plain(dst, v, i)
		}
	case t.Kind == types.KindBinary:
		return func(dst []byte, v *vector.Vector, i int) []byte {
			return append(base64.StdEncoding.AppendEncode(append(dst, '"'), v.Bytes(i)), '"')
		}
	case t.Kind == types.KindStruct:
		return jsonObject(jsonMembers(t.Fields))
	case t.IsNested():
		return jsonList(t)
	default:
		return plain
	}
}

func appendJSONValue(dst []byte, write textform.Appender, v *vector.Vector, i int) []byte {
	if v.IsNull(i) {
		return append(dst, "null"...)
	}
	return write(dst, v, i)
}

func jsonObject(members []textform.Cell) textform.Appender {
	return func(dst []byte, v *vector.Vector, i int) []byte {
		if len(members) == 0 {
			dst = append(dst, '{')
		}
		for f, member := range members {
			dst = appendJSONValue(append(dst, member.Before...), member.Write, v.Children[f], i)
		}
		return append(dst, '}')
	}
}

// jsonList writes an array, or a map as an object.
func jsonList(t types.Type) textform.Appender {
	brackets, writeElem := "[]", jsonAppender(t.Elem())
	var writeKey textform.Appender
	if t.Kind == types.KindMap {
		brackets, writeKey = "{}", jsonAppender(t.Key())
	}
	return func(dst []byte, v *vector.Vector, i int) []byte {
		dst = append(dst, brackets[0])
		from, to := v.Range(i)
		for j := from; j < to; j++ {
			if j > from {
				dst = append(dst, ',')
			}
			if start := len(dst); writeKey != nil {
				if dst = appendJSONValue(dst, writeKey, v.Children[0], j); dst[start] != '"' {
					dst = rewriteTail(dst, start, appendJSONString)
				}
				dst = append(dst, ':')
			}
			dst = appendJSONValue(dst, writeElem, v.Children[len(v.Children)-1], j)
		}
		return append(dst, brackets[1])
	}
}

// appendJSONString writes text in quotes, with U+FFFD for bytes that are not UTF-8.
func appendJSONString(dst, text []byte) []byte {
	dst = append(dst, '"')
	for _, c := range text {
		if c-' ' >= utf8.RuneSelf-' ' || c == '"' || c == '\\' {
			if !utf8.Valid(text) {
				text = bytes.ToValidUTF8(text, []byte(string(utf8.RuneError)))
			}
			return append(textform.AppendJSONEscaped(dst, text), '"')
		}
	}
	return append(append(dst, text...), '"')
}

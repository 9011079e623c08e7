package textform

import (
	"strings"
	"unicode/utf8"

	"hivelite/internal/decimal"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Appender writes row i of v, which is not NULL. It may overwrite spare capacity of dst.
type Appender func(dst []byte, v *vector.Vector, i int) []byte

// NewAppender returns the appender that writes values as query results show them: a decimal with all
// the digits of its scale, a char padded, binary as it is, and nested values as JSON.
func NewAppender(t types.Type) Appender {
	scale, bitSize := t.Scale, t.Bits()
	switch t.Kind {
	case types.KindVoid, types.KindBoolean:
		return func(dst []byte, v *vector.Vector, i int) []byte { return AppendBool(dst, v.Bools[i]) }
	case types.KindFloat, types.KindDouble:
		return func(dst []byte, v *vector.Vector, i int) []byte { return AppendFloat(dst, v.Floats[i], bitSize) }
	case types.KindDecimal:
		if t.Layout() == types.LayoutWide {
			return func(dst []byte, v *vector.Vector, i int) []byte { return AppendDecimal(dst, v.Wides[i], scale) }
		}
		return func(dst []byte, v *vector.Vector, i int) []byte { return AppendShortDecimal(dst, v.Ints[i], scale) }
	case types.KindString, types.KindVarchar, types.KindBinary:
		return appendBytes
	case types.KindChar:
		return func(dst []byte, v *vector.Vector, i int) []byte { return appendPadding(appendBytes(dst, v, i), v, i) }
	case types.KindDate:
		return func(dst []byte, v *vector.Vector, i int) []byte { return AppendDate(dst, v.Ints[i]) }
	case types.KindTimestamp:
		return func(dst []byte, v *vector.Vector, i int) []byte { return AppendTimestamp(dst, v.Wides[i]) }
	case types.KindYearMonth:
		return func(dst []byte, v *vector.Vector, i int) []byte { return AppendYearMonth(dst, v.Ints[i]) }
	case types.KindDayTime:
		return func(dst []byte, v *vector.Vector, i int) []byte { return AppendDayTime(dst, v.Wides[i]) }
	case types.KindArray, types.KindMap:
		return listAppender(t)
	case types.KindStruct:
		return structAppender(t)
	default:
		return func(dst []byte, v *vector.Vector, i int) []byte { return AppendInt(dst, v.Ints[i]) }
	}
}

// NewCastAppender returns the appender that writes values as they are converted to a string: unlike
// NewAppender, it pads neither a decimal with zeros nor a char with spaces.
func NewCastAppender(t types.Type) Appender {
	write := NewAppender(t)
	switch t.Kind {
	case types.KindDecimal:
		return func(dst []byte, v *vector.Vector, i int) []byte { return decimal.TrimText(write(dst, v, i), t.Scale) }
	case types.KindChar:
		return appendBytes
	default:
		return write
	}
}

// NewJSONAppender returns the appender of Hive's JSON form, in which binary values and map keys
// that are not strings have no quotes. It also takes NULL rows.
func NewJSONAppender(t types.Type) Appender {
	write := NewCastAppender(t)
	if t.IsText() {
		write = func(dst []byte, v *vector.Vector, i int) []byte {
			return appendPadding(AppendJSONEscaped(dst, v.Bytes(i)), v, i)
		}
	}
	quoted := t.IsText() || t.IsTemporal()
	return func(dst []byte, v *vector.Vector, i int) []byte {
		switch {
		case v.IsNull(i):
			return append(dst, "null"...)
		case quoted:
			return append(write(append(dst, '"'), v, i), '"')
		default:
			return write(dst, v, i)
		}
	}
}

func appendBytes(dst []byte, v *vector.Vector, i int) []byte { return append(dst, v.Bytes(i)...) }

// appendPadding writes the spaces that a char is held without.
func appendPadding(dst []byte, v *vector.Vector, i int) []byte {
	if v.Type.Kind == types.KindChar {
		for range v.Type.Length - utf8.RuneCount(v.Bytes(i)) {
			dst = append(dst, ' ')
		}
	}
	return dst
}

// AppendJSONEscaped writes the inside of a JSON string.
func AppendJSONEscaped(dst, s []byte) []byte {
	const hex = "0123456789abcdef"
	for _, c := range s {
		switch {
		case c == '"' || c == '\\':
			dst = append(dst, '\\', c)
		case c >= ' ':
			dst = append(dst, c)
		case c >= '\b' && c <= '\r' && c != '\v':
			dst = append(dst, '\\', "btnvfr"[c-'\b'])
		default:
			dst = append(dst, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		}
	}
	return dst
}

func fieldAppenders(t types.Type) []Appender {
	appenders := make([]Appender, len(t.Fields))
	for f, field := range t.Fields {
		appenders[f] = NewJSONAppender(field.Type)
	}
	return appenders
}

func listAppender(t types.Type) Appender {
	parts, brackets := fieldAppenders(t), "[]"
	if t.Kind == types.KindMap {
		brackets = "{}"
	}
	return func(dst []byte, v *vector.Vector, i int) []byte {
		dst = append(dst, brackets[0])
		from, to := v.Range(i)
		for j := from; j < to; j++ {
			if j > from {
				dst = append(dst, ',')
			}
			dst = parts[0](dst, v.Children[0], j)
			if len(parts) > 1 {
				dst = parts[1](append(dst, ':'), v.Children[1], j)
			}
		}
		return append(dst, brackets[1])
	}
}

func structAppender(t types.Type) Appender {
	parts, labels := fieldAppenders(t), make([]string, len(t.Fields))
	for f, field := range t.Fields {
		labels[f] = `"` + strings.ToLower(field.Name) + `":`
	}
	return func(dst []byte, v *vector.Vector, i int) []byte {
		dst = append(dst, '{')
		for f, write := range parts {
			if f > 0 {
				dst = append(dst, ',')
			}
			dst = write(append(dst, labels[f]...), v.Children[f], i)
		}
		return append(dst, '}')
	}
}

package json

import (
	"hivelite/internal/serde"
	"hivelite/internal/serde/field"
	"hivelite/internal/serde/lines"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

type encoder struct {
	write textform.Appender
}

// NewEncoder implements lines.RowFormat.
func (f *Format) NewEncoder(lines.WriteRules) (lines.Encoder, error) {
	return encoder{write: f.objectAppender(f.columns)}, nil
}

func (e encoder) EncodeLines(batch *vector.Batch, out *serde.Lines) error {
	rows := &vector.Vector{Children: batch.Columns}
	for row := range batch.Len {
		out.Data = append(e.write(out.Data, rows, row), '\n')
		out.Ends = append(out.Ends, uint32(len(out.Data)))
	}
	return nil
}

// appender differs from textform.NewJSONAppender in that what it writes is JSON: keys and binary values
// have quotes.
func (f *Format) appender(t types.Type) textform.Appender {
	var write textform.Appender
	switch t.Kind {
	case types.KindStruct:
		write = f.objectAppender(t.Fields)
	case types.KindArray:
		write = listAppender("[]", f.appender(t.Elem()))
	case types.KindMap:
		key := f.appender(t.Key())
		if t.Key().IsNumeric() || t.Key().Kind == types.KindBoolean {
			key = quoted(key)
		}
		write = listAppender("{}", key, f.appender(t.Elem()))
	case types.KindBinary, types.KindYearMonth, types.KindDayTime:
		write = quoted(field.NewAppender(t))
	default:
		return textform.NewJSONAppender(t)
	}
	return func(dst []byte, v *vector.Vector, i int) []byte {
		if v.IsNull(i) {
			return append(dst, "null"...)
		}
		return write(dst, v, i)
	}
}

func quoted(write textform.Appender) textform.Appender {
	return func(dst []byte, v *vector.Vector, i int) []byte { return append(write(append(dst, '"'), v, i), '"') }
}

func (f *Format) objectAppender(fields []types.Field) textform.Appender {
	leads, parts := make([][]byte, len(fields)), make([]textform.Appender, len(fields))
	for p, part := range fields {
		leads[p] = append(textform.AppendJSONEscaped([]byte(`,"`)[1-min(p, 1):], []byte(f.keyOf(part.Name))), `":`...)
		parts[p] = f.appender(part.Type)
	}
	return func(dst []byte, v *vector.Vector, i int) []byte {
		dst = append(dst, '{')
		for p, write := range parts {
			dst = write(append(dst, leads[p]...), v.Children[p], i)
		}
		return append(dst, '}')
	}
}

//go:noinline
func listAppender(brackets string, parts ...textform.Appender) textform.Appender {
	return func(dst []byte, v *vector.Vector, i int) []byte {
		dst = append(dst, brackets[0])
		for from, to := v.Range(i); from < to; from++ {
			if dst = parts[0](dst, v.Children[0], from); len(parts) > 1 {
				dst = parts[1](append(dst, ':'), v.Children[1], from)
			}
			if from+1 < to {
				dst = append(dst, ',')
			}
		}
		return append(dst, brackets[1])
	}
}

package delimited

import (
	"bytes"

	"hivelite/internal/serde"
	"hivelite/internal/serde/field"
	"hivelite/internal/serde/lines"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// encoder first writes a batch with no look at its values, and then counts the separators and line
// breaks in the result. Only if a count is off, or values have to be escaped, does it go value by value.
type encoder struct {
	format  *Format
	rules   lines.WriteRules
	careful []*ValueEncoder
	// quick has the appender of each column that does not look; it is nil for a plain string.
	quick   []textform.Appender
	columns []source
}

// source is what the loop over rows needs of a column, side by side in memory.
type source struct {
	nulls  []bool
	spans  []vector.Span
	data   []byte
	write  textform.Appender
	vector *vector.Vector
}

// NewEncoder implements lines.RowFormat.
func (f *Format) NewEncoder(rules lines.WriteRules) (lines.Encoder, error) {
	e := &encoder{format: f, rules: rules}
	for c, column := range f.columns {
		careful := f.NewValueEncoder(c, rules)
		var quick textform.Appender
		switch t := column.Type; {
		case t.IsNested() || t.IsText() && f.escaped:
			quick = careful.Append
		case t.Kind != types.KindString && t.Kind != types.KindVarchar:
			quick = field.NewAppender(t)
		}
		e.careful, e.quick = append(e.careful, careful), append(e.quick, quick)
	}
	return e, nil
}

func (e *encoder) EncodeLines(batch *vector.Batch, out *serde.Lines) error {
	start, rows := len(out.Data), len(out.Ends)
	e.columns = e.columns[:0]
	for c, write := range e.quick {
		v := batch.Columns[c]
		e.columns = append(e.columns, source{nulls: v.Nulls, spans: v.Spans, data: v.Data, write: write, vector: v})
	}
	e.appendRows(batch.Len, out)
	if !e.rules.Lossy && !e.hasOnlyOwnSeparators(out.Data[start:], batch.Len) {
		for c, careful := range e.careful {
			e.columns[c].write = careful.Append
		}
		out.Data, out.Ends = out.Data[:start], out.Ends[:rows]
		e.appendRows(batch.Len, out)
	}
	for _, careful := range e.careful {
		if err := careful.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (e *encoder) hasOnlyOwnSeparators(text []byte, rows int) bool {
	between := e.format.between
	return len(between) == 1 && bytes.Count(text, between) == rows*(len(e.columns)-1) &&
		(e.rules.Framed || bytes.Count(text, []byte{'\n'}) == rows && bytes.IndexByte(text, '\r') < 0)
}

// shortValue is the length up to which a string is copied as one fixed-size move, with no call.
const shortValue = 32

func (e *encoder) appendRows(rows int, out *serde.Lines) {
	data, ends, columns := out.Data, out.Ends, e.columns
	null, lead, rest := e.format.null, e.format.between[0], e.format.between[1:]
	for row := range rows {
		for c := range columns {
			column := &columns[c]
			switch {
			case row < len(column.nulls) && column.nulls[row]:
				data = append(data, null...)
			case column.write != nil:
				data = column.write(data, column.vector, row)
			default:
				s, at := column.spans[row], len(data)
				if text := column.data[s.Off:]; s.Len <= shortValue && len(text) >= shortValue && cap(data)-at >= shortValue {
					*(*[shortValue]byte)(data[at : at+shortValue]) = [shortValue]byte(text)
					data = data[:at+int(s.Len)]
				} else {
					data = append(data, text[:s.Len]...)
				}
			}
			if data = append(data, lead); len(rest) > 0 && c < len(columns)-1 {
				data = append(data, rest...)
			}
		}
		if len(columns) == 0 {
			data = append(data, lead)
		}
		data[len(data)-1] = '\n'
		ends = append(ends, uint32(len(data)))
	}
	out.Data, out.Ends = data, ends
}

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
	format         *Format
	rules          lines.WriteRules
	values         []*ValueEncoder
	quick, careful *textform.LineWriter
}

// NewEncoder implements lines.RowFormat.
func (f *Format) NewEncoder(rules lines.WriteRules) (lines.Encoder, error) {
	e := &encoder{format: f, rules: rules}
	quick, careful := make([]textform.Cell, len(f.columns)), make([]textform.Cell, len(f.columns))
	for c, column := range f.columns {
		e.values = append(e.values, f.NewValueEncoder(c, rules))
		if c > 0 {
			quick[c].Before = string(f.between)
		}
		careful[c] = textform.Cell{Before: quick[c].Before, Write: e.values[c].Append}
		switch t := column.Type; {
		case t.IsNested() || t.IsText() && f.escaped:
			quick[c] = careful[c]
		case t.Kind == types.KindBinary:
			quick[c].Write = field.NewAppender(t)
		}
	}
	e.quick = textform.NewLineWriter(f.columns, quick, string(f.null), "\n")
	e.careful = textform.NewLineWriter(f.columns, careful, string(f.null), "\n")
	return e, nil
}

func (e *encoder) EncodeLines(batch *vector.Batch, out *serde.Lines) error {
	start, rows := len(out.Data), len(out.Ends)
	out.Data, out.Ends = e.quick.Append(out.Data, out.Ends, batch)
	if !e.rules.Lossy && !e.hasOnlyOwnSeparators(out.Data[start:], batch.Len) {
		out.Data, out.Ends = e.careful.Append(out.Data[:start], out.Ends[:rows], batch)
	}
	for _, value := range e.values {
		if err := value.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (e *encoder) hasOnlyOwnSeparators(text []byte, rows int) bool {
	between := e.format.between
	return len(between) == 1 && bytes.Count(text, between) == rows*(len(e.values)-1) &&
		(e.rules.Framed || bytes.Count(text, []byte{'\n'}) == rows && bytes.IndexByte(text, '\r') < 0)
}

package csv

import (
	"bytes"

	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/serde/field"
	"hivelite/internal/serde/lines"
	"hivelite/internal/textform"
	"hivelite/internal/vector"
)

// encoder quotes every value, and writes NULL as nothing.
type encoder struct {
	format    *Format
	rules     lines.WriteRules
	appenders []textform.Appender
	// escapes has, for each byte, the one that goes before it, or 0.
	escapes [256]byte
	value   []byte
}

// NewEncoder implements lines.RowFormat.
func (f *Format) NewEncoder(rules lines.WriteRules) (lines.Encoder, error) {
	e := &encoder{format: f, rules: rules}
	for _, column := range f.columns {
		e.appenders = append(e.appenders, field.NewAppender(column.Type))
	}
	e.escapes[f.quote], e.escapes[f.quoteEscape] = f.quoteEscape, f.quoteEscape
	if !rules.Lossy {
		// Hive writes with other escapes than it reads with, and so loses backslashes.
		if f.quoteEscape != f.escape || f.escape == 0 {
			e.escapes[f.quoteEscape], e.escapes[f.quote] = 0, f.quote
		}
		e.escapes[f.escape] = f.escape
	}
	return e, nil
}

func (e *encoder) EncodeLines(batch *vector.Batch, out *serde.Lines) error {
	f, data := e.format, out.Data
	for row := range batch.Len {
		start := len(data)
		for c, write := range e.appenders {
			if c > 0 {
				data = append(data, f.separator...)
			}
			if v := batch.Columns[c]; !v.IsNull(row) {
				e.value = write(e.value[:0], v, row)
				if f.quote == 0 && !e.rules.Lossy && e.needsQuotes() {
					return refusal("column %s holds a separator, an escape or a line break, and the table has no quoteChar", f.columns[c].Name)
				}
				data = e.appendQuoted(data)
			}
		}
		if line := data[start:]; len(line) > lines.MaxJoinedBytes-len("\ufeff") && !e.rules.Lossy && !e.rules.Framed && bytes.ContainsAny(line, "\r\n") {
			return refusal("a row with a line break is longer than %d bytes", lines.MaxJoinedBytes)
		}
		data = append(data, '\n')
		out.Ends = append(out.Ends, uint32(len(data)))
	}
	out.Data = data
	return nil
}

func (e *encoder) needsQuotes() bool {
	return bytes.Contains(e.value, e.format.separator) || bytes.HasPrefix(e.value, []byte{e.format.escape}) ||
		bytes.IndexByte(e.value, 0) >= 0 || !e.rules.Framed && bytes.ContainsAny(e.value, "\r\n")
}

func refusal[T string | int](format string, detail T) error {
	return diag.Errorf(diag.Execution, "a value would not read back from a CSV table: "+format, detail).
		WithHint("use a table that is STORED AS PARQUET, or %s", lines.AllowLossy)
}

func (e *encoder) appendQuoted(data []byte) []byte {
	quote := e.format.quote
	if quote != 0 {
		data = append(data, quote)
	}
	from := 0
	for i, b := range e.value {
		if escape := e.escapes[b]; escape != 0 {
			data, from = append(append(data, e.value[from:i]...), escape), i
		}
	}
	if data = append(data, e.value[from:]...); quote != 0 {
		data = append(data, quote)
	}
	return data
}

package regex

import (
	"bytes"
	"strconv"
	"strings"

	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/serde/field"
	"hivelite/internal/serde/lines"
	"hivelite/internal/vector"
)

// encoder fills in output.format.string: texts[0], the first of columns, texts[1], and so on.
type encoder struct {
	format  *Format
	rules   lines.WriteRules
	texts   []string
	columns []int
}

// NewEncoder implements lines.RowFormat.
func (f *Format) NewEncoder(rules lines.WriteRules) (lines.Encoder, error) {
	if !f.contrib {
		return nil, diag.Errorf(diag.Unsupported, "Regex SerDe doesn't support the serialize() method: the table can only be read").
			WithHint("fill it with LOAD DATA, or insert into a table in another format")
	}
	if f.output == "" {
		return nil, diag.Errorf(diag.Semantic, `Cannot write data into table because "output.format.string" is not specified in serde properties of the table`)
	}
	e := &encoder{format: f, rules: rules, texts: []string{""}}
	for rest, next := f.output, 0; ; {
		text, after, found := strings.Cut(rest, "%")
		e.texts[len(e.texts)-1] += text
		if !found {
			return e, nil
		}
		if rest, found = strings.CutPrefix(after, "%"); found {
			e.texts[len(e.texts)-1] += "%"
			continue
		}
		var position string
		position, rest, found = strings.Cut(after, "s")
		column := next
		if position == "" {
			next++
		} else if n, err := strconv.Atoi(strings.TrimSuffix(position, "$")); err == nil && strings.HasSuffix(position, "$") {
			column = n - 1
		} else {
			found = false
		}
		if !found || column < 0 || column >= len(f.columns) {
			return nil, diag.Errorf(diag.Unsupported, "output.format.string may only hold %%s, %%%% and %%1$s to %%%d$s", len(f.columns))
		}
		e.texts, e.columns = append(e.texts, ""), append(e.columns, column)
	}
}

func (e *encoder) EncodeLines(batch *vector.Batch, out *serde.Lines) error {
	for row := range batch.Len {
		for i, c := range e.columns {
			value := []byte("null")
			if v := batch.Columns[c]; !v.IsNull(row) {
				value = v.Bytes(row)
			}
			if !e.rules.Lossy && !e.rules.Framed && bytes.ContainsAny(value, "\r\n") {
				return diag.Errorf(diag.Execution, "column %s would not read back from a text table: %s holds a line break",
					e.format.columns[c].Name, field.Excerpt(value)).WithHint("use a table in another format, or %s", lines.AllowLossy)
			}
			out.Data = append(append(out.Data, e.texts[i]...), value...)
		}
		out.Data = append(append(out.Data, e.texts[len(e.columns)]...), '\n')
		out.Ends = append(out.Ends, uint32(len(out.Data)))
	}
	return nil
}

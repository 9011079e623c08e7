package json

import (
	"bytes"

	"hivelite/internal/diag"
	"hivelite/internal/jsontext"
	"hivelite/internal/serde/field"
	"hivelite/internal/serde/lines"
	"hivelite/internal/vector"
)

type decoder struct {
	format  *Format
	members *members
	values  []*value
	batch   *vector.Batch
}

// NewDecoder implements lines.RowFormat.
func (f *Format) NewDecoder(columns []int) (lines.Decoder, error) {
	d := &decoder{format: f, batch: &vector.Batch{}}
	parts := make([]*value, len(f.columns))
	for _, c := range columns {
		if parts[c] != nil {
			return nil, diag.Errorf(diag.Internal, "a scan names column %s twice", f.columns[c].Name)
		}
		parts[c] = f.newValue(f.columns[c].Name, f.columns[c].Type)
		d.values, d.batch.Columns = append(d.values, parts[c]), append(d.batch.Columns, vector.New(f.columns[c].Type))
	}
	d.members = f.newMembers(f.columns, parts)
	return d, nil
}

func (d *decoder) Decode(records lines.Records, flaws *lines.Flaws) (*vector.Batch, error) {
	d.batch.Len = len(records.Spans)
	for _, v := range d.values {
		v.reset(d.batch.Len)
	}
	for row, record := range records.Spans {
		text := records.Data[:record.Off+record.Len]
		at, ok := jsontext.SkipSpace(text, int(record.Off)), false
		if at == len(text) {
			flaws.AddBlank(row)
			continue
		}
		if text[at] == '{' {
			at, ok = d.members.cut(text, at, row)
		}
		if ok && at < len(text) {
			noteRest(text[at:], row, flaws)
		} else if !ok {
			for _, v := range d.values {
				v.set(row, null, 0, 0)
			}
			if err := d.format.noteMalformed(row, text, at, flaws); err != nil {
				return nil, err
			}
		}
	}
	d.noteStrangers(records, flaws)
	for i, v := range d.values {
		if err := v.decode(records.Data, d.batch.Columns[i], flaws); err != nil {
			return nil, err
		}
	}
	return d.batch, nil
}

// noteRest looks at what follows the object of a line, which Hive ignores.
func noteRest(rest []byte, row int, flaws *lines.Flaws) {
	if rest = bytes.Trim(rest, ", \t"); len(rest) > 0 {
		flaws.Add(lines.Overlong, row, func() lines.Explanation {
			return lines.Explanation{Cause: "the first object is followed by " + field.Excerpt(rest), Hint: oneObjectALine}
		})
	}
}

// noteStrangers tells flaws of rows that are NULL because no key so far has named a column.
func (d *decoder) noteStrangers(records lines.Records, flaws *lines.Flaws) {
	if d.members.known || !d.members.unknown {
		return
	}
	for row := range records.Spans {
		flaws.Add(lines.Unmatched, row, func() lines.Explanation {
			return lines.Explanation{
				Cause: "no key names a column in " + field.Excerpt(records.At(row)),
				Hint:  "name the columns after the keys, or " + lines.SerDePropertyHint("mapping.COLUMN", "KEY"),
			}
		})
	}
}

const oneObjectALine = "JsonSerDe reads one object from each line: rewrite an array or indented JSON with jq -c"

// noteMalformed returns the error for text that goes wrong at a byte, unless the table ignores those.
func (f *Format) noteMalformed(row int, text []byte, at int, flaws *lines.Flaws) error {
	if f.ignoresMalformed {
		flaws.Add(lines.Unmatched, row, func() lines.Explanation { return lines.Explanation{Cause: describeFault(text, at)} })
		return nil
	}
	return &lines.RecordError{Row: row, Err: diag.Errorf(diag.Execution, "%s", describeFault(text, at)).
		WithHint("%s; to read bad lines as NULL, %s", oneObjectALine, lines.SerDePropertyHint("ignore.malformed.json", "true"))}
}

package csv

import (
	"fmt"
	"math"

	"hivelite/internal/serde/bytescan"
	"hivelite/internal/serde/field"
	"hivelite/internal/serde/lines"
	"hivelite/internal/textform"
	"hivelite/internal/vector"
)

// decoder steps from one separator, quote or escape to the next. A field that is plain, or plain within
// quotes, stays where it is. Any other is rewritten, in its own place in a copy of the batch's text.
type decoder struct {
	format  *Format
	columns []int
	parsers []textform.Parser
	batch   *vector.Batch

	marks []uint32
	// fields has the spans of each of the table's columns, one column after another.
	fields []vector.Span
	// odd are the rows that have not one field for each column.
	odd    []oddRow
	copied bool
	copy   []byte
	failed []int32
}

type oddRow struct {
	row, fields int
	unclosed    bool
}

// NewDecoder implements lines.RowFormat.
func (f *Format) NewDecoder(columns []int) (lines.Decoder, error) {
	d := &decoder{format: f, columns: columns, batch: &vector.Batch{}}
	for _, c := range columns {
		d.parsers = append(d.parsers, f.syntax.NewParser(f.columns[c].Type))
		d.batch.Columns = append(d.batch.Columns, vector.New(f.columns[c].Type))
	}
	return d, nil
}

func (d *decoder) Decode(records lines.Records, flaws *lines.Flaws) (*vector.Batch, error) {
	f, rows := d.format, len(records.Spans)
	f.syntax.NoteHeader(records, f.columns, f.split, flaws)
	last := records.Spans[rows-1]
	records.Data = records.Data[:last.Off+last.Len]
	d.cut(records, flaws)
	d.noteShapes(records, flaws)
	data := records.Data
	if d.copied {
		data = d.copy
	}
	d.batch.Reset(rows)
	for i, c := range d.columns {
		fields, out := d.fields[c*rows:][:rows], d.batch.Columns[i]
		for _, odd := range d.odd {
			if c >= odd.fields {
				fields[odd.row] = vector.Span{}
				out.SetNull(odd.row)
			}
		}
		d.failed = d.parsers[i](data, fields, out, d.failed[:0])
		for _, row := range d.failed {
			if text := data[fields[row].Off:][:fields[row].Len]; len(text) > 0 {
				flaws.Add(lines.Misfit, int(row), func() lines.Explanation { return field.Explain(f.columns[c].Name, out.Type, text) })
			}
		}
	}
	return d.batch, nil
}

func (d *decoder) cut(records lines.Records, flaws *lines.Flaws) {
	f, data, rows := d.format, records.Data, len(records.Spans)
	separator, quote, simple := f.separator[0], f.quote, len(f.separator) == 1
	d.marks, _ = bytescan.Find(d.marks[:0], data, int(records.Spans[0].Off), bytescan.Set{separator, quote, f.escape, quote})
	d.marks = append(d.marks, math.MaxUint32, math.MaxUint32)
	d.fields, d.odd, d.copied = vector.Resize(d.fields, rows*len(f.columns)), d.odd[:0], false
	marks, fields, m := d.marks, d.fields, 0
	for row, record := range records.Spans {
		end, count, unclosed := record.Off+record.Len, 0, false
		for start, at := record.Off, row; start <= end && record.Len > 0; at += rows {
			for marks[m] < start {
				m++
			}
			// The field is plain if it ends at stop, a separator or the end of the record.
			value, stop := vector.Span{Off: start}, min(marks[m], end)
			value.Len = stop - start
			if stop == start && stop < end && data[stop] == quote {
				for m++; marks[m] < end && data[marks[m]] == separator; {
					m++
				}
				if closing := marks[m]; closing < end && data[closing] == quote {
					value, stop = vector.Span{Off: start + 1, Len: closing - start - 1}, closing+1
					m++
				}
			}
			if stop == end || data[stop] == separator && simple {
				start = stop + 1
			} else if value, start, unclosed = d.rewrite(records, row, start, flaws); unclosed {
				break
			}
			if count++; at < len(fields) {
				fields[at] = value
			}
		}
		if count != len(f.columns) || unclosed {
			d.odd = append(d.odd, oddRow{row: row, fields: count, unclosed: unclosed})
		}
	}
}

// rewrite reads a field that is not plain, and returns where the next starts, which may be past the record.
func (d *decoder) rewrite(records lines.Records, row int, start uint32, flaws *lines.Flaws) (_ vector.Span, next uint32, unclosed bool) {
	if first := records.Spans[0].Off; !d.copied {
		d.copy, d.copied = vector.Resize(d.copy, len(records.Data)), true
		copy(d.copy[first:], records.Data[first:])
	}
	record, line := records.Spans[row], records.At(row)
	s := d.format.readField(d.copy[start:start], line, int(start-record.Off))
	if s.dropped {
		flaws.Add(lines.Unescaped, row, func() lines.Explanation {
			return lines.Explanation{
				Cause: fmt.Sprintf("OpenCSVSerde drops %c from %s", d.format.escape, field.Excerpt(line[start-record.Off:])),
				Hint:  lines.SerDePropertyHint("escapeChar", `\0`),
			}
		})
	}
	if s.next < 0 {
		s.next = len(line) + 1
	}
	return vector.Span{Off: start, Len: uint32(len(s.value))}, record.Off + uint32(s.next), s.unclosed
}

// noteShapes tells flaws of the odd rows that look like mistakes.
func (d *decoder) noteShapes(records lines.Records, flaws *lines.Flaws) {
	columns, othersFit := len(d.format.columns), len(d.odd) < len(records.Spans)
	other, examined := "", false
	for _, odd := range d.odd {
		line := records.At(odd.row)
		if len(line) == 0 {
			if columns > 1 {
				flaws.AddBlank(odd.row)
			}
			continue
		}
		if !examined && !othersFit && columns > 1 {
			other, examined = field.OtherSeparator(line, odd.fields, columns), true
		}
		if other == "" && !odd.unclosed && !othersFit {
			continue
		}
		flaws.Add(lines.Misshapen, odd.row, func() lines.Explanation {
			switch {
			case other != "":
				return lines.Explanation{Cause: field.SeparatedBy(other), Hint: lines.SerDePropertyHint("separatorChar", other)}
			case odd.unclosed:
				return lines.Explanation{
					Cause: "a quote is not closed, so the rest of its line was read as NULL",
					Hint:  `if quotes are plain text in this file, ` + lines.SerDePropertyHint("quoteChar", `\0`),
				}
			default:
				return lines.Explanation{Cause: field.WrongCount(odd.fields, columns)}
			}
		})
	}
}

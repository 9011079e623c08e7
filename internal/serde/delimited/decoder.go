package delimited

import (
	"bytes"
	"math"

	"hivelite/internal/serde/bytescan"
	"hivelite/internal/serde/lines"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// decoder finds all separators of a batch in one pass, and then reads column by column.
type decoder struct {
	format  *Format
	columns []int
	values  []*ValueDecoder
	batch   *vector.Batch

	marks []uint32 // the position of each separator, and then of some that are beyond the data
	first []uint32 // for each record, its first entry in marks
	odd   []int32  // the records that have not one field for each column, or only empty ones
}

// beyond is a position after any data, to which a separator's length can still be added.
const beyond = math.MaxInt32

// NewDecoder implements lines.RowFormat.
func (f *Format) NewDecoder(columns []int) (lines.Decoder, error) {
	d := &decoder{format: f, columns: columns}
	var columnTypes []types.Type
	for _, c := range columns {
		d.values = append(d.values, f.NewValueDecoder(c))
		columnTypes = append(columnTypes, f.columns[c].Type)
	}
	d.batch = vector.NewBatch(columnTypes)
	return d, nil
}

func (d *decoder) Decode(records lines.Records, flaws *lines.Flaws) (*vector.Batch, error) {
	f := d.format
	d.findSeparators(records)
	d.findFirstMarks(records.Spans)
	f.syntax.NoteHeader(records, f.columns, func(line []byte) [][]byte { return bytes.Split(line, f.between) }, flaws)
	f.noteShapes(records, d.odd, flaws)
	d.batch.Len = len(records.Spans)
	first, last := records.Spans[0], records.Spans[d.batch.Len-1]
	text := records.Data[first.Off : last.Off+last.Len]
	mayHaveNulls := len(f.null) == 0 || bytes.IndexByte(text, f.null[0]) >= 0 || f.mayBeCSV() && bytes.IndexByte(text, '"') >= 0
	regular := len(d.odd) == 0 && int(d.first[d.batch.Len-1]-d.first[0]) == (d.batch.Len-1)*(len(f.columns)-1)
	for i, c := range d.columns {
		value, out := d.values[i], d.batch.Columns[i]
		if fields := value.Begin(d.batch.Len, records.Data, out); regular {
			d.cutRegular(c, records.Spans, fields)
		} else {
			d.cut(c, records.Spans, fields, out)
		}
		if mayHaveNulls {
			value.findNulls(records.Data, out, flaws)
		}
		value.decodePresent(records.Data, out, flaws)
	}
	return d.batch, nil
}

func (d *decoder) findSeparators(records lines.Records) {
	f, last := d.format, records.Spans[len(records.Spans)-1]
	set := bytescan.Set{f.between[0], f.between[0], f.between[0], f.between[0]}
	if f.escaped {
		set[1] = f.escape
	}
	d.marks, _ = bytescan.Find(d.marks[:0], records.Data[:last.Off+last.Len], int(records.Spans[0].Off), set)
	if f.escaped || len(f.between) > 1 {
		d.dropFalseMarks(records)
	}
	for range len(f.columns) + 1 {
		d.marks = append(d.marks, beyond)
	}
}

// dropFalseMarks keeps only the marks at which a whole separator starts that is not escaped.
func (d *decoder) dropFalseMarks(records lines.Records) {
	f, marks, kept := d.format, d.marks, d.marks[:0]
	for _, record := range records.Spans {
		for from, end := record.Off, record.Off+record.Len; len(marks) > 0 && marks[0] < end; marks = marks[1:] {
			switch mark := marks[0]; {
			case mark < from:
			case bytes.HasPrefix(records.Data[mark:end], f.between):
				kept, from = append(kept, mark), mark+uint32(len(f.between))
			case f.escaped && records.Data[mark] == f.escape:
				from = mark + 2
			}
		}
	}
	d.marks = kept
}

func (d *decoder) findFirstMarks(records []vector.Span) {
	d.first, d.odd = vector.Resize(d.first, len(records)), d.odd[:0]
	marks, first, expected := d.marks, d.first, max(len(d.format.columns)-1, 0)
	m := 0
	for row, record := range records {
		for marks[m] < record.Off {
			m++
		}
		first[row] = uint32(m)
		end := record.Off + record.Len
		if marks[m+expected] >= end && (expected == 0 || marks[m+expected-1] < end && int(record.Len) > expected) {
			m += expected
		} else {
			d.odd = append(d.odd, int32(row))
		}
	}
}

// cutRegular is cut where each record has a field for each column, and there are no marks between records.
func (d *decoder) cutRegular(c int, records, fields []vector.Span) {
	stride, width := len(d.format.columns)-1, uint32(len(d.format.between))
	marks, fields := d.marks[d.first[0]:], fields[:len(records)]
	switch m := c; {
	case stride == 0:
		copy(fields, records)
	case c == 0:
		for row, record := range records {
			fields[row], m = vector.Span{Off: record.Off, Len: marks[m] - record.Off}, m+stride
		}
	case c == stride:
		for row, record := range records {
			start := marks[m-1] + width
			fields[row], m = vector.Span{Off: start, Len: record.Off + record.Len - start}, m+stride
		}
	default:
		for row := range fields {
			start := marks[m-1] + width
			fields[row], m = vector.Span{Off: start, Len: marks[m] - start}, m+stride
		}
	}
}

// cut sets fields to column c of each record, and makes out NULL where a record has no such field.
func (d *decoder) cut(c int, records, fields []vector.Span, out *vector.Vector) {
	first, fields, width := d.first[:len(records)], fields[:len(records)], uint32(len(d.format.between))
	// A field ends at its own mark, unless that is in a later record.
	ends := d.marks[c:]
	if c == 0 {
		for row, record := range records {
			fields[row] = vector.Span{Off: record.Off, Len: min(ends[first[row]]-record.Off, record.Len)}
		}
	} else {
		starts := d.marks[c-1:]
		for row, record := range records {
			m, end := first[row], record.Off+record.Len
			if start := starts[m] + width; start <= end {
				fields[row] = vector.Span{Off: start, Len: min(ends[m], end) - start}
			} else {
				fields[row] = vector.Span{}
				out.SetNull(row)
			}
		}
	}
	if d.format.lastTakesRest && c == len(d.format.columns)-1 {
		for row, record := range records {
			if !out.IsNull(row) {
				fields[row].Len = record.Off + record.Len - fields[row].Off
			}
		}
	}
}

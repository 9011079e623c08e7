package textform

import (
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Cell says how a column is written into a line.
type Cell struct {
	Before string
	// Write, if set, takes the place of the type's own Appender.
	Write Appender
}

// LineWriter writes rows as lines, for one goroutine. It prints each column in a loop of its own, and
// then moves the texts into place.
type LineWriter struct {
	cells []lineCell // and one more, whose text ends the line
	null  []byte
}

type lineCell struct {
	before string
	padded [shortText]byte // its start
	print  Printer
	text   *vector.Vector

	nulls []bool
	spans []vector.Span
	data  []byte
}

// shortText is the length up to which a text is copied as one fixed-size move, with no call.
const shortText = 16

// NewLineWriter returns a writer that has a cell for each of columns.
func NewLineWriter(columns []types.Field, cells []Cell, null, end string) *LineWriter {
	w := &LineWriter{cells: make([]lineCell, len(cells)+1), null: []byte(null)}
	for c, cell := range cells {
		w.cells[c] = lineCell{before: cell.Before, print: Printing(cell.Write), text: vector.New(types.String)}
		if cell.Write == nil {
			w.cells[c].print = NewPrinter(columns[c].Type)
		}
	}
	w.cells[len(cells)].before = end
	for c := range w.cells {
		copy(w.cells[c].padded[:], w.cells[c].before)
	}
	return w
}

// Append appends a line for each row of batch to dst, and where each ends to ends.
func (w *LineWriter) Append(dst []byte, ends []uint32, batch *vector.Batch) ([]byte, []uint32) {
	cells, last := w.cells[:len(w.cells)-1], &w.cells[len(w.cells)-1]
	room := batch.Len*len(last.before) + shortText
	for c := range cells {
		room += cells[c].load(batch.Columns[c], len(w.null))
	}
	at, text := len(dst), vector.Lengthen(dst, room)
	ends = vector.Lengthen(ends, batch.Len)
	for row, rowEnds := 0, ends[len(ends)-batch.Len:]; row < len(rowEnds); row++ {
		for c := range cells {
			cell := &cells[c]
			at = cell.putBefore(text, at)
			switch s := cell.spans[row]; {
			case row < len(cell.nulls) && cell.nulls[row]:
				at += copy(text[at:], w.null)
			case s.Len <= shortText && int(s.Off)+shortText <= len(cell.data):
				*(*[shortText]byte)(text[at : at+shortText]) = [shortText]byte(cell.data[s.Off : int(s.Off)+shortText])
				at += int(s.Len)
			default:
				at += copy(text[at:], s.In(cell.data))
			}
		}
		at = last.putBefore(text, at)
		rowEnds[row] = uint32(at)
	}
	return text[:at], ends
}

// load prints a column, and returns the most bytes that it can add to the lines.
func (c *lineCell) load(v *vector.Vector, nullBytes int) int {
	c.text.Reset(v.Len)
	c.print(v, c.text)
	c.nulls, c.spans, c.data = v.Nulls, c.text.Spans, c.text.Data
	size := v.Len*len(c.before) + len(v.Nulls)*nullBytes
	for _, s := range c.spans {
		size += int(s.Len)
	}
	return size
}

func (c *lineCell) putBefore(text []byte, at int) int {
	if *(*[shortText]byte)(text[at : at+shortText]) = c.padded; len(c.before) > shortText {
		copy(text[at:], c.before)
	}
	return at + len(c.before)
}

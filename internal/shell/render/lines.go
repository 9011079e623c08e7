package render

import (
	"context"
	"io"

	"hivelite/internal/flow"
	"hivelite/internal/textform"
	"hivelite/internal/vector"
)

// layout says how a format makes a line of a row.
type layout struct {
	header []byte
	cells  []cellLayout
	null   string
	end    string // of each line
}

// cellLayout says how one column is written.
type cellLayout struct {
	before string
	write  textform.Appender
}

// appendRows writes each row of a batch as a line.
func (l *layout) appendRows(dst []byte, batch *vector.Batch) []byte {
	columns := batch.Columns[:len(l.cells)]
	for i := range batch.Len {
		for c := range l.cells {
			cell, v := &l.cells[c], columns[c]
			dst = appendShort(dst, cell.before)
			if v.IsNull(i) {
				dst = append(dst, l.null...)
			} else {
				dst = cell.write(dst, v, i)
			}
		}
		dst = appendShort(dst, l.end)
	}
	return dst
}

// appendShort is append without the call to memmove for the commonest separators.
func appendShort(dst []byte, s string) []byte {
	switch len(s) {
	case 0:
		return dst
	case 1:
		return append(dst, s[0])
	default:
		return append(dst, s...)
	}
}

// lineSink holds the header back until there are rows, so that a statement that fails prints none.
type lineSink struct {
	flow.Stream
	out    io.Writer
	header []byte // until it is written
}

func newLineSink(w io.Writer, l layout) *lineSink {
	s := &lineSink{out: w, header: l.header}
	s.Out, s.NewEncoder = s, func() flow.Encoder { return l.appendRows }
	return s
}

func (s *lineSink) Finish(context.Context) error { return s.writeHeader() }

func (s *lineSink) writeHeader() error {
	if len(s.header) == 0 {
		return nil
	}
	_, err := s.out.Write(s.header)
	s.header = nil
	return err
}

func (s *lineSink) Write(lines []byte) (int, error) {
	if err := s.writeHeader(); err != nil {
		return 0, err
	}
	return s.out.Write(lines)
}

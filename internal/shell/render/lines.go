package render

import (
	"context"
	"io"

	"hivelite/internal/flow"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// layout says how a format makes a line of a row.
type layout struct {
	header []byte
	cells  []textform.Cell
	null   string
	end    string // of each line
}

// lineSink holds the header back until there are rows, so that a statement that fails prints none.
type lineSink struct {
	flow.Stream
	out    io.Writer
	header []byte // until it is written
}

func newLineSink(w io.Writer, columns []types.Field, l layout) *lineSink {
	s := &lineSink{out: w, header: l.header}
	s.Out, s.NewEncoder = s, func() flow.Encoder {
		lines, ends := textform.NewLineWriter(columns, l.cells, l.null, l.end), []uint32(nil)
		return func(dst []byte, batch *vector.Batch) []byte {
			dst, ends = lines.Append(dst, ends[:0], batch)
			return dst
		}
	}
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

package render

import (
	"context"
	"io"
	"slices"

	"hivelite/internal/flow"
	"hivelite/internal/textform"
	"hivelite/internal/vector"
)

const (
	// writeBytes is how much a worker whose turn it is gathers for one write. Less costs more system
	// calls; more no longer fits the CPU's cache.
	writeBytes = 128 << 10
	// holdBytes is how much a worker encodes ahead of its turn. With less than a piece's worth, workers
	// take turns at encoding too; more only costs memory.
	holdBytes = 24 << 20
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

// lineSink encodes rows on all workers, and writes them in the order of their pieces.
type lineSink struct {
	layout layout
	turns  flow.Turns
	// The rest belongs to the worker whose turn it is.
	out     io.Writer
	started bool
}

func newLineSink(w io.Writer, l layout) *lineSink { return &lineSink{layout: l, out: w} }

func (s *lineSink) NewWorker(ctx context.Context) (flow.Worker, error) {
	return &lineWorker{sink: s, ctx: ctx}, nil
}

func (s *lineSink) Finish(context.Context) error { return s.write(nil) }

// write holds the header back until there are rows, so that a statement that fails prints none.
func (s *lineSink) write(lines []byte) error {
	if !s.started && len(s.layout.header) > 0 {
		lines = slices.Concat(s.layout.header, lines)
	}
	s.started = true
	if len(lines) == 0 {
		return nil
	}
	_, err := s.out.Write(lines)
	return err
}

type lineWorker struct {
	sink  *lineSink
	ctx   context.Context
	piece int
	lines []byte
}

func (w *lineWorker) Begin(piece flow.Piece) error {
	w.piece = piece.Number
	return nil
}

func (w *lineWorker) Push(batch *vector.Batch) error {
	w.lines = w.sink.layout.appendRows(w.lines, batch)
	if len(w.lines) >= holdBytes || len(w.lines) >= writeBytes && w.sink.turns.IsTurn(w.piece) {
		return w.flush()
	}
	return nil
}

func (w *lineWorker) End() error {
	if len(w.lines) > 0 {
		if err := w.flush(); err != nil {
			return err
		}
	}
	w.sink.turns.Done(w.piece)
	return nil
}

func (w *lineWorker) flush() error {
	if err := w.sink.turns.Wait(w.ctx, w.piece); err != nil {
		return err
	}
	err := w.sink.write(w.lines)
	w.lines = w.lines[:0]
	return err
}

package render

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"sync/atomic"

	"hivelite/internal/diag"
	"hivelite/internal/flow"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// A page is printed when it reaches either bound. Larger pages repeat the heading less often, but
// hold more in memory and are later to appear.
const (
	pageRows  = 2000
	pageBytes = 8 << 20
)

// cell is a value as it is shown.
type cell struct {
	text string
	null bool
}

func (c cell) paint(color bool, text string) string {
	return Faint.Paint(color && c.null, text)
}

// page is some consecutive rows of a result.
type page struct {
	Options
	columns []types.Field
	rows    [][]cell
	before  int // rows on earlier pages
}

// pagedSink gathers rows into pages, one piece after another. Past MaxRows it only counts them.
type pagedSink struct {
	turns  flow.Turns
	full   atomic.Bool
	hidden atomic.Int64
	// The rest belongs to the worker whose turn it is.
	out       io.Writer
	print     func(*bytes.Buffer, *page) error
	appenders []textform.Appender
	page      page
	bytes     int
}

func newPagedSink(w io.Writer, columns []types.Field, options Options, printPage func(*bytes.Buffer, *page) error) *pagedSink {
	s := &pagedSink{out: w, print: printPage, page: page{Options: options, columns: columns}}
	for _, column := range columns {
		s.appenders = append(s.appenders, textform.NewAppender(column.Type))
	}
	return s
}

func (s *pagedSink) NewWorker(ctx context.Context) (flow.Worker, error) {
	return &pagedWorker{sink: s, ctx: ctx}, nil
}

func (s *pagedSink) Finish(context.Context) error {
	if len(s.page.rows) > 0 || s.page.before == 0 {
		if err := s.flush(); err != nil {
			return err
		}
	}
	if hidden := s.hidden.Load(); hidden > 0 {
		note := diag.Count(hidden, "more row") + " not shown; to see all: set hivelite.output.max.rows=0;"
		_, err := fmt.Fprintln(s.out, Faint.Paint(s.page.Color, note))
		return err
	}
	return nil
}

// add takes rows of a batch until there are enough, and returns how many it took.
func (s *pagedSink) add(batch *vector.Batch) (int, error) {
	var text []byte
	for i := range batch.Len {
		if limit := s.page.MaxRows; limit > 0 && s.page.before+len(s.page.rows) == limit {
			s.full.Store(true)
			return i, nil
		}
		row := make([]cell, len(s.appenders))
		for c, write := range s.appenders {
			row[c] = cell{"NULL", true}
			if v := batch.Columns[c]; !v.IsNull(i) {
				text = write(text[:0], v, i)
				row[c] = cell{text: string(appendVisible(nil, s.showable(text)))}
			}
			s.bytes += len(row[c].text)
		}
		if s.page.rows = append(s.page.rows, row); len(s.page.rows) == pageRows || s.bytes >= pageBytes {
			if err := s.flush(); err != nil {
				return i, err
			}
		}
	}
	return batch.Len, nil
}

// showable drops the end of a value that is far more than a table on the screen would show.
func (s *pagedSink) showable(text []byte) []byte {
	const bytesPerColumn = 16 // enough for the emoji that are made of several characters
	if s.page.Format != Table || s.page.Width == 0 {
		return text
	}
	return text[:min(len(text), s.page.Width*wrappedLines*bytesPerColumn)]
}

func (s *pagedSink) flush() error {
	var text bytes.Buffer
	if err := s.print(&text, &s.page); err != nil {
		return err
	}
	s.page.before += len(s.page.rows)
	s.page.rows, s.bytes = nil, 0
	_, err := text.WriteTo(s.out)
	return err
}

type pagedWorker struct {
	sink  *pagedSink
	ctx   context.Context
	piece int
}

func (w *pagedWorker) Begin(piece flow.Piece) error {
	w.piece = piece.Number
	return nil
}

func (w *pagedWorker) Push(batch *vector.Batch) (err error) {
	shown := 0
	if !w.sink.full.Load() {
		if err = w.sink.turns.Wait(w.ctx, w.piece); err == nil {
			shown, err = w.sink.add(batch)
		}
	}
	w.sink.hidden.Add(int64(batch.Len - shown))
	return err
}

func (w *pagedWorker) End() error {
	w.sink.turns.Done(w.piece)
	return nil
}

// printRecords prints each row as a block, with one line for each column.
func printRecords(out *bytes.Buffer, p *page) error {
	names, width := make([]string, len(p.columns)), 0
	for c, column := range p.columns {
		names[c] = Visible(column.Name)
		width = max(width, Width(names[c]))
	}
	for c, name := range names {
		names[c] = fmt.Sprintf("%s%*s", Bold.Paint(p.Color, name), width-Width(name), "")
	}
	for i, row := range p.rows {
		fmt.Fprintln(out, Faint.Paint(p.Color, fmt.Sprintf("-[ row %d ]-", p.before+i+1)))
		for c, value := range row {
			fmt.Fprintf(out, "%s | %s\n", names[c], value.paint(p.Color, value.text))
		}
	}
	return nil
}

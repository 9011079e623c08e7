package exec

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"hivelite/internal/catalog"
	"hivelite/internal/exec/scan"
	"hivelite/internal/flow"
	"hivelite/internal/function"
	"hivelite/internal/memory"
	"hivelite/internal/plan"
	"hivelite/internal/serde"
	"hivelite/internal/vector"
	"hivelite/internal/vector/vectortest"
)

// files is a format whose files are batches in memory, in which each row takes rowBytes.
type files struct {
	serde.Format
	rows     map[string]*vector.Batch
	rowBytes int64
}

type noData struct{ bytes.Reader }

func (*noData) Close() error { return nil }

type filesReader struct {
	*files
	request serde.Scan
}

func (f *files) NewReader(request serde.Scan) (serde.Reader, error) {
	return filesReader{f, request}, nil
}

func (r filesReader) Read(file serde.File, start, end int64, emit func(*vector.Batch) error) error {
	all := &vector.Batch{}
	if r.rows[file.Name] == nil {
		return errors.New("the file is damaged")
	}
	for _, c := range r.request.Columns {
		all.Columns = append(all.Columns, r.rows[file.Name].Columns[c])
	}
	first, last := int((start+r.rowBytes-1)/r.rowBytes), int((end+r.rowBytes-1)/r.rowBytes)
	for from := first; from < last; from += r.request.BatchRows {
		batch := all.Slice(from, min(from+r.request.BatchRows, last))
		if from%2 == 0 {
			batch = batch.Clone()
		}
		if err := emit(batch); err != nil {
			return err
		}
		if from%2 == 0 {
			spoil(batch.Columns)
		}
	}
	return nil
}

// spoil overwrites a batch whose loan has ended.
func spoil(columns []*vector.Vector) {
	for _, v := range columns {
		clear(v.Ints)
		clear(v.Data)
		spoil(v.Children)
	}
}

func (f *files) options(t testing.TB, threads, batchRows int, budget int64) Options {
	return Options{
		Threads: threads, BatchRows: batchRows, Budget: memory.NewBudget(budget), SpillFolder: t.TempDir(),
		Functions: &function.Env{Zone: time.UTC},
		Files: scan.Files{
			Open:   func(catalog.Location) (scan.File, error) { return new(noData), nil },
			Format: func(*catalog.Table, *catalog.Storage) (serde.Format, error) { return f, nil },
		},
	}
}

// recorder is a sink that spells its rows, and checks the contract of package flow.
type recorder struct {
	mu       sync.Mutex
	pieces   map[int][]string
	open     int
	finished int
}

type recorderWorker struct {
	*recorder
	piece int
	rows  []string
}

func (r *recorder) NewWorker(context.Context) (flow.Worker, error) {
	return &recorderWorker{recorder: r}, nil
}

func (w *recorderWorker) Begin(piece flow.Piece) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, again := w.pieces[piece.Number]; again {
		return errors.New("a piece began twice")
	}
	w.piece, w.rows, w.pieces[piece.Number] = piece.Number, nil, nil
	w.open++
	return nil
}

func (w *recorderWorker) Push(batch *vector.Batch) error {
	if batch.Len == 0 || slices.ContainsFunc(batch.Columns, func(v *vector.Vector) bool { return v.Len != batch.Len }) {
		return errors.New("a batch is empty or ragged")
	}
	w.rows = append(w.rows, vectortest.Rows(batch)...)
	return nil
}

func (w *recorderWorker) End() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pieces[w.piece] = w.rows
	w.open--
	return nil
}

func (r *recorder) Finish(context.Context) error {
	r.finished++
	return nil
}

// results runs a statement and returns the rows of each output.
func results(ctx context.Context, statement *plan.Statement, options Options) ([][]string, error) {
	recorders, sinks := make([]*recorder, len(statement.Outputs)), make([]flow.Sink, len(statement.Outputs))
	for i := range sinks {
		recorders[i] = &recorder{pieces: map[int][]string{}}
		sinks[i] = recorders[i]
	}
	if err := Run(ctx, statement, sinks, options); err != nil {
		return nil, err
	}
	outputs := make([][]string, len(sinks))
	for i, r := range recorders {
		if r.open != 0 || r.finished != 1 {
			return nil, errors.New("a piece was not ended, or the sink not finished once")
		}
		for piece := range len(r.pieces) {
			rows, ok := r.pieces[piece]
			if !ok {
				return nil, errors.New("the pieces have a gap")
			}
			outputs[i] = append(outputs[i], rows...)
		}
	}
	return outputs, nil
}

func query(root plan.Node) *plan.Statement {
	return &plan.Statement{Outputs: []plan.Output{{Root: root}}}
}

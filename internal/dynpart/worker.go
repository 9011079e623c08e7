package dynpart

import (
	"context"
	"math"

	"hivelite/internal/diag"
	"hivelite/internal/flow"
	"hivelite/internal/serde"
	"hivelite/internal/spill"
	"hivelite/internal/vector"
)

type worker struct {
	ctx    context.Context
	sink   *Sink
	router *router
	joined *vector.Batch // rows of the piece that are yet to be routed
	data   vector.Batch  // the columns of the last batch that go into files

	// Either lines are encoded and then put in order, or rows are put in order and then packed.
	encoder     serde.LineEncoder
	lines       serde.Lines
	sorted      *vector.Batch
	packer      spill.Codec
	packedBytes int // of the last batch

	piece   flow.Piece
	open    *run // or nil
	backlog backlog
}

// NewWorker implements flow.Sink.
func (s *Sink) NewWorker(ctx context.Context) (flow.Worker, error) {
	w := &worker{ctx: ctx, sink: s, router: newRouter(s.files), backlog: backlog{sink: s}}
	if s.encodesLines {
		w.encoder = s.options.Writer.NewEncoder().(serde.LineEncoder)
	}
	return w, nil
}

func (w *worker) Begin(piece flow.Piece) error {
	w.piece = piece
	return nil
}

// Where a batch would give each file fewer than fewRows, batches are first joined until each file gets about
// joinedRows, or they take joinedBytes. That costs a copy, but shorter stretches cost more in time and in
// memory than their rows do.
const (
	fewRows     = 4
	joinedRows  = 32
	joinedBytes = 8 << 20
)

func (w *worker) Push(batch *vector.Batch) error {
	if w.joined == nil {
		w.joined = vector.NewBatch(batch.Types())
	}
	files := len(w.router.taken)
	if w.joined.Len == 0 && batch.Len >= fewRows*files {
		return w.route(batch)
	}
	w.joined.Append(batch, 0, batch.Len)
	if w.joined.Len < joinedRows*files && spill.Footprint(w.joined.Columns) < min(joinedBytes, w.sink.workerBytes()/4) {
		return nil
	}
	return w.routeJoined()
}

func (w *worker) routeJoined() error {
	if w.joined == nil || w.joined.Len == 0 {
		return nil
	}
	defer w.joined.Reset(0)
	return w.route(w.joined)
}

// workerBytes is one worker's share of the budget.
func (s *Sink) workerBytes() int64 { return s.options.Budget.Limit() / int64(s.options.Threads) }

func (w *worker) route(batch *vector.Batch) error {
	width := len(batch.Columns) - len(w.sink.files.dynamic) - min(w.sink.files.buckets, 1)
	w.data = vector.Batch{Len: batch.Len, Columns: batch.Columns[:width]}
	if err := w.router.group(batch.Columns[width:], batch.Len, w.piece.Origin); err != nil {
		return err
	}
	if w.open == nil {
		w.open = w.sink.takeRun()
	}
	if w.encoder == nil {
		w.addColumns()
	} else if err := w.addLines(); err != nil {
		return err
	}
	if len(w.open.data) > math.MaxUint32 {
		return diag.Errorf(diag.Execution, "one batch of rows takes more than 4 GB")
	}
	if !w.open.isFull(w.sink.options.Thresholds) {
		return nil
	}
	w.closeRun()
	return w.backlog.relieve(w.ctx, w.piece.Number)
}

func (w *worker) addColumns() {
	run, router, rows := w.open, w.router, &w.data
	if w.sorted == nil {
		w.sorted = vector.NewBatch(rows.Types())
		w.sink.columnsOnce.Do(func() { w.sink.columns = rows.Types() })
	}
	if len(router.taken) > 1 {
		w.sorted.Take(rows, router.order)
		rows = w.sorted
	}
	run.makeRoom(w.packedBytes)
	before, start := len(run.data), int32(0)
	for _, id := range router.taken {
		route := &router.routes[id]
		run.data = w.packer.Encode(run.data, rows, int(start), int(route.end))
		run.add(route.file, len(run.data), route.end-start)
		start = route.end
	}
	w.packedBytes = len(run.data) - before
	run.weight += int64(w.packedBytes + rows.Len*unpackedBytes*len(rows.Columns))
}

// unpackedBytes is about how much more a value takes in a vector than packed.
const unpackedBytes = 6

// shortLine is the length up to which a line is copied as one fixed-size move, with no call.
const shortLine = 64

func (w *worker) addLines() error {
	run, router := w.open, w.router
	w.lines.Data, w.lines.Ends = w.lines.Data[:0], append(w.lines.Ends[:0], 0)
	if err := w.encoder.EncodeLines(&w.data, &w.lines); err != nil {
		return err
	}
	at, size := len(run.data), len(w.lines.Data)
	run.makeRoom(size + shortLine)
	run.weight += int64(size)
	if len(router.taken) == 1 {
		run.data = append(run.data, w.lines.Data...)
		run.add(router.routes[router.taken[0]].file, len(run.data), int32(w.data.Len))
		return nil
	}
	w.lines.Data = vector.Reserve(w.lines.Data, shortLine)
	text, source, bounds := run.data[:at+size+shortLine], w.lines.Data[:size+shortLine], w.lines.Ends
	start := int32(0)
	for _, id := range router.taken {
		route := &router.routes[id]
		for _, row := range router.order[start:route.end] {
			from, to := bounds[row], bounds[row+1]
			if to-from <= shortLine {
				*(*[shortLine]byte)(text[at:]) = [shortLine]byte(source[from:])
			} else {
				copy(text[at:], source[from:to])
			}
			at += int(to - from)
		}
		run.add(route.file, at, route.end-start)
		start = route.end
	}
	run.data = text[:at]
	return nil
}

// closeRun moves the open run to the backlog. If it is mostly empty, a copy goes there instead.
func (w *worker) closeRun() {
	run := w.open
	if len(run.data) < cap(run.data)/2 && cap(run.data) >= runBytes {
		run = run.clone()
		w.open.reset()
	} else {
		w.open = nil
	}
	w.backlog.add(run)
}

func (w *worker) End() error {
	if err := w.routeJoined(); err != nil {
		return err
	}
	if w.open != nil && len(w.open.stretches) > 0 {
		w.closeRun()
	}
	if err := w.backlog.handOver(w.ctx, w.piece.Number); err != nil {
		return err
	}
	w.sink.turns.Done(w.piece.Number)
	return nil
}

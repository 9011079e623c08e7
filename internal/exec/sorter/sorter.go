// Package sorter sorts any number of rows.
//
// Each worker gathers rows until they fill the CPU's cache, sorts them, and sets them aside as a run
// of small blocks. The first keys of all blocks then show where to cut the runs into ranges of keys
// that fit in the cache again. Each range is loaded from all runs, sorted and produced as a piece, so
// both halves of the work use every core. Rows carry the number of their input piece as a last key,
// which keeps equal rows in input order.
package sorter

import (
	"context"
	"slices"
	"sync"

	"hivelite/internal/exec/order"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/flow"
	"hivelite/internal/memory"
	"hivelite/internal/plan"
	"hivelite/internal/spill"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

const (
	// runBytes is the size of the first runs. Larger ones are sorted and gathered outside the cache;
	// smaller ones are too many to merge.
	runBytes = 8 << 20
	// runsPerGrowth is after how many runs the later ones become larger by runBytes.
	runsPerGrowth = 128
	// rowsPerTake is how many sorted rows are gathered at once. With fewer, each column has left the
	// cache before it is read again; more would only take memory.
	rowsPerTake = 64 << 10
)

// Spec says what to sort.
type Spec struct {
	Columns []types.Type
	Keys    []order.Key
	// Together is how many leading keys make a group of rows that must not be spread over pieces, or
	// NoGroups. With 0 all rows are one group.
	Together int
	// Limit, unless it is plan.NoLimit, allows rows after so many to be left out.
	Limit int64
}

// ByFirst returns the Spec that keeps every row, in ascending order of its first n columns.
func ByFirst(n int, columns []types.Type) Spec {
	return Spec{Columns: columns, Keys: order.Ascending(n), Together: NoGroups, Limit: plan.NoLimit}
}

// NoGroups as Spec.Together lets pieces be cut anywhere.
const NoGroups = -1

// Keys returns the order that keys give to rows of the given columns.
func Keys(keys []plan.SortKey, columns []plan.Column) []order.Key {
	result := make([]order.Key, len(keys))
	for k, key := range keys {
		at := pipe.Positions(columns, []plan.Column{key.Column})[0]
		result[k] = order.Key{Column: at, Descending: key.Descending, NullsFirst: key.NullsFirst}
	}
	return result
}

type sink struct {
	Spec
	env      pipe.Env
	next     flow.Sink
	stored   []types.Type // Columns, then the piece's number
	fullKeys []order.Key  // Keys, then the piece's number
	store    *spill.Store
	workers  pipe.Workers[*worker]

	mu   sync.Mutex
	runs []*run // each worker's in the order in which it made them
}

// New returns a sink that sends its rows to next in order, once it has them all.
func New(env pipe.Env, spec Spec, next flow.Sink) flow.Sink {
	return &sink{
		Spec: spec, env: env, next: next, store: env.NewStore(pipe.ResidentBytes),
		stored:   append(slices.Clip(spec.Columns), types.BigInt),
		fullKeys: append(slices.Clip(spec.Keys), order.Key{Column: len(spec.Columns)}),
	}
}

type worker struct {
	sink   *sink
	piece  int64
	rows   *vector.Batch
	full   int64 // the size at which rows become a run
	held   memory.Reservation
	sorter order.Sorter
	writer runWriter
	top    top
}

func (s *sink) NewWorker(context.Context) (flow.Worker, error) {
	return s.workers.Add(&worker{
		sink: s, rows: vector.NewBatch(s.stored), full: s.runSize(0),
		held: s.env.Budget.NewReservation(), writer: runWriter{sink: s},
	}), nil
}

// runSize returns the size of a run that comes after so many.
func (s *sink) runSize(earlier int) int64 {
	return min(s.env.Thresholds.Of(runBytes)*int64(1+earlier/runsPerGrowth), s.env.WorkBytes())
}

func (w *worker) Begin(piece flow.Piece) error {
	w.piece = int64(piece.Number)
	return nil
}

func (w *worker) Push(batch *vector.Batch) error {
	batch = w.top.filter(w.sink.Keys, batch)
	for c, v := range batch.Columns {
		w.rows.Columns[c].Append(v, 0, batch.Len)
	}
	pieces := w.rows.Columns[len(batch.Columns)]
	for i := pieces.Extend(batch.Len); i < pieces.Len; i++ {
		pieces.Ints[i] = w.piece
	}
	w.rows.Len += batch.Len
	if limit := w.sink.Limit; limit != plan.NoLimit && int64(w.rows.Len-w.sink.env.BatchRows)/2 >= limit {
		w.rows = w.top.trim(w.rows, w.sorted())
	}
	w.held.Force(w.rows.Size())
	if spill.Footprint(w.rows.Columns) >= w.full {
		return w.cutRun()
	}
	return nil
}

func (*worker) End() error { return nil }

// sorted lends the order of the rows that can matter. A worker's pieces rise, so their numbers need no sorting.
func (w *worker) sorted() []int32 {
	rows := w.sorter.Sort(w.sink.Keys, w.rows.Columns, w.rows.Len)
	if limit := w.sink.Limit; limit != plan.NoLimit && limit < int64(len(rows)) {
		return rows[:limit]
	}
	return rows
}

func (w *worker) cutRun() error {
	s, made := w.sink, new(run)
	if w.rows.Len == 0 {
		return nil
	}
	if err := w.writer.add(made, w.rows, w.sorted()); err != nil {
		return err
	}
	w.rows.Reset(0)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.runs = append(s.runs, made)
	w.full = s.runSize(len(s.runs))
	return nil
}

func (s *sink) Finish(ctx context.Context) error {
	if err := s.produce(ctx); err != nil {
		return err
	}
	s.runs = nil
	s.store.Close()
	return s.next.Finish(ctx)
}

func (s *sink) produce(ctx context.Context) error {
	workers, rows := s.workers.Take(), 0
	for _, w := range workers {
		rows += w.rows.Len
		w.held.Release()
	}
	if len(s.runs) == 0 && rows <= pipe.PieceRows {
		return s.produceFew(ctx, workers)
	}
	if err := s.env.Each(ctx, len(workers), func(i int) error { return workers[i].cutRun() }); err != nil {
		return err
	}
	if err := s.reduceRuns(ctx); err != nil {
		return err
	}
	return s.env.Pump(ctx, s.newMerge(s.runs, s.Together).source(), s.next)
}

// produceFew sorts rows that are too few to be worth making runs of, as one piece.
func (s *sink) produceFew(ctx context.Context, workers []*worker) error {
	return s.env.Pump(ctx, pipe.Source{Pieces: min(1, len(workers)), NewProducer: func() pipe.Producer {
		return func(_ int, push pipe.Push) error {
			all := workers[0].rows
			for _, w := range workers[1:] {
				all.Append(w.rows, 0, w.rows.Len)
			}
			return s.emit(all, workers[0].sorter.Sort(s.fullKeys, all.Columns, all.Len), vector.NewBatch(s.Columns), push)
		}
	}}, s.next)
}

// emit pushes the given stored rows, through out. Their strings are copied together, since a loop that does
// only that overlaps its cache misses, and those of later operators would not.
func (s *sink) emit(stored *vector.Batch, rows []int32, out *vector.Batch, push pipe.Push) error {
	for some := range slices.Chunk(rows, s.env.BatchRows) {
		out.Reset(0)
		out.AppendRows(stored, some)
		if err := push(out); err != nil {
			return err
		}
	}
	return nil
}

package window

import (
	"cmp"
	"context"
	"math"

	"hivelite/internal/exec/order"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/flow"
	"hivelite/internal/hashtable"
	"hivelite/internal/kernel"
	"hivelite/internal/memory"
	"hivelite/internal/plan"
	"hivelite/internal/vector"
)

// mostTop is the largest Top for which rows are dropped before the sort. Each row that is kept moves
// up to that many others.
const mostTop = 128

// topSink drops, before the sort, rows that Top rows of their partition are already known to precede.
// It goes by a prefix of the first key of the order, and keeps all ties, so it never drops too many.
type topSink struct {
	flow.Sink
	window *sink
}

func newTopSink(window *sink, sorted flow.Sink) flow.Sink {
	if window.node.Top > mostTop || window.node.Top < 1 {
		return sorted
	}
	return &topSink{Sink: sorted, window: window}
}

type topWorker struct {
	flow.Worker
	window     *sink
	held       memory.Reservation
	partitions *hashtable.Table
	dense      bool
	// best has, for each partition, the prefixes of its best rows in order, padded with the greatest words.
	best     []uint64
	top      int
	prefixes [][]uint64

	keys      []*vector.Vector
	ids, rows []int32
	out       *vector.Batch
}

func (s *topSink) NewWorker(ctx context.Context) (flow.Worker, error) {
	next, err := s.Sink.NewWorker(ctx)
	node, env := s.window.node, s.window.env
	return &topWorker{
		Worker: next, window: s.window, held: env.Budget.NewReservation(), partitions: env.NewTable(plan.Types(node.PartitionBy)),
		dense: node.Calls[0].Function.Op == kernel.DenseRank, top: int(node.Top),
		prefixes: make([][]uint64, order.PrefixWords(node.OrderBy[0].Column.Type)), out: vector.NewBatch(plan.Types(node.Input.Columns())),
	}, err
}

func (w *topWorker) Push(batch *vector.Batch) error {
	if w.held.Force(w.partitions.Size() + int64(8*cap(w.best))); w.held.Size() > 2*w.window.env.WorkBytes() {
		w.partitions, w.best = w.window.env.NewTable(plan.Types(w.window.node.PartitionBy)), nil
	}
	w.keys, w.ids = pipe.Pick(w.keys[:0], batch.Columns, w.window.partitionBy), vector.Resize(w.ids, batch.Len)
	w.partitions.Insert(w.keys, w.ids)
	known := len(w.best)
	size := w.partitions.Len() * w.top * len(w.prefixes)
	w.best = vector.Reserve(w.best, size-known)[:size]
	fill(w.best[known:], math.MaxUint64)
	w.rows = pipe.Sequence(w.rows, 0, batch.Len)
	for i := range w.prefixes {
		w.prefixes[i] = vector.Resize(w.prefixes[i], batch.Len)
	}
	key := w.window.orderBy[0]
	order.Prefixes(key, batch.Columns[key.Column], w.rows, w.prefixes)
	if w.sift(); len(w.rows) == 0 {
		return nil
	}
	w.out.Take(batch, w.rows)
	return w.Worker.Push(w.out)
}

func (w *topWorker) End() error {
	w.held.Release()
	return w.Worker.End()
}

// sift leaves in w.rows those that may be within the top.
func (w *topWorker) sift() {
	width, n := len(w.prefixes), 0
	stride := width * w.top
	// The first pass has no branches, so its cache misses overlap.
	for row, word := range w.prefixes[0] {
		w.rows[n] = int32(row)
		if word <= w.best[(int(w.ids[row])+1)*stride-width] {
			n++
		}
	}
	kept := w.rows[:0]
	for _, row := range w.rows[:n] {
		if w.offer(w.best[int(w.ids[row])*stride:][:stride], row) {
			kept = append(kept, row)
		}
	}
	w.rows = kept
}

// offer puts a row's prefix in its place among best, and reports whether it is no worse than the last.
func (w *topWorker) offer(best []uint64, row int32) bool {
	width := len(w.prefixes)
	at, sign := len(best), 0
	for ; at > 0; at -= width {
		if sign = w.compare(row, best[at-width:]); sign >= 0 {
			break
		}
	}
	if at == len(best) || w.dense && at > 0 && sign == 0 {
		return sign == 0
	}
	for i := len(best) - 1; i >= at+width; i-- {
		best[i] = best[i-width]
	}
	for i, words := range w.prefixes {
		best[at+i] = words[row]
	}
	return true
}

func (w *topWorker) compare(row int32, prefix []uint64) int {
	for i, words := range w.prefixes {
		if words[row] != prefix[i] {
			return cmp.Compare(words[row], prefix[i])
		}
	}
	return 0
}

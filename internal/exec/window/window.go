// Package window computes functions over windows.
//
// Rows are sorted by partition and order, into pieces that hold whole partitions. Each worker gathers
// some partitions at a time, and computes each call for all of their rows at once. A partition that is
// too large for that goes to disk, and comes back a segment at a time.
package window

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"hivelite/internal/exec/order"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/exec/sorter"
	"hivelite/internal/flow"
	"hivelite/internal/memory"
	"hivelite/internal/plan"
	"hivelite/internal/spill"
	"hivelite/internal/vector"
)

// New returns a sink that computes a window's calls and sends the rows to next.
func New(env pipe.Env, node *plan.Window, next flow.Sink) flow.Sink {
	input, node := node.Input.Columns(), withoutIdleRanges(node)
	s := &sink{
		Sink: next, env: env, node: node, keep: pipe.Positions(input, node.Keep),
		partitionBy: pipe.Positions(input, node.PartitionBy), orderBy: sorter.Keys(node.OrderBy, input),
	}
	for _, call := range node.Calls {
		s.args = append(s.args, pipe.Positions(input, call.Args))
	}
	spec := sorter.Spec{Columns: plan.Types(input), Together: len(s.partitionBy), Limit: plan.NoLimit}
	for _, c := range s.partitionBy {
		spec.Keys = append(spec.Keys, order.Key{Column: c, NullsFirst: true})
	}
	spec.Keys = append(spec.Keys, s.orderBy...)
	sorted := sorter.New(env, spec, s)
	if node.Top >= 1 && node.Top <= mostTop && len(s.orderBy) > 0 && !node.OrderBy[0].Column.Type.IsNested() {
		return &topSink{window: s, kept: env.NewBuffer(spec.Columns), sorted: sorted}
	}
	return sorted
}

// withoutIdleRanges returns node with frames that say so where, for lack of an order, they take in the whole partition.
func withoutIdleRanges(node *plan.Window) *plan.Window {
	plain := *node
	plain.Calls = slices.Clone(node.Calls)
	for i, call := range plain.Calls {
		if call.Frame.Range && len(node.OrderBy) == 0 {
			plain.Calls[i].Frame = plan.Frame{Start: plan.FrameBound{Unbounded: true}, End: plan.FrameBound{Unbounded: true}}
		}
	}
	return &plain
}

// partitionBytes is the size beyond which a partition is spooled, whatever the budget. In memory, the
// frames and results of a larger one would take several times as much.
const partitionBytes = 16 << 20

// gathered returns how many rows are gathered before they are worked on. With fewer, the calls to
// accumulators are short; with more, the rows fall out of the cache.
func (s *sink) gathered() int { return 4 * s.env.BatchRows }

// sink takes the sorted rows.
type sink struct {
	flow.Sink
	env               pipe.Env
	node              *plan.Window
	keep, partitionBy []int
	orderBy           []order.Key
	args              [][]int
}

type worker struct {
	flow.Worker
	sink *sink
	held memory.Reservation

	// pending is whole partitions, and then the start of one.
	pending, spare *vector.Batch
	starts         []int32 // of each partition in it
	changed        []bool
	spool          *spool // has the rows of the first partition that came before those, or is nil

	calculator *calculator
	rows       []int32
	out        *vector.Batch
}

func (s *sink) NewWorker(ctx context.Context) (flow.Worker, error) {
	next, err := s.Sink.NewWorker(ctx)
	columns := plan.Types(s.node.Input.Columns())
	return &worker{
		Worker: next, sink: s, held: s.env.Budget.NewReservation(), pending: vector.NewBatch(columns), spare: vector.NewBatch(columns),
		calculator: newCalculator(ctx, s), out: vector.NewBatch(plan.Types(s.node.Columns())),
	}, err
}

func (w *worker) Push(batch *vector.Batch) error {
	at := w.pending.Len
	w.pending.Append(batch, 0, batch.Len)
	w.held.Force(w.pending.Size() + w.spare.Size())
	if at == 0 {
		w.starts, at = append(w.starts[:0], 0), 1
	}
	w.changed = vector.Resize(w.changed, w.pending.Len-at+1)
	clear(w.changed)
	for _, c := range w.sink.partitionBy {
		order.MarkChanges(w.pending.Columns[c].Slice(at-1, w.pending.Len), w.changed)
	}
	w.starts = order.AppendMarked(w.starts, w.changed, at-1)
	if w.spool != nil && len(w.starts) > 1 {
		if err := w.produceSpool(int(w.starts[1])); err != nil {
			return err
		}
	}
	if w.pending.Len < w.sink.gathered() {
		return nil
	}
	if whole := int(w.starts[len(w.starts)-1]); whole > 0 {
		defer w.drop(whole)
		return w.produce(w.pending.Slice(0, whole))
	}
	if w.spool == nil {
		if spill.Footprint(w.pending.Columns) <= min(w.sink.env.Thresholds.Of(partitionBytes), w.sink.env.WorkBytes()) {
			return nil
		}
		w.spool = w.calculator.newSpool()
	}
	taken, err := w.spool.add(w.pending, false)
	w.drop(taken)
	return err
}

// drop forgets the first n pending rows.
func (w *worker) drop(n int) {
	if n == 0 {
		return
	}
	w.spare.Reset(0)
	w.spare.Append(w.pending, n, w.pending.Len)
	w.pending, w.spare = w.spare, w.pending
	starts := w.starts[:1]
	for _, start := range w.starts {
		if int(start) > n {
			starts = append(starts, start-int32(n))
		}
	}
	w.starts = starts
}

func (w *worker) End() error {
	var err error
	if w.spool != nil {
		err = w.produceSpool(w.pending.Len)
	} else if w.pending.Len > 0 {
		w.starts = append(w.starts, int32(w.pending.Len))
		err = w.produce(w.pending)
		w.pending.Reset(0)
	}
	w.held.Release()
	if err != nil && !errors.Is(err, pipe.ErrEnough) {
		return err
	}
	return cmp.Or(w.Worker.End(), err)
}

// produceSpool pushes the results for the spooled partition, whose last rows are the first n pending.
func (w *worker) produceSpool(n int) error {
	spool := w.spool
	_, err := spool.add(w.pending.Slice(0, n), true)
	w.spool = nil
	if w.drop(n); err != nil {
		return err
	}
	return spool.produce(w.emit)
}

// produce pushes the results for the partitions that w.starts bounds.
func (w *worker) produce(batch *vector.Batch) error {
	results, err := w.calculator.calculate(batch, w.starts, surroundings{})
	if err != nil {
		return err
	}
	return w.emit(batch, results, 0, batch.Len)
}

// emit pushes some rows of batch with their results.
func (w *worker) emit(batch *vector.Batch, results []*vector.Vector, from, to int) error {
	s := w.sink
	all := &vector.Batch{Columns: append(pipe.Pick(nil, batch.Columns, s.keep), results...)}
	for ; from < to; from += s.env.BatchRows {
		out := all.Slice(from, min(from+s.env.BatchRows, to))
		if s.node.Top != plan.NoLimit {
			out = w.withinTop(out)
		}
		if err := context.Cause(w.calculator.ctx); err != nil {
			return err
		}
		if out.Len > 0 {
			if err := w.Worker.Push(out); err != nil {
				return err
			}
		}
	}
	return nil
}

// withinTop lends the rows whose rank, the last column, does not exceed Top. The ranks of the others
// may be wrong, since rows before them have been dropped.
func (w *worker) withinTop(batch *vector.Batch) *vector.Batch {
	rows, n := vector.Resize(w.rows, batch.Len), 0
	for i, rank := range batch.Columns[len(batch.Columns)-1].Ints {
		rows[n] = int32(i)
		if rank <= w.sink.node.Top {
			n++
		}
	}
	if w.rows = rows; n == batch.Len {
		return batch
	}
	w.out.Take(batch, rows[:n])
	return w.out
}

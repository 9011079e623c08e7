package join

import (
	"context"
	"math/bits"
	"slices"

	"hivelite/internal/exec/order"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/exec/sorter"
	"hivelite/internal/flow"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/spill"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// With more partitions than this, the chunks that each one is written in become too small.
const mostPartitionBits = 9

// partitioned is the left sink of a join whose right side does not fit in memory. Each side's rows
// get one more column, their position in that side, by which the results are put back in order.
type partitioned struct {
	*shape
	next    flow.Sink
	bits    int
	store   *spill.Store
	rights  [][]spill.Chunk
	nullKey bool
	workers pipe.Workers[*spreader]
}

func (j *Join) newPartitioned(ctx context.Context, next flow.Sink) (flow.Sink, error) {
	leftAt, rightAt := plan.Column{ID: -1, Type: types.BigInt}, plan.Column{ID: -2, Type: types.BigInt}
	out := append(slices.Clip(j.Out), leftAt)
	if j.yieldsPairs() || j.Kind.YieldsRight() {
		out = append(out, rightAt)
	}
	p := &partitioned{
		shape: newShape(j.env, j.Join, append(slices.Clip(j.left), leftAt), append(slices.Clip(j.right), rightAt), out),
		next:  next, store: j.env.NewStore(0),
	}
	// A budget of nothing is for tests, which a few partitions serve as well as many.
	wanted := j.tableBytes(j.kept.Chunks()...) / max(j.env.WorkBytes(), 1<<20)
	p.bits = min(max(2, bits.Len64(uint64(wanted))), mostPartitionBits)
	side := spreadSink{p, p.right, p.rightKeys}
	if err := j.env.Pump(ctx, j.kept.Source(), side); err != nil {
		return nil, err
	}
	j.kept.Close()
	var err error
	p.rights, p.nullKey, err = p.collect()
	return spreadSink{p, p.left, p.leftKeys}, err
}

// collect returns the partitions of the side that has just been spread, and whether its first key was ever NULL.
func (p *partitioned) collect() (parts [][]spill.Chunk, nullKey bool, err error) {
	var partitioners []*pipe.Partitioner
	for _, w := range p.workers.Take() {
		partitioners, nullKey = append(partitioners, w.partitioner), nullKey || w.nullKey
	}
	parts, err = pipe.Collect(p.bits, partitioners...)
	return parts, nullKey, err
}

// spreadSink spreads one side over the partitions. Only the left one is finished.
type spreadSink struct {
	*partitioned
	columns []plan.Column
	keys    []int
}

type spreader struct {
	keys        []int
	partitioner *pipe.Partitioner
	position    kernel.Position
	positions   *vector.Vector
	nullKey     bool
}

func (s spreadSink) NewWorker(context.Context) (flow.Worker, error) {
	partitioner := s.env.NewPartitioner(s.store, plan.Types(s.columns), 0, s.bits)
	return s.workers.Add(&spreader{keys: s.keys, partitioner: partitioner, positions: vector.New(types.BigInt)}), nil
}

func (w *spreader) Begin(piece flow.Piece) error {
	w.position = kernel.PieceStart(piece.Number)
	return nil
}

func (w *spreader) Push(batch *vector.Batch) error {
	w.positions.Reset(batch.Len)
	for i := range w.positions.Ints {
		w.positions.Ints[i] = int64(w.position) + int64(i)
	}
	w.position += kernel.Position(batch.Len)
	keys := pipe.Pick(nil, batch.Columns, w.keys)
	w.nullKey = w.nullKey || len(keys) > 0 && slices.Contains(keys[0].Nulls, true)
	return w.partitioner.Write(&vector.Batch{Len: batch.Len, Columns: append(slices.Clip(batch.Columns), w.positions)}, keys)
}

func (*spreader) End() error { return nil }

func (p *partitioned) Finish(ctx context.Context) error {
	lefts, _, err := p.collect()
	if err != nil {
		return err
	}
	spec := sorter.Spec{Columns: newBatch(p.out).Types(), Together: sorter.NoGroups, Limit: plan.NoLimit}
	for c := len(p.Out); c < len(p.out); c++ {
		spec.Keys = append(spec.Keys, order.Key{Column: c})
	}
	sorted := sorter.New(p.env, spec, pipe.Stage(p.next, func(_ context.Context, push pipe.Push) pipe.Push {
		return func(batch *vector.Batch) error {
			return push(&vector.Batch{Len: batch.Len, Columns: batch.Columns[:len(p.Out)]})
		}
	}))
	err = p.env.Pump(ctx, pipe.Source{Pieces: len(lefts), NewProducer: func() pipe.Producer {
		return func(part int, push pipe.Push) error { return p.joinPartition(ctx, lefts[part], p.rights[part], push) }
	}}, sorted)
	if err != nil {
		return err
	}
	p.store.Close()
	return sorted.Finish(ctx)
}

// joinPartition streams the left rows past as many tables as it takes to hold the right rows. That is
// one, unless a few keys have most of them.
func (p *partitioned) joinPartition(ctx context.Context, lefts, rights []spill.Chunk, push pipe.Push) error {
	held, handle := p.env.Budget.NewReservation(), p.store.NewHandle(plan.Types(p.left))
	defer held.Release()
	newHandle := func() *spill.Handle { return p.store.NewHandle(plan.Types(p.right)) }
	matched := make([][]bool, len(lefts))
	for last := false; !last; {
		n, size := 0, int64(0)
		for ; n < len(rights) && size <= min(2*p.env.WorkBytes(), maxTableBytes/2); n++ {
			size += p.tableBytes(rights[n])
		}
		held.Force(size)
		t, err := p.newTable(ctx, p.env.Lane(), newHandle, rights[:n])
		if err != nil {
			return err
		}
		t.nullKey, rights, last = p.nullKey, rights[n:], n == len(rights)
		prober, chunk := t.newProber(ctx, push), 0
		err = handle.Each(lefts, func(batch *vector.Batch) error {
			if matched[chunk] == nil {
				matched[chunk] = make([]bool, batch.Len)
			}
			chunk++
			return prober.probe(batch, matched[chunk-1], last)
		})
		if err == nil && p.Kind.YieldsRight() {
			err = t.rightRows().Drain(push)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

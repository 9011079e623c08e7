package window

import (
	"context"

	"hivelite/internal/exec/order"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/flow"
	"hivelite/internal/memory"
	"hivelite/internal/plan"
	"hivelite/internal/vector"
)

// mostTop is the largest Top for which rows are dropped before the sort. Each row that is kept moves
// up to that many others.
const mostTop = 128

// topSink drops, before the sort, rows that Top rows of their partition precede. Each worker keeps the
// rows that lead when it meets them; those that still do when all workers' leaders are known are sorted.
type topSink struct {
	window  *sink
	kept    *pipe.Buffer
	sorted  flow.Sink
	workers pipe.Workers[*topWorker]
}

// sifter has the partitions and prefixes of one batch at a time.
type sifter struct {
	window    *sink
	keys      []*vector.Vector
	prefixes  [][]uint64
	ids, rows []int32
	out       *vector.Batch
}

func (s *sink) newSifter() *sifter {
	return &sifter{
		window: s, prefixes: make([][]uint64, order.PrefixWords(s.node.OrderBy[0].Column.Type)),
		out: vector.NewBatch(plan.Types(s.node.Input.Columns())),
	}
}

func (s *sifter) load(batch *vector.Batch) {
	s.keys, s.ids = pipe.Pick(s.keys[:0], batch.Columns, s.window.partitionBy), vector.Resize(s.ids, batch.Len)
	s.rows = pipe.Sequence(s.rows, 0, batch.Len)
	for i := range s.prefixes {
		s.prefixes[i] = vector.Resize(s.prefixes[i], batch.Len)
	}
	key := s.window.orderBy[0]
	order.Prefixes(key, batch.Columns[key.Column], s.rows, s.prefixes)
}

func (s *sifter) push(batch *vector.Batch, rows []int32, push pipe.Push) error {
	if len(rows) == 0 {
		return nil
	} else if len(rows) < batch.Len {
		s.out.Take(batch, rows)
		batch = s.out
	}
	return push(batch)
}

type topWorker struct {
	flow.Worker
	*sifter
	leaders *leaders
	held    memory.Reservation
}

func (s *topSink) NewWorker(ctx context.Context) (flow.Worker, error) {
	next, err := s.kept.NewWorker(ctx)
	return s.workers.Add(&topWorker{
		Worker: next, sifter: s.window.newSifter(), leaders: s.window.newLeaders(), held: s.window.env.Budget.NewReservation(),
	}), err
}

func (w *topWorker) Push(batch *vector.Batch) error {
	if w.held.Force(w.leaders.size()); w.held.Size() > 2*w.window.env.WorkBytes() {
		w.leaders = w.window.newLeaders()
	}
	w.load(batch)
	w.leaders.insert(w.keys, w.ids)
	rows := w.leaders.admit(w.ids, w.prefixes, w.rows)
	w.leaders.enter(w.ids, w.prefixes, rows)
	return w.push(batch, rows, w.Worker.Push)
}

func (s *topSink) Finish(ctx context.Context) error {
	env, all := s.window.env, s.window.newLeaders()
	held := env.Budget.NewReservation()
	for i, w := range s.workers.Take() {
		if i == 0 {
			all = w.leaders
		} else if held.Size() <= 2*env.WorkBytes() {
			if err := all.merge(ctx, env, w.leaders); err != nil {
				return err
			}
		}
		w.leaders = nil
		w.held.Release()
		held.Force(all.size())
	}
	if err := s.kept.Finish(ctx); err != nil {
		return err
	}
	err := env.Pump(ctx, s.kept.Source(), pipe.Stage(s.sorted, func(_ context.Context, push pipe.Push) pipe.Push {
		sifter := s.window.newSifter()
		return func(batch *vector.Batch) error {
			sifter.load(batch)
			all.partitions.Find(sifter.keys, sifter.ids)
			return sifter.push(batch, all.admit(sifter.ids, sifter.prefixes, sifter.rows), push)
		}
	}))
	if err != nil {
		return err
	}
	s.kept.Close()
	held.Release()
	return s.sorted.Finish(ctx)
}

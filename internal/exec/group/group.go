// Package group computes aggregates.
//
// Each worker aggregates into a table of its own. If the groups are few, the tables are merged into
// one at the end. Otherwise workers spread their partial results over partitions by hash, whenever a
// table grows too large, and each partition is then merged and produced as a piece. Where their order
// matters, groups come out in that of their keys or of their hashes, which depends on neither threads nor memory.
package group

import (
	"context"
	"slices"
	"sync/atomic"

	"hivelite/internal/exec/pipe"
	"hivelite/internal/flow"
	"hivelite/internal/kernel"
	"hivelite/internal/memory"
	"hivelite/internal/plan"
	"hivelite/internal/spill"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

const (
	// partitionBits gives enough partitions to keep all cores busy, and few enough to write to at once.
	partitionBits = 6
	// The workers' tables of many groups may grow to tablesBytes together, or to leastTableBytes each.
	// Smaller ones are drained before they have met their keys again; larger ones only add cache misses.
	tablesBytes     = 192 << 20
	leastTableBytes = 24 << 20
	// Groups of more than heavyGroupBytes each hold their rows, as for collect_list. A large table of them would
	// save nothing, and one core would have to merge it.
	heavyGroupBytes = 1 << 10
	// A table of trialGroups groups is judged by how many of a piece's rows belong to those. If that
	// suggests more than mostGroups in all, which no table would hold, it is drained after each piece.
	trialGroups = 64 << 10
	mostGroups  = 2 << 20
)

type call struct {
	plan.AggregateCall
	args []int
	only int
}

type sink struct {
	env   pipe.Env
	next  flow.Sink
	keys  []int
	calls []call
	order plan.GroupOrder
	// Both begin with the keys.
	stateTypes, resultTypes []types.Type

	store   *spill.Store
	workers pipe.Workers[*worker]
	many    atomic.Bool // there are known to be more than plan.MaxSortedGroups groups
}

// New returns a sink that aggregates its rows and sends the results to next.
func New(env pipe.Env, node *plan.Aggregate, next flow.Sink) flow.Sink {
	input := node.Input.Columns()
	s := &sink{
		env: env, next: next, keys: pipe.Positions(input, node.Keys), order: node.Order,
		stateTypes: plan.Types(node.Keys), resultTypes: plan.Types(node.Columns()), store: env.NewStore(pipe.ResidentBytes),
	}
	for _, c := range node.Calls {
		bound := call{AggregateCall: c, args: pipe.Positions(input, c.Args)}
		if c.Only != nil {
			bound.only = pipe.Positions(input, []plan.Column{*c.Only})[0]
		}
		s.calls, s.stateTypes = append(s.calls, bound), append(s.stateTypes, c.Impl.State)
	}
	return s
}

type worker struct {
	*groups
	held     memory.Reservation
	position kernel.Position
	// The groups that the table had before this piece, the piece's rows, and how many of those belong to them.
	earlier, added, repeated int
	room                     int  // how many groups the table had when it was last drained
	futile                   bool // later pieces seldom meet the groups of earlier ones
	partitioner              *pipe.Partitioner
}

func (s *sink) NewWorker(context.Context) (flow.Worker, error) { return s.newWorker(), nil }

func (s *sink) newWorker() *worker {
	return s.workers.Add(&worker{groups: s.newGroups(), held: s.env.Budget.NewReservation()})
}

func (w *worker) Begin(piece flow.Piece) error {
	w.earlier, w.added, w.repeated = w.table.Len(), 0, 0
	if w.position = kernel.PieceStart(piece.Number); piece.Loose {
		w.position = w.position.Loosened()
	}
	return nil
}

func (w *worker) Push(batch *vector.Batch) error {
	if err := w.update(batch, w.position); err != nil {
		return err
	}
	w.position += kernel.Position(batch.Len)
	if w.added += batch.Len; w.isOnTrial() {
		w.repeated += countBelow(w.ids, int32(w.earlier))
	}
	w.held.Force(w.size())
	if w.held.Size() > 2*w.sink.env.WorkBytes() && len(w.sink.keys) > 0 {
		return w.flush()
	}
	return nil
}

// End is where a table is drained if memory allows the choice, since sums of doubles are the same
// only if each piece is added up in one go.
func (w *worker) End() error {
	env, groups := w.sink.env, w.table.Len()
	full := w.held.Size() > min(env.Thresholds.Of(max(leastTableBytes, tablesBytes/int64(env.Sharers()))), env.WorkBytes()) && groups >= w.room
	many := groups > env.Thresholds.Count(plan.MaxSortedGroups, 1)
	if !w.futile && many && w.overflows() && w.isOnTrial() && w.repeated*env.Thresholds.Count(mostGroups, 4) < w.added*w.earlier {
		w.futile = true
		err := w.flush()
		w.renew()
		return err
	}
	heavy := groups >= 1<<partitionBits && w.held.Size() > max(leastTableBytes, int64(groups)*heavyGroupBytes)
	if w.futile || heavy || many && full {
		return w.flush()
	}
	return nil
}

func (w *worker) isOnTrial() bool { return w.earlier >= w.sink.env.Thresholds.Count(trialGroups, 2) }

func countBelow(ids []int32, limit int32) (n int) {
	for _, id := range ids {
		n += int(uint32(id-limit) >> 31)
	}
	return n
}

// renew gives up the memory of a drained table.
func (w *worker) renew() {
	w.groups = w.sink.newGroups()
	w.held.Release()
}

// flush moves the worker's groups to the partitions.
func (w *worker) flush() error {
	s := w.sink
	if w.partitioner == nil {
		w.partitioner = s.env.NewPartitioner(s.store, s.stateTypes, 0, partitionBits)
	}
	if w.table.Len() > plan.MaxSortedGroups {
		s.many.Store(true)
	}
	w.room, w.earlier = w.table.Len()/8*7, 0
	err := w.drain(func(states *vector.Batch) error { return w.partitioner.Write(states, states.Columns[:len(s.keys)]) })
	if w.held.Size() > 2*s.env.WorkBytes() {
		w.renew()
	}
	return err
}

func (s *sink) Finish(ctx context.Context) error {
	workers := s.workers.Take()
	if len(workers) == 0 {
		s.newWorker()
		workers = s.workers.Take()
	}
	if !slices.ContainsFunc(workers, (*worker).overflows) {
		if err := s.env.Timed(func() error { return gather(workers) }); err != nil {
			return err
		}
	}
	next, err := s.next, error(nil)
	if slices.ContainsFunc(workers, (*worker).overflows) {
		next, err = s.producePartitions(ctx, workers)
	} else {
		err = s.produceTable(ctx, workers[0].groups)
	}
	if err != nil {
		return err
	}
	release(workers)
	s.store.Close()
	return next.Finish(ctx)
}

// overflows reports whether the results must come by way of partitions. A lone thread, such as a bucket's,
// has no other table to merge with, and needs them only to put many groups in order, or to save memory.
func (w *worker) overflows() bool {
	lone := w.sink.env.Threads == 1 && w.sink.order == plan.AnyOrder
	return w.partitioner != nil || w.table.Len() > w.sink.env.Thresholds.Count(plan.MaxSortedGroups, 1) && !lone
}

// gather merges the groups of other workers into the first, until there prove to be many.
func gather(workers []*worker) error {
	for _, w := range workers[1:] {
		if workers[0].overflows() {
			break
		}
		if err := w.drain(workers[0].merge); err != nil {
			return err
		}
	}
	return nil
}

func release(workers []*worker) {
	for _, w := range workers {
		w.held.Release()
		*w = worker{held: w.held}
	}
}

// produceTable produces the results of a table that has all groups.
func (s *sink) produceTable(ctx context.Context, g *groups) error {
	if len(s.keys) == 0 {
		g.find(nil, 1)
	}
	return s.env.Pump(ctx, pipe.Source{Pieces: 1, NewProducer: func() pipe.Producer {
		return func(_ int, push pipe.Push) error {
			return g.emit(g.inOrder(s.order), push)
		}
	}}, s.next)
}

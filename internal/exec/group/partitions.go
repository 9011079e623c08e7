package group

import (
	"context"
	"errors"

	"hivelite/internal/exec/pipe"
	"hivelite/internal/exec/sorter"
	"hivelite/internal/flow"
	"hivelite/internal/plan"
	"hivelite/internal/spill"
	"hivelite/internal/vector"
)

// hashBits is how many bits of a hash partitions may go by.
const hashBits = 32

var errTooMany = errors.New("too many groups")

// producePartitions produces the results by way of the partitions, and returns the sink to finish.
func (s *sink) producePartitions(ctx context.Context, workers []*worker) (flow.Sink, error) {
	if err := s.env.Each(ctx, len(workers), func(i int) error { return workers[i].flush() }); err != nil {
		return nil, err
	}
	partitioners := make([]*pipe.Partitioner, len(workers))
	for i, w := range workers {
		partitioners[i] = w.partitioner
	}
	parts, err := pipe.Collect(partitionBits, partitioners...)
	if err != nil {
		return nil, err
	}
	release(workers)
	next := s.next
	if s.order == plan.KeyOrder && !s.many.Load() {
		if err := s.countGroups(ctx, parts); err == nil {
			next = sorter.New(s.env, sorter.ByFirst(len(s.keys), s.resultTypes), next)
		} else if !errors.Is(err, errTooMany) {
			return nil, err
		}
	}
	return next, s.env.Pump(ctx, pipe.Source{Pieces: len(parts), NewProducer: func() pipe.Producer {
		m := &merger{groups: s.newGroups(), handle: s.store.NewHandle(s.stateTypes)}
		return func(piece int, push pipe.Push) error { return m.produce(ctx, parts[piece], partitionBits, push) }
	}}, next)
}

// countGroups returns errTooMany if there are more groups than come out in key order.
func (s *sink) countGroups(ctx context.Context, parts [][]spill.Chunk) error {
	handle, table, count := s.store.NewHandle(s.stateTypes), s.env.NewTable(s.stateTypes[:len(s.keys)]), 0
	var ids []int32
	for _, chunks := range parts {
		err := handle.Each(chunks, func(batch *vector.Batch) error {
			ids = vector.Resize(ids, batch.Len)
			if table.Insert(batch.Columns[:len(s.keys)], ids); count+table.Len() > plan.MaxSortedGroups {
				return errTooMany
			}
			return context.Cause(ctx)
		})
		if err != nil {
			return err
		}
		count += table.Len()
		table.Reset()
	}
	return nil
}

// merger merges partitions, for one goroutine.
type merger struct {
	*groups
	handle *spill.Handle
}

// produce pushes the results of a partition whose hashes share their first used bits.
func (m *merger) produce(ctx context.Context, chunks []spill.Chunk, used int, push pipe.Push) error {
	env := m.sink.env
	held := env.Budget.NewReservation()
	defer held.Release()
	m.reset()
	err := m.handle.Each(chunks, func(batch *vector.Batch) error {
		if held.Size() > 3*env.WorkBytes() && m.table.Len() > 1<<partitionBits && used+partitionBits <= hashBits {
			return errTooMany
		}
		if err := m.merge(batch); err != nil {
			return err
		}
		held.Force(m.size())
		return context.Cause(ctx)
	})
	if errors.Is(err, errTooMany) {
		m.groups = m.sink.newGroups()
		held.Release()
		return m.split(ctx, chunks, used, push)
	} else if err != nil {
		return err
	}
	return m.emit(m.inOrder(min(m.sink.order, plan.RepeatableOrder)), push)
}

// split produces a partition that does not fit in memory as several smaller ones.
func (m *merger) split(ctx context.Context, chunks []spill.Chunk, used int, push pipe.Push) error {
	s := m.sink
	partitioner := s.env.NewPartitioner(s.store, s.stateTypes, used, partitionBits)
	err := m.handle.Each(chunks, func(batch *vector.Batch) error {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return partitioner.Write(batch, batch.Columns[:len(s.keys)])
	})
	if err != nil {
		return err
	}
	parts, err := pipe.Collect(partitionBits, partitioner)
	for part := 0; part < len(parts) && err == nil; part++ {
		err = m.produce(ctx, parts[part], used+partitionBits, push)
	}
	return err
}

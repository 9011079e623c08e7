package dynpart

import (
	"context"
	"slices"
	"unsafe"

	"hivelite/internal/spill"
)

// aheadBytes is how much memory all workers together may fill while earlier pieces are still running, but
// each may fill minAheadBytes. With less than a piece's worth, ordinary pieces would go through the disk.
const (
	aheadBytes    = 64 << 20
	minAheadBytes = 8 << 20
)

// backlog is the closed runs of a piece that have not been handed over. A piece may be of any size, such as
// a whole compressed file; rather than leave its core idle until its turn, it parks runs on disk.
type backlog struct {
	sink *Sink
	// parked come before runs.
	parked       []parkedRun
	parkedMemory int64
	store        *spill.Store
	runs         []*run
	memory       int64
	// pressed is set if the budget had no room for one of runs.
	pressed bool
}

type parkedRun struct {
	data      spill.Extent
	stretches []stretch
	weight    int64
}

func (b *backlog) add(r *run) {
	b.pressed = !b.sink.account(r) || b.pressed
	b.runs, b.memory = append(b.runs, r), b.memory+r.memory()
}

// relieve is called in the middle of a piece, to keep the backlog within its memory.
func (b *backlog) relieve(ctx context.Context, piece int) error {
	switch limit := max(aheadBytes/int64(b.sink.options.Threads), minAheadBytes); {
	case b.pressed || b.parkedMemory >= limit || b.sink.turns.IsTurn(piece):
		return b.handOver(ctx, piece)
	case b.memory >= limit:
		return b.park()
	default:
		return nil
	}
}

func (b *backlog) park() error {
	if b.store == nil {
		b.store = b.sink.newStore()
	}
	for _, r := range b.runs {
		data, err := b.store.Put(r.data)
		if err != nil {
			return err
		}
		b.parked = append(b.parked, parkedRun{data: data, stretches: slices.Clone(r.stretches), weight: r.weight})
		b.parkedMemory += int64(len(r.stretches)) * int64(unsafe.Sizeof(stretch{}))
	}
	b.sink.recycle(b.runs)
	b.runs, b.memory = nil, 0
	return nil
}

// newStore returns a store that is closed with the sink, if not before.
func (s *Sink) newStore() *spill.Store {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stores = append(s.stores, spill.NewStore(s.options.SpillFolder, s.options.Budget, 0))
	return s.stores[len(s.stores)-1]
}

// handOver waits for the piece's turn, unless the backlog is empty, and empties it.
func (b *backlog) handOver(ctx context.Context, piece int) error {
	s := b.sink
	if len(b.parked)+len(b.runs) == 0 {
		return nil
	}
	if err := s.turns.Wait(ctx, piece); err != nil {
		return err
	}
	for _, p := range b.parked {
		r := s.takeRun()
		if _, err := b.store.Read(p.data, &r.data); err != nil {
			return err
		}
		r.stretches, r.weight = p.stretches, p.weight
		if err := s.collect(ctx, r, !s.account(r)); err != nil {
			return err
		}
	}
	for i, r := range b.runs {
		if err := s.collect(ctx, r, b.pressed && i == len(b.runs)-1); err != nil {
			return err
		}
	}
	if b.store != nil {
		b.store.Close()
	}
	*b = backlog{sink: s}
	return nil
}

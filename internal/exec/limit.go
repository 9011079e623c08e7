package exec

import (
	"context"
	"math"

	"hivelite/internal/exec/pipe"
	"hivelite/internal/flow"
	"hivelite/internal/plan"
	"hivelite/internal/vector"
)

// limit lets the pieces that have rows pass one at a time, and stops its input when it has enough.
type limit struct {
	flow.Sink
	turns      flow.Turns
	skip, left int64 // belong to the piece whose turn it is
}

func newLimit(offset, count int64, next flow.Sink) flow.Sink {
	if count == plan.NoLimit && offset == 0 {
		return next
	} else if count == plan.NoLimit {
		count = math.MaxInt64
	}
	return &limit{Sink: next, skip: offset, left: count}
}

type limitWorker struct {
	ctx     context.Context
	limit   *limit
	next    flow.Worker
	piece   int
	hasTurn bool
}

func (l *limit) NewWorker(ctx context.Context) (flow.Worker, error) {
	next, err := l.Sink.NewWorker(ctx)
	return &limitWorker{ctx: ctx, limit: l, next: next}, err
}

func (w *limitWorker) Begin(piece flow.Piece) error {
	w.piece, w.hasTurn = piece.Number, false
	return w.next.Begin(piece)
}

func (w *limitWorker) Push(batch *vector.Batch) error {
	l := w.limit
	if !w.hasTurn {
		if err := l.turns.Wait(w.ctx, w.piece); err != nil {
			return err
		}
		w.hasTurn = true
	}
	skipped := min(l.skip, int64(batch.Len))
	taken := min(l.left, int64(batch.Len)-skipped)
	l.skip, l.left = l.skip-skipped, l.left-taken
	if taken > 0 {
		if taken < int64(batch.Len) {
			batch = batch.Slice(int(skipped), int(skipped+taken))
		}
		if err := w.next.Push(batch); err != nil {
			return err
		}
	}
	if l.left == 0 {
		return pipe.ErrEnough
	}
	return nil
}

func (w *limitWorker) End() error {
	w.limit.turns.Done(w.piece)
	return w.next.End()
}

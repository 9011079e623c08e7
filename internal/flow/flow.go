// Package flow is the contract by which rows are pushed from a producer to a consumer on many
// goroutines at once, without losing their order.
//
// The rows come in pieces, numbered from 0 without gaps. Their order is that of the pieces. Workers
// begin pieces in rising order, so a worker may wait for all earlier pieces to end.
package flow

import (
	"context"
	"sync"

	"hivelite/internal/vector"
)

// Piece is a run of rows that one worker handles.
type Piece struct {
	Number int
	// Origin numbers the input file that the rows come from. It is NoOrigin after an operator that
	// mixes files, such as a join or an aggregate.
	Origin int
	// Loose is set where the place at which the piece begins or ends may differ from run to run, as
	// after a large sort. The order of the rows does not.
	Loose bool
}

// NoOrigin is the Origin of rows that come from no one file.
const NoOrigin = -1

// Sink consumes rows.
type Sink interface {
	// NewWorker returns the state for one goroutine. It may be called from several at once, and again
	// after earlier workers have ended their last piece. ctx ends when the statement fails.
	NewWorker(ctx context.Context) (Worker, error)
	// Finish is called once, after the last piece has ended, unless the statement failed.
	Finish(ctx context.Context) error
}

// Worker consumes one piece at a time. Each Begin is followed by End unless the statement fails.
type Worker interface {
	Begin(piece Piece) error
	// Push lends the worker a batch of at least one row.
	Push(batch *vector.Batch) error
	End() error
}

// Turns lets pieces pass one at a time, in order. The zero value is at piece 0.
type Turns struct {
	mu      sync.Mutex
	next    int
	done    map[int]bool
	waiting map[int]chan struct{}
}

// IsTurn reports whether all pieces before this one are done.
func (t *Turns) IsTurn(piece int) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.next == piece
}

// Wait returns when all pieces before this one are done, or ctx ends.
func (t *Turns) Wait(ctx context.Context, piece int) error {
	t.mu.Lock()
	if t.next == piece {
		t.mu.Unlock()
		return nil
	}
	if t.waiting == nil {
		t.waiting = map[int]chan struct{}{}
	}
	turn := make(chan struct{})
	t.waiting[piece] = turn
	t.mu.Unlock()
	select {
	case <-turn:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Done marks a piece as done. A piece with nothing to do in order need not have waited.
func (t *Turns) Done(piece int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.done == nil {
		t.done = map[int]bool{}
	}
	t.done[piece] = true
	for t.done[t.next] {
		delete(t.done, t.next)
		t.next++
	}
	if turn, ok := t.waiting[t.next]; ok {
		delete(t.waiting, t.next)
		close(turn)
	}
}

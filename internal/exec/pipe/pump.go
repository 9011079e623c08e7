package pipe

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"hivelite/internal/flow"
	"hivelite/internal/vector"
)

// ErrEnough is what a worker returns when it, and every other, wants no more rows. The pieces that
// have begun are still ended, and the sink is still finished.
var ErrEnough = errors.New("no more rows are wanted")

// Push lends a batch to whatever comes next.
type Push = func(*vector.Batch) error

// Producer pushes the rows of one piece.
type Producer func(piece int, push Push) error

// Source is rows that are ready to be produced.
type Source struct {
	Pieces int
	// Describe, if set, fills in what is known of a piece besides its number.
	Describe func(*flow.Piece)
	// NewProducer returns the state of one goroutine.
	NewProducer func() Producer
}

// Pump drives the pieces of source into sink, and leaves it to the caller to finish the sink.
// Batches of no rows are dropped.
func (e Env) Pump(ctx context.Context, source Source, sink flow.Sink) error {
	var next atomic.Int64
	var enough atomic.Bool
	return e.spread(ctx, source.Pieces, func(ctx context.Context) error {
		worker, err := sink.NewWorker(ctx)
		if err != nil {
			return err
		}
		produce := source.NewProducer()
		push := func(batch *vector.Batch) error {
			switch {
			case ctx.Err() != nil:
				return context.Cause(ctx)
			case enough.Load():
				return ErrEnough
			case batch.Len == 0:
				return nil
			}
			return worker.Push(batch)
		}
		failed := func(err error) bool {
			if errors.Is(err, ErrEnough) {
				enough.Store(true)
				return false
			}
			return err != nil
		}
		for ctx.Err() == nil && !enough.Load() {
			piece := flow.Piece{Number: int(next.Add(1)) - 1, Origin: flow.NoOrigin}
			if piece.Number >= source.Pieces {
				break
			}
			if source.Describe != nil {
				source.Describe(&piece)
			}
			if err := worker.Begin(piece); err != nil {
				return err
			}
			if err := produce(piece.Number, push); failed(err) {
				return err
			}
			if err := worker.End(); failed(err) {
				return err
			}
		}
		return context.Cause(ctx)
	})
}

// PieceRows is how many rows make a piece where an operator is free to choose. With more, a small
// result keeps only one core busy; with fewer, the work for each piece shows.
const PieceRows = 16 * vector.BatchRows

// Rows returns a source of n rows. Each goroutine calls newFill once, for the function that gives
// the batch of the rows from up to to.
func (e Env) Rows(n int, newFill func() func(from, to int) (*vector.Batch, error)) Source {
	pieceRows := e.Thresholds.Count(PieceRows/vector.BatchRows, 1) * e.BatchRows
	return Source{Pieces: (n + pieceRows - 1) / pieceRows, NewProducer: func() Producer {
		fill := newFill()
		return func(piece int, push Push) error {
			for from, end := piece*pieceRows, min(n, (piece+1)*pieceRows); from < end; from += e.BatchRows {
				batch, err := fill(from, min(from+e.BatchRows, end))
				if err != nil {
					return err
				}
				if err := push(batch); err != nil {
					return err
				}
			}
			return nil
		}
	}}
}

// Chain lets several producers, one after another, feed one sink.
type Chain struct {
	sink   flow.Sink
	pieces atomic.Int64
}

// NewChain returns a chain that feeds sink, and leaves it to the caller to finish that.
func NewChain(sink flow.Sink) *Chain { return &Chain{sink: sink} }

// Link returns a sink whose pieces follow those of all earlier links, which must have ended when it gets its first worker.
func (c *Chain) Link() flow.Sink {
	return &link{chain: c, first: sync.OnceValue(func() int { return int(c.pieces.Load()) })}
}

type link struct {
	chain *Chain
	first func() int
}

type linkWorker struct {
	flow.Worker
	chain *Chain
	first int
}

func (l *link) NewWorker(ctx context.Context) (flow.Worker, error) {
	worker, err := l.chain.sink.NewWorker(ctx)
	return &linkWorker{Worker: worker, chain: l.chain, first: l.first()}, err
}

func (*link) Finish(context.Context) error { return nil }

func (w *linkWorker) Begin(piece flow.Piece) error {
	w.chain.pieces.Add(1)
	piece.Number += w.first
	return w.Worker.Begin(piece)
}

// Stage returns a sink that handles each batch on its own. Each goroutine calls newPush once, with
// the function that passes rows on to next.
func Stage(next flow.Sink, newPush func(ctx context.Context, next Push) Push) flow.Sink {
	return &stage{Sink: next, newPush: newPush}
}

type stage struct {
	flow.Sink
	newPush func(context.Context, Push) Push
}

type stageWorker struct {
	flow.Worker
	push Push
}

func (s *stage) NewWorker(ctx context.Context) (flow.Worker, error) {
	next, err := s.Sink.NewWorker(ctx)
	if err != nil {
		return nil, err
	}
	return &stageWorker{Worker: next, push: s.newPush(ctx, next.Push)}, nil
}

func (w *stageWorker) Push(batch *vector.Batch) error { return w.push(batch) }

// Drain pushes the rows of all pieces, on the calling goroutine.
func (s Source) Drain(push Push) error {
	produce := s.NewProducer()
	for piece := range s.Pieces {
		if err := produce(piece, push); err != nil {
			return err
		}
	}
	return nil
}

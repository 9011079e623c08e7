package flow

import (
	"context"
	"io"

	"hivelite/internal/vector"
)

const (
	// writeBytes is how much a worker whose turn it is gathers for one write. Less costs more system
	// calls; more no longer fits the CPU's cache.
	writeBytes = 128 << 10
	// holdBytes is how much a worker encodes ahead of its turn. With less than a piece's worth, workers
	// take turns at encoding too; more only costs memory.
	holdBytes = 24 << 20
)

// Encoder appends the bytes of a batch to dst. Each worker has its own.
type Encoder func(dst []byte, batch *vector.Batch) []byte

// Stream is a Sink that encodes rows on all workers, and writes the bytes in the order of the rows,
// one write at a time.
type Stream struct {
	Out        io.Writer
	NewEncoder func() Encoder
	turns      Turns
}

// NewWorker implements Sink.
func (s *Stream) NewWorker(ctx context.Context) (Worker, error) {
	return &streamWorker{stream: s, ctx: ctx, encode: s.NewEncoder()}, nil
}

// Finish implements Sink. All has been written by then.
func (s *Stream) Finish(context.Context) error { return nil }

type streamWorker struct {
	stream  *Stream
	ctx     context.Context
	encode  Encoder
	piece   int
	encoded []byte
}

func (w *streamWorker) Begin(piece Piece) error {
	w.piece = piece.Number
	return nil
}

func (w *streamWorker) Push(batch *vector.Batch) error {
	w.encoded = w.encode(w.encoded, batch)
	if len(w.encoded) >= holdBytes || len(w.encoded) >= writeBytes && w.stream.turns.IsTurn(w.piece) {
		return w.flush()
	}
	return nil
}

func (w *streamWorker) End() error {
	if len(w.encoded) > 0 {
		if err := w.flush(); err != nil {
			return err
		}
	}
	w.stream.turns.Done(w.piece)
	return nil
}

func (w *streamWorker) flush() error {
	if err := w.stream.turns.Wait(w.ctx, w.piece); err != nil {
		return err
	}
	_, err := w.stream.Out.Write(w.encoded)
	w.encoded = w.encoded[:0]
	return err
}

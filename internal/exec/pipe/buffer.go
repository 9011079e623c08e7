package pipe

import (
	"context"
	"slices"
	"sync"

	"hivelite/internal/flow"
	"hivelite/internal/spill"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// chunkBytes bounds the rows that are held back to fill a chunk, where they are very long.
const chunkBytes = 1 << 20

// Buffer is a sink that keeps its rows, in order, to be read any number of times once it is finished.
type Buffer struct {
	env     Env
	columns []types.Type
	store   *spill.Store

	mu     sync.Mutex
	pieces []keptPiece
}

type keptPiece struct {
	flow.Piece
	chunks []spill.Chunk
}

// NewBuffer returns an empty buffer.
func (e Env) NewBuffer(columns []types.Type) *Buffer {
	return &Buffer{env: e, columns: columns, store: e.NewStore(ResidentBytes)}
}

// NewWorker implements flow.Sink.
func (b *Buffer) NewWorker(context.Context) (flow.Worker, error) {
	return &bufferWorker{buffer: b, writer: b.NewHandle().NewWriter(b.env.BatchRows, chunkBytes)}, nil
}

// Finish implements flow.Sink.
func (b *Buffer) Finish(context.Context) error {
	slices.SortFunc(b.pieces, func(p, q keptPiece) int { return p.Number - q.Number })
	return nil
}

// NewHandle returns a handle that reads the buffer's chunks.
func (b *Buffer) NewHandle() *spill.Handle { return b.store.NewHandle(b.columns) }

// Chunks returns all the chunks, in order.
func (b *Buffer) Chunks() []spill.Chunk {
	var chunks []spill.Chunk
	for _, piece := range b.pieces {
		chunks = append(chunks, piece.chunks...)
	}
	return chunks
}

// Rows returns the number of rows.
func (b *Buffer) Rows() (rows int) {
	for _, chunk := range b.Chunks() {
		rows += chunk.Rows
	}
	return rows
}

// Source returns the rows in the pieces in which they came, without the empty ones.
func (b *Buffer) Source() Source {
	return Source{
		Pieces:   len(b.pieces),
		Describe: func(p *flow.Piece) { p.Origin, p.Loose = b.pieces[p.Number].Origin, b.pieces[p.Number].Loose },
		NewProducer: func() Producer {
			handle := b.NewHandle()
			return func(piece int, push Push) error { return handle.Each(b.pieces[piece].chunks, push) }
		},
	}
}

// Close frees the rows.
func (b *Buffer) Close() {
	b.pieces = nil
	b.store.Close()
}

type bufferWorker struct {
	buffer *Buffer
	writer *spill.Writer
	piece  flow.Piece
}

func (w *bufferWorker) Begin(piece flow.Piece) error {
	w.piece = piece
	return nil
}

func (w *bufferWorker) Push(batch *vector.Batch) error { return w.writer.Write(batch) }

func (w *bufferWorker) End() error {
	chunks, err := w.writer.Cut()
	if len(chunks) > 0 {
		w.buffer.mu.Lock()
		defer w.buffer.mu.Unlock()
		w.buffer.pieces = append(w.buffer.pieces, keptPiece{Piece: w.piece, chunks: chunks})
	}
	return err
}

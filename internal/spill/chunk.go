package spill

import (
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Chunk is some rows in a Store, which are read back together.
type Chunk struct {
	Extent
	Rows int
}

// Handle writes and reads the chunks of one set of columns, for one goroutine.
type Handle struct {
	store  *Store
	codec  Codec
	buffer []byte
	batch  *vector.Batch
}

// NewHandle returns a handle for rows of the given types.
func (s *Store) NewHandle(columns []types.Type) *Handle {
	return &Handle{store: s, batch: vector.NewBatch(columns)}
}

// Write stores the rows of batch.
func (h *Handle) Write(batch *vector.Batch) (Chunk, error) {
	h.buffer = h.codec.Encode(h.buffer[:0], batch, 0, batch.Len)
	extent, err := h.store.Put(h.buffer)
	return Chunk{Extent: extent, Rows: batch.Len}, err
}

// AppendTo adds the rows of the blocks in an extent to batch, which borrows nothing.
func (h *Handle) AppendTo(batch *vector.Batch, extent Extent) error {
	data, err := h.store.Read(extent, &h.buffer)
	h.codec.Decode(batch, data)
	return err
}

// Read lends the rows of the blocks in an extent until the next Read.
func (h *Handle) Read(extent Extent) (*vector.Batch, error) {
	h.batch.Reset(0)
	return h.batch, h.AppendTo(h.batch, extent)
}

// Each lends f the rows of each chunk in turn.
func (h *Handle) Each(chunks []Chunk, f func(*vector.Batch) error) error {
	for _, chunk := range chunks {
		batch, err := h.Read(chunk.Extent)
		if err != nil {
			return err
		}
		if err := f(batch); err != nil {
			return err
		}
	}
	return nil
}

// Writer stores a sequence of rows in chunks of a useful size, however small the batches that it gets.
type Writer struct {
	handle     *Handle
	chunkRows  int
	chunkBytes int64
	pending    *vector.Batch
	chunks     []Chunk
}

// NewWriter returns a writer that holds back fewer than chunkRows rows and chunkBytes bytes.
func (h *Handle) NewWriter(chunkRows int, chunkBytes int64) *Writer {
	return &Writer{handle: h, chunkRows: chunkRows, chunkBytes: chunkBytes, pending: vector.NewBatch(h.batch.Types())}
}

// Write adds the rows of batch.
func (w *Writer) Write(batch *vector.Batch) error {
	if w.pending.Len == 0 && 2*batch.Len >= w.chunkRows {
		return w.store(batch)
	}
	w.pending.Append(batch, 0, batch.Len)
	return w.flushIfFull()
}

// WriteRows adds the given rows of batch.
func (w *Writer) WriteRows(batch *vector.Batch, rows []int32) error {
	w.pending.AppendRows(batch, rows)
	return w.flushIfFull()
}

// Cut returns the chunks of all rows written since the last Cut.
func (w *Writer) Cut() ([]Chunk, error) {
	err := w.flush()
	chunks := w.chunks
	w.chunks = nil
	return chunks, err
}

func (w *Writer) flushIfFull() error {
	if w.pending.Len < w.chunkRows && Footprint(w.pending.Columns) < w.chunkBytes {
		return nil
	}
	return w.flush()
}

func (w *Writer) flush() error {
	if w.pending.Len == 0 {
		return nil
	}
	defer w.pending.Reset(0)
	return w.store(w.pending)
}

func (w *Writer) store(batch *vector.Batch) error {
	chunk, err := w.handle.Write(batch)
	w.chunks = append(w.chunks, chunk)
	return err
}

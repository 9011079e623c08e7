package sorter

import (
	"slices"

	"hivelite/internal/spill"
	"hivelite/internal/vector"
)

const (
	// blockBytes is the size in memory of the rows of a block. A range reads a block too many of
	// each run, so larger blocks waste work; smaller ones need more first keys kept.
	blockBytes = 16 << 10
)

// run is rows in order.
type run struct {
	blocks []block
	firsts *vector.Batch // the full keys of each block's first row, in the order of the keys
}

type block struct {
	within     *spill.Extent // holds this block and its neighbours
	start, end int64
	weight     int64 // the size of the rows in memory
}

// runWriter makes runs, for one goroutine.
type runWriter struct {
	sink   *sink
	codec  spill.Codec
	taken  *vector.Batch
	buffer []byte
	firsts []int32
}

// add appends the given rows of batch to a run.
func (w *runWriter) add(r *run, batch *vector.Batch, rows []int32) error {
	if len(rows) == 0 {
		return nil
	}
	s := w.sink
	if w.taken == nil {
		w.taken = vector.NewBatch(s.stored)
	}
	rowBytes := spill.Footprint(batch.Columns) / int64(batch.Len)
	blockRows := min(int(max(1, blockBytes/rowBytes)), s.env.BatchRows)
	within := new(spill.Extent)
	w.buffer, w.firsts = w.buffer[:0], w.firsts[:0]
	for some := range slices.Chunk(rows, rowsPerTake/blockRows*blockRows) {
		w.taken.Take(batch, some)
		for from := 0; from < len(some); from += blockRows {
			start, to := int64(len(w.buffer)), min(from+blockRows, len(some))
			w.buffer, w.firsts = w.codec.Encode(w.buffer, w.taken, from, to), append(w.firsts, some[from])
			r.blocks = append(r.blocks, block{within: within, start: start, end: int64(len(w.buffer)), weight: rowBytes * int64(to-from)})
		}
	}
	keys := s.keysOf(batch)
	if r.firsts == nil {
		r.firsts = vector.NewBatch(keys.Types())
	}
	r.firsts.AppendRows(keys, w.firsts)
	var err error
	*within, err = s.store.Put(w.buffer)
	return err
}

// keysOf returns the columns of the full keys of some stored rows.
func (s *sink) keysOf(batch *vector.Batch) *vector.Batch {
	keys := &vector.Batch{Len: batch.Len, Columns: make([]*vector.Vector, len(s.fullKeys))}
	for k, key := range s.fullKeys {
		keys.Columns[k] = batch.Columns[key.Column]
	}
	return keys
}

// appendBlocks adds the rows of some adjoining blocks to batch.
func appendBlocks(batch *vector.Batch, handle *spill.Handle, blocks []block) error {
	for len(blocks) > 0 {
		n := 1
		for n < len(blocks) && blocks[n].within == blocks[0].within {
			n++
		}
		if err := handle.AppendTo(batch, blocks[0].within.Slice(blocks[0].start, blocks[n-1].end)); err != nil {
			return err
		}
		blocks = blocks[n:]
	}
	return nil
}

package pipe

import (
	"sync"

	"hivelite/internal/hashtable"
	"hivelite/internal/spill"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Partitioner spreads rows over partitions of a store by the hash of their keys, for one goroutine.
// Each partition takes a range of hashes, and the ranges rise with the partitions' numbers.
type Partitioner struct {
	hasher     hashtable.Hasher
	skip, bits int
	writers    []*spill.Writer
	rows       [][]int32
}

// NewPartitioner returns a partitioner that goes by some bits of the hash, after the first skip.
func (e Env) NewPartitioner(store *spill.Store, columns []types.Type, skip, bits int) *Partitioner {
	p := &Partitioner{skip: skip, bits: bits, rows: make([][]int32, 1<<bits)}
	handle := store.NewHandle(columns)
	// What all partitions hold back must fit in the cache, or adding rows to them is slow.
	const heldBack = 4 << 20
	for range p.rows {
		p.writers = append(p.writers, handle.NewWriter(e.BatchRows, min(heldBack, e.WorkBytes())>>bits))
	}
	return p
}

// Write adds the rows of batch, whose keys are given.
func (p *Partitioner) Write(batch *vector.Batch, keys []*vector.Vector) error {
	for row, hash := range p.hasher.Hash(keys, batch.Len) {
		part := hash << p.skip >> (64 - p.bits)
		p.rows[part] = append(p.rows[part], int32(row))
	}
	for part, rows := range p.rows {
		if len(rows) == 0 {
			continue
		}
		p.rows[part] = rows[:0]
		if err := p.writers[part].WriteRows(batch, rows); err != nil {
			return err
		}
	}
	return nil
}

// Collect returns the chunks of each partition, from partitioners that were made alike.
func Collect(bits int, partitioners ...*Partitioner) ([][]spill.Chunk, error) {
	parts := make([][]spill.Chunk, 1<<bits)
	for _, p := range partitioners {
		for part, writer := range p.writers {
			chunks, err := writer.Cut()
			if err != nil {
				return nil, err
			}
			parts[part] = append(parts[part], chunks...)
		}
	}
	return parts, nil
}

// Workers remembers the workers of a sink, for its Finish.
type Workers[W any] struct {
	mu  sync.Mutex
	all []W
}

// Add remembers a worker, and returns it.
func (w *Workers[W]) Add(worker W) W {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.all = append(w.all, worker)
	return worker
}

// Take returns the workers and forgets them.
func (w *Workers[W]) Take() []W {
	all := w.all
	w.all = nil
	return all
}

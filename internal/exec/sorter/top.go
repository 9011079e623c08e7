package sorter

import (
	"hivelite/internal/exec/order"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/vector"
)

// top drops the rows that cannot be among the first of a sort with a limit.
type top struct {
	last  *vector.Batch // the row that a new one must precede, once there are enough
	spare *vector.Batch
	kept  *vector.Batch
	rows  []int32
	words [][]uint64
	bound uint64 // the first prefix word of last
}

// trim returns a batch of the given rows of all, which are in order and as many as the limit.
func (t *top) trim(all *vector.Batch, rows []int32) *vector.Batch {
	if t.spare == nil {
		t.spare = vector.NewBatch(all.Types())
	}
	best := t.spare
	best.Reset(0)
	best.AppendRows(all, rows)
	t.spare, t.last = all, best.Slice(best.Len-1, best.Len).Clone()
	return best
}

// filter lends the rows of batch that may still be among the first.
func (t *top) filter(keys []order.Key, batch *vector.Batch) *vector.Batch {
	if t.last == nil || len(keys) == 0 {
		return batch
	}
	if t.kept == nil {
		t.kept, t.words = vector.NewBatch(batch.Types()), make([][]uint64, 1)
	}
	t.rows, t.words[0] = pipe.Sequence(t.rows, 0, batch.Len), vector.Resize(t.words[0], batch.Len)
	if first := keys[0]; batch.Columns[first.Column].Type.IsNested() {
		clear(t.words[0])
	} else {
		order.Prefixes(first, t.last.Columns[first.Column], t.rows[:1], t.words)
		t.bound = t.words[0][0]
		order.Prefixes(first, batch.Columns[first.Column], t.rows, t.words)
	}
	rows := t.rows[:0]
	for i, word := range t.words[0] {
		if word < t.bound || word == t.bound && order.Compare(keys, batch.Columns, i, t.last.Columns, 0) < 0 {
			rows = append(rows, int32(i))
		}
	}
	t.kept.Take(batch, rows)
	return t.kept
}

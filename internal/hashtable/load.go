package hashtable

import (
	"sync"
	"sync/atomic"

	"hivelite/internal/vector"
)

// loadRows is how many rows or slots make one task of Load. With more, a table of middling size keeps
// only one core busy; with fewer, a table that is too small to gain is shared out.
const loadRows = 8 * chunkRows

// Each does tasks numbered from 0, perhaps side by side.
type Each func(tasks int, do func(task int) error) error

// ranges shares out the numbers below n.
func (each Each) ranges(n int, do func(from, to int)) error {
	return each((n+loadRows-1)/loadRows, func(task int) error {
		do(task*loadRows, min((task+1)*loadRows, n))
		return nil
	})
}

// Load is Insert for an empty table that will get no other rows, and which may go on sharing the
// memory of keys. If no key is repeated, row i gets id i; otherwise the ids are in no particular order.
func (t *Table) Load(keys []*vector.Vector, ids []int32, each Each) error {
	rows := len(ids)
	if t.Expect(keys, rows); len(keys) == 0 || rows <= t.Thresholds.Count(loadRows, 1) {
		t.Insert(keys, ids)
		return nil
	} else if t.direct.inUse() {
		t.loadDirect(keys[0], ids)
		return nil
	}
	// At first every row counts as a key, and the id of a key is the row that reached its slot first.
	t.count = rows
	t.keys, t.hashed.words = slice(keys, 0, rows), vector.Make[uint64](rows*t.hashed.width)
	// Fresh memory that is read before it is written costs two page faults, not one.
	if err := each.ranges(len(t.hashed.slots), func(from, to int) { clear(t.hashed.slots[from:to]) }); err != nil {
		return err
	}
	var distinct atomic.Int64
	scratches := sync.Pool{New: func() any { return new(scratch) }}
	err := each.ranges(rows, func(from, to int) {
		s := scratches.Get().(*scratch)
		defer scratches.Put(s)
		for ; from < to; from += chunkRows {
			distinct.Add(t.claim(s, from, ids[from:min(from+chunkRows, to)]))
		}
	})
	if t.count = int(distinct.Load()); err != nil || t.count == rows {
		return err
	}
	return t.renumber(ids, each)
}

// loadDirect copies no key unless some are repeated.
func (t *Table) loadDirect(v *vector.Vector, ids []int32) {
	var fresh []int32
	for from := 0; from < len(ids); from += chunkRows {
		to := min(from+chunkRows, len(ids))
		fresh = t.direct.insert(v.Slice(from, to), ids[from:to], t.count, fresh[:0])
		t.count += len(fresh)
	}
	if t.count == len(ids) {
		t.keys[0] = v.Slice(0, t.count)
		return
	}
	firsts := vector.Make[int32](t.count)[:0]
	for row, id := range ids {
		if int(id) == len(firsts) {
			firsts = append(firsts, int32(row))
		}
	}
	t.keys[0].Take(v, firsts)
}

// claim sets the ids of the rows of t.keys from first on to the row that stands for each one's key,
// and returns how many stand for their own. Other goroutines may do so for other rows meanwhile.
func (t *Table) claim(s *scratch, first int, ids []int32) (own int64) {
	x, p, keys := &t.hashed, &s.packed, slice(t.keys, first, first+len(ids))
	p.pack(keys, len(ids), t.Collide)
	mask, touched := uint64(len(x.slots)-1), uint64(0)
	for _, hash := range p.hashes {
		touched += atomic.LoadUint64(&x.slots[home(uint32(hash), mask)])
	}
	s.touched = touched
	for i, hash := range p.hashes {
		row := first + i
		for at := home(uint32(hash), mask); ; at = (at + 1) & mask {
			slot := atomic.LoadUint64(&x.slots[at])
			if slot == 0 {
				for w := range x.width {
					x.words[row*x.width+w] = p.words[w*p.rows+i]
				}
				if atomic.CompareAndSwapUint64(&x.slots[at], 0, hash<<32|uint64(row+1)) {
					ids[i] = int32(row)
					own++
					break
				}
				slot = atomic.LoadUint64(&x.slots[at])
			}
			if id := int32(slot) - 1; uint32(slot>>32) == uint32(hash) && t.holds(s, int(id), keys, i) {
				ids[i] = id
				break
			}
		}
	}
	return own
}

// renumber makes dense the ids that claim gave, and drops the rows that stand for no key.
func (t *Table) renumber(ids []int32, each Each) error {
	x, all := &t.hashed, &vector.Batch{Columns: t.keys}
	dense, kept := vector.Make[int32](len(ids)), make([]int32, 0, t.count)
	for row, id := range ids {
		if int(id) == row {
			copy(x.words[len(kept)*x.width:], x.words[row*x.width:(row+1)*x.width])
			dense[row], kept = int32(len(kept)), append(kept, id)
		}
	}
	distinct := vector.NewBatch(all.Types())
	distinct.Take(all, kept)
	t.keys, x.words = distinct.Columns, x.words[:t.count*x.width]
	err := each.ranges(len(ids), func(from, to int) {
		for row := from; row < to; row++ {
			ids[row] = dense[ids[row]]
		}
	})
	if err != nil {
		return err
	}
	return each.ranges(len(x.slots), func(from, to int) {
		for at, slot := range x.slots[from:to] {
			if slot != 0 {
				x.slots[from+at] = slot>>32<<32 | uint64(dense[int32(slot)-1]+1)
			}
		}
	})
}

package hashtable

import (
	"math"

	"hivelite/internal/packing"
	"hivelite/internal/vector"
)

// directIndex finds an integer key by its distance from the least one.
type directIndex struct {
	possible    bool
	settled     bool // all keys were known when the index was chosen
	base        int64
	ids         []int32 // each plus one, so that 0 is no key
	nullID      int32   // likewise
	least, most int64   // of the keys, while the index is in use
	review      int     // how many keys a hashed table must have for this index to be weighed again
}

// directRange returns the widest range of values that is worth an array for some number of keys. A
// wider one wastes memory, and the time to clear it.
func directRange(keys int) uint64 { return uint64(max(256, min(512*keys, 1<<17), 12*keys)) }

func (x *directIndex) inUse() bool { return x.ids != nil }

func (x *directIndex) find(v *vector.Vector, ids []int32) {
	base, index := x.base, x.ids
	for i, key := range v.Ints[:len(ids)] {
		id := int32(0)
		if at := uint64(key - base); at < uint64(len(index)) {
			id = index[at]
		}
		ids[i] = id - 1
	}
	for i, null := range v.Nulls {
		if null {
			ids[i] = x.nullID - 1
		}
	}
}

// insert numbers new keys from count on, and appends their rows to fresh. The index covers v.
func (x *directIndex) insert(v *vector.Vector, ids []int32, count int, fresh []int32) []int32 {
	x.find(v, ids)
	for i, id := range ids {
		if id != Missing {
			continue
		}
		entry := x.entry(v, i)
		if *entry == 0 {
			fresh = append(fresh, int32(i))
			*entry = int32(count + len(fresh))
		}
		ids[i] = *entry - 1
	}
	return fresh
}

func (x *directIndex) entry(v *vector.Vector, i int) *int32 {
	if v.IsNull(i) {
		return &x.nullID
	}
	return &x.ids[v.Ints[i]-x.base]
}

// chooseIndex leaves the table with an index that can take the keys in v.
func (t *Table) chooseIndex(s *scratch, v *vector.Vector) {
	x, stored := &t.direct, t.keys[0]
	if !x.inUse() {
		if t.count < x.review {
			return
		}
		x.least, x.most = widen(stored, math.MaxInt64, math.MinInt64)
	}
	x.least, x.most = widen(v, x.least, x.most)
	x.review = 2*t.count + 1
	span, size := uint64(x.most-x.least), uint64(len(x.ids))
	switch {
	case x.least > x.most: // there is only NULL, which the hashed index can take
	case uint64(x.least-x.base) < size && uint64(x.most-x.base) < size && span < size:
	case span >= directRange(t.count+v.Len):
		if x.inUse() {
			x.ids = nil
			t.rehash(s)
		}
	case x.inUse():
		x.extend(span)
	default:
		x.base, x.ids = x.least, vector.Make[int32](int(span+1))
		for id := range t.count {
			*x.entry(stored, id) = int32(id + 1)
		}
		t.hashed = hashIndex{width: t.hashed.width}
	}
}

// extend moves the index to an array that covers the span of the keys. They are likely to go on in
// the same direction, so it leaves room there. The arithmetic may wrap.
func (x *directIndex) extend(span uint64) {
	old, oldBase := x.ids, x.base
	below, above := uint64(0), span/2
	if uint64(x.least-x.base) >= uint64(len(old)) {
		below, above = span/4, span/8
	}
	x.base, x.ids = x.least-int64(below), vector.Make[int32](int(below+span+above+1))
	if shift := oldBase - x.base; shift >= 0 {
		copy(x.ids[shift:], old)
	} else {
		copy(x.ids, old[-shift:])
	}
}

func widen(v *vector.Vector, least, most int64) (int64, int64) {
	if len(v.Nulls) == 0 {
		return packing.Range(v.Ints, least, most)
	}
	for i, key := range v.Ints {
		if !v.Nulls[i] {
			least, most = min(least, key), max(most, key)
		}
	}
	return least, most
}

// rehash fills the empty hash index with the keys that the table has.
func (t *Table) rehash(s *scratch) {
	t.hashed.reserve(t.count)
	for from := 0; from < t.count; from += chunkRows {
		to := min(from+chunkRows, t.count)
		s.packed.pack(slice(t.keys, from, to), to-from, t.Collide)
		for id := from; id < to; id++ {
			t.hashed.place(t.hashed.add(&s.packed, id-from, id))
		}
	}
}

// Expect tells an empty table of all the rows that will ever be inserted, so that it can choose
// and size its index once.
func (t *Table) Expect(keys []*vector.Vector, rows int) {
	if t.direct.possible && !t.Collide {
		t.chooseIndex(&t.inserts, keys[0])
		x := &t.direct
		if x.settled = true; !x.inUse() && x.least <= x.most && uint64(x.most-x.least) < bitmapRange(rows) {
			t.present = newBitmap(keys[0], x.least, uint64(x.most-x.least))
		}
	}
	if !t.direct.inUse() && len(keys) > 0 {
		t.hashed.reserve(rows)
	}
}

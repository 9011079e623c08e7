package hashtable

import (
	"math"

	"hivelite/internal/vector"
)

// directIndex finds an integer key by its distance from the least one.
type directIndex struct {
	possible bool
	base     int64
	ids      []int32 // each plus one, so that 0 is no key
	nullID   int32   // likewise
	review   int     // how many keys a hashed table must have for this index to be weighed again
}

// directRange returns the widest range of values that is worth an array for some number of keys. A
// wider one wastes memory, and the time to clear it.
func directRange(keys int) uint64 { return uint64(max(256, min(64*keys, 8<<20), 8*keys)) }

func (x *directIndex) inUse() bool { return x.ids != nil }

func (x *directIndex) covers(v *vector.Vector) bool {
	base, size := x.base, uint64(len(x.ids))
	for i, key := range v.Ints {
		if uint64(key-base) >= size && !v.IsNull(i) {
			return false
		}
	}
	return true
}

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
	x := &t.direct
	if x.inUse() && x.covers(v) || !x.inUse() && t.count < x.review {
		return
	}
	x.review = 2*t.count + 1
	stored := t.keys[0]
	least, most := widen(v, math.MaxInt64, math.MinInt64)
	if least, most = widen(stored, least, most); least > most {
		least, most = 0, 0
	}
	span := uint64(most - least)
	if span >= directRange(t.count+v.Len) {
		if x.inUse() {
			x.ids = nil
			t.rehash(s)
		}
		return
	}
	// Keys that have outgrown one array are likely to go on, mostly upwards. The arithmetic may wrap.
	below, above := span/16, span/16+1
	if x.inUse() && least < x.base {
		below = span / 2
	} else if x.inUse() {
		above = span + 1
	}
	x.base, x.ids = least-int64(below), vector.Make[int32](int(below+span+above))
	for id := range t.count {
		*x.entry(stored, id) = int32(id + 1)
	}
	t.hashed = hashIndex{width: t.hashed.width}
}

func widen(v *vector.Vector, least, most int64) (int64, int64) {
	for i, key := range v.Ints {
		if !v.IsNull(i) {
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

// Expect tells an empty table of all the rows that are about to be inserted, so that it can choose
// and size its index once.
func (t *Table) Expect(keys []*vector.Vector, rows int) {
	if t.direct.possible && !t.Collide {
		t.chooseIndex(&t.inserts, keys[0])
		t.direct.review = math.MaxInt
	}
	if !t.direct.inUse() && len(keys) > 0 {
		t.hashed.reserve(rows)
	}
}

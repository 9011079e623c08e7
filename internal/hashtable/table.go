// Package hashtable numbers distinct keys densely from 0, in the order in which they are first seen.
//
// A key is a row of columns of any types. Two keys are the same if vector.CompareRows says so: NULL
// is a key, NaN equals NaN, and the two zeros are equal.
//
// Each key is packed into a few machine words, which are all that is hashed and compared unless the
// key holds a long string or a nested value. A single integer key whose values lie close together is
// not hashed at all, but looked up in an array. Rows that are known to repeat a key, by their dictionary
// codes or by their neighbours, are looked up once.
package hashtable

import (
	"sync"

	"hivelite/internal/flow"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Missing is what Find gives for a key that is not in the table.
const Missing = -1

// chunkRows is the most rows handled at once. With more, their packed words fall out of the cache.
const chunkRows = 2 * vector.BatchRows

// Table is a set of keys.
type Table struct {
	// Collide gives every key the same hash, for tests. It is to be set before the first Insert.
	Collide bool
	// Thresholds says from how many rows Load shares out its work.
	Thresholds flow.Thresholds

	keys    []*vector.Vector
	count   int
	hashed  hashIndex
	direct  directIndex
	present bitmap
	inserts scratch
	finds   sync.Pool // of *scratch
}

// scratch is the working memory of one call.
type scratch struct {
	packed  packed
	pending []int32 // rows that the first probe did not settle
	fresh   []int32 // rows whose keys are new, and not yet copied to Table.keys
	differ  []uint64
	spans   []vector.Span
	memo    memo
	runs    runs
	likely  subset
	touched uint64 // keeps alive the loads that only serve to fill the cache
}

// New returns an empty table for keys of the given types. With no types, all rows have one key.
func New(keys []types.Type) *Table {
	t := &Table{keys: vector.NewBatch(keys).Columns}
	for _, key := range keys {
		t.hashed.width += wordsOf(key.Layout())
	}
	t.direct.possible = len(keys) == 1 && keys[0].Layout() == types.LayoutInt
	return t
}

// Len returns the number of keys.
func (t *Table) Len() int { return t.count }

// Keys lends the key columns until the next Insert. Row i holds the key whose id is i.
func (t *Table) Keys() []*vector.Vector { return t.keys }

// Size returns the bytes of memory that the keys and their index hold.
func (t *Table) Size() int64 {
	size := int64(8*(cap(t.hashed.slots)+cap(t.hashed.words)+cap(t.present.words)) + 4*cap(t.direct.ids))
	for _, v := range t.keys {
		size += v.Size()
	}
	return size
}

// Reset empties the table and keeps its memory.
func (t *Table) Reset() {
	t.count = 0
	for _, v := range t.keys {
		v.Reset(0)
	}
	clear(t.hashed.slots)
	t.hashed.words = t.hashed.words[:0]
	t.direct = directIndex{possible: t.direct.possible}
	t.present = bitmap{}
	t.inserts.memo.forget()
	t.finds = sync.Pool{}
}

// Insert sets ids[i] to the id of row i of keys, adding copies of the keys that are new.
// ids has one entry for each row.
func (t *Table) Insert(keys []*vector.Vector, ids []int32) { t.lookUp(&t.inserts, keys, ids, true) }

// Find sets ids[i] to the id of row i of keys, or to Missing. Any number of goroutines may call it
// at once, while none inserts.
func (t *Table) Find(keys []*vector.Vector, ids []int32) {
	if t.direct.inUse() {
		t.direct.find(keys[0], ids)
		return
	}
	s, ok := t.finds.Get().(*scratch)
	if !ok {
		s = new(scratch)
	}
	if s.memo.tableLen != t.count {
		s.memo.forget()
		s.memo.tableLen = t.count
	}
	t.lookUp(s, keys, ids, false)
	t.finds.Put(s)
}

func (t *Table) lookUp(s *scratch, keys []*vector.Vector, ids []int32, insert bool) {
	flat := func(keys []*vector.Vector, ids []int32) { t.lookUpFlat(s, keys, ids, insert) }
	switch {
	case len(ids) > chunkRows:
		for from := 0; from < len(ids); from += chunkRows {
			to := min(from+chunkRows, len(ids))
			t.lookUp(s, slice(keys, from, to), ids[from:to], insert)
		}
	case len(ids) == 0:
	case t.direct.inUse():
		flat(keys, ids)
	case s.memo.encode(keys, ids):
		s.memo.resolve(keys, ids, flat)
	case !insert && t.present.words != nil:
		t.present.find(&s.likely, keys, ids, flat)
	case s.runs.find(keys, len(ids)):
		s.runs.resolve(keys, ids, flat)
	default:
		flat(keys, ids)
	}
}

func (t *Table) lookUpFlat(s *scratch, keys []*vector.Vector, ids []int32, insert bool) {
	s.fresh = s.fresh[:0]
	if insert && t.direct.possible && !t.Collide && !t.direct.settled {
		t.chooseIndex(s, keys[0])
	}
	if t.direct.inUse() {
		s.fresh = t.direct.insert(keys[0], ids, t.count, s.fresh)
	} else {
		t.probe(s, keys, ids, insert)
	}
	if len(s.fresh) == 0 {
		return
	}
	t.count += len(s.fresh)
	for c, v := range t.keys {
		v.AppendRows(keys[c], s.fresh)
	}
}

func slice(columns []*vector.Vector, from, to int) []*vector.Vector {
	return (&vector.Batch{Columns: columns}).Slice(from, to).Columns
}

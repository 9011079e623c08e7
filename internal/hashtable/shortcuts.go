package hashtable

import (
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// subset looks up only some rows of a batch.
type subset struct {
	rows, ids []int32
	keys      *vector.Batch
}

// lookUp sets u.ids to the id of each of u.rows.
func (u *subset) lookUp(keys []*vector.Vector, find func([]*vector.Vector, []int32)) {
	if u.ids = vector.Resize(u.ids, len(u.rows)); len(u.rows) == 0 {
		return
	}
	all := vector.Batch{Columns: keys}
	if u.keys == nil {
		u.keys = vector.NewBatch(all.Types())
	}
	u.keys.Take(&all, u.rows)
	find(u.keys.Columns, u.ids)
}

// runs looks up only the first of neighbouring rows that plainly have the same key, as where the
// input is clustered, or a join has repeated its rows.
type runs struct {
	subset
	differs []uint8
	resting int
}

const (
	// leastRun is the average length of runs from which they are worth picking out.
	leastRun = 2
	// restingBatches is for how long runs are not looked for after a batch had too few.
	restingBatches = 16
)

// find reports whether the n rows of keys are in runs that are long enough.
func (r *runs) find(keys []*vector.Vector, n int) bool {
	if r.resting > 0 {
		r.resting--
		return false
	}
	r.differs = vector.Resize(r.differs, n)
	clear(r.differs)
	r.differs[0] = 1
	for _, v := range keys {
		markDifferences(v, r.differs)
	}
	rows, count := vector.Resize(r.rows, n), 0
	for i, differs := range r.differs {
		rows[count] = int32(i)
		count += int(differs)
	}
	if r.rows = rows[:count]; count*leastRun > n {
		r.resting = restingBatches
	}
	return r.resting == 0
}

// markDifferences marks the rows that may differ from the one before. Strings and lists are only
// known to be the same if they are in the same place.
func markDifferences(v *vector.Vector, differs []uint8) {
	if v.Const {
		return
	}
	markUnequal(v.Nulls, differs)
	markUnequal(v.Bools, differs)
	markUnequal(v.Ints, differs)
	markUnequal(v.Floats, differs)
	markUnequal(v.Wides, differs)
	markUnequal(v.Spans, differs)
	if v.Layout() == types.LayoutStruct {
		for _, child := range v.Children {
			markDifferences(child, differs)
		}
	}
}

func markUnequal[T comparable](values []T, differs []uint8) {
	differs = differs[:len(values)]
	for i := 1; i < len(values); i++ {
		differs[i] |= uint8(bit(values[i] != values[i-1]))
	}
}

func (r *runs) resolve(keys []*vector.Vector, ids []int32, find func([]*vector.Vector, []int32)) {
	r.lookUp(keys, find)
	run := -1
	for i, differs := range r.differs {
		run += int(differs)
		ids[i] = r.ids[run]
	}
}

// bitmap has a bit for each value in a range, which is set if the value is a key. It spares integers
// that are not keys the hashed index, where the keys are too far apart for a direct one.
type bitmap struct {
	base  int64
	words []uint64 // the last is 0, and stands for all values out of range
}

// bitmapRange is the widest range that gets a bitmap. A wider one is no smaller than the index.
func bitmapRange(keys int) uint64 { return uint64(max(1<<23, 128*keys)) }

func newBitmap(v *vector.Vector, least int64, span uint64) bitmap {
	b := bitmap{base: least, words: make([]uint64, span/64+2)}
	for i, key := range v.Ints {
		if at := uint64(key - least); !v.IsNull(i) {
			b.words[at/64] |= 1 << (at % 64)
		}
	}
	return b
}

// find looks up only the rows that the bitmap cannot rule out.
func (b *bitmap) find(u *subset, keys []*vector.Vector, ids []int32, find func([]*vector.Vector, []int32)) {
	v, rows, n := keys[0], vector.Resize(u.rows, len(ids)), 0
	base, words, nulls := b.base, b.words, v.Nulls
	for i, key := range v.Ints[:len(ids)] {
		at := uint64(key - base)
		ids[i], rows[n] = Missing, int32(i)
		possible := words[min(at/64, uint64(len(words)-1))] >> (at % 64) & 1
		if i < len(nulls) {
			possible |= bit(nulls[i])
		}
		n += int(possible)
	}
	u.rows = rows[:n]
	u.lookUp(keys, find)
	for i, row := range u.rows {
		ids[row] = u.ids[i]
	}
}

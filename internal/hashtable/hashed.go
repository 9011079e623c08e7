package hashtable

import (
	"bytes"
	"math/bits"

	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// hashIndex is an open-addressing index with linear probing.
type hashIndex struct {
	// A slot is 0, or has the low half of a key's hash, its tag, above the key's id plus one.
	slots []uint64
	words []uint64 // the packed keys, one after another
	width int      // words in each
}

// cachedSlots is how many slots are taken to stay in the CPU's cache. An index up to this size is kept
// sparse, since a second probe costs a mispredicted branch; a larger one is kept small, and is
// loaded ahead of use.
const cachedSlots = 1 << 14

func home(tag uint32, mask uint64) uint64 { return uint64(tag>>1) & mask }

// reserve makes room for the given number of keys.
func (x *hashIndex) reserve(keys int) {
	need := max(2*keys, min(8*keys, cachedSlots))
	if need <= len(x.slots) {
		return
	}
	old := x.slots
	x.slots = vector.Make[uint64](1 << bits.Len(uint(need-1)))
	for _, slot := range old {
		if slot != 0 {
			x.place(slot)
		}
	}
}

func (x *hashIndex) place(slot uint64) {
	mask := uint64(len(x.slots) - 1)
	at := home(uint32(slot>>32), mask)
	for x.slots[at] != 0 {
		at = (at + 1) & mask
	}
	x.slots[at] = slot
}

// add stores a packed row under the next id, and returns the slot that stands for it.
func (x *hashIndex) add(p *packed, row, id int) uint64 {
	for at := row; at < len(p.words); at += p.rows {
		x.words = append(x.words, p.words[at])
	}
	return p.hashes[row]<<32 | uint64(id+1)
}

// probe looks up all rows in passes, each of which makes loads that do not depend on one another, so
// that their cache misses overlap. Only new keys and false matches are left to take one at a time.
func (t *Table) probe(s *scratch, keys []*vector.Vector, ids []int32, insert bool) {
	x, p := &t.hashed, &s.packed
	if t.count == 0 {
		for i := range ids {
			ids[i] = Missing
		}
		if !insert {
			return
		}
	}
	p.pack(keys, len(ids), t.Collide)
	s.differ = vector.Resize(s.differ, len(ids))
	clear(s.differ)
	if t.count > 0 {
		if len(x.slots) > cachedSlots {
			s.touched = touch(x.slots, p.hashes)
		}
		matchTags(x.slots, p.hashes, ids)
		for w := 0; w < x.width; w += 2 {
			if w+1 < x.width {
				comparePairs(x.words[w:], x.width, p.word(w), p.word(w+1), ids, s.differ)
			} else {
				compareWords(x.words[w:], x.width, p.word(w), ids, s.differ)
			}
		}
		if len(x.slots) > cachedSlots {
			for _, c := range p.doubted {
				s.touched += touchStrings(t.keys[c], p.inexact, ids, &s.spans)
			}
		}
		for _, row := range p.inexact {
			if id := ids[row]; id != Missing && !sameValues(p.doubted, keys, int(row), t.keys, int(id)) {
				s.differ[row] = 1
			}
		}
	}
	s.pending = unsettled(ids, s.differ, insert, vector.Resize(s.pending, len(ids)))
	if insert {
		x.reserve(t.count + len(s.pending))
		x.words = vector.Reserve(x.words, len(s.pending)*x.width)
	}
	for _, row := range s.pending {
		ids[row] = t.settle(s, keys, int(row), insert)
	}
}

func touch(slots, hashes []uint64) (sum uint64) {
	mask := uint64(len(slots) - 1)
	for _, h := range hashes {
		sum += slots[home(uint32(h), mask)]
	}
	return sum
}

// touchStrings loads both ends of the strings that some rows have matched, so that comparing them meets no cache miss.
func touchStrings(stored *vector.Vector, rows, ids []int32, spans *[]vector.Span) (sum uint64) {
	if len(stored.Data) == 0 {
		return 0
	}
	*spans = vector.Resize(*spans, len(rows))
	for i, row := range rows {
		(*spans)[i] = stored.Spans[ids[row]&^(ids[row]>>31)]
	}
	last := uint32(len(stored.Data) - 1)
	for _, s := range *spans {
		sum += uint64(stored.Data[min(s.Off, last)]) + uint64(stored.Data[min(s.Off+s.Len, last)])
	}
	return sum
}

// matchTags sets each id to that of the first key with the same tag, or to Missing.
func matchTags(slots, hashes []uint64, ids []int32) {
	mask := uint64(len(slots) - 1)
	ids = ids[:len(hashes)]
	for i, h := range hashes {
		at := home(uint32(h), mask)
		slot := slots[at]
		// The product is 0 for an empty slot and for a match alike: one branch, and a predictable one.
		for uint64(uint32(slot>>32)^uint32(h))*uint64(uint32(slot)) != 0 {
			at = (at + 1) & mask
			slot = slots[at]
		}
		ids[i] = int32(slot) - 1
	}
}

func compareWords(stored []uint64, width int, words []uint64, ids []int32, differ []uint64) {
	words, differ = words[:len(ids)], differ[:len(ids)]
	for i, id := range ids {
		differ[i] |= stored[int(id&^(id>>31))*width] ^ words[i]
	}
}

func comparePairs(stored []uint64, width int, first, second []uint64, ids []int32, differ []uint64) {
	first, second, differ = first[:len(ids)], second[:len(ids)], differ[:len(ids)]
	for i, id := range ids {
		at := int(id&^(id>>31)) * width
		differ[i] |= (stored[at+1] ^ second[i]) | (stored[at] ^ first[i])
	}
}

// unsettled lists the rows whose match was false, and for an insert those that had none.
func unsettled(ids []int32, differ []uint64, insert bool, rows []int32) []int32 {
	n, ifMissing := 0, bit(insert)
	differ = differ[:len(ids)]
	for i, id := range ids {
		rows[n] = int32(i)
		open := bit(differ[i] != 0)
		if id == Missing {
			open = ifMissing
		}
		n += int(open)
	}
	return rows[:n]
}

// settle looks up one row in full.
func (t *Table) settle(s *scratch, keys []*vector.Vector, row int, insert bool) int32 {
	x := &t.hashed
	tag, mask := uint32(s.packed.hashes[row]), uint64(len(x.slots)-1)
	at := home(tag, mask)
	for ; x.slots[at] != 0; at = (at + 1) & mask {
		if id := int32(x.slots[at]) - 1; uint32(x.slots[at]>>32) == tag && t.holds(s, int(id), keys, row) {
			return id
		}
	}
	if !insert {
		return Missing
	}
	id := t.count + len(s.fresh)
	x.slots[at] = x.add(&s.packed, row, id)
	s.fresh = append(s.fresh, int32(row))
	return int32(id)
}

// holds reports whether id stands for the key in a row that has the same tag.
func (t *Table) holds(s *scratch, id int, keys []*vector.Vector, row int) bool {
	x, p := &t.hashed, &s.packed
	for w, word := range x.words[id*x.width : (id+1)*x.width] {
		if word != p.words[w*p.rows+row] {
			return false
		}
	}
	switch {
	case p.hashes[row]&inexactBit == 0:
		return true
	case id < t.count:
		return sameValues(p.doubted, keys, row, t.keys, id)
	default:
		return sameValues(p.doubted, keys, row, keys, int(s.fresh[id-t.count]))
	}
}

// sameValues compares two keys in some columns, given that their words are the same.
func sameValues(columns []int, a []*vector.Vector, i int, b []*vector.Vector, j int) bool {
	for _, c := range columns {
		if a[c].Layout() != types.LayoutBytes {
			if vector.Compare(a[c], i, b[c], j) != 0 {
				return false
			}
		} else if !a[c].IsNull(i) && !bytes.Equal(a[c].Bytes(i), b[c].Bytes(j)) {
			return false
		}
	}
	return true
}

package hashtable

import (
	"slices"

	"hivelite/internal/vector"
)

// memo looks up each combination of dictionary codes once, where every key column is a constant or
// drawn from a dictionary.
type memo struct {
	subset
	digits, next []digit // for each column, in the batches that known is for and in this one
	known        []int32 // the id of each combination, or empty
	met          int     // rows that have had these digits
	tableLen     int     // when the ids were found
	codes        []int32
}

// digit is what a column adds to a combination.
type digit struct {
	dict *vector.Dictionary // nil for a constant
	// follows is the column itself, or an earlier one that has the same codes, as columns that a join
	// took from one row have. Such a column adds nothing.
	follows int
	nulls   bool // NULL is a code of its own, since rows that are NULL may have any code
}

const (
	unknown = -2
	asked   = -3

	// combinationsPerRow bounds the memo by the rows that it has been wanted for. With more, clearing
	// it can cost more than the lookups that it saves.
	combinationsPerRow = 16
	mostCombinations   = 1 << 20
)

func (m *memo) forget() { m.digits = m.digits[:0] }

// encode sets codes to each row's combination, and reports whether the keys allow that.
func (m *memo) encode(keys []*vector.Vector, codes []int32) bool {
	if slices.ContainsFunc(keys, func(v *vector.Vector) bool { return !v.Const && v.Dict == nil }) {
		return false
	}
	size, constants := 1, len(keys) == 0
	m.next = m.next[:0]
	for c, v := range keys {
		d := m.digitOf(keys, c)
		if m.next, constants = append(m.next, d), constants || v.Const; d.dict != nil && d.follows == c {
			size = min(size*(d.dict.Values.Len+1), mostCombinations+1)
		}
	}
	// A constant may have another value by now.
	if constants || !slices.Equal(m.digits, m.next) {
		m.digits, m.next, m.known, m.met = m.next, m.digits, m.known[:0], 0
	}
	if m.met += len(codes); size > min(mostCombinations, combinationsPerRow*m.met) {
		return false
	}
	if len(m.known) == 0 {
		m.known = vector.Resize(m.known, size)
		for i := range m.known {
			m.known[i] = unknown
		}
	}
	clear(codes)
	for c, d := range m.digits {
		if d.dict != nil && d.follows == c {
			addCodes(codes, keys[c], d.nulls)
		}
	}
	return true
}

// digitOf returns the digit of column c, given those of the earlier ones in m.next.
func (m *memo) digitOf(keys []*vector.Vector, c int) digit {
	v := keys[c]
	if v.Const {
		return digit{}
	}
	d := digit{dict: v.Dict, follows: c}
	if c < len(m.digits) && m.digits[c].dict == d.dict && m.digits[c].nulls || !codesTellNulls(v) {
		d.nulls = true
		return d
	}
	for earlier, e := range m.next {
		if e.dict != nil && !e.nulls && slices.Equal(keys[earlier].Codes, v.Codes) {
			d.follows = earlier
			break
		}
	}
	return d
}

// codesTellNulls reports whether the code of each NULL row stands for NULL.
func codesTellNulls(v *vector.Vector) bool {
	for i, null := range v.Nulls {
		if null && !v.Dict.Values.IsNull(int(v.Codes[i])) {
			return false
		}
	}
	return true
}

func addCodes(codes []int32, v *vector.Vector, nulls bool) {
	null := int32(v.Dict.Values.Len)
	for i, code := range v.Codes[:len(codes)] {
		if nulls && v.IsNull(i) {
			code = null
		}
		codes[i] = codes[i]*(null+1) + code
	}
}

// resolve replaces each combination in ids by its id, calling find for those not seen before.
func (m *memo) resolve(keys []*vector.Vector, ids []int32, find func([]*vector.Vector, []int32)) {
	m.rows, m.codes = m.rows[:0], m.codes[:0]
	known := m.known
	for i, code := range ids {
		if known[code] == unknown {
			known[code] = asked
			m.rows, m.codes = append(m.rows, int32(i)), append(m.codes, code)
		}
	}
	m.lookUp(keys, find)
	for i, code := range m.codes {
		known[code] = m.ids[i]
	}
	for i, code := range ids {
		ids[i] = known[code]
	}
}

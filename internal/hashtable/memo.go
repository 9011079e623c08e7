package hashtable

import (
	"slices"

	"hivelite/internal/vector"
)

// memo looks up each combination of dictionary codes once, where every key column is a constant or
// drawn from a dictionary.
type memo struct {
	dicts    []*vector.Dictionary // nil for a constant
	ids      []int32              // for each combination
	tableLen int                  // when the ids were found

	rows, codes, found []int32
	keys               *vector.Batch
}

const (
	unknown = -2
	asked   = -3

	// combinationsPerRow bounds the memo by the size of a batch. With more, clearing it can cost more
	// than the lookups that it saves.
	combinationsPerRow = 16
)

func (m *memo) forget() { m.dicts = m.dicts[:0] }

// encode sets codes to each row's combination, and reports whether the keys allow that.
func (m *memo) encode(keys []*vector.Vector, codes []int32) bool {
	size, constants := 1, false
	for _, v := range keys {
		switch {
		case v.Const:
			constants = true
		case v.Dict == nil:
			return false
		default:
			if size *= v.Dict.Values.Len + 1; size > combinationsPerRow*len(codes) {
				return false
			}
		}
	}
	sameDict := func(dict *vector.Dictionary, v *vector.Vector) bool { return dict == v.Dict }
	if constants || len(keys) == 0 || !slices.EqualFunc(m.dicts, keys, sameDict) {
		m.ids = vector.Resize(m.ids, size)
		for i := range m.ids {
			m.ids[i] = unknown
		}
	}
	m.forget()
	clear(codes)
	for _, v := range keys {
		if !v.Const {
			m.dicts = append(m.dicts, v.Dict)
			addCodes(codes, v)
		}
	}
	return true
}

func addCodes(codes []int32, v *vector.Vector) {
	null := int32(v.Dict.Values.Len)
	for i, code := range v.Codes[:len(codes)] {
		if v.IsNull(i) {
			code = null
		}
		codes[i] = codes[i]*(null+1) + code
	}
}

// resolve replaces each combination in ids by its id, calling lookUp for those not seen before.
func (m *memo) resolve(keys []*vector.Vector, ids []int32, lookUp func([]*vector.Vector, []int32)) {
	m.rows, m.codes = m.rows[:0], m.codes[:0]
	known := m.ids
	for i, code := range ids {
		if known[code] == unknown {
			known[code] = asked
			m.rows, m.codes = append(m.rows, int32(i)), append(m.codes, code)
		}
	}
	if len(m.rows) != 0 {
		all := vector.Batch{Columns: keys}
		if m.keys == nil {
			m.keys = vector.NewBatch(all.Types())
		}
		m.keys.Take(&all, m.rows)
		m.found = vector.Resize(m.found, len(m.rows))
		lookUp(m.keys.Columns, m.found)
		for i, code := range m.codes {
			known[code] = m.found[i]
		}
	}
	for i, code := range ids {
		ids[i] = known[code]
	}
}

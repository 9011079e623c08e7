package field

import (
	"slices"

	"hivelite/internal/vector"
)

// MapKeys makes the keys of maps that were read from text distinct and not NULL. The zero value is ready.
type MapKeys struct {
	order, keys, values []int32
	source              []int32 // for each entry, the one whose value it gets, or dropped
	parts               [2]*vector.Vector
}

const (
	dropped = -1
	// fewKeys is the size up to which comparing all pairs of keys is faster than sorting them.
	fewKeys = 12
)

// KeepFirst drops from each map the entries whose key is NULL or has come before. The entries of maps
// must be in order, and fill its children. It may borrow m's memory until the next call.
func (m *MapKeys) KeepFirst(maps *vector.Vector) { m.distinct(maps, false) }

// KeepLast is KeepFirst, but gives each key the last of its values.
func (m *MapKeys) KeepLast(maps *vector.Vector) { m.distinct(maps, true) }

func (m *MapKeys) distinct(maps *vector.Vector, lastValue bool) {
	keys := maps.Children[0]
	m.source, m.keys, m.values = vector.Resize(m.source, keys.Len), m.keys[:0], m.values[:0]
	for i := range maps.Len {
		from, to := maps.Range(i)
		m.findRepeats(keys, from, to, lastValue)
		start := len(m.keys)
		for entry := from; entry < to; entry++ {
			if m.source[entry] != dropped && !keys.IsNull(entry) {
				m.keys, m.values = append(m.keys, int32(entry)), append(m.values, m.source[entry])
			}
		}
		maps.SetRange(i, start, len(m.keys))
	}
	if len(m.keys) == keys.Len {
		return
	}
	for c, entries := range [...][]int32{m.keys, m.values} {
		if m.parts[c] == nil {
			m.parts[c] = vector.New(maps.Children[c].Type)
		}
		m.parts[c].Take(maps.Children[c], entries)
	}
	maps.BorrowChildren(m.parts[:]...)
}

func (m *MapKeys) findRepeats(keys *vector.Vector, from, to int, lastValue bool) {
	compare := func(a, b int32) int { return vector.Compare(keys, int(a), keys, int(b)) }
	m.order = m.order[:0]
	for entry := int32(from); entry < int32(to); entry++ {
		m.order, m.source[entry] = append(m.order, entry), entry
	}
	sorted := len(m.order) > fewKeys
	if sorted {
		slices.SortStableFunc(m.order, compare)
	}
	for i, first := range m.order {
		for j := i + 1; j < len(m.order) && m.source[first] != dropped; j++ {
			if later := m.order[j]; compare(first, later) == 0 {
				if m.source[later] = dropped; lastValue {
					m.source[first] = later
				}
			} else if sorted {
				break
			}
		}
	}
}

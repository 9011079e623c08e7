// Package order compares and sorts rows that are in memory.
//
// A sort never compares rows if it can help it. It turns the leading keys of each row into a number
// that has only the bits in which rows differ, packs that with the row's position into one word, and
// sorts the words by radix. Rows that are still tied go round again with the next keys.
package order

import (
	"slices"

	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Key is one column of an order, by its position.
type Key struct {
	Column     int
	Descending bool
	NullsFirst bool
}

// Ascending returns the order by the first n columns, with NULLs first.
func Ascending(n int) []Key {
	keys := make([]Key, n)
	for c := range keys {
		keys[c] = Key{Column: c, NullsFirst: true}
	}
	return keys
}

// Compare orders row i of a and row j of b.
func Compare(keys []Key, a []*vector.Vector, i int, b []*vector.Vector, j int) int {
	for _, key := range keys {
		x, y := a[key.Column], b[key.Column]
		c := vector.Compare(x, i, y, j)
		if c == 0 {
			continue
		}
		reverse := key.Descending
		if x.IsNull(i) || y.IsNull(j) {
			reverse = !key.NullsFirst
		}
		if reverse {
			return -c
		}
		return c
	}
	return 0
}

// MarkChanges sets changed[i] where row i of v differs from the row before it.
func MarkChanges(v *vector.Vector, changed []bool) {
	switch {
	case len(v.Nulls) == 0 && v.Layout() == types.LayoutInt:
		markChanges(v.Ints, changed)
	case len(v.Nulls) == 0 && v.Layout() == types.LayoutWide:
		markChanges(v.Wides, changed)
	default:
		for i := 1; i < len(changed); i++ {
			changed[i] = changed[i] || vector.Compare(v, i-1, v, i) != 0
		}
	}
}

func markChanges[T comparable](values []T, changed []bool) {
	for i := 1; i < len(changed); i++ {
		differs := values[i-1] != values[i]
		changed[i] = changed[i] || differs
	}
}

// AppendMarked appends first+i to rows for each i that is marked.
func AppendMarked(rows []int32, marks []bool, first int) []int32 {
	n := len(rows)
	rows = slices.Grow(rows, len(marks))[:n+len(marks)]
	for i, marked := range marks {
		rows[n] = int32(first + i)
		if marked {
			n++
		}
	}
	return rows[:n]
}

package order

import (
	"math/bits"
	"slices"

	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Sorter sorts rows, reusing its memory from one call to the next. The zero value is ready.
type Sorter struct {
	keys    []Key
	columns []*vector.Vector

	rows, moved  []int32
	words, spare []uint64
}

// cursor is a place in the sequence of all digits of all keys.
type cursor struct{ key, place int }

const (
	// fewRows are sorted by comparing them. With more, that costs more than a round of packing.
	fewRows = 4
	// deepestPlace is how far into strings digits are used. Beyond it, comparing skips what long
	// strings have in common faster, and the stack stays shallow.
	deepestPlace = 32
	// leastRoom is the fewest bits of a word that are worth loading another digit for.
	leastRoom = 8
)

// Sort lends, until the next call, the first n rows of columns in order. Equal rows keep their order.
func (s *Sorter) Sort(keys []Key, columns []*vector.Vector, n int) []int32 {
	s.keys, s.columns = keys, columns
	s.rows, s.moved = vector.Resize(s.rows, n), vector.Resize(s.moved, n)
	s.words, s.spare = vector.Resize(s.words, n), vector.Resize(s.spare, n)
	for i := range s.rows {
		s.rows[i] = int32(i)
	}
	s.sort(0, n, cursor{})
	s.columns = nil
	return s.rows
}

// sort orders the rows from up to to, which are equal in all digits before at.
func (s *Sorter) sort(from, to int, at cursor) {
	rows, words := s.rows[from:to], s.words[from:to]
	if at.key == len(s.keys) || len(rows) < 2 {
		return
	}
	if len(rows) <= fewRows || !s.hasDigit(at) {
		keys := s.keys[at.key:]
		slices.SortStableFunc(rows, func(i, j int32) int { return Compare(keys, s.columns, int(i), s.columns, int(j)) })
		return
	}
	indexBits := bits.Len(uint(len(rows) - 1))
	at = s.pack(rows, words, s.spare[from:to], at, indexBits)
	radixSort(words, s.spare[from:to], indexBits)
	moved, mask := s.moved[from:to], uint64(1)<<indexBits-1
	copy(moved, rows)
	for i, word := range words {
		rows[i] = moved[word&mask]
	}
	if at.key == len(s.keys) {
		return
	}
	for first := 0; first < len(words); {
		end := first + 1
		for end < len(words) && words[end]^words[first] <= mask {
			end++
		}
		if end-first > 1 {
			s.sort(from+first, from+end, at)
		}
		first = end
	}
}

func (s *Sorter) hasDigit(at cursor) bool {
	return at.place < deepestPlace && s.columns[s.keys[at.key].Column].Layout() < types.LayoutList
}

// pack fills words with as many digits from at on as fit above each row's index. It returns the
// first digit that it did not use up.
func (s *Sorter) pack(rows []int32, words, digits []uint64, at cursor, indexBits int) cursor {
	for i := range words {
		words[i] = uint64(i)
	}
	room := 64 - indexBits
	for at.key < len(s.keys) && room >= leastRoom && s.hasDigit(at) {
		key := s.keys[at.key]
		v := s.columns[key.Column]
		if at.place == 0 && len(v.Nulls) == 0 {
			at.place++
		}
		more := loadDigits(key, v, at.place, rows, digits)
		least, low, high := spread(digits)
		whole := high-low <= room
		if !whole {
			// The rows that tie in these top bits have a narrower range, so the rest will fit later.
			low = high - room
		}
		if high > low {
			room -= high - low
			shiftIn(words, digits, least, low, indexBits+room)
		}
		switch {
		case !whole:
		case more:
			at.place++
		default:
			at = cursor{key: at.key + 1}
		}
	}
	return at
}

func shiftIn(words, digits []uint64, least uint64, right, left int) {
	words = words[:len(digits)]
	for i, d := range digits {
		words[i] |= (d - least) >> (right & 63) << (left & 63)
	}
}

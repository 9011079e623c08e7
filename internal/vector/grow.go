package vector

import "unsafe"

// hugeBytes is the size from which a slice is put on huge pages. A large table is read at random, and
// on small pages most of those reads miss the address cache; a smaller slice gains little, and may
// be charged for a whole huge page.
const hugeBytes = 4 << 20

// mappedBytes is the size from which a smaller slice gets its pages in one call, not a fault for each. A
// hash table would otherwise fault twice on each page, since it reads before it writes, and the second
// fault interrupts the other cores. Below this size the call costs more than it saves.
const mappedBytes = 64 << 10

// Make is make([]T, n) for a slice that may be large.
func Make[T any](n int) []T {
	s := make([]T, n)
	switch memory := bytesOf(s); {
	case len(memory) >= hugeBytes:
		adviseHugePages(memory)
	case len(memory) >= mappedBytes:
		mapPages(memory)
	}
	return s
}

func bytesOf[T any](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), uintptr(len(s))*unsafe.Sizeof(s[0]))
}

// Reserve returns s with room for n more elements. It doubles, where append adds a quarter and so
// copies a large column five times over; and it does not touch the spare room of a large one, which
// therefore takes no real memory until it is used.
func Reserve[T any](s []T, n int) []T {
	if n <= cap(s)-len(s) {
		return s
	}
	return moved(s, max(len(s)+n, 2*cap(s)))
}

// Lengthen returns s with n more elements of any value.
func Lengthen[T any](s []T, n int) []T { return Reserve(s, n)[:len(s)+n] }

func moved[T any](s []T, capacity int) []T {
	larger := Make[T](capacity)
	return larger[:copy(larger, s)]
}

// Resize returns a slice of n arbitrary elements, in the memory of s if they fit there.
func Resize[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	return Make[T](max(n, cap(s)+cap(s)/2))[:n]
}

// Expect makes room for rows rows in all, taking those to come to be like those that b has. It saves
// the copying, and the spare capacity, of growing step by step. b borrows nothing.
func (b *Batch) Expect(rows int) {
	if b.Len == 0 || rows <= b.Len {
		return
	}
	// Strings vary, and the first rows are a poor sample: allow some more, within reason.
	const spare, mostPerRow = 1.2, 256
	for _, v := range b.Columns {
		v.Nulls, v.Bools, v.Ints = expected(v.Nulls, rows), expected(v.Bools, rows), expected(v.Ints, rows)
		v.Floats, v.Wides, v.Spans = expected(v.Floats, rows), expected(v.Wides, rows), expected(v.Spans, rows)
		perRow := min(spare*float64(len(v.Data))/float64(b.Len), mostPerRow)
		v.Data = expected(v.Data, int(perRow*float64(rows)))
	}
}

func expected[T any](s []T, n int) []T {
	if len(s) == 0 || n <= cap(s) {
		return s
	}
	return moved(s, n)
}

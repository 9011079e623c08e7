package vector

import "slices"

// Expect makes room for rows rows in all, taking those to come to be like those that b has. It saves
// the copying, and the spare capacity, of growing step by step.
func (b *Batch) Expect(rows int) {
	for _, v := range b.Columns {
		v.Expect(rows)
	}
}

// Expect is Batch.Expect for one vector, which borrows nothing.
func (v *Vector) Expect(rows int) {
	if v.Len == 0 || rows <= v.Len {
		return
	}
	factor := float64(rows) / float64(v.Len)
	v.Nulls, v.Bools, v.Ints = scaled(v.Nulls, factor), scaled(v.Bools, factor), scaled(v.Ints, factor)
	v.Floats, v.Wides, v.Spans = scaled(v.Floats, factor), scaled(v.Wides, factor), scaled(v.Spans, factor)
	// Strings vary, and the first rows are a poor sample: allow some more, within reason.
	const spare, mostPerRow = 1.2, 256
	v.Data = slices.Grow(v.Data, max(0, min(int(float64(len(v.Data))*factor*spare), rows*mostPerRow)-len(v.Data)))
}

func scaled[T any](s []T, factor float64) []T {
	if len(s) == 0 {
		return s
	}
	return slices.Grow(s, int(float64(len(s))*factor)+1-len(s))
}

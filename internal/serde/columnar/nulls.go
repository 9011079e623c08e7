// Package columnar holds what Parquet and ORC have in common: values that are stored without their
// NULLs, dictionaries, and the ranges that statistics give.
package columnar

import (
	"bytes"
	"unsafe"

	"hivelite/internal/serde/binfile"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Spread moves the first present values of v to the rows that are not NULL. Files keep no value
// for a NULL, so a reader decodes what there is and then spreads it.
func Spread(v *vector.Vector, present int) {
	if present == v.Len {
		return
	}
	switch v.Layout() {
	case types.LayoutBool:
		SpreadSlice(v.Bools, v.Nulls, present)
	case types.LayoutInt:
		SpreadSlice(v.Ints, v.Nulls, present)
	case types.LayoutFloat:
		SpreadSlice(v.Floats, v.Nulls, present)
	case types.LayoutWide:
		SpreadSlice(v.Wides, v.Nulls, present)
	default:
		SpreadSlice(v.Spans, v.Nulls, present)
	}
}

// leastRun is the average number of rows for each NULL from which values are moved run by run. With
// shorter runs, the calls cost more than moving one value at a time.
const leastRun = 12

// SpreadSlice is Spread for one slice. The NULL rows get the zero value.
func SpreadSlice[T any](values []T, nulls []bool, present int) {
	var zero T
	if missing := len(values) - present; missing > 0 && missing*leastRun <= len(values) {
		spreadRuns(values, nulls, missing)
		return
	}
	for i := len(values) - 1; i >= present; i-- {
		if nulls[i] {
			values[i] = zero
		} else {
			present--
			values[i] = values[present]
		}
	}
}

// spreadRuns works from the front, because only a search in that direction is vectorized.
func spreadRuns[T any](values []T, nulls []bool, missing int) {
	var zero T
	marks := unsafe.Slice((*byte)(unsafe.Pointer(&nulls[0])), len(nulls))
	copy(values[missing:], values)
	for at := 0; missing > 0; at, missing = at+1, missing-1 {
		run := bytes.IndexByte(marks[at:], 1)
		at += copy(values[at:at+run], values[at+missing:])
		values[at] = zero
	}
}

// Lookup sets the rows of v to the values of dict that v.Codes name.
func Lookup(v *vector.Vector, dict *vector.Dictionary) error {
	var ok bool
	switch values := dict.Values; v.Layout() {
	case types.LayoutBool:
		ok = lookup(v.Bools, values.Bools, v.Codes)
	case types.LayoutInt:
		ok = lookup(v.Ints, values.Ints, v.Codes)
	case types.LayoutFloat:
		ok = lookup(v.Floats, values.Floats, v.Codes)
	case types.LayoutWide:
		ok = lookup(v.Wides, values.Wides, v.Codes)
	default:
		ok = lookup(v.Spans, values.Spans, v.Codes)
		v.Borrow(values.Data)
	}
	if !ok {
		return binfile.Corrupt("a value is not in its dictionary")
	}
	v.Dict = dict
	return nil
}

func lookup[T any](dst, values []T, codes []int32) bool {
	dst = dst[:len(codes)]
	for i, code := range codes {
		if uint(code) >= uint(len(values)) {
			return false
		}
		dst[i] = values[code]
	}
	return true
}

// Resize resets v to n rows that the caller will all set.
func Resize(v *vector.Vector, n int) {
	if v.Layout() == types.LayoutBytes {
		v.ResetOver(n, nil)
	} else {
		v.Reset(n)
	}
}

// Pool lends vectors of one type, all of which come back at once.
type Pool struct {
	vectors []*vector.Vector
	lent    int
}

// Take returns the given rows of src, sharing memory with it.
func (p *Pool) Take(src *vector.Vector, rows []int32) *vector.Vector {
	if p.lent == len(p.vectors) {
		p.vectors = append(p.vectors, vector.New(src.Type))
	}
	v := p.vectors[p.lent]
	p.lent++
	v.Take(src, rows)
	return v
}

// Reset takes back the vectors that were lent.
func (p *Pool) Reset() { p.lent = 0 }

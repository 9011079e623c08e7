package vector

import (
	"runtime"

	"hivelite/internal/types"
)

// Take resets v to the given rows of src. Strings and lists go on pointing into src's memory.
func (v *Vector) Take(src *Vector, rows []int32) {
	v.resize(len(rows))
	if len(src.Nulls) != 0 {
		v.Nulls = Resize(v.Nulls, len(rows))
		gather(v.Nulls, src.Nulls, rows)
	}
	v.Const = src.Const
	if src.Dict != nil {
		v.Dict, v.Codes = src.Dict, Resize(v.Codes, len(rows))
		gather(v.Codes, src.Codes, rows)
	}
	switch v.layout {
	case types.LayoutBool:
		gather(v.Bools, src.Bools, rows)
	case types.LayoutInt:
		gather(v.Ints, src.Ints, rows)
	case types.LayoutFloat:
		gather(v.Floats, src.Floats, rows)
	case types.LayoutWide:
		gather(v.Wides, src.Wides, rows)
	case types.LayoutBytes:
		gather(v.Spans, src.Spans, rows)
		v.Borrow(src.Data)
	case types.LayoutList:
		gather(v.Spans, src.Spans, rows)
		v.Children = src.Children
	case types.LayoutStruct:
		for f, child := range v.Children {
			child.Take(src.Children[f], rows)
		}
	}
}

// warmRows is how many rows a gather must take before it first reads its source in order. That fills the
// CPU's cache several times as fast as random reads would; but a smaller source is there already.
const warmRows = 8 * BatchRows

func gather[T any](dst, src []T, rows []int32) {
	if dst = dst[:len(rows)]; len(rows) >= warmRows && len(src) <= 4*len(rows) {
		const cacheLine = 64
		memory, sum := bytesOf(src), byte(0)
		for at := 0; at < len(memory); at += cacheLine {
			sum += memory[at]
		}
		runtime.KeepAlive(sum)
	}
	for i, row := range rows {
		dst[i] = src[row]
	}
}

// TakeCodes resets v to the rows of dict that codes name, and records where they came from.
func (v *Vector) TakeCodes(dict *Dictionary, codes []int32) {
	v.Take(dict.Values, codes)
	v.Dict, v.Codes = dict, append(v.Codes[:0], codes...)
}

// Repeat resets v to n times the given row of src, sharing memory as Take does.
func (v *Vector) Repeat(src *Vector, row, n int) {
	v.resize(n)
	if src.IsNull(row) {
		Fill(v.NullMask(), true)
	}
	v.Const = true
	switch v.layout {
	case types.LayoutBool:
		Fill(v.Bools, src.Bools[row])
	case types.LayoutInt:
		Fill(v.Ints, src.Ints[row])
	case types.LayoutFloat:
		Fill(v.Floats, src.Floats[row])
	case types.LayoutWide:
		Fill(v.Wides, src.Wides[row])
	case types.LayoutBytes:
		Fill(v.Spans, src.Spans[row])
		v.Borrow(src.Data)
	case types.LayoutList:
		Fill(v.Spans, src.Spans[row])
		v.Children = src.Children
	case types.LayoutStruct:
		for f, child := range v.Children {
			child.Repeat(src.Children[f], row, n)
		}
	}
}

// ResetNull resets v to n NULLs.
func (v *Vector) ResetNull(n int) {
	v.Reset(n)
	Fill(v.NullMask(), true)
	v.Const = true
}

// Fill sets each element of s to x.
func Fill[T any](s []T, x T) {
	const few = 16 // more are quicker to copy
	for i := range s[:min(few, len(s))] {
		s[i] = x
	}
	for done := few; done < len(s); done *= 2 {
		copy(s[done:], s[:done])
	}
}

// Slice returns a read-only view of rows from up to to.
func (v *Vector) Slice(from, to int) *Vector {
	s := &Vector{
		Type: v.Type, Len: to - from, Data: v.Data, Children: v.Children, Const: v.Const, Dict: v.Dict,
		Nulls: window(v.Nulls, from, to), Bools: window(v.Bools, from, to), Ints: window(v.Ints, from, to),
		Floats: window(v.Floats, from, to), Wides: window(v.Wides, from, to), Spans: window(v.Spans, from, to),
		layout: v.layout, view: true,
	}
	if v.Dict != nil {
		s.Codes = v.Codes[from:to]
	}
	if v.layout == types.LayoutStruct {
		s.Children = make([]*Vector, len(v.Children))
		for f, child := range v.Children {
			s.Children[f] = child.Slice(from, to)
		}
	}
	return s
}

func window[T any](s []T, from, to int) []T {
	if len(s) == 0 {
		return nil
	}
	return s[from:to:to]
}

// Share resets v to all rows of src, sharing memory as Take does.
func (v *Vector) Share(src *Vector) {
	v.resize(src.Len)
	v.Nulls = append(v.Nulls, src.Nulls...)
	copy(v.Bools, src.Bools)
	copy(v.Ints, src.Ints)
	copy(v.Floats, src.Floats)
	copy(v.Wides, src.Wides)
	copy(v.Spans, src.Spans)
	v.Borrow(src.Data)
	if v.layout != types.LayoutStruct {
		v.Children = src.Children
		return
	}
	for f, child := range v.Children {
		child.Share(src.Children[f])
	}
}

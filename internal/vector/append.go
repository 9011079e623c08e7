package vector

import (
	"math"

	"hivelite/internal/types"
)

// Extend adds n rows that hold zero values and are not NULL, and returns the first one's position.
func (v *Vector) Extend(n int) int {
	at := v.extend(n)
	switch v.layout {
	case types.LayoutBool:
		clear(v.Bools[at:])
	case types.LayoutInt:
		clear(v.Ints[at:])
	case types.LayoutFloat:
		clear(v.Floats[at:])
	case types.LayoutWide:
		clear(v.Wides[at:])
	case types.LayoutBytes, types.LayoutList:
		clear(v.Spans[at:])
	case types.LayoutStruct:
		for _, child := range v.Children {
			child.Extend(n)
		}
	}
	return at
}

// extend is Extend, but leaves the values, and a struct's fields, to the caller.
func (v *Vector) extend(n int) int {
	at := v.Len
	v.Len += n
	v.Const, v.Dict = false, nil
	if len(v.Nulls) != 0 {
		v.Nulls = Lengthen(v.Nulls, n)
		clear(v.Nulls[at:])
	}
	switch v.layout {
	case types.LayoutBool:
		v.Bools = Lengthen(v.Bools, n)
	case types.LayoutInt:
		v.Ints = Lengthen(v.Ints, n)
	case types.LayoutFloat:
		v.Floats = Lengthen(v.Floats, n)
	case types.LayoutWide:
		v.Wides = Lengthen(v.Wides, n)
	case types.LayoutBytes, types.LayoutList:
		v.Spans = Lengthen(v.Spans, n)
	case types.LayoutStruct:
	}
	return at
}

// AppendNull adds a NULL row.
func (v *Vector) AppendNull() { v.SetNull(v.Extend(1)) }

// AppendBytes adds a row with a copy of b.
func (v *Vector) AppendBytes(b []byte) { v.SetBytes(v.extend(1), b) }

// Append adds copies of src's rows from up to to.
func (v *Vector) Append(src *Vector, from, to int) {
	if from == to {
		return
	}
	at := v.extend(to - from)
	if len(src.Nulls) != 0 {
		copy(v.NullMask()[at:], src.Nulls[from:to])
	}
	switch v.layout {
	case types.LayoutBool:
		copy(v.Bools[at:], src.Bools[from:to])
	case types.LayoutInt:
		copy(v.Ints[at:], src.Ints[from:to])
	case types.LayoutFloat:
		copy(v.Floats[at:], src.Floats[from:to])
	case types.LayoutWide:
		copy(v.Wides[at:], src.Wides[from:to])
	case types.LayoutBytes, types.LayoutList:
		copy(v.Spans[at:], src.Spans[from:to])
		v.adopt(at, v.Len, src)
	case types.LayoutStruct:
		for f, child := range v.Children {
			child.Append(src.Children[f], from, to)
		}
	}
}

// AppendRows adds copies of the given rows of src.
func (v *Vector) AppendRows(src *Vector, rows []int32) {
	at := v.extend(len(rows))
	if len(src.Nulls) != 0 {
		gather(v.NullMask()[at:], src.Nulls, rows)
	}
	switch v.layout {
	case types.LayoutBool:
		gather(v.Bools[at:], src.Bools, rows)
	case types.LayoutInt:
		gather(v.Ints[at:], src.Ints, rows)
	case types.LayoutFloat:
		gather(v.Floats[at:], src.Floats, rows)
	case types.LayoutWide:
		gather(v.Wides[at:], src.Wides, rows)
	case types.LayoutBytes, types.LayoutList:
		gather(v.Spans[at:], src.Spans, rows)
		v.adopt(at, v.Len, src)
	case types.LayoutStruct:
		for f, child := range v.Children {
			child.AppendRows(src.Children[f], rows)
		}
	}
}

// shortString is the length up to which a string is copied as one fixed-size move, with no call.
const shortString = 16

// adopt copies what the spans of rows from up to to point at in src, and points them at the copy.
func (v *Vector) adopt(from, to int, src *Vector) {
	spans := v.Spans[from:to]
	if v.layout == types.LayoutList {
		elements, first := v.elements[:0], v.Children[0].Len
		for i, s := range spans {
			spans[i].Off = uint32(first + len(elements))
			for row := s.Off; row < s.Off+s.Len; row++ {
				elements = append(elements, int32(row))
			}
		}
		for c, child := range v.Children {
			child.AppendRows(src.Children[c], elements)
		}
		v.elements = elements
		return
	}
	total := 0
	for _, s := range spans {
		total += int(s.Len)
	}
	at := len(v.Data)
	if at+total > math.MaxUint32 {
		panic(errTooLarge())
	}
	data, source := Reserve(v.Data, total+shortString)[:at+total+shortString], src.Data
	for i, s := range spans {
		if s.Len <= shortString && int(s.Off)+shortString <= len(source) {
			*(*[shortString]byte)(data[at:]) = [shortString]byte(source[s.Off:])
		} else {
			copy(data[at:], source[s.Off:s.Off+s.Len])
		}
		spans[i].Off = uint32(at)
		at += int(s.Len)
	}
	v.Data = data[:at]
}

// Set copies row j of src over row i. The memory of a string or list that it replaces is not reused.
func (v *Vector) Set(i int, src *Vector, j int) {
	if null := src.IsNull(j); null || len(v.Nulls) != 0 {
		v.NullMask()[i] = null
	}
	switch v.layout {
	case types.LayoutBool:
		v.Bools[i] = src.Bools[j]
	case types.LayoutInt:
		v.Ints[i] = src.Ints[j]
	case types.LayoutFloat:
		v.Floats[i] = src.Floats[j]
	case types.LayoutWide:
		v.Wides[i] = src.Wides[j]
	case types.LayoutBytes, types.LayoutList:
		v.Spans[i] = src.Spans[j]
		v.adopt(i, i+1, src)
	case types.LayoutStruct:
		for f, child := range v.Children {
			child.Set(i, src.Children[f], j)
		}
	}
}

// Clone returns a copy of v that shares no memory with it.
func (v *Vector) Clone() *Vector {
	c := New(v.Type)
	c.Append(v, 0, v.Len)
	return c
}

// Scatter copies each row j of src over row rows[j], which must not be NULL.
func (v *Vector) Scatter(rows []int32, src *Vector) {
	if len(src.Nulls) != 0 {
		scatter(v.NullMask(), src.Nulls, rows)
	}
	switch v.layout {
	case types.LayoutBool:
		scatter(v.Bools, src.Bools, rows)
	case types.LayoutInt:
		scatter(v.Ints, src.Ints, rows)
	case types.LayoutFloat:
		scatter(v.Floats, src.Floats, rows)
	case types.LayoutWide:
		scatter(v.Wides, src.Wides, rows)
	case types.LayoutBytes, types.LayoutList:
		for j, row := range rows {
			if src.Const && j > 0 {
				v.Spans[row] = v.Spans[rows[0]]
				continue
			}
			v.Spans[row] = src.Spans[j]
			v.adopt(int(row), int(row)+1, src)
		}
	case types.LayoutStruct:
		for f, child := range v.Children {
			child.Scatter(rows, src.Children[f])
		}
	}
}

func scatter[T any](dst, src []T, rows []int32) {
	src = src[:len(rows)]
	for j, row := range rows {
		dst[row] = src[j]
	}
}

// Package vector holds columns of values, the only form in which data moves through hivelite.
//
// Every vector can be read as a flat one. Being constant, or drawn from a dictionary, is extra
// knowledge that lets a reader do less work, so each kernel is written once, for flat input.
//
// A vector that is passed to a function is on loan until the call returns, and is not to be
// modified. Take and Slice share memory with their source; Append copies.
package vector

import (
	"math"
	"slices"

	"hivelite/internal/diag"
	"hivelite/internal/types"
)

// Span is a range of a byte buffer, or of the rows of a child vector.
type Span struct{ Off, Len uint32 }

// Dictionary is a set of values that rows refer to by position. A producer makes a new Dictionary
// whenever the values change, so the pointer can be the key of a cache. The values are on loan as
// long as the vector that refers to them is.
type Dictionary struct{ Values *Vector }

// Vector is a column of Len values. Of the value slices, only the one for the layout of Type is in
// use, and its length is Len. A NULL row holds an arbitrary value that is safe to read.
type Vector struct {
	Type types.Type
	Len  int
	// Nulls is empty if no row is NULL, and else has Len entries.
	Nulls []bool

	Bools  []bool
	Ints   []int64
	Floats []float64
	Wides  []types.Wide
	// Spans point into Data, or for a list into Children. They may overlap, in any order.
	Spans []Span
	Data  []byte
	// Children are a struct's fields, of Len rows each; an array's elements; or a map's keys and values.
	Children []*Vector

	// Const promises that all rows are the same.
	Const bool
	// Dict, if set, promises that each row i that is not NULL equals row Codes[i] of its values.
	// The code of a NULL row is in range too.
	Dict  *Dictionary
	Codes []int32

	layout      types.Layout
	view        bool // made by Slice: no memory is its own
	borrowed    bool // Data is another's, and ownData is kept for Reset
	ownData     []byte
	ownChildren []*Vector
	elements    []int32 // working memory, for copying lists
}

// New returns a vector of no rows.
func New(t types.Type) *Vector {
	v := &Vector{Type: t, layout: t.Layout()}
	for _, f := range t.Fields {
		v.ownChildren = append(v.ownChildren, New(f.Type))
	}
	v.Children = v.ownChildren
	return v
}

// Layout is v.Type.Layout().
func (v *Vector) Layout() types.Layout { return v.layout }

// Reset reuses v's memory for n rows, none of them NULL, for the caller to fill in any order.
// Strings and lists start empty; other values are left over from before.
func (v *Vector) Reset(n int) {
	v.resize(n)
	clear(v.Spans)
	for _, child := range v.Children {
		if v.layout == types.LayoutStruct {
			child.Reset(n)
		} else {
			child.Reset(0)
		}
	}
}

// ResetOver is Reset for a producer that will set all n Spans, to ranges of data, which v borrows.
func (v *Vector) ResetOver(n int, data []byte) {
	v.resize(n)
	v.Borrow(data)
}

// resize is Reset, but leaves Spans and the children for the caller to set.
func (v *Vector) resize(n int) {
	if v.view {
		*v = *New(v.Type)
	}
	if v.borrowed {
		v.Data, v.borrowed = v.ownData, false
	}
	v.Len, v.Nulls, v.Data, v.Children = n, v.Nulls[:0], v.Data[:0], v.ownChildren
	v.Const, v.Dict = false, nil
	switch v.layout {
	case types.LayoutBool:
		v.Bools = Resize(v.Bools, n)
	case types.LayoutInt:
		v.Ints = Resize(v.Ints, n)
	case types.LayoutFloat:
		v.Floats = Resize(v.Floats, n)
	case types.LayoutWide:
		v.Wides = Resize(v.Wides, n)
	case types.LayoutBytes, types.LayoutList:
		v.Spans = Resize(v.Spans, n)
	case types.LayoutStruct:
	}
}

// IsNull reports whether row i is NULL.
func (v *Vector) IsNull(i int) bool { return len(v.Nulls) != 0 && v.Nulls[i] }

// MayHaveNulls reports whether any of columns has a mask of NULLs.
func MayHaveNulls(columns []*Vector) bool {
	return slices.ContainsFunc(columns, func(v *Vector) bool { return len(v.Nulls) != 0 })
}

// AnyNull reports whether row i is NULL in any of columns.
func AnyNull(columns []*Vector, i int) bool {
	for _, v := range columns {
		if v.IsNull(i) {
			return true
		}
	}
	return false
}

// SetNull makes row i NULL.
func (v *Vector) SetNull(i int) { v.NullMask()[i] = true }

// NullMask returns Nulls with Len entries, to be written to.
func (v *Vector) NullMask() []bool {
	if len(v.Nulls) == 0 {
		v.Nulls = append(v.Nulls, make([]bool, v.Len)...)
	}
	return v.Nulls
}

// MergeNulls makes NULL every row that is NULL in src.
func (v *Vector) MergeNulls(src *Vector) {
	if len(v.Nulls) == 0 {
		v.Nulls = append(v.Nulls, src.Nulls...)
		return
	}
	for i, null := range src.Nulls {
		v.Nulls[i] = v.Nulls[i] || null
	}
}

// Bytes returns the string in row i, in v's memory.
func (v *Vector) Bytes(i int) []byte {
	s := v.Spans[i]
	return v.Data[s.Off : s.Off+s.Len : s.Off+s.Len]
}

// Text returns a copy of the string in row i.
func (v *Vector) Text(i int) string { return string(v.Bytes(i)) }

// SetBytes copies b into row i.
func (v *Vector) SetBytes(i int, b []byte) { v.SetAppended(i, append(v.Data, b...)) }

// SetText copies s into row i.
func (v *Vector) SetText(i int, s string) { v.SetAppended(i, append(v.Data, s...)) }

// SetAppended builds a string in place. data is v.Data with the value of row i appended:
//
//	v.SetAppended(i, strconv.AppendInt(v.Data, x, 10))
func (v *Vector) SetAppended(i int, data []byte) {
	if len(data) > math.MaxUint32 {
		panic(errTooLarge())
	}
	v.Spans[i] = Span{Off: uint32(len(v.Data)), Len: uint32(len(data) - len(v.Data))}
	v.Data = data
}

func errTooLarge() *diag.Error {
	return diag.Errorf(diag.Execution, "the values of one column in one batch of rows exceed 4 GB")
}

// Borrow makes Spans point into data, which is not v's, until the next Reset.
func (v *Vector) Borrow(data []byte) {
	if !v.borrowed {
		v.ownData, v.borrowed = v.Data, true
	}
	v.Data = slices.Clip(data)
}

// BorrowChildren makes v share children until the next Reset. Nothing may be appended meanwhile.
func (v *Vector) BorrowChildren(children ...*Vector) { v.Children = children }

// Range returns the rows of the children that the list in row i holds.
func (v *Vector) Range(i int) (from, to int) {
	s := v.Spans[i]
	return int(s.Off), int(s.Off + s.Len)
}

// SetRange makes the list in row i hold the given rows of the children.
func (v *Vector) SetRange(i, from, to int) {
	v.Spans[i] = Span{Off: uint32(from), Len: uint32(to - from)}
}

// Size returns the bytes of memory that v keeps alive, not counting what it borrows.
func (v *Vector) Size() int64 {
	data := v.Data
	if v.borrowed {
		data = v.ownData
	}
	size := int64(cap(v.Nulls) + cap(v.Bools) + cap(data) + 4*(cap(v.Codes)+cap(v.elements)) +
		8*(cap(v.Ints)+cap(v.Floats)+cap(v.Spans)) + 16*cap(v.Wides))
	for _, child := range v.ownChildren {
		size += child.Size()
	}
	return size
}

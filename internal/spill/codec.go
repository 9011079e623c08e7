package spill

import (
	"encoding/binary"
	"math"
	"slices"

	"hivelite/internal/diag"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Codec turns rows into blocks and back, for one goroutine. The zero value is ready.
type Codec struct{ numbers []int64 }

// Encode appends to dst a block with the rows of batch from up to to.
func (c *Codec) Encode(dst []byte, batch *vector.Batch, from, to int) []byte {
	dst = binary.AppendUvarint(dst, uint64(to-from))
	for _, v := range batch.Columns {
		dst = c.encode(dst, v, from, to)
	}
	return dst
}

func (c *Codec) encode(dst []byte, v *vector.Vector, from, to int) []byte {
	if len(v.Nulls) != 0 && slices.Contains(v.Nulls[from:to], true) {
		dst = appendBools(append(dst, 1), v.Nulls[from:to])
	} else {
		dst = append(dst, 0)
	}
	c.numbers = vector.Resize(c.numbers, to-from)
	numbers := c.numbers
	switch v.Layout() {
	case types.LayoutBool:
		dst = appendBools(dst, v.Bools[from:to])
	case types.LayoutInt:
		dst = appendNumbers(dst, v.Ints[from:to])
	case types.LayoutFloat:
		for _, x := range v.Floats[from:to] {
			dst = binary.LittleEndian.AppendUint64(dst, math.Float64bits(x))
		}
	case types.LayoutWide:
		for i, x := range v.Wides[from:to] {
			numbers[i] = x.Hi
		}
		dst = appendNumbers(dst, numbers)
		for i, x := range v.Wides[from:to] {
			numbers[i] = int64(x.Lo)
		}
		dst = appendNumbers(dst, numbers)
	case types.LayoutBytes:
		total := lengths(v.Spans[from:to], numbers)
		dst = appendStrings(appendNumbers(dst, numbers), v.Spans[from:to], v.Data, total)
	case types.LayoutList:
		total := lengths(v.Spans[from:to], numbers)
		dst = appendNumbers(dst, numbers)
		children, first := v.Children, 0
		if to > from && adjoin(v.Spans[from:to]) {
			first = int(v.Spans[from].Off)
		} else { // A copy has the elements of these rows alone, and in order.
			children = v.Slice(from, to).Clone().Children
		}
		for _, child := range children {
			dst = c.encode(dst, child, first, first+total)
		}
	case types.LayoutStruct:
		for _, child := range v.Children {
			dst = c.encode(dst, child, from, to)
		}
	}
	return dst
}

func adjoin(spans []vector.Span) bool {
	for i := 1; i < len(spans); i++ {
		if spans[i].Off != spans[i-1].Off+spans[i-1].Len {
			return false
		}
	}
	return true
}

func lengths(spans []vector.Span, numbers []int64) (total int) {
	for i, s := range spans {
		numbers[i] = int64(s.Len)
		total += int(s.Len)
	}
	return total
}

func appendStrings(dst []byte, spans []vector.Span, data []byte, total int) []byte {
	const short = 16 // bytes that are copied as one move, with no call
	dst, out := grow(dst, total+short)
	at := 0
	for _, s := range spans {
		if from := int(s.Off); s.Len <= short && from+short <= len(data) {
			*(*[short]byte)(out[at : at+short]) = [short]byte(data[from : from+short])
		} else {
			copy(out[at:], data[from:from+int(s.Len)])
		}
		at += int(s.Len)
	}
	return dst[:len(dst)-short]
}

// Decode appends to batch, which borrows nothing, the rows of all the blocks in src.
func (c *Codec) Decode(batch *vector.Batch, src []byte) {
	for len(src) > 0 {
		rows, size := binary.Uvarint(src)
		src = src[size:]
		batch.Len += int(rows)
		for _, v := range batch.Columns {
			src = c.decode(v, src, int(rows))
		}
	}
}

func (c *Codec) decode(v *vector.Vector, src []byte, n int) []byte {
	at, hasNulls := v.Len, src[0] != 0
	src = src[1:]
	if v.Len += n; len(v.Nulls) != 0 {
		v.Nulls = vector.Lengthen(v.Nulls, n)
		clear(v.Nulls[at:])
	}
	if hasNulls {
		src = readBools(src, v.NullMask()[at:])
	}
	c.numbers = vector.Resize(c.numbers, n)
	numbers := c.numbers
	switch v.Layout() {
	case types.LayoutBool:
		v.Bools = vector.Lengthen(v.Bools, n)
		src = readBools(src, v.Bools[at:])
	case types.LayoutInt:
		v.Ints = vector.Lengthen(v.Ints, n)
		src = readNumbers(src, v.Ints[at:])
	case types.LayoutFloat:
		v.Floats = vector.Lengthen(v.Floats, n)
		for i := range n {
			v.Floats[at+i] = math.Float64frombits(binary.LittleEndian.Uint64(src[8*i:]))
		}
		src = src[8*n:]
	case types.LayoutWide:
		v.Wides = vector.Lengthen(v.Wides, n)
		wides := v.Wides[at:]
		src = readNumbers(src, numbers)
		for i, x := range numbers {
			wides[i].Hi = x
		}
		src = readNumbers(src, numbers)
		for i, x := range numbers {
			wides[i].Lo = uint64(x)
		}
	case types.LayoutBytes:
		src = readNumbers(src, numbers)
		total := addSpans(v, numbers, len(v.Data))
		v.Data, src = append(vector.Reserve(v.Data, total), src[:total]...), src[total:]
	case types.LayoutList:
		src = readNumbers(src, numbers)
		n = addSpans(v, numbers, v.Children[0].Len)
	case types.LayoutStruct:
	}
	for _, child := range v.Children {
		src = c.decode(child, src, n)
	}
	return src
}

// addSpans gives v adjoining spans of the given lengths from start on, and returns their total length.
func addSpans(v *vector.Vector, lengths []int64, start int) int {
	v.Spans = vector.Lengthen(v.Spans, len(lengths))
	spans, end := v.Spans[len(v.Spans)-len(lengths):], start
	for i, length := range lengths {
		spans[i] = vector.Span{Off: uint32(end), Len: uint32(length)}
		end += int(length)
	}
	if end > math.MaxUint32 {
		panic(diag.Errorf(diag.Execution, "the values of one column that must be in memory together exceed 4 GB"))
	}
	return end - start
}

// Footprint returns the bytes that the rows of a batch that borrows nothing take, without spare capacity.
func Footprint(columns []*vector.Vector) int64 {
	var size int64
	for _, v := range columns {
		size += int64(len(v.Nulls)+len(v.Bools)+len(v.Data)+8*(len(v.Ints)+len(v.Floats)+len(v.Spans))+16*len(v.Wides)) +
			Footprint(v.Children)
	}
	return size
}

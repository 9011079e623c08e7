package columnar

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"

	"hivelite/internal/packing"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Extremes keeps the least and the greatest of some values. The zero value has seen none.
type Extremes struct {
	bounds    *vector.Vector
	unordered bool // a NaN was seen, on whose place readers disagree
}

// Range returns the least and the greatest value as two rows, or nil if there is no such pair.
func (e *Extremes) Range() *vector.Vector {
	if e.unordered {
		return nil
	}
	return e.bounds
}

// Merge takes in the values that other has seen.
func (e *Extremes) Merge(other *Extremes) {
	e.unordered = e.unordered || other.unordered
	if other.bounds != nil {
		e.Add(other.bounds)
	}
}

// IsEmpty reports whether no value has been seen.
func (e *Extremes) IsEmpty() bool { return e.bounds == nil }

// Add takes in the values of v, which is not nested, and passes over its NULLs.
func (e *Extremes) Add(v *vector.Vector) {
	if slices.Contains(v.Nulls, true) {
		rows := make([]int32, 0, v.Len)
		for i, null := range v.Nulls {
			if !null {
				rows = append(rows, int32(i))
			}
		}
		present := vector.New(v.Type)
		present.Take(v, rows)
		v = present
	}
	if v.Len == 0 {
		return
	}
	least, greatest := 0, 0
	switch v.Layout() {
	case types.LayoutInt:
		low, high := packing.Range(v.Ints, v.Ints[0], v.Ints[0])
		v, greatest = vector.OfInts(v.Type, low, high), 1
	case types.LayoutFloat:
		var nan bool
		least, greatest, nan = floatExtremes(v.Floats)
		e.unordered = e.unordered || nan
	case types.LayoutWide:
		least, greatest = wideExtremes(v.Wides)
	case types.LayoutBytes:
		least, greatest = stringExtremes(v)
	default:
		for i, b := range v.Bools {
			if b {
				greatest = i
			} else {
				least = i
			}
		}
	}
	if e.bounds == nil {
		e.bounds = vector.New(v.Type)
		e.bounds.AppendRows(v, []int32{int32(least), int32(greatest)})
	}
	if vector.Compare(v, least, e.bounds, 0) < 0 {
		e.bounds.Set(0, v, least)
	}
	if vector.Compare(v, greatest, e.bounds, 1) > 0 {
		e.bounds.Set(1, v, greatest)
	}
	// The two zeros are equal here, but a reader may order them, so the range takes in both.
	if floats := e.bounds.Floats; len(floats) != 0 {
		if floats[0] == 0 {
			floats[0] = math.Copysign(0, -1)
		}
		if floats[1] == 0 {
			floats[1] = 0
		}
	}
}

func floatExtremes(values []float64) (least, greatest int, nan bool) {
	low, high := values[0], values[0]
	for i, x := range values {
		switch {
		case x >= low && x <= high:
		case x < low:
			least, low = i, x
		case x > high:
			greatest, high = i, x
		default:
			nan = true
		}
	}
	return least, greatest, nan
}

func wideExtremes(values []types.Wide) (least, greatest int) {
	for i, x := range values {
		if x.Less(values[least]) {
			least = i
		} else if values[greatest].Less(x) {
			greatest = i
		}
	}
	return least, greatest
}

func stringExtremes(v *vector.Vector) (least, greatest int) {
	low, high := v.Bytes(0), v.Bytes(0)
	lowHead, highHead := head(v.Data, v.Spans[0]), head(v.Data, v.Spans[0])
	for i, span := range v.Spans {
		h := head(v.Data, span)
		if h > lowHead && h < highHead {
			continue
		}
		if s := v.Bytes(i); h <= lowHead && bytes.Compare(s, low) < 0 {
			least, low, lowHead = i, s, h
		} else if h >= highHead && bytes.Compare(s, high) > 0 {
			greatest, high, highHead = i, s, h
		}
	}
	return least, greatest
}

// head returns the first eight bytes of a string as a number that orders as they do.
func head(data []byte, span vector.Span) uint64 {
	if rest := data[span.Off:]; len(rest) >= 8 {
		return binary.BigEndian.Uint64(rest) &^ (math.MaxUint64 >> (8 * uint64(span.Len)))
	}
	var word [8]byte
	copy(word[:], data[span.Off:span.Off+span.Len])
	return binary.BigEndian.Uint64(word[:])
}

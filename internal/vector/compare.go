package vector

import (
	"bytes"
	"cmp"

	"hivelite/internal/types"
)

// Compare orders row i of a and row j of b, which have one type, as ORDER BY does: NULL first, and
// lists and structs part by part.
func Compare(a *Vector, i int, b *Vector, j int) int {
	if aNull, bNull := a.IsNull(i), b.IsNull(j); aNull || bNull {
		return compareBools(bNull, aNull)
	}
	switch a.layout {
	case types.LayoutBool:
		return compareBools(a.Bools[i], b.Bools[j])
	case types.LayoutInt:
		return cmp.Compare(a.Ints[i], b.Ints[j])
	case types.LayoutFloat:
		return CompareFloats(a.Floats[i], b.Floats[j])
	case types.LayoutWide:
		return a.Wides[i].Compare(b.Wides[j])
	case types.LayoutBytes:
		return bytes.Compare(a.Bytes(i), b.Bytes(j))
	case types.LayoutList:
		s, t := a.Spans[i], b.Spans[j]
		for k := range min(s.Len, t.Len) {
			if c := CompareRows(a.Children, int(s.Off+k), b.Children, int(t.Off+k)); c != 0 {
				return c
			}
		}
		return cmp.Compare(s.Len, t.Len)
	default:
		return CompareRows(a.Children, i, b.Children, j)
	}
}

// CompareRows orders row i of the columns a and row j of the columns b.
func CompareRows(a []*Vector, i int, b []*Vector, j int) int {
	for c := range a {
		if order := Compare(a[c], i, b[c], j); order != 0 {
			return order
		}
	}
	return 0
}

// CompareFloats orders NaN after every number and equal to itself. The two zeros are equal.
func CompareFloats(x, y float64) int {
	// cmp.Compare puts NaN first, so compare the negations the other way round.
	return cmp.Compare(-y, -x)
}

func compareBools(x, y bool) int {
	switch {
	case x == y:
		return 0
	case y:
		return -1
	default:
		return 1
	}
}

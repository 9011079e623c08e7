package plan

import (
	"encoding/binary"
	"math"

	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Numbering gives one number to expressions that always have the same value. Two calls of a
// volatile function get different numbers. The zero value is ready for use.
type Numbering struct {
	byShape map[string]int
	known   map[Expr]int
	last    int
}

// Of returns the number of e.
func (n *Numbering) Of(e Expr) int {
	if c, ok := e.(Column); ok {
		return -int(c.ID)
	}
	if number, ok := n.known[e]; ok {
		return number
	}
	if n.known == nil {
		n.byShape, n.known = map[string]int{}, map[Expr]int{}
	}
	shape := n.shape(e)
	number, ok := n.byShape[string(shape)]
	if call, isCall := e.(*Call); !ok || isCall && call.Impl.Volatile {
		n.last++
		number = n.last
		n.byShape[string(shape)] = number
	}
	n.known[e] = number
	return number
}

// Same reports whether a and b always have the same value.
func (n *Numbering) Same(a, b Expr) bool { return n.Of(a) == n.Of(b) }

// shape spells e with numbers in place of its operands.
func (n *Numbering) shape(e Expr) []byte {
	operands := Operands(e)
	shape := binary.AppendUvarint(make([]byte, 0, 64), uint64(len(operands)))
	for _, operand := range operands {
		shape = binary.AppendVarint(shape, int64(n.Of(operand)))
	}
	shape = append(append(shape, e.DataType().String()...), 0)
	switch e := e.(type) {
	case *Literal:
		return appendValues(append(shape, 'v'), e.Value, 0, 1)
	case *In:
		return appendValues(append(shape, 'i'), e.Values, 0, e.Values.Len)
	case *Call:
		return append(append(shape, 'f'), e.Name...)
	case *Logic:
		return appendBool(append(shape, 'l'), e.Or)
	case *Case:
		return append(shape, 'w')
	default:
		return append(shape, 'c')
	}
}

// appendValues spells rows of v so that no other values of its type are spelled the same.
func appendValues(b []byte, v *vector.Vector, from, to int) []byte {
	b = binary.AppendUvarint(b, uint64(to-from))
	for i := from; i < to; i++ {
		if b = appendBool(b, v.IsNull(i)); v.IsNull(i) {
			continue
		}
		switch v.Layout() {
		case types.LayoutBool:
			b = appendBool(b, v.Bools[i])
		case types.LayoutInt:
			b = binary.AppendVarint(b, v.Ints[i])
		case types.LayoutFloat:
			b = binary.AppendUvarint(b, math.Float64bits(v.Floats[i]))
		case types.LayoutWide:
			b = binary.AppendUvarint(binary.AppendVarint(b, v.Wides[i].Hi), v.Wides[i].Lo)
		case types.LayoutBytes:
			b = append(binary.AppendUvarint(b, uint64(v.Spans[i].Len)), v.Bytes(i)...)
		case types.LayoutList:
			first, end := v.Range(i)
			for _, child := range v.Children {
				b = appendValues(b, child, first, end)
			}
		case types.LayoutStruct:
			for _, child := range v.Children {
				b = appendValues(b, child, i, i+1)
			}
		}
	}
	return b
}

func appendBool(b []byte, x bool) []byte {
	if x {
		return append(b, 1)
	}
	return append(b, 0)
}

package avro

import (
	"math"
	"math/bits"

	"hivelite/internal/decimal"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// decoder reads one value into a row of out.
type decoder func(c *binfile.Cursor, out *vector.Vector, row int)

// withNulls returns the decoder of n, given that of n.value().
func withNulls(n *node, decode decoder) decoder {
	if n.kind != unionKind {
		return decode
	}
	return func(c *binfile.Cursor, out *vector.Vector, row int) {
		switch branch := readLong(c); {
		case uint64(branch) >= uint64(len(n.parts)):
			c.Fail()
		case n.parts[branch].kind == nullKind:
			out.SetNull(row)
		default:
			decode(c, out, row)
		}
	}
}

// primitiveDecoder decodes n as t, which n.hiveType gave. Strings are spans of the cursor's data,
// except those of an enum, which are copied.
func primitiveDecoder(n *node, t types.Type, writer clock) decoder {
	size := func(c *binfile.Cursor) int64 {
		if n.kind == fixedKind {
			return n.size
		}
		return readLong(c)
	}
	switch {
	case n.kind == booleanKind:
		return func(c *binfile.Cursor, out *vector.Vector, row int) { out.Bools[row] = c.Byte() != 0 }
	case t.Kind == types.KindDate:
		return writer.decodeDate
	case n.kind == intKind:
		return func(c *binfile.Cursor, out *vector.Vector, row int) { out.Ints[row] = int64(int32(readLong(c))) }
	case t.Kind == types.KindTimestamp:
		return writer.timestampDecoder(n)
	case n.kind == longKind:
		return func(c *binfile.Cursor, out *vector.Vector, row int) { out.Ints[row] = readLong(c) }
	case n.kind == floatKind:
		return func(c *binfile.Cursor, out *vector.Vector, row int) {
			out.Floats[row] = float64(math.Float32frombits(bits.ReverseBytes32(uint32(c.BigEndian(4)))))
		}
	case n.kind == doubleKind:
		return func(c *binfile.Cursor, out *vector.Vector, row int) {
			out.Floats[row] = math.Float64frombits(bits.ReverseBytes64(c.BigEndian(8)))
		}
	case n.kind == enumKind:
		return func(c *binfile.Cursor, out *vector.Vector, row int) {
			if symbol := readLong(c); uint64(symbol) < uint64(len(n.symbols)) {
				out.SetText(row, n.symbols[symbol])
			} else {
				c.Fail()
			}
		}
	case t.Kind == types.KindDecimal:
		return func(c *binfile.Cursor, out *vector.Vector, row int) {
			x := binfile.DecodeUnscaled(c.Bytes(size(c)))
			if out.SetDecimal(row, x); !decimal.Fits(x, t.Precision) {
				out.SetNull(row)
			}
		}
	default:
		return func(c *binfile.Cursor, out *vector.Vector, row int) { out.Spans[row] = c.Span(size(c)) }
	}
}

// listDecoder decodes an array, given the decoder of its items, or a map, given those of its keys and values.
func listDecoder(parts ...decoder) decoder {
	return func(c *binfile.Cursor, out *vector.Vector, row int) {
		from := out.Children[0].Len
		for count := readCount(c); count > 0; count = readCount(c) {
			at := 0
			for _, child := range out.Children {
				at = child.Extend(count)
			}
			for i := at; i < at+count; i++ {
				for p, decode := range parts {
					decode(c, out.Children[p], i)
				}
			}
		}
		out.SetRange(row, from, out.Children[0].Len)
	}
}

// skipper returns the function that passes over a value of n.
func skipper(n *node) func(*binfile.Cursor) {
	parts := make([]func(*binfile.Cursor), len(n.parts))
	for i, part := range n.parts {
		parts[i] = skipper(part)
	}
	switch n.kind {
	case intKind, longKind, enumKind:
		return func(c *binfile.Cursor) { readLong(c) }
	case bytesKind, stringKind:
		return skipString
	case recordKind:
		return func(c *binfile.Cursor) {
			for _, skip := range parts {
				skip(c)
			}
		}
	case unionKind:
		return func(c *binfile.Cursor) {
			if branch := readLong(c); uint64(branch) < uint64(len(parts)) {
				parts[branch](c)
			} else {
				c.Fail()
			}
		}
	case arrayKind, mapKind:
		return func(c *binfile.Cursor) {
			for count := readCount(c); count > 0; count = readCount(c) {
				for range count {
					if n.kind == mapKind {
						skipString(c)
					}
					parts[0](c)
				}
			}
		}
	default:
		size := map[kind]int64{booleanKind: 1, floatKind: 4, doubleKind: 8, fixedKind: n.size}[n.kind]
		return func(c *binfile.Cursor) { c.Span(size) }
	}
}

func skipString(c *binfile.Cursor) { c.Span(readLong(c)) }

package avro

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"

	"hivelite/internal/diag"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// valueEncoder makes the appenders of one goroutine.
type valueEncoder struct {
	clock *binfile.Clock
	err   *error // is set to the error for the first value that the schema does not allow
}

func (e *valueEncoder) refuse(column types.Field, what string) {
	if *e.err == nil {
		*e.err = diag.Errorf(diag.Execution, "column %s holds %s, which the table's Avro schema does not allow", column.Name, what)
	}
}

// appender returns the appender of n, for a column or for a part of it that has the given type.
func (e *valueEncoder) appender(n *node, column types.Field) textform.Appender {
	write := e.valueAppender(n.value(), column)
	var null, value []byte // the numbers of a union's branches
	for i, branch := range n.parts {
		if n.kind == unionKind && branch.kind == nullKind {
			null = binary.AppendVarint(nil, int64(i))
		} else if n.kind == unionKind {
			value = binary.AppendVarint(nil, int64(i))
		}
	}
	return func(dst []byte, v *vector.Vector, i int) []byte {
		if !v.IsNull(i) {
			return write(append(dst, value...), v, i)
		}
		if null == nil && n.kind != nullKind {
			e.refuse(column, "NULL")
		}
		return append(dst, null...)
	}
}

func (e *valueEncoder) valueAppender(n *node, column types.Field) textform.Appender {
	switch t := column.Type; {
	case t.IsNested():
		return e.nestedAppender(n, column)
	case t.Kind == types.KindBoolean:
		return binfile.AppendBool
	case t.IsInteger():
		return func(dst []byte, v *vector.Vector, i int) []byte { return binary.AppendVarint(dst, v.Ints[i]) }
	case t.Kind == types.KindDate:
		return e.appendDate
	case t.Kind == types.KindTimestamp:
		return e.timestampAppender(n, column)
	case t.Kind == types.KindDecimal && n.kind == fixedKind:
		return func(dst []byte, v *vector.Vector, i int) []byte { return appendFixedDecimal(dst, v.Decimal(i), n.size) }
	case t.Kind == types.KindDecimal:
		return func(dst []byte, v *vector.Vector, i int) []byte {
			return binfile.AppendUnscaled(dst, v.Decimal(i), binary.AppendVarint)
		}
	case n.kind == floatKind:
		return func(dst []byte, v *vector.Vector, i int) []byte {
			return binary.LittleEndian.AppendUint32(dst, math.Float32bits(float32(v.Floats[i])))
		}
	case n.kind == doubleKind:
		return func(dst []byte, v *vector.Vector, i int) []byte {
			return binary.LittleEndian.AppendUint64(dst, math.Float64bits(v.Floats[i]))
		}
	case n.kind == enumKind:
		return func(dst []byte, v *vector.Vector, i int) []byte {
			symbol := slices.IndexFunc(n.symbols, func(s string) bool { return s == string(v.Bytes(i)) })
			if symbol < 0 {
				e.refuse(column, strconv.Quote(v.Text(i)))
			}
			return binary.AppendVarint(dst, int64(symbol))
		}
	case n.kind == fixedKind:
		return func(dst []byte, v *vector.Vector, i int) []byte {
			if int64(v.Spans[i].Len) != n.size {
				e.refuse(column, fmt.Sprintf("a value of %d bytes", v.Spans[i].Len))
			}
			return append(dst, v.Bytes(i)...)
		}
	default:
		return func(dst []byte, v *vector.Vector, i int) []byte { return appendString(dst, v.Bytes(i)) }
	}
}

// appendFixedDecimal appends a number in two's complement, big-endian, in as many bytes as its precision was given.
func appendFixedDecimal(dst []byte, x types.Wide, size int64) []byte {
	for shift := 8 * (size - 1); shift >= 0; shift -= 8 {
		if shift >= 64 {
			dst = append(dst, byte(x.Hi>>(shift-64)))
		} else {
			dst = append(dst, byte(x.Lo>>shift))
		}
	}
	return dst
}

func (e *valueEncoder) nestedAppender(n *node, column types.Field) textform.Appender {
	nodes := n.parts
	if n.kind == mapKind {
		nodes = []*node{{kind: stringKind}, n.parts[0]}
	}
	parts := make([]textform.Appender, len(nodes))
	for p, part := range nodes {
		parts[p] = e.appender(part, types.Field{Name: column.Name, Type: column.Type.Fields[p].Type})
	}
	appendParts := func(dst []byte, v *vector.Vector, i int) []byte {
		for p, write := range parts {
			dst = write(dst, v.Children[p], i)
		}
		return dst
	}
	if n.kind == recordKind {
		return appendParts
	}
	return func(dst []byte, v *vector.Vector, i int) []byte {
		from, to := v.Range(i)
		if from < to {
			dst = binary.AppendVarint(dst, int64(to-from))
		}
		for item := from; item < to; item++ {
			dst = appendParts(dst, v, item)
		}
		return append(dst, 0)
	}
}

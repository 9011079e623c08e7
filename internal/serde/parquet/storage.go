package parquet

import (
	"encoding/hex"

	"github.com/parquet-go/parquet-go/format"

	"hivelite/internal/serde/binfile"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

const uuidSize = 16

// storage says how the values of a leaf are stored, and as what type they are decoded.
type storage struct {
	types.Type
	width  int     // of a plain value; 0 if each has its length before it
	decode decoder // nil for booleans, which are bits
	// signed is set where the values order as signed numbers, so that old statistics hold for them.
	signed bool
	// unordered is set where decoding does not keep the order that statistics are in.
	unordered bool
}

func (s storage) asSigned() storage {
	s.signed = true
	return s
}

// isAlwaysNull reports whether n is of the type that Arrow gives a column with nothing but NULLs.
func (n *node) isAlwaysNull() bool {
	_, ok := n.LogicalType.Value.(*format.NullType)
	return ok
}

// storageOf says how to decode a leaf. Where it can be taken in two ways, the declared type
// decides. Only decoding needs the clock.
func storageOf(n *node, declared types.Type, clock *clock) (storage, error) {
	logical := logicalType(n.SchemaElement)
	if decimal, ok := logical.(*format.DecimalType); ok {
		return decimalStorage(n, decimal)
	}
	switch n.Type.V {
	case format.Boolean:
		return storage{Type: types.Boolean, unordered: true}, nil
	case format.Int32:
		return int32Storage(logical, declared, clock), nil
	case format.Int64:
		return int64Storage(logical, declared, clock), nil
	case format.Int96:
		s := fixed(types.Timestamp, int96Size, clock.decodeInt96s)
		s.unordered = true
		return s, nil
	case format.Float:
		return fixed(types.Float, 4, binfile.DecodeFloats).asSigned(), nil
	case format.Double:
		return fixed(types.Double, 8, binfile.DecodeDoubles).asSigned(), nil
	default:
		width, err := n.stringWidth()
		return stringStorage(logical, declared, width), err
	}
}

func (n *node) stringWidth() (int, error) {
	switch {
	case n.Type.V == format.ByteArray:
		return 0, nil
	case n.Type.V == format.FixedLenByteArray && n.TypeLength.V > 0:
		return int(n.TypeLength.V), nil
	default:
		return 0, binfile.Corrupt("column %s has an impossible type", n.Name)
	}
}

func int32Storage(logical format.LogicalTypeValue, declared types.Type, clock *clock) storage {
	t := types.Int
	switch logical := logical.(type) {
	case *format.DateType:
		if !declared.IsInteger() {
			return fixed(types.Date, 4, clock.decodeDates).asSigned()
		}
	case *format.IntType:
		switch {
		case !logical.IsSigned && logical.BitWidth == 32:
			return fixed(types.BigInt, 4, decodeUint32s)
		case logical.IsSigned && logical.BitWidth == 8:
			t = types.TinyInt
		case logical.IsSigned && logical.BitWidth == 16, logical.BitWidth == 8:
			t = types.SmallInt
		}
	}
	return fixed(t, 4, decodeInt32s).asSigned()
}

func int64Storage(logical format.LogicalTypeValue, declared types.Type, clock *clock) storage {
	switch logical := logical.(type) {
	case *format.TimestampType:
		if !declared.IsInteger() && logical.Unit.Value != nil {
			s := fixed(types.Timestamp, 8, func(src []byte, out *vector.Vector) { clock.decodeInt64s(src, out, logical) })
			s.unordered = logical.IsAdjustedToUTC && clock != nil && !clock.local.KeepsOrder()
			return s.asSigned()
		}
	case *format.IntType:
		if !logical.IsSigned {
			return fixed(types.Decimal(20, 0), 8, decodeUint64s)
		}
	}
	return fixed(types.BigInt, 8, decodeInt64s).asSigned()
}

func stringStorage(logical format.LogicalTypeValue, declared types.Type, width int) storage {
	t := types.Binary
	switch logical.(type) {
	case *format.StringType, *format.EnumType, *format.JsonType:
		t = types.String
	case *format.Float16Type:
		if width == 2 {
			return fixed(types.Float, 2, decodeHalves)
		}
	case *format.UUIDType:
		if width == uuidSize && declared.Kind != types.KindBinary {
			return fixed(types.String, uuidSize, decodeUUIDs)
		}
	}
	// Many writers leave strings unmarked.
	if declared.IsText() {
		t = types.String
	} else if declared.Kind == types.KindBinary {
		t = types.Binary
	}
	return storage{Type: t, width: width, decode: stringDecoder(width)}
}

func decodeUUIDs(src []byte, out *vector.Vector) {
	const textSize = 2*uuidSize + 4
	text := make([]byte, 0, len(src)/uuidSize*textSize)
	for i := 0; len(src) > 0; i, src = i+1, src[uuidSize:] {
		out.Spans[i] = vector.Span{Off: uint32(len(text)), Len: textSize}
		for b := range uuidSize {
			if b == 4 || b == 6 || b == 8 || b == 10 {
				text = append(text, '-')
			}
			text = hex.AppendEncode(text, src[b:b+1])
		}
	}
	out.Borrow(text)
}

func decimalStorage(n *node, d *format.DecimalType) (storage, error) {
	if d.Precision < 1 || d.Precision > types.MaxPrecision || d.Scale < 0 || d.Scale > d.Precision {
		return storage{}, binfile.Unsupported("decimal(%d,%d) for column %s", d.Precision, d.Scale, n.Name)
	}
	t := types.Decimal(int(d.Precision), int(d.Scale))
	switch short := t.Layout() == types.LayoutInt; {
	case short && n.Type.V == format.Int32:
		return fixed(t, 4, decodeInt32s).asSigned(), nil
	case short && n.Type.V == format.Int64:
		return fixed(t, 8, decodeInt64s).asSigned(), nil
	}
	width, err := n.stringWidth()
	return storage{Type: t, width: width, decode: decimalDecoder(width)}, err
}

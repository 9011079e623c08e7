package rcfile

import (
	"encoding/binary"
	"math"

	"hivelite/internal/diag"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/lines"
	"hivelite/internal/serde/writable"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// binaryEncoder writes the cells that binaryCells describes.
type binaryEncoder struct {
	column types.Field
	lossy  bool
	clock  *binfile.Clock
	write  textform.Appender
	err    error
}

func (b binaryCells) newEncoder(column int, lossy bool) cellEncoder {
	e := &binaryEncoder{column: b.schema.Columns[column], lossy: lossy, clock: binfile.NewClock(b.schema.Zone, binfile.OldJava())}
	e.write = e.newAppender(e.column.Type, true)
	return e
}

func (e *binaryEncoder) Err() error { return e.err }

func (e *binaryEncoder) Append(dst []byte, v *vector.Vector, row int) []byte {
	if v.IsNull(row) {
		return dst
	}
	return e.write(dst, v, row)
}

func (e *binaryEncoder) newAppender(t types.Type, whole bool) textform.Appender {
	switch t.Kind {
	case types.KindBoolean:
		return binfile.AppendBool
	case types.KindTinyInt:
		return func(dst []byte, v *vector.Vector, i int) []byte { return append(dst, byte(v.Ints[i])) }
	case types.KindSmallInt:
		return func(dst []byte, v *vector.Vector, i int) []byte {
			return binary.BigEndian.AppendUint16(dst, uint16(v.Ints[i]))
		}
	case types.KindInt, types.KindBigInt:
		return func(dst []byte, v *vector.Vector, i int) []byte { return writable.Append(dst, v.Ints[i]) }
	case types.KindDate:
		return func(dst []byte, v *vector.Vector, i int) []byte {
			day, skipped := binfile.HiveDay(v.Ints[i])
			if skipped {
				e.refuseSkipped(v, i)
			}
			return writable.Append(dst, day)
		}
	case types.KindFloat:
		return func(dst []byte, v *vector.Vector, i int) []byte {
			return binary.BigEndian.AppendUint32(dst, math.Float32bits(float32(v.Floats[i])))
		}
	case types.KindDouble:
		return func(dst []byte, v *vector.Vector, i int) []byte {
			return binary.BigEndian.AppendUint64(dst, math.Float64bits(v.Floats[i]))
		}
	case types.KindDecimal:
		return func(dst []byte, v *vector.Vector, i int) []byte {
			return binfile.AppendUnscaled(writable.Append(dst, int64(t.Scale)), v.Decimal(i), writable.Append)
		}
	case types.KindTimestamp:
		return e.appendTimestamp
	case types.KindArray, types.KindMap, types.KindStruct:
		return e.newNestedAppender(t, whole)
	}
	switch {
	case !whole:
		return func(dst []byte, v *vector.Vector, i int) []byte { return writable.AppendText(dst, v.Bytes(i)) }
	case t.Kind == types.KindChar:
		return textform.NewAppender(t)
	default:
		return e.appendString
	}
}

func (e *binaryEncoder) appendString(dst []byte, v *vector.Vector, i int) []byte {
	switch text, isString := v.Bytes(i), v.Type.Kind == types.KindString; {
	case isString && len(text) == 0:
		return append(dst, emptyString...)
	case !e.lossy && e.err == nil && (len(text) == 0 || isString && string(text) == emptyString):
		e.err = diag.Errorf(diag.Execution, "column %s holds the %s %q, which would not read back from a binary RCFile", e.column.Name, v.Type, text).
			WithHint("use STORED AS ORC or PARQUET, or %s", lines.AllowLossy)
		return dst
	default:
		return append(dst, text...)
	}
}

// refuseSkipped notes a date or a time that the format has no number for.
func (e *binaryEncoder) refuseSkipped(v *vector.Vector, i int) {
	if !e.lossy && e.err == nil {
		e.err = diag.Errorf(diag.Execution, "column %s holds %s, which the calendar or the machine's clocks skip, and which would not read back from a binary RCFile",
			e.column.Name, textform.NewAppender(v.Type)(nil, v, i)).WithHint("use STORED AS ORC or PARQUET, or %s", lines.AllowLossy)
	}
}

func (e *binaryEncoder) appendTimestamp(dst []byte, v *vector.Vector, i int) []byte {
	seconds, skipped := e.clock.HiveSecond(v.Wides[i].Seconds())
	if skipped {
		e.refuseSkipped(v, i)
	}
	high, reversed := seconds>>secondsBits, reverseDigits(v.Wides[i].Nanos())
	if high == 0 && reversed == 0 {
		return writable.AppendInt(dst, int(seconds))
	}
	if dst = writable.AppendInt(dst, int(seconds|1<<secondsBits)); high == 0 {
		return writable.Append(dst, reversed)
	}
	return writable.Append(writable.Append(dst, ^reversed), high)
}

func (e *binaryEncoder) newNestedAppender(t types.Type, whole bool) textform.Appender {
	var parts []textform.Appender
	for _, part := range t.Fields {
		parts = append(parts, e.newAppender(part.Type, false))
	}
	write := appendList
	if t.Kind == types.KindStruct {
		write = appendStruct
	}
	return func(dst []byte, v *vector.Vector, i int) []byte {
		if whole {
			return write(dst, parts, v, i)
		}
		at := len(dst)
		dst = write(writable.AppendInt(dst, 0), parts, v, i)
		binary.BigEndian.PutUint32(dst[at:], uint32(len(dst)-at-4))
		return dst
	}
}

func appendStruct(dst []byte, parts []textform.Appender, v *vector.Vector, row int) []byte {
	present := 0
	for f, write := range parts {
		if f%8 == 0 {
			present, dst = len(dst), append(dst, 0)
		}
		if !v.Children[f].IsNull(row) {
			dst[present] |= 1 << (f % 8)
			dst = write(dst, v.Children[f], row)
		}
	}
	return dst
}

func appendList(dst []byte, parts []textform.Appender, v *vector.Vector, row int) []byte {
	from, to := v.Range(row)
	dst = writable.Append(dst, int64(to-from))
	bit := 8 * len(dst)
	dst = append(dst, make([]byte, ((to-from)*len(parts)+7)/8)...)
	for i := from; i < to; i++ {
		for p, write := range parts {
			if !v.Children[p].IsNull(i) {
				dst[bit/8] |= 1 << (bit % 8)
				dst = write(dst, v.Children[p], i)
			}
			bit++
		}
	}
	return dst
}

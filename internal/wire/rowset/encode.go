package rowset

import (
	"math"
	"slices"
	"strconv"

	"github.com/beltran/gohive/hiveserver"

	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Encode returns the rows of a batch, which it may refer to.
func Encode(batch *vector.Batch) *hiveserver.TRowSet {
	rows := &hiveserver.TRowSet{Columns: make([]*hiveserver.TColumn, len(batch.Columns))}
	for c, v := range batch.Columns {
		rows.Columns[c] = encodeColumn(v)
	}
	return rows
}

func encodeColumn(v *vector.Vector) *hiveserver.TColumn {
	// Java's client reads a byte of the bit set even for no rows.
	nulls := make([]byte, v.Len/8+1)
	for i, null := range v.Nulls {
		if null {
			nulls[i/8] |= 1 << (i % 8)
		}
	}
	switch v.Type.Kind {
	case types.KindBoolean:
		return &hiveserver.TColumn{BoolVal: &hiveserver.TBoolColumn{Values: blanked(slices.Clone(v.Bools), v), Nulls: nulls}}
	case types.KindTinyInt:
		return &hiveserver.TColumn{ByteVal: &hiveserver.TByteColumn{Values: integers[int8](v), Nulls: nulls}}
	case types.KindSmallInt:
		return &hiveserver.TColumn{I16Val: &hiveserver.TI16Column{Values: integers[int16](v), Nulls: nulls}}
	case types.KindInt:
		return &hiveserver.TColumn{I32Val: &hiveserver.TI32Column{Values: integers[int32](v), Nulls: nulls}}
	case types.KindBigInt:
		return &hiveserver.TColumn{I64Val: &hiveserver.TI64Column{Values: integers[int64](v), Nulls: nulls}}
	case types.KindFloat, types.KindDouble:
		return &hiveserver.TColumn{DoubleVal: &hiveserver.TDoubleColumn{Values: doubles(v), Nulls: nulls}}
	case types.KindBinary:
		values := make([][]byte, v.Len)
		for i := range values {
			values[i] = v.Bytes(i)
		}
		return &hiveserver.TColumn{BinaryVal: &hiveserver.TBinaryColumn{Values: blanked(values, v), Nulls: nulls}}
	default:
		return &hiveserver.TColumn{StringVal: &hiveserver.TStringColumn{Values: texts(v), Nulls: nulls}}
	}
}

// blanked clears the values of NULL rows, which hold whatever was there before.
func blanked[T any](values []T, v *vector.Vector) []T {
	for i, null := range v.Nulls {
		if null {
			clear(values[i : i+1])
		}
	}
	return values
}

func integers[T int8 | int16 | int32 | int64](v *vector.Vector) []T {
	values := make([]T, v.Len)
	for i, x := range v.Ints {
		values[i] = T(x)
	}
	return blanked(values, v)
}

// doubles sends a float as Hive does: as the double that has its digits, so that 1.1 is not 1.100000023841858.
func doubles(v *vector.Vector) []float64 {
	values := slices.Clone(v.Floats)
	if v.Type.Kind == types.KindFloat {
		var digits []byte
		for i, x := range values {
			digits = strconv.AppendFloat(digits[:0], x, 'e', -1, 32)
			if spelled, ok := textform.ParseFloat(digits, 64); ok && math.Float32bits(float32(spelled)) == math.Float32bits(float32(x)) {
				values[i] = spelled
			}
		}
	}
	return blanked(values, v)
}

// texts returns the printed values, as parts of one string.
func texts(v *vector.Vector) []string {
	write, ends := textform.NewAppender(v.Type), make([]int, v.Len)
	printed := make([]byte, 0, 16*v.Len)
	for i := range ends {
		if !v.IsNull(i) {
			printed = write(printed, v, i)
		}
		ends[i] = len(printed)
	}
	all, values, start := string(printed), make([]string, v.Len), 0
	for i, end := range ends {
		values[i], start = all[start:end], end
	}
	return values
}

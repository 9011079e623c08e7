package rowset

import (
	"errors"
	"fmt"

	"github.com/beltran/gohive/hiveserver"

	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Decode resets batch, whose types came from Columns, to the rows that a server sent.
func Decode(rows *hiveserver.TRowSet, batch *vector.Batch) error {
	if rows != nil && (len(rows.Rows) > 0 || len(rows.BinaryColumns) > 0) {
		return errors.New("the server sends rows in a form that hivelite does not read; turn hive.server2.thrift.resultset.serialize.in.tasks off")
	}
	if rows == nil || len(rows.Columns) == 0 {
		batch.Reset(0)
		return nil
	}
	if len(rows.Columns) != len(batch.Columns) {
		return fmt.Errorf("the server sent %d columns, and described %d", len(rows.Columns), len(batch.Columns))
	}
	for c, v := range batch.Columns {
		if !decodeColumn(rows.Columns[c], v) || v.Len != batch.Columns[0].Len {
			return fmt.Errorf("column %d from the server does not hold a %s for each row", c+1, v.Type)
		}
	}
	batch.Len = batch.Columns[0].Len
	return nil
}

func decodeColumn(column *hiveserver.TColumn, v *vector.Vector) bool {
	switch t := v.Type; {
	case t.Kind == types.KindBoolean && column.BoolVal != nil:
		reset(v, len(column.BoolVal.Values), column.BoolVal.Nulls)
		copy(v.Bools, column.BoolVal.Values)
	case t.Kind == types.KindTinyInt && column.ByteVal != nil:
		setIntegers(v, column.ByteVal.Values, column.ByteVal.Nulls)
	case t.Kind == types.KindSmallInt && column.I16Val != nil:
		setIntegers(v, column.I16Val.Values, column.I16Val.Nulls)
	case t.Kind == types.KindInt && column.I32Val != nil:
		setIntegers(v, column.I32Val.Values, column.I32Val.Nulls)
	case t.Kind == types.KindBigInt && column.I64Val != nil:
		setIntegers(v, column.I64Val.Values, column.I64Val.Nulls)
	case t.IsFloating() && column.DoubleVal != nil:
		reset(v, len(column.DoubleVal.Values), column.DoubleVal.Nulls)
		for i, x := range column.DoubleVal.Values {
			v.Floats[i] = textform.RoundFloat(x, t.Bits())
		}
	case v.Layout() == types.LayoutBytes && column.BinaryVal != nil:
		reset(v, len(column.BinaryVal.Values), column.BinaryVal.Nulls)
		for i, value := range column.BinaryVal.Values {
			v.SetBytes(i, value)
		}
	case v.Layout() == types.LayoutBytes && column.StringVal != nil:
		reset(v, len(column.StringVal.Values), column.StringVal.Nulls)
		for i, value := range column.StringVal.Values {
			v.SetText(i, value)
		}
	case t.Kind == types.KindDecimal && column.StringVal != nil:
		text := vector.New(types.String)
		decodeColumn(column, text)
		reset(v, text.Len, column.StringVal.Nulls)
		return len(textform.NewParser(t)(text.Data, text.Spans, v, nil)) == 0
	default:
		return false
	}
	return true
}

// reset gives v n rows. The bit set may stop short: the rows past it are not NULL.
func reset(v *vector.Vector, n int, nulls []byte) {
	v.Reset(n)
	for i := range min(n, 8*len(nulls)) {
		if nulls[i/8]>>(i%8)&1 != 0 {
			v.SetNull(i)
		}
	}
}

func setIntegers[T int8 | int16 | int32 | int64](v *vector.Vector, values []T, nulls []byte) {
	reset(v, len(values), nulls)
	for i, x := range values {
		v.Ints[i] = int64(x)
	}
}

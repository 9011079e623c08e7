package rcfile

import (
	"math"

	"hivelite/internal/decimal"
	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/lines"
	"hivelite/internal/serde/writable"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// binaryCells is LazyBinaryColumnarSerDe. An empty cell is NULL. Other values are so:
//
//	boolean, tinyint, smallint, float, double  1, 1, 2, 4 and 8 bytes, big-endian
//	int, bigint, date  vlong
//	decimal    vlong scale, text of the big-endian unscaled value
//	timestamp  int of a flag and 31 bits of seconds; if flagged, vlong of the nanoseconds' digits
//	           reversed; if that is negated, vlong of the other bits of seconds
//	string     its bytes, after their vlong size unless it is a whole cell
//	array, map vlong count, a bit for each element (or key and value) that is not NULL, those
//	struct     for each 8 fields, a bit for each that is not NULL, those
//
// A nested value has its size before it as an int, unless it is a whole cell.
type binaryCells struct{ schema serde.Schema }

// emptyString stands for an empty string in a cell, being no character of UTF-8.
const emptyString = "\xbf"

const secondsBits = 31

// valueDecoder reads one value into a row of out.
type valueDecoder func(c *binfile.Cursor, out *vector.Vector, row int)

func (b binaryCells) newDecoder(column int) cellDecoder {
	declared := b.schema.Columns[column]
	decode, clock := newValueDecoder(declared.Type, true), binfile.NewClock(b.schema.Zone, binfile.OldJava())
	c := new(binfile.Cursor)
	return func(data []byte, cells []vector.Span, out *vector.Vector, _ *lines.Flaws) error {
		binfile.ResetOver(out, len(cells), data)
		for row, cell := range cells {
			if cell.Len == 0 {
				out.SetNull(row)
				continue
			}
			c.Data, c.At = data[:cell.Off+cell.Len], int(cell.Off)
			if decode(c, out, row); c.Failed || c.Left() > 0 && declared.Type.Kind != types.KindStruct {
				return diag.Errorf(diag.Execution, "column %s holds a value that is not a binary %s", declared.Name, declared.Type).
					WithHint("if the file's values are text, declare ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe'")
			}
		}
		finish(out, clock)
		return nil
	}
}

// finish does what is quicker a vector at a time.
func finish(v *vector.Vector, clock *binfile.Clock) {
	switch v.Type.Kind {
	case types.KindChar, types.KindVarchar:
		textform.FitLengths(v)
	case types.KindDate:
		clock.Dates(v.Ints)
	case types.KindTimestamp:
		clock.Times(v.Wides)
	}
	for _, child := range v.Children {
		finish(child, clock)
	}
}

// newValueDecoder returns the decoder of a type. With whole, a value takes up all that the cursor has left.
func newValueDecoder(t types.Type, whole bool) valueDecoder {
	switch t.Kind {
	case types.KindBoolean:
		return func(c *binfile.Cursor, out *vector.Vector, row int) { out.Bools[row] = c.Byte() != 0 }
	case types.KindTinyInt:
		return func(c *binfile.Cursor, out *vector.Vector, row int) { out.Ints[row] = int64(int8(c.Byte())) }
	case types.KindSmallInt:
		return func(c *binfile.Cursor, out *vector.Vector, row int) { out.Ints[row] = int64(int16(c.BigEndian(2))) }
	case types.KindInt, types.KindDate:
		return func(c *binfile.Cursor, out *vector.Vector, row int) { out.Ints[row] = int64(int32(writable.Read(c))) }
	case types.KindBigInt:
		return func(c *binfile.Cursor, out *vector.Vector, row int) { out.Ints[row] = writable.Read(c) }
	case types.KindFloat:
		return func(c *binfile.Cursor, out *vector.Vector, row int) {
			out.Floats[row] = float64(math.Float32frombits(uint32(c.BigEndian(4))))
		}
	case types.KindDouble:
		return func(c *binfile.Cursor, out *vector.Vector, row int) {
			out.Floats[row] = math.Float64frombits(c.BigEndian(8))
		}
	case types.KindDecimal:
		return decodeDecimal
	case types.KindTimestamp:
		return decodeTimestamp
	case types.KindArray, types.KindMap, types.KindStruct:
		return newNestedDecoder(t, whole)
	}
	if !whole {
		return func(c *binfile.Cursor, out *vector.Vector, row int) { out.Spans[row] = c.Span(writable.Read(c)) }
	}
	return func(c *binfile.Cursor, out *vector.Vector, row int) {
		if out.Spans[row] = c.Span(int64(c.Left())); t.Kind == types.KindString && string(out.Bytes(row)) == emptyString {
			out.Spans[row].Len = 0
		}
	}
}

func decodeDecimal(c *binfile.Cursor, out *vector.Vector, row int) {
	scale, unscaled := writable.Read(c), writable.ReadText(c)
	if scale < -types.MaxPrecision || scale > 2*types.MaxPrecision || len(unscaled) > 16 {
		c.Fail()
		return
	}
	x, ok := decimal.Convert(binfile.DecodeUnscaled(unscaled), int(scale), out.Type)
	if out.SetDecimal(row, x); !ok {
		out.SetNull(row)
	}
}

func decodeTimestamp(c *binfile.Cursor, out *vector.Vector, row int) {
	first := int64(c.BigEndian(4))
	seconds, reversed := first&(1<<secondsBits-1), int64(0)
	if first != seconds {
		if reversed = writable.Read(c); reversed < 0 {
			reversed, seconds = ^reversed, seconds|writable.Read(c)<<secondsBits
		}
	}
	out.Wides[row] = types.Wide{Hi: seconds, Lo: uint64(reverseDigits(reversed))}
}

// reverseDigits reverses the nine digits of a count of nanoseconds, which makes a round one small.
func reverseDigits(x int64) (reversed int64) {
	if x == 0 {
		return 0
	}
	for range 9 {
		reversed, x = reversed*10+x%10, x/10
	}
	return reversed
}

func newNestedDecoder(t types.Type, whole bool) valueDecoder {
	var parts []valueDecoder
	for _, part := range t.Fields {
		parts = append(parts, newValueDecoder(part.Type, false))
	}
	decode := decodeList
	if t.Kind == types.KindStruct {
		decode = decodeStruct
	}
	return func(c *binfile.Cursor, out *vector.Vector, row int) {
		data := c.Data
		if !whole {
			body := c.Span(writable.ReadInt(c))
			c.Data, c.At = data[:body.Off+body.Len], int(body.Off)
		}
		decode(c, parts, out, row)
		c.Data, c.At = data, len(c.Data)
	}
}

// decodeStruct makes the fields that a value is too short for NULL, and leaves any that it has over.
func decodeStruct(c *binfile.Cursor, parts []valueDecoder, out *vector.Vector, row int) {
	var present byte
	for f, decode := range parts {
		if present >>= 1; f%8 == 0 && c.Left() > 0 {
			present = c.Byte()
		}
		if present&1 == 0 {
			out.Children[f].SetNull(row)
		} else {
			decode(c, out.Children[f], row)
		}
	}
}

func decodeList(c *binfile.Cursor, parts []valueDecoder, out *vector.Vector, row int) {
	count := int(int32(writable.Read(c)))
	present := c.Bytes(int64(count*len(parts)+7) / 8)
	if count < 0 || c.Failed {
		c.Fail()
		return
	}
	from := out.Children[0].Len
	out.SetRange(row, from, from+count)
	for _, child := range out.Children {
		child.Extend(count)
	}
	for i := range count {
		for p, decode := range parts {
			if bit := i*len(parts) + p; present[bit/8]>>(bit%8)&1 == 0 {
				out.Children[p].SetNull(from + i)
			} else {
				decode(c, out.Children[p], from+i)
			}
		}
	}
}

package textform

import (
	"unicode/utf8"

	"hivelite/internal/decimal"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Parser reads field i of data into row i of out, which has been Reset to len(fields) rows. Rows that
// are already NULL stay so. Any other row that cannot be read becomes NULL and is appended to failed,
// which is returned. Strings and binary values are not decoded, never fail, and borrow data.
type Parser func(data []byte, fields []vector.Span, out *vector.Vector, failed []int32) []int32

// NewParser returns the parser of a primitive type, with the rules for a text file.
func NewParser(t types.Type) Parser {
	switch t.Kind {
	case types.KindBoolean:
		return ParserOf(vector.Bools, ParseBool)
	case types.KindTinyInt, types.KindSmallInt, types.KindInt, types.KindBigInt:
		return parseInts
	case types.KindFloat, types.KindDouble:
		bitSize := t.Bits()
		return ParserOf(vector.Floats, func(b []byte) (float64, bool) { return ParseFloat(b, bitSize) })
	case types.KindDecimal:
		return decimalParser(t, ParseDecimal)
	case types.KindDate:
		return ParserOf(vector.Ints, ParseDate)
	case types.KindTimestamp:
		return ParserOf(vector.Wides, ParseTimestamp)
	case types.KindYearMonth:
		return ParserOf(vector.Ints, func(b []byte) (int64, bool) { return ParseYearMonth(Trim(b)) })
	case types.KindDayTime:
		return ParserOf(vector.Wides, func(b []byte) (types.Wide, bool) { return ParseDayTime(Trim(b)) })
	case types.KindString, types.KindVarchar, types.KindChar, types.KindBinary:
		return parseStrings
	default:
		return ParserOf(vector.Bools, func([]byte) (bool, bool) { return false, false })
	}
}

// NewCastParser is NewParser with the rules of CAST.
func NewCastParser(t types.Type) Parser {
	switch t.Kind {
	case types.KindBoolean:
		return ParserOf(vector.Bools, func(b []byte) (bool, bool) { return len(b) != 0, true })
	case types.KindDecimal:
		return decimalParser(t, CastDecimal)
	case types.KindDate:
		return ParserOf(vector.Ints, CastDate)
	case types.KindTimestamp:
		return ParserOf(vector.Wides, CastTimestamp)
	default:
		return NewParser(t)
	}
}

func fail(out *vector.Vector, i int, failed []int32) []int32 {
	if out.IsNull(i) {
		return failed
	}
	out.SetNull(i)
	return append(failed, int32(i))
}

// ParserOf returns the Parser that calls parse for each field, and stores its results in values(out).
func ParserOf[T any](values func(*vector.Vector) []T, parse func([]byte) (T, bool)) Parser {
	return func(data []byte, fields []vector.Span, out *vector.Vector, failed []int32) []int32 {
		results := values(out)[:len(fields)]
		data = data[:len(data):len(data)]
		for i, f := range fields {
			var ok bool
			if results[i], ok = parse(data[f.Off : f.Off+f.Len]); !ok {
				failed = fail(out, i, failed)
			}
		}
		return failed
	}
}

// lastWord returns the field's characters less '0' each, moved to the end of a word, if it has one to
// eight of them. Otherwise the word is not all digits.
func lastWord(data []byte, f vector.Span) uint64 {
	if f.Len-1 >= 8 || int(f.Off)+8 > len(data) {
		return ^uint64(0)
	}
	return (loadWord(data[f.Off:]) ^ zeros) << ((64 - 8*f.Len) & 63)
}

func parseInts(data []byte, fields []vector.Span, out *vector.Vector, failed []int32) []int32 {
	results, bitSize := out.Ints[:len(fields)], out.Type.Bits()
	limit := uint64(1)<<(bitSize-1) - 1
	for i, f := range fields {
		w := lastWord(data, f)
		x := int64(joinDigits(w))
		if nonDigits(w) != 0 || uint64(x) > limit {
			var ok bool
			if x, ok = ParseInt(data[f.Off:f.Off+f.Len], bitSize); !ok {
				failed = fail(out, i, failed)
			}
		}
		results[i] = x
	}
	return failed
}

func decimalParser(t types.Type, parse func(b []byte, precision, scale int) (types.Wide, bool)) Parser {
	precision, scale := t.Precision, t.Scale
	if t.Layout() == types.LayoutWide {
		return ParserOf(vector.Wides, func(b []byte) (types.Wide, bool) { return parse(b, precision, scale) })
	}
	// Most fields are short, and have the point where the type has it. One that does not fails the
	// test of its digits, as does every field if the scale leaves the point outside the word.
	var point, pointMask, whole uint64
	limit := uint64(decimal.Pow10(precision))
	if scale >= 8 {
		limit = 0
	} else if scale > 0 {
		place := 8 * (7 - scale)
		point, pointMask, whole = ('.'^'0')<<place, 0xff<<place, 1<<place-1
	}
	return func(data []byte, fields []vector.Span, out *vector.Vector, failed []int32) []int32 {
		results := out.Ints[:len(fields)]
		data = data[:len(data):len(data)]
		for i, f := range fields {
			w := lastWord(data, f) ^ point
			x := joinDigits(w&whole<<8 | w&^whole)
			if nonDigits(w)|w&pointMask != 0 || x >= limit {
				wide, ok := parse(data[f.Off:f.Off+f.Len], precision, scale)
				if x = wide.Lo; !ok {
					x, failed = 0, fail(out, i, failed)
				}
			}
			results[i] = int64(x)
		}
		return failed
	}
}

func parseStrings(data []byte, fields []vector.Span, out *vector.Vector, failed []int32) []int32 {
	out.Borrow(data)
	copy(out.Spans, fields)
	FitLengths(out)
	return failed
}

// FitLengths shortens the spans of a char or varchar vector to the length of its type, and drops the
// trailing spaces of a char. It leaves other types as they are.
func FitLengths(v *vector.Vector) {
	length, isChar := v.Type.Length, v.Type.Kind == types.KindChar
	if length == 0 {
		return
	}
	for i, s := range v.Spans {
		if int(s.Len) > length {
			s.Len = uint32(prefixLength(v.Bytes(i), length))
		}
		for isChar && s.Len > 0 && v.Data[s.Off+s.Len-1] == ' ' {
			s.Len--
		}
		v.Spans[i].Len = s.Len
	}
}

// prefixLength returns how many bytes the first n characters of b take.
func prefixLength(b []byte, n int) int {
	for i, c := range b {
		if utf8.RuneStart(c) {
			if n == 0 {
				return i
			}
			n--
		}
	}
	return len(b)
}

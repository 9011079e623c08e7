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
// A Parser is for one goroutine.
type Parser func(data []byte, fields []vector.Span, out *vector.Vector, failed []int32) []int32

// NewParser returns the parser of a primitive type, with the rules for a text file.
func NewParser(t types.Type) Parser {
	switch t.Kind {
	case types.KindBoolean:
		return ParserOf(vector.Bools, ParseBool)
	case types.KindTinyInt, types.KindSmallInt, types.KindInt, types.KindBigInt:
		bitSize := t.Bits()
		return parserOfWords(0, 1<<(bitSize-1), func(b []byte) (int64, bool) { return ParseInt(b, bitSize) })
	case types.KindFloat, types.KindDouble:
		bitSize := t.Bits()
		return ParserOf(vector.Floats, func(b []byte) (float64, bool) { return ParseFloat(b, bitSize) })
	case types.KindDecimal:
		return decimalParser(t, ParseDecimal)
	case types.KindDate:
		return dateParser(ParseDate)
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
		return dateParser(CastDate)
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
//
//go:noinline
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

// parserOfWords returns the parser of exact numbers below limit, which calls parse for those that are not plain.
//
//go:noinline
func parserOfWords(scale int, limit uint64, parse func([]byte) (int64, bool)) Parser {
	shape := shapeOf(scale)
	shape.limit = min(shape.limit, limit)
	return func(data []byte, fields []vector.Span, out *vector.Vector, failed []int32) []int32 {
		results := out.Ints[:len(fields)]
		if !parseWords(results, data, fields, &shape) {
			return failed
		}
		data = data[:len(data):len(data)]
		for i, x := range results {
			if x != notPlain {
				continue
			}
			var ok bool
			if results[i], ok = parse(fields[i].In(data)); !ok {
				results[i], failed = 0, fail(out, i, failed)
			}
		}
		return failed
	}
}

func decimalParser(t types.Type, parse func(b []byte, precision, scale int) (types.Wide, bool)) Parser {
	precision, scale := t.Precision, t.Scale
	if t.Layout() == types.LayoutWide {
		return ParserOf(vector.Wides, func(b []byte) (types.Wide, bool) { return parse(b, precision, scale) })
	}
	return parserOfWords(scale, uint64(decimal.Pow10(precision)), func(b []byte) (int64, bool) {
		x, ok := parse(b, precision, scale)
		return int64(x.Lo), ok
	})
}

// dateParser returns a parser that calls parse only for a date that it has not just met, since those in a column are mostly few.
//
//go:noinline
func dateParser(parse func([]byte) (int64, bool)) Parser {
	type parsedDate struct {
		text [dateLength]byte
		met  bool
		days int32
	}
	var memo []parsedDate
	return func(data []byte, fields []vector.Span, out *vector.Vector, failed []int32) []int32 {
		memo = dateMemo(memo, len(fields))
		known, results := memo, out.Ints[:len(fields)]
		for i, f := range fields {
			text, date := f.In(data), (*parsedDate)(nil)
			if len(text) == dateLength {
				if date = &known[loadWord(text[2:])*stir>>(64-knownDateBits)&uint64(len(known)-1)]; date.text == [dateLength]byte(text) && date.met {
					results[i] = int64(date.days)
					continue
				}
			}
			var ok bool
			if results[i], ok = parse(text); !ok {
				failed = fail(out, i, failed)
			} else if date != nil {
				*date = parsedDate{[dateLength]byte(text), true, int32(results[i])}
			}
		}
		return failed
	}
}

// stir is an arbitrary odd number, whose product with a word has all of that word's bits in its top ones.
const stir = 0x9e3779b97f4a7c15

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

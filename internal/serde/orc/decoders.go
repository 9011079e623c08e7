package orc

import (
	"math"
	"strconv"

	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/columnar"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// start opens the streams of a column in the open stripe.
func (r *reader) start(c *column) error {
	s := &r.stripe
	stored, err := s.column(c.node.id)
	if err != nil {
		return err
	}
	c.present = nil
	if stored.extents[presentStream].size > 0 {
		c.present = s.bits(stored, presentStream)
	}
	switch c.node.Kind {
	case types.KindStruct:
	case types.KindArray, types.KindMap:
		c.decoder = listDecoder(s, stored)
	case types.KindBoolean:
		c.decoder = booleanDecoder(s, stored)
	case types.KindTinyInt:
		c.decoder = tinyIntDecoder(s, stored)
	case types.KindSmallInt, types.KindInt, types.KindBigInt:
		c.decoder = integerDecoder(s, stored, func([]int64) {})
	case types.KindDate:
		c.decoder = integerDecoder(s, stored, r.clock("UTC").Dates)
	case types.KindFloat, types.KindDouble:
		c.decoder = floatDecoder(s, stored, c.node.Bits()/8)
	case types.KindDecimal:
		c.decoder = decimalDecoder(s, stored)
	case types.KindTimestamp:
		c.decoder = r.timestampDecoder(stored, c.node.orcKind == instantKind)
	default:
		if stored.encoding&dictionaryFlag != 0 {
			c.decoder, err = dictionaryDecoder(s, stored, c.values.Type, c.node.Kind == types.KindChar)
		} else {
			c.decoder = stringDecoder(s, stored, c.node.Kind == types.KindChar)
		}
	}
	return err
}

// dense returns a decoder, given a function that sets the first n rows of out.
func dense(decode func(out *vector.Vector, n int) error, seekers ...seeker) decoder {
	return decoder{seekers: seekers, decode: func(out *vector.Vector, present int) error {
		err := decode(out, present)
		columnar.Spread(out, present)
		return err
	}}
}

func listDecoder(s *stripe, c *stripeColumn) decoder {
	lengths := &lengthDecoder{intDecoder: openInts[int64](s, c, lengthStream, false)}
	return dense(func(out *vector.Vector, n int) error {
		_, err := lengths.readSpans(out.Spans[:n])
		return err
	}, lengths)
}

func booleanDecoder(s *stripe, c *stripeColumn) decoder {
	data := s.bits(c, dataStream)
	return dense(func(out *vector.Vector, n int) error {
		_, err := data.read(out.Bools[:n], true)
		return err
	}, data)
}

func tinyIntDecoder(s *stripe, c *stripeColumn) decoder {
	data := &byteDecoder{stream: s.stream(c, dataStream)}
	return dense(func(out *vector.Vector, n int) error {
		src, err := data.next(n)
		for i, b := range src {
			out.Ints[i] = int64(int8(b))
		}
		return err
	}, data)
}

func integerDecoder(s *stripe, c *stripeColumn, adjust func([]int64)) decoder {
	data := openInts[int64](s, c, dataStream, true)
	return dense(func(out *vector.Vector, n int) error {
		err := data.read(out.Ints[:n])
		adjust(out.Ints[:n])
		return err
	}, data)
}

func floatDecoder(s *stripe, c *stripeColumn, size int) decoder {
	data := s.stream(c, dataStream)
	return dense(func(out *vector.Vector, n int) error {
		src, err := data.take(n * size)
		if size == 4 {
			binfile.DecodeFloats(src, out)
		} else {
			binfile.DecodeDoubles(src, out)
		}
		if size == 4 && out.Type.Kind == types.KindDouble {
			widenFloats(out.Floats[:n])
		}
		return err
	}, data)
}

// widenFloats changes each float to the double that is printed the same, as ORC's Java reader does.
func widenFloats(values []float64) {
	var text [32]byte
	for i, x := range values {
		values[i], _ = strconv.ParseFloat(string(strconv.AppendFloat(text[:0], x, 'g', -1, 32)), 64)
	}
}

func stringDecoder(s *stripe, c *stripeColumn, padded bool) decoder {
	data := s.stream(c, dataStream)
	lengths := &lengthDecoder{intDecoder: openInts[int64](s, c, lengthStream, false)}
	return dense(func(out *vector.Vector, n int) error {
		total, err := lengths.readSpans(out.Spans[:n])
		if err != nil {
			return err
		}
		return borrowStrings(out, out.Spans[:n], data, total, padded)
	}, data, lengths)
}

// borrowStrings points out at the next bytes of data. If they are padded, it cuts the spaces off spans.
func borrowStrings(out *vector.Vector, spans []vector.Span, data *stream, total int, padded bool) error {
	text, err := data.take(total)
	if err != nil {
		return err
	}
	out.Borrow(text)
	for i := 0; padded && i < len(spans); i++ {
		for s := &spans[i]; s.Len > 0 && text[s.Off+s.Len-1] == ' '; {
			s.Len--
		}
	}
	return nil
}

func dictionaryDecoder(s *stripe, c *stripeColumn, t types.Type, padded bool) (decoder, error) {
	dictionary, err := readDictionary(s, c, t, padded)
	if err != nil {
		return decoder{}, err
	}
	codes := openInts[int32](s, c, dataStream, false)
	return decoder{seekers: []seeker{codes}, decode: func(out *vector.Vector, present int) error {
		if present == 0 {
			out.ResetNull(out.Len)
			return nil
		}
		out.Codes = vector.Resize(out.Codes, out.Len)
		if err := codes.read(out.Codes[:present]); err != nil {
			return err
		}
		columnar.SpreadSlice(out.Codes, out.Nulls, present)
		return columnar.Lookup(out, dictionary)
	}}, nil
}

func readDictionary(s *stripe, c *stripeColumn, t types.Type, padded bool) (*vector.Dictionary, error) {
	data := s.stream(c, dictionaryStream)
	text, err := data.peek(math.MaxInt32)
	if err != nil {
		return nil, err
	}
	// The entries differ, so only one can be empty.
	if c.dictionarySize > int64(len(text))+1 {
		return nil, errShortStream()
	}
	values := vector.New(t)
	values.ResetOver(int(c.dictionarySize), nil)
	lengths := lengthDecoder{intDecoder: openInts[int64](s, c, lengthStream, false)}
	total, err := lengths.readSpans(values.Spans)
	if err != nil {
		return nil, err
	}
	return &vector.Dictionary{Values: values}, borrowStrings(values, values.Spans, data, total, padded)
}

package pattern

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"hivelite/internal/function"
	"hivelite/internal/javaregex"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// appendParts appends the parts of whole, which is in data, that lie between matches. It stops at
// the first match if once is set. As in Java, an empty match at the start splits nothing off.
func appendParts(parts []vector.Span, m *javaregex.Matcher, data []byte, whole vector.Span, once bool) ([]vector.Span, error) {
	text, start := whole.In(data), 0
	if literal := m.Pattern().Literal(); len(literal) == 1 {
		if !once {
			return appendPartsAtByte(parts, literal[0], data, whole), nil
		}
		if at := bytes.IndexByte(text, literal[0]); at >= 0 {
			parts, start = append(parts, whole.Part(0, at)), at+1
		}
		return append(parts, whole.Part(start, len(text))), nil
	}
	found, err := m.Find(text)
	for ; found; found, err = m.Next() {
		if from, to := m.Group(0); to > 0 {
			if parts, start = append(parts, whole.Part(start, from)), to; once {
				break
			}
		}
	}
	return append(parts, whole.Part(start, len(text))), err
}

// appendPartsAtByte marks the separators in a block of bytes before it visits them. Parts are mostly too
// short for IndexByte to pay, and each loop whose length varies costs a mispredicted branch.
func appendPartsAtByte(parts []vector.Span, separator byte, data []byte, whole vector.Span) []vector.Span {
	const eachByte, lowBits = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	const block, gather = 32, 0x0002040810204081 // which multiplies the high bits of a word into its top byte
	start, end := whole.Off, whole.Off+whole.Len
	pos := start
	for ; pos < end && int(pos)+block <= len(data); pos += block {
		var marks uint64
		for k, text := 0, (*[block]byte)(data[pos:]); k < block; k += 8 {
			w := binary.LittleEndian.Uint64(text[k:]) ^ uint64(separator)*eachByte
			marks |= ^(w&lowBits + lowBits | w | lowBits) * gather >> 56 << k
		}
		for marks &^= ^uint64(0) << (end - pos); marks != 0; marks &= marks - 1 {
			at := pos + uint32(bits.TrailingZeros64(marks))
			parts, start = append(parts, vector.Span{Off: start, Len: at - start}), at+1
		}
	}
	for ; pos < end; pos++ {
		if data[pos] == separator {
			parts, start = append(parts, vector.Span{Off: start, Len: pos - start}), pos+1
		}
	}
	return append(parts, vector.Span{Off: start, Len: end - start})
}

func newSplitKernel() kernel.Func {
	split := function.EachRowWith(1, newMatcher, func(m *javaregex.Matcher, args []*vector.Vector, out *vector.Vector, i int) (err error) {
		parts := out.Children[0]
		parts.Spans, err = appendParts(parts.Spans, m, args[0].Data, args[0].Spans[i], false)
		out.SetRange(i, parts.Len, len(parts.Spans))
		parts.Len = len(parts.Spans)
		return err
	})
	return func(args []*vector.Vector, out *vector.Vector) error {
		out.Children[0].Borrow(args[0].Data)
		return split(args, out)
	}
}

func bindStrToMap(c function.Call) (kernel.Scalar, error) {
	bound, err := function.Fixed(types.Map(types.String, types.String), func() kernel.Func {
		s := &mapSplitter{pairs: function.NewCompiled(newMatcher), within: function.NewCompiled(newMatcher)}
		split := function.EachRow(s.splitRow)
		return func(args []*vector.Vector, out *vector.Vector) error {
			out.Children[0].Borrow(args[0].Data)
			out.Children[1].Borrow(args[0].Data)
			return split(args, out)
		}
	}, types.String)(c)
	bound.SeesNulls = true
	return bound, err
}

// mapSplitter is the state of a str_to_map kernel.
type mapSplitter struct {
	pairs, within *function.Compiled[*javaregex.Matcher]
	parts, halves []vector.Span
}

func separator(cache *function.Compiled[*javaregex.Matcher], args []*vector.Vector, arg, i int) (*javaregex.Matcher, error) {
	if arg < len(args) && !args[arg].IsNull(i) {
		return cache.Get(args[arg].Bytes(i))
	}
	return cache.Get([]byte{",:"[arg-1]})
}

func (s *mapSplitter) splitRow(args []*vector.Vector, out *vector.Vector, i int) error {
	text, keys, values := args[0], out.Children[0], out.Children[1]
	if text.IsNull(i) {
		return nil
	}
	pairs, err := separator(s.pairs, args, 1, i)
	if err != nil {
		return err
	}
	within, err := separator(s.within, args, 2, i)
	if err != nil {
		return err
	}
	if s.parts, err = appendParts(s.parts[:0], pairs, text.Data, text.Spans[i], false); err != nil {
		return err
	}
	for text.Spans[i].Len > 0 && len(s.parts) > 0 && s.parts[len(s.parts)-1].Len == 0 {
		s.parts = s.parts[:len(s.parts)-1]
	}
	first := keys.Len
	for _, pair := range s.parts {
		if s.halves, err = appendParts(s.halves[:0], within, text.Data, pair, true); err != nil {
			return err
		}
		at, key := first, s.halves[0].In(text.Data)
		for at < keys.Len && !bytes.Equal(keys.Bytes(at), key) {
			at++
		}
		if at == keys.Len {
			keys.Extend(1)
			values.Extend(1)
		}
		keys.Spans[at], values.Spans[at] = s.halves[0], s.halves[len(s.halves)-1]
		values.NullMask()[at] = len(s.halves) == 1
	}
	out.SetRange(i, first, keys.Len)
	return nil
}

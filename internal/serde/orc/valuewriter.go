package orc

import (
	"bytes"
	"slices"

	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/columnar"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// valueWriter encodes the values of one column after another. It ends a run wherever a group of
// rows does, so that no position lies within one.
type valueWriter struct {
	first, second, third *sink
	behind               int64 // seconds by which the stripe's zone is behind UTC

	ints              intEncoder
	bits              bitBuffer
	dictionary        columnar.DictionaryBuilder
	numbers, numbers2 []int64
	bytes             []byte
}

// written is a stream that is ready to be finished.
type written struct {
	kind streamKind
	sink *sink
}

// writeValues encodes groups that hold no NULLs, and adds to their positions and summaries. It
// returns the column's encoding and its streams.
func (w *valueWriter) writeValues(t types.Type, groups []group) (builder, []written) {
	w.first.reset()
	w.second.reset()
	if t.Kind == types.KindChar {
		padGroups(groups)
	}
	if t.IsText() {
		if size := w.writeCoded(groups); size > 0 {
			return builder(nil).uint(encodingKind, dictionaryFlag|version2Flag).size(encodingDictionarySize, size),
				[]written{{dataStream, w.first}, {lengthStream, w.second}, {dictionaryStream, w.third}}
		}
	}
	encoding, streams := uint64(version2Flag), []written{{dataStream, w.first}}
	switch {
	case t.Kind == types.KindStruct:
		encoding, streams = 0, nil
	case t.Kind == types.KindBoolean, t.Kind == types.KindTinyInt, t.IsFloating():
		encoding = 0
	case t.Kind == types.KindDecimal, t.Kind == types.KindTimestamp:
		streams = append(streams, written{secondaryStream, w.second})
	case t.Layout() == types.LayoutBytes:
		streams = append(streams, written{lengthStream, w.second})
	case t.Layout() == types.LayoutList:
		streams[0].kind = lengthStream
	}
	if t.Kind == types.KindBoolean {
		w.writeBits(groups, func(v *vector.Vector) { w.bits.add(v.Bools, true) })
	}
	for i := range groups {
		g := &groups[i]
		for _, v := range g.runs {
			g.add(v)
		}
		if t.Kind != types.KindBoolean && t.Kind != types.KindStruct {
			w.writeGroup(t, g)
		}
	}
	return builder(nil).uint(encodingKind, encoding), streams
}

func (w *valueWriter) writeGroup(t types.Type, g *group) {
	w.numbers, w.numbers2, w.bytes = w.numbers[:0], w.numbers2[:0], w.bytes[:0]
	switch {
	case t.IsFloating():
		w.writeRaw(g, binfile.AppendFloats)
	case t.Kind == types.KindDecimal:
		w.writeRaw(g, appendDecimals)
		w.numbers = vector.Resize(w.numbers, int(g.count))
		fillSteps(w.numbers, int64(t.Scale), 0)
		w.writeInts(w.second, g, w.numbers, true)
	case t.Kind == types.KindTimestamp:
		for _, v := range g.runs {
			w.numbers, w.numbers2 = splitTimestamps(w.numbers, w.numbers2, v.Wides, w.behind)
		}
		w.writeInts(w.first, g, w.numbers, true)
		w.writeInts(w.second, g, w.numbers2, false)
	case t.Kind == types.KindTinyInt:
		for _, v := range g.runs {
			for _, x := range v.Ints {
				w.bytes = append(w.bytes, byte(x))
			}
		}
		g.positions = append(w.first.appendPosition(g.positions), 0)
		w.first.plain = appendByteRuns(w.first.plain, w.bytes)
	case t.Layout() == types.LayoutBytes:
		w.writeRaw(g, appendStrings)
		w.writeInts(w.second, g, w.lengths(g.runs...), false)
	case t.Layout() == types.LayoutList:
		w.writeInts(w.first, g, w.lengths(g.runs...), false)
	default:
		for _, v := range g.runs {
			w.numbers = append(w.numbers, v.Ints...)
		}
		w.writeInts(w.first, g, w.numbers, true)
	}
}

// writeRaw writes the values of a group to the first stream, with no runs.
func (w *valueWriter) writeRaw(g *group, appendValues func([]byte, *vector.Vector) []byte) {
	g.positions = w.first.appendPosition(g.positions)
	for _, v := range g.runs {
		w.first.plain = appendValues(w.first.plain, v)
		w.first.flush()
	}
}

func (w *valueWriter) writeInts(s *sink, g *group, values []int64, signed bool) {
	g.positions = append(s.appendPosition(g.positions), 0)
	w.ints.signed = signed
	s.plain = w.ints.append(s.plain, values)
}

// writeBits writes to the first stream the bits that add gives for each run. A group starts within
// a byte, so its position also counts the bits to pass over.
func (w *valueWriter) writeBits(groups []group, add func(*vector.Vector)) {
	w.first.reset()
	w.bits.reset()
	for i := range groups {
		g, start := &groups[i], w.bits.count
		for _, v := range g.runs {
			add(v)
		}
		end := w.bits.count / 8
		if i == len(groups)-1 {
			end = len(w.bits.bytes)
		}
		g.positions = append(w.first.appendPosition(g.positions), 0, uint64(start%8))
		w.first.plain = appendByteRuns(w.first.plain, w.bits.bytes[start/8:end])
	}
}

func (w *valueWriter) lengths(runs ...*vector.Vector) []int64 {
	w.numbers = w.numbers[:0]
	for _, v := range runs {
		for _, span := range v.Spans {
			w.numbers = append(w.numbers, int64(span.Len))
		}
	}
	return w.numbers
}

func appendStrings(dst []byte, v *vector.Vector) []byte {
	for _, s := range v.Spans {
		dst = append(dst, v.Data[s.Off:s.Off+s.Len]...)
	}
	return dst
}

// padGroups pads chars with spaces, as Hive stores them, and expects their statistics to be.
func padGroups(groups []group) {
	for _, g := range groups {
		for i, v := range g.runs {
			padded, pad := vector.New(v.Type), textform.NewAppender(v.Type)
			padded.Reset(v.Len)
			for row := range v.Len {
				padded.SetAppended(row, pad(padded.Data, v, row))
			}
			g.runs[i] = padded
		}
	}
}

// writeCoded writes strings as codes, with their sorted dictionary, and returns its size. If one
// would not pay, it writes nothing and returns 0.
func (w *valueWriter) writeCoded(groups []group) int {
	var runs []*vector.Vector
	for _, g := range groups {
		runs = append(runs, g.runs...)
	}
	distinct, codes := w.dictionary.Build(runs)
	if distinct == nil {
		return 0
	}
	sorted, ranks := sortStrings(distinct)
	for i := range groups {
		g := &groups[i]
		for _, v := range g.runs {
			g.count += int64(v.Len)
		}
		w.numbers = vector.Resize(w.numbers, int(g.count))
		least, greatest, sum := int32(sorted.Len), int32(0), int64(0)
		for i, code := range codes[:g.count] {
			rank := ranks[code]
			w.numbers[i], sum = int64(rank), sum+int64(distinct.Spans[code].Len)
			least, greatest = min(least, rank), max(greatest, rank)
		}
		if g.sum, codes = sum, codes[g.count:]; g.count > 0 {
			g.extremes.Add(sorted.Slice(int(least), int(least)+1))
			g.extremes.Add(sorted.Slice(int(greatest), int(greatest)+1))
		}
		w.writeInts(w.first, g, w.numbers, false)
	}
	w.second.plain = w.ints.append(w.second.plain, w.lengths(sorted))
	w.third.reset()
	w.third.plain = appendStrings(w.third.plain, sorted)
	return sorted.Len
}

// sortStrings returns the strings of v in order, and where each of its rows went.
func sortStrings(v *vector.Vector) (sorted *vector.Vector, ranks []int32) {
	order, ranks := make([]int32, v.Len), make([]int32, v.Len)
	fillSteps(order, 0, 1)
	slices.SortFunc(order, func(a, b int32) int { return bytes.Compare(v.Bytes(int(a)), v.Bytes(int(b))) })
	for rank, row := range order {
		ranks[row] = int32(rank)
	}
	sorted = vector.New(v.Type)
	sorted.Take(v, order)
	return sorted, ranks
}

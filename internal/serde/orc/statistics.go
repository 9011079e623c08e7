package orc

import (
	"bytes"
	"math"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"

	"hivelite/internal/decimal"
	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/columnar"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// The fields of a column's statistics. One of them is a message for the column's kind of type.
const (
	statisticsCount     = 1
	integerStatistics   = 2
	floatStatistics     = 3
	stringStatistics    = 4
	booleanStatistics   = 5
	decimalStatistics   = 6
	dateStatistics      = 7
	binaryStatistics    = 8
	timestampStatistics = 9
	statisticsHasNull   = 10
)

// Versions of Java's writer that mended statistics, and one that broke those of short decimals.
const (
	versionWithGoodMaximums = 1
	versionWithBadDecimals  = 6
	versionWritten          = 7
)

// statisticsFields says where the statistics of a type are: the message, and in it the least value,
// which the greatest follows, and the sum. It gives 0 for what is not kept.
func statisticsFields(t types.Type) (typed, least, sum protowire.Number) {
	switch {
	case t.IsInteger():
		return integerStatistics, 1, 0
	case t.IsFloating():
		return floatStatistics, 1, 0
	case t.IsText():
		return stringStatistics, 1, 3
	case t.Kind == types.KindBoolean:
		return booleanStatistics, 0, 1
	case t.Kind == types.KindBinary:
		return binaryStatistics, 0, 1
	case t.Kind == types.KindDecimal:
		return decimalStatistics, 1, 0
	case t.Kind == types.KindDate:
		return dateStatistics, 1, 0
	case t.Kind == types.KindTimestamp: // in milliseconds; the first two fields depend on the writer's zone
		return timestampStatistics, 3, 0
	default:
		return 0, 0, 0
	}
}

// summary is the statistics of some values of a column.
type summary struct {
	count    int64 // of values that are not NULL
	hasNull  bool
	sum      int64 // of the lengths of strings, or of the booleans that are true
	extremes columnar.Extremes
}

// add takes in values that are not NULL.
func (s *summary) add(v *vector.Vector) {
	s.count += int64(v.Len)
	_, least, sum := statisticsFields(v.Type)
	if least != 0 {
		s.extremes.Add(v)
	}
	if sum == 0 {
		return
	}
	for _, span := range v.Spans {
		s.sum += int64(span.Len)
	}
	for _, b := range v.Bools {
		if b {
			s.sum++
		}
	}
}

func (s *summary) merge(other *summary) {
	s.count, s.hasNull, s.sum = s.count+other.count, s.hasNull || other.hasNull, s.sum+other.sum
	s.extremes.Merge(&other.extremes)
}

func (s *summary) encode(t types.Type) builder {
	b := builder(nil).uint(statisticsCount, uint64(s.count))
	typed, least, sum := statisticsFields(t)
	bounds := s.extremes.Range()
	if bounds == nil && s.count > 0 && t.IsFloating() {
		// There is a NaN. Older readers would take a missing range to mean that all values are NULL.
		bounds = vector.OfFloats(t, math.Inf(-1), math.Inf(1))
	}
	var inner builder
	if bounds != nil {
		inner = appendBound(appendBound(inner, least, bounds, 0), least+1, bounds, 1)
	}
	if t.Kind == types.KindBoolean {
		inner = inner.packed(sum, uint64(s.sum))
	} else if sum != 0 {
		inner = inner.signed(sum, s.sum)
	}
	if typed != 0 {
		b = b.bytes(typed, inner)
	}
	return b.uint(statisticsHasNull, protowire.EncodeBool(s.hasNull))
}

func appendBound(b builder, number protowire.Number, v *vector.Vector, row int) builder {
	switch t := v.Type; {
	case t.IsFloating():
		return b.fixed(number, math.Float64bits(v.Floats[row]))
	case t.IsText():
		return b.bytes(number, v.Bytes(row))
	case t.Kind == types.KindDecimal:
		return b.bytes(number, decimal.Append(nil, v.Decimal(row), t.Scale))
	case t.Kind == types.KindTimestamp:
		return b.signed(number, v.Wides[row].Seconds()*1000+v.Wides[row].Nanos()/nanosPerMilli)
	default:
		return b.signed(number, v.Ints[row])
	}
}

// decodeSummary is the inverse of summary.encode.
func decodeSummary(p *parser, stats message, t types.Type) *summary {
	s := &summary{count: stats.size(statisticsCount), hasNull: stats.uint(statisticsHasNull) != 0}
	typed, _, sum := statisticsFields(t)
	for _, x := range p.numbers(p.parse(stats.bytes(typed)), sum) {
		if s.sum = protowire.DecodeZigZag(x); t.Kind == types.KindBoolean {
			s.sum = int64(x)
		}
	}
	if bounds := decodeRange(p, stats, t); bounds != nil {
		s.extremes.Add(bounds)
	}
	return s
}

// decodeRange returns the least and the greatest value in some statistics, or nil.
func decodeRange(p *parser, stats message, t types.Type) *vector.Vector {
	typed, least, _ := statisticsFields(t)
	inner := p.parse(stats.bytes(typed))
	v := vector.New(t)
	v.Reset(2)
	for row := range v.Len {
		f, ok := inner.find(least + protowire.Number(row))
		switch x := protowire.DecodeZigZag(f.value); {
		case !ok || least == 0:
			return nil
		case t.IsFloating():
			v.Floats[row] = math.Float64frombits(f.value)
		case t.IsText():
			v.SetBytes(row, f.bytes)
		case t.Kind == types.KindDecimal:
			d, ok := decimal.Parse(f.bytes, t.Precision, t.Scale)
			if !ok {
				return nil
			}
			v.SetDecimal(row, d)
		case t.Kind == types.KindTimestamp:
			v.Wides[row] = types.Time(x/1000, x%1000*nanosPerMilli)
		default:
			v.Ints[row] = x
		}
	}
	return v
}

// bounds returns what some statistics say of a column, as its declared type.
func (r *reader) bounds(n *node, encoded []byte, declared types.Type) serde.Bounds {
	var p parser
	stats := p.parse(encoded)
	if declared.IsNested() || !binfile.Holds(declared, n.Type) {
		return serde.Bounds{}
	}
	b := serde.Bounds{
		NoNulls:  stats.has(statisticsHasNull) && stats.uint(statisticsHasNull) == 0,
		AllNulls: stats.has(statisticsCount) && stats.uint(statisticsCount) == 0 && stats.uint(statisticsHasNull) != 0,
	}
	if bounds := decodeRange(&p, stats, n.Type); bounds != nil && r.mendRange(n, bounds, declared) && vector.Compare(bounds, 0, bounds, 1) <= 0 {
		b.Range = bounds
	}
	return b
}

// mendRange makes a range hold for the values as they are read, and reports whether it could.
func (r *reader) mendRange(n *node, bounds *vector.Vector, declared types.Type) bool {
	switch version := r.tail.writerVersion; {
	case version < versionWithGoodMaximums || n.Kind == types.KindChar || n.orcKind == instantKind:
		return false
	case n.Kind == types.KindDecimal:
		return version != versionWithBadDecimals || n.Precision > types.MaxShortPrecision
	case n.IsText(): // Java has replaced any bytes that are not UTF-8
		return !bytes.ContainsRune(bounds.Data, utf8.RuneError)
	case n.Kind == types.KindFloat && declared.Kind == types.KindDouble:
		widenFloats(bounds.Floats)
	case n.Kind == types.KindDate:
		r.clock("UTC").Dates(bounds.Ints)
	case n.Kind == types.KindTimestamp:
		// Writers round the ends in different ways, and disagree on old zones and calendars.
		bounds.Wides[0].Hi--
		bounds.Wides[1].Hi++
		return bounds.Wides[0].Hi >= -1
	}
	return true
}

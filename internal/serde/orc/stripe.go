package orc

import "hivelite/internal/serde/binfile"

// The ways in which a column is encoded. Each has a flag for a dictionary and one for version 2 of
// the runs of integers.
const (
	dictionaryFlag = 1
	version2Flag   = 2
)

// stripe is an open stripe.
type stripe struct {
	source  *source
	columns []stripeColumn
	zone    string // the writer's, or empty

	// streams are lent to the columns, and their buffers kept from one stripe to the next.
	streams []*stream
	lent    int
}

type stripeColumn struct {
	extents        [streamKinds]extent // empty for a stream that is not there
	encoding       uint64
	dictionarySize int64
}

func (s *stripe) open(info stripeInfo) error {
	data, err := s.source.readAll(info.footerOffset(), info.footerSize)
	if err != nil {
		return err
	}
	var p parser
	footer := p.parse(data)
	s.columns, s.zone, s.lent = s.columns[:0], string(footer.bytes(stripeFooterZone)), 0
	for _, encoded := range footer.list(stripeFooterEncodings) {
		m := p.parse(encoded)
		s.columns = append(s.columns, stripeColumn{encoding: m.uint(encodingKind), dictionarySize: m.size(encodingDictionarySize)})
	}
	offset := info.offset
	for _, encoded := range footer.list(stripeFooterStreams) {
		m := p.parse(encoded)
		kind, column, size := m.uint(streamKindField), m.uint(streamColumn), m.size(streamSize)
		if column >= uint64(len(s.columns)) || offset+size > info.footerOffset() {
			return binfile.Corrupt("a stream lies outside its stripe")
		}
		if kind < uint64(streamKinds) {
			s.columns[column].extents[kind] = extent{offset, size}
		}
		offset += size
	}
	return p.err
}

// column returns what the stripe has of a column.
func (s *stripe) column(id int) (*stripeColumn, error) {
	switch {
	case id == noColumn:
		return new(stripeColumn), nil
	case id >= len(s.columns):
		return nil, binfile.Corrupt("a stripe lacks a column")
	case s.columns[id].encoding > dictionaryFlag|version2Flag:
		return nil, binfile.Unsupported("ORC's column encoding number %d", s.columns[id].encoding)
	default:
		return &s.columns[id], nil
	}
}

// stream lends a stream until the next stripe is opened.
func (s *stripe) stream(c *stripeColumn, kind streamKind) *stream {
	if s.lent == len(s.streams) {
		s.streams = append(s.streams, new(stream))
	}
	opened := s.streams[s.lent]
	s.lent++
	opened.open(s.source, c.extents[kind])
	return opened
}

func openInts[T integer](s *stripe, c *stripeColumn, kind streamKind, signed bool) *intDecoder[T] {
	return &intDecoder[T]{stream: s.stream(c, kind), signed: signed, version2: c.encoding&version2Flag != 0}
}

func (s *stripe) bits(c *stripeColumn, kind streamKind) *bitDecoder {
	return &bitDecoder{bytes: byteDecoder{stream: s.stream(c, kind)}}
}

// index returns the entries of a column's row index, one for each group of rows, or none.
func (s *stripe) index(id int) ([]message, error) {
	c, err := s.column(id)
	if err != nil {
		return nil, err
	}
	data, err := s.source.readAll(c.extents[indexStream].offset, c.extents[indexStream].size)
	if err != nil {
		return nil, err
	}
	var p parser
	var entries []message
	for _, encoded := range p.parse(data).list(listItems) {
		entries = append(entries, p.parse(encoded))
	}
	return entries, p.err
}

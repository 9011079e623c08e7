package orc

import (
	"google.golang.org/protobuf/encoding/protowire"

	"hivelite/internal/serde/binfile"
)

// The numbers of the fields of ORC's messages, as orc_proto.proto gives them.
const (
	postscriptFooterSize     = 1
	postscriptCompression    = 2
	postscriptChunkSize      = 3
	postscriptVersion        = 4
	postscriptStatisticsSize = 5
	postscriptWriterVersion  = 6
	postscriptMagic          = 8000

	footerHeaderSize  = 1
	footerContentSize = 2
	footerStripes     = 3
	footerTypes       = 4
	footerRows        = 6
	footerStatistics  = 7
	footerGroupRows   = 8
	footerWriter      = 9
	footerEncryption  = 10
	footerCalendar    = 11
	footerSoftware    = 12

	stripeOffset     = 1
	stripeIndexSize  = 2
	stripeDataSize   = 3
	stripeFooterSize = 4
	stripeRows       = 5

	typeKind      = 1
	typeChildren  = 2
	typeNames     = 3
	typeLength    = 4
	typePrecision = 5
	typeScale     = 6

	stripeFooterStreams   = 1
	stripeFooterEncodings = 2
	stripeFooterZone      = 3

	streamKindField = 1
	streamColumn    = 2
	streamSize      = 3

	encodingKind           = 1
	encodingDictionarySize = 2

	// listItems is the one field of Metadata, StripeStatistics and RowIndex.
	listItems       = 1
	entryPositions  = 1
	entryStatistics = 2
)

// field is one field of a message: a number, or bytes.
type field struct {
	number protowire.Number
	value  uint64
	bytes  []byte // nil for a number
}

// message is a decoded protocol buffer. A field that it lacks reads as zero.
type message []field

// parser decodes messages, and remembers if one was malformed.
type parser struct{ err error }

func (p *parser) fail() { p.err = binfile.Corrupt("its metadata cannot be decoded") }

func (p *parser) parse(data []byte) message {
	m := make(message, 0, 6)
	for len(data) > 0 {
		number, kind, n := protowire.ConsumeTag(data)
		if n < 0 {
			p.fail()
			return nil
		}
		f, rest := field{number: number}, data[n:]
		switch kind {
		case protowire.VarintType:
			f.value, n = protowire.ConsumeVarint(rest)
		case protowire.Fixed64Type:
			f.value, n = protowire.ConsumeFixed64(rest)
		case protowire.BytesType:
			f.bytes, n = protowire.ConsumeBytes(rest)
		default:
			n = protowire.ConsumeFieldValue(number, kind, rest)
		}
		if n < 0 {
			p.fail()
			return nil
		}
		m, data = append(m, f), rest[n:]
	}
	return m
}

// numbers returns a repeated field of m, whether it is packed or not.
func (p *parser) numbers(m message, number protowire.Number) []uint64 {
	var values []uint64
	for _, f := range m {
		if f.number != number {
			continue
		}
		if f.bytes == nil {
			values = append(values, f.value)
		}
		for packed := f.bytes; len(packed) > 0; {
			value, n := protowire.ConsumeVarint(packed)
			if n < 0 {
				p.fail()
				return nil
			}
			values, packed = append(values, value), packed[n:]
		}
	}
	return values
}

func (m message) find(number protowire.Number) (field, bool) {
	for _, f := range m {
		if f.number == number {
			return f, true
		}
	}
	return field{}, false
}

func (m message) has(number protowire.Number) bool {
	_, ok := m.find(number)
	return ok
}

func (m message) uint(number protowire.Number) uint64 {
	f, _ := m.find(number)
	return f.value
}

// size returns a count or an offset. One that is beyond any file is cut down to another that is, so
// that a few can be added with no overflow.
func (m message) size(number protowire.Number) int64 { return int64(min(m.uint(number), 1<<56)) }

func (m message) bytes(number protowire.Number) []byte {
	f, _ := m.find(number)
	return f.bytes
}

// list returns a repeated field of strings or messages.
func (m message) list(number protowire.Number) [][]byte {
	var items [][]byte
	for _, f := range m {
		if f.number == number {
			items = append(items, f.bytes)
		}
	}
	return items
}

// builder is a message that is being encoded.
type builder []byte

func (b builder) uint(number protowire.Number, x uint64) builder {
	return protowire.AppendVarint(protowire.AppendTag(b, number, protowire.VarintType), x)
}

func (b builder) size(number protowire.Number, x int) builder { return b.uint(number, uint64(x)) }

func (b builder) signed(number protowire.Number, x int64) builder {
	return b.uint(number, protowire.EncodeZigZag(x))
}

func (b builder) fixed(number protowire.Number, x uint64) builder {
	return protowire.AppendFixed64(protowire.AppendTag(b, number, protowire.Fixed64Type), x)
}

func (b builder) bytes(number protowire.Number, data []byte) builder {
	return protowire.AppendBytes(protowire.AppendTag(b, number, protowire.BytesType), data)
}

func (b builder) packed(number protowire.Number, values ...uint64) builder {
	if len(values) == 0 {
		return b
	}
	var data []byte
	for _, x := range values {
		data = protowire.AppendVarint(data, x)
	}
	return b.bytes(number, data)
}

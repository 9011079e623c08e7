package parquet

import (
	"encoding/binary"
	"math"

	"github.com/parquet-go/parquet-go/format"

	"hivelite/internal/serde/binfile"
	"hivelite/internal/vector"
)

// Limits on a delta-encoded page, whose few bytes could otherwise claim any amount of memory.
const (
	maxDeltaValues = 1 << 25
	maxDeltaBlock  = 1 << 16
)

// transcoder turns a page of one of the rarer encodings into the plain one, so that each type needs
// only one decoder.
type transcoder struct {
	plain             []byte
	numbers, prefixes []int64
}

// toPlain returns the plain form of a page of at most count values. width is that of each plain
// value, or 0 if they have their lengths before them.
func (t *transcoder) toPlain(encoding format.Encoding, src []byte, count, width int) ([]byte, error) {
	var err error
	t.plain = t.plain[:0]
	switch {
	case len(src) == 0:
	case encoding == format.ByteStreamSplit && width > 0:
		t.joinStreams(src, width)
	case encoding == format.DeltaBinaryPacked && (width == 4 || width == 8):
		t.numbers, _, err = decodeDeltas(t.numbers, src, count)
		for _, x := range t.numbers {
			t.plain = binary.LittleEndian.AppendUint64(t.plain, uint64(x))[:len(t.plain)+width]
		}
	case encoding == format.DeltaLengthByteArray:
		t.prefixes = t.prefixes[:0]
		err = t.joinStrings(src, count, width)
	case encoding == format.DeltaByteArray:
		if t.prefixes, src, err = decodeDeltas(t.prefixes, src, count); err == nil {
			err = t.joinStrings(src, count, width)
		}
	default:
		err = binfile.Unsupported("the Parquet encoding %d (%s)", encoding, encoding)
	}
	return t.plain, err
}

// joinStreams undoes the encoding that keeps the first bytes of all values, then the second, and so on.
func (t *transcoder) joinStreams(src []byte, width int) {
	count := len(src) / width
	t.plain = vector.Resize(t.plain, count*width)
	for b := 0; b < width && count > 0; b++ {
		for i, x := range src[b*count : (b+1)*count] {
			t.plain[i*width+b] = x
		}
	}
}

// joinStrings decodes lengths followed by bytes. Each string starts with as much of the one before
// as t.prefixes says.
func (t *transcoder) joinStrings(src []byte, count, width int) (err error) {
	if t.numbers, src, err = decodeDeltas(t.numbers, src, count); err != nil {
		return err
	}
	var last []byte
	for i, number := range t.numbers {
		prefix, suffix := 0, int(int32(number))
		if i < len(t.prefixes) {
			prefix = int(int32(t.prefixes[i]))
		}
		size := prefix + suffix
		if uint(prefix) > uint(len(last)) || uint(suffix) > uint(len(src)) || width != 0 && size != width ||
			len(t.plain)+size > math.MaxInt32 {
			return binfile.Corrupt("a string has an impossible length")
		}
		if width == 0 {
			t.plain = binary.LittleEndian.AppendUint32(t.plain, uint32(size))
		}
		t.plain = append(append(t.plain, last[:prefix]...), src[:suffix]...)
		last, src = t.plain[len(t.plain)-size:], src[suffix:]
	}
	return nil
}

// decodeDeltas decodes at most limit integers into the memory of dst, and returns the rest of src.
//
//	header  values a block, miniblocks a block, count, first value
//	block   least difference, the width of each miniblock, the miniblocks' packed excesses over it
func decodeDeltas(dst []int64, src []byte, limit int) (values []int64, rest []byte, err error) {
	var header [3]uint64
	for i := range header {
		var n int
		if header[i], n = binary.Uvarint(src); n <= 0 {
			return nil, nil, errShortPage()
		}
		src = src[n:]
	}
	blockSize, miniblocks, count := header[0], header[1], header[2]
	last, n := binary.Varint(src)
	if n <= 0 || count > uint64(limit) || blockSize > maxDeltaBlock || miniblocks == 0 || miniblocks > blockSize ||
		blockSize%(miniblocks*groupSize) != 0 {
		return nil, nil, binfile.Corrupt("a delta-encoded page has a bad header")
	}
	if count > maxDeltaValues {
		return nil, nil, binfile.Unsupported("a delta-encoded page of more than %d values", maxDeltaValues)
	}
	dst, src = append(dst[:0], last), src[n:]
	size := int(blockSize / miniblocks)
	for len(dst) < int(count) {
		least, n := binary.Varint(src)
		if n <= 0 || len(src)-n < int(miniblocks) {
			return nil, nil, errShortPage()
		}
		widths := src[n : n+int(miniblocks)]
		src = src[n+int(miniblocks):]
		for ; len(widths) > 0 && len(dst) < int(count); widths = widths[1:] {
			at, width := len(dst), int(widths[0])
			if width > 64 || len(src)*8 < min(size, int(count)-at)*width {
				return nil, nil, errShortPage()
			}
			dst = append(dst, make([]int64, size)...)
			if width > 0 {
				src = unpack(dst[at:], src, width)
			}
			for i := at; i < len(dst); i++ {
				last += least + dst[i]
				dst[i] = last
			}
		}
	}
	return dst[:count], src, nil
}

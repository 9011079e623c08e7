package codec

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
)

// The most that a block can grow by. They bound allocations by the bytes that are really there,
// whatever length a file claims.
const (
	snappyGrowth = 32
	lz4Growth    = 255
	// Zstandard has no useful bound. Blocks that grow by more than this are decoded as a stream,
	// which costs one more copy.
	zstdGrowth = 64
)

// Decompressor decompresses blocks for one goroutine, reusing its tables from one to the next.
type Decompressor struct {
	source bytes.Reader
	stream Reader
}

// NewDecompressor returns a decompressor, which allocates nothing until it is used.
func (c Codec) NewDecompressor() *Decompressor { return &Decompressor{stream: Reader{codec: c}} }

// Decompress appends the plain form of src to dst, and fails if that is longer than limit. The limit
// may come from a file: memory is taken only in proportion to src or to what it really yields.
func (d *Decompressor) Decompress(dst, src []byte, limit int) ([]byte, error) {
	c := d.stream.codec
	switch {
	case limit < 0 || c == None && len(src) > limit:
		return nil, c.corrupt(errTooLong(limit))
	case c == None:
		return append(dst, src...), nil
	case c == Snappy || c == LZ4:
		out, err := c.expandBlock(dst, src, limit)
		if err != nil {
			return nil, c.corrupt(err)
		}
		return out, nil
	case c == Zstd && limit <= zstdGrowth*len(src):
		return d.expandZstd(dst, src, limit)
	default:
		return d.throughStream(dst, src, limit)
	}
}

func errTooLong(limit int) error {
	return fmt.Errorf("a block holds more than the %d bytes expected", limit)
}

func (c Codec) expandBlock(dst, src []byte, limit int) ([]byte, error) {
	at := len(dst)
	if c == LZ4 || c == HadoopLZ4 {
		room := min(limit, lz4Growth*len(src))
		dst = slices.Grow(dst, room)
		n, err := lz4.UncompressBlock(src, dst[at:at+room])
		return dst[:at+n], err
	}
	n, err := s2.DecodedLen(src)
	if err != nil {
		return nil, err
	}
	if n > limit {
		return nil, errTooLong(limit)
	}
	if n > snappyGrowth*len(src) {
		return nil, io.ErrUnexpectedEOF
	}
	dst = slices.Grow(dst, n)[:at+n]
	_, err = s2.Decode(dst[at:], src)
	return dst, err
}

// zstdSlack is spare room after the output, without which the library copies byte by byte.
const zstdSlack = 16

func (d *Decompressor) expandZstd(dst, src []byte, limit int) ([]byte, error) {
	decoder, err := d.stream.zstdDecoder()
	if err != nil {
		return nil, err
	}
	at := len(dst)
	dst = slices.Grow(dst, limit+zstdSlack)
	out, err := decoder.DecodeAll(src, dst[at:at:at+limit+zstdSlack])
	if len(out) > limit || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		err = errTooLong(limit)
	}
	if err != nil {
		return nil, Zstd.corrupt(err)
	}
	return dst[:at+len(out)], nil
}

func (d *Decompressor) throughStream(dst, src []byte, limit int) ([]byte, error) {
	d.source.Reset(src)
	d.stream.Reset(&d.source)
	for at := len(dst); ; {
		dst = slices.Grow(dst, max(min(limit+1-(len(dst)-at), max(4*len(src), len(dst)-at)), 1))
		n, err := d.stream.Read(dst[len(dst):cap(dst)])
		dst = dst[:len(dst)+n]
		switch {
		case len(dst)-at > limit:
			return nil, d.stream.codec.corrupt(errTooLong(limit))
		case errors.Is(err, io.EOF):
			return dst, nil
		case err != nil:
			return nil, err
		}
	}
}

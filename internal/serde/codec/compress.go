package codec

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"

	"github.com/andybalholm/brotli"
	"github.com/dsnet/compress/bzip2"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
)

const (
	// deflateLevel trades size for time: higher levels take twice as long to save a few percent.
	deflateLevel = 2
	// hadoopChunk is the most plain bytes in one chunk of Hadoop's frame. Hadoop decompresses into a
	// buffer of 256 KB and fails on more; much less would compress badly.
	hadoopChunk = 128 << 10
)

// Compressor compresses blocks for one goroutine, reusing its tables from one to the next.
type Compressor struct {
	codec  Codec
	stream streamWriter
	zstd   *zstd.Encoder
	lz4    *lz4.Compressor
}

type streamWriter interface {
	io.WriteCloser
	Reset(w io.Writer)
}

// NewCompressor returns a compressor, which allocates nothing until it is used.
func (c Codec) NewCompressor() *Compressor { return &Compressor{codec: c} }

// Compress appends the compressed form of src to dst. The result is whole: it needs nothing before or
// after it. In a codec that has an Extension, such results laid end to end make a valid file.
func (c *Compressor) Compress(dst, src []byte) ([]byte, error) {
	switch c.codec {
	case None:
		return append(dst, src...), nil
	case Snappy, LZ4:
		return c.block(dst, src)
	case HadoopSnappy, HadoopLZ4:
		return c.hadoopFrame(dst, src)
	case Zstd:
		return c.zstdFrame(dst, src)
	default:
		return c.throughStream(dst, src)
	}
}

func (c *Compressor) block(dst, src []byte) ([]byte, error) {
	at := len(dst)
	if c.codec == Snappy || c.codec == HadoopSnappy {
		dst = slices.Grow(dst, s2.MaxEncodedLen(len(src)))
		return dst[:at+len(s2.EncodeSnappy(dst[at:cap(dst)], src))], nil
	}
	if c.lz4 == nil {
		c.lz4 = new(lz4.Compressor)
	}
	dst = slices.Grow(dst, lz4.CompressBlockBound(len(src)))
	n, err := c.lz4.CompressBlock(src, dst[at:cap(dst)])
	return dst[:at+n], err
}

func (c *Compressor) hadoopFrame(dst, src []byte) ([]byte, error) {
	for chunk := range slices.Chunk(src, hadoopChunk) {
		dst = binary.BigEndian.AppendUint64(dst, uint64(len(chunk))<<32)
		at := len(dst)
		var err error
		if dst, err = c.block(dst, chunk); err != nil {
			return nil, err
		}
		binary.BigEndian.PutUint32(dst[at-4:], uint32(len(dst)-at))
	}
	return dst, nil
}

func (c *Compressor) zstdFrame(dst, src []byte) ([]byte, error) {
	if c.zstd == nil {
		var err error
		c.zstd, err = zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true),
			zstd.WithEncoderLevel(zstd.SpeedFastest))
		if err != nil {
			return nil, err
		}
	}
	return c.zstd.EncodeAll(src, dst), nil
}

func (c *Compressor) throughStream(dst, src []byte) ([]byte, error) {
	out := bytes.NewBuffer(dst)
	if c.stream == nil {
		stream, err := c.codec.newStreamWriter()
		if err != nil {
			return nil, err
		}
		c.stream = stream
	}
	c.stream.Reset(out)
	if _, err := c.stream.Write(src); err != nil {
		return nil, err
	}
	err := c.stream.Close()
	return out.Bytes(), err
}

func (c Codec) newStreamWriter() (streamWriter, error) {
	switch c {
	case Gzip:
		return gzip.NewWriterLevel(nil, deflateLevel)
	case Zlib:
		return zlib.NewWriterLevel(nil, deflateLevel)
	case Deflate:
		return flate.NewWriter(nil, deflateLevel)
	case Brotli:
		return brotli.NewWriterLevel(nil, brotli.BestSpeed), nil
	default:
		stream, err := bzip2.NewWriter(nil, nil)
		return bzip2Writer{stream}, err
	}
}

// bzip2Writer is a streamWriter. The library's Reset returns an error, which is always nil.
type bzip2Writer struct{ *bzip2.Writer }

func (w bzip2Writer) Reset(out io.Writer) { _ = w.Writer.Reset(out) }

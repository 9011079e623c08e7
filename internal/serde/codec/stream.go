package codec

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// inputBytes is how much of a compressed stream is read at once. Less means more system calls.
const inputBytes = 64 << 10

// Reader decompresses a stream, or several laid end to end. It starts no goroutine and need not be
// closed. Bare Snappy and LZ4 blocks are not streams.
type Reader struct {
	codec  Codec
	input  *bufio.Reader
	member io.Reader // the stream being read, or nil before each

	gzip    gzip.Reader
	inflate io.ReadCloser // for Zlib or Deflate
	zstd    *zstd.Decoder
	hadoop  hadoopReader
}

// NewReader returns a reader of the plain form of source.
func (c Codec) NewReader(source io.Reader) *Reader {
	r := &Reader{codec: c}
	r.Reset(source)
	return r
}

// Reset makes r read another source.
func (r *Reader) Reset(source io.Reader) {
	if r.input == nil {
		r.input = bufio.NewReaderSize(nil, inputBytes)
	}
	r.input.Reset(source)
	r.member = nil
}

func (r *Reader) Read(p []byte) (int, error) {
	for {
		if r.member == nil {
			if _, err := r.input.Peek(1); err != nil {
				return 0, err
			}
			member, err := r.open()
			if err != nil {
				return 0, r.codec.corrupt(noEOF(err))
			}
			r.member = member
		}
		n, err := r.member.Read(p)
		switch {
		case err == io.EOF && r.codec == Deflate: // Python's Avro writers leave part of zlib's checksum after it
			return n, err
		case err == io.EOF:
			r.member = nil
		case err != nil:
			return n, r.codec.corrupt(noEOF(err))
		}
		if n > 0 || len(p) == 0 {
			return n, nil
		}
	}
}

func noEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

func (r *Reader) open() (io.Reader, error) {
	switch r.codec {
	case None:
		return r.input, nil
	case Gzip:
		return &r.gzip, r.gzip.Reset(r.input)
	case Zlib, Deflate:
		return r.openInflater()
	case Bzip2:
		return bzip2.NewReader(r.input), nil
	case Brotli:
		return brotli.NewReader(r.input), nil
	case Zstd:
		decoder, err := r.zstdDecoder()
		if err != nil {
			return nil, err
		}
		return decoder, decoder.Reset(r.input)
	case HadoopSnappy, HadoopLZ4:
		h := &r.hadoop
		h.codec, h.input, h.owed, h.unread = r.codec, r.input, 0, nil
		return h, nil
	default:
		return nil, fmt.Errorf("a bare %s block is not a stream", r.codec)
	}
}

func (r *Reader) openInflater() (_ io.Reader, err error) {
	switch resetter, used := r.inflate.(flate.Resetter); {
	case used:
		err = resetter.Reset(r.input, nil)
	case r.codec == Zlib:
		r.inflate, err = zlib.NewReader(r.input)
	default:
		r.inflate = flate.NewReader(r.input)
	}
	return r.inflate, err
}

// zstdWindow is the longest history that a frame may ask for, as in the zstd command. The decoder
// allocates it on the frame's word.
const zstdWindow = 128 << 20

func (r *Reader) zstdDecoder() (_ *zstd.Decoder, err error) {
	if r.zstd == nil {
		r.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true),
			zstd.WithDecoderMaxWindow(zstdWindow))
	}
	return r.zstd, err
}

// hadoopReader reads the frame that the package comment draws.
type hadoopReader struct {
	codec      Codec
	input      *bufio.Reader
	owed       int // plain bytes of this group that are still to come
	compressed bytes.Buffer
	plain      []byte
	unread     []byte // the end of plain
}

func (h *hadoopReader) Read(p []byte) (int, error) {
	for len(h.unread) == 0 {
		var err error
		if h.owed == 0 {
			h.owed, err = h.length()
		} else {
			err = noEOF(h.readChunk())
		}
		if err != nil {
			return 0, err
		}
	}
	n := copy(p, h.unread)
	h.unread = h.unread[n:]
	return n, nil
}

func (h *hadoopReader) length() (int, error) {
	var b [4]byte
	_, err := io.ReadFull(h.input, b[:])
	return int(binary.BigEndian.Uint32(b[:])), err
}

func (h *hadoopReader) readChunk() error {
	size, err := h.length()
	if err != nil {
		return err
	}
	h.compressed.Reset()
	if _, err := io.CopyN(&h.compressed, h.input, int64(size)); err != nil {
		return err
	}
	if h.plain, err = h.codec.expandBlock(h.plain[:0], h.compressed.Bytes(), h.owed); err != nil {
		return err
	}
	h.owed -= len(h.plain)
	h.unread = h.plain
	return nil
}

package parquet

import (
	"hash/crc32"

	"github.com/parquet-go/parquet-go/format"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/codec"
)

// maxHeaderSize bounds how far a page header that does not decode is pursued. Only statistics of
// very long strings make a header large.
const maxHeaderSize = 16 << 20

// pageReader reads the pages of one chunk after another.
type pageReader struct {
	window binfile.Window
	codec  codec.Codec
}

func (p *pageReader) open(file serde.File, c *chunk) (err error) {
	switch {
	case c.Encryption.Valid:
		return binfile.Unsupported("Parquet encryption")
	case c.OtherFile != "":
		return binfile.Unsupported("columns that are kept in other files")
	}
	p.window.Open(file, c.Metadata.start(), c.Metadata.start()+c.Metadata.CompressedSize)
	p.codec, err = codecOf(c.Metadata.Codec)
	return err
}

// next returns the header of the next page, whose body must then be taken or skipped.
func (p *pageReader) next() (pageHeader, error) {
	header, err := p.nextHeader()
	if err == nil && (header.Size < 0 || header.CompressedSize < 0) {
		err = binfile.Corrupt("a page has a negative size")
	}
	return header, err
}

// body returns a page as it is stored. It is valid until the next call.
func (p *pageReader) body(header *pageHeader) ([]byte, error) {
	// This may pass the chunk's end: early versions of parquet-mr left the dictionary's header out of its size.
	body, err := p.window.Take(int(header.CompressedSize))
	if err != nil {
		return nil, err
	}
	if sum, ok := header.Checksum.Get(); ok && uint32(sum) != crc32.ChecksumIEEE(body) {
		return nil, binfile.Corrupt("a page fails its checksum")
	}
	return body, nil
}

func (p *pageReader) nextHeader() (pageHeader, error) {
	w := &p.window
	if w.Left() <= 0 {
		return pageHeader{}, binfile.Corrupt("a column ends before its row group does")
	}
	for want := int64(1); ; want = min(4*int64(len(w.Unread)), w.Left()) {
		if err := w.Fill(int(want)); err != nil {
			return pageHeader{}, err
		}
		var header pageHeader
		n, err := decodeThrift(w.Unread, &header)
		if err == nil {
			w.Unread = w.Unread[n:]
			return header, nil
		}
		if int64(len(w.Unread)) >= min(w.Left(), maxHeaderSize) {
			return header, binfile.Corrupt("a page header cannot be decoded: %w", err)
		}
	}
}

// decompressors are made when their codecs are first met.
type decompressors map[codec.Codec]*codec.Decompressor

// expand decompresses src to size bytes, in the memory of dst.
func (d decompressors) expand(c codec.Codec, dst, src []byte, size int) ([]byte, error) {
	if size == 0 {
		return dst[:0], nil
	}
	if d[c] == nil {
		d[c] = c.NewDecompressor()
	}
	out, err := d[c].Decompress(dst[:0], src, size)
	switch {
	case err == nil && len(out) == size:
		return out, nil
	case c == codec.HadoopLZ4:
		// The codec named LZ4 is Hadoop's to parquet-mr, but one bare block to older versions of Arrow.
		return d.expand(codec.LZ4, dst, src, size)
	case err != nil:
		return nil, binfile.Corrupt("%w", err)
	default:
		return nil, binfile.Corrupt("a page holds %d bytes, not the %d that it says", len(out), size)
	}
}

func codecOf(c format.CompressionCodec) (codec.Codec, error) {
	switch c {
	case format.Uncompressed:
		return codec.None, nil
	case format.Snappy:
		return codec.Snappy, nil
	case format.Gzip:
		return codec.Gzip, nil
	case format.Brotli:
		return codec.Brotli, nil
	case format.Zstd:
		return codec.Zstd, nil
	case format.Lz4:
		return codec.HadoopLZ4, nil
	case format.Lz4Raw:
		return codec.LZ4, nil
	default:
		return codec.None, binfile.Unsupported("the compression codec %s", c)
	}
}

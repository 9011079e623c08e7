package orc

import (
	"slices"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/codec"
)

// streamKind says what a stream of a column holds.
type streamKind uint8

const (
	presentStream streamKind = iota
	dataStream
	lengthStream
	dictionaryStream
	_
	secondaryStream
	indexStream
	streamKinds
)

const (
	chunkHeaderSize = 3
	// padding is spare capacity after a stream's bytes, so that they can be loaded a word at a time.
	padding = 8
	// maxMetadataSize bounds what a footer or an index may decompress to.
	maxMetadataSize = 1 << 28
)

func errShortStream() error { return binfile.Corrupt("a column holds fewer values than it should") }

// source is a file that streams are read from.
type source struct {
	file         serde.File
	codec        codec.Codec
	decompressor *codec.Decompressor
	chunkSize    int
	metadata     stream
}

func (s *source) open(file serde.File, postscript message) error {
	c, err := codecOf(postscript.uint(postscriptCompression))
	if err != nil {
		return err
	}
	if c != s.codec {
		s.decompressor = c.NewDecompressor()
	}
	s.file, s.codec, s.chunkSize = file, c, int(min(postscript.size(postscriptChunkSize), maxChunkSize))
	if s.chunkSize == 0 {
		s.chunkSize = defaultChunkSize
	}
	return nil
}

// readAll returns a copy of the whole of a stream of metadata.
func (s *source) readAll(offset, size int64) ([]byte, error) {
	s.metadata.open(s, extent{offset, size})
	data, err := s.metadata.peek(maxMetadataSize)
	if len(data) >= maxMetadataSize {
		return nil, binfile.Unsupported("more than %d MB of metadata", maxMetadataSize>>20)
	}
	return slices.Clone(data), err
}

// extent is where a stream is in its file.
type extent struct{ offset, size int64 }

// stream reads the decompressed bytes of one stream after another.
type stream struct {
	source *source
	extent
	window binfile.Window
	buffer []byte
	unread []byte // in buffer; its reader cuts bytes off its front
}

func (s *stream) open(src *source, at extent) {
	s.source, s.extent, s.unread = src, at, nil
	s.window.Open(src.file, at.offset, at.offset+at.size)
}

// peek returns at least n unread bytes, or all that there are, followed by padding. It may overwrite
// those that have been read.
func (s *stream) peek(n int) (_ []byte, err error) {
	if len(s.unread) >= n || s.window.Left() == 0 {
		return s.unread, nil
	}
	s.buffer = append(s.buffer[:0], s.unread...)
	for len(s.buffer) < n && s.window.Left() > 0 {
		if err := s.appendChunk(); err != nil {
			return nil, err
		}
	}
	s.buffer = slices.Grow(s.buffer, padding)
	s.unread = s.buffer
	return s.unread, nil
}

func (s *stream) appendChunk() error {
	size, compressed := int(min(s.window.Left(), writeChunkSize)), false
	if s.source.codec != codec.None {
		header, err := s.window.Take(chunkHeaderSize)
		if err != nil {
			return err
		}
		size, compressed = (int(header[0])|int(header[1])<<8|int(header[2])<<16)>>1, header[0]&1 == 0
		if int64(size) > s.window.Left() {
			return binfile.Corrupt("a compressed chunk overruns its stream")
		}
	}
	chunk, err := s.window.Take(size)
	if err != nil || !compressed {
		s.buffer = append(s.buffer, chunk...)
		return err
	}
	if s.buffer, err = s.source.decompressor.Decompress(s.buffer, chunk, s.source.chunkSize); err != nil {
		return binfile.Corrupt("%w", err)
	}
	return nil
}

// take lends the next n bytes until the next call.
func (s *stream) take(n int) ([]byte, error) {
	data, err := s.peek(n)
	if err != nil {
		return nil, err
	}
	if len(data) < n {
		return nil, errShortStream()
	}
	s.unread = data[n:]
	return data[:n], nil
}

// positions are the numbers of an entry of a row index that have not been used.
type positions []uint64

// next returns the next number, which is to be at most limit.
func (p *positions) next(limit int64) (int, error) {
	if len(*p) == 0 || (*p)[0] > uint64(limit) {
		return 0, binfile.Corrupt("a row index points outside its stream")
	}
	x := (*p)[0]
	*p = (*p)[1:]
	return int(x), nil
}

// seeker is a stream, or a decoder on one, that can go to the start of a group of rows.
type seeker interface {
	seek(p *positions) error
}

func (s *stream) seek(p *positions) error {
	offset, err := p.next(s.size)
	if err != nil {
		return err
	}
	s.unread = nil
	s.window.Open(s.source.file, s.offset+int64(offset), s.offset+s.size)
	if s.source.codec == codec.None {
		return nil
	}
	skip, err := p.next(maxChunkSize)
	if err != nil {
		return err
	}
	_, err = s.take(skip)
	return err
}

package orc

import (
	"hivelite/internal/serde/codec"
	"hivelite/internal/vector"
)

// writeChunkSize is how many bytes are compressed at a time. Larger chunks compress a little better,
// but readers hold one for each stream, and decompress a whole one to reach a group of rows.
const writeChunkSize = 64 << 10

// sink is a stream that is being written. Its user appends to plain, and calls flush now and then.
type sink struct {
	compressor *codec.Compressor // nil in a file with no compression
	plain, out []byte
	err        error
}

func (s *sink) reset() { s.plain, s.out = s.plain[:0], s.out[:0] }

// appendPosition appends where the next byte will be, as a row index has it.
func (s *sink) appendPosition(positions []uint64) []uint64 {
	if s.flush(); s.compressor == nil {
		return append(positions, uint64(len(s.plain)))
	}
	return append(positions, uint64(len(s.out)), uint64(len(s.plain)))
}

// flush compresses the chunks that are full.
func (s *sink) flush() {
	if s.compressor == nil || len(s.plain) < writeChunkSize {
		return
	}
	rest := s.plain
	for ; len(rest) >= writeChunkSize; rest = rest[writeChunkSize:] {
		s.appendChunk(rest[:writeChunkSize])
	}
	s.plain = append(s.plain[:0], rest...)
}

func (s *sink) appendChunk(plain []byte) {
	start := len(s.out)
	body := start + chunkHeaderSize
	out, err := s.compressor.Compress(vector.Reserve(s.out, 2*writeChunkSize)[:body], plain)
	if err != nil {
		s.err = err
		return
	}
	header := (len(out) - body) << 1
	if len(out)-body >= len(plain) {
		out, header = append(out[:body], plain...), len(plain)<<1|1
	}
	out[start], out[start+1], out[start+2] = byte(header), byte(header>>8), byte(header>>16)
	s.out = out
}

// finish lends the whole stream until the next reset.
func (s *sink) finish() ([]byte, error) {
	if s.flush(); s.compressor == nil {
		return s.plain, nil
	}
	if len(s.plain) > 0 {
		s.appendChunk(s.plain)
	}
	return s.out, s.err
}

// whole lends data as a stream of its own.
func (s *sink) whole(data []byte) ([]byte, error) {
	s.reset()
	s.plain = append(s.plain, data...)
	return s.finish()
}

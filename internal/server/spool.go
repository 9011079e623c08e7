package server

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"os"

	"hivelite/internal/diag"
	"hivelite/internal/flow"
	"hivelite/internal/spill"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

const (
	// residentBytes of a result stay in memory. Every open operation may hold that much.
	residentBytes = 256 << 10
	// maxSpoolBytes keeps one runaway query from filling the disk.
	maxSpoolBytes = 16 << 30
	// fetchBytes is about the most that one fetch gives, however many rows it asks for.
	fetchBytes  = 2 << 20
	lengthBytes = 8
)

// spool is a result that is written whole, and then read. It holds blocks of spill.Codec, each after
// its length, in memory or in a file that has no name.
type spool struct {
	folder   string
	columns  []types.Field
	resident []byte
	file     *os.File
	size     int64

	reader  io.Reader
	codec   spill.Codec
	pending *vector.Batch // rows that have been decoded; those before given have been fetched
	given   int
	fetched int64
}

func newEncoder() flow.Encoder {
	var codec spill.Codec
	return func(dst []byte, batch *vector.Batch) []byte {
		start := len(dst) + lengthBytes
		dst = codec.Encode(binary.LittleEndian.AppendUint64(dst, 0), batch, 0, batch.Len)
		binary.LittleEndian.PutUint64(dst[start-lengthBytes:], uint64(len(dst)-start))
		return dst
	}
}

func (s *spool) sink(columns []types.Field) flow.Sink {
	s.columns = columns
	return &flow.Stream{Out: s, NewEncoder: newEncoder}
}

func (s *spool) Write(blocks []byte) (_ int, err error) {
	if s.size += int64(len(blocks)); s.size > maxSpoolBytes {
		return 0, diag.Errorf(diag.Execution, "the result has more than %d GB", maxSpoolBytes>>30).
			WithHint("add a LIMIT, or write it with INSERT OVERWRITE DIRECTORY")
	}
	if s.size <= residentBytes {
		s.resident = append(s.resident, blocks...)
		return len(blocks), nil
	}
	if s.file == nil {
		if s.file, err = spill.CreateFile(s.folder); err != nil {
			return 0, err
		}
	}
	return s.file.Write(blocks)
}

func (s *spool) newBatch() *vector.Batch {
	batch := &vector.Batch{}
	for _, column := range s.columns {
		batch.Columns = append(batch.Columns, vector.New(column.Type))
	}
	return batch
}

func (s *spool) rewind() {
	s.reader, s.pending, s.given, s.fetched = bytes.NewReader(s.resident), s.newBatch(), 0, 0
	if s.file != nil {
		s.reader = io.MultiReader(s.reader, bufio.NewReader(io.NewSectionReader(s.file, 0, s.size)))
	}
}

// next returns up to most rows, and none at the end. They are on loan until the next call.
func (s *spool) next(most int) (*vector.Batch, error) {
	if s.reader == nil {
		s.rewind()
	}
	if s.pending.Len-s.given < most {
		if err := s.refill(most); err != nil {
			return nil, err
		}
	}
	from := s.given
	s.given = min(from+most, s.pending.Len)
	s.fetched += int64(s.given - from)
	return s.pending.Slice(from, s.given), nil
}

func (s *spool) refill(rows int) error {
	fresh := s.newBatch()
	fresh.Append(s.pending, s.given, s.pending.Len)
	s.pending, s.given = fresh, 0
	var block []byte
	for read := 0; fresh.Len < rows && read < fetchBytes; read += len(block) {
		var length [lengthBytes]byte
		if _, err := io.ReadFull(s.reader, length[:]); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		block = vector.Resize(block, int(binary.LittleEndian.Uint64(length[:])))
		if _, err := io.ReadFull(s.reader, block); err != nil {
			return err
		}
		s.codec.Decode(fresh, block)
	}
	return nil
}

func (s *spool) close() error {
	if s.file == nil {
		return nil
	}
	return s.file.Close()
}

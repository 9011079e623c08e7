package lines

import (
	"bytes"
	"io"
	"math"
	"slices"

	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/serde/bytescan"
	"hivelite/internal/vector"
)

const (
	// chunkBytes is how much is read at once. With more, the text has left the CPU's cache by the time
	// that it is parsed; with less, system calls show and batches are short.
	chunkBytes = 256 << 10
	// slackBytes is how far a read goes past the end of a piece, to find the end of its last line.
	slackBytes = 1 << 10
	// maxLineBytes bounds the buffer that a file with no line breaks can make each worker fill.
	maxLineBytes = 128 << 20
	// noEnd is an offset beyond any file, to which lengths can still be added.
	noEnd = math.MaxInt64 / 2

	byteOrderMark = "\xef\xbb\xbf"
)

// scanner cuts a stream into records, a chunk at a time.
type scanner struct {
	source  io.Reader
	quoting Quoting // or nil
	goal    int64   // the offset beyond which little will be needed
	eof     bool

	buf   []byte
	base  int64 // the offset of buf[0] in the file
	ascii bool  // of all of buf
	// records are the whole records in buf that have not been taken, and tail is where the last one's
	// line break ends.
	records []vector.Span
	tail    int

	marks []uint32
	spans []vector.Span
}

func section(file serde.File, from int64) io.Reader {
	return io.NewSectionReader(file.Data, from, file.Size-from)
}

// open starts on a source whose first byte is at the offset base.
func (s *scanner) open(source io.Reader, base, goal int64, quoting Quoting) {
	s.source, s.base, s.goal, s.quoting = source, base, goal, quoting
	s.buf, s.records, s.tail, s.eof = s.buf[:0], nil, 0, false
}

// position returns the offset of the first record that has not been taken.
func (s *scanner) position() int64 {
	if len(s.records) > 0 {
		return s.offset(s.records[0])
	}
	return s.base + int64(s.tail)
}

func (s *scanner) offset(record vector.Span) int64 { return s.base + int64(record.Off) }

// text returns the part of a record that follows any byte-order mark.
func (s *scanner) text(record vector.Span) vector.Span {
	if s.offset(record) == 0 && bytes.HasPrefix(s.buf, []byte(byteOrderMark)) {
		const n = uint32(len(byteOrderMark))
		return vector.Span{Off: n, Len: record.Len - n}
	}
	return record
}

func (s *scanner) bytes(record vector.Span) []byte {
	record = s.text(record)
	return s.buf[record.Off : record.Off+record.Len]
}

// skip takes n records, or as many as there are.
func (s *scanner) skip(n int) error {
	for {
		taken := min(n, len(s.records))
		s.records, n = s.records[taken:], n-taken
		if n == 0 || s.eof {
			return nil
		}
		if err := s.advance(); err != nil {
			return err
		}
	}
}

// advance forgets the records that have been taken, and reads on.
func (s *scanner) advance() error {
	taken := int(s.position() - s.base)
	s.base += int64(taken)
	kept := copy(s.buf, s.buf[taken:])
	if kept > maxLineBytes {
		return diag.Errorf(diag.Execution, "the line at byte %d is longer than %d MB", s.base, maxLineBytes>>20)
	}
	// What is kept is scanned again, so a long line has to double the buffer.
	wanted := max(int(min(max(s.goal-s.base-int64(kept), 0)+slackBytes, chunkBytes)), kept)
	wanted = min(wanted, maxLineBytes+len("\r\n")-kept)
	s.buf = slices.Grow(s.buf[:kept], wanted)
	for full := kept + wanted; len(s.buf) < full && !s.eof; {
		n, err := s.source.Read(s.buf[len(s.buf):full])
		s.buf = s.buf[:len(s.buf)+n]
		if s.eof = err == io.EOF; err != nil && !s.eof {
			return err
		}
	}
	s.splitLines()
	if s.quoting != nil {
		s.joinQuotedLines()
	}
	return nil
}

func (s *scanner) splitLines() {
	buf := s.buf
	s.marks, s.ascii = bytescan.Find(s.marks[:0], buf, 0, bytescan.Set{'\n', '\r', '\n', '\r'})
	marks := s.marks
	if !s.eof && buf[len(buf)-1] == '\r' {
		marks = marks[:len(marks)-1] // an LF may follow
	}
	s.spans = vector.Resize(s.spans, len(marks)+1)
	spans, n, start := s.spans, 0, uint32(0)
	for _, mark := range marks {
		isSecondOfPair := mark == start && mark > 0 && buf[mark] == '\n' && buf[mark-1] == '\r'
		if !isSecondOfPair {
			spans[n] = vector.Span{Off: start, Len: mark - start}
			n++
		}
		start = mark + 1
	}
	if last := (vector.Span{Off: start, Len: uint32(len(buf)) - start}); s.eof {
		if last.Len > 0 && s.text(last).Len > 0 {
			spans[n] = last
			n++
		}
		start = uint32(len(buf))
	}
	s.records, s.tail = spans[:n], int(start)
}

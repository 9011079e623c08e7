package lines

import (
	"hivelite/internal/serde"
	"hivelite/internal/vector"
)

// Quoting is implemented by a RowFormat in which a record goes on over a line break within quotes.
//
// Lines are joined only if the record is well formed to its end, and is no longer than MaxJoinedBytes.
// A stray quote therefore spoils one row and not the rest of the file, and a reader that starts in the
// middle of a file can tell from the lines nearby whether it is within a record.
type Quoting interface {
	// Opens reports whether a line that starts a record ends within a quoted field.
	Opens(line []byte) bool
	// Continues reads a line that starts within a quoted field.
	Continues(line []byte) Continuation
}

// Continuation is how a line that starts within a quoted field ends.
type Continuation uint8

// The continuations.
const (
	// StillOpen is a line that ends within a quoted field.
	StillOpen Continuation = iota
	// Closed is a line that ends its record.
	Closed
	// Malformed is a line that cannot be the rest of a quoted field.
	Malformed
)

// MaxJoinedBytes is the longest record of several lines. Each piece of a file without quotes reads
// this much twice, to be sure that it does not start within one.
const MaxJoinedBytes = 1 << 20

// joinQuotedLines turns s.records from lines into records, leaving out one that more input may extend.
func (s *scanner) joinQuotedLines() {
	lines, records := s.records, s.records[:0]
	// The lines after the current one and before next are all StillOpen. Remembering that keeps the
	// time linear where every line opens a record that never closes.
	next := 0
	for i := 0; i < len(lines); i++ {
		record := lines[i]
		if s.quoting.Opens(s.bytes(record)) {
			state, limit := StillOpen, record.Off+MaxJoinedBytes
			for next = max(next, i+1); next < len(lines) && lines[next].Off+lines[next].Len <= limit; next++ {
				if state = s.quoting.Continues(s.bytes(lines[next])); state != StillOpen {
					break
				}
			}
			if state == Closed {
				i, record.Len = next, lines[next].Off+lines[next].Len-record.Off
			} else if next == len(lines) && !s.eof {
				s.tail = int(record.Off)
				break
			}
		}
		records = append(records, record)
	}
	s.records = records
}

// recordBefore returns the start of a record that is not after the line that starts at line. One is
// known to start at floor.
func (r *reader) recordBefore(file serde.File, line, floor int64) (int64, error) {
	for first, back := line, int64(slackBytes); ; back *= 2 {
		if inside, err := r.mayContinue(file, line); err != nil || !inside {
			return line, err
		}
		if first-back <= floor {
			return floor, nil
		}
		var err error
		if line, err = r.lineFrom(file, first-back, first); err != nil {
			return 0, err
		}
	}
}

// mayContinue reports whether the lines from an offset on could be the rest of a record.
func (r *reader) mayContinue(file serde.File, line int64) (bool, error) {
	s := &r.scanner
	for s.open(section(file, line), line, line, nil); !s.eof; s.records = nil {
		if err := s.advance(); err != nil {
			return false, err
		}
		s.goal += s.goal - line + slackBytes
		for _, next := range s.records {
			if s.offset(vector.Span{Off: next.Off + next.Len})-line > MaxJoinedBytes {
				return false, nil
			}
			if state := r.format.quoting.Continues(s.bytes(next)); state != StillOpen {
				return state == Closed, nil
			}
		}
	}
	return false, nil
}

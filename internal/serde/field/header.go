package field

import (
	"bytes"
	"strings"

	"hivelite/internal/serde/lines"
	"hivelite/internal/types"
)

// headerReach is how many lines at the start of a file may be titles, blank lines and the header.
const headerReach = 10

// NoteHeader tells flaws of a header, and any titles above it, at the start of a file. split returns the
// fields of a line.
func (s *Syntax) NoteHeader(records lines.Records, columns []types.Field, split func([]byte) [][]byte, flaws *lines.Flaws) {
	if !records.First {
		return
	}
	for row := range min(len(records.Spans), headerReach) {
		fields := split(records.At(row))
		words, values := s.tally(fields, columns)
		if namesColumns(fields, columns) {
			flaws.AddHeader(row + 1)
			return
		}
		if values > 0 || len(fields) >= len(columns) && words == 0 && !isTitle(fields) {
			return
		}
		// Words in place of numbers and dates are a header only if the real thing follows.
		if words > 0 && row+1 < len(records.Spans) {
			if _, values = s.tally(split(records.At(row+1)), columns); values > 0 && words >= values && len(columns) > 1 {
				flaws.AddHeader(row + 1)
				return
			}
		}
	}
}

// isTitle reports whether all fields but the first are empty, as in a spreadsheet's title or blank row.
func isTitle(fields [][]byte) bool {
	return len(fields) > 1 && len(bytes.Join(fields[1:], nil)) == 0
}

// tally counts, among the fields of columns that are not text, the words and the proper values.
func (s *Syntax) tally(fields [][]byte, columns []types.Field) (words, values int) {
	for c, text := range fields[:min(len(fields), len(columns))] {
		t := columns[c].Type
		switch text = bytes.Trim(text, `" `); {
		case t.Layout() == types.LayoutBytes || t.IsNested() || len(text) == 0:
		case s.Fits(t, text):
			values++
		case (isLetter(text[0]) || text[0] >= 0x80) && !bytes.EqualFold(text, []byte("null")):
			words++
		}
	}
	return words, values
}

// namesColumns reports whether most fields spell the name of their column. Data may well hold a, b or c,
// so names of one letter count only all together.
func namesColumns(fields [][]byte, columns []types.Field) bool {
	key := func(name string) string {
		return strings.Map(func(r rune) rune {
			if strings.ContainsRune(`" _-.`, r) {
				return -1
			}
			return r
		}, strings.ToLower(name))
	}
	matches, long := 0, 0
	for c, text := range fields[:min(len(fields), len(columns))] {
		if name := key(columns[c].Name); name == key(string(text)) {
			matches++
			long += min(len(name)-1, 1)
		}
	}
	return 2*long > len(columns) || matches == len(columns) && matches > 1
}

package field

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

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
	if len(records.Header) > 0 {
		noteOrder(split(records.Header), columns, flaws)
	}
	for row := range min(len(records.Spans), headerReach) {
		fields := split(records.At(row))
		words, values := s.tally(fields, columns, 1)
		if values > 0 {
			return
		}
		if namesColumns(fields, columns) {
			flaws.AddHeader(row + 1)
			return
		}
		if len(fields) >= len(columns) && words == 0 && !isTitle(fields) {
			return
		}
		// Words in place of numbers and dates are a header only if the real thing follows.
		if words > 0 && row+1 < len(records.Spans) {
			if _, values = s.tally(split(records.At(row+1)), columns, len(columns)); values > 0 && words >= values && len(columns) > 1 {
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

// tally counts, among the fields of columns that are not text, the words and the proper values. It stops
// at enough of the latter.
func (s *Syntax) tally(fields [][]byte, columns []types.Field, enough int) (words, values int) {
	for c, text := range fields[:min(len(fields), len(columns))] {
		t := columns[c].Type
		switch text = bytes.Trim(text, `" `); {
		case t.Layout() == types.LayoutBytes || t.IsNested() || len(text) == 0:
		case s.Fits(t, text):
			if values++; values == enough {
				return words, values
			}
		case (isLetter(text[0]) || text[0] >= 0x80) && !bytes.EqualFold(text, []byte("null")):
			words++
		}
	}
	return words, values
}

// namesColumns reports whether most fields spell the name of their column. Data may well hold a, b or c,
// so names of one letter count only all together.
func namesColumns(fields [][]byte, columns []types.Field) bool {
	matches, long := 0, 0
	for c, text := range fields[:min(len(fields), len(columns))] {
		if name := nameKey(columns[c].Name); name == nameKey(string(text)) {
			matches++
			long += min(len(name)-1, 1)
		}
	}
	return 2*long > len(columns) || matches == len(columns) && matches > 1
}

// nameKey reduces the spellings of a column's name, such as user_id and "User ID", to one.
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '"' || r == ' ' || r == '_' || r == '-' || r == '.' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// noteOrder tells flaws if a header has the name of one column in the place of another. Columns are read
// by position, so their values are then mixed up.
func noteOrder(header [][]byte, columns []types.Field, flaws *lines.Flaws) {
	for c, text := range header[:min(len(header), len(columns))] {
		key := nameKey(string(text))
		isNamed := func(column types.Field) bool { return nameKey(column.Name) == key }
		if !isNamed(columns[c]) && slices.ContainsFunc(columns, isNamed) {
			flaws.Add(lines.Reordered, 0, func() lines.Explanation {
				return lines.Explanation{
					Cause: fmt.Sprintf("the header has %s where the table has column %s", Excerpt(text), columns[c].Name),
					Hint:  "columns are read by position: declare them in the order of the header",
				}
			})
			return
		}
	}
}

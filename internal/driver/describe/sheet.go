// Package describe words what the catalog knows as Hive's DESCRIBE and SHOW do. It reads nothing itself.
package describe

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// cellWidth is the width to which Hive's shell pads the cells of DESCRIBE.
const cellWidth = 20

// Sheet is the rows of a DESCRIBE.
type Sheet struct {
	Headings []string
	Rows     [][]string
	padded   bool
}

// newSheet returns an empty sheet with DESCRIBE's three columns.
func newSheet(padded bool) *Sheet {
	return &Sheet{Headings: []string{"col_name", "data_type", "comment"}, padded: padded}
}

// line adds a row of cells as they are. Hive's shell prints a space for each cell that is missing.
func (s *Sheet) line(cells ...string) {
	missing := ""
	if s.padded {
		missing = " "
	}
	if len(cells) == 0 {
		cells = []string{""}
	}
	s.Rows = append(s.Rows, append(cells, slices.Repeat([]string{missing}, len(s.Headings)-len(cells))...))
}

// fields adds a row of padded cells.
func (s *Sheet) fields(cells ...string) {
	for i, cell := range cells {
		cells[i] = s.pad(cell)
	}
	s.line(cells...)
}

func (s *Sheet) pad(cell string) string {
	if !s.padded {
		return cell
	}
	return Pad(cell)
}

// Pad fills a cell with spaces to the width that Hive's shell gives it.
func Pad(cell string) string { return fmt.Sprintf("%-*s", cellWidth, cell) }

// wrapped adds a row of padded cells, with each further line of the last cell in a row of its own.
func (s *Sheet) wrapped(cells ...string) {
	last := len(cells) - 1
	lines := strings.Split(strings.TrimRight(strings.ReplaceAll(cells[last], "\r", "\n"), "\n"), "\n")
	for _, line := range lines {
		cells[last] = line
		s.fields(slices.Clone(cells)...)
		for i := range last {
			cells[i] = strings.Repeat(" ", utf8.RuneCountInString(cells[i]))
		}
	}
}

// heading adds an empty row and a section's title.
func (s *Sheet) heading(title string) {
	s.line()
	s.line("# " + title)
}

// properties adds a titled list of properties, if there are any.
func (s *Sheet) properties(title string, properties map[string]string) {
	if len(properties) > 0 {
		s.line(title)
	}
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		s.line("", s.pad(key), s.pad(escapeJava(properties[key])))
	}
}

// escapeJava spells quotes, backslashes and control characters as a Java literal does.
func escapeJava(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch i := strings.IndexRune("\"\\\b\t\n\f\r", r); {
		case i >= 0:
			out.WriteString(`\` + `"\btnfr`[i:i+1])
		case r < ' ':
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// javaList spells a list as Java's collections print themselves.
func javaList(items []string) string { return "[" + strings.Join(items, ", ") + "]" }

// javaMap spells a map likewise, in the order of its keys.
func javaMap(entries map[string]string) string {
	var items []string
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		items = append(items, key+"="+escapeJava(entries[key]))
	}
	return "{" + strings.Join(items, ", ") + "}"
}

// each returns the spelling of each item.
func each[T any](items []T, spell func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = spell(item)
	}
	return texts
}

func orNull(text string) string {
	if text == "" {
		return "null"
	}
	return text
}

package render

import (
	"bytes"
	"strings"

	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// separatedLayout is the layout of TSV, CSV, TSV2 and CSV2. All but the first quote as RFC 4180 says.
// In CSV a NULL is nothing, and an empty string is a pair of quotes.
func separatedLayout(columns []types.Field, options Options) layout {
	l := layout{null: "NULL", end: "\n"}
	separator := "\t"
	if options.Format == CSV || options.Format == CSV2 {
		separator = ","
	}
	q := &quoter{}
	if options.Format == CSV {
		l.null, q.empty = "", true
	}
	if options.Format != TSV {
		for _, c := range []byte(separator + "\"\r\n") {
			q.special[c] = true
		}
	}
	for c, column := range columns {
		cell := textform.Cell{}
		if c > 0 {
			cell.Before = separator
		}
		if options.Format != TSV && holdsAnyText(column.Type) {
			cell.Write = q.around(textform.NewAppender(column.Type))
		}
		l.cells = append(l.cells, cell)
		l.header = append(l.header, cell.Before...)
		l.header = q.quoteTail(append(l.header, column.Name...), len(l.header))
	}
	l.header = append(l.header, l.end...)
	if !options.Header {
		l.header = nil
	}
	return l
}

// holdsAnyText reports whether a printed value of t may hold separators and control characters.
func holdsAnyText(t types.Type) bool {
	return t.IsText() || t.IsNested() || t.Kind == types.KindBinary
}

// quoter puts double quotes around the values that need them.
type quoter struct {
	special [256]bool
	empty   bool
}

func (q *quoter) around(write textform.Appender) textform.Appender {
	return func(dst []byte, v *vector.Vector, i int) []byte { return q.quoteTail(write(dst, v, i), len(dst)) }
}

// quoteTail quotes the value that line holds from start on, if it needs that.
func (q *quoter) quoteTail(line []byte, start int) []byte {
	needed := q.empty && start == len(line)
	for _, c := range line[start:] {
		if q.special[c] {
			needed = true
			break
		}
	}
	if !needed {
		return line
	}
	return rewriteTail(line, start, func(dst, value []byte) []byte {
		dst = append(dst, '"')
		for {
			before, after, found := bytes.Cut(value, []byte{'"'})
			if dst = append(append(dst, before...), '"'); !found {
				return dst
			}
			dst, value = append(dst, '"'), after
		}
	})
}

// rewriteTail replaces what line holds from start on by what encode makes of it. The encoded form is
// built behind the plain one and moved down, so nothing is allocated.
func rewriteTail(line []byte, start int, encode func(dst, value []byte) []byte) []byte {
	end := len(line)
	line = encode(line, line[start:end:end])
	return append(line[:start], line[end:]...)
}

// markdownLayout is the layout of a table in GitHub's Markdown.
func markdownLayout(columns []types.Field) layout {
	l := layout{null: "NULL", end: " |\n"}
	var rule strings.Builder
	for c, column := range columns {
		cell := textform.Cell{Before: " | "}
		if c == 0 {
			cell.Before = "| "
		}
		if plain := textform.NewAppender(column.Type); holdsAnyText(column.Type) {
			cell.Write = func(dst []byte, v *vector.Vector, i int) []byte {
				return rewriteTail(plain(dst, v, i), len(dst), appendMarkdown)
			}
		}
		l.cells = append(l.cells, cell)
		l.header = appendMarkdown(append(l.header, cell.Before...), []byte(column.Name))
		rule.WriteString(cell.Before + "---")
		if column.Type.IsNumeric() {
			rule.WriteString(":")
		}
	}
	l.header = append(l.header, l.end+rule.String()+l.end...)
	return l
}

// appendMarkdown writes text so that it stays within its cell, and is not taken for HTML.
func appendMarkdown(dst, text []byte) []byte {
	for {
		i := bytes.IndexAny(text, "|\\<\n")
		if i < 0 {
			return appendVisible(dst, text)
		}
		if dst = appendVisible(dst, text[:i]); text[i] == '\n' {
			dst = append(dst, "<br>"...)
		} else {
			dst = append(dst, '\\', text[i])
		}
		text = text[i+1:]
	}
}

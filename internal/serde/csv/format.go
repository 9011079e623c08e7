// Package csv is the row format of OpenCSVSerde.
//
//	row   = field { separator field }
//	field = text | quote { text | separator | line break | quote quote } quote
//
// An escape character, a backslash by default, makes a quote or another escape after it plain text, and is
// otherwise dropped. There is no NULL, except for fields that a row lacks. Text that does not keep to this
// is read as the OpenCSV library reads it.
package csv

import (
	"bytes"
	"unicode/utf8"

	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/serde/field"
	"hivelite/internal/serde/lines"
	"hivelite/internal/types"
)

// Format is a lines.RowFormat and a lines.Quoting.
type Format struct {
	columns       []types.Field
	syntax        *field.Syntax
	separator     []byte // one character
	quote, escape byte
	// quoteEscape goes before a quote that is written.
	quoteEscape byte
}

// New returns the format that a table's separatorChar, quoteChar and escapeChar describe.
func New(schema serde.Schema) (*Format, error) {
	f := &Format{columns: schema.Columns}
	for _, column := range f.columns {
		if column.Type.IsNested() {
			return nil, diag.Errorf(diag.Semantic, "OpenCSVSerde cannot hold column %s of type %s", column.Name, column.Type)
		}
	}
	var characters [3][]byte
	for i, property := range [...]struct{ key, otherwise string }{{"separatorChar", ","}, {"quoteChar", `"`}, {"escapeChar", `"`}} {
		text, ok := schema.Properties[property.key]
		if !ok {
			text = property.otherwise
		}
		_, size := utf8.DecodeRuneInString(text)
		if size == 0 || size > 1 && i > 0 {
			return nil, diag.Errorf(diag.Semantic, "the %s of OpenCSVSerde cannot be '%s'", property.key, text).
				WithHint(`it is one character, in ASCII unless it is the separator; for none, use '\0'`)
		}
		characters[i] = []byte(text[:size])
	}
	f.separator, f.quote, f.escape, f.quoteEscape = characters[0], characters[1][0], characters[2][0], characters[2][0]
	if f.escape == '"' {
		f.escape = '\\'
	}
	if same := func(a, b byte) bool { return a == b && a != 0 }; same(f.separator[0], f.quote) || same(f.separator[0], f.escape) || same(f.quote, f.escape) {
		return nil, diag.Errorf(diag.Semantic, "the separator, quote, and escape characters of OpenCSVSerde must be different").
			WithHint(`a tab is written '\t', with one backslash`)
	}
	var err error
	f.syntax, err = field.SyntaxOf(schema)
	return f, err
}

// Heading implements lines.RowFormat.
func (f *Format) Heading() []byte {
	var line []byte
	for c, column := range f.columns {
		if c > 0 {
			line = append(line, f.separator...)
		}
		line = append(append(append(line, f.quote), column.Name...), f.quote)
	}
	return line
}

// isEscape takes an escapeChar of NUL for none.
func (f *Format) isEscape(c byte) bool { return c == f.escape && c != 0 }

// scanned is what readField found.
type scanned struct {
	value []byte
	// next is where the next field starts, or -1.
	next int
	// unclosed is set if the line ends within quotes, and dropped if an escape stood before plain text.
	unclosed, dropped bool
}

// readField appends to value the field of line that starts at a given byte. value never grows faster than
// the line is read.
func (f *Format) readField(value, line []byte, start int) scanned {
	s, from := scanned{next: -1}, len(value)
	inQuotes, inField := false, false
	for i := start; i < len(line); i++ {
		c, rest := line[i], line[i+1:]
		canEscape := (inQuotes || inField) && len(rest) > 0
		switch {
		case f.isEscape(c):
			if canEscape && (rest[0] == f.quote || rest[0] == c) {
				value = append(value, rest[0])
				i++
			} else {
				s.dropped = true
			}
		case c == f.quote && canEscape && rest[0] == f.quote:
			value, inField = append(value, c), !inField
			i++
		case c == f.quote:
			// A quote that is neither next to a separator nor at an end of the line is also text, unless
			// only white space has come before it.
			if len(rest) > 0 && !bytes.HasPrefix(rest, f.separator) && !bytes.HasSuffix(line[:i], f.separator) && utf8.RuneCount(line[:min(i, 12)]) > 2 {
				if len(value) > from && len(bytes.TrimSpace(value[from:])) == 0 {
					value = value[:from]
				} else {
					value = append(value, c)
				}
			}
			inQuotes, inField = !inQuotes, !inField
		case c == f.separator[0] && !inQuotes && bytes.HasPrefix(line[i:], f.separator):
			s.value, s.next = value, i+len(f.separator)
			return s
		default:
			value, inField = append(value, c), true
		}
	}
	s.value, s.unclosed = value, inQuotes
	return s
}

// split returns the fields of a line.
func (f *Format) split(line []byte) (fields [][]byte) {
	for next := 0; next >= 0; {
		s := f.readField(nil, line, next)
		fields, next = append(fields, s.value), s.next
	}
	return fields
}

// Opens implements lines.Quoting.
func (f *Format) Opens(line []byte) bool {
	// A last quote that follows plain text cannot have started a field.
	if n := len(line); n > 1 && line[n-1] == f.quote {
		if c := line[n-2]; c != f.quote && c != f.escape && c != ' ' && c != f.separator[len(f.separator)-1] {
			return false
		}
	}
	if quotes := bytes.Count(line, []byte{f.quote}); quotes == 0 || quotes%2 == 0 && bytes.IndexByte(line, f.escape) < 0 {
		return false
	}
	return f.ending(line) == lines.StillOpen
}

// ending says how some fields end. Only a quote that starts its field may stay open.
func (f *Format) ending(fields []byte) lines.Continuation {
	var buffer [128]byte
	for start := 0; ; {
		switch s := f.readField(buffer[:0], fields, start); {
		case s.next >= 0:
			start = s.next
		case !s.unclosed:
			return lines.Closed
		case bytes.TrimLeft(fields[start:], " ")[0] == f.quote:
			return lines.StillOpen
		default:
			return lines.Malformed
		}
	}
}

// Continues implements lines.Quoting.
func (f *Format) Continues(line []byte) lines.Continuation {
	if bytes.IndexByte(line, f.quote) < 0 {
		return lines.StillOpen
	}
	for i := 0; i < len(line); i++ {
		switch c, rest := line[i], line[i+1:]; {
		case c != f.quote && !f.isEscape(c):
		case len(rest) > 0 && (rest[0] == f.quote || rest[0] == c):
			i++
		case c == f.escape:
		case len(rest) == 0:
			return lines.Closed
		case bytes.HasPrefix(rest, f.separator):
			return f.ending(rest[len(f.separator):])
		default:
			return lines.Malformed
		}
	}
	return lines.StillOpen
}

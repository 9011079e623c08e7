package json

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"hivelite/internal/jsontext"
	"hivelite/internal/types"
)

// members cuts objects into the values of a row's columns, or of a struct's fields.
type members struct {
	format *Format
	// parts has an entry for each field, which is nil if the field is not wanted.
	parts  []*value
	fields map[string]int // by folded key
	// leads are what came before each value of the last object. Most objects have the same keys in the
	// same order, so one comparison passes over a comma, a key and a colon.
	leads []lead
	key   []byte
	// known and unknown say whether any key has named a field, and any has not.
	known, unknown bool
}

// lead is the text from the end of one value, or from the opening brace, to the start of the next.
type lead struct {
	// words and masks hold the first 16 bytes of text.
	words, masks [2]uint64
	text         []byte
	part         *value
}

// maxLeads bounds the memory that an object with very many keys can take.
const maxLeads = 4096

func (f *Format) newMembers(fields []types.Field, parts []*value) *members {
	m := &members{format: f, parts: parts, fields: map[string]int{}}
	for i := range fields {
		m.fields["_col"+strconv.Itoa(i)] = i
	}
	for i, field := range fields {
		m.fields[string(m.fold([]byte(f.keyOf(field.Name))))] = i
	}
	return m
}

// fold reduces the keys that name one field to one, in place if it can.
func (m *members) fold(key []byte) []byte {
	for i, c := range key {
		switch {
		case c == '.' && m.format.dotsInKeys:
			key[i] = '_'
		case c < utf8.RuneSelf && !m.format.matchesCase:
			key[i] = byte(unicode.ToLower(rune(c)))
		}
	}
	if !m.format.matchesCase && slices.ContainsFunc(key, func(c byte) bool { return c >= utf8.RuneSelf }) {
		return bytes.ToLower(key)
	}
	return key
}

func (l *lead) set(text []byte, part *value) {
	l.text, l.part = append(l.text[:0], text...), part
	var words, masks [16]byte
	for i := range copy(words[:], text) {
		masks[i] = 0xff
	}
	for w := range l.words {
		l.words[w], l.masks[w] = binary.LittleEndian.Uint64(words[8*w:]), binary.LittleEndian.Uint64(masks[8*w:])
	}
}

// starts reports whether text starts with the lead. It may look past the end of text, up to its capacity.
func (l *lead) starts(text []byte) bool {
	if len(l.text) > 16 || cap(text) < 16 {
		return bytes.HasPrefix(text, l.text)
	}
	head := text[:16]
	return len(text) >= len(l.text) &&
		(binary.LittleEndian.Uint64(head)^l.words[0])&l.masks[0]|(binary.LittleEndian.Uint64(head[8:])^l.words[1])&l.masks[1] == 0
}

// cut sets a row of the parts from the object whose opening brace is text[i]. It returns what follows the
// object, or else where it went wrong.
func (m *members) cut(text []byte, i, row int) (next int, ok bool) {
	for n := 0; ; n++ {
		var part *value
		if n < len(m.leads) && m.leads[n].starts(text[i:]) {
			part, i = m.leads[n].part, i+len(m.leads[n].text)
		} else {
			end := jsontext.SkipSpace(text, i+1-min(n, 1))
			if jsontext.At(text, end) == '}' {
				return end + 1, true
			}
			if part, i, ok = m.readLead(text, i, n); !ok {
				return i, false
			}
		}
		kind, from, to, next := scanValue(text, i)
		if kind == malformed {
			if kind, from, to, next = scanValue(text, jsontext.SkipSpace(text, i)); kind == malformed {
				return to, false
			}
		}
		if i = next; part != nil {
			part.set(row, kind, from, to)
		}
	}
}

// readLead reads what comes before the nth value of an object, and remembers it.
func (m *members) readLead(text []byte, start, n int) (part *value, next int, ok bool) {
	i := start
	if n > 0 {
		if i = jsontext.SkipSpace(text, i); jsontext.At(text, i) != ',' {
			return nil, i, false
		}
	}
	kind, from, to, next := scanKey(text, i+1)
	if kind == malformed {
		return nil, next, false
	}
	m.key = m.fold(jsontext.AppendUnescaped(m.key[:0], text[from:to], true))
	if field, found := m.fields[string(m.key)]; found {
		part, m.known = m.parts[field], true
	} else {
		m.unknown = true
	}
	if n == len(m.leads) && n < maxLeads {
		m.leads = append(m.leads, lead{})
	}
	if n < len(m.leads) {
		m.leads[n].set(text[start:next], part)
	}
	return part, next, true
}

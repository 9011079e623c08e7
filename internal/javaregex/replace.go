package javaregex

import (
	"fmt"
	"strings"

	"hivelite/internal/diag"
)

// Replacement is what a match is replaced with: text, and groups written $1 or ${name}.
type Replacement struct {
	pieces []piece
	// err is reported at the first match, as Java does: with none, any replacement will do.
	err error
}

// piece is a text, followed by a group unless that is negative.
type piece struct {
	text  []byte
	group int
}

// Replacement parses a replacement as Matcher.appendReplacement does.
func (p *Pattern) Replacement(source string) *Replacement {
	fail := func(format string, args ...any) *Replacement {
		return &Replacement{err: diag.Errorf(diag.Execution, "invalid replacement '%s': %s", source, fmt.Sprintf(format, args...)).
			WithHint(`$ and \ stand for themselves after a backslash, which a HiveQL string spells \\`)}
	}
	var pieces []piece
	var text []byte
	for rest := source; rest != ""; {
		c, group := rest[0], 0
		switch rest = rest[1:]; {
		case c != '\\' && c != '$':
			text = append(text, c)
			continue
		case rest == "":
			return fail("it ends in %c", c)
		case c == '\\':
			text, rest = append(text, rest[0]), rest[1:]
			continue
		case rest[0] == '{':
			name, after, closed := strings.Cut(rest[1:], "}")
			if group, rest = p.names[name], after; group == 0 || !closed {
				return fail("no group is named '%s'", name)
			}
		case !isDigit(rune(rest[0])) || int(rest[0]-'0') > p.groups:
			return fail("the pattern has no group $%.1s", rest)
		default:
			for rest != "" && isDigit(rune(rest[0])) && group*10+int(rest[0]-'0') <= p.groups {
				group, rest = group*10+int(rest[0]-'0'), rest[1:]
			}
		}
		pieces, text = append(pieces, piece{text, group}), nil
	}
	return &Replacement{pieces: append(pieces, piece{text, -1})}
}

// AppendReplaced appends text to dst with every match replaced.
func (m *Matcher) AppendReplaced(dst, text []byte, with *Replacement) ([]byte, error) {
	copied := 0
	found, err := m.Find(text)
	for ; found; found, err = m.Next() {
		if with.err != nil {
			return dst, with.err
		}
		start, end := m.Group(0)
		dst, copied = append(dst, text[copied:start]...), end
		for _, piece := range with.pieces {
			if dst = append(dst, piece.text...); piece.group < 0 {
				continue
			}
			if from, to := m.Group(piece.group); from >= 0 {
				dst = append(dst, text[from:to]...)
			}
		}
	}
	return append(dst, text[copied:]...), err
}

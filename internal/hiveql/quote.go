package hiveql

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// QuoteName returns name in back quotes.
func QuoteName(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

// QuoteString returns a literal that reads back as s, here and in Hive's command line.
func QuoteString(s string) string {
	const plain, escaped = "\\'\";\n\r\t", `\'";nrt`
	var b strings.Builder
	b.WriteByte('\'')
	for _, c := range []byte(s) {
		switch i := strings.IndexByte(plain, c); {
		case i >= 0:
			b.WriteByte('\\')
			b.WriteByte(escaped[i])
		case c < ' ' || c == 0x7f:
			fmt.Fprintf(&b, `\u%04X`, c)
		default:
			b.WriteByte(c)
		}
	}
	b.WriteByte('\'')
	return b.String()
}

// Name returns the name that a word or a quoted name spells, in its own letter case.
func (t Token) Name() string {
	switch {
	case t.Kind != QuotedNameToken:
		return t.Text
	case t.Unclosed:
		return t.Text[1:]
	default:
		return strings.ReplaceAll(t.Text[1:len(t.Text)-1], "``", "`")
	}
}

// unescape returns the characters of a closed string token.
func unescape(literal string) string {
	s := literal[1 : len(literal)-1]
	if !strings.Contains(s, `\`) {
		return s
	}
	var b strings.Builder
	for {
		before, after, found := strings.Cut(s, `\`)
		b.WriteString(before)
		if !found {
			return b.String()
		}
		s = after[writeEscape(&b, after):]
	}
}

// writeEscape writes what the escape that s follows the backslash of stands for, and returns its length.
func writeEscape(b *strings.Builder, s string) int {
	if r, ok := codeUnit(s); ok {
		if rest, ok := strings.CutPrefix(s[5:], `\`); ok {
			low, _ := codeUnit(rest)
			if pair := utf16.DecodeRune(r, low); pair != unicode.ReplacementChar {
				b.WriteRune(pair)
				return 11
			}
		}
		b.WriteRune(r)
		return 5
	}
	// Hive reads octal only up to \177.
	if len(s) >= 3 && (s[0] == '0' || s[0] == '1') {
		if c, err := strconv.ParseUint(s[:3], 8, 7); err == nil {
			b.WriteByte(byte(c))
			return 3
		}
	}
	switch i := strings.IndexByte("0bnrtZ", s[0]); {
	case i >= 0:
		b.WriteByte("\x00\b\n\r\t\x1a"[i])
	case s[0] == '%' || s[0] == '_':
		// The backslash stays, for LIKE to see.
		b.WriteString(`\` + s[:1])
	default:
		b.WriteByte(s[0])
	}
	return 1
}

// codeUnit reads the uXXXX that s begins with.
func codeUnit(s string) (rune, bool) {
	if len(s) < 5 || s[0] != 'u' {
		return 0, false
	}
	unit, err := strconv.ParseUint(s[1:5], 16, 16)
	return rune(unit), err == nil
}

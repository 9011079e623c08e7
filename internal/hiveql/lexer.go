package hiveql

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"hivelite/internal/diag"
)

// TokenKind is the class of a token.
type TokenKind uint8

// The kinds of token.
const (
	endToken TokenKind = iota
	// WordToken is a keyword or a name without quotes.
	WordToken
	// QuotedNameToken is a name in back quotes.
	QuotedNameToken
	// NumberToken is a number, with its suffix.
	NumberToken
	// StringToken is text in single or double quotes.
	StringToken
	// CharsetToken is the _UTF-8 before a string or hexadecimal digits.
	CharsetToken
	// SymbolToken is an operator or punctuation.
	SymbolToken
	// CommentToken is a comment of any style.
	CommentToken
	// HintToken is /*+ ... */.
	HintToken
	// VariableToken is ${name}.
	VariableToken
	// StrayToken is a character that HiveQL has no use for.
	StrayToken
)

// Token is a piece of a statement's text.
type Token struct {
	Kind TokenKind
	// Unclosed marks a string, quoted name or comment that the text ends in.
	Unclosed bool
	Pos      diag.Pos
	Offset   int // in bytes
	Text     string
}

// End is the offset just after the token.
func (t Token) End() int { return t.Offset + len(t.Text) }

// Tokens yields everything in text but the spaces. It takes any text, however unfinished.
func Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		l := lexer{text: text, line: 1, lineIsBlank: true}
		for {
			if token := l.next(); token.Kind == endToken || !yield(token) {
				return
			}
		}
	}
}

type lexer struct {
	text         string
	offset       int
	line, column int32
	lineIsBlank  bool // nothing but spaces is before offset on its line
}

func (l *lexer) next() Token {
	l.advance(spaceLength(l.text[l.offset:]))
	token := Token{Offset: l.offset, Pos: diag.Pos{Line: l.line, Column: l.column, Width: 1}}
	if l.offset == len(l.text) {
		return token
	}
	rest := l.text[l.offset:]
	kind, length := l.measure(rest)
	if length < 0 {
		token.Unclosed, length = true, len(rest)
	}
	token.Kind, token.Text = kind, rest[:length]
	l.advance(length)
	l.lineIsBlank = false
	if l.line == token.Pos.Line {
		token.Pos.Width = l.column - token.Pos.Column
	}
	return token
}

func (l *lexer) advance(length int) {
	for _, r := range l.text[l.offset : l.offset+length] {
		l.column++
		if r == '\n' {
			l.line, l.column, l.lineIsBlank = l.line+1, 0, true
		}
	}
	l.offset += length
}

// measure returns the kind and length of the token that s begins with. The length is negative if
// the token is not closed.
func (l *lexer) measure(s string) (TokenKind, int) {
	switch c := s[0]; {
	case startsLineComment(s, l.lineIsBlank):
		return CommentToken, prefixLength(s, func(r rune) bool { return r != '\n' })
	case strings.HasPrefix(s, "/*"):
		length, _ := closeComment(s, 0)
		if strings.HasPrefix(s, "/*+") {
			return HintToken, length
		}
		return CommentToken, length
	case c == '\'' || c == '"':
		return StringToken, closeQuote(s, 1, c)
	case c == '`':
		return QuotedNameToken, closeQuote(s, 1, c)
	case strings.HasPrefix(s, "${"):
		if length := prefixLength(s, func(r rune) bool { return r != '}' && !isSpace(r) }); strings.HasPrefix(s[length:], "}") {
			return VariableToken, length + 1
		}
	case c == '_':
		if length := charsetLength(s); length > 0 {
			return CharsetToken, length
		}
	}
	word := prefixLength(s, isWordRune)
	if number := numberLength(s); number > 0 && number >= word && !l.continuesName(s) {
		return NumberToken, number
	}
	if word > 0 {
		return WordToken, word
	}
	if length := symbolLength(s); length > 0 {
		return SymbolToken, length
	}
	_, length := utf8.DecodeRuneInString(s)
	return StrayToken, length
}

// continuesName reports whether s is the ".1st" or the "1st" of "t.1st".
func (l *lexer) continuesName(s string) bool {
	before := l.text[:l.offset]
	if s[0] != '.' {
		return strings.HasSuffix(before, ".")
	}
	r, _ := utf8.DecodeLastRuneInString(before)
	return isWordRune(r) || r == '`' || r == ']' || r == ')'
}

func startsLineComment(s string, lineIsBlank bool) bool {
	return strings.HasPrefix(s, "--") || strings.HasPrefix(s, "//") || lineIsBlank && s[0] == '#'
}

// closeQuote returns the offset just after the quote that closes text which is open at from, or -1.
func closeQuote(s string, from int, quote byte) int {
	for i := from; i < len(s); i++ {
		switch {
		case s[i] == '\\' && quote != '`', quote == '`' && strings.HasPrefix(s[i:], "``"):
			i++
		case s[i] == quote:
			return i + 1
		}
	}
	return -1
}

// closeComment returns the offset at which block comments, depth of them open before s, are all
// closed. If they never are, it returns -1 and how many stay open.
func closeComment(s string, depth int) (end, open int) {
	for i := 0; i+1 < len(s); i++ {
		switch s[i : i+2] {
		case "/*":
			depth++
			i++
		case "*/":
			depth--
			i++
			if depth == 0 {
				return i + 1, 0
			}
		}
	}
	return -1, depth
}

func numberLength(s string) int {
	n := digitsLength(s)
	whole := n
	if strings.HasPrefix(s[n:], ".") {
		n += 1 + digitsLength(s[n+1:])
	}
	if whole == 0 && n <= 1 {
		return 0
	}
	if n < len(s) && s[n]|0x20 == 'e' {
		from := n + 1
		if from < len(s) && (s[from] == '+' || s[from] == '-') {
			from++
		}
		if digits := digitsLength(s[from:]); digits > 0 {
			n = from + digits
		}
	}
	suffix := s[n : n+prefixLength(s[n:], isWordRune)]
	switch strings.ToLower(suffix) {
	case "bd", "d":
		return n + len(suffix)
	case "y", "s", "l":
		if n == whole {
			return n + 1
		}
	}
	return n
}

// charsetLength measures the name of a character set, if a literal follows it.
func charsetLength(s string) int {
	// The bound keeps a long run of names such as _a._b._c from being measured again and again.
	const longestName = 48
	n := prefixLength(s[:min(len(s), longestName)], func(r rune) bool { return isWordRune(r) || r == '-' || r == '.' || r == ':' })
	rest := s[n+spaceLength(s[n:]):]
	if n > 1 && (strings.HasPrefix(rest, "'") || strings.HasPrefix(rest, `"`) || len(rest) > 2 && strings.EqualFold(rest[:2], "0x")) {
		return n
	}
	return 0
}

func symbolLength(s string) int {
	if strings.HasPrefix(s, "<=>") {
		return 3
	}
	switch s[:min(len(s), 2)] {
	case "<=", ">=", "<>", "!=", "==", "||":
		return 2
	}
	if strings.IndexByte("(),.;:[]<>=+-*/%&|^~!", s[0]) >= 0 {
		return 1
	}
	return 0
}

func prefixLength(s string, belongs func(rune) bool) int {
	for i, r := range s {
		if !belongs(r) {
			return i
		}
	}
	return len(s)
}

func digitsLength(s string) int {
	return prefixLength(s, func(r rune) bool { return r >= '0' && r <= '9' })
}

func spaceLength(s string) int { return prefixLength(s, isSpace) }

// isSpace also takes the byte-order mark and the zero-width space, which come with pasted text.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' }

func isWordRune(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

package javaregex

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type anchorKind uint8

const (
	textStart anchorKind = iota
	textEnd
	lastLineEnd // the end of the text, or of its last line
	wordEdge
	notWordEdge
	searchStart
	lineStart
	lineEnd
)

// anchorEscapes has the letter of each kind that has one, in their order.
const anchorEscapes = "AzZbBG"

// anchor is a condition on a position.
type anchor struct {
	kind      anchorKind
	unixLines bool // only \n ends a line
}

// holds reports whether the condition is met at pos, in a search that began at start.
func (a anchor) holds(text []byte, pos, start int) bool {
	switch a.kind {
	case textStart:
		return pos == 0
	case textEnd:
		return pos == len(text)
	case searchStart:
		return pos == start
	case lastLineEnd:
		return pos+a.breakAt(text, pos) == len(text)
	case lineEnd:
		return pos == len(text) || a.breakAt(text, pos) > 0
	case lineStart:
		before, _ := utf8.DecodeLastRune(text[:pos])
		return pos < len(text) && (pos == 0 || a.isBreak(before) && !a.splitsBreak(text, pos))
	default:
		before, _ := utf8.DecodeLastRune(text[:pos])
		after, _ := utf8.DecodeRune(text[pos:])
		return (isWordChar(before) != isWordChar(after)) == (a.kind == wordEdge)
	}
}

func (a anchor) isBreak(r rune) bool {
	return r == '\n' || !a.unixLines && strings.ContainsRune(lineBreaks, r)
}

func (a anchor) splitsBreak(text []byte, pos int) bool {
	return !a.unixLines && pos > 0 && pos < len(text) && text[pos-1] == '\r' && text[pos] == '\n'
}

// breakAt returns the length of the line break that starts at pos, or 0.
func (a anchor) breakAt(text []byte, pos int) int {
	switch r, size := utf8.DecodeRune(text[pos:]); {
	case size == 0 || !a.isBreak(r) || a.splitsBreak(text, pos):
		return 0
	case a.splitsBreak(text, pos+1):
		return 2
	default:
		return size
	}
}

// isWordChar is wider than \w, as it is for Java's \b.
func isWordChar(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Mn, r)
}

// admits returns what can come next where the condition is met.
func (a anchor) admits() lookahead {
	switch a.kind {
	case textEnd:
		return only(endOfText)
	case lastLineEnd, lineEnd:
		return only(endOfText).or(firstBytes(oneOf(lineBreaks)))
	default:
		return anything()
	}
}

// dotNet spells the condition for regexp2, whose own anchors know only \n.
func (a anchor) dotNet() string {
	const word = `[\p{L}\p{Nd}\p{Mn}_]`
	oneBreak, wholeBreak, notWithin := `[\n\r\u0085\u2028\u2029]`, `\r\n|`, `(?!(?<=\r)\n)`
	if a.unixLines {
		oneBreak, wholeBreak, notWithin = `\n`, "", ""
	}
	switch a.kind {
	case lastLineEnd:
		return notWithin + `(?=(?:` + wholeBreak + oneBreak + `)?\z)`
	case lineEnd:
		return notWithin + `(?=` + oneBreak + `|\z)`
	case lineStart:
		return notWithin + `(?<=` + oneBreak + `|\A)(?!\z)`
	case wordEdge:
		return `(?:(?<=` + word + `)(?!` + word + `)|(?<!` + word + `)(?=` + word + `))`
	case notWordEdge:
		return `(?:(?<=` + word + `)(?=` + word + `)|(?<!` + word + `)(?!` + word + `))`
	default:
		return `\` + anchorEscapes[a.kind:a.kind+1]
	}
}

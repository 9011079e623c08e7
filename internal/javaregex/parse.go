package javaregex

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"hivelite/internal/diag"
)

// maxNesting bounds groups within groups and classes within classes, so that no pattern can
// exhaust the stack.
const maxNesting = 200

const endOfPattern = -1

// parser reads Java's syntax. After its first error it sees the end of the pattern.
type parser struct {
	source string
	text   []rune // source, with each \Q...\E spelled as escapes
	pos    int
	flags  Flags
	depth  int
	groups int
	names  map[string]int
	err    error
}

func (p *parser) parse() (*node, error) {
	p.text = []rune(expandQuotes(p.source))
	tree := p.choice()
	if p.peek() != endOfPattern {
		p.failf("a ')' closes no group")
	}
	return tree, p.err
}

func expandQuotes(source string) string {
	var b strings.Builder
	for {
		before, escaped, _ := strings.Cut(source, `\`)
		if escaped == "" {
			return b.String() + source
		}
		b.WriteString(before)
		if escaped[0] != 'Q' {
			b.WriteString(source[len(before) : len(before)+2])
			source = escaped[1:]
			continue
		}
		var quoted string
		quoted, source, _ = strings.Cut(escaped[1:], `\E`)
		for _, r := range quoted {
			fmt.Fprintf(&b, `\x{%x}`, r)
		}
	}
}

func (p *parser) failf(format string, args ...any) {
	if p.err == nil {
		p.err = diag.Errorf(diag.Semantic, "invalid regular expression '%s': %s", p.source, fmt.Sprintf(format, args...)).
			WithHint(`a character such as ( [ { * + ? stands for itself after a backslash, which a HiveQL string spells \\`)
	}
	p.pos = len(p.text)
}

// at returns the character that stands ahead places further on.
func (p *parser) at(ahead int) rune {
	if p.pos+ahead >= len(p.text) {
		return endOfPattern
	}
	return p.text[p.pos+ahead]
}

// peek returns the next character that is not part of a comment.
func (p *parser) peek() rune {
	for inComment := false; p.flags&Comments != 0 && p.pos < len(p.text); p.pos++ {
		r := p.text[p.pos]
		inComment = r == '#' || inComment && !strings.ContainsRune(lineBreaks, r)
		if !inComment && !strings.ContainsRune(" \t\n\v\f\r", r) {
			break
		}
	}
	return p.at(0)
}

func (p *parser) next() rune {
	r := p.peek()
	if r != endOfPattern {
		p.pos++
	}
	return r
}

func (p *parser) accept(r rune) bool {
	if p.peek() != r {
		return false
	}
	p.pos++
	return true
}

// until returns the text before the next closer, and moves past both.
func (p *parser) until(closer rune) string {
	var text []rune
	for r := p.next(); r != closer; r = p.next() {
		if r == endOfPattern {
			p.failf("a '%c' is missing", closer)
			break
		}
		text = append(text, r)
	}
	return string(text)
}

func (p *parser) enter() {
	if p.depth++; p.depth > maxNesting {
		p.failf("it nests more than %d deep", maxNesting)
	}
}

func (p *parser) choice() *node {
	n := wrap(nodeChoice, p.sequence())
	for p.accept('|') {
		n.parts = append(n.parts, p.sequence())
	}
	if len(n.parts) == 1 {
		return n.parts[0]
	}
	return n
}

func (p *parser) sequence() *node {
	n := &node{kind: nodeSequence}
	for r := p.peek(); r != endOfPattern && r != '|' && r != ')'; r = p.peek() {
		if atom := p.atom(); atom != nil {
			n.parts = append(n.parts, p.repetition(atom))
		}
	}
	if len(n.parts) == 1 {
		return n.parts[0]
	}
	return n
}

// atom returns nil for a group that only sets flags.
func (p *parser) atom() *node {
	if p.peek() == '{' {
		return &node{kind: nodeSequence} // Java lets a count repeat nothing
	}
	switch r := p.next(); r {
	case '(':
		return p.group()
	case '[':
		return &node{kind: nodeChar, chars: p.class()}
	case '\\':
		return p.escape()
	case '.':
		return &node{kind: nodeChar, chars: p.dot()}
	case '^':
		if p.flags&Multiline != 0 {
			return p.anchor(lineStart)
		}
		return p.anchor(textStart)
	case '$':
		if p.flags&Multiline != 0 {
			return p.anchor(lineEnd)
		}
		return p.anchor(lastLineEnd)
	case '*', '+', '?':
		p.failf("the '%c' has nothing to repeat", r)
		return nil
	default:
		return &node{kind: nodeChar, chars: p.cased(between(r, r))}
	}
}

func (p *parser) anchor(kind anchorKind) *node {
	return &node{kind: nodeAnchor, anchor: anchor{kind: kind, unixLines: p.flags&UnixLines != 0}}
}

func (p *parser) dot() runeSet {
	switch {
	case p.flags&DotAll != 0:
		return between(0, utf8.MaxRune)
	case p.flags&UnixLines != 0:
		return oneOf("\n").complement()
	default:
		return oneOf(lineBreaks).complement()
	}
}

func (p *parser) cased(set runeSet) runeSet {
	if p.flags&CaseInsensitive == 0 {
		return set
	}
	return set.withOtherCases(p.flags&UnicodeCase != 0)
}

func (p *parser) repetition(atom *node) *node {
	var low, high int
	switch {
	case p.accept('*'):
		high = unbounded
	case p.accept('+'):
		low, high = 1, unbounded
	case p.accept('?'):
		high = 1
	case p.accept('{'):
		low, high = p.bounds()
	default:
		return atom
	}
	n := &node{kind: nodeRepeat, parts: []*node{atom}, min: low, max: high}
	if p.accept('?') {
		n.mode = lazy
	} else if p.accept('+') {
		n.mode = possessive
	}
	return n
}

func (p *parser) bounds() (low, high int) {
	low = p.count()
	high = low
	if p.accept(',') {
		high = unbounded
		if p.peek() != '}' {
			high = p.count()
		}
	}
	if !p.accept('}') || high < low {
		p.failf("a count must look like {2}, {2,} or {2,5}")
	}
	return low, high
}

func (p *parser) count() int {
	if !isDigit(p.peek()) {
		p.failf("a '{' must be followed by a count")
	}
	n := 0
	for isDigit(p.peek()) {
		if n = n*10 + int(p.next()-'0'); n > unbounded {
			p.failf("a count is too large")
		}
	}
	return n
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isLetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

// group reads what follows a '('.
func (p *parser) group() *node {
	outerFlags := p.flags
	n := &node{kind: nodeSequence}
	switch {
	case !p.accept('?'):
		n = p.newCapture()
	case p.accept('>'):
		n.kind = nodeAtomic
	case p.peek() == '=' || p.peek() == '!':
		n.kind, n.opener = nodeLook, "(?"+string(p.next())
	case !p.accept('<'):
		p.inlineFlags()
		if p.accept(')') {
			return nil
		}
		if !p.accept(':') {
			p.failf("a group starts with an unknown flag")
		}
	case strings.ContainsRune("=!", p.peek()):
		n.kind, n.opener = nodeLook, "(?<"+string(p.next())
	default:
		n = p.newCapture()
		p.nameGroup(p.until('>'))
	}
	p.enter()
	n.parts = []*node{p.choice()}
	p.depth--
	if !p.accept(')') {
		p.failf("a group is not closed")
	}
	p.flags = outerFlags
	if n.kind == nodeSequence {
		return n.parts[0]
	}
	return n
}

func (p *parser) newCapture() *node {
	p.groups++
	return &node{kind: nodeCapture, group: p.groups}
}

func (p *parser) nameGroup(name string) {
	isOther := func(r rune) bool { return !isLetter(r) && !isDigit(r) }
	if name == "" || isDigit(rune(name[0])) || strings.ContainsFunc(name, isOther) {
		p.failf("the group name '%s' is not a letter followed by letters and digits", name)
	}
	if p.names[name] != 0 {
		p.failf("two groups are named '%s'", name)
	}
	if p.names == nil {
		p.names = map[string]int{}
	}
	p.names[name] = p.groups
}

func (p *parser) inlineFlags() {
	const letters = "ismdxuU" // in the order of the flags' bits
	for turnOn := true; ; p.pos++ {
		r := p.peek()
		if r == '-' && turnOn {
			turnOn = false
			continue
		}
		bit := strings.IndexRune(letters, r)
		if bit < 0 {
			return
		}
		flag := Flags(1) << bit
		if flag == UnicodeClasses {
			flag |= UnicodeCase
		}
		if p.flags &^= flag; turnOn {
			p.flags |= flag
		}
	}
}

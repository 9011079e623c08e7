// Package javaregex matches UTF-8 text against regular expressions as java.util.regex does.
//
// A pattern is parsed into a tree. Most trees compile to a program for the scanner, a backtracking
// machine that works on bytes and leaves a point to return to only where the next byte does not
// decide the way. The others (look-around, back references, atomic groups, loops whose body can be
// empty) are spelled in .NET's syntax for regexp2.
//
// A byte that is not part of a UTF-8 character counts as one U+FFFD.
package javaregex

import (
	"time"
	"unicode/utf8"

	"hivelite/internal/diag"
)

// Flags are the options of a pattern, which it can also set for itself, as in (?i).
type Flags uint8

// The flags, named as in java.util.regex.Pattern.
const (
	CaseInsensitive Flags = 1 << iota
	DotAll
	Multiline
	UnixLines
	Comments
	UnicodeCase
	UnicodeClasses
)

// TimeLimit is how long one search may take. Lower, a long text on a busy machine would fail;
// higher, a pattern that backtracks without end would hold up its statement for longer.
const TimeLimit = 2 * time.Second

// Pattern is a compiled regular expression, which goroutines may share.
type Pattern struct {
	source  string
	groups  int
	names   map[string]int
	literal []byte
	// Either both programs are set, or general is.
	whole, partial *program
	general        *generalPattern
}

// Compile parses a pattern in Java's syntax.
func Compile(source string, flags Flags) (*Pattern, error) {
	return compile(source, flags, true)
}

func compile(source string, flags Flags, allowScanner bool) (*Pattern, error) {
	parser := parser{source: source, flags: flags}
	tree, err := parser.parse()
	if err != nil {
		return nil, err
	}
	p := &Pattern{source: source, groups: parser.groups, names: parser.names, literal: tree.literal()}
	if allowScanner && tree.programSize() <= maxProgramSize {
		p.whole, p.partial = newProgram(tree, true), newProgram(tree, false)
		return p, nil
	}
	if p.general, err = newGeneralPattern(tree, p.groups); err != nil {
		return nil, diag.Errorf(diag.Unsupported, "regular expression '%s' is not supported: %w", source, err)
	}
	return p, nil
}

// Groups returns the number of capturing groups.
func (p *Pattern) Groups() int { return p.groups }

// Literal returns the one text that the pattern matches, or nil if there are others or it is empty.
func (p *Pattern) Literal() []byte { return p.literal }

// Matcher searches for a Pattern, on one goroutine. Its only error is that of passing TimeLimit.
type Matcher struct {
	pattern *Pattern
	text    []byte
	start   int // of the search
	// slots holds the start and end of each group from slotOf(0) on. Slot 0 takes the writes of
	// instructions that have nothing to record.
	slots []int

	stack  []frame
	budget budget
	runes  decodedText
}

func slotOf(group int) int { return 1 + 2*group }

// NewMatcher returns a matcher of p.
func (p *Pattern) NewMatcher() *Matcher {
	return &Matcher{pattern: p, slots: make([]int, slotOf(p.groups+1))}
}

// Pattern returns what m searches for.
func (m *Matcher) Pattern() *Pattern { return m.pattern }

// Matches reports whether the pattern matches all of text.
func (m *Matcher) Matches(text []byte) (bool, error) {
	m.text = text
	if general := m.pattern.general; general != nil {
		m.runes.decode(text)
		return m.findGeneral(general.whole, 0)
	}
	m.budget.reset()
	m.start = 0
	return m.attempt(m.pattern.whole, 0)
}

// Find looks for the first match in text.
func (m *Matcher) Find(text []byte) (bool, error) {
	m.text = text
	if m.pattern.general != nil {
		m.runes.decode(text)
	}
	return m.findFrom(0)
}

// Next looks for the match after the one that Find or Next has just found.
func (m *Matcher) Next() (bool, error) {
	from, to := m.Group(0)
	if from == to {
		if to == len(m.text) {
			return false, nil
		}
		_, size := utf8.DecodeRune(m.text[to:])
		to += size
	}
	return m.findFrom(to)
}

func (m *Matcher) findFrom(pos int) (bool, error) {
	if general := m.pattern.general; general != nil {
		return m.findGeneral(general.partial, pos)
	}
	m.budget.reset()
	return m.search(m.pattern.partial, pos)
}

// Group returns the byte offsets of a group in the last match, or -1 and -1 if the group took no
// part in it. Group 0 is the whole match.
func (m *Matcher) Group(i int) (from, to int) { return m.slots[slotOf(i)], m.slots[slotOf(i)+1] }

func (p *Pattern) errTooSlow() error {
	return diag.Errorf(diag.Execution, "regular expression '%s' backtracks too much to finish on one value", p.source).
		WithHint("avoid a repetition within a repetition, and prefer a class such as [^,]* to .*")
}

package javaregex

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"
)

// generalPattern is a pattern that the scanner cannot run, compiled by regexp2.
type generalPattern struct{ whole, partial *regexp2.Regexp }

func newGeneralPattern(tree *node, groups int) (*generalPattern, error) {
	var b strings.Builder
	tree.writeDotNet(&b, groups)
	whole, err := compileDotNet(`\A(?:` + b.String() + `)\z`)
	if err != nil {
		return nil, err
	}
	partial, err := compileDotNet(b.String())
	return &generalPattern{whole: whole, partial: partial}, err
}

func compileDotNet(source string) (*regexp2.Regexp, error) {
	re, err := regexp2.Compile(source, regexp2.OptionMaxBacktrackingStackSize(maxFrames))
	if err == nil {
		re.MatchTimeout = TimeLimit
	}
	return re, err
}

// writeDotNet spells n so that it depends on none of regexp2's options or classes.
func (n *node) writeDotNet(b *strings.Builder, groups int) {
	enclose := func(opener, separator string) {
		b.WriteString(opener)
		for i, part := range n.parts {
			if i > 0 {
				b.WriteString(separator)
			}
			part.writeDotNet(b, groups)
		}
		b.WriteByte(')')
	}
	switch n.kind {
	case nodeSequence:
		enclose("(?:", "")
	case nodeChoice:
		enclose("(?:", "|")
	case nodeCapture:
		enclose("(", "")
	case nodeAtomic:
		enclose("(?>", "")
	case nodeLook:
		enclose(n.opener, "")
	case nodeAnchor:
		b.WriteString(n.anchor.dotNet())
	case nodeChar:
		n.chars.writeDotNet(b)
	case nodeBackReference:
		if n.group > groups {
			b.WriteString("(?!)")
		} else {
			fmt.Fprintf(b, `%s\k<%d>)`, n.opener, n.group)
		}
	case nodeRepeat:
		enclose([...]string{greedy: "(?:(?:", lazy: "(?:(?:", possessive: "(?>(?:"}[n.mode], "")
		fmt.Fprintf(b, "{%d,", n.min)
		if n.max != unbounded {
			fmt.Fprint(b, n.max)
		}
		b.WriteString([...]string{greedy: "})", lazy: "}?)", possessive: "})"}[n.mode])
	}
}

func (s runeSet) writeDotNet(b *strings.Builder) {
	if len(s) == 0 {
		b.WriteString("(?!)")
		return
	}
	b.WriteByte('[')
	for _, r := range s {
		fmt.Fprintf(b, `\x{%x}-\x{%x}`, r.lo, r.hi)
	}
	b.WriteByte(']')
}

// decodedText is a text as regexp2 takes it.
type decodedText struct {
	runes   []rune
	offsets []int // in bytes, of each rune and of the end
}

func (d *decodedText) decode(text []byte) {
	d.runes, d.offsets = d.runes[:0], d.offsets[:0]
	for pos := 0; pos < len(text); {
		r, size := utf8.DecodeRune(text[pos:])
		d.runes, d.offsets = append(d.runes, r), append(d.offsets, pos)
		pos += size
	}
	d.offsets = append(d.offsets, len(text))
}

func (m *Matcher) findGeneral(re *regexp2.Regexp, pos int) (bool, error) {
	offsets, found := m.runes.offsets, false
	start, _ := slices.BinarySearch(offsets, pos)
	err := re.FindRunesMatches(m.runes.runes, start, func(match regexp2.MatchView) bool {
		for group := range m.pattern.groups + 1 {
			from, to := -1, -1
			if index, length, ok := match.GroupRange(group); ok {
				from, to = offsets[index], offsets[index+length]
			}
			m.slots[slotOf(group)], m.slots[slotOf(group)+1] = from, to
		}
		found = true
		return false
	})
	if err != nil {
		return false, m.pattern.errTooSlow()
	}
	return found, nil
}

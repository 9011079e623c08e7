package javaregex

import "unicode/utf8"

type nodeKind uint8

const (
	nodeSequence nodeKind = iota // of no parts, it matches the empty text
	nodeChoice
	nodeChar
	nodeRepeat
	nodeCapture
	nodeAnchor
	nodeAtomic
	nodeLook
	nodeBackReference
)

type repeatMode uint8

const (
	greedy repeatMode = iota
	lazy
	possessive
)

// unbounded is the maximum of a repetition that has none.
const unbounded = 1<<31 - 1

// node is a part of a parsed pattern. Flags have been applied, so it means the same anywhere.
type node struct {
	kind     nodeKind
	parts    []*node
	chars    runeSet
	min, max int
	mode     repeatMode
	group    int // of a capture or a back reference
	anchor   anchor
	opener   string // of a look-around or a back reference, such as "(?<!"
}

func wrap(kind nodeKind, part *node) *node { return &node{kind: kind, parts: []*node{part}} }

// char returns the one character that n matches, if it is such a node.
func (n *node) char() (rune, bool) {
	if n.kind != nodeChar || len(n.chars) != 1 {
		return 0, false
	}
	r := n.chars[0].lo
	return r, r == n.chars[0].hi && r != utf8.RuneError && utf8.ValidRune(r)
}

// literal returns the text that n matches if it is made of single characters alone.
func (n *node) literal() []byte {
	parts := n.parts
	if n.kind != nodeSequence {
		parts = []*node{n}
	}
	var text []byte
	for _, part := range parts {
		r, ok := part.char()
		if !ok {
			return nil
		}
		text = utf8.AppendRune(text, r)
	}
	return text
}

// canBeEmpty reports whether n might match without taking a character.
func (n *node) canBeEmpty() bool {
	switch n.kind {
	case nodeChar:
		return false
	case nodeChoice:
		for _, part := range n.parts {
			if part.canBeEmpty() {
				return true
			}
		}
		return false
	case nodeRepeat:
		return n.min == 0 || n.parts[0].canBeEmpty()
	case nodeSequence, nodeCapture, nodeAtomic:
		for _, part := range n.parts {
			if !part.canBeEmpty() {
				return false
			}
		}
	}
	return true
}

// maxProgramSize bounds the instructions of a program, in which counted groups are written out.
// Higher, a pattern such as (ab){100000} would take megabytes; lower, long lists of words would
// lose the scanner.
const maxProgramSize = 20_000

// programSize estimates the instructions for n. It exceeds maxProgramSize if the scanner cannot run n.
func (n *node) programSize() int {
	const impossible = maxProgramSize + 1
	size := 1
	for _, part := range n.parts {
		size += part.programSize()
	}
	switch n.kind {
	case nodeAtomic, nodeLook, nodeBackReference:
		return impossible
	case nodeRepeat:
		body := n.parts[0]
		switch {
		case body.kind == nodeChar && (n.mode != lazy || n.max == unbounded):
		case n.mode == possessive, n.max > 1 && body.canBeEmpty():
			return impossible
		case n.max == unbounded:
			size *= n.min + 1
		default:
			size *= n.max
		}
	}
	return min(size, impossible)
}

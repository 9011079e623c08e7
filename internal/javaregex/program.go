package javaregex

import (
	"slices"
	"unicode/utf8"
)

type opcode uint8

const (
	opNothing opcode = iota // has only a tail
	opLiteral
	opChar
	opSpan   // takes every byte up to the next stop, and gives none back
	opRun    // takes as many characters as it may, and gives none back
	opGreedy // is opRun, but gives characters back one by one
	opLazy   // takes characters one by one, while what follows fails
	opBranch
	opAnchor
	opAccept
)

// The ways out of an opBranch.
const (
	tryNext uint8 = 1 << iota
	tryOther
)

const noByte = -1

// tail is what an instruction does after its own work: record the position, match one byte, and
// record the position again. That is the ") (" between two fields, at no cost of dispatch.
type tail struct {
	before, after int32 // slots, or 0
	separator     int16 // or noByte
	// undo is set if a match need not pass here, so that backtracking must restore the slots.
	undo bool
}

// instruction is a step of a program.
type instruction struct {
	op opcode
	tail
	next     *instruction
	other    *instruction // of a branch: an opNothing that leads to the second choice
	ways     *[endOfText + 1]uint8
	stops    *finder // of a run: the bytes that may end it
	resume   int     // of an opGreedy: the one byte that can follow it, or noByte
	min, max int
	literal  []byte
	chars    runeSet
	members  lookahead // the bytes that chars start with
	anchor   anchor
	// first has all that can come next when this instruction succeeds, and follow all that can
	// come next when its tail and the rest do.
	first, follow lookahead
	id            int
}

// program is a pattern compiled for the scanner.
type program struct {
	entry    *instruction
	size     int
	optional []int // the groups that a match need not pass
	starts   *finder
}

// newProgram compiles tree, for a match that must reach the end of the text or for one that need not.
// The two differ throughout, since knowing what follows a run often shows that it need give nothing back.
func newProgram(tree *node, toEnd bool) *program {
	p := new(program)
	last := p.emit(instruction{op: opAccept, first: anything()}, nil)
	if toEnd {
		last = p.compile(&node{kind: nodeAnchor, anchor: anchor{kind: textEnd}}, last, false)
	}
	p.entry = p.compile(tree, last, false)
	if !toEnd {
		p.starts = newFinder(p.entry.first)
	}
	return p
}

// compile returns the code that matches n and goes on to next. Programs are built from the end
// backwards, so what follows an instruction is known when it is made.
func (p *program) compile(n *node, next *instruction, optional bool) *instruction {
	switch n.kind {
	case nodeSequence:
		for i := len(n.parts) - 1; i >= 0; i-- {
			next = p.compile(n.parts[i], next, optional)
		}
		return next
	case nodeChoice:
		rest := p.compile(n.parts[len(n.parts)-1], next, true)
		for i := len(n.parts) - 2; i >= 0; i-- {
			rest = p.branch(p.emit(instruction{}, nil), p.compile(n.parts[i], next, true), rest)
		}
		return rest
	case nodeCapture:
		if optional {
			p.optional = append(p.optional, n.group)
		}
		body := p.compile(n.parts[0], p.record(slotOf(n.group)+1, next, optional), optional)
		return p.record(slotOf(n.group), body, optional)
	case nodeAnchor:
		return p.emit(instruction{op: opAnchor, anchor: n.anchor, first: next.first.and(n.anchor.admits())}, next)
	case nodeRepeat:
		return p.repeat(n, next, optional)
	default:
		if r, ok := n.char(); ok {
			return p.literal(r, next)
		}
		first := firstBytes(n.chars)
		return p.emit(instruction{op: opChar, chars: n.chars, members: first, first: first}, next)
	}
}

// emit adds an instruction that goes on to next, or takes over its tail if that is all it has.
func (p *program) emit(in instruction, next *instruction) *instruction {
	in.id, in.next, in.separator = p.size, next, noByte
	p.size++
	if next != nil {
		in.follow = next.first
		if next.op == opNothing && next.next != nil {
			in.tail, in.next = next.tail, next.next
		}
	}
	return &in
}

func (p *program) record(slot int, next *instruction, optional bool) *instruction {
	in := p.emit(instruction{first: next.first}, next)
	if in.before != 0 && in.separator == noByte && in.after == 0 {
		in.before, in.after = 0, in.before
	} else if in.before != 0 {
		in.tail, in.next = tail{separator: noByte}, next
	}
	in.before, in.undo = int32(slot), in.undo || optional
	return in
}

func (p *program) literal(r rune, next *instruction) *instruction {
	text := utf8.AppendRune(nil, r)
	in := p.emit(instruction{op: opLiteral, literal: text, first: only(int(text[0]))}, next)
	switch {
	case next.op == opLiteral:
		in.literal, in.tail, in.next = slices.Concat(text, next.literal), next.tail, next.next
	case in.separator != noByte && in.before == 0:
		in.literal, in.separator = append(in.literal, byte(in.separator)), noByte
	case len(text) == 1 && in.separator == noByte && in.after == 0:
		in.op, in.before, in.separator, in.after = opNothing, 0, int16(r), in.before
	case len(text) == 1:
		in.op, in.tail, in.next = opNothing, tail{separator: int16(r)}, next
	}
	return in
}

// branch makes in try preferred and then other, but neither where the next byte rules it out.
func (p *program) branch(in, preferred, other *instruction) *instruction {
	in.op, in.next = opBranch, preferred
	in.other = p.emit(instruction{}, other)
	in.first, in.ways = preferred.first.or(other.first), new([endOfText + 1]uint8)
	for next := range in.ways {
		if preferred.first.has(next) {
			in.ways[next] |= tryNext
		}
		if other.first.has(next) {
			in.ways[next] |= tryOther
		}
	}
	return in
}

func (p *program) repeat(n *node, next *instruction, optional bool) *instruction {
	body := n.parts[0]
	if body.kind == nodeChar && (n.mode != lazy || n.max == unbounded) {
		return p.run(body.chars, n.min, n.max, n.mode, next)
	}
	rest, skip := next, next
	orSkip := func(in, take *instruction) *instruction {
		if n.mode == lazy {
			return p.branch(in, skip, take)
		}
		return p.branch(in, take, skip)
	}
	switch n.max {
	case unbounded:
		loop := p.emit(instruction{first: body.first().or(skip.first)}, nil)
		rest = orSkip(loop, p.compile(body.withRuns(skip.first), loop, true))
	case 0:
		p.compile(body, next, true) // for its groups to be known as optional
	default:
		for range n.max - n.min {
			rest = orSkip(p.emit(instruction{}, nil), p.compile(body, rest, true))
		}
	}
	for range n.min {
		rest = p.compile(body, rest, optional)
	}
	return rest
}

// withRuns returns the body of a loop that is followed by after. Where that is a choice such as
// [^"\\]|\\. a class that nothing else could start with takes a whole run at each turn.
func (n *node) withRuns(after lookahead) *node {
	if n.kind != nodeChoice {
		return n
	}
	taken, shared := after, lookahead{}
	for _, part := range n.parts {
		first := part.first()
		taken, shared = taken.or(first), shared.or(taken.and(first))
	}
	faster := &node{kind: nodeChoice}
	for _, part := range n.parts {
		if part.kind == nodeChar && part.first().and(shared) == (lookahead{}) {
			part = &node{kind: nodeRepeat, parts: []*node{part}, min: 1, max: unbounded, mode: possessive}
		}
		faster.parts = append(faster.parts, part)
	}
	return faster
}

// first returns the bytes that n may start with, if it takes any.
func (n *node) first() lookahead {
	first := firstBytes(n.chars)
	for _, part := range n.parts {
		if first = first.or(part.first()); n.kind == nodeSequence && !part.canBeEmpty() {
			break
		}
	}
	return first
}

func (p *program) run(chars runeSet, low, high int, mode repeatMode, next *instruction) *instruction {
	first, sure := firstBytes(chars), sureBytes(chars)
	if low == high || first.and(next.first) == (lookahead{}) {
		mode = possessive // to stop early could only fail
	}
	if mode == lazy && low > 0 {
		return p.run(chars, low, low, possessive, p.run(chars, 0, high, lazy, next))
	}
	in := instruction{op: opRun, chars: chars, members: first, min: low, max: high, first: first}
	stops := sure.not()
	switch {
	case mode == greedy:
		in.op = opGreedy
	case mode == lazy:
		in.op, stops = opLazy, stops.or(next.first)
	case first == sure && low <= 1 && high == unbounded:
		in.op = opSpan
	}
	if low == 0 {
		in.first = first.or(next.first)
	}
	in.stops = newFinder(stops)
	if in.op == opGreedy {
		in.resume = next.first.single()
	}
	return p.emit(in, next)
}

package javaregex

import (
	"bytes"
	"unicode/utf8"
)

// frame is a point to return to, or with no instruction, the old value of a slot.
type frame struct {
	in    *instruction
	pos   int
	bound int // the least position that an opGreedy may go back to, or the slot
}

// search finds the first match that starts at or after pos.
func (m *Matcher) search(p *program, pos int) (bool, error) {
	text, lead := m.text, p.entry
	for lead.op == opNothing && lead.separator == noByte {
		lead = lead.next
	}
	m.start = pos
	if lead.op == opAnchor && lead.anchor.kind == textStart {
		return m.attempt(p, pos)
	}
	for pos <= len(text) {
		if lead.op == opLiteral {
			skipped := bytes.Index(text[pos:], lead.literal)
			if skipped < 0 {
				break
			}
			pos += skipped
		} else if pos = p.starts.next(text, pos); pos == len(text) && !lead.first.has(endOfText) {
			break
		}
		if isBoundary(text, pos) {
			if found, err := m.attempt(p, pos); found || err != nil {
				return found, err
			}
			if m.budget.steps++; m.budget.steps > freeSteps && m.budget.exhausted() {
				return false, m.pattern.errTooSlow()
			}
			if lead.max == unbounded {
				// From later in the same run, the rest would be tried at no new position.
				pos = lead.extend(text, pos)
			}
		}
		pos++
	}
	return false, nil
}

// attempt runs a program from one position.
func (m *Matcher) attempt(p *program, pos int) (bool, error) {
	text, slots, in := m.text, m.slots, p.entry
	m.stack = m.stack[:0]
	slots[slotOf(0)] = pos
	for _, group := range p.optional {
		slots[slotOf(group)], slots[slotOf(group)+1] = -1, -1
	}
	for {
		ok := true
		switch in.op {
		case opNothing:
		case opSpan:
			end := in.stops.next(text, pos)
			pos, ok = end, end-pos >= in.min
		case opBranch:
			switch in.ways[nextAt(text, pos)] {
			case tryNext | tryOther:
				m.stack = append(m.stack, frame{in: in, pos: pos})
				fallthrough
			case tryNext:
				in = in.next
				continue
			case tryOther:
				in = in.other
			default:
				ok = false
			}
		case opLiteral:
			ok = bytes.HasPrefix(text[pos:], in.literal)
			pos += len(in.literal)
		case opChar:
			size := in.charAt(text, pos)
			pos, ok = pos+size, size > 0
		case opRun:
			_, pos, ok = in.measure(text, pos)
		case opGreedy:
			var least int
			if least, pos, ok = in.measure(text, pos); ok {
				pos, ok = m.retreat(in, pos, least)
			}
		case opLazy:
			pos, ok = m.advance(in, pos)
		case opAnchor:
			ok = in.anchor.holds(text, pos, m.start)
		case opAccept:
			slots[slotOf(0)+1] = pos
			return true, nil
		}
		for !ok || in.separator != noByte && nextAt(text, pos) != int(in.separator) {
			if len(m.stack) == 0 {
				return false, nil
			}
			var err error
			if in, pos, ok, err = m.backtrack(p); err != nil {
				return false, err
			}
		}
		if in.undo && len(m.stack) != 0 {
			m.stack = append(m.stack, frame{pos: slots[in.before], bound: int(in.before)},
				frame{pos: slots[in.after], bound: int(in.after)})
		}
		slots[in.before] = pos
		if in.separator != noByte {
			pos++
		}
		slots[in.after] = pos
		in = in.next
	}
}

// backtrack takes the last frame, and returns the instruction whose tail is to run next, if any.
func (m *Matcher) backtrack(p *program) (in *instruction, pos int, ok bool, err error) {
	last := m.stack[len(m.stack)-1]
	m.stack = m.stack[:len(m.stack)-1]
	in, pos = last.in, last.pos
	if in == nil {
		m.slots[last.bound] = pos
		return nil, 0, false, nil
	}
	switch in.op {
	case opGreedy:
		pos, ok = m.retreat(in, pos-1, last.bound)
	case opLazy:
		if size := in.charAt(m.text, pos); size > 0 {
			pos, ok = m.advance(in, pos+size)
		}
	default:
		in, ok = in.other, true
	}
	if m.budget.steps++; m.budget.steps > freeSteps {
		if m.budget.exhausted() {
			return nil, 0, false, m.pattern.errTooSlow()
		}
		ok = ok && m.budget.firstVisit(in.id, pos, p.size, len(m.text))
	}
	return in, pos, ok, nil
}

// retreat returns the last position, from pos down to least, at which what follows in might match.
func (m *Matcher) retreat(in *instruction, pos, least int) (int, bool) {
	for text := m.text; pos >= least; pos-- {
		if in.resume != noByte {
			pos = nearLast(text, least, pos, byte(in.resume))
		}
		if in.follow.has(nextAt(text, pos)) && isBoundary(text, pos) {
			if pos > least {
				m.stack = append(m.stack, frame{in: in, pos: pos, bound: least})
			}
			return pos, true
		}
	}
	return 0, false
}

// advance returns the first position in a lazy run, from pos on, at which what follows might match.
func (m *Matcher) advance(in *instruction, pos int) (int, bool) {
	for text := m.text; ; {
		pos = in.stops.next(text, pos)
		size := 1
		if isBoundary(text, pos) {
			if in.follow.has(nextAt(text, pos)) {
				m.stack = append(m.stack, frame{in: in, pos: pos})
				return pos, true
			}
			if size = in.charAt(text, pos); size == 0 {
				return 0, false
			}
		}
		pos += size
	}
}

// charAt returns the length of the character at pos if it is one of in's, and else 0.
func (in *instruction) charAt(text []byte, pos int) int {
	next := nextAt(text, pos)
	if !in.members.has(next) {
		return 0
	}
	if next < utf8.RuneSelf {
		return 1
	}
	if r, size := utf8.DecodeRune(text[pos:]); in.chars.has(r) {
		return size
	}
	return 0
}

// extend returns where the run of in's characters that starts at pos ends.
func (in *instruction) extend(text []byte, pos int) int {
	for {
		pos = in.stops.next(text, pos)
		size := 1
		if isBoundary(text, pos) {
			if size = in.charAt(text, pos); size == 0 {
				return pos
			}
		}
		pos += size
	}
}

// measure returns where a run from pos has its fewest and its most characters.
func (in *instruction) measure(text []byte, pos int) (least, most int, ok bool) {
	least = pos
	counted := in.max
	if counted == unbounded {
		counted = in.min
	}
	for n := 0; n < counted; n++ {
		size := in.charAt(text, pos)
		if size == 0 {
			return least, pos, n >= in.min
		}
		if pos += size; n < in.min {
			least = pos
		}
	}
	if in.max == unbounded {
		pos = in.extend(text, pos)
	}
	return least, pos, true
}

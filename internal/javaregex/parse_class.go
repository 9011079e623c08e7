package javaregex

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// class reads what follows a '['.
func (p *parser) class() runeSet {
	p.enter()
	negated := p.at(0) == '^' && p.accept('^')
	set := p.classItems(negated, true)
	p.accept(']')
	p.depth--
	return set
}

// classItems reads up to the closing ']', which is an item itself where it comes first. As in Java 8,
// a '^' negates the plain items, but not a nested class or what follows '&&'.
func (p *parser) classItems(negated, first bool) runeSet {
	var set runeSet
	for ; ; first = false {
		switch r := p.peek(); {
		case r == endOfPattern:
			p.failf("a character class is not closed")
			return nil
		case r == ']' && !first:
			return set
		case p.accept('['):
			set = set.union(p.class())
		case r == '&' && p.at(1) == '&':
			p.pos += 2
			if !first && p.peek() != ']' {
				p.enter()
				set = set.intersect(p.classItems(false, false))
				p.depth--
			}
		case negated && first:
			set = p.classRange().complement()
		case negated:
			set = set.minus(p.classRange())
		default:
			set = set.union(p.classRange())
		}
	}
}

func (p *parser) classRange() runeSet {
	lo := p.next()
	if lo == '\\' {
		if set, ok := p.classEscape(); ok {
			return set
		}
		lo = p.charEscape()
	}
	hi := lo
	if p.peek() == '-' && p.at(1) != ']' && p.at(1) != '[' {
		p.pos++
		if hi = p.next(); hi == '\\' {
			hi = p.charEscape()
		}
		if hi < lo {
			p.failf("a range of characters runs backwards")
			return nil
		}
	}
	return p.cased(between(lo, hi))
}

// escape reads what follows a backslash outside a class.
func (p *parser) escape() *node {
	if set, ok := p.classEscape(); ok {
		return &node{kind: nodeChar, chars: set}
	}
	r := p.at(0)
	if kind := strings.IndexRune(anchorEscapes, r); kind >= 0 {
		p.pos++
		return p.anchor(anchorKind(kind))
	}
	switch {
	case r == 'R':
		p.pos++
		anyBreak, _ := shorthand('v', p.flags)
		pair := &node{parts: []*node{{kind: nodeChar, chars: oneOf("\r")}, {kind: nodeChar, chars: oneOf("\n")}}}
		return &node{kind: nodeChoice, parts: []*node{pair, {kind: nodeChar, chars: anyBreak}}}
	case r == 'k' && p.at(1) == '<':
		p.pos += 2
		name := p.until('>')
		if p.names[name] == 0 {
			p.failf("no group is named '%s'", name)
		}
		return p.backReference(p.names[name])
	case '1' <= r && r <= '9':
		group := int(p.next() - '0')
		for isDigit(p.peek()) && group*10+int(p.peek()-'0') <= p.groups {
			group = group*10 + int(p.next()-'0')
		}
		return p.backReference(group)
	}
	r = p.charEscape()
	return &node{kind: nodeChar, chars: p.cased(between(r, r))}
}

func (p *parser) backReference(group int) *node {
	n := &node{kind: nodeBackReference, group: group, opener: "(?:"}
	if p.flags&CaseInsensitive != 0 {
		n.opener = "(?i:"
	}
	return n
}

// classEscape reads what follows a backslash if that names a class.
func (p *parser) classEscape() (runeSet, bool) {
	letter := p.at(0)
	if letter != 'p' && letter != 'P' {
		set, ok := shorthand(letter, p.flags)
		if ok {
			p.pos++
		}
		return set, ok
	}
	p.pos++
	name := string(p.next())
	if name == "{" {
		name = p.until('}')
	}
	set, ok := property(name, p.flags)
	if !ok {
		p.failf("the character property {%s} is not known", name)
	}
	if letter == 'P' {
		set = set.complement()
	}
	return set, true
}

// charEscape reads what follows a backslash, which must stand for one character.
func (p *parser) charEscape() rune {
	r := p.at(0)
	if r == endOfPattern || r == 'c' && p.at(1) == endOfPattern {
		p.failf("it ends within an escape")
		return 0
	}
	p.pos++
	if i := strings.IndexRune("tnrfae", r); i >= 0 {
		return rune("\t\n\r\f\a\x1b"[i])
	}
	switch {
	case r == 'c':
		p.pos++
		return p.text[p.pos-1] ^ 0x40
	case r == '0':
		return p.octal()
	case r == 'x' && p.accept('{'):
		return p.hex(p.until('}'))
	case r == 'x':
		return p.hexDigits(2)
	case r == 'u':
		return p.utf16Escape()
	case isLetter(r) || isDigit(r):
		p.failf(`\%c means nothing here`, r)
	}
	return r
}

func (p *parser) octal() rune {
	value, digits := rune(0), 0
	for ; digits < 3 && '0' <= p.at(0) && p.at(0) <= '7' && value < 0o40; digits++ {
		value = value*8 + p.next() - '0'
	}
	if digits == 0 {
		p.failf(`\0 must be followed by octal digits`)
	}
	return value
}

// utf16Escape reads what follows \u, and a second such escape if the two are a surrogate pair.
func (p *parser) utf16Escape() rune {
	r := p.hexDigits(4)
	if start := p.pos; utf16.IsSurrogate(r) && p.at(0) == '\\' && p.at(1) == 'u' {
		p.pos += 2
		if pair := utf16.DecodeRune(r, p.hexDigits(4)); pair != utf8.RuneError || p.err != nil {
			return pair
		}
		p.pos = start
	}
	return r
}

func (p *parser) hexDigits(n int) rune {
	digits := make([]rune, n)
	for i := range digits {
		digits[i] = p.next()
	}
	return p.hex(string(digits))
}

func (p *parser) hex(digits string) rune {
	value, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || value > utf8.MaxRune {
		p.failf("an escape does not spell a character in hexadecimal")
		return 0
	}
	return rune(value)
}

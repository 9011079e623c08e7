package javaregex

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

// endOfText is what comes after the last byte.
const endOfText = 256

// lookahead is a set of what may come next: bytes, and endOfText.
type lookahead [5]uint64

func only(next int) lookahead {
	var l lookahead
	l[next>>6] = 1 << (next & 63)
	return l
}

func anything() lookahead { return lookahead{}.not() }

func (l *lookahead) has(next int) bool { return l[next>>6]>>(next&63)&1 != 0 }

func (l lookahead) not() lookahead { return lookahead{^l[0], ^l[1], ^l[2], ^l[3], l[4] ^ 1} }

func (l lookahead) or(m lookahead) lookahead {
	for i := range l {
		l[i] |= m[i]
	}
	return l
}

func (l lookahead) and(m lookahead) lookahead { return l.not().or(m.not()).not() }

// single returns the one byte that is all of l, or else noByte.
func (l lookahead) single() int {
	for b := range endOfText {
		if l.has(b) && l == only(b) {
			return b
		}
	}
	return noByte
}

func nextAt(text []byte, pos int) int {
	if uint(pos) < uint(len(text)) {
		return int(text[pos])
	}
	return endOfText
}

// bytesWhere returns the bytes b for which test holds, given the characters that start with b.
// Any byte beyond ASCII may also be a stray one, and so U+FFFD; test is told which those are.
func bytesWhere(test func(lo, hi rune, beyondASCII bool) bool) lookahead {
	var l lookahead
	for b := range rune(256) {
		lo, hi := utf8.RuneError, utf8.RuneError
		switch {
		case b < utf8.RuneSelf:
			lo, hi = b, b
		case 0xc2 <= b && b < 0xe0:
			lo, hi = (b&0x1f)<<6, (b&0x1f)<<6|0x3f
		case 0xe0 <= b && b < 0xf0:
			lo, hi = max((b&0xf)<<12, 0x800), (b&0xf)<<12|0xfff
		case 0xf0 <= b && b < 0xf5:
			lo, hi = max((b&7)<<18, 0x10000), min((b&7)<<18|0x3ffff, utf8.MaxRune)
		}
		if test(lo, hi, b >= utf8.RuneSelf) {
			l[b>>6] |= 1 << (b & 63)
		}
	}
	return l
}

// firstBytes returns the bytes that a character of set may start with.
func firstBytes(set runeSet) lookahead {
	stray := set.has(utf8.RuneError)
	return bytesWhere(func(lo, hi rune, beyondASCII bool) bool { return beyondASCII && stray || set.hasAny(lo, hi) })
}

// sureBytes returns the bytes that belong to a character of set whatever follows them.
func sureBytes(set runeSet) lookahead {
	stray := set.has(utf8.RuneError)
	return bytesWhere(func(lo, hi rune, beyondASCII bool) bool { return (!beyondASCII || stray) && set.hasAll(lo, hi) })
}

// isBoundary reports whether pos is not within a character.
func isBoundary(text []byte, pos int) bool {
	return pos == len(text) || utf8.RuneStart(text[pos]) || isStray(text, pos)
}

func isStray(text []byte, pos int) bool {
	for start := pos - 1; start >= max(0, pos-utf8.UTFMax+1); start-- {
		if utf8.RuneStart(text[start]) {
			_, size := utf8.DecodeRune(text[start:])
			return start+size <= pos
		}
	}
	return true
}

type findMethod uint8

const (
	byTable findMethod = iota
	byIndexByte
	byWords
)

const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

// finder finds the next byte that is in a set.
type finder struct {
	method findMethod
	// For byWords, eight copies each of: two bytes of the set; a bound above its other ASCII bytes;
	// and the high bit, if it has bytes beyond ASCII. They describe more bytes than the set has.
	a, b, below, high uint64
	table             [256]bool
}

func newFinder(set lookahead) *finder {
	f := new(finder)
	var members, visible []uint64
	for b := range uint64(256) {
		if !set.has(int(b)) {
			continue
		}
		f.table[b], members = true, append(members, b)
		switch {
		case b <= ' ':
			f.below = (b + 1) * eachByte
		case b < utf8.RuneSelf:
			visible = append(visible, b)
		default:
			f.high = highBits
		}
	}
	switch {
	case len(members) == 1:
		f.method, f.a = byIndexByte, members[0]
	case len(visible) <= 2:
		visible = append(visible, 0, 0)
		f.method, f.a, f.b = byWords, visible[0]*eachByte, visible[1]*eachByte
	}
	return f
}

// next returns the first position from pos on with a byte of the set, or else len(text).
func (f *finder) next(text []byte, pos int) int {
	switch f.method {
	case byIndexByte:
		if i := bytes.IndexByte(text[pos:], byte(f.a)); i >= 0 {
			return pos + i
		}
		return len(text)
	case byWords:
		for ; pos+8 <= len(text); pos += 8 {
			// A subtraction borrows only upwards, so the lowest byte that is marked is marked rightly.
			w := binary.LittleEndian.Uint64(text[pos : pos+8])
			low := (w - f.below) | (w ^ f.a - eachByte) | (w ^ f.b - eachByte)
			if marks := low&^w&highBits | w&f.high; marks != 0 {
				pos += bits.TrailingZeros64(marks) / 8
				break
			}
		}
	case byTable:
	}
	for uint(pos) < uint(len(text)) && !f.table[text[pos]] {
		pos++
	}
	return pos
}

// nearLast goes back from pos, but not below least, over whole words that lack c.
func nearLast(text []byte, least, pos int, c byte) int {
	const lowBits = 0x7f * eachByte
	for ; pos-8 >= least && pos < len(text); pos -= 8 {
		w := binary.LittleEndian.Uint64(text[pos-7:pos+1]) ^ uint64(c)*eachByte
		if marks := ^(w&lowBits + lowBits | w | lowBits); marks != 0 {
			return pos - bits.LeadingZeros64(marks)/8
		}
	}
	return pos
}

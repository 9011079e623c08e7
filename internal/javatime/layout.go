package javatime

import (
	"encoding/binary"
	"strings"
)

// layout reads the texts in which each field has its usual width, as nearly all have, without a
// branch that depends on their values. Its zero value reads none.
type layout struct {
	length  int
	words   []layoutWord
	numbers []layoutNumber
	// Where a month's abbreviation and an offset such as -0700 are, or -1.
	month, offset int
}

// layoutWord checks eight bytes. After an exclusive or with pattern, a literal is 0 and a digit is
// at most 9, so adding slack to either leaves its high bit clear.
type layoutWord struct {
	at                      int
	pattern, slack, checked uint64
}

type layoutNumber struct {
	field     field
	at, width int
}

func newLayout(f *Format) layout {
	const digit, unchecked = "\x00", "\x01"
	l, shape := layout{month: -1, offset: -1}, f.prefix
	for n, it := range f.items {
		switch {
		case f.order[it.field] != n+1, it.suffix != "" && isAlphanumeric(it.suffix[0]) && (it.names != nil || it.suffix[0] <= '9'):
			return layout{}
		case it.plain && 2 <= it.count && it.count <= 4:
			l.numbers = append(l.numbers, layoutNumber{it.field, len(shape), it.count})
			shape += strings.Repeat(digit, it.count)
		case it.field == month && it.count == shortName && !it.abuts:
			l.month = len(shape)
			shape += strings.Repeat(unchecked, shortName)
		case it.letter == 'Z':
			l.offset = len(shape)
			shape += unchecked + strings.Repeat(digit, len("hhmm"))
		default:
			return layout{}
		}
		if shape += it.suffix; strings.ContainsAny(f.prefix+it.suffix, digit+unchecked) {
			return layout{}
		}
	}
	l.length = len(shape)
	for at := 0; at < l.length && l.length >= 8; at += 8 {
		w := layoutWord{at: min(at, l.length-8)}
		for k := 7; k >= 0; k-- {
			pattern, slack, checked := shape[w.at+k], 0x7f, 0x80
			switch pattern {
			case digit[0]:
				pattern, slack = '0', 0x7f-9
			case unchecked[0]:
				slack, checked = 0, 0
			}
			w.pattern, w.slack, w.checked = w.pattern<<8|uint64(pattern), w.slack<<8|uint64(slack), w.checked<<8|uint64(checked)
		}
		l.words = append(l.words, w)
	}
	return l
}

func isAlphanumeric(c byte) bool { return c-'0' < 10 || c|0x20-'a' < 26 }

// read sets the fields of the pattern if text has the layout. Otherwise it may have set some.
func (l *layout) read(values *[fieldCount]int, text []byte) bool {
	if len(l.words) == 0 || len(text) < l.length || len(text) > l.length && isAlphanumeric(text[l.length]) {
		return false
	}
	var faults uint64
	for i := range l.words {
		w := &l.words[i]
		difference := binary.LittleEndian.Uint64(text[w.at:]) ^ w.pattern
		faults |= (difference + w.slack | difference) & w.checked
	}
	pair := func(at int) int { return int(text[at]&0xf)*10 + int(text[at+1]&0xf) }
	for _, n := range l.numbers {
		value := pair(n.at + n.width - 2)
		switch n.width {
		case 4:
			value += 100 * pair(n.at)
		case 3:
			value += 100 * int(text[n.at]&0xf)
		}
		values[n.field] = value
	}
	if at := l.offset; at >= 0 {
		hours, minutes, sign := pair(at+1), pair(at+3), ','-int(text[at]) // which lies between + and -
		if values[zoneOffset] = sign * (hours*3600 + minutes*60); hours > 23 || minutes > 59 || sign*sign != 1 {
			return false
		}
	}
	if at := l.month; at >= 0 {
		// The sum of an abbreviation's last two letters tells the months apart. In bySum, b is January.
		const names, bySum = "   JanFebMarAprMayJunJulAugSepOctNovDec", "ahegalacmaaaaaabaaadajakaafaiaaa"
		number := int(bySum[(text[at+1]+text[at+2])%32] - 'a')
		if values[month] = number; number == 0 || string(text[at:at+shortName]) != names[shortName*number:][:shortName] {
			return false
		}
	}
	return faults == 0
}

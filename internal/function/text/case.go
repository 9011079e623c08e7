package text

import (
	"encoding/binary"
	"math/bits"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/transform"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
)

// caseChanger maps texts to one case, for one kernel. It flips ASCII letters eight at a time, and
// remembers what its caser, which is slow, makes of other characters.
type caseChanger struct {
	first byte // of the 26 letters to flip
	caser cases.Caser
	known *[1 << 16]uint16 // zero until the caser has been asked
}

// irregular marks a character that becomes several, as ß does, or that depends on its neighbours.
const irregular = 1

func (c *caseChanger) append(dst, text []byte) []byte {
	start := len(dst)
	for rest := text; len(rest) > 0; {
		w := firstWord(rest)
		ascii := min(bits.TrailingZeros64(w&highBits)/8, len(rest))
		if ascii > 0 {
			letters := (w + uint64(0x80-c.first)*eachByte) &^ (w + uint64(0x80-c.first-26)*eachByte) & highBits
			dst, rest = binary.LittleEndian.AppendUint64(dst, w^letters>>2)[:len(dst)+ascii], rest[ascii:]
			continue
		}
		r, size := utf8.DecodeRune(rest)
		if r = c.change(r); r == irregular {
			dst, _, _ = transform.Append(c.caser, dst[:start], text) // a caser passes over what is not UTF-8
			break
		}
		dst, rest = utf8.AppendRune(dst, r), rest[size:]
	}
	return dst
}

func (c *caseChanger) change(r rune) rune {
	if c.known == nil {
		c.known = new([1 << 16]uint16)
	}
	if int(r) >= len(c.known) {
		return irregular
	}
	if c.known[r] == 0 {
		c.known[r] = irregular
		if changed := []rune(c.caser.String(string(r))); len(changed) == 1 && r != 'Σ' {
			c.known[r] = uint16(changed[0])
		}
	}
	return rune(c.known[r])
}

func changeCase(first byte, newCaser func(language.Tag, ...cases.Option) cases.Caser) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		t := sameText(c.Args[0].Type)
		return function.Fixed(t, func() kernel.Func {
			return appending((&caseChanger{first: first, caser: newCaser(language.Und)}).append)
		}, t)(c)
	}
}

func newInitcapKernel() kernel.Func {
	changer := caseChanger{first: 'A', caser: cases.Lower(language.Und)}
	var lower []byte
	return appending(func(dst, text []byte) []byte {
		lower = changer.append(lower[:0], text)
		return appendCapitalized(dst, lower)
	})
}

// isWhitespace is Java's test, which leaves out the spaces that forbid a line break.
func isWhitespace(r rune) bool {
	return 0x1c <= r && r <= 0x1f || unicode.IsSpace(r) && r != 0x85 && r != 0xa0 && r != 0x2007 && r != 0x202f
}

func appendCapitalized(dst, text []byte) []byte {
	for startsWord := true; len(text) > 0; {
		if c := text[0]; !startsWord && c > ' ' && c < utf8.RuneSelf {
			dst, text = append(dst, c), text[1:]
			continue
		}
		r, size := utf8.DecodeRune(text)
		if startsWord {
			r = unicode.ToTitle(r)
		}
		dst, text, startsWord = utf8.AppendRune(dst, r), text[size:], isWhitespace(r)
	}
	return dst
}

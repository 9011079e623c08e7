package text

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

// firstWord returns up to eight bytes of text, the first lowest, with zeros for those it lacks.
// Strings mostly lie amid others in one buffer, so there is nearly always a whole word to load.
func firstWord(text []byte) uint64 {
	if cap(text) >= 8 {
		return binary.LittleEndian.Uint64(text[:8]) &^ (^uint64(0) << (8 * uint(len(text))))
	}
	var padded [8]byte
	copy(padded[:], text)
	return binary.LittleEndian.Uint64(padded[:])
}

// continuations counts the bytes of a word that do not start a character.
func continuations(w uint64) int { return bits.OnesCount64(w &^ (w << 1) & highBits) }

func countChars(text []byte) int {
	n := len(text)
	for ; len(text) > 8; text = text[8:] {
		n -= continuations(binary.LittleEndian.Uint64(text))
	}
	return n - continuations(firstWord(text))
}

func isASCII(text []byte) bool {
	var all uint64
	for ; len(text) > 8; text = text[8:] {
		all |= binary.LittleEndian.Uint64(text)
	}
	return (all|firstWord(text))&highBits == 0
}

// skipChars returns the length in bytes of the first n characters, or of all if there are fewer.
func skipChars(text []byte, n int) int {
	if n >= len(text) {
		return len(text)
	}
	at := 0
	for ; len(text)-at >= 8; at += 8 {
		starts := 8 - continuations(binary.LittleEndian.Uint64(text[at:]))
		if starts > n {
			break
		}
		n -= starts
	}
	for ; at < len(text); at++ {
		if utf8.RuneStart(text[at]) {
			if n--; n < 0 {
				break
			}
		}
	}
	return at
}

func appendRunes(dst []rune, text []byte) []rune {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		dst, text = append(dst, r), text[size:]
	}
	return dst
}

// Package jsontext holds the lexical steps of reading JSON, on positions in a text. What counts as a
// valid document differs between Hive's readers, and is left to them.
package jsontext

import (
	"encoding/binary"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// At returns text[i], or 0 beyond either end.
func At(text []byte, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

// SkipSpace returns the first position from i on that is not white space.
func SkipSpace(text []byte, i int) int {
	for uint(i) < uint(len(text)) && text[i] <= ' ' && 1<<text[i]&uint64(1<<' '|1<<'\t'|1<<'\n'|1<<'\r') != 0 {
		i++
	}
	return i
}

// PlainLength returns how many bytes of a word, from its lowest, are neither a quote nor a backslash.
func PlainLength(word uint64) int {
	const eachByte = 0x0101010101010101
	// A subtraction borrows only upwards, so the lowest byte that is marked is marked rightly.
	marks := ((word ^ '"'*eachByte - eachByte) | (word ^ '\\'*eachByte - eachByte)) &^ word & (0x80 * eachByte)
	return bits.TrailingZeros64(marks) / 8
}

// StringEnd returns the position of the quote that closes the string whose text starts at i, or
// len(text) if there is none, and whether the string has a backslash.
func StringEnd(text []byte, i int) (end int, escaped bool) {
	for i < len(text) {
		if i+8 <= len(text) {
			plain := PlainLength(binary.LittleEndian.Uint64(text[i:]))
			if plain == 8 {
				i += 8
				continue
			}
			i += plain
		}
		switch text[i] {
		case '"':
			return i, escaped
		case '\\':
			escaped = true
			i++
		}
		i++
	}
	return len(text), escaped
}

// AppendUnescaped appends what the inside of a string stands for. A backslash that starts none of
// JSON's escapes is kept if keepStray is set, and else dropped.
func AppendUnescaped(dst, text []byte, keepStray bool) []byte {
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c != '\\' {
			dst = append(dst, c)
		} else if letter := strings.IndexByte(`"\/bfnrt`, At(text, i+1)); letter >= 0 {
			dst = append(dst, "\"\\/\b\f\n\r\t"[letter])
			i++
		} else if r, ok := CodeUnit(text[i:]); ok {
			i += len(`u0000`)
			if low, ok := CodeUnit(text[i+1:]); ok && utf16.DecodeRune(r, low) != utf8.RuneError {
				r, i = utf16.DecodeRune(r, low), i+len(`\u0000`)
			}
			dst = utf8.AppendRune(dst, r)
		} else if keepStray {
			dst = append(dst, c)
		}
	}
	return dst
}

// CodeUnit reads \uXXXX at the start of text.
func CodeUnit(text []byte) (rune, bool) {
	if len(text) < len(`\u0000`) || string(text[:2]) != `\u` {
		return 0, false
	}
	unit, err := strconv.ParseUint(string(text[2:6]), 16, 16)
	return rune(unit), err == nil
}

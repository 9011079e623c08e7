package json

import (
	"encoding/binary"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// token is what kind of value some text is.
type token uint8

const (
	null          token = iota // or missing
	bare                       // a number, true or false
	plainString                // without its quotes
	escapedString              // without its quotes, and with a backslash in it
	object
	array
	malformed
)

func isSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\t' || c == '\n' || c == '\r') }

func skipSpace(text []byte, i int) int {
	for i < len(text) && isSpace(text[i]) {
		i++
	}
	return i
}

// byteAt returns text[i], or 0 beyond the end.
func byteAt(text []byte, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// firstOf sets the high bit of the first byte of word that is c, and perhaps of later ones.
func firstOf(word uint64, c byte) uint64 {
	word ^= lowBits * uint64(c)
	return (word - lowBits) &^ word & highBits
}

// scanString returns the kind of the string whose text starts at i, and where its closing quote is.
func scanString(text []byte, i int) (token, int) {
	for kind := plainString; i < len(text); {
		if i+8 <= len(text) {
			word := binary.LittleEndian.Uint64(text[i:])
			hits := firstOf(word, '"') | firstOf(word, '\\')
			if i += bits.TrailingZeros64(hits) / 8; hits == 0 {
				continue
			}
		}
		switch text[i] {
		case '"':
			return kind, i
		case '\\':
			kind = escapedString
			i++
		}
		i++
	}
	return malformed, len(text)
}

// scanNumber returns the end of a run of the characters that numbers are made of.
func scanNumber(text []byte, i int) int {
	// Digits, points and minus signs all lie between '-' and '9'. So does '/', which no parser takes.
	for i+8 <= len(text) {
		word := binary.LittleEndian.Uint64(text[i:])
		others := ((word - lowBits*'-') | (word + lowBits*(0x7f-'9')) | word) & highBits
		if i += bits.TrailingZeros64(others) / 8; others != 0 {
			break
		}
	}
	for i < len(text) && (text[i]-'-' <= '9'-'-' || text[i]|0x20 == 'e' || text[i] == '+') {
		i++
	}
	return i
}

// scanValue finds the value that starts at i. Its text is from up to to, and next is what follows it. The
// inside of an object or an array is only checked for balance.
func scanValue(text []byte, i int) (kind token, from, to, next int) {
	switch c := byteAt(text, i); {
	case c == '"':
		kind, to = scanString(text, i+1)
		return kind, i + 1, to, to + 1
	case c-'0' <= 9 || c == '-' && byteAt(text, i+1)-'0' <= 9:
		to = scanNumber(text, i)
		return bare, i, to, to
	case c == '{' || c == '[':
		kind, to = scanNested(text, i)
		return kind, i, to, to
	}
	// NaN and Infinity are not JSON, but Hive writes them.
	for w, word := range [...]string{"null", "true", "false", "NaN", "Infinity", "-Infinity"} {
		if to = i + len(word); to <= len(text) && string(text[i:to]) == word {
			return token(min(w, int(bare))), i, to, to
		}
	}
	return malformed, i, i, i
}

func scanNested(text []byte, i int) (token, int) {
	kind, closing := object, byte('}')
	if text[i] == '[' {
		kind, closing = array, ']'
	}
	for depth := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			_, i = scanString(text, i+1)
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 && text[i] == closing {
				return kind, i + 1
			} else if depth == 0 {
				return malformed, i
			}
		}
	}
	return malformed, len(text)
}

// scanKey reads a key, a colon and the space around them, and returns where the value starts.
func scanKey(text []byte, i int) (kind token, from, to, value int) {
	if i = skipSpace(text, i); byteAt(text, i) != '"' {
		return malformed, i, i, i
	}
	kind, to = scanString(text, i+1)
	colon := skipSpace(text, to+1)
	if byteAt(text, colon) != ':' {
		return malformed, i, i, min(colon, len(text))
	}
	return kind, i + 1, to, skipSpace(text, colon+1)
}

// appendUnescaped appends the text of an escapedString. A backslash before anything else than JSON's
// escapes stands for itself.
func appendUnescaped(dst, text []byte) []byte {
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c != '\\' {
			dst = append(dst, c)
		} else if letter := strings.IndexByte(`"\/bfnrt`, byteAt(text, i+1)); letter >= 0 {
			dst = append(dst, "\"\\/\b\f\n\r\t"[letter])
			i++
		} else if r, ok := codeUnit(text[i:]); ok {
			i += len(`u0000`)
			if low, ok := codeUnit(text[i+1:]); ok && utf16.DecodeRune(r, low) != utf8.RuneError {
				r, i = utf16.DecodeRune(r, low), i+len(`\u0000`)
			}
			dst = utf8.AppendRune(dst, r)
		} else {
			dst = append(dst, c)
		}
	}
	return dst
}

// codeUnit reads \uXXXX at the start of text.
func codeUnit(text []byte) (rune, bool) {
	if len(text) < len(`\u0000`) || string(text[:2]) != `\u` {
		return 0, false
	}
	unit, err := strconv.ParseUint(string(text[2:6]), 16, 16)
	return rune(unit), err == nil
}

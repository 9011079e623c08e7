package json

import (
	"encoding/binary"
	"math/bits"

	"hivelite/internal/jsontext"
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

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// scanString returns the kind of the string whose text starts at i, and where its closing quote is.
func scanString(text []byte, i int) (token, int) {
	switch end, escaped := jsontext.StringEnd(text, i); {
	case end == len(text):
		return malformed, end
	case escaped:
		return escapedString, end
	default:
		return plainString, end
	}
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
	switch c := jsontext.At(text, i); {
	case c == '"':
		kind, to = scanString(text, i+1)
		return kind, i + 1, to, to + 1
	case c-'0' <= 9 || c == '-' && jsontext.At(text, i+1)-'0' <= 9:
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
	if i = jsontext.SkipSpace(text, i); jsontext.At(text, i) != '"' {
		return malformed, i, i, i
	}
	kind, to = scanString(text, i+1)
	colon := jsontext.SkipSpace(text, to+1)
	if jsontext.At(text, colon) != ':' {
		return malformed, i, i, min(colon, len(text))
	}
	return kind, i + 1, to, jsontext.SkipSpace(text, colon+1)
}

package document

import (
	"bytes"
	"encoding/binary"
	"iter"
	"math/bits"

	"hivelite/internal/jsontext"
)

// The functions below take the position at which a value starts, and return the one after it, or
// one of these. They check all that they pass, since to Hive a document with a fault anywhere has no
// values at all. Like its parser, they allow control characters and any escape in a string.
const (
	malformed = -1
	tooDeep   = -2
)

// maxDepth bounds the nesting of a JSON or XML document, so that none can exhaust the stack.
const maxDepth = 1000

func skipValue(text []byte, i, depth int) int {
	switch jsontext.At(text, i) {
	case '"':
		return skipString(text, i)
	case '{':
		return scanObject(text, i, depth, nil)
	case '[':
		return skipArray(text, i, depth)
	case 't':
		return skipWord(text, i, "true")
	case 'f':
		return skipWord(text, i, "false")
	case 'n':
		return skipWord(text, i, "null")
	default:
		return skipNumber(text, i)
	}
}

func skipWord(text []byte, i int, word string) int {
	if end := i + len(word); end <= len(text) && string(text[i:end]) == word {
		return end
	}
	return malformed
}

// wordAt returns the eight bytes from i, or false if text's memory ends before. Documents lie amid
// others in one buffer, so looking past the end of one spares it a loop over its last bytes.
func wordAt(text []byte, i int) (uint64, bool) {
	if i < 0 || i+8 > cap(text) {
		return 0, false
	}
	return binary.LittleEndian.Uint64(text[i : i+8]), true
}

func skipString(text []byte, i int) int {
	for at := i + 1; at < len(text); at += 8 {
		word, ok := wordAt(text, at)
		plain := jsontext.PlainLength(word)
		if ok && plain == 8 {
			continue
		}
		if jsontext.At(text, at+plain) == '"' && ok {
			return at + plain + 1
		}
		break
	}
	end, escaped := jsontext.StringEnd(text, i+1)
	if end == len(text) || escaped && !escapesAreValid(text[i+1:end]) {
		return malformed
	}
	return end + 1
}

func escapesAreValid(inside []byte) bool {
	for at := bytes.IndexByte(inside, '\\'); at >= 0; at = bytes.IndexByte(inside, '\\') {
		if _, ok := jsontext.CodeUnit(inside[at:]); !ok && inside[at+1] == 'u' {
			return false
		}
		inside = inside[at+2:]
	}
	return true
}

// skipDigits needs at least one.
func skipDigits(text []byte, i int) int {
	const eachByte = 0x0101010101010101
	start := i
	if word, ok := wordAt(text, i); ok && i < len(text) {
		others := ((word - '0'*eachByte) | (word + (0x7f-'9')*eachByte) | word) & (0x80 * eachByte)
		i = min(i+bits.TrailingZeros64(others)/8, len(text))
	}
	for uint(i) < uint(len(text)) && text[i]-'0' < 10 {
		i++
	}
	if i == start {
		return malformed
	}
	return i
}

func skipNumber(text []byte, i int) int {
	if jsontext.At(text, i) == '-' {
		i++
	}
	if jsontext.At(text, i) == '0' {
		i++
	} else {
		i = skipDigits(text, i)
	}
	if jsontext.At(text, i) == '.' {
		i = skipDigits(text, i+1)
	}
	if jsontext.At(text, i)|0x20 == 'e' {
		if sign := jsontext.At(text, i+1); sign == '+' || sign == '-' {
			i++
		}
		i = skipDigits(text, i+1)
	}
	return i
}

func skipArray(text []byte, i, depth int) int {
	if depth == maxDepth {
		return tooDeep
	}
	if i = jsontext.SkipSpace(text, i+1); jsontext.At(text, i) == ']' {
		return i + 1
	}
	for {
		if i = skipValue(text, i, depth+1); i < 0 {
			return i
		}
		switch i = jsontext.SkipSpace(text, i); jsontext.At(text, i) {
		case ',':
			i = jsontext.SkipSpace(text, i+1)
		case ']':
			return i + 1
		default:
			return malformed
		}
	}
}

// skipLead passes the bracket or comma at i, a key and a colon. It returns the key with its quotes.
func skipLead(text []byte, i int) (key []byte, next int) {
	start := jsontext.SkipSpace(text, i+1)
	if jsontext.At(text, start) != '"' {
		return nil, malformed
	}
	end := skipString(text, start)
	if i = jsontext.SkipSpace(text, end); jsontext.At(text, i) != ':' {
		return nil, malformed
	}
	return text[start:end], jsontext.SkipSpace(text, i+1)
}

// members yields the keys, with their quotes, and the values of an object that has been checked.
func members(object []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		for key, i := skipLead(object, 0); key != nil; key, i = skipLead(object, jsontext.SkipSpace(object, i)) {
			start := i
			if i = skipValue(object, i, 0); !yield(key, object[start:i]) {
				return
			}
		}
	}
}

// elements yields the elements of an array that has been checked, as they are written.
func elements(array []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for i := jsontext.SkipSpace(array, 1); i < len(array)-1; {
			end := skipValue(array, i, 0)
			if !yield(array[i:end]) {
				return
			}
			i = jsontext.SkipSpace(array, jsontext.SkipSpace(array, end)+1)
		}
	}
}

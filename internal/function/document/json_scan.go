package document

import (
	"bytes"
	"encoding/binary"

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

func skipString(text []byte, i int) int {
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
	start := i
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

// member is a key of an object, without its quotes, and its value as it is written.
type member struct{ key, value []byte }

// memberList collects members of an object: all of them, or those with certain keys.
type memberList struct {
	members []member
	// fixed is set if members has the wanted keys. Each gets the last value that it has.
	fixed bool
	// lengths has a bit for the length of each wanted key, modulo 64, so that most others need no look.
	lengths uint64
	keys    []byte // unescaped
}

func (l *memberList) want(key []byte) {
	l.members, l.fixed, l.lengths = append(l.members, member{key: key}), true, l.lengths|1<<(len(key)%64)
}

func (l *memberList) reset() { *l = memberList{members: l.members[:0], keys: l.keys[:0]} }

func (l *memberList) add(key, value []byte, escaped bool) {
	if escaped {
		start := len(l.keys)
		l.keys = jsontext.AppendUnescaped(l.keys, key, false)
		key = l.keys[start:]
	}
	if !l.fixed {
		l.members = append(l.members, member{key, value})
		return
	}
	for k := range l.members {
		if bytes.Equal(l.members[k].key, key) {
			l.members[k].value = value
		}
	}
}

// shortStringEnd is the position of the closing quote of the string whose text starts at i, if that
// has fewer than eight bytes and no backslash. Otherwise it is some position that has no quote.
func shortStringEnd(text []byte, i int) int {
	if i+8 > len(text) {
		return malformed
	}
	return i + jsontext.PlainLength(binary.LittleEndian.Uint64(text[i:]))
}

// scanObject is skipValue for an object, whose members it adds to list unless that is nil.
func scanObject(text []byte, i, depth int, list *memberList) int {
	if depth == maxDepth {
		return tooDeep
	}
	if i = jsontext.SkipSpace(text, i+1); jsontext.At(text, i) == '}' {
		return i + 1
	}
	for jsontext.At(text, i) == '"' {
		key, keyEnd, escaped := i+1, shortStringEnd(text, i+1), false
		if jsontext.At(text, keyEnd) != '"' {
			if keyEnd, escaped = jsontext.StringEnd(text, key); escaped && skipString(text, i) < 0 {
				break
			}
		}
		if i = jsontext.SkipSpace(text, keyEnd+1); jsontext.At(text, i) != ':' {
			break
		}
		value := jsontext.SkipSpace(text, i+1)
		if jsontext.At(text, value) != '"' {
			i = skipValue(text, value, depth+1)
		} else if i = shortStringEnd(text, value+1) + 1; jsontext.At(text, i-1) != '"' {
			i = skipString(text, value)
		}
		if i < 0 {
			return i
		}
		if list != nil && (list.lengths>>(uint(keyEnd-key)%64)&1 != 0 || escaped || !list.fixed) {
			list.add(text[key:keyEnd], text[value:i], escaped)
		}
		switch i = jsontext.SkipSpace(text, i); jsontext.At(text, i) {
		case ',':
			i = jsontext.SkipSpace(text, i+1)
		case '}':
			return i + 1
		default:
			return malformed
		}
	}
	return malformed
}

// elements yields the elements of an array that has been checked, as they are written.
func elements(array []byte) func(yield func([]byte) bool) {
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

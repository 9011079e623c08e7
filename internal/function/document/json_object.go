package document

import (
	"bytes"
	"cmp"
	"slices"

	"hivelite/internal/jsontext"
)

// target is a place in a document: its root, or a member of the object at another place.
//
// Documents in one column mostly have the same keys in the same order. So a target remembers the
// text that led up to each member of the last object that it met. Where the next object has the same
// text, one comparison both checks the key and tells whether it is wanted.
type target struct {
	key      string
	from, to int // of the value, in the last document searched; equal if there was none
	wanted   []*target
	leads    []lead
}

// lead is the text from an object's bracket, or a comma, up to a member's value.
type lead struct {
	words, masks [2]uint64 // of its first 16 bytes
	text         []byte
	member       *target
	unwanted     *target // stands in for member, so that an object there has its own leads
}

const (
	// maxLeads and maxLeadDepth bound what is remembered. Higher, objects that are used as maps
	// would take much memory to no purpose; lower, wide or nested records would be read more slowly.
	maxLeads     = 256
	maxLeadDepth = 1
)

// want returns the target for a member of the object at t.
func (t *target) want(key string) *target {
	for _, member := range t.wanted {
		if member.key == key {
			return member
		}
	}
	t.wanted = append(t.wanted, &target{key: key})
	return t.wanted[len(t.wanted)-1]
}

// search finds the values of the wanted members, at any depth. There are none unless document is a
// valid object. That of a nested member is only good if its holder's value is an object.
func (t *target) search(document []byte) error {
	end := malformed
	if start := jsontext.SkipSpace(document, 0); jsontext.At(document, start) == '{' {
		end = scanObject(document, start, 0, t)
	}
	if end < 0 {
		t.forget()
	}
	if end == tooDeep {
		return errTooDeep("a JSON")
	}
	return nil
}

func (t *target) forget() {
	for _, member := range t.wanted {
		member.from, member.to = 0, 0
	}
}

func (t *target) value(document []byte) []byte { return document[t.from:t.to] }

func (l *lead) isAt(text []byte, i int) bool {
	first, _ := wordAt(text, i)
	second, _ := wordAt(text, i+8)
	return (first^l.words[0])&l.masks[0]|(second^l.words[1])&l.masks[1] == 0 && i+len(l.text) < len(text) &&
		(len(l.text) <= 16 || bytes.HasPrefix(text[i:], l.text))
}

// learn remembers the text that leads to the nth member, and returns that member's target or nil.
func (t *target) learn(n, depth int, text, key []byte) *target {
	var member *target
	if key = key[1 : len(key)-1]; len(t.wanted) > 0 && bytes.IndexByte(key, '\\') >= 0 {
		key = jsontext.AppendUnescaped(nil, key, false)
	}
	for _, wanted := range t.wanted {
		if wanted.key == string(key) {
			member = wanted
		}
	}
	if n >= maxLeads {
		return member
	}
	if n == len(t.leads) {
		t.leads = append(t.leads, lead{})
		if depth <= maxLeadDepth {
			t.leads[n].unwanted = new(target)
		}
	}
	l := &t.leads[n]
	l.text, l.member = append(slices.Grow(l.text[:0], 16), text...), cmp.Or(member, l.unwanted)
	for w := range l.words {
		l.words[w], _ = wordAt(l.text, 8*w)
		l.masks[w] = ^(^uint64(0) << (8 * max(0, len(text)-8*w)))
	}
	return l.member
}

// scanObject is skipValue for an object, which is at t unless that is nil.
func scanObject(text []byte, i, depth int, t *target) int {
	if depth == maxDepth {
		return tooDeep
	}
	var leads []lead
	if t != nil {
		leads = t.leads
		t.forget()
	}
	for n := 0; ; n++ {
		var member *target
		if n < len(leads) && leads[n].isAt(text, i) {
			member, i = leads[n].member, jsontext.SkipSpace(text, i+len(leads[n].text))
		} else {
			mark := jsontext.SkipSpace(text, i+1-min(n, 1))
			if jsontext.At(text, mark) == '}' {
				return mark + 1
			}
			if n == 0 {
				mark = i
			} else if jsontext.At(text, mark) != ',' {
				return malformed
			}
			key, next := skipLead(text, mark)
			if next < 0 {
				return malformed
			}
			if t != nil {
				member = t.learn(n, depth, text[i:next], key)
			}
			i = next
		}
		start := i
		switch jsontext.At(text, i) {
		case '"':
			i = skipString(text, i)
		case '{':
			i = scanObject(text, i, depth+1, member)
		default:
			i = skipValue(text, i, depth+1)
		}
		if i < 0 {
			return i
		}
		if member != nil {
			member.from, member.to = start, i
		}
	}
}

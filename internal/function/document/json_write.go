package document

import (
	"bytes"
	"math"
	"slices"

	"hivelite/internal/jsontext"
	"hivelite/internal/textform"
	"hivelite/internal/vector"
)

// jsonWriter spells checked values as Hive does after it has parsed them into Java's objects:
// without spaces, with a fraction as a double, and with each key of an object once.
type jsonWriter struct {
	objects   []*object // one for each level of nesting
	unescaped []byte
}

type object struct {
	members []member
	keys    []byte // unescaped
	order   []int
}

type member struct{ key, value []byte }

// set makes row i of out a value, which is missing if nil. A string loses its quotes.
func (w *jsonWriter) set(out *vector.Vector, i int, value []byte) {
	switch jsontext.At(value, 0) {
	case 0, 'n':
		out.SetNull(i)
	case '"':
		if inside := value[1 : len(value)-1]; bytes.IndexByte(inside, '\\') < 0 {
			out.SetBytes(i, inside)
		} else {
			out.SetAppended(i, jsontext.AppendUnescaped(out.Data, inside, false))
		}
	default:
		out.SetAppended(i, w.appendValue(out.Data, value, 0))
	}
}

func (w *jsonWriter) appendValue(dst, value []byte, depth int) []byte {
	switch value[0] {
	case '"':
		w.unescaped = jsontext.AppendUnescaped(w.unescaped[:0], value[1:len(value)-1], false)
		return appendQuoted(dst, w.unescaped)
	case '{':
		return w.appendObject(dst, value, depth)
	case '[':
		dst = append(dst, '[')
		for element := range elements(value) {
			dst = append(w.appendValue(dst, element, depth+1), ',')
		}
		return closeWith(dst, ']')
	case 't', 'f', 'n':
		return append(dst, value...)
	default:
		return appendNumber(dst, value, depth > 0)
	}
}

// closeWith ends a list whose every item has been followed by a comma.
func closeWith(dst []byte, bracket byte) []byte {
	return append(bytes.TrimSuffix(dst, []byte{','}), bracket)
}

func appendNumber(dst, value []byte, quoteInfinity bool) []byte {
	if string(value) == "-0" {
		return append(dst, '0')
	}
	if skipDigits(value, 1) == len(value) || len(value) == 1 {
		return append(dst, value...)
	}
	x, _ := textform.ParseFloat(value, 64)
	if quoteInfinity && math.IsInf(x, 0) {
		return append(textform.AppendFloat(append(dst, '"'), x, 64), '"')
	}
	return textform.AppendFloat(dst, x, 64)
}

func appendQuoted(dst, text []byte) []byte {
	dst = append(dst, '"')
	for i, c := range text {
		if c >= ' ' && c != '"' && c != '\\' {
			dst = append(dst, c)
			continue
		}
		// Hive's JSON library writes hexadecimal digits in upper case, unlike Hive itself.
		if dst = textform.AppendJSONEscaped(dst, text[i:i+1]); dst[len(dst)-2] != '\\' && dst[len(dst)-1] > '9' {
			dst[len(dst)-1] &^= 0x20
		}
	}
	return append(dst, '"')
}

func (w *jsonWriter) appendObject(dst, value []byte, depth int) []byte {
	for len(w.objects) <= depth {
		w.objects = append(w.objects, new(object))
	}
	o := w.objects[depth]
	o.members, o.keys = o.members[:0], o.keys[:0]
	for key, inner := range members(value) {
		start := len(o.keys)
		o.keys = jsontext.AppendUnescaped(o.keys, key[1:len(key)-1], false)
		o.members = append(o.members, member{o.keys[start:], inner})
	}
	o.mergeRepeats()
	dst = append(dst, '{')
	for _, m := range o.members {
		if m.value != nil {
			dst = append(w.appendValue(append(appendQuoted(dst, m.key), ':'), m.value, depth+1), ',')
		}
	}
	return closeWith(dst, '}')
}

// mergeRepeats gives the first member with a key the value of the last, and the others none.
func (o *object) mergeRepeats() {
	o.order = o.order[:0]
	for k := range o.members {
		o.order = append(o.order, k)
	}
	slices.SortStableFunc(o.order, func(a, b int) int { return bytes.Compare(o.members[a].key, o.members[b].key) })
	for k := len(o.order) - 1; k > 0; k-- {
		if earlier, later := &o.members[o.order[k-1]], &o.members[o.order[k]]; bytes.Equal(earlier.key, later.key) {
			earlier.value, later.value = later.value, nil
		}
	}
}

package delimited

import (
	"hivelite/internal/serde/lines"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// cutAt returns what comes before and after the first separator in s that is not escaped.
func (f *Format) cutAt(data []byte, s vector.Span, separator byte) (before, after vector.Span, found bool) {
	text := textOf(data, s)
	for i := 0; i < len(text); i++ {
		if text[i] == separator {
			n := uint32(i)
			return vector.Span{Off: s.Off, Len: n}, vector.Span{Off: s.Off + n + 1, Len: s.Len - n - 1}, true
		}
		if f.escaped && text[i] == f.escape {
			i++
		}
	}
	return s, vector.Span{}, false
}

// add gives a part of a nested value one more field.
func (v *ValueDecoder) add(s vector.Span, present bool, row int32) {
	if !present {
		v.missing = append(v.missing, int32(len(v.fields)))
	}
	v.fields, v.rows = append(v.fields, s), append(v.rows, row)
}

func (v *ValueDecoder) clearParts() {
	for _, child := range v.children {
		child.fields, child.rows, child.missing = child.fields[:0], child.rows[:0], child.missing[:0]
	}
}

func (v *ValueDecoder) decodeParts(data []byte, out *vector.Vector, flaws *lines.Flaws) {
	for c, child := range v.children {
		part := out.Children[c]
		part.Reset(len(child.fields))
		for _, missing := range child.missing {
			part.SetNull(int(missing))
		}
		child.Decode(data, part, flaws)
	}
}

func (v *ValueDecoder) decodeStruct(data []byte, out *vector.Vector, flaws *lines.Flaws) {
	v.clearParts()
	for i, rest := range v.fields {
		more := !out.IsNull(i)
		for _, child := range v.children {
			present := more
			var part vector.Span
			part, rest, more = v.format.cutAt(data, rest, v.format.separators[v.level])
			child.add(part, present, v.row(i))
		}
	}
	v.decodeParts(data, out, flaws)
}

func (v *ValueDecoder) decodeList(data []byte, out *vector.Vector, flaws *lines.Flaws) {
	f, first := v.format, v.children[0]
	v.clearParts()
	for i, rest := range v.fields {
		from := len(first.fields)
		for more := rest.Len > 0; more; {
			var item vector.Span
			item, rest, more = f.cutAt(data, rest, f.separators[v.level])
			if v.typ.Kind == types.KindMap {
				key, value, present := f.cutAt(data, item, f.separators[v.level+1])
				v.children[1].add(value, present, v.row(i))
				item = key
			}
			first.add(item, true, v.row(i))
		}
		out.SetRange(i, from, len(first.fields))
	}
	v.decodeParts(data, out, flaws)
	if v.typ.Kind == types.KindMap {
		v.keys.KeepFirst(out)
	}
}

package json

import (
	"bytes"
	"fmt"
	"slices"

	"hivelite/internal/jsontext"
	"hivelite/internal/serde/field"
	"hivelite/internal/serde/lines"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// value reads one column, or one part of a nested column. Its parent finds the text of each row.
type value struct {
	format   *Format
	column   string
	typ      types.Type
	parse    textform.Parser
	children []*value
	members  *members // of a struct
	lowers   bool

	kinds  []token
	fields []vector.Span
	// records has, for a part of a nested column, the record that each row is in.
	records []int32
	failed  []int32
	buffer  []byte
	keys    field.MapKeys
}

func (f *Format) newValue(column string, t types.Type) *value {
	v := &value{format: f, column: column, typ: t}
	for _, part := range t.Fields {
		v.children = append(v.children, f.newValue(column, part.Type))
	}
	switch t.Kind {
	case types.KindStruct:
		v.members = f.newMembers(t.Fields, v.children)
	case types.KindMap:
		v.children[0].lowers = f.lowersMapKeys
	case types.KindArray:
	default:
		v.parse = f.syntax.NewParser(t)
	}
	return v
}

// reset gives v n rows that are NULL.
func (v *value) reset(n int) {
	v.kinds, v.fields, v.records = vector.Resize(v.kinds, n), vector.Resize(v.fields, n), v.records[:0]
	clear(v.kinds)
	clear(v.fields)
}

func (v *value) set(row int, kind token, from, to int) {
	v.kinds[row], v.fields[row] = kind, vector.Span{Off: uint32(from), Len: uint32(to - from)}
}

func (v *value) add(record int32, kind token, from, to int) {
	v.kinds, v.records = append(v.kinds, kind), append(v.records, record)
	v.fields = append(v.fields, vector.Span{Off: uint32(from), Len: uint32(to - from)})
}

func (v *value) record(row int) int32 {
	if len(v.records) == 0 {
		return int32(row)
	}
	return v.records[row]
}

func (v *value) decode(data []byte, out *vector.Vector, flaws *lines.Flaws) error {
	out.Reset(len(v.kinds))
	for row, kind := range v.kinds {
		if kind == null {
			out.SetNull(row)
		}
	}
	if v.typ.IsNested() {
		return v.decodeNested(data, out, flaws)
	}
	if v.lowers || slices.Contains(v.kinds, escapedString) {
		data = v.unescape(data)
	}
	v.failed = v.parse(data, v.fields, out, v.failed[:0])
	for _, row := range v.failed {
		v.noteMisfit(data, int(row), flaws)
	}
	return nil
}

func (v *value) noteMisfit(data []byte, row int, flaws *lines.Flaws) {
	if s := v.fields[row]; s.Len > 0 {
		flaws.Add(lines.Misfit, int(v.record(row)), func() lines.Explanation {
			return field.Explain(v.column, v.typ, data[s.Off:s.Off+s.Len])
		})
	}
}

// unescape points the fields at copies of their plain text, and returns the memory of those.
func (v *value) unescape(data []byte) []byte {
	plain := v.buffer[:0]
	for row, s := range v.fields {
		text, start := data[s.Off:s.Off+s.Len], len(plain)
		if v.kinds[row] == escapedString {
			plain = jsontext.AppendUnescaped(plain, text, true)
		} else {
			plain = append(plain, text...)
		}
		if v.lowers && bytes.ContainsFunc(plain[start:], func(r rune) bool { return r >= 'A' && r <= 'Z' || r > '~' }) {
			plain = append(plain[:start], bytes.ToLower(plain[start:])...)
		}
		v.fields[row] = vector.Span{Off: uint32(start), Len: uint32(len(plain) - start)}
	}
	v.buffer = plain
	return plain
}

func (v *value) decodeNested(data []byte, out *vector.Vector, flaws *lines.Flaws) error {
	for _, child := range v.children {
		if child.reset(0); v.members != nil {
			child.reset(len(v.kinds))
			child.records = append(child.records, v.records...)
		}
	}
	wanted := object
	if v.typ.Kind == types.KindArray {
		wanted = array
	}
	for row, s := range v.fields {
		at, ok := 0, true
		switch text, first := data[:s.Off+s.Len], len(v.children[0].kinds); {
		case v.kinds[row] == null:
		case v.kinds[row] != wanted:
			out.SetNull(row)
			v.noteMisfit(data, row, flaws)
		case v.members != nil:
			at, ok = v.members.cut(text, int(s.Off), row)
		default:
			at, ok = v.cutList(text, int(s.Off), v.record(row))
			out.SetRange(row, first, len(v.children[0].kinds))
		}
		if !ok {
			out.SetNull(row)
			if err := v.format.noteMalformed(int(v.record(row)), data[:s.Off+s.Len], at, flaws); err != nil {
				return err
			}
		}
	}
	for c, child := range v.children {
		if err := child.decode(data, out.Children[c], flaws); err != nil {
			return err
		}
	}
	if v.typ.Kind == types.KindMap {
		v.keys.KeepLast(out)
	}
	return nil
}

// cutList adds to the children the items of an array, or the keys and values of an object, that is all of
// text from i on.
func (v *value) cutList(text []byte, i int, record int32) (at int, ok bool) {
	last := len(text) - 1
	if jsontext.SkipSpace(text, i+1) == last {
		return last, true
	}
	for {
		var key token
		var keyFrom, keyTo int
		if v.typ.Kind == types.KindArray {
			i = jsontext.SkipSpace(text, i+1)
		} else if key, keyFrom, keyTo, i = scanKey(text, i+1); key == malformed {
			return i, false
		}
		kind, from, to, next := scanValue(text, i)
		if kind == malformed {
			return to, false
		}
		if v.typ.Kind == types.KindMap {
			v.children[0].add(record, key, keyFrom, keyTo)
		}
		v.children[len(v.children)-1].add(record, kind, from, to)
		if i = jsontext.SkipSpace(text, next); jsontext.At(text, i) != ',' {
			return i, i == last
		}
	}
}

func describeFault(text []byte, at int) string {
	if at >= len(text) {
		return "the line ends within a JSON value"
	}
	return fmt.Sprintf("the JSON is malformed at %s", field.Excerpt(text[at:]))
}

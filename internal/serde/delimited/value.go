package delimited

import (
	"bytes"
	"strings"

	"hivelite/internal/serde/field"
	"hivelite/internal/serde/lines"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// ValueDecoder reads the fields of one column, or of one part of a nested column, for one goroutine.
type ValueDecoder struct {
	format   *Format
	column   string
	typ      types.Type
	level    int // of the separator between a nested value's parts
	parse    textform.Parser
	children []*ValueDecoder
	// inPlace is set for text, whose fields are the spans of the result.
	inPlace bool
	// seeksQuotes is set for text columns in tables that may have been meant for CSV files.
	seeksQuotes bool

	fields  []vector.Span
	rows    []int32 // for a nested part, the record that each field is in
	missing []int32 // for a nested part, the fields that are not there
	failed  []int32
	keys    field.MapKeys
	buffer  []byte
}

// NewValueDecoder returns a decoder of column c.
func (f *Format) NewValueDecoder(c int) *ValueDecoder {
	v := f.newValueDecoder(f.columns[c].Name, f.columns[c].Type, 1)
	v.inPlace = v.typ.IsText()
	v.seeksQuotes = v.inPlace && f.mayBeCSV()
	return v
}

func (f *Format) newValueDecoder(column string, t types.Type, level int) *ValueDecoder {
	v := &ValueDecoder{format: f, column: column, typ: t, level: level}
	for _, part := range t.Fields {
		v.children = append(v.children, f.newValueDecoder(column, part.Type, level+ownLevels(t)))
	}
	if !t.IsNested() {
		v.parse = f.syntax.NewParser(t)
	}
	return v
}

// Begin resets out to n rows, and returns a span of data for each. Before it calls Decode, the caller
// sets every span; for a missing field it sets an empty one, and makes that row of out NULL.
func (v *ValueDecoder) Begin(n int, data []byte, out *vector.Vector) []vector.Span {
	if v.inPlace {
		out.ResetOver(n, data)
		v.fields = out.Spans
	} else {
		out.Reset(n)
		v.fields = vector.Resize(v.fields, n)
	}
	return v.fields
}

// Decode fills out, which may then point into data. flaws may be nil.
func (v *ValueDecoder) Decode(data []byte, out *vector.Vector, flaws *lines.Flaws) {
	v.findNulls(data, out, flaws)
	v.decodePresent(data, out, flaws)
}

// decodePresent is the rest of Decode, once the NULLs have been found.
func (v *ValueDecoder) decodePresent(data []byte, out *vector.Vector, flaws *lines.Flaws) {
	switch {
	case v.typ.Kind == types.KindStruct:
		v.decodeStruct(data, out, flaws)
	case v.typ.IsNested():
		v.decodeList(data, out, flaws)
	case v.typ.IsText() && v.format.escaped:
		v.parse(v.unescape(data), v.fields, out, nil)
	case v.inPlace:
		textform.FitLengths(out)
	default:
		v.failed = v.parse(data, v.fields, out, v.failed[:0])
		for _, i := range v.failed {
			// An empty field is how most programs write a missing number.
			if text := textOf(data, v.fields[i]); len(text) > 0 && flaws != nil {
				flaws.Add(lines.Misfit, int(v.row(int(i))), func() lines.Explanation { return v.explain(text) })
			}
		}
	}
}

func textOf(data []byte, s vector.Span) []byte { return data[s.Off : s.Off+s.Len] }

func (v *ValueDecoder) row(i int) int32 {
	if v.level == 1 {
		return int32(i)
	}
	return v.rows[i]
}

func (v *ValueDecoder) findNulls(data []byte, out *vector.Vector, flaws *lines.Flaws) {
	null, lead := v.format.null, byte('"')
	if len(null) > 0 {
		lead = null[0]
	} else {
		for i, s := range v.fields {
			if s.Len == 0 {
				out.SetNull(i)
			}
		}
	}
	// The first byte is tested before the length, which would be a branch that cannot be predicted.
	for i, s := range v.fields {
		if int(s.Off) >= len(data) || data[s.Off] != lead && data[s.Off] != '"' {
			continue
		}
		if text := textOf(data, s); bytes.Equal(text, null) {
			v.fields[i].Len = 0
			out.SetNull(i)
		} else if v.seeksQuotes && flaws != nil && len(text) > 1 && text[0] == '"' && text[len(text)-1] == '"' {
			flaws.Add(lines.Quoted, i, func() lines.Explanation {
				return lines.Explanation{Cause: "column " + v.column + " holds " + field.Excerpt(text), Hint: quotesHint}
			})
		}
	}
}

// unescape points the fields at copies without their escapes, and returns the memory of those.
func (v *ValueDecoder) unescape(data []byte) []byte {
	escape, plain := v.format.escape, v.buffer[:0]
	for i, s := range v.fields {
		text, start := textOf(data, s), len(plain)
		for {
			at := bytes.IndexByte(text, escape)
			if at < 0 || at == len(text)-1 {
				break
			}
			c := text[at+1]
			if letter := strings.IndexByte("nr", c); letter >= 0 {
				c = "\n\r"[letter]
			}
			plain, text = append(append(plain, text[:at]...), c), text[at+2:]
		}
		plain = append(plain, text...)
		v.fields[i] = vector.Span{Off: uint32(start), Len: uint32(len(plain) - start)}
	}
	v.buffer = plain
	return plain
}

// Package field holds what the row formats of text files share: reading a column of fields as values,
// and saying why a field or a line does not fit.
package field

import (
	"encoding/base64"
	"strings"

	"hivelite/internal/serde"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Syntax is how a table spells its values. It is safe for concurrent use.
type Syntax struct {
	timestamps    timestampFormats
	shortBooleans bool
}

// ShortBooleans is a setting that may stand among a schema's properties. With it, t and 1 are true, and f
// and 0 are false.
const ShortBooleans = "hive.lazysimple.extended_boolean_literal"

// SyntaxOf returns the syntax that a table's properties ask for.
func SyntaxOf(schema serde.Schema) (*Syntax, error) {
	timestamps, err := compileTimestampFormats(schema)
	return &Syntax{timestamps: timestamps, shortBooleans: strings.EqualFold(schema.Properties[ShortBooleans], "true")}, err
}

// NewParser returns a parser of a primitive type, for one goroutine. It adds to textform's the table's
// own spellings of timestamps and booleans, and base64 for binary values.
func (s *Syntax) NewParser(t types.Type) textform.Parser {
	switch {
	case t.Kind == types.KindBinary:
		return parseBinary
	case t.Kind == types.KindTimestamp && len(s.timestamps.formats) > 0:
		return textform.ParserOf(vector.Wides, s.timestamps.newParser())
	case t.Kind == types.KindBoolean && s.shortBooleans:
		return textform.ParserOf(vector.Bools, parseShortBoolean)
	default:
		return textform.NewParser(t)
	}
}

// NewAppender returns the appender that NewParser undoes.
func NewAppender(t types.Type) textform.Appender {
	if t.Kind == types.KindBinary {
		return func(dst []byte, v *vector.Vector, i int) []byte {
			return base64.StdEncoding.AppendEncode(dst, v.Bytes(i))
		}
	}
	return textform.NewAppender(t)
}

func parseShortBoolean(text []byte) (value, ok bool) {
	if len(text) != 1 {
		return textform.ParseBool(text)
	}
	which := strings.IndexByte("tT1fF0", text[0])
	return which < len("tT1"), which >= 0
}

func parseBinary(data []byte, fields []vector.Span, out *vector.Vector, failed []int32) []int32 {
	var digits []byte
	for i, f := range fields {
		text := data[f.Off : f.Off+f.Len]
		// Text that is not base64, or is too short to hold a byte, stands for itself.
		if digits = base64Digits(digits[:0], text); len(digits) == 0 {
			out.SetBytes(i, text)
			continue
		}
		decoded, _ := base64.RawStdEncoding.AppendDecode(out.Data, digits)
		out.SetAppended(i, decoded)
	}
	return failed
}

// base64Digits appends the digits that Hive decodes, in the standard alphabet, or none if the text has
// other characters. Hive takes both alphabets and white space, and stops at the first '='.
func base64Digits(digits, text []byte) []byte {
	ended := false
	for _, c := range text {
		switch {
		case c == '-':
			c = '+'
		case c == '_':
			c = '/'
		case c == '=' || c == ' ' || c == '\t' || c == '\r' || c == '\n':
			ended = ended || c == '='
			continue
		case c != '+' && c != '/' && !isDigit(c) && !isLetter(c):
			return digits[:0]
		}
		if !ended {
			digits = append(digits, c)
		}
	}
	if len(digits)%4 == 1 {
		return digits[:len(digits)-1]
	}
	return digits
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// Fits reports whether text is a value of the type. Any text is a nested value. It is slow, and meant
// for a look at a few lines.
func (s *Syntax) Fits(t types.Type, text []byte) bool {
	if t.IsNested() {
		return true
	}
	out := vector.New(t)
	out.Reset(1)
	return len(s.NewParser(t)(text, []vector.Span{{Len: uint32(len(text))}}, out, nil)) == 0
}

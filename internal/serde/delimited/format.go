// Package delimited is the row format of LazySimpleSerDe and MultiDelimitSerDe.
//
// Each level of nesting has a separator of its own. With those for levels 0, 1 and 2 shown as | , and :
//
//	row    = value { | value }
//	array  = [ value { , value } ]
//	struct = value { , value }
//	map    = [ key : value { , key : value } ]    which takes two levels
//
// NULL is a marker, \N by default. Fields that are missing are NULL, and those left over are ignored.
// Binary values are in base64.
package delimited

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/serde/field"
	"hivelite/internal/types"
)

const (
	extendNesting        = "hive.serialization.extend.nesting.levels"
	extendNestingFurther = "hive.serialization.extend.additional.nesting.levels"
)

// Format is a lines.RowFormat.
type Format struct {
	columns []types.Field
	syntax  *field.Syntax
	// between separates the columns; it may be longer than separators[0], which is its first byte.
	between    []byte
	separators []byte
	// unused is what a table declared as its separator, if only the first character of that counts.
	unused        string
	null          []byte
	lastTakesRest bool
	escaped       bool
	escape        byte
	escapesBreaks bool
}

// New returns the format of LazySimpleSerDe, in which each separator is one byte.
func New(schema serde.Schema) (*Format, error) {
	properties := schema.Properties
	isTrue := func(key string) bool { return strings.EqualFold(properties[key], "true") }
	first := func(keys ...string) string {
		for _, key := range keys {
			if value, ok := properties[key]; ok {
				return value
			}
		}
		return ""
	}
	f := &Format{
		columns:       schema.Columns,
		separators:    defaultSeparators(isTrue(extendNesting), isTrue(extendNestingFurther)),
		null:          []byte(`\N`),
		lastTakesRest: isTrue("serialization.last.column.takes.rest"),
		escapesBreaks: isTrue("serialization.escape.crlf"),
	}
	declared := first("field.delim", "serialization.format")
	// Hive 2 misspells the key of level 1.
	for level, text := range [...]string{declared, first("colelction.delim", "collection.delim"), first("mapkey.delim")} {
		f.separators[level] = byteOf(text, f.separators[level])
	}
	f.between = f.separators[:1]
	if _, err := strconv.ParseInt(declared, 10, 8); err != nil && len(declared) > 1 {
		f.unused = declared
	}
	if null, ok := properties["serialization.null.format"]; ok {
		f.null = []byte(null)
	}
	if escape, ok := properties["escape.delim"]; ok {
		f.escaped, f.escape = true, byteOf(escape, '\\')
	}
	for _, column := range f.columns {
		if need := levels(column.Type); need >= len(f.separators) {
			return nil, diag.Errorf(diag.Semantic, "Number of levels of nesting supported for LazySimpleSerde is %d, but column %s needs %d",
				len(f.separators)-1, column.Name, need).WithHint("use SERDEPROPERTIES ('%s'='true')", extendNestingFurther)
		}
	}
	var err error
	f.syntax, err = field.SyntaxOf(schema)
	return f, err
}

// NewMulti returns the format of MultiDelimitSerDe, in which any text may separate the columns.
func NewMulti(schema serde.Schema) (*Format, error) {
	f, err := New(schema)
	if err != nil {
		return nil, err
	}
	if f.between, f.unused = []byte(schema.Properties["field.delim"]), ""; len(f.between) == 0 {
		return nil, diag.Errorf(diag.Semantic, `This table does not have serde property "field.delim"`)
	}
	f.separators[0] = f.between[0]
	return f, nil
}

// byteOf reads a separator as Hive does: a number is that byte, and any other text the low byte of its
// first character.
func byteOf(text string, otherwise byte) byte {
	if n, err := strconv.ParseInt(text, 10, 8); err == nil {
		return byte(n)
	}
	switch r, size := utf8.DecodeRuneInString(text); size {
	case 0:
		return otherwise
	case 1:
		return text[0]
	default:
		return byte(r)
	}
}

// defaultSeparators are the control characters that text hardly uses, and then the bytes over 127.
func defaultSeparators(extended, further bool) []byte {
	var separators []byte
	for b := 1; b < 256; b++ {
		if b >= 128 || b < ' ' && !strings.ContainsRune("\t\n\f\r\x1b", rune(b)) {
			separators = append(separators, byte(b))
		}
	}
	switch {
	case further:
		return separators
	case extended:
		return separators[:24]
	default:
		return separators[:8]
	}
}

// levels returns how many separators a value of type t needs.
func levels(t types.Type) int {
	deepest := 0
	for _, f := range t.Fields {
		deepest = max(deepest, levels(f.Type))
	}
	return deepest + ownLevels(t)
}

func ownLevels(t types.Type) int {
	switch {
	case t.Kind == types.KindMap:
		return 2
	case t.IsNested():
		return 1
	default:
		return 0
	}
}

// Heading implements lines.RowFormat.
func (f *Format) Heading() []byte {
	names := make([][]byte, len(f.columns))
	for c, column := range f.columns {
		names[c] = []byte(column.Name)
	}
	return bytes.Join(names, f.between)
}

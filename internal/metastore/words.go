package metastore

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/types"
)

// Lists are kept in one SQLite value as words: numbers, and strings in Go's quotes, with a space after
// each. Unlike JSON this keeps bytes that are not UTF-8, which separators and file names may hold.
//
//	strings     "a" "b"
//	properties  "key" "value" "key" "value"
//	type        "decimal" 10 2 0 0              kind, precision, scale, length, fields; then each field's name and type
//	columns     2 "id" TYPE "comment" ...
//	layout      COLUMNS "input" "output" "serde" buckets 1 "by" 1 "sorted" descending PROPERTIES

var errDamaged = errors.New("an entry is damaged")

type wordWriter []byte

func (w *wordWriter) text(values ...string) {
	for _, s := range values {
		*w = append(strconv.AppendQuote(*w, s), ' ')
	}
}

func (w *wordWriter) number(values ...int) {
	for _, n := range values {
		*w = append(strconv.AppendInt(*w, int64(n), 10), ' ')
	}
}

func (w *wordWriter) flag(set bool) {
	if set {
		w.number(1)
	} else {
		w.number(0)
	}
}

func (w *wordWriter) list(values []string) {
	w.number(len(values))
	w.text(values...)
}

func (w *wordWriter) dataType(t types.Type) {
	w.text(t.Kind.String())
	w.number(t.Precision, t.Scale, t.Length, len(t.Fields))
	for _, f := range t.Fields {
		w.text(f.Name)
		w.dataType(f.Type)
	}
}

func encodeStrings(values []string) string {
	var w wordWriter
	w.text(values...)
	return string(w)
}

func encodeProperties(properties map[string]string) string {
	var w wordWriter
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		w.text(key, properties[key])
	}
	return string(w)
}

func encodeColumns(columns []catalog.Column) string {
	var w wordWriter
	w.number(len(columns))
	for _, c := range columns {
		w.text(c.Name)
		w.dataType(c.Type)
		w.text(c.Comment)
	}
	return string(w)
}

// encodeLayout returns all of a Storage but its location.
func encodeLayout(s *catalog.Storage) string {
	w := wordWriter(encodeColumns(s.Columns))
	w.text(s.Format.InputFormat, s.Format.OutputFormat, s.Format.SerDe)
	w.number(s.Buckets.Count)
	w.list(s.Buckets.Columns)
	w.number(len(s.Buckets.SortedBy))
	for _, c := range s.Buckets.SortedBy {
		w.text(c.Name)
		w.flag(c.Descending)
	}
	return string(w) + encodeProperties(s.Format.Properties)
}

func encodeSkew(skew *catalog.Skew) string {
	if skew == nil {
		return ""
	}
	var w wordWriter
	w.list(skew.Columns)
	w.number(len(skew.Values))
	for _, values := range skew.Values {
		w.list(values)
	}
	w.flag(skew.Directories)
	return string(w)
}

func encodeConstraints(constraints []catalog.Constraint) string {
	var w wordWriter
	w.number(len(constraints))
	for _, c := range constraints {
		w.text(string(c.Kind), c.Name, c.Parent, c.Expression)
		w.list(c.Columns)
		w.list(c.ParentColumns)
		w.flag(c.Disabled)
		w.flag(c.Rely)
	}
	return string(w)
}

// wordReader reads words. After a fault it has err set and no words left.
type wordReader struct {
	rest string
	err  error
}

// decode reads one whole value, and leaves any fault in *fault.
func decode[T any](value string, read func(*wordReader) T, fault *error) T {
	r := wordReader{rest: value}
	result := read(&r)
	if r.err != nil || r.rest != "" {
		*fault = errDamaged
	}
	return result
}

func (r *wordReader) fail() { r.rest, r.err = "", errDamaged }

func (r *wordReader) text() string {
	quoted, err := strconv.QuotedPrefix(r.rest)
	if err != nil {
		r.fail()
		return ""
	}
	r.rest = strings.TrimPrefix(r.rest[len(quoted):], " ")
	s, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
	return s
}

func (r *wordReader) number() int {
	var word string
	word, r.rest, _ = strings.Cut(r.rest, " ")
	n, err := strconv.Atoi(word)
	if err != nil {
		r.fail()
	}
	return n
}

// counted reads a count and then that many items.
func counted[T any](r *wordReader, item func() T) []T {
	var items []T
	for n := r.number(); n > 0 && r.err == nil; n-- {
		items = append(items, item())
	}
	return items
}

func (r *wordReader) flag() bool { return r.number() != 0 }

func (r *wordReader) list() []string { return counted(r, r.text) }

func (r *wordReader) strings() []string {
	var values []string
	for r.rest != "" {
		values = append(values, r.text())
	}
	return values
}

func (r *wordReader) properties() map[string]string {
	properties := map[string]string{}
	for r.rest != "" {
		key := r.text()
		properties[key] = r.text()
	}
	return properties
}

func (r *wordReader) dataType() types.Type {
	var t types.Type
	for name := r.text(); t.Kind.String() != name; t.Kind++ {
		if t.Kind == types.KindStruct {
			r.fail()
			return types.Void
		}
	}
	t.Precision, t.Scale, t.Length = r.number(), r.number(), r.number()
	t.Fields = counted(r, func() types.Field { return types.Field{Name: r.text(), Type: r.dataType()} })
	return t
}

func (r *wordReader) columns() []catalog.Column {
	return counted(r, func() catalog.Column { return catalog.Column{Name: r.text(), Type: r.dataType(), Comment: r.text()} })
}

func (r *wordReader) skew() *catalog.Skew {
	if r.rest == "" {
		return nil
	}
	return &catalog.Skew{Columns: r.list(), Values: counted(r, r.list), Directories: r.flag()}
}

func (r *wordReader) constraints() []catalog.Constraint {
	return counted(r, func() catalog.Constraint {
		return catalog.Constraint{
			Kind: catalog.ConstraintKind(r.text()), Name: r.text(), Parent: r.text(), Expression: r.text(),
			Columns: r.list(), ParentColumns: r.list(), Disabled: r.flag(), Rely: r.flag(),
		}
	})
}

func (r *wordReader) layout() catalog.Storage {
	s := catalog.Storage{Columns: r.columns()}
	s.Format = catalog.Format{InputFormat: r.text(), OutputFormat: r.text(), SerDe: r.text()}
	s.Buckets = catalog.Buckets{Count: r.number(), Columns: r.list()}
	s.Buckets.SortedBy = counted(r, func() catalog.SortColumn { return catalog.SortColumn{Name: r.text(), Descending: r.flag()} })
	s.Format.Properties = r.properties()
	return s
}

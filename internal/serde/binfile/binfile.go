// Package binfile holds what the binary file formats have in common: reading ranges of a file with
// care, the errors for one that is not right, and values whose type or clock is not their table's.
package binfile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/types"
)

// MaxDepth is how deeply the types of a file may nest. It bounds the recursion over a schema, and
// keeps Parquet's levels within a byte.
const MaxDepth = 100

// Corrupt returns the error for a file that breaks the rules of its format.
func Corrupt(format string, args ...any) error {
	return diag.Errorf(diag.Execution, "the file is corrupt: %w", fmt.Errorf(format, args...))
}

// Truncated returns the error for a file that has the start of a format, but not its end.
func Truncated(format string) error {
	return diag.Errorf(diag.Execution, "the file is truncated: it starts as %s, but has no footer", format)
}

// WrongFormat returns the error for a file that is not in a format, which is named with its article.
func WrongFormat(format string) error {
	return diag.Errorf(diag.Execution, "it is not %s file", format).
		WithHint("declare a table in the file's own format, and INSERT from that")
}

// Unsupported returns the error for a file that needs a feature that hivelite lacks.
func Unsupported(format string, args ...any) error {
	return diag.Errorf(diag.Execution, "the file uses %s, which hivelite cannot read", fmt.Sprintf(format, args...))
}

// Mismatch returns the error for a part of a file that cannot be read as the type that its table declares.
func Mismatch(name, stored string, declared types.Type) error {
	return diag.Errorf(diag.Execution, "%s is %s in the file, which cannot be read as %s", name, stored, declared).
		WithHint("CREATE TABLE ... LIKE FILE declares the types that a file has")
}

// AppendRange appends size bytes of a file, from offset on, to dst.
func AppendRange(dst []byte, file serde.File, offset, size int64) ([]byte, error) {
	if offset < 0 || size < 0 || offset > file.Size || size > file.Size-offset {
		return dst, Corrupt("%d bytes at byte %d lie outside its %d bytes", size, offset, file.Size)
	}
	at := len(dst)
	dst = slices.Grow(dst, int(size))[:at+int(size)]
	n, err := file.Data.ReadAt(dst[at:], offset)
	switch {
	case n == int(size):
		return dst, nil
	case errors.Is(err, io.EOF):
		return dst[:at], Corrupt("it ends at byte %d", offset+int64(n))
	default:
		return dst[:at], err
	}
}

// FindName returns the position of name among names, in any letter case, or -1. The same spelling
// goes before another.
func FindName(names []string, name string) int {
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(names, func(s string) bool { return strings.EqualFold(s, name) })
}

// Option returns a property of the table, or else the connection's setting of the same name.
func Option(schema serde.Schema, options serde.WriteOptions, key string) string {
	if value := schema.Properties[key]; value != "" || options.Setting == nil {
		return value
	}
	return options.Setting(key)
}

// CheckColumns refuses the types that no binary format can store.
func CheckColumns(format string, columns []types.Field) error {
	for _, column := range columns {
		if problem := unstorable(column.Type, 1); problem != "" {
			return diag.Errorf(diag.Semantic, "column %s cannot be stored as %s: %s", column.Name, format, problem)
		}
	}
	return nil
}

func unstorable(t types.Type, depth int) string {
	switch {
	case t.Kind == types.KindVoid || t.IsInterval():
		return "the format has no type " + t.String()
	case t.IsNested() && len(t.Fields) == 0:
		return "it holds a struct with no fields"
	case depth > MaxDepth/2:
		return "its type nests too deeply"
	}
	for _, field := range t.Fields {
		if problem := unstorable(field.Type, depth+1); problem != "" {
			return problem
		}
	}
	return ""
}

package server

import (
	"cmp"
	"strings"

	"hivelite/internal/flow"
	"hivelite/internal/hiveql"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// listing writes the rows of a metadata call to a spool.
type listing struct {
	spool  *spool
	encode flow.Encoder
	rows   [][]any
	err    error
}

// newListing takes the columns as words of the form NAME or NAME:type, where no type is string.
func newListing(to *spool, headings string) *listing {
	l := &listing{spool: to, encode: newEncoder()}
	for heading := range strings.FieldsSeq(headings) {
		name, spelling, _ := strings.Cut(heading, ":")
		t, err := hiveql.ParseType(cmp.Or(spelling, "string"))
		to.columns, l.err = append(to.columns, types.Field{Name: name, Type: t}), cmp.Or(l.err, err)
	}
	return l
}

// add takes a row of string, int, bool and nil values. The columns past its end are NULL.
func (l *listing) add(values ...any) {
	if l.rows = append(l.rows, values); len(l.rows) == vector.BatchRows {
		l.err = l.flush()
	}
}

// flush writes the rows that are waiting, and returns the first error so far.
func (l *listing) flush() error {
	rows := l.rows
	if l.rows = nil; l.err != nil || len(rows) == 0 {
		return l.err
	}
	batch := l.spool.newBatch()
	batch.Reset(len(rows))
	for i, row := range rows {
		row = append(row, make([]any, len(batch.Columns)-len(row))...)
		for c, v := range batch.Columns {
			switch value := row[c].(type) {
			case string:
				v.SetText(i, value)
			case int:
				v.Ints[i] = int64(value)
			case bool:
				v.Bools[i] = value
			default:
				v.SetNull(i)
			}
		}
	}
	_, err := l.spool.Write(l.encode(nil, batch))
	return err
}

func orNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

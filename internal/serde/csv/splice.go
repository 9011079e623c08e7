package csv

import (
	"bytes"
	"slices"

	"hivelite/internal/serde"
	"hivelite/internal/serde/lines"
	"hivelite/internal/vector"
)

// NewSplicer implements lines.RowFormat.
func (f *Format) NewSplicer(column int, rules lines.WriteRules) (lines.Splicer, error) {
	one := *f
	one.columns = f.columns[column : column+1]
	encoder, err := one.NewEncoder(rules)
	var value serde.Lines
	return func(dst, record []byte, values *vector.Vector, i int) ([]byte, error) {
		value.Reset()
		if err := encoder.EncodeLines(&vector.Batch{Len: 1, Columns: []*vector.Vector{values.Slice(i, i+1)}}, &value); err != nil {
			return nil, err
		}
		text, start := value.Data[:len(value.Data)-1], len(dst)
		var before [][]byte
		if len(record) > 0 {
			before = f.split(record)
		}
		switch {
		case column < len(before):
			from, to := f.findField(record, column)
			dst = append(append(append(dst, record[:from]...), text...), record[to:]...)
		case values.IsNull(i):
			return append(dst, record...), nil
		case column > len(before):
			return nil, lines.CannotKeep(record, "it lacks "+f.columns[len(before)].Name+", which would turn from NULL into ''")
		case column == 0:
			dst = append(dst, text...)
		default:
			dst = append(append(append(dst, record...), f.separator...), text...)
		}
		// What a stray quote means depends on where it stands.
		if after := f.split(dst[start:]); !rules.Lossy && !slices.EqualFunc(without(before, column), without(after, column), bytes.Equal) {
			return nil, lines.CannotKeep(record, "its quotes would be read in another way")
		}
		return dst, nil
	}, err
}

func without(fields [][]byte, column int) [][]byte {
	return slices.Delete(fields, min(column, len(fields)), min(column+1, len(fields)))
}

// findField returns where a record has one of its fields, with any quotes.
func (f *Format) findField(record []byte, column int) (from, to int) {
	for range column {
		from = f.readField(nil, record, from).next
	}
	if next := f.readField(nil, record, from).next; next >= 0 {
		return from, next - len(f.separator)
	}
	return from, len(record)
}

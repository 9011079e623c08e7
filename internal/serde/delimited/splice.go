package delimited

import (
	"bytes"

	"hivelite/internal/serde/lines"
	"hivelite/internal/vector"
)

// NewSplicer implements lines.RowFormat. A record that ends before the column is filled up with NULLs.
func (f *Format) NewSplicer(column int, rules lines.WriteRules) (lines.Splicer, error) {
	encoder := f.NewValueEncoder(column, rules)
	return func(dst, record []byte, values *vector.Vector, i int) ([]byte, error) {
		start := len(dst)
		from, to, missing := f.findField(record, column)
		dst = append(dst, record[:from]...)
		for gap := missing; gap > 0; gap-- {
			if dst = append(dst, f.between...); gap > 1 {
				dst = append(dst, f.null...)
			}
		}
		at := len(dst) - start
		dst = append(encoder.Append(dst, values, i), record[to:]...)
		if missing > 0 {
			if _, end, _ := f.findField(dst[start:], column-missing); end != len(record) {
				return nil, lines.CannotKeep(record, "its end would run into a separator")
			}
		}
		if now, _, _ := f.findField(dst[start:], column); now != at && !rules.Lossy {
			return nil, lines.CannotKeep(record, "the new value would run into a separator")
		}
		return dst, encoder.Err()
	}, nil
}

// findField returns where a column is in a record, or else the record's end and how many fields are missing.
func (f *Format) findField(record []byte, column int) (from, to, missing int) {
	takesRest := f.lastTakesRest && column == len(f.columns)-1
	for i := 0; i < len(record) && (column > 0 || !takesRest); {
		switch {
		case record[i] == f.between[0] && bytes.HasPrefix(record[i:], f.between):
			if column == 0 {
				return from, i, 0
			}
			i += len(f.between)
			from, column = i, column-1
		case f.escaped && record[i] == f.escape:
			i += 2
		default:
			i++
		}
	}
	if column > 0 {
		from = len(record)
	}
	return from, len(record), column
}

package avro

import (
	"io"
	"slices"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// LostMeaning returns what other programs would no longer find in a file if its rows were written again by a
// format that New made, in words that follow "would lose", or "".
func LostMeaning(opened serde.Format, file serde.File) (string, error) {
	f := opened.(*format)
	_, row, err := readSchema(file)
	if err != nil {
		return "", err
	}
	if lost := row.find(func(n *node) bool {
		return n.meansMore() && f.row.find(func(own *node) bool { return own.kind == n.kind && own.logicalType() == n.logicalType() }) == nil
	}); lost != nil {
		return "its logical type " + lost.logicalType() + ", which the table's schema does not have", nil
	}
	return f.lostInstants(file)
}

// lostInstants reads each timestamp both as that and as its number. The writer would give it another number
// if the file is from another zone, or in the hour that comes twice when the clocks go back.
func (f *format) lostInstants(file serde.File) (lost string, err error) {
	both, scan := *f, serde.Scan{BatchRows: vector.BatchRows}
	both.schema.Columns = nil
	for _, column := range f.schema.Columns {
		if numbers := asNumbers(column); !numbers.Type.Equal(column.Type) {
			scan.Columns = append(scan.Columns, len(scan.Columns), len(scan.Columns)+1)
			both.schema.Columns = append(both.schema.Columns, column, numbers)
		}
	}
	if len(scan.Columns) == 0 {
		return "", nil
	}
	writer := newClock(timeMetadata(f.schema.Zone), f.schema.Zone)
	err = both.newReader(scan).Read(file, 0, file.Size, func(batch *vector.Batch) error {
		for i := 0; i < len(batch.Columns); i += 2 {
			if shifts(writer.Clock, batch.Columns[i], batch.Columns[i+1]) {
				lost = "instants of " + both.schema.Columns[i].Name + " that this machine's zone would write as others"
				return io.EOF
			}
		}
		return nil
	})
	if lost != "" {
		return lost, nil
	}
	return "", err
}

func asNumbers(f types.Field) types.Field {
	if f.Type.Kind == types.KindTimestamp {
		f.Type = types.BigInt
	}
	f.Type.Fields = slices.Clone(f.Type.Fields)
	for i, part := range f.Type.Fields {
		f.Type.Fields[i] = asNumbers(part)
	}
	return f
}

func shifts(writer *binfile.Clock, times, numbers *vector.Vector) bool {
	for i, child := range times.Children {
		if shifts(writer, child, numbers.Children[i]) {
			return true
		}
	}
	for row := 0; row < times.Len && times.Type.Kind == types.KindTimestamp; row++ {
		if t := times.Wides[row]; !times.IsNull(row) && !numbers.IsNull(row) {
			if second, _ := writer.HiveSecond(t.Seconds()); second*1e3+t.Nanos()/1e6 != numbers.Ints[row] {
				return true
			}
		}
	}
	return false
}

package lines

import (
	"hivelite/internal/serde"
	"hivelite/internal/vector"
)

// NewVerbatimWriter returns a writer of rows whose one column is a line, as serde.Scan.Lines gives it.
// The files get the header and footer lines that the table skips.
func (f *Format) NewVerbatimWriter(options serde.WriteOptions) (serde.Writer, error) {
	if f.charset.wide {
		return nil, f.charset.errReadOnly()
	}
	copied := *f
	copied.rows = verbatim{f.rows}
	return copied.NewWriter(options)
}

type verbatim struct{ RowFormat }

func (v verbatim) NewEncoder(WriteRules) (Encoder, error) { return v, nil }

func (verbatim) EncodeLines(batch *vector.Batch, out *serde.Lines) error {
	for row := range batch.Len {
		out.Data = append(append(out.Data, batch.Columns[0].Bytes(row)...), '\n')
		out.Ends = append(out.Ends, uint32(len(out.Data)))
	}
	return nil
}

package binfile

import (
	"hivelite/internal/serde"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Output is the batch that a reader lends out.
type Output struct {
	batch   vector.Batch
	nulls   []*vector.Vector
	offsets *vector.Vector // nil unless the scan asks for them
}

// NewOutput returns the output of a scan.
func NewOutput(schema serde.Schema, scan serde.Scan) *Output {
	o := &Output{}
	for _, position := range scan.Columns {
		o.nulls = append(o.nulls, vector.New(schema.Columns[position].Type))
	}
	o.batch.Columns = make([]*vector.Vector, len(scan.Columns))
	if scan.Offsets {
		o.offsets = vector.New(types.BigInt)
		o.batch.Columns = append(o.batch.Columns, o.offsets)
	}
	return o
}

// Start returns the batch for some rows of the block at offset. The caller sets the scan's columns.
func (o *Output) Start(rows int, offset int64) *vector.Batch {
	o.batch.Len = rows
	if o.offsets != nil {
		o.offsets.Repeat(vector.OfInts(types.BigInt, offset), 0, rows)
	}
	return &o.batch
}

// SetNull fills column i, which the file lacks, with NULLs.
func (o *Output) SetNull(i int) {
	if o.nulls[i].Len != o.batch.Len {
		o.nulls[i].ResetNull(o.batch.Len)
	}
	o.batch.Columns[i] = o.nulls[i]
}

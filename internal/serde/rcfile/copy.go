package rcfile

import (
	"slices"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/lines"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// cellCopy is a serde.Copy whose parts are a row's cells, with those that the table has no column for.
type cellCopy struct {
	format *format
	cells  int
}

// NewCopy implements serde.Copier.
func (f *format) NewCopy() serde.Copy { return &cellCopy{format: f, cells: len(f.schema.Columns)} }

func (c *cellCopy) Admit(file serde.File) (string, error) {
	_, columns, err := readHeader(file)
	c.cells = max(c.cells, columns)
	return "", err
}

func (c *cellCopy) Parts() []types.Type { return slices.Repeat([]types.Type{types.Binary}, c.cells) }

func (*cellCopy) Bare() bool { return true }

// raw returns the format whose values are the bytes of cells.
func (c *cellCopy) raw() *format {
	columns := slices.Repeat([]types.Field{{Type: types.Binary}}, c.cells)
	return &format{schema: serde.Schema{Columns: columns}, cells: rawCells{c.format}}
}

func (c *cellCopy) NewReader(scan serde.Scan) (serde.Reader, error) {
	r, raw := c.format.newReader(scan), c.raw()
	schema := serde.Schema{Columns: slices.Concat(c.format.schema.Columns, raw.schema.Columns)}
	scan.Columns = slices.Clone(scan.Columns)
	for position := range c.cells {
		scan.Columns = append(scan.Columns, len(c.format.schema.Columns)+position)
		r.columns = append(r.columns, raw.newColumn(position))
	}
	r.output = binfile.NewOutput(schema, scan)
	return r, nil
}

func (c *cellCopy) NewWriter(options serde.WriteOptions) (serde.Writer, error) {
	return c.raw().NewWriter(options)
}

func (c *cellCopy) NewSetter(column int, options serde.WriteOptions) (serde.Setter, error) {
	encoder := c.format.cells.newEncoder(column, options.Lossy)
	return func(parts []*vector.Vector, row int, values *vector.Vector, i int) error {
		cells := parts[column]
		if cells.SetAppended(row, encoder.Append(cells.Data, values, i)); cells.IsNull(row) {
			cells.Nulls[row] = false
		}
		return encoder.Err()
	}, nil
}

// rawCells takes each cell as it is. NULL is a cell that its file lacks, and is written as the table's format spells it.
type rawCells struct{ table *format }

func (rawCells) newDecoder(int) cellDecoder {
	return func(data []byte, cells []vector.Span, out *vector.Vector, _ *lines.Flaws) error {
		out.ResetOver(len(cells), data)
		copy(out.Spans, cells)
		return nil
	}
}

func (r rawCells) newEncoder(column int, _ bool) cellEncoder {
	column = min(column, len(r.table.schema.Columns)-1)
	return rawEncoder{null: r.table.cells.newEncoder(column, true).Append(nil, vector.Null(r.table.schema.Columns[column].Type), 0)}
}

type rawEncoder struct{ null []byte }

func (e rawEncoder) Append(dst []byte, v *vector.Vector, row int) []byte {
	if v.IsNull(row) {
		return append(dst, e.null...)
	}
	return append(dst, v.Bytes(row)...)
}

func (rawEncoder) Err() error { return nil }

package sequencefile

import (
	"hivelite/internal/serde"
	"hivelite/internal/serde/lines"
	"hivelite/internal/serde/writable"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// pairCopy is a serde.Copy whose parts are a record and its key.
type pairCopy struct {
	format *format
	first  *writable.Header // nil if no file was admitted
}

// NewCopy implements serde.Copier.
func (f *format) NewCopy() serde.Copy { return &pairCopy{format: f} }

func (c *pairCopy) Admit(file serde.File) (lost string, err error) {
	header, err := readHeader(file)
	switch {
	case err != nil:
	case c.first == nil:
		c.first = header
	case header.KeyClass != c.first.KeyClass:
		lost = "its keys, which are of another Java class than those of the other files"
		c.first = &writable.Header{ValueClass: textClass}
	}
	return lost, err
}

// keepsKeys reports whether all files have one class of keys.
func (c *pairCopy) keepsKeys() bool { return c.first != nil && c.first.KeyClass != "" }

func (c *pairCopy) Parts() []types.Type { return []types.Type{types.Binary, types.Binary} }

func (*pairCopy) Bare() bool { return true }

func (c *pairCopy) NewReader(scan serde.Scan) (serde.Reader, error) {
	r, err := c.format.newReader(scan)
	r.texts, r.keys = vector.New(types.Binary), vector.New(types.Binary)
	return r, err
}

func (c *pairCopy) NewWriter(options serde.WriteOptions) (serde.Writer, error) {
	w, err := (&format{rows: verbatim{c.format.rows}}).newWriter(options)
	if err == nil && c.keepsKeys() {
		w.keyed, w.header.KeyClass, w.header.ValueClass, w.header.Metadata = true, c.first.KeyClass, c.first.ValueClass, c.first.Metadata
	}
	return w, err
}

type verbatim struct{ lines.RowFormat }

func (v verbatim) NewEncoder(lines.WriteRules) (lines.Encoder, error) { return v, nil }

func (verbatim) EncodeLines(batch *vector.Batch, out *serde.Lines) error {
	for row := range batch.Len {
		out.Data = append(append(out.Data, batch.Columns[0].Bytes(row)...), '\n')
		out.Ends = append(out.Ends, uint32(len(out.Data)))
	}
	return nil
}

func (c *pairCopy) NewSetter(column int, options serde.WriteOptions) (serde.Setter, error) {
	splice, err := c.format.rows.NewSplicer(column, lines.WriteRules{Lossy: options.Lossy, Framed: true})
	var record []byte
	return func(parts []*vector.Vector, row int, values *vector.Vector, i int) (err error) {
		if record, err = splice(record[:0], parts[0].Bytes(row), values, i); err == nil {
			parts[0].SetBytes(row, record)
		}
		return err
	}, err
}

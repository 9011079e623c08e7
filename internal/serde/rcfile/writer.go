package rcfile

import (
	"strconv"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/codec"
	"hivelite/internal/serde/writable"
	"hivelite/internal/vector"
)

// groupBytes is Hive's size for a group of rows. Readers hold a whole group's worth of each column.
const groupBytes = 4 << 20

type writer struct {
	*format
	header writable.Header
	lossy  bool
}

// NewWriter implements serde.Format.
func (f *format) NewWriter(options serde.WriteOptions) (serde.Writer, error) {
	c, err := codec.ForOutput(options.Setting)
	return &writer{format: f, lossy: options.Lossy, header: writable.Header{
		Codec: c, Marker: binfile.NewMarker(), Metadata: map[string]string{columnCountKey: strconv.Itoa(len(f.schema.Columns))},
	}}, err
}

func (*writer) Extension() string { return "" }

func (*writer) BlockBytes() int { return groupBytes }

func (w *writer) NewFramer() serde.Framer { return &binfile.Framer{Header: w.header.Encode()} }

func (w *writer) NewEncoder() serde.Encoder {
	e := &encoder{header: &w.header, compressor: w.header.Codec.NewCompressor()}
	for c := range w.schema.Columns {
		e.columns = append(e.columns, w.cells.newEncoder(c, w.lossy))
	}
	return e
}

type encoder struct {
	header     *writable.Header
	compressor *codec.Compressor
	columns    []cellEncoder

	key, storedKey, stored []byte // of the group
	cells, lengths         []byte // of one column
}

func (e *encoder) Encode(batches []*vector.Batch, block *serde.Block) (err error) {
	block.Data, block.Rows = block.Data[:0], 0
	for _, batch := range batches {
		block.Rows += batch.Len
	}
	if block.Rows == 0 {
		return nil
	}
	e.key, e.stored = writable.Append(e.key[:0], int64(block.Rows)), e.stored[:0]
	for c, column := range e.columns {
		if e.encodeCells(batches, c); column.Err() != nil {
			return column.Err()
		}
		start := len(e.stored)
		if e.stored, err = e.compressor.Compress(e.stored, e.cells); err != nil {
			return err
		}
		e.key = writable.Append(writable.Append(e.key, int64(len(e.stored)-start)), int64(len(e.cells)))
		e.key = writable.AppendText(e.key, e.lengths)
	}
	if e.storedKey, err = e.compressor.Compress(e.storedKey[:0], e.key); err != nil {
		return err
	}
	data := e.header.AppendSync(block.Data)
	for _, size := range [...]int{len(e.key) + len(e.stored), len(e.key), len(e.storedKey)} {
		data = writable.AppendInt(data, size)
	}
	block.Data = append(append(data, e.storedKey...), e.stored...)
	return nil
}

// encodeCells sets e.cells and e.lengths to those of one column.
func (e *encoder) encodeCells(batches []*vector.Batch, c int) {
	cells, lengths, last, repeats := e.cells[:0], e.lengths[:0], -1, int64(0)
	endRun := func() {
		if repeats > 0 {
			lengths, repeats = writable.Append(lengths, ^repeats), 0
		}
	}
	for _, batch := range batches {
		for row := range batch.Len {
			start := len(cells)
			if cells = e.columns[c].Append(cells, batch.Columns[c], row); len(cells)-start == last {
				repeats++
				continue
			}
			endRun()
			last = len(cells) - start
			lengths = writable.Append(lengths, int64(last))
		}
	}
	endRun()
	e.cells, e.lengths = cells, lengths
}

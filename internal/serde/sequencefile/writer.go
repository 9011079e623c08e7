package sequencefile

import (
	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/codec"
	"hivelite/internal/serde/lines"
	"hivelite/internal/serde/writable"
	"hivelite/internal/vector"
)

// blockBytes is how many bytes of rows lie between two syncs, and are compressed together: Hadoop's number.
const blockBytes = 1 << 20

// emptyKey is a BytesWritable of no bytes, which Hive gives every row.
const emptyKey = "\x00\x00\x00\x00"

type writer struct {
	rows   lines.RowFormat
	rules  lines.WriteRules
	header writable.Header
	// keyed is set where each row has its key as a second column.
	keyed bool
}

// NewWriter implements serde.Format. Compression is always by block.
func (f *format) NewWriter(options serde.WriteOptions) (serde.Writer, error) {
	return f.newWriter(options)
}

func (f *format) newWriter(options serde.WriteOptions) (*writer, error) {
	rules := lines.WriteRules{Lossy: options.Lossy, Framed: true}
	if _, err := f.rows.NewEncoder(rules); err != nil {
		return nil, err
	}
	c, err := codec.ForOutput(options.Setting)
	return &writer{rows: f.rows, rules: rules, header: writable.Header{
		KeyClass: bytesClass, ValueClass: textClass, Codec: c, InBlocks: c != codec.None, Marker: binfile.NewMarker(),
	}}, err
}

func (*writer) Extension() string { return "" }

func (*writer) BlockBytes() int { return blockBytes }

func (w *writer) NewFramer() serde.Framer { return &binfile.Framer{Header: w.header.Encode()} }

func (w *writer) NewEncoder() serde.Encoder {
	rows, _ := w.rows.NewEncoder(w.rules) // NewWriter has seen it succeed
	return &encoder{header: &w.header, keyed: w.keyed, rows: rows, compressor: w.header.Codec.NewCompressor()}
}

type encoder struct {
	header     *writable.Header
	keyed      bool
	rows       lines.Encoder
	compressor *codec.Compressor

	lines                                 serde.Lines
	keySizes, keys, sizes, values, packed []byte
}

func (e *encoder) Encode(batches []*vector.Batch, block *serde.Block) (err error) {
	e.lines.Reset()
	for _, batch := range batches {
		if err := e.rows.EncodeLines(batch, &e.lines); err != nil {
			return err
		}
	}
	if block.Data, block.Rows = block.Data[:0], len(e.lines.Ends); block.Rows == 0 {
		return nil
	}
	block.Data, e.sizes, e.values = e.header.AppendSync(block.Data), e.sizes[:0], e.values[:0]
	e.keySizes, e.keys = e.keySizes[:0], e.keys[:0]
	start, ends, key := uint32(0), e.lines.Ends, []byte(emptyKey)
	for _, batch := range batches {
		for row, end := range ends[:batch.Len] {
			if e.keyed {
				key = batch.Columns[1].Bytes(row)
			}
			block.Data, start = e.add(block.Data, key, e.lines.Data[start:end-1]), end
		}
		ends = ends[batch.Len:]
	}
	if e.header.InBlocks {
		block.Data, err = e.appendBlock(block.Data, block.Rows)
	}
	return err
}

// add appends a record to dst, or keeps it for appendBlock.
func (e *encoder) add(dst, key, record []byte) []byte {
	at := len(e.values)
	if e.header.ValueClass == textClass {
		e.values = writable.AppendText(e.values, record)
	} else {
		e.values = append(writable.AppendInt(e.values, len(record)), record...)
	}
	value := e.values[at:]
	if e.header.InBlocks {
		e.keySizes, e.keys = writable.Append(e.keySizes, int64(len(key))), append(e.keys, key...)
		e.sizes = writable.Append(e.sizes, int64(len(value)))
		return dst
	}
	e.values = e.values[:0]
	return append(append(writable.AppendInt(writable.AppendInt(dst, len(key)+len(value)), len(key)), key...), value...)
}

func (e *encoder) appendBlock(dst []byte, count int) (_ []byte, err error) {
	dst = writable.Append(dst, int64(count))
	for _, buffer := range [...][]byte{e.keySizes, e.keys, e.sizes, e.values} {
		if e.packed, err = e.compressor.Compress(e.packed[:0], buffer); err != nil {
			return nil, err
		}
		dst = writable.AppendText(dst, e.packed)
	}
	return dst, nil
}

package sequencefile

import (
	"bytes"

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
}

// NewWriter implements serde.Format. Compression is always by block.
func (f *format) NewWriter(options serde.WriteOptions) (serde.Writer, error) {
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
	return &encoder{header: &w.header, rows: rows, compressor: w.header.Codec.NewCompressor()}
}

type encoder struct {
	header     *writable.Header
	rows       lines.Encoder
	compressor *codec.Compressor

	lines                 serde.Lines
	sizes, values, packed []byte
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
	start := uint32(0)
	for _, end := range e.lines.Ends {
		at := len(e.values)
		e.values, start = writable.AppendText(e.values, e.lines.Data[start:end-1]), end
		if value := e.values[at:]; e.header.InBlocks {
			e.sizes = writable.Append(e.sizes, int64(len(value)))
		} else {
			sizes := writable.AppendInt(writable.AppendInt(block.Data, len(emptyKey)+len(value)), len(emptyKey))
			block.Data, e.values = append(append(sizes, emptyKey...), value...), e.values[:0]
		}
	}
	if e.header.InBlocks {
		block.Data, err = e.appendBlock(block.Data, block.Rows)
	}
	return err
}

func (e *encoder) appendBlock(dst []byte, count int) (_ []byte, err error) {
	dst = writable.Append(dst, int64(count))
	keySizes, keys := bytes.Repeat([]byte{byte(len(emptyKey))}, count), bytes.Repeat([]byte(emptyKey), count)
	for _, buffer := range [...][]byte{keySizes, keys, e.sizes, e.values} {
		if e.packed, err = e.compressor.Compress(e.packed[:0], buffer); err != nil {
			return nil, err
		}
		dst = writable.AppendText(dst, e.packed)
	}
	return dst, nil
}

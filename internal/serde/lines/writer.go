package lines

import (
	"bytes"
	"io"

	"hivelite/internal/serde"
	"hivelite/internal/serde/codec"
	"hivelite/internal/vector"
)

// AllowLossy ends the hint of an error about a value that would not read back.
const AllowLossy = "set hivelite.lossy.writes=true to write it as Hive does"

// compressedBlockBytes is how much is compressed at once. Each block starts with no history, so
// smaller ones compress worse; larger ones leave cores idle on small outputs.
const compressedBlockBytes = 1 << 20

type writer struct {
	rows           RowFormat
	rules          WriteRules
	codec          codec.Codec
	hasHeader      bool
	header, footer []byte // compressed
}

// NewWriter implements serde.Format.
func (f *Format) NewWriter(options serde.WriteOptions) (serde.Writer, error) {
	rules := WriteRules{Lossy: options.Lossy}
	if _, err := f.rows.NewEncoder(rules); err != nil {
		return nil, err
	}
	compression, err := codec.ForOutput(options.Setting)
	if err != nil {
		return nil, err
	}
	return newWriter(f.rows, rules, compression, f.ownHeader(), f.ownFooter())
}

// ownHeader returns the lines that a new file starts with, for the table to skip.
func (f *Format) ownHeader() []byte {
	if f.header == 0 {
		return nil
	}
	return append(append(bytes.Repeat([]byte{'\n'}, f.header-1), f.rows.Heading()...), '\n')
}

func (f *Format) ownFooter() []byte { return bytes.Repeat([]byte{'\n'}, f.footer) }

func newWriter(rows RowFormat, rules WriteRules, compression codec.Codec, header, footer []byte) (_ serde.Writer, err error) {
	w := &writer{rows: rows, rules: rules, codec: compression, hasHeader: len(header) > 0}
	// The header is compressed even if it is empty, so that a file with no rows is a valid stream.
	compressor := compression.NewCompressor()
	if w.header, err = compressor.Compress(nil, header); err == nil && len(footer) > 0 {
		w.footer, err = compressor.Compress(nil, footer)
	}
	return w, err
}

func (w *writer) Extension() string { return w.codec.Extension() }

func (w *writer) BlockBytes() int {
	if w.codec == codec.None {
		return 0
	}
	return compressedBlockBytes
}

func (w *writer) NewEncoder() serde.Encoder {
	rows, _ := w.rows.NewEncoder(w.rules) // NewWriter has seen it succeed
	if w.codec == codec.None {
		return &plainEncoder{Encoder: rows}
	}
	return &compressingEncoder{plain: plainEncoder{Encoder: rows}, compressor: w.codec.NewCompressor()}
}

func (w *writer) NewFramer() serde.Framer { return &framer{writer: w} }

// plainEncoder is a serde.LineEncoder.
type plainEncoder struct {
	Encoder
	lines serde.Lines
}

func (e *plainEncoder) Encode(batches []*vector.Batch, block *serde.Block) error {
	e.lines.Data, e.lines.Ends = block.Data[:0], e.lines.Ends[:0]
	for _, batch := range batches {
		if err := e.EncodeLines(batch, &e.lines); err != nil {
			return err
		}
	}
	block.Data, block.Rows, e.lines.Data = e.lines.Data, len(e.lines.Ends), nil
	return nil
}

type compressingEncoder struct {
	plain      plainEncoder
	text       serde.Block
	compressor *codec.Compressor
}

func (e *compressingEncoder) Encode(batches []*vector.Batch, block *serde.Block) (err error) {
	if err = e.plain.Encode(batches, &e.text); err != nil {
		return err
	}
	block.Rows, block.Index = e.text.Rows, append(block.Index[:0], e.text.Data[:min(len(e.text.Data), len(byteOrderMark))]...)
	block.Data, err = e.compressor.Compress(block.Data[:0], e.text.Data)
	return err
}

// startsWithMark looks at the first bytes of a block's text, which a compressed one has as its Index.
func (w *writer) startsWithMark(block *serde.Block) bool {
	if w.codec == codec.None {
		return bytes.HasPrefix(block.Data, []byte(byteOrderMark))
	}
	return string(block.Index) == byteOrderMark
}

type framer struct {
	writer  *writer
	started bool
}

func (f *framer) Append(w io.Writer, block *serde.Block) error {
	if !f.started && f.writer.hasHeader {
		if _, err := w.Write(f.writer.header); err != nil {
			return err
		}
	}
	// Readers take a byte order mark off the start of a file, so a value that starts with one needs another.
	if !f.started && !f.writer.hasHeader && !f.writer.rules.Lossy && f.writer.startsWithMark(block) {
		mark, err := f.writer.codec.NewCompressor().Compress(nil, []byte(byteOrderMark))
		if err == nil {
			_, err = w.Write(mark)
		}
		if err != nil {
			return err
		}
	}
	f.started = true
	_, err := w.Write(block.Data)
	return err
}

func (f *framer) Finish(w io.Writer) error {
	end := f.writer.footer
	if !f.started {
		end = append(bytes.Clone(f.writer.header), end...)
	}
	if len(end) == 0 {
		return nil
	}
	_, err := w.Write(end)
	return err
}

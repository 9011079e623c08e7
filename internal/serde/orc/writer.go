package orc

import (
	"io"
	"slices"
	"strings"

	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/codec"
	"hivelite/internal/serde/columnar"
	"hivelite/internal/types"
)

type writer struct {
	columns     []types.Type // the row's struct and all below it
	compression uint64
	codec       codec.Codec
	groupRows   int
}

// NewWriter implements serde.Format.
func (f *orcFormat) NewWriter(options serde.WriteOptions) (serde.Writer, error) {
	w := &writer{columns: flatten(nil, types.Struct(f.schema.Columns...)), groupRows: options.Thresholds.Count(groupRows, fewestGroupRows)}
	switch name := binfile.Option(f.schema, options, "orc.compress"); strings.ToUpper(name) {
	case "", "SNAPPY":
		w.compression = snappyCompression
	case "NONE":
		w.compression = noCompression
	case "ZLIB":
		w.compression = zlibCompression
	case "LZ4":
		w.compression = lz4Compression
	case "ZSTD":
		w.compression = zstdCompression
	default:
		return nil, diag.Errorf(diag.Semantic, "orc.compress cannot be %q", name).WithHint("use SNAPPY, ZLIB, ZSTD, LZ4 or NONE")
	}
	var err error
	w.codec, err = codecOf(w.compression)
	return w, err
}

func (*writer) Extension() string { return "" }

func (*writer) BlockBytes() int { return columnar.BlockBytes }

// newSink returns a sink with a compressor of its own.
func (w *writer) newSink() *sink {
	if w.codec == codec.None {
		return new(sink)
	}
	return &sink{compressor: w.codec.NewCompressor()}
}

func (w *writer) NewEncoder() serde.Encoder {
	first := w.newSink()
	return &encoder{
		row: w.columns[0], groupRows: w.groupRows, pools: make([]columnar.Pool, len(w.columns)),
		valueWriter: valueWriter{first: first, second: &sink{compressor: first.compressor}, third: &sink{compressor: first.compressor}},
	}
}

func (w *writer) NewFramer() serde.Framer { return &framer{writer: w} }

type framer struct {
	*writer
	offset, rows int64
	stripes      builder // fields of the footer
	statistics   builder // of each stripe
}

func (f *framer) write(w io.Writer, parts ...[]byte) error {
	for _, part := range parts {
		f.offset += int64(len(part))
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

func (f *framer) start(w io.Writer) error {
	if f.offset > 0 {
		return nil
	}
	return f.write(w, []byte(magic))
}

func (f *framer) Append(w io.Writer, block *serde.Block) error {
	if err := f.start(w); err != nil || block.Rows == 0 {
		return err
	}
	var p parser
	index := p.parse(block.Index)
	info := decodeStripeInfo(p.parse(index.bytes(blockInfo)))
	if p.err != nil {
		return p.err
	}
	info.offset = f.offset
	f.rows += info.rows
	f.stripes = f.stripes.bytes(footerStripes, info.encode())
	f.statistics = f.statistics.bytes(listItems, index.bytes(blockStatistics))
	return f.write(w, index.bytes(blockIndexes), block.Data)
}

func (f *framer) Finish(w io.Writer) error {
	if err := f.start(w); err != nil {
		return err
	}
	s := f.newSink()
	statistics, err := s.whole(f.statistics)
	if err != nil {
		return err
	}
	statistics = slices.Clone(statistics)
	footer, err := s.whole(f.footer())
	if err != nil {
		return err
	}
	postscript := builder(nil).size(postscriptFooterSize, len(footer)).uint(postscriptCompression, f.compression).
		uint(postscriptChunkSize, writeChunkSize).packed(postscriptVersion, 0, 12).size(postscriptStatisticsSize, len(statistics)).
		uint(postscriptWriterVersion, versionWritten).bytes(postscriptMagic, []byte(magic))
	return f.write(w, slices.Concat(statistics, footer, postscript, []byte{byte(len(postscript))}))
}

func (f *framer) footer() builder {
	b := builder(nil).size(footerHeaderSize, len(magic)).uint(footerContentSize, uint64(f.offset))
	b = append(b, f.stripes...)
	for id, t := range f.columns {
		b = b.bytes(footerTypes, encodeType(t, id))
	}
	b = b.uint(footerRows, uint64(f.rows))
	var p parser
	whole := make([]summary, len(f.columns))
	for _, stripe := range p.parse(f.statistics).list(listItems) {
		for id, encoded := range p.parse(stripe).list(listItems) {
			whole[id].merge(decodeSummary(&p, p.parse(encoded), f.columns[id]))
		}
	}
	for id, t := range f.columns {
		b = b.bytes(footerStatistics, whole[id].encode(t))
	}
	return b.uint(footerGroupRows, uint64(f.groupRows)).uint(footerCalendar, prolepticCalendar).bytes(footerSoftware, []byte("hivelite"))
}

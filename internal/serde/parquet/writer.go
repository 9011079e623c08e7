package parquet

import (
	"bytes"
	"encoding/binary"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go/format"

	"hivelite/internal/diag"
	"hivelite/internal/flow"
	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/codec"
	"hivelite/internal/serde/columnar"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// createdBy has the form that parquet-mr insists on before it believes the statistics of strings.
// Hive takes the timestamps of any writer but parquet-mr as they stand, as DuckDB and Arrow do.
const createdBy = "hivelite version 1.0.0 (build 0)"

type writer struct {
	schema     serde.Schema
	layout     *layout
	codec      format.CompressionCodec
	method     codec.Codec
	thresholds flow.Thresholds
}

// NewWriter implements serde.Format.
func (f *parquetFormat) NewWriter(options serde.WriteOptions) (serde.Writer, error) {
	return f.newWriter(newLayout(f.schema.Columns, ownDialect(), nil), options)
}

func (f *parquetFormat) newWriter(layout *layout, options serde.WriteOptions) (serde.Writer, error) {
	w := &writer{schema: f.schema, layout: layout, thresholds: options.Thresholds}
	switch name := binfile.Option(f.schema, options, "parquet.compression"); strings.ToUpper(name) {
	case "", "SNAPPY":
		w.codec = format.Snappy
	case "UNCOMPRESSED", "NONE":
		w.codec = format.Uncompressed
	case "GZIP":
		w.codec = format.Gzip
	case "ZSTD":
		w.codec = format.Zstd
	case "LZ4", "LZ4_RAW":
		w.codec = format.Lz4Raw
	case "BROTLI":
		w.codec = format.Brotli
	default:
		return nil, diag.Errorf(diag.Semantic, "parquet.compression cannot be %q", name).
			WithHint("use SNAPPY, ZSTD, GZIP, LZ4_RAW, BROTLI or UNCOMPRESSED")
	}
	var err error
	w.method, err = codecOf(w.codec)
	return w, err
}

func (*writer) Extension() string { return "" }

func (*writer) BlockBytes() int { return columnar.BlockBytes }

func (w *writer) NewEncoder() serde.Encoder {
	e := &encoder{chunks: chunkWriter{codec: w.codec, compressor: w.method.NewCompressor(), thresholds: w.thresholds}}
	leaves := w.layout.leaves
	for _, column := range w.schema.Columns {
		s := &shredder{name: column.Name}
		for _, leaf := range leaves[:countLeaves(column.Type)] {
			s.leaves = append(s.leaves, &leafData{leafLayout: leaf})
		}
		e.columns, leaves = append(e.columns, s), leaves[len(s.leaves):]
	}
	return e
}

func countLeaves(t types.Type) int {
	n := 0
	for _, field := range t.Fields {
		n += countLeaves(field.Type)
	}
	return max(n, 1)
}

func (w *writer) NewFramer() serde.Framer { return &framer{layout: w.layout} }

// encoder makes row groups. A block's Index is the row group's metadata, with offsets in its Data.
type encoder struct {
	columns []*shredder
	chunks  chunkWriter
}

func (e *encoder) Encode(batches []*vector.Batch, block *serde.Block) (err error) {
	var group rowGroup
	for _, batch := range batches {
		group.Rows += int64(batch.Len)
	}
	e.chunks.out = block.Data[:0]
	for c, s := range e.columns {
		for _, v := range columnar.Runs(batches, c, e.chunks.thresholds.Count(vector.BatchRows, fewestPageRows)) {
			if err := s.add(v); err != nil {
				return err
			}
		}
		for _, leaf := range s.leaves {
			start := int64(len(e.chunks.out))
			metadata, err := e.chunks.write(leaf)
			if err != nil {
				return err
			}
			leaf.reset()
			group.Chunks = append(group.Chunks, chunk{Offset: start, Metadata: metadata})
			group.Size += metadata.Size
		}
	}
	block.Data, block.Rows = e.chunks.out, int(group.Rows)
	block.Index, err = appendThrift(block.Index[:0], &group)
	return err
}

type framer struct {
	layout *layout
	offset int64
	rows   int64
	groups []rowGroup
}

func (f *framer) start(w io.Writer) error {
	if f.offset > 0 {
		return nil
	}
	f.offset = int64(len(magic))
	_, err := io.WriteString(w, magic)
	return err
}

func (f *framer) Append(w io.Writer, block *serde.Block) error {
	if err := f.start(w); err != nil || block.Rows == 0 {
		return err
	}
	var group rowGroup
	if _, err := decodeThrift(bytes.Clone(block.Index), &group); err != nil {
		return err
	}
	for i := range group.Chunks {
		c := &group.Chunks[i]
		if c.Offset < c.Metadata.DataOffset {
			c.Metadata.DictionaryOffset = f.offset + c.Offset
		}
		c.Offset += f.offset
		c.Metadata.DataOffset += f.offset
	}
	f.groups = append(f.groups, group)
	f.rows += group.Rows
	f.offset += int64(len(block.Data))
	_, err := w.Write(block.Data)
	return err
}

func (f *framer) Finish(w io.Writer) error {
	if err := f.start(w); err != nil {
		return err
	}
	metadata := fileMetadata{
		Version: 1, Schema: f.layout.elements, Rows: f.rows, CreatedBy: createdBy,
		RowGroups: append([]rowGroup{}, f.groups...), // a nil list would be left out
	}
	d := f.layout.dialect
	if d.fromJava {
		metadata.CreatedBy = "parquet-mr compatible " + createdBy
	}
	for _, key := range slices.Sorted(maps.Keys(d.metadata)) {
		metadata.Properties = append(metadata.Properties, property{Key: key, Value: d.metadata[key]})
	}
	for range f.layout.leaves {
		metadata.ColumnOrders = append(metadata.ColumnOrders, format.ColumnOrder{Value: &format.TypeDefinedOrder{}})
	}
	data, err := appendThrift(nil, &metadata)
	if err != nil {
		return err
	}
	_, err = w.Write(append(binary.LittleEndian.AppendUint32(data, uint32(len(data))), magic...))
	return err
}

package avro

import (
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"

	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/codec"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// blockBytes is the size in memory of the rows of a block. Smaller blocks compress less well, and
// make short batches for a reader; larger ones fall out of its CPU's caches.
const blockBytes = 1 << 20

type writer struct {
	*format
	codec    codec.Codec
	marker   binfile.Marker
	header   []byte
	metadata binfile.Metadata
	// copied is empty, or the fields of a copy.
	copied []copiedField
}

// NewWriter implements serde.Format.
func (f *format) NewWriter(options serde.WriteOptions) (serde.Writer, error) {
	own, err := f.row.hiveType(types.Void)
	if err != nil {
		return nil, err
	}
	if declared := types.Struct(f.schema.Columns...); !sameLayout(own, declared) {
		return nil, diag.Errorf(diag.Semantic, "the table's Avro schema has the columns %s, but the rows have %s", own, declared)
	}
	return f.newWriter(timeMetadata(f.schema.Zone), options)
}

// newWriter takes over metadata, which says how times are counted.
func (f *format) newWriter(metadata binfile.Metadata, options serde.WriteOptions) (*writer, error) {
	name := "null"
	if strings.EqualFold(binfile.Option(f.schema, options, "hive.exec.compress.output"), "true") {
		name = cmp.Or(binfile.Option(f.schema, options, "avro.output.codec"), "deflate")
	}
	c, ok := codecNamed(name)
	if !ok || c == codec.Bzip2 {
		return nil, diag.Errorf(diag.Semantic, "avro.output.codec cannot be %q", name).WithHint("use deflate, snappy, zstandard or null")
	}
	marker := binfile.NewMarker()
	metadata[schemaKey], metadata[codecKey], metadata[paddingKey] = f.text, name, "padded"
	return &writer{format: f, codec: c, marker: marker, header: encodeHeader(metadata, marker), metadata: metadata}, nil
}

// sameLayout reports whether the values of the declared type can be written as they stand.
func sameLayout(own, declared types.Type) bool {
	if !own.IsNested() {
		return binfile.Holds(own, declared)
	}
	return own.Kind == declared.Kind &&
		slices.EqualFunc(own.Fields, declared.Fields, func(a, b types.Field) bool { return sameLayout(a.Type, b.Type) })
}

func (*writer) Extension() string { return "" }

func (*writer) BlockBytes() int { return blockBytes }

func (w *writer) NewFramer() serde.Framer { return &binfile.Framer{Header: w.header} }

func (w *writer) NewEncoder() serde.Encoder {
	e := &encoder{writer: w, compressor: w.codec.NewCompressor()}
	values := &valueEncoder{clock: newClock(w.metadata, w.schema.Zone).Clock, err: &e.err}
	for c, part := range w.row.parts {
		if c < len(w.copied) && !w.copied[c].recoded {
			e.columns = append(e.columns, w.copied[c].appendTo)
		} else {
			e.columns = append(e.columns, values.appender(part, w.schema.Columns[c]))
		}
	}
	return e
}

type encoder struct {
	*writer
	compressor    *codec.Compressor
	columns       []textform.Appender
	plain, packed []byte
	err           error // for the first value that the schema does not allow
}

func (e *encoder) Encode(batches []*vector.Batch, block *serde.Block) (err error) {
	plain := e.plain[:0]
	block.Data, block.Rows = block.Data[:0], 0
	for _, batch := range batches {
		for row := range batch.Len {
			for c, write := range e.columns {
				plain = write(plain, batch.Columns[c], row)
			}
		}
		block.Rows += batch.Len
	}
	if e.plain = plain; e.err != nil || block.Rows == 0 {
		return e.err
	}
	if e.packed, err = e.compressor.Compress(e.packed[:0], plain); err != nil {
		return err
	}
	if e.codec == codec.Snappy {
		e.packed = binary.BigEndian.AppendUint32(e.packed, crc32.ChecksumIEEE(plain))
	}
	block.Data = append(appendString(binary.AppendVarint(block.Data, int64(block.Rows)), e.packed), e.marker[:]...)
	return nil
}

package avro

import (
	"encoding/binary"
	"hash/crc32"
	"maps"
	"math"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/codec"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

type reader struct {
	format  *format
	scan    serde.Scan
	window  binfile.Window
	output  *binfile.Output
	misfits binfile.Misfits

	// What follows from the metadata of the last file, which the next usually has too.
	metadata     binfile.Metadata
	codec        codec.Codec
	decompressor *codec.Decompressor
	row          reading
	stored       *vector.Vector

	plain  []byte
	cursor binfile.Cursor
	// encoded is the rows of the batch that is being lent.
	encoded []byte
}

// NewReader implements serde.Format.
func (f *format) NewReader(scan serde.Scan) (serde.Reader, error) { return f.newReader(scan), nil }

func (f *format) newReader(scan serde.Scan) *reader {
	return &reader{format: f, scan: scan, output: binfile.NewOutput(f.schema, scan)}
}

// Read implements serde.Reader.
func (r *reader) Read(file serde.File, start, end int64, emit func(*vector.Batch) error) error {
	if file.Size == 0 {
		return nil
	}
	h, err := readHeader(file)
	if err != nil {
		return err
	}
	if err := r.bind(h); err != nil {
		return err
	}
	ours, err := h.marker.Seek(&r.window, file, max(start, h.markerOffset), end)
	for ours && err == nil && r.window.Left() > 0 {
		if err := r.readBlock(emit); err != nil {
			return err
		}
		ours, err = h.marker.Pass(&r.window, end)
	}
	r.misfits.Report(r.scan, file)
	return err
}

func (r *reader) bind(h *header) error {
	if r.metadata != nil && maps.Equal(r.metadata, h.metadata) {
		return nil
	}
	r.metadata = nil
	var ok bool
	if r.codec, ok = codecNamed(h.metadata[codecKey]); !ok {
		return binfile.Unsupported("the compression codec %s", h.metadata[codecKey])
	}
	row, err := h.row()
	if err != nil {
		return err
	}
	var wanted []types.Field
	for _, position := range r.scan.Columns {
		wanted = append(wanted, r.format.schema.Columns[position])
	}
	resolver := &resolver{zone: r.format.schema.Zone, clock: newClock(h.metadata, r.format.schema.Zone), misfits: &r.misfits}
	if r.row, err = resolver.resolve(row, r.format.row, types.Struct(wanted...), ""); err != nil {
		return err
	}
	r.metadata, r.decompressor, r.stored = h.metadata, r.codec.NewDecompressor(), vector.New(r.row.stored)
	return nil
}

func (r *reader) readBlock(emit func(*vector.Batch) error) error {
	offset := r.window.Offset()
	rows, data, err := r.nextBlock()
	if err != nil {
		return err
	}
	c := &r.cursor
	for *c = (binfile.Cursor{Data: data}); rows > 0; rows -= r.scan.BatchRows {
		batch := r.output.Start(min(rows, r.scan.BatchRows), offset)
		r.stored.Reset(batch.Len)
		from := c.At
		for row := range batch.Len {
			r.row.decode(c, r.stored, row)
		}
		if c.Failed {
			break
		}
		row, err := r.row.finish(r.stored, data)
		if err != nil {
			return err
		}
		copy(batch.Columns, row.Children)
		r.encoded = data[from:c.At]
		if err := emit(batch); err != nil {
			return err
		}
	}
	if c.Failed || c.Left() > 0 {
		return binfile.Corrupt("the block at byte %d does not fit its schema", offset)
	}
	return nil
}

// nextBlock lends the plain bytes of the next block.
func (r *reader) nextBlock() (rows int, data []byte, err error) {
	c, err := r.window.Peek(2 * binary.MaxVarintLen64)
	if err != nil {
		return 0, nil, err
	}
	count, size := readLong(&c), readLong(&c)
	if c.Failed || uint64(count|size) > math.MaxInt32 || r.codec == codec.Snappy && size < checksumSize {
		return 0, nil, binfile.Corrupt("the block at byte %d has an impossible size", r.window.Offset())
	}
	r.window.Skip(int64(c.At))
	if data, err = r.window.Take(int(size)); err != nil || r.codec == codec.None {
		return int(count), data, err
	}
	var checksum []byte
	if r.codec == codec.Snappy {
		data, checksum = data[:size-checksumSize], data[size-checksumSize:]
	}
	r.plain, err = binfile.Expand(r.decompressor, r.plain, data, math.MaxInt32)
	if err == nil && checksum != nil && binary.BigEndian.Uint32(checksum) != crc32.ChecksumIEEE(r.plain) {
		return 0, nil, binfile.Corrupt("a block fails its checksum")
	}
	return int(count), r.plain, err
}

package sequencefile

import (
	"math"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/codec"
	"hivelite/internal/serde/lines"
	"hivelite/internal/serde/writable"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// batchBytes ends a batch of long records early, so that its text stays within the CPU's caches.
const batchBytes = 1 << 20

type reader struct {
	scan    serde.Scan
	decoder lines.Decoder
	window  binfile.Window
	output  vector.Batch
	offsets *vector.Vector
	// texts and keys are the parts of a copy, or nil.
	texts, keys *vector.Vector

	// The piece that is being read.
	header       *writable.Header
	decompressor *codec.Decompressor
	emit         func(*vector.Batch) error
	flaws        lines.Flaws

	records            lines.Records // that have not been emitted
	sizes, plain       []byte
	keySizes, keyBytes []byte
}

// NewReader implements serde.Format.
func (f *format) NewReader(scan serde.Scan) (serde.Reader, error) { return f.newReader(scan) }

func (f *format) newReader(scan serde.Scan) (*reader, error) {
	decoder, err := f.rows.NewDecoder(scan.Columns)
	return &reader{scan: scan, decoder: decoder, offsets: vector.New(types.BigInt)}, err
}

// Read implements serde.Reader.
func (r *reader) Read(file serde.File, start, end int64, emit func(*vector.Batch) error) error {
	if file.Size == 0 {
		return nil
	}
	header, err := readHeader(file)
	if err != nil {
		return err
	}
	if r.header == nil || r.header.Codec != header.Codec {
		r.decompressor = header.Codec.NewDecompressor()
	}
	r.header, r.emit, r.flaws = header, emit, lines.Flaws{}
	r.clear()
	read := r.readRecord
	if header.InBlocks {
		read = r.readBlock
	}
	if err := header.EachRecord(&r.window, file, start, end, read); err != nil {
		return err
	}
	if err := r.flush(); err != nil {
		return err
	}
	writable.ReportFlaws(&r.flaws, r.scan, file)
	return nil
}

func (r *reader) readRecord() error {
	offset := r.window.Offset()
	c, err := r.window.Peek(8)
	if err != nil {
		return err
	}
	size, keySize := writable.ReadInt(&c), writable.ReadInt(&c)
	if c.Failed || keySize < 0 {
		return binfile.Corrupt("the record at byte %d has no size", offset)
	}
	r.window.Skip(int64(c.At))
	if r.keys == nil {
		r.window.Skip(keySize)
	} else if key, err := r.window.Take(int(keySize)); err != nil {
		return err
	} else {
		r.keys.AppendBytes(key)
	}
	value, err := r.window.Take(int(size - keySize))
	if err == nil && r.header.Codec != codec.None {
		r.plain, err = binfile.Expand(r.decompressor, r.plain, value, math.MaxInt32)
		value = r.plain
	}
	if err != nil {
		return err
	}
	return r.add(value, offset)
}

func (r *reader) readBlock() error {
	offset := r.window.Offset()
	count, err := r.readNumber()
	if err != nil {
		return err
	}
	buffers := [...]*[]byte{nil, nil, &r.sizes, &r.plain}
	if r.keys != nil {
		buffers[0], buffers[1] = &r.keySizes, &r.keyBytes
	}
	for _, buffer := range buffers {
		if err := r.readBuffer(buffer); err != nil {
			return err
		}
	}
	sizes, values := binfile.Cursor{Data: r.sizes}, binfile.Cursor{Data: r.plain}
	keySizes, keys := binfile.Cursor{Data: r.keySizes}, binfile.Cursor{Data: r.keyBytes}
	for range count {
		if r.keys != nil {
			r.keys.AppendBytes(keys.Bytes(writable.Read(&keySizes)))
		}
		if err := r.add(values.Bytes(writable.Read(&sizes)), offset); err != nil {
			return err
		}
	}
	if keys.Failed || keySizes.Failed {
		return binfile.Corrupt("the block at byte %d holds fewer keys than values", offset)
	}
	if sizes.Left() > 0 || values.Left() > 0 {
		return binfile.Corrupt("the block at byte %d holds more values than it says", offset)
	}
	return nil
}

func (r *reader) readNumber() (int64, error) {
	c, err := r.window.Peek(9)
	n := writable.Read(&c)
	if r.window.Skip(int64(c.At)); err == nil && (c.Failed || n < 0 || n > math.MaxInt32) {
		return 0, binfile.Corrupt("a block has an impossible size")
	}
	return n, err
}

// readBuffer decompresses the next part of a block into buffer, or with nil passes over it.
func (r *reader) readBuffer(buffer *[]byte) error {
	size, err := r.readNumber()
	if err != nil || buffer == nil {
		r.window.Skip(size)
		return err
	}
	packed, err := r.window.Take(int(size))
	if err == nil {
		*buffer, err = binfile.Expand(r.decompressor, *buffer, packed, math.MaxInt32)
	}
	return err
}

// add takes the record out of a value.
func (r *reader) add(value []byte, offset int64) error {
	c := binfile.Cursor{Data: value}
	var record []byte
	if r.header.ValueClass == textClass {
		record = writable.ReadText(&c)
	} else {
		record = c.Bytes(writable.ReadInt(&c))
	}
	if c.Failed || c.Left() > 0 {
		return binfile.Corrupt("a value near byte %d is not of its own size", offset)
	}
	r.records.Spans = append(r.records.Spans, vector.Span{Off: uint32(len(r.records.Data)), Len: uint32(len(record))})
	r.records.Data = append(append(r.records.Data, record...), '\n')
	r.offsets.Ints = append(r.offsets.Ints, offset)
	if len(r.records.Spans) < r.scan.BatchRows && len(r.records.Data) < batchBytes {
		return nil
	}
	return r.flush()
}

func (r *reader) flush() error {
	if len(r.records.Spans) == 0 {
		return nil
	}
	defer r.clear()
	r.flaws.Begin(r.records, 0)
	batch, err := r.decoder.Decode(r.records, &r.flaws)
	if err != nil {
		return err
	}
	r.output.Len, r.output.Columns = batch.Len, append(r.output.Columns[:0], batch.Columns...)
	if r.scan.Offsets {
		r.offsets.Len = batch.Len
		r.output.Columns = append(r.output.Columns, r.offsets)
	}
	if r.keys != nil {
		r.texts.ResetOver(batch.Len, r.records.Data)
		copy(r.texts.Spans, r.records.Spans)
		r.output.Columns = append(r.output.Columns, r.texts, r.keys)
	}
	return r.emit(&r.output)
}

func (r *reader) clear() {
	r.records = lines.Records{Data: r.records.Data[:0], Spans: r.records.Spans[:0]}
	r.offsets.Reset(0)
	if r.keys != nil {
		r.keys.Reset(0)
	}
}

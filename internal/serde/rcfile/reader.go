package rcfile

import (
	"math"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/codec"
	"hivelite/internal/serde/lines"
	"hivelite/internal/serde/writable"
	"hivelite/internal/vector"
)

type reader struct {
	scan    serde.Scan
	window  binfile.Window
	columns []*column
	output  *binfile.Output

	// The piece that is being read.
	file         serde.File
	header       *writable.Header
	fileColumns  int
	decompressor *codec.Decompressor
	flaws        lines.Flaws

	key, packed []byte
	parts       []part
}

// part is what a group's key says of one column.
type part struct {
	offset, storedSize, size int64
	lengths                  []byte
}

// column reads the cells of one of the scan's columns in the open group.
type column struct {
	position int
	decode   cellDecoder
	values   *vector.Vector

	data, lengths   binfile.Cursor
	length, repeats int64
	cells           []vector.Span
}

// NewReader implements serde.Format.
func (f *format) NewReader(scan serde.Scan) (serde.Reader, error) { return f.newReader(scan), nil }

func (f *format) newReader(scan serde.Scan) *reader {
	r := &reader{scan: scan, output: binfile.NewOutput(f.schema, scan)}
	for _, position := range scan.Columns {
		r.columns = append(r.columns, f.newColumn(position))
	}
	return r
}

func (f *format) newColumn(position int) *column {
	return &column{position: position, decode: f.cells.newDecoder(position), values: vector.New(f.schema.Columns[position].Type)}
}

// Read implements serde.Reader.
func (r *reader) Read(file serde.File, start, end int64, emit func(*vector.Batch) error) error {
	if file.Size == 0 {
		return nil
	}
	header, columns, err := readHeader(file)
	if err != nil {
		return err
	}
	if r.header == nil || r.header.Codec != header.Codec {
		r.decompressor = header.Codec.NewDecompressor()
	}
	r.file, r.header, r.fileColumns, r.flaws = file, header, columns, lines.Flaws{}
	if err := header.EachRecord(&r.window, file, start, end, func() error { return r.readGroup(emit) }); err != nil {
		return err
	}
	writable.ReportFlaws(&r.flaws, r.scan, file)
	return nil
}

func (r *reader) readGroup(emit func(*vector.Batch) error) error {
	offset := r.window.Offset()
	rows, err := r.readKey()
	if err != nil {
		return err
	}
	for _, c := range r.columns {
		if err := r.open(c); err != nil {
			return err
		}
	}
	for ; rows > 0; rows -= r.scan.BatchRows {
		batch := r.output.Start(min(rows, r.scan.BatchRows), offset)
		for i, c := range r.columns {
			if c.position >= r.fileColumns {
				r.output.SetNull(i)
			} else if batch.Columns[i], err = c.read(batch.Len, &r.flaws); err != nil {
				return err
			}
		}
		if err := emit(batch); err != nil {
			return err
		}
	}
	return nil
}

// readKey sets r.parts, passes over the group, and returns its number of rows.
func (r *reader) readKey() (int, error) {
	offset := r.window.Offset()
	c, err := r.window.Peek(12)
	if err != nil {
		return 0, err
	}
	size, keySize, storedKeySize := writable.ReadInt(&c), writable.ReadInt(&c), writable.ReadInt(&c)
	r.window.Skip(int64(c.At))
	stored, err := r.window.Take(int(storedKeySize))
	if err != nil {
		return 0, err
	}
	if r.key, err = binfile.Expand(r.decompressor, r.key, stored, int(keySize)); err != nil {
		return 0, err
	}
	key, next := binfile.Cursor{Data: r.key}, r.window.Offset()
	rows := writable.Read(&key)
	for r.parts = r.parts[:0]; len(r.parts) < r.fileColumns && !key.Failed; {
		p := part{offset: next, storedSize: writable.Read(&key), size: writable.Read(&key), lengths: writable.ReadText(&key)}
		if uint64(p.storedSize|p.size) > math.MaxInt32 {
			key.Fail()
		}
		r.parts, next = append(r.parts, p), next+p.storedSize
	}
	if key.Failed || uint64(rows) > math.MaxInt32 || next-r.window.Offset() != size-keySize {
		return 0, binfile.Corrupt("the group of rows at byte %d has a bad key", offset)
	}
	if r.window.Skip(size - keySize); r.window.Left() < 0 {
		return 0, binfile.Corrupt("it ends within the group of rows at byte %d", offset)
	}
	return int(rows), nil
}

func (r *reader) open(c *column) (err error) {
	if c.position >= r.fileColumns {
		return nil
	}
	p, data := r.parts[c.position], c.data.Data[:0]
	switch {
	case p.size == 0:
	case r.header.Codec == codec.None:
		data, err = binfile.AppendRange(data, r.file, p.offset, p.storedSize)
	default:
		if r.packed, err = binfile.AppendRange(r.packed[:0], r.file, p.offset, p.storedSize); err == nil {
			data, err = binfile.Expand(r.decompressor, data, r.packed, int(p.size))
		}
	}
	c.data, c.lengths, c.length, c.repeats = binfile.Cursor{Data: data}, binfile.Cursor{Data: p.lengths}, 0, 0
	return err
}

func (c *column) read(rows int, flaws *lines.Flaws) (*vector.Vector, error) {
	c.cells = vector.Resize(c.cells, rows)
	for i := range c.cells {
		if c.repeats > 0 {
			c.repeats--
		} else if n := writable.Read(&c.lengths); n >= 0 {
			c.length = n
		} else {
			c.repeats = ^n - 1
		}
		c.cells[i] = c.data.Span(c.length)
	}
	if c.lengths.Failed || c.data.Failed {
		return nil, binfile.Corrupt("a column holds fewer values than it should")
	}
	return c.values, c.decode(c.data.Data, c.cells, c.values, flaws)
}

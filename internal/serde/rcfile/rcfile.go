// Package rcfile reads and writes RCFiles, in which each group of rows is kept column by column. A
// value is a cell of bytes, whose meaning is the SerDe's. See package writable for the terms.
//
//	file     header { sync | group }
//	group    int size of both  int key's size  int key's stored size  key  the cells of each column
//	key      vlong rows, and for each column: vlong stored size  vlong size  text lengths
//	lengths  { vlong length of a cell  [vlong ^(how many more have that length)] }
//
// With a codec, the key and each column are compressed on their own. The "size of both" counts the
// key as it is before that, but the columns as they are after.
package rcfile

import (
	"maps"
	"strconv"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/delimited"
	"hivelite/internal/serde/lines"
	"hivelite/internal/serde/writable"
	"hivelite/internal/vector"
)

const columnCountKey = "hive.io.rcfile.column.number"

// cellFormat is a SerDe. Its decoders and encoders are each for one column and one goroutine.
type cellFormat interface {
	newDecoder(column int) cellDecoder
	newEncoder(column int, lossy bool) cellEncoder
}

// cellDecoder resets out to the values of some cells of data.
type cellDecoder func(data []byte, cells []vector.Span, out *vector.Vector, flaws *lines.Flaws) error

// cellEncoder appends the cell of one row.
type cellEncoder interface {
	Append(dst []byte, v *vector.Vector, row int) []byte
	// Err returns the error for the first value that would not read back.
	Err() error
}

type format struct {
	schema serde.Schema
	cells  cellFormat
}

// NewText returns the format of ColumnarSerDe, whose cells are the fields of a delimited table.
func NewText(schema serde.Schema) (serde.Format, error) {
	// Each cell is read as a whole line of one column, so that no separator ends it.
	one := schema
	one.Properties = map[string]string{}
	maps.Copy(one.Properties, schema.Properties)
	one.Properties["serialization.last.column.takes.rest"] = "true"
	cells := make(textCells, len(schema.Columns))
	for c := range cells {
		var err error
		one.Columns = schema.Columns[c : c+1]
		if cells[c], err = delimited.New(one); err != nil {
			return nil, err
		}
	}
	return &format{schema: schema, cells: cells}, nil
}

// NewBinary returns the format of LazyBinaryColumnarSerDe.
func NewBinary(schema serde.Schema) (serde.Format, error) {
	return &format{schema: schema, cells: binaryCells{schema}}, binfile.CheckColumns("RCFile", schema.Columns)
}

// Check implements serde.Format.
func (*format) Check(file serde.File) (err error) {
	if file.Size > 0 {
		_, _, err = readHeader(file)
	}
	return err
}

func readHeader(file serde.File) (h *writable.Header, columns int, err error) {
	if err := binfile.CheckMagic(file, "an RC", writable.RCFileMagic, writable.SequenceMagic); err != nil {
		return nil, 0, err
	}
	if h, err = writable.ReadHeader(file); err != nil {
		return nil, 0, err
	}
	if h.KeyClass != "" && h.KeyClass != writable.OldRCFileKey {
		return nil, 0, binfile.WrongFormat("an RC")
	}
	if columns, err = strconv.Atoi(h.Metadata[columnCountKey]); err != nil || columns < 1 {
		return nil, 0, binfile.Corrupt("its header does not count its columns")
	}
	return h, columns, nil
}

type textCells []*delimited.Format

func (t textCells) newDecoder(column int) cellDecoder {
	d := t[column].NewValueDecoder(0)
	return func(data []byte, cells []vector.Span, out *vector.Vector, flaws *lines.Flaws) error {
		copy(d.Begin(len(cells), data, out), cells)
		flaws.Begin(lines.Records{Data: data, Spans: cells}, 0)
		d.Decode(data, out, flaws)
		return nil
	}
}

func (t textCells) newEncoder(column int, lossy bool) cellEncoder {
	return t[column].NewValueEncoder(0, lines.WriteRules{Lossy: lossy, Framed: true})
}

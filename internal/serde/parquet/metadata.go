package parquet

import (
	"bytes"
	"errors"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// These are the structures of parquet.thrift that package format also has, cut down to the fields
// in use. Its own take several times the memory, and cannot tell a count of no NULLs from no count.

type fileMetadata struct {
	Version      int32                              `thrift:"1,required"`
	Schema       thrift.Slice[format.SchemaElement] `thrift:"2,required"`
	Rows         int64                              `thrift:"3,required"`
	RowGroups    thrift.Slice[rowGroup]             `thrift:"4,required"`
	Properties   thrift.Slice[property]             `thrift:"5,optional"`
	CreatedBy    string                             `thrift:"6,optional"`
	ColumnOrders thrift.Slice[format.ColumnOrder]   `thrift:"7,optional"`
}

type property struct {
	Key   string `thrift:"1,required"`
	Value string `thrift:"2,writezero"` // Spark takes a key with no value for none
}

type rowGroup struct {
	Chunks thrift.Slice[chunk] `thrift:"1,required"`
	Size   int64               `thrift:"2,required"` // before compression
	Rows   int64               `thrift:"3,required"`
}

type chunk struct {
	OtherFile  string                `thrift:"1,optional"`
	Offset     int64                 `thrift:"2,writezero"`
	Metadata   chunkMetadata         `thrift:"3,optional"`
	Encryption thrift.Null[struct{}] `thrift:"8,optional"`
}

type chunkMetadata struct {
	Type             format.Type                   `thrift:"1,required"`
	Encodings        thrift.Slice[format.Encoding] `thrift:"2,required"`
	Path             thrift.Slice[string]          `thrift:"3,required"`
	Codec            format.CompressionCodec       `thrift:"4,required"`
	Entries          int64                         `thrift:"5,required"`
	Size             int64                         `thrift:"6,required"`
	CompressedSize   int64                         `thrift:"7,required"`
	DataOffset       int64                         `thrift:"9,required"`
	DictionaryOffset int64                         `thrift:"11,optional"`
	Statistics       statistics                    `thrift:"12,optional"`
	PageCounts       thrift.Slice[pageCount]       `thrift:"13,optional"`
}

// pageCount is how many pages of a chunk have one type and encoding.
type pageCount struct {
	Count int32 `thrift:"3,required"`
}

// start returns the offset of the chunk's first page. Some writers put 0 for a page that is not there.
func (m *chunkMetadata) start() int64 {
	if m.DictionaryOffset > 0 && (m.DictionaryOffset < m.DataOffset || m.DataOffset == 0) {
		return m.DictionaryOffset
	}
	return m.DataOffset
}

type statistics struct {
	// The signed pair is the older one, from writers that ordered every type as signed numbers or bytes.
	SignedMax thrift.Null[string] `thrift:"1,optional"`
	SignedMin thrift.Null[string] `thrift:"2,optional"`
	Nulls     thrift.Null[int64]  `thrift:"3,optional"`
	Max       thrift.Null[string] `thrift:"5,optional"`
	Min       thrift.Null[string] `thrift:"6,optional"`
}

type pageHeader struct {
	Type           format.PageType                          `thrift:"1,required"`
	Size           int32                                    `thrift:"2,required"`
	CompressedSize int32                                    `thrift:"3,required"`
	Checksum       thrift.Null[int32]                       `thrift:"4,optional"`
	Data           thrift.Null[dataHeader]                  `thrift:"5,optional"`
	Dictionary     thrift.Null[format.DictionaryPageHeader] `thrift:"7,optional"`
	DataV2         thrift.Null[dataHeaderV2]                `thrift:"8,optional"`
}

type dataHeader struct {
	Entries            int32           `thrift:"1,required"`
	Encoding           format.Encoding `thrift:"2,required"`
	DefinitionEncoding format.Encoding `thrift:"3,required"`
	RepetitionEncoding format.Encoding `thrift:"4,required"`
}

type dataHeaderV2 struct {
	Entries        int32             `thrift:"1,required"`
	Encoding       format.Encoding   `thrift:"4,required"`
	DefinitionSize int32             `thrift:"5,required"`
	RepetitionSize int32             `thrift:"6,required"`
	Compressed     thrift.Null[bool] `thrift:"7,optional"`
}

// plainDictionary is the name that version 1 of the format, which Hive 2 writes, has for dictionary codes.
const plainDictionary format.Encoding = 2

type structure interface {
	fileMetadata | rowGroup | pageHeader
}

func appendThrift[T structure](dst []byte, value *T) ([]byte, error) {
	out := bytes.NewBuffer(dst)
	err := thrift.NewEncoder(new(thrift.CompactProtocol).NewWriter(out)).Encode(value)
	return out.Bytes(), err
}

// decodeThrift decodes the start of data, and returns how much that was. Strings point into data.
func decodeThrift[T structure](data []byte, value *T) (int, error) {
	r := &guardedReader{BytesReader: new(thrift.CompactProtocol).NewReaderFromBytes(data), size: len(data)}
	err := thrift.NewDecoder(r).Decode(value)
	return r.BytesRead(), err
}

// maxOpenStructures bounds the structures that have been announced but have not ended, and with
// them the decoder's recursion and what it allocates ahead. It is also the most row groups in a file.
const maxOpenStructures = 1 << 18

var errImplausible = errors.New("it announces more than it holds")

// guardedReader stops the decoder from believing sizes that the data does not bear out.
type guardedReader struct {
	thrift.BytesReader
	size, open int
}

// Discard lets the decoder pass over a string that it has no field for.
func (r *guardedReader) Discard(n int) (int, error) {
	return r.BytesReader.(interface{ Discard(int) (int, error) }).Discard(n)
}

func (r *guardedReader) ReadField() (thrift.Field, error) {
	field, err := r.BytesReader.ReadField()
	switch field.Type {
	case thrift.STOP:
		r.open--
	case thrift.STRUCT:
		r.open++
	case thrift.MAP, thrift.SET:
		return field, errImplausible
	}
	if r.open > maxOpenStructures {
		return field, errImplausible
	}
	return field, err
}

func (r *guardedReader) ReadList() (thrift.List, error) {
	list, err := r.BytesReader.ReadList()
	switch list.Type {
	case thrift.STRUCT:
		r.open += int(list.Size)
	case thrift.LIST, thrift.MAP, thrift.SET:
		return list, errImplausible
	}
	if r.open > maxOpenStructures || int(list.Size) > r.size-r.BytesRead() {
		return list, errImplausible
	}
	return list, err
}

package avro

import (
	"encoding/binary"
	"maps"
	"slices"

	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/codec"
)

const magic = "Obj\x01"

// Keys of a file's metadata.
const (
	schemaKey = "avro.schema"
	codecKey  = "avro.codec"
)

// checksumSize is the size of the CRC-32 of the plain bytes that follows a Snappy block.
const checksumSize = 4

type header struct {
	metadata     binfile.Metadata
	marker       binfile.Marker
	markerOffset int64
}

func readHeader(file serde.File) (*header, error) {
	if err := binfile.CheckMagic(file, "an Avro", magic); err != nil {
		return nil, err
	}
	h := &header{metadata: binfile.Metadata{}}
	return h, binfile.ReadHeader(file, func(c *binfile.Cursor) error {
		c.At = len(magic)
		for count := readCount(c); count > 0; count = readCount(c) {
			for range count {
				key := string(c.Bytes(readLong(c)))
				h.metadata[key] = string(c.Bytes(readLong(c)))
			}
		}
		h.markerOffset = int64(c.At)
		copy(h.marker[:], c.Bytes(binfile.MarkerSize))
		return nil
	})
}

func encodeHeader(metadata binfile.Metadata, marker binfile.Marker) []byte {
	out := binary.AppendVarint([]byte(magic), int64(len(metadata)))
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		out = appendString(appendString(out, key), metadata[key])
	}
	return append(append(out, 0), marker[:]...)
}

func (h *header) row() (*node, error) {
	row, err := parseSchema(h.metadata[schemaKey])
	if err != nil {
		return nil, diag.Errorf(diag.Execution, "the file's schema cannot be used: %w", err)
	}
	return row, nil
}

// readSchema returns a file's header, and the row that it describes.
func readSchema(file serde.File) (*header, *node, error) {
	h, err := readHeader(file)
	if err != nil {
		return nil, nil, err
	}
	row, err := h.row()
	return h, row, err
}

func codecNamed(name string) (codec.Codec, bool) {
	c, ok := map[string]codec.Codec{
		"": codec.None, "null": codec.None, "deflate": codec.Deflate, "snappy": codec.Snappy, "zstandard": codec.Zstd, "bzip2": codec.Bzip2,
	}[name]
	return c, ok
}

func readLong(c *binfile.Cursor) int64 {
	if c.At < len(c.Data) && c.Data[c.At] < 0x80 {
		b := int64(c.Byte())
		return b>>1 ^ -(b & 1)
	}
	x, n := binary.Varint(c.Data[c.At:])
	if n <= 0 {
		c.Fail()
		return 0
	}
	c.At += n
	return x
}

// readCount reads how many items the next run of an array or a map has. There must be a byte for
// each, which only rules out a long array of the type null.
func readCount(c *binfile.Cursor) int {
	count := readLong(c)
	if count < 0 { // the run's size follows
		count = -count
		readLong(c)
	}
	if uint64(count) > uint64(c.Left()) {
		c.Fail()
		return 0
	}
	return int(count)
}

func appendString[T string | []byte](dst []byte, text T) []byte {
	return append(binary.AppendVarint(dst, int64(len(text))), text...)
}

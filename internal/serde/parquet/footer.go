package parquet

import (
	"encoding/binary"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
)

// trailerSize covers the footer's size and the closing magic.
const trailerSize = 8

// footer is what a file says of itself.
type footer struct {
	fileMetadata
	root *node
}

// footerSize checks that a file is Parquet, and returns the size of its footer.
func footerSize(file serde.File) (int64, error) {
	if file.Size >= int64(len(magic))+trailerSize {
		trailer, err := binfile.AppendRange(nil, file, file.Size-trailerSize, trailerSize)
		if err != nil {
			return 0, err
		}
		switch string(trailer[4:]) {
		case magic:
			return int64(binary.LittleEndian.Uint32(trailer)), nil
		case "PARE":
			return 0, binfile.Unsupported("Parquet encryption")
		}
	}
	start, err := binfile.AppendRange(nil, file, 0, min(file.Size, int64(len(magic))))
	if err != nil {
		return 0, err
	}
	if string(start) == magic {
		return 0, binfile.Truncated("Parquet")
	}
	return 0, binfile.WrongFormat("a Parquet")
}

func readFooter(file serde.File) (*footer, error) {
	size, err := footerSize(file)
	if err != nil {
		return nil, err
	}
	data, err := binfile.AppendRange(nil, file, file.Size-trailerSize-size, size)
	if err != nil {
		return nil, err
	}
	f := new(footer)
	if _, err := decodeThrift(data, &f.fileMetadata); err != nil {
		return nil, binfile.Corrupt("its footer cannot be decoded: %w", err)
	}
	var leaves int
	if f.root, leaves, err = parseSchema(f.Schema); err != nil {
		return nil, err
	}
	for _, group := range f.RowGroups {
		if len(group.Chunks) != leaves || leaves == 0 || group.Rows < 0 {
			return nil, binfile.Corrupt("a row group does not fit the schema")
		}
		// A row group that started outside the file would belong to no piece, and go unread.
		if start := group.start(); group.Rows > 0 && (start < 0 || start >= file.Size) {
			return nil, binfile.Corrupt("a row group starts at byte %d", start)
		}
	}
	return f, nil
}

func (g *rowGroup) start() int64 { return g.Chunks[0].Metadata.start() }

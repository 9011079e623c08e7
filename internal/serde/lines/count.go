package lines

import (
	"bytes"
	"io"

	"hivelite/internal/serde"
	"hivelite/internal/serde/codec"
)

// sampleBytes is how much text is taken to be like the rest of its file. More would delay each join,
// and less would hold too few long lines.
const sampleBytes = 64 << 10

// usualCompression is about how many times smaller a codec makes text.
const usualCompression = 4

// EstimateRows implements serde.Counter, from the length of the first lines.
func (f *Format) EstimateRows(file serde.File) (int64, error) {
	sample, err := io.ReadAll(io.LimitReader(f.stream(file), sampleBytes))
	lines, size := int64(bytes.Count(sample, []byte{'\n'})), file.Size
	if err != nil || len(sample) < sampleBytes {
		return lines, err
	}
	if codec.ByExtension(file.Name) != codec.None {
		size *= usualCompression
	}
	return max(lines, 1) * size / sampleBytes, nil
}

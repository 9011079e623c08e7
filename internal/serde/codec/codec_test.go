package codec

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"
)

func all() []Codec {
	return []Codec{None, Gzip, Zlib, Deflate, Bzip2, Zstd, Brotli, Snappy, LZ4, HadoopSnappy, HadoopLZ4}
}

func sample(size, alphabet int) []byte {
	random := rand.New(rand.NewPCG(1, uint64(size)))
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(random.IntN(alphabet))
	}
	return data
}

func TestBlocksRoundTrip(t *testing.T) {
	for _, c := range all() {
		compressor, decompressor := c.NewCompressor(), c.NewDecompressor()
		for _, plain := range [][]byte{nil, sample(1, 256), sample(5000, 256), sample(300_000, 3), sample(300_000, 1)} {
			packed, err := compressor.Compress([]byte("ab"), plain)
			if err != nil {
				t.Fatal(c, err)
			}
			for _, limit := range []int{len(plain), 1 << 30} {
				got, err := decompressor.Decompress([]byte("xyz"), packed[2:], limit)
				if err != nil || !bytes.Equal(got, append([]byte("xyz"), plain...)) {
					t.Errorf("%s: %d bytes came back as %d: %v", c, len(plain), len(got)-3, err)
				}
			}
			if _, err := decompressor.Decompress(nil, packed[2:], len(plain)-1); err == nil {
				t.Errorf("%s: %d bytes passed a lower limit", c, len(plain))
			}
		}
	}
}

func TestStreamsJoinAndNoticeTruncation(t *testing.T) {
	plain := sample(2000, 7)
	for _, c := range all() {
		if c.Extension() == "" {
			continue
		}
		compressor := c.NewCompressor()
		one, _ := compressor.Compress(nil, plain)
		two, _ := compressor.Compress(one, plain)
		got, err := io.ReadAll(ByExtension("a" + c.Extension()).NewReader(bytes.NewReader(two)))
		if err != nil || !bytes.Equal(got, bytes.Repeat(plain, 2)) {
			t.Errorf("%s: read %d bytes of two blocks: %v", c, len(got), err)
		}
		for _, cut := range []int{1, 5, len(one) / 2, len(one) - 1, len(one) + 5} {
			if _, err := io.ReadAll(c.NewReader(bytes.NewReader(two[:cut]))); err == nil {
				t.Errorf("%s: a stream cut at byte %d passed as whole", c, cut)
			}
		}
	}
}

func FuzzDecompress(f *testing.F) {
	for _, c := range all() {
		packed, _ := c.NewCompressor().Compress(nil, sample(100, 4))
		f.Add(uint8(c), packed)
	}
	f.Fuzz(func(t *testing.T, c uint8, packed []byte) {
		const limit = 1 << 16
		if out, _ := Codec(int(c)%len(descriptions)).NewDecompressor().Decompress(nil, packed, limit); len(out) > limit {
			t.Errorf("%d bytes exceed the limit", len(out))
		}
	})
}

func TestDeflateEndsWithItsLastBlock(t *testing.T) {
	plain := sample(5000, 3)
	packed, err := Zlib.NewCompressor().Compress(nil, plain)
	if err != nil {
		t.Fatal(err)
	}
	// This is how Python's Avro writers get a bare stream.
	got, err := Deflate.NewDecompressor().Decompress(nil, packed[2:len(packed)-1], len(plain))
	if err != nil || !bytes.Equal(got, plain) {
		t.Errorf("got %d of %d bytes, and %v", len(got), len(plain), err)
	}
}

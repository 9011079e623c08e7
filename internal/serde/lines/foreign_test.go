package lines

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"strings"
	"testing"

	"github.com/klauspost/compress/s2"
	"github.com/pierrec/lz4/v4"

	"hivelite/internal/serde"
	"hivelite/internal/serde/codec"
)

func written(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func second(_ int, err error) error { return err }

func packed(t *testing.T, c codec.Codec, data string) string {
	t.Helper()
	out, err := c.NewCompressor().Compress(nil, []byte(data))
	written(t, err)
	return string(out)
}

func namedFile(name, data string) serde.File {
	return serde.File{Name: name, Size: int64(len(data)), Data: strings.NewReader(data)}
}

func TestForeignFilesAreNamed(t *testing.T) {
	rows := strings.Repeat("1,one\n2,two\n", 100)
	var tarred, zipped, lz4Frame, snappyFrame bytes.Buffer
	tw, zw, lw, sw := tar.NewWriter(&tarred), zip.NewWriter(&zipped), lz4.NewWriter(&lz4Frame), s2.NewWriter(&snappyFrame, s2.WriterSnappyCompat())
	written(t, tw.WriteHeader(&tar.Header{Name: "rows", Size: int64(len(rows))}), second(tw.Write([]byte(rows))), tw.Close())
	member, err := zw.Create("rows")
	written(t, err, second(member.Write([]byte(rows))), zw.Close())
	written(t, second(lw.Write([]byte(rows))), lw.Close(), second(sw.Write([]byte(rows))), sw.Close())

	for _, c := range []struct{ name, data, want string }{
		{"a", tarred.String(), "tar format"},
		{"a.tar.gz", packed(t, codec.Gzip, tarred.String()), "tar format, compressed with gzip"},
		{"a.zst", packed(t, codec.Zstd, tarred.String()), "tar format, compressed with Zstandard"},
		{"a.tgz", packed(t, codec.Gzip, tarred.String()), "tar format"},
		{"a.xlsx", zipped.String(), "zip format"},
		{"a.gz", zipped.String(), "zip format"},
		{"a.lz4", lz4Frame.String(), "LZ4 frame format"},
		{"a", snappyFrame.String(), "Snappy frame format"},
		{"a.br", packed(t, codec.Brotli, rows), "Brotli format"},
		{"short.br", packed(t, codec.Brotli, "1\n"), "Brotli format"},
		{"a.GZ", packed(t, codec.Gzip, rows), "gzip format"},
		{"a.bz2", packed(t, codec.Gzip, rows), "gzip format"},
		{"a.gz", packed(t, codec.Gzip, packed(t, codec.Gzip, rows)), "gzip format, compressed with gzip"},
		{"a", packed(t, codec.Zlib, rows), "deflate format"},
		{"a", packed(t, codec.HadoopSnappy, rows), "Snappy format"},
		{"a", packed(t, codec.HadoopLZ4, rows), "LZ4 format"},
		{"a.gz", packed(t, codec.Gzip, "ORC"+rows+"\x82\xf4\x03\x03ORC\x17"), "ORC format, compressed with gzip"},
		{"a.gz", packed(t, codec.Gzip, "PAR1"+rows+"\x10\x00\x00\x00PAR1"), "PARQUET format, compressed with gzip"},
		{"a", "\xfd7zXZ\x00\x00\x04", "xz format"},
		{"a", "]\x00\x00\x80\x00\xff\xff\xff\xff\xff\xff\xff\xff\x00\x18", "LZMA format"},
		{"a", "\x89LZO\x00\r\n\x1a\n", "LZO format"},
		{"a", "7z\xbc\xaf'\x1c\x00\x04", "7z format"},
		{"a", "Rar!\x1a\x07\x01\x00", "RAR format"},
		{"a", "\x1f\x9d\x901\x14", "(.Z) format"},
	} {
		if err := new(Format).Check(namedFile(c.name, c.data)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s, in %s: %v", c.name, c.want, err)
		}
	}
}

func TestTextThatLooksLikeASignature(t *testing.T) {
	for _, text := range []string{
		"ORC", "ORC\x01orchard\n", "ORC\n1\x03ORC\n", "PAR1,a\nb,PAR1", "PK\x03\x04\n", "BZh91AY&SY\n", "SEQ\x06\n", "Obj\x01a\n", "7z,1\n",
		"Rar!\n", "x^2\n", "x\x01caf\xe9\n", "LZIP\x011\n", "070701,a\n", "!<arch>\n", "]\n", "\x00a\x00b\x00c\x00\n", "S\xe3o Paulo\n",
		strings.Repeat("a", 257) + "ustar  " + strings.Repeat("0", 300),
	} {
		files := []serde.File{namedFile("a", text), namedFile("a.gz", packed(t, codec.Gzip, text))}
		if !strings.Contains(text, "\x00") {
			files = append(files, namedFile("sites.com.br", text), namedFile("coal.tar", text))
		}
		for _, file := range files {
			if err := new(Format).Check(file); err != nil {
				t.Errorf("%q in %s: %v", text, file.Name, err)
			}
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("a.br", "ORC\x00\x00\x00\x05\x00")
	f.Add("a.snappy", "\x00\x00\x00\x01\x00\x00\x00\x03\x01\x00a")
	f.Fuzz(func(t *testing.T, name, data string) {
		isPlain := !strings.ContainsFunc(data, func(r rune) bool { return r < ' ' || r > '~' }) && !strings.Contains(name, ".")
		if err := new(Format).Check(namedFile(name, data)); err != nil && isPlain {
			t.Errorf("printable text was refused: %v", err)
		}
	})
}

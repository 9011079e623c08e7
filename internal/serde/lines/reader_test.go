package lines_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hivelite/internal/serde"
	"hivelite/internal/serde/codec"
	"hivelite/internal/serde/csv"
	"hivelite/internal/serde/delimited"
	"hivelite/internal/serde/lines"
	"hivelite/internal/serde/lines/linestest"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func open(t testing.TB, quoting bool, header, footer int) *lines.Format {
	t.Helper()
	schema := linestest.Schema(map[string]string{lines.HeaderProperty: fmt.Sprint(header), lines.FooterProperty: fmt.Sprint(footer)}, types.String)
	var rows lines.RowFormat
	var err error
	if quoting {
		rows, err = csv.New(schema)
	} else {
		rows, err = delimited.New(schema)
	}
	if err != nil {
		t.Fatal(err)
	}
	format, err := lines.New(rows, schema)
	if err != nil {
		t.Fatal(err)
	}
	return format
}

// read returns the records of a file, taken in pieces of a given size.
func read(format *lines.Format, name string, data []byte, piece int) (records []string, err error) {
	reader, err := format.NewReader(serde.Scan{Lines: true})
	file := serde.File{Name: name, Size: int64(len(data)), Data: bytes.NewReader(data)}
	for start := 0; start < len(data) && err == nil; start += piece {
		err = reader.Read(file, int64(start), int64(start+piece), func(batch *vector.Batch) error {
			for row := range batch.Len {
				records = append(records, batch.Columns[0].Text(row))
			}
			return nil
		})
	}
	return records, err
}

func randomRecord(random *rand.Rand, quoting bool, longest int) string {
	text := strings.Repeat("x", 1+random.IntN(1+random.IntN(longest)))
	if !quoting {
		return text
	}
	var fields []string
	for range 1 + random.IntN(3) {
		fields = append(fields, []string{text, `""`, "\"\n\"", "\",\r\n" + text + "\n\n,\"", "\"a\"\"\n\"\",b\"", `"\"` + "\n" + `"`}[random.IntN(6)])
	}
	return strings.Join(fields, ",")
}

func TestPiecesGiveEachRecordOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 300 {
		quoting, header, footer := round%2 == 0, random.IntN(3), random.IntN(3)
		longest := []int{3, 40, 3000, 20, 40, 3000, 5, 300_000, 100}[round%9]
		lineBreak := []string{"\n", "\r\n", "\r"}[random.IntN(3)]
		var records []string
		for range random.IntN(min(200, 3_000_000/longest)) {
			records = append(records, randomRecord(random, quoting, longest))
		}
		data := []byte([]string{"", "\ufeff"}[random.IntN(2)] + strings.Join(records, lineBreak) + lineBreak[:len(lineBreak)*random.IntN(2)*min(len(records), 1)])
		want := records[min(header, len(records)):]
		want = want[:max(len(want)-footer, 0)]
		compressed, _ := codec.HadoopSnappy.NewCompressor().Compress(nil, data)
		for name, data := range map[string][]byte{"a": data, "a.snappy": compressed} {
			piece := 1 + random.IntN(1+len(data)/8) + len(data)/200
			if got, err := read(open(t, quoting, header, footer), name, data, piece); err != nil || !slices.Equal(got, want) {
				t.Fatalf("round %d: pieces of %d bytes of %s gave %d records, not %d: %v", round, piece, name, len(got), len(want), err)
			}
		}
	}
}

func TestAStrayQuoteSpoilsOneLine(t *testing.T) {
	for _, rest := range []string{"b\n\"c\",d\n", "b\nc\n", strings.Repeat("x\",\"y\n", lines.MaxJoinedBytes/5)} {
		data := "\"a\n" + rest
		got, err := read(open(t, true, 0, 0), "a", []byte(data), 400_000)
		if want := strings.Split(strings.TrimSpace(data), "\n"); err != nil || !slices.Equal(got, want) {
			t.Errorf("%.20q gave %d records, not %d: %v", data, len(got), len(want), err)
		}
	}
}

// However malformed a file is, its records do not depend on where its pieces start.
func FuzzPieces(f *testing.F) {
	f.Add([]byte("\ufeff\"a\r\n\",\"\n\",\"\r\"\n\n\"b\"\"\nc\"x\r\r\n\"\\\"\n\""), uint8(2), uint8(0))
	f.Fuzz(func(t *testing.T, data []byte, piece, options uint8) {
		format := open(t, options&1 == 0, int(options>>1&3), int(options>>3&3))
		want, err := read(format, "a", data, len(data))
		if err != nil {
			t.Skip("a file in another format")
		}
		if got, err := read(format, "a", data, 1+int(piece)); err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q: %v", got, want, err)
		}
	})
}

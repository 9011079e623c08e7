package csv

import (
	"slices"
	"testing"

	"hivelite/internal/serde/lines/linestest"
	"hivelite/internal/types"
	"hivelite/internal/vector"
	"hivelite/internal/vector/vectortest"
)

const width = 3

func dialects(t testing.TB) (all []*Format) {
	for _, properties := range []map[string]string{
		nil, {"separatorChar": "§", "quoteChar": "'"}, {"escapeChar": `\`}, {"escapeChar": "\x00"},
	} {
		f, err := New(linestest.Schema(properties, slices.Repeat([]types.Type{types.String}, width)...))
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, f)
	}
	return all
}

// The decoder, which steps from mark to mark, must agree with readField, which looks at every byte.
func FuzzDecode(f *testing.F) {
	f.Add([]byte("a,\"b,c\",\"d\"\"e\"\n\n\"\",,\"\n\"a\"b,c\\d,\"\\\"\"\n,\n  \"x\" ,y'§'z§'§',1,2,3"))
	formats := dialects(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		records := linestest.Split(data)
		for _, format := range formats {
			batch, err := linestest.Decode(t, format, width, records)
			if err != nil {
				t.Fatal(err)
			}
			for row := range batch.Len {
				line, next := records.At(row), 0
				for _, got := range batch.Columns {
					want := scanned{unclosed: true}
					if next >= 0 && len(line) > 0 {
						want = format.readField(nil, line, next)
						next = want.next
					}
					if got.IsNull(row) != want.unclosed || !want.unclosed && got.Text(row) != string(want.value) {
						t.Fatalf("%q was read as %s", line, vectortest.Row(batch.Columns, row))
					}
				}
			}
		}
	})
}

func FuzzRoundTrip(f *testing.F) {
	f.Add(`"`, `a\"b,'§`, `\`)
	f.Add("", "two\nlines\x00", ` "" `)
	formats := dialects(f)
	f.Fuzz(func(t *testing.T, a, b, c string) {
		batch := &vector.Batch{Len: 1}
		for _, text := range []string{a, b, c} {
			batch.Columns = append(batch.Columns, vector.OfTexts(types.String, text))
		}
		for _, format := range formats {
			records, err := linestest.Encode(format, batch)
			if err != nil {
				continue
			}
			if got, err := linestest.Decode(t, format, width, records); err != nil || !slices.Equal(vectortest.Rows(got), vectortest.Rows(batch)) {
				t.Fatalf("%q did not read back: %v", records.Data, err)
			}
		}
	})
}

package delimited

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"hivelite/internal/serde/lines"
	"hivelite/internal/serde/lines/linestest"
	"hivelite/internal/types"
	"hivelite/internal/vector"
	"hivelite/internal/vector/vectortest"
)

func decodeAll(t *testing.T, f *Format, records lines.Records) *vector.Batch {
	t.Helper()
	batch, err := linestest.Decode(t, f, len(f.columns), records)
	if err != nil {
		t.Fatal(err)
	}
	return batch
}

// dialects are formats of the given columns, of which the last escapes.
func dialects(t testing.TB, columns ...types.Type) (all []*Format) {
	for _, properties := range []map[string]string{
		{"field.delim": ",", "collection.delim": "|", "mapkey.delim": ":"},
		{"field.delim": ",", "collection.delim": ",", "mapkey.delim": ",", "serialization.last.column.takes.rest": "true"},
		{"field.delim": "|:|"},
		{"field.delim": ",", "collection.delim": "|", "mapkey.delim": ":", "escape.delim": `\`},
	} {
		f, err := NewMulti(linestest.Schema(properties, columns...))
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, f)
	}
	return all
}

// fill appends a random value. Lists hold no empty string or NULL, since a list of just one has no spelling.
func fill(random *rand.Rand, v *vector.Vector) {
	row := v.Len
	switch v.Type.Kind {
	case types.KindString:
		text := []byte{'a' + byte(row%26)}
		for range random.IntN(3) {
			text = append(text, "nnnnnnnnr,|:\\\n\r"[random.IntN(15)])
		}
		v.AppendBytes(text)
	case types.KindInt, types.KindBigInt:
		if v.Extend(1); v.Type.Kind == types.KindInt && random.IntN(3) == 0 {
			v.SetNull(row)
		}
	default:
		v.Extend(1)
		from := v.Children[0].Len
		for range random.IntN(3) {
			for _, child := range v.Children {
				fill(random, child)
			}
		}
		v.SetRange(row, from, v.Children[0].Len)
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	columns := []types.Type{types.String, types.Array(types.String), types.Int, types.Map(types.String, types.Array(types.BigInt)), types.String}
	for _, f := range dialects(t, columns...) {
		written := 0
		for range 2000 {
			batch := vector.NewBatch(columns)
			for range 1 + random.IntN(2) {
				for _, v := range batch.Columns {
					fill(random, v)
				}
				batch.Len++
			}
			text, err := linestest.Encode(f, batch)
			if err != nil {
				if f.escaped {
					t.Fatal(err)
				}
				continue
			}
			written++
			got, want := vectortest.Rows(decodeAll(t, f, text)), vectortest.Rows(batch)
			if !slices.Equal(got, want) || bytes.Count(text.Data, []byte("\n")) != batch.Len || bytes.Contains(text.Data, []byte("\r")) {
				t.Fatalf("%q read back as %q, not %q", text.Data, got, want)
			}
		}
		if written == 0 {
			t.Errorf("separators %q refused every batch", f.separators[:3])
		}
	}
}

// A row must not depend on the records around it.
func FuzzDecode(f *testing.F) {
	f.Add([]byte("a,1|2,k:1\x042|k:3,1.5|x,2020-01-01 00:00:00\n\\N,\\,\\\n|:|,,,,,,\n\n\"a\";b"))
	formats := dialects(f, types.Char(3), types.Array(types.TinyInt), types.Map(types.String, types.Array(types.Binary)),
		types.Struct(types.Field{Name: "a", Type: types.Decimal(5, 2)}, types.Field{Name: "b", Type: types.Date}), types.Timestamp)
	f.Fuzz(func(t *testing.T, data []byte) {
		records := linestest.Split(data)
		for _, format := range formats {
			for row, got := range vectortest.Rows(decodeAll(t, format, records)) {
				line := records.At(row)
				alone := decodeAll(t, format, linestest.Split(line))
				if want := vectortest.Row(alone.Columns, 0); got != want {
					t.Fatalf("%q is %s among others and %s alone", line, got, want)
				}
			}
		}
	})
}

package parquet

import (
	"bytes"
	"errors"
	"testing"

	"hivelite/internal/serde"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func TestPiecesShareALargeRowGroup(t *testing.T) {
	want := vector.New(types.Int)
	want.Reset(2*sectionRows + 5)
	for i := range want.Ints {
		if want.Ints[i] = int64(i % 1009); i%17 == 0 {
			want.SetNull(i)
		}
	}
	format, err := New(serde.Schema{Columns: []types.Field{{Name: "n", Type: types.Int}}})
	if err != nil {
		t.Fatal(err)
	}
	file := oneRowGroup(t, format, &vector.Batch{Len: want.Len, Columns: []*vector.Vector{want}})
	reader, err := format.NewReader(serde.Scan{Columns: []int{0}, BatchRows: vector.BatchRows})
	if err != nil {
		t.Fatal(err)
	}
	next, busy, step := 0, 0, file.Size/10
	for start := int64(0); start < file.Size; start += step {
		before := next
		err := reader.Read(file, start, min(start+step, file.Size), func(batch *vector.Batch) error {
			for i := range batch.Len {
				if next == want.Len || vector.Compare(batch.Columns[0], i, want, next) != 0 {
					t.Fatalf("row %d is read as %d", next, batch.Columns[0].Ints[i])
				}
				next++
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		if next > before {
			busy++
		}
	}
	if next != want.Len || busy != 3 {
		t.Errorf("%d pieces gave %d rows, want 3 and %d", busy, next, want.Len)
	}
}

func oneRowGroup(t *testing.T, format serde.Format, rows *vector.Batch) serde.File {
	t.Helper()
	writer, err := format.NewWriter(serde.WriteOptions{Setting: func(string) string { return "" }})
	if err != nil {
		t.Fatal(err)
	}
	var block serde.Block
	var data bytes.Buffer
	framer := writer.NewFramer()
	if err := errors.Join(writer.NewEncoder().Encode([]*vector.Batch{rows}, &block), framer.Append(&data, &block), framer.Finish(&data)); err != nil {
		t.Fatal(err)
	}
	return serde.File{Name: "large", Size: int64(data.Len()), Data: bytes.NewReader(data.Bytes())}
}

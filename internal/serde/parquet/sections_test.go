package parquet

import (
	"bytes"
	"testing"

	library "github.com/parquet-go/parquet-go"

	"hivelite/internal/serde"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func TestPiecesShareALargeRowGroup(t *testing.T) {
	type row struct {
		Number int64 `parquet:"number"`
		Rest   int32 `parquet:"rest,optional,dict"` // 0 is written as NULL
	}
	rows := make([]row, 2*sectionRows+5)
	for i := range rows {
		rows[i] = row{int64(i), int32(i % 7)}
	}
	schema := serde.Schema{Columns: []types.Field{{Name: "number", Type: types.BigInt}, {Name: "rest", Type: types.Int}}}
	for version := 1; version <= 2; version++ {
		var data bytes.Buffer
		if err := library.Write(&data, rows, library.DataPageVersion(version)); err != nil {
			t.Fatal(err)
		}
		format, err := New(schema)
		if err != nil {
			t.Fatal(err)
		}
		reader, err := format.NewReader(serde.Scan{Columns: []int{0, 1}, BatchRows: vector.BatchRows})
		if err != nil {
			t.Fatal(err)
		}
		file := serde.File{Name: "large", Size: int64(data.Len()), Data: bytes.NewReader(data.Bytes())}
		next, busy := int64(0), 0
		for start := int64(0); start < file.Size; start += 1 << 20 {
			before := next
			err := reader.Read(file, start, min(start+1<<20, file.Size), func(batch *vector.Batch) error {
				for i, number := range batch.Columns[0].Ints {
					if rest := batch.Columns[1]; number != next || rest.IsNull(i) != (next%7 == 0) || !rest.IsNull(i) && rest.Ints[i] != next%7 {
						t.Fatalf("version %d: row %d is read as %d, %d", version, next, number, rest.Ints[i])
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
		if next != int64(len(rows)) || busy != 3 {
			t.Errorf("version %d: %d pieces gave %d rows, want 3 and %d", version, busy, next, len(rows))
		}
	}
}

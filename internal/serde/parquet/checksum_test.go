package parquet

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"hivelite/internal/serde"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func TestChangedPageFailsItsChecksum(t *testing.T) {
	// Repeats put the word in a dictionary page, and distinct values leave it in a data page.
	for _, others := range [][]string{{"a", "b", "c"}, strings.Fields(strings.Repeat("precious ", 500))} {
		f, err := New(serde.Schema{Columns: []types.Field{{Name: "s", Type: types.String}}, Zone: time.UTC})
		if err != nil {
			t.Fatal(err)
		}
		w, err := f.NewWriter(serde.WriteOptions{Setting: func(string) string { return "uncompressed" }})
		if err != nil {
			t.Fatal(err)
		}
		v := vector.New(types.String)
		v.Reset(len(others) + 1)
		for i, word := range append(others, "precious") {
			v.SetText(i, word)
		}
		var block serde.Block
		var out bytes.Buffer
		framer := w.NewFramer()
		if err := errors.Join(w.NewEncoder().Encode([]*vector.Batch{{Len: v.Len, Columns: []*vector.Vector{v}}}, &block),
			framer.Append(&out, &block), framer.Finish(&out)); err != nil {
			t.Fatal(err)
		}
		read := func(data []byte) error {
			r, err := f.NewReader(serde.Scan{Columns: []int{0}, BatchRows: vector.BatchRows})
			if err != nil {
				return err
			}
			file := serde.File{Size: int64(len(data)), Data: bytes.NewReader(data)}
			return r.Read(file, 0, file.Size, func(*vector.Batch) error { return nil })
		}
		if err := read(out.Bytes()); err != nil {
			t.Fatal(err)
		}
		if err := read(bytes.Replace(out.Bytes(), []byte("precious"), []byte("previous"), 1)); err == nil || !strings.Contains(err.Error(), "checksum") {
			t.Errorf("with %d values, a changed letter gave: %v", v.Len, err)
		}
	}
}

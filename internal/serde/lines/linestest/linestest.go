// Package linestest runs row formats for tests.
package linestest

import (
	"bytes"
	"strconv"
	"testing"

	"hivelite/internal/serde"
	"hivelite/internal/serde/lines"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Schema returns a schema whose columns are named c0, c1 and so on.
func Schema(properties map[string]string, columns ...types.Type) serde.Schema {
	schema := serde.Schema{Properties: properties}
	for c, t := range columns {
		schema.Columns = append(schema.Columns, types.Field{Name: "c" + strconv.Itoa(c), Type: t})
	}
	return schema
}

// Columns returns the positions of the first n columns.
func Columns(n int) []int {
	all := make([]int, n)
	for c := range all {
		all[c] = c
	}
	return all
}

// Split returns the lines of text as records, with nothing between one and the next.
func Split(text []byte) lines.Records {
	records := lines.Records{First: true}
	for line := range bytes.SplitSeq(text, []byte("\n")) {
		records.Spans = append(records.Spans, vector.Span{Off: uint32(len(records.Data)), Len: uint32(len(line))})
		records.Data = append(records.Data, line...)
	}
	return records
}

// Encode returns the records of a batch.
func Encode(format lines.RowFormat, batch *vector.Batch) (lines.Records, error) {
	encoder, err := format.NewEncoder(lines.WriteRules{})
	if err != nil {
		return lines.Records{}, err
	}
	var text serde.Lines
	err = encoder.EncodeLines(batch, &text)
	records, start := lines.Records{Data: text.Data}, uint32(0)
	for _, end := range text.Ends {
		records.Spans, start = append(records.Spans, vector.Span{Off: start, Len: end - 1 - start}), end
	}
	return records, err
}

// Decode returns the first columns of records.
func Decode(t testing.TB, format lines.RowFormat, columns int, records lines.Records) (*vector.Batch, error) {
	t.Helper()
	decoder, err := format.NewDecoder(Columns(columns))
	if err != nil {
		t.Fatal(err)
	}
	var flaws lines.Flaws
	flaws.Begin(records, 0)
	return decoder.Decode(records, &flaws)
}

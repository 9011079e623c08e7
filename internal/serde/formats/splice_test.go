package formats

import (
	"bytes"
	"testing"

	"hivelite/internal/serde/lines"
	"hivelite/internal/serde/lines/linestest"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// A splicer either refuses a record, or leaves one in which only its column reads otherwise.
func FuzzSplicers(f *testing.F) {
	for _, record := range []string{"", "a,b,c,d", `a\,b,c\`, "a||b|", `"a""b",x"y"z, "c"`, `{"c1":{"c0":1}, "C0" : [1],"c1":2} x`, `{"c0":1,}`, "{ }"} {
		for column := range uint8(3) {
			f.Add([]byte(record), column)
		}
	}
	var rowFormats []lines.RowFormat
	for _, each := range []struct {
		serDe      string
		properties map[string]string
	}{
		{LazySimpleSerDe, map[string]string{"field.delim": ",", "escape.delim": `\`}},
		{LazySimpleSerDe, map[string]string{"field.delim": ",", "serialization.last.column.takes.rest": "true"}},
		{MultiDelimitSerDe, map[string]string{"field.delim": "||"}},
		{OpenCSVSerDe, nil},
		{JSONSerDe, nil},
		{RegexSerDe, map[string]string{"input.regex": `(.*?),(\w*)(?:,(.*))?`}},
	} {
		format, err := rowFormat(each.serDe, linestest.Schema(each.properties, types.String, types.String, types.String))
		if err != nil {
			f.Fatal(err)
		}
		rowFormats = append(rowFormats, format)
	}
	f.Fuzz(func(t *testing.T, record []byte, column uint8) {
		value := vector.OfTexts(types.String, "new")
		for n, format := range rowFormats {
			// A copy refuses an open quote before it comes to a splicer.
			if quoting, ok := format.(lines.Quoting); bytes.ContainsAny(record, "\r\n") || ok && quoting.Opens(record) {
				continue
			}
			splice, err := format.NewSplicer(int(column%3), lines.WriteRules{})
			if err != nil {
				t.Fatal(err)
			}
			want, unreadable := linestest.Decode(t, format, 3, linestest.Split(record))
			spliced, refused := splice(nil, record, value, 0)
			if unreadable != nil || refused != nil {
				continue
			}
			want.Columns[column%3] = value
			got, err := linestest.Decode(t, format, 3, linestest.Split(spliced))
			if err != nil || vector.CompareRows(got.Columns, 0, want.Columns, 0) != 0 {
				t.Errorf("format %d, column %d: %q became %q: %v", n, column%3, record, spliced, err)
			}
		}
	})
}

package json

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"hivelite/internal/serde/lines/linestest"
	"hivelite/internal/types"
	"hivelite/internal/vector/vectortest"
)

// Whatever the standard library takes for an object must be read, with the same strings. Whatever is read
// must survive being written.
func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"c0":"a\u00e9\ud83d\ude00\ud83d\n\/","c1":[1,null,-2e3],"c2":{"k":{"x":true},"k":null,"j":{"y":"z"}},"other":[{"]":"}"}]}`))
	f.Add([]byte("{\"c0\":\"x\"}\n{\"c0\": \"y\" , \"c1\" : [ ] }\n \n{\"c1\":7,\"c0\":{\"a\":1}}\n{}"))
	f.Add([]byte(`{"c1":[1,,2],"c0":"`))
	inner := types.Struct(types.Field{Name: "x", Type: types.Boolean}, types.Field{Name: "y", Type: types.Binary})
	schema := linestest.Schema(map[string]string{"case.insensitive": "false"}, types.String, types.Array(types.Double), types.Map(types.String, inner))
	format, err := New(schema)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		records := linestest.Split(data)
		batch, err := linestest.Decode(t, format, len(schema.Columns), records)
		objects := make([]map[string]json.RawMessage, len(records.Spans))
		for row := range objects {
			if json.Unmarshal(records.At(row), &objects[row]) != nil {
				objects[row] = nil
			}
		}
		if err != nil {
			if !slices.ContainsFunc(objects, func(o map[string]json.RawMessage) bool { return o == nil }) {
				t.Fatalf("valid JSON was refused: %v", err)
			}
			return
		}
		for row, object := range objects {
			var want string
			if raw := object["c0"]; strings.HasPrefix(string(raw), `"`) && utf8.Valid(raw) && object["_col0"] == nil {
				if err := json.Unmarshal(raw, &want); err != nil || batch.Columns[0].Text(row) != want {
					t.Fatalf("%s was read as %q", raw, batch.Columns[0].Text(row))
				}
			}
		}
		written, err := linestest.Encode(format, batch)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := linestest.Decode(t, format, len(schema.Columns), written); err != nil || !slices.Equal(vectortest.Rows(again), vectortest.Rows(batch)) {
			t.Fatalf("%q did not read back: %v", written.Data, err)
		}
	})
}

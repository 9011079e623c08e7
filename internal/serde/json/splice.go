package json

import (
	"hivelite/internal/jsontext"
	"hivelite/internal/serde/lines"
	"hivelite/internal/textform"
	"hivelite/internal/vector"
)

// NewSplicer implements lines.RowFormat. Every key that names the column gets the value, and an object
// without one gets it last.
func (f *Format) NewSplicer(column int, _ lines.WriteRules) (lines.Splicer, error) {
	members, write := f.newMembers(f.columns, nil), f.appender(f.columns[column].Type)
	lead := append(textform.AppendJSONEscaped([]byte(`"`), []byte(f.keyOf(f.columns[column].Name))), `":`...)
	return func(dst, record []byte, values *vector.Vector, i int) ([]byte, error) {
		if jsontext.SkipSpace(record, 0) == len(record) {
			record = []byte("{}")
		}
		at := jsontext.SkipSpace(record, 0)
		if record[at] != '{' {
			return nil, errNoObject(record)
		}
		copied, empty := 0, jsontext.At(record, jsontext.SkipSpace(record, at+1)) == '}'
		end := at + 1 // of the last value
		for more := !empty; more; more = jsontext.At(record, at) == ',' {
			kind, from, to, value := scanKey(record, at+1)
			if kind != malformed {
				kind, _, _, end = scanValue(record, value)
			}
			if kind == malformed {
				return nil, errNoObject(record)
			}
			members.key = members.fold(jsontext.AppendUnescaped(members.key[:0], record[from:to], true))
			if field, known := members.fields[string(members.key)]; known && field == column {
				dst, copied = write(append(dst, record[copied:value]...), values, i), end
			}
			at = jsontext.SkipSpace(record, end)
		}
		if jsontext.At(record, jsontext.SkipSpace(record, end)) != '}' {
			return nil, errNoObject(record)
		}
		if copied == 0 {
			if dst = append(dst, record[:end]...); !empty {
				dst = append(dst, ',')
			}
			dst, copied = write(append(dst, lead...), values, i), end
		}
		return append(dst, record[copied:]...), nil
	}, nil
}

func errNoObject(record []byte) error { return lines.CannotKeep(record, "it is not a JSON object") }

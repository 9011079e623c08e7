package lines

import (
	"bytes"

	"hivelite/internal/diag"
	"hivelite/internal/vector"
)

// Splicer appends to dst a record in which one column has the value in row i of values. All other
// bytes of the record stay as they are.
type Splicer func(dst, record []byte, values *vector.Vector, i int) ([]byte, error)

// CannotKeep returns the error for a record that cannot be written back with its other values intact.
func CannotKeep(record []byte, reason string) error {
	return diag.Errorf(diag.Execution, "the line %.60q cannot be rewritten without changing other values: %s", record, reason).
		WithHint("mend the line or the table's definition, or store the rows as they now read with INSERT OVERWRITE")
}

func (t transcoded) NewSplicer(column int, rules WriteRules) (Splicer, error) {
	splice, err := t.RowFormat.NewSplicer(column, rules)
	toUTF8, fromUTF8 := t.charset.encoding.NewDecoder(), t.charset.encoding.NewEncoder()
	return func(dst, record []byte, values *vector.Vector, i int) ([]byte, error) {
		text, err := toUTF8.Bytes(record)
		if err != nil {
			return nil, err
		}
		if again, err := fromUTF8.Bytes(text); err != nil || !bytes.Equal(again, record) {
			return nil, CannotKeep(record, "it is not in "+t.charset.name)
		}
		if text, err = splice(nil, text, values, i); err != nil {
			return nil, err
		}
		return t.charset.appendEncoded(dst, text, fromUTF8, rules.Lossy)
	}, err
}

package formats

import "hivelite/internal/serde"

// openText opens a format that keeps one row on each line.
func openText(serDe string, _ serde.Schema) (serde.Format, error) {
	return nil, unknownSerDe(serDe)
}

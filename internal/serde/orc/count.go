package orc

import "hivelite/internal/serde"

// EstimateRows implements serde.Counter, exactly.
func (*orcFormat) EstimateRows(file serde.File) (rows int64, err error) {
	t, err := readTail(file, new(source))
	if err != nil {
		return 0, err
	}
	for _, stripe := range t.stripes {
		rows += stripe.rows
	}
	return rows, nil
}

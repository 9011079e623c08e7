package parquet

import "hivelite/internal/serde"

// EstimateRows implements serde.Counter, exactly.
func (*parquetFormat) EstimateRows(file serde.File) (rows int64, err error) {
	footer, err := readFooter(file)
	if err != nil {
		return 0, err
	}
	for _, group := range footer.RowGroups {
		rows += group.Rows
	}
	return rows, nil
}

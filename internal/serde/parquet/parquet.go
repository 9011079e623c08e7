// Package parquet reads and writes Parquet files, straight from and to vectors.
//
//	file       "PAR1"  row group ...  footer  footer's size (4 bytes)  "PAR1"
//	row group  a chunk for each leaf of the schema
//	chunk      [dictionary page]  data page ...
//	data page  header  [repetition levels]  [definition levels]  the values that are not NULL
//
// The footer and the page headers are in Thrift's compact protocol. Nesting and NULLs are told by
// two small numbers that go with each entry of a leaf: its definition level counts the optional
// and repeated fields on its path that are there, and its repetition level says which list on the
// path it continues, 0 being a new row.
//
// Files are written in the shapes that Hive 2 gives them, which every other reader knows too.
package parquet

import (
	"strings"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/types"
)

const magic = "PAR1"

type parquetFormat struct {
	schema serde.Schema
	// byPosition matches the table's columns with a file's by their order, not their names.
	byPosition bool
	// parts, unless it is 0, says that so many columns are followed by as many parts of a copy.
	parts int
}

// New returns the Parquet format for a schema.
func New(schema serde.Schema) (serde.Format, error) {
	if err := binfile.CheckColumns("Parquet", schema.Columns); err != nil {
		return nil, err
	}
	byPosition := strings.EqualFold(schema.Properties["parquet.column.index.access"], "true")
	return &parquetFormat{schema: schema, byPosition: byPosition}, nil
}

// Check implements serde.Format.
func (*parquetFormat) Check(file serde.File) error {
	if file.Size == 0 {
		return nil
	}
	_, err := footerSize(file)
	return err
}

// Columns returns the columns of a file, with the Hive types that hold their values.
func Columns(file serde.File) ([]types.Field, error) {
	footer, err := readFooter(file)
	if err != nil {
		return nil, err
	}
	row, err := footer.root.hiveType()
	return row.Fields, err
}

package formats

import (
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/serde/avro"
	"hivelite/internal/serde/orc"
	"hivelite/internal/serde/parquet"
	"hivelite/internal/types"
)

// ReadFile returns the contents of a file that a property names, by its path as a script would write it.
type ReadFile func(path string) ([]byte, error)

// Columns returns the columns that a table really has, given those that were declared, which may be
// none. They are the declared ones unless the SerDe decides: OpenCSVSerde makes each a string,
// and an Avro schema replaces them.
func Columns(storage *catalog.Storage, tableProperties map[string]string, read ReadFile) ([]catalog.Column, error) {
	if IsAvro(storage.Format) {
		return avroColumns(storage, tableProperties, read)
	}
	columns := slices.Clone(storage.Columns)
	if canonicalSerDe(storage.Format.SerDe) == OpenCSVSerDe {
		for i := range columns {
			columns[i].Type = types.String
		}
	}
	return columns, nil
}

// ColumnsOfFile returns the columns of a file for CREATE TABLE ... LIKE FILE, where storedAs is the
// word that follows FILE.
func ColumnsOfFile(storedAs string, file serde.File) ([]types.Field, error) {
	switch storedAs = strings.ToUpper(storedAs); storedAs {
	case "AVRO", "AVROFILE":
		return avro.FileColumns(file)
	case "ORC", "ORCFILE":
		return orc.Columns(file)
	case "PARQUET", "PARQUETFILE":
		return parquet.Columns(file)
	default:
		return nil, diag.Errorf(diag.Unsupported, "LIKE FILE cannot take columns from a %s file", storedAs)
	}
}

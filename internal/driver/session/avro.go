package session

import (
	"hivelite/internal/catalog"
	"hivelite/internal/serde/formats"
)

// followSchemaFile gives an Avro table the columns that its schema has now, since people change a table by
// replacing the file. If that cannot be read the stored ones stay, so that the table can still be altered.
func (s *Session) followSchemaFile(table *catalog.Table) {
	if !formats.IsAvro(table.Storage.Format) {
		return
	}
	if columns, err := formats.Columns(&table.Storage, table.Properties, s.ReadFile); err == nil {
		table.Storage.Columns = columns
	}
}

// FollowAvroTable has an Avro partition of an Avro table read by the table's schema, as in Hive.
func FollowAvroTable(table *catalog.Table, partition *catalog.Storage) {
	if formats.IsAvro(table.Storage.Format) && formats.IsAvro(partition.Format) {
		partition.Columns, partition.Format.Properties = table.Storage.Columns, table.Storage.Format.Properties
	}
}

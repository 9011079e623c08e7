package describe

import (
	"fmt"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/types"
)

// This file spells tables as the Thrift structs of Hive's metastore print themselves, which is what
// scripts pick fields from after DESCRIBE EXTENDED and SHOW TABLE EXTENDED.

func tableRecord(subject Subject) string {
	table := subject.Table
	return fmt.Sprintf("Table(tableName:%s, dbName:%s, owner:%s, createTime:%d, lastAccessTime:0, retention:0, sd:%s, "+
		"partitionKeys:%s, parameters:%s, viewOriginalText:%s, tableType:%s)",
		table.Name, table.Database, table.Owner, table.Created.Unix(), storageRecord(subject),
		columnRecords(table.PartitionKeys), javaMap(subject.properties()), orNull(escapeJava(table.ViewText)), KindName(table.Kind))
}

func partitionRecord(subject Subject) string {
	return fmt.Sprintf("Partition(values:%s, dbName:%s, tableName:%s, createTime:%d, lastAccessTime:0, sd:%s, parameters:%s)",
		javaList(subject.Partition.Values), subject.Table.Database, subject.Table.Name, subject.Partition.Created.Unix(),
		storageRecord(subject), javaMap(subject.properties()))
}

func storageRecord(subject Subject) string {
	storage, skew := subject.storage(), subject.Table.Skew
	if skew == nil {
		skew = &catalog.Skew{}
	}
	return fmt.Sprintf("StorageDescriptor(cols:%s, location:%s, inputFormat:%s, outputFormat:%s, compressed:false, numBuckets:%d, "+
		"serdeInfo:SerDeInfo(name:null, serializationLib:%s, parameters:%s), bucketCols:%s, sortCols:%s, parameters:{}, "+
		"skewedInfo:SkewedInfo(skewedColNames:%s, skewedColValues:%s, skewedColValueLocationMaps:{}), storedAsSubDirectories:%t)",
		columnRecords(storage.Columns), orNull(subject.Location), orNull(storage.Format.InputFormat), orNull(storage.Format.OutputFormat),
		bucketCount(storage.Buckets), orNull(storage.Format.SerDe), javaMap(storage.Format.Properties), javaList(storage.Buckets.Columns),
		sortOrder(storage.Buckets), javaList(skew.Columns), javaList(each(skew.Values, javaList)), skew.Directories)
}

func columnRecords(columns []catalog.Column) string {
	return javaList(each(columns, func(c catalog.Column) string {
		return fmt.Sprintf("FieldSchema(name:%s, type:%s, comment:%s)", c.Name, c.Type, orNull(escapeJava(c.Comment)))
	}))
}

// Status returns the lines of SHOW TABLE EXTENDED for a table or a partition with the given files.
func Status(subject Subject, files []catalog.File) []string {
	table, storage := subject.Table, subject.storage()
	keys := ""
	if len(table.PartitionKeys) > 0 {
		keys = thriftStruct("partition_columns", table.PartitionKeys)
	}
	var total, largest, smallest int64
	for i, file := range files {
		if total, largest = total+file.Size, max(largest, file.Size); i == 0 || file.Size < smallest {
			smallest = file.Size
		}
	}
	return []string{
		"tableName:" + table.Name, "owner:" + table.Owner, "location:" + orNull(subject.Location),
		"inputformat:" + orNull(storage.Format.InputFormat), "outputformat:" + orNull(storage.Format.OutputFormat),
		"columns:" + thriftStruct("columns", storage.Columns),
		fmt.Sprint("partitioned:", keys != ""), "partitionColumns:" + keys,
		fmt.Sprint("totalNumberFiles:", len(files)), fmt.Sprint("totalFileSize:", total),
		fmt.Sprint("maxFileSize:", largest), fmt.Sprint("minFileSize:", smallest), "",
	}
}

func thriftStruct(name string, columns []catalog.Column) string {
	fields := each(columns, func(c catalog.Column) string { return thriftType(c.Type) + " " + c.Name })
	return fmt.Sprintf("struct %s { %s}", name, strings.Join(fields, ", "))
}

func thriftType(t types.Type) string {
	switch t.Kind {
	case types.KindBoolean:
		return "bool"
	case types.KindTinyInt:
		return "byte"
	case types.KindSmallInt, types.KindInt, types.KindBigInt:
		return fmt.Sprint("i", t.Bits())
	case types.KindArray:
		return "list<" + thriftType(t.Elem()) + ">"
	case types.KindMap:
		return "map<" + thriftType(t.Key()) + "," + thriftType(t.Elem()) + ">"
	case types.KindStruct:
		return "struct<" + strings.Join(each(t.Fields, func(f types.Field) string { return f.Name + ":" + thriftType(f.Type) }), ",") + ">"
	default:
		return t.String()
	}
}

// Database describes a database whose folder a script would write as location.
func Database(database *catalog.Database, location string, extended bool) *Sheet {
	properties := ""
	if extended && len(database.Properties) > 0 {
		properties = javaMap(database.Properties)
	}
	return &Sheet{
		Headings: []string{"db_name", "comment", "location", "owner_name", "owner_type", "parameters"},
		Rows:     [][]string{{database.Name, database.Comment, location, database.Owner, database.OwnerKind, properties}},
	}
}

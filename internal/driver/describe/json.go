package describe

import (
	"encoding/json"
	"slices"
	"strings"

	"hivelite/internal/warehouse"
)

// This file has the forms that hive.ddl.output.format=json asks for.

// object returns {"key":[items]}. The items hold only strings, which always encode.
func object[T any](key string, items []T) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(map[string][]T{key: append([]T{}, items...)})
	return strings.TrimSuffix(text.String(), "\n")
}

// NamesJSON lists names under a key.
func NamesJSON(key string, names []string) string { return object(key, names) }

// TableJSON describes the columns of a table or a partition.
func TableJSON(subject Subject, padded bool) *Sheet {
	type column struct {
		Name    string `json:"name"`
		Type    string `json:"type"`
		Comment string `json:"comment,omitempty"`
	}
	var columns []column
	for _, c := range slices.Concat(subject.storage().Columns, subject.Table.PartitionKeys) {
		columns = append(columns, column{c.Name, c.Type.String(), c.Comment})
	}
	sheet := newSheet(padded)
	sheet.line(object("columns", columns))
	return sheet
}

// PartitionsJSON lists partitions, which are given by their key=value names.
func PartitionsJSON(names []string) string {
	type value struct {
		Name  string `json:"columnName"`
		Value string `json:"columnValue"`
	}
	type partition struct {
		Name   string  `json:"name"`
		Values []value `json:"values"`
	}
	partitions := make([]partition, len(names))
	for i, name := range names {
		var values []value
		for folder := range strings.SplitSeq(name, "/") {
			key, text, _ := warehouse.ParsePartitionFolder(folder)
			values = append(values, value{key, text})
		}
		partitions[i] = partition{strings.Join(each(values, func(v value) string { return v.Name + "='" + v.Value + "'" }), ","), values}
	}
	return object("partitions", partitions)
}

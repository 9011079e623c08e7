package writes

import (
	"fmt"
	"strings"
)

// format is all that decides how files are read. Codecs are no part of it, since a file names its own.
type format struct {
	storedAs string
	csv      bool
	// These are of delimited text and of the files that hold it. The separator is \001 if it is empty.
	separator, nullMark string
	escaped             bool
	// These are lines in each file, and properties of the table.
	header, footer int
}

const (
	textFile     = "textfile"
	jsonFile     = "jsonfile"
	sequenceFile = "sequencefile"
	rcFile       = "rcfile"
	parquet      = "parquet"
	orc          = "orc"
	avro         = "avro"
)

// plainFormats need nothing but STORED AS.
var plainFormats = []format{
	{storedAs: textFile}, {storedAs: jsonFile}, {storedAs: sequenceFile}, {storedAs: rcFile},
	{storedAs: parquet}, {storedAs: parquet}, {storedAs: orc}, {storedAs: orc}, {storedAs: avro},
}

var formats = append([]format{
	{storedAs: textFile, separator: ",", header: 1},
	{storedAs: textFile, separator: "\t", nullMark: "NA"},
	{storedAs: textFile, separator: "|", escaped: true, header: 2, footer: 1},
	{storedAs: sequenceFile, separator: ",", escaped: true},
	{storedAs: textFile, csv: true},
	{storedAs: textFile, csv: true, header: 1},
}, plainFormats...)

func (f format) clause() string {
	var row string
	switch {
	case f.csv:
		row = "row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde' "
	case f.separator != "":
		row = "row format delimited fields terminated by " + sqlString(f.separator) + " " +
			when(f.escaped, `escaped by '\\' `) + when(f.nullMark != "", "null defined as "+sqlString(f.nullMark)+" ")
	}
	return row + "stored as " + f.storedAs
}

func (f format) properties() (list []string) {
	if f.header > 0 {
		list = append(list, fmt.Sprintf("'skip.header.line.count'='%d'", f.header))
	}
	if f.footer > 0 {
		list = append(list, fmt.Sprintf("'skip.footer.line.count'='%d'", f.footer))
	}
	return list
}

// byName reports whether a file's columns are found by their names, rather than by their positions.
func (f format) byName() bool { return f.typed() || f.storedAs == jsonFile }

// typed reports whether a file names its columns' types.
func (f format) typed() bool { return f.storedAs == parquet || f.storedAs == orc || f.storedAs == avro }

// declared returns the type that a column has, once it was declared as k.
func (f format) declared(k kind) kind {
	switch {
	case f.csv:
		return text
	case f.storedAs == avro && k == tinyint:
		return integer
	default:
		return k
	}
}

// stored returns what reads back after a value is written, or false if writing it must be refused.
func (f format) stored(k kind, v value) (value, bool) {
	switch {
	case f.csv && v == null:
		return `""`, true
	case f.csv || v == null:
		return v, true
	case f.storedAs == avro && k == timestamp && len(v) > len(`"2000-01-01 00:00:00.000"`):
		return v[:len(`"2000-01-01 00:00:00.000`)] + `"`, true
	case k == date && v == `"1582-10-10"`: // RCFile counts as Hive 2 does, whose calendar has no such day
		return v, f.storedAs != rcFile
	case f.storedAs == rcFile:
		return v, v != `""` || k == text
	case f.byName() || f.escaped || k != text && k != shortText:
		return v, true
	default:
		return v, !strings.ContainsAny(v.text(), f.fieldEnd()+when(f.storedAs == textFile, "\n"))
	}
}

func (f format) holds(k kind, v value) bool {
	_, ok := f.stored(k, v)
	return ok
}

func (f format) fieldEnd() string {
	if f.separator == "" {
		return "\x01"
	}
	return f.separator
}

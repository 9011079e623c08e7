// Package render prints the rows of a result.
//
// The formats for programs (tsv, csv, json and markdown) encode rows on all workers at once, and
// hold only a bounded amount while they wait to write in order. The formats for people (table and
// vertical) see the rows one piece after another.
package render

import (
	"io"
	"slices"
	"strings"

	"hivelite/internal/diag"
	"hivelite/internal/flow"
	"hivelite/internal/types"
)

// Format is a way to print rows.
type Format string

// The formats. TSV is what Hive's command line prints; TSV2 and CSV2 are Beeline's.
const (
	Table    Format = "table"
	TSV      Format = "tsv"
	CSV      Format = "csv"
	JSON     Format = "json"
	Vertical Format = "vertical"
	Markdown Format = "markdown"
	TSV2     Format = "tsv2"
	CSV2     Format = "csv2"
)

// FormatNames returns the name of each format.
func FormatNames() []string {
	var names []string
	for _, f := range []Format{Table, TSV, CSV, JSON, Vertical, Markdown, TSV2, CSV2} {
		names = append(names, string(f))
	}
	return names
}

// ParseFormat returns the format of a name in any letter case.
func ParseFormat(name string) (Format, error) {
	if lower := strings.ToLower(name); slices.Contains(FormatNames(), lower) {
		return Format(lower), nil
	}
	return "", diag.Errorf(diag.Semantic, "%q is not an output format; they are %s", name, strings.Join(FormatNames(), ", "))
}

// Options say how to print one result.
type Options struct {
	Format Format
	// Header makes the tab- and comma-separated formats begin with the names of the columns.
	Header bool
	// Width is the columns of the screen that a table must fit in, or 0 for no limit.
	Width int
	// MaxRows is the most rows that Table and Vertical show, or 0 for all.
	MaxRows int
	// Wrap makes a table wrap long values however many rows it has.
	Wrap  bool
	Color bool
}

// NewSink returns a sink that prints rows to w.
func NewSink(w io.Writer, columns []types.Field, options Options) flow.Sink {
	if options.Format != TSV && options.Format != TSV2 && options.Format != CSV2 {
		columns = withoutTableName(columns)
	}
	switch options.Format {
	case Table:
		return newPagedSink(w, columns, options, printTable)
	case Vertical:
		return newPagedSink(w, columns, options, printRecords)
	case JSON:
		return newLineSink(w, columns, jsonLayout(columns))
	case Markdown:
		return newLineSink(w, columns, markdownLayout(columns))
	default:
		return newLineSink(w, columns, separatedLayout(columns, options))
	}
}

// withoutTableName drops the "t." that SELECT * puts before each name, unless it tells columns apart.
func withoutTableName(columns []types.Field) []types.Field {
	short, seen := slices.Clone(columns), map[string]bool{}
	for i, column := range columns {
		if _, name, ok := strings.Cut(column.Name, "."); ok {
			short[i].Name = name
		}
		if seen[short[i].Name] {
			return columns
		}
		seen[short[i].Name] = true
	}
	return short
}

// Package orc reads and writes ORC files, straight from and to vectors.
//
//	file    "ORC"  stripe ...  stripe statistics  footer  postscript  postscript's size (1 byte)
//	stripe  a row index for each column  the streams of each column  stripe footer
//	stream  chunk ..., or in a file with no compression just its bytes
//	chunk   size << 1 | not compressed (3 bytes, little-endian)  that many bytes
//
// The postscript is a protocol buffer. So are the footers, the statistics and the row indexes, which
// are compressed as streams are. Each part of a nested type is a column, numbered in pre-order from
// the row's struct. A column keeps a bit for each of its values in a PRESENT stream, unless none is
// NULL; its other streams, and the columns below it, have nothing for a NULL.
//
// A row index has the statistics of each group of rows, and where that group starts in each stream.
package orc

import (
	"slices"
	"strings"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/types"
)

const magic = "ORC"

type orcFormat struct {
	schema serde.Schema
	// byPosition matches the table's columns with a file's by their order, even if the file has names.
	byPosition bool
	// proleptic takes a file that names no calendar for Gregorian throughout, as those of Hive 3.1 are.
	proleptic bool
}

// New returns the ORC format for a schema.
func New(schema serde.Schema) (serde.Format, error) {
	if err := binfile.CheckColumns("ORC", schema.Columns); err != nil {
		return nil, err
	}
	byPosition := strings.EqualFold(schema.Properties["orc.force.positional.evolution"], "true")
	proleptic := strings.EqualFold(schema.Properties["orc.proleptic.gregorian.default"], "true")
	return &orcFormat{schema: schema, byPosition: byPosition, proleptic: proleptic}, nil
}

// Check implements serde.Format.
func (*orcFormat) Check(file serde.File) error {
	if file.Size == 0 {
		return nil
	}
	_, err := readTail(file, new(source))
	return err
}

// ColumnOfInstants returns the name of a column of a file that holds instants, which are never written, or "".
func ColumnOfInstants(file serde.File) (string, error) {
	t, err := readTail(file, new(source))
	if err != nil {
		return "", err
	}
	if at := slices.IndexFunc(t.root.children, (*node).holdsInstants); at >= 0 {
		return t.root.names[at], nil
	}
	return "", nil
}

func (n *node) holdsInstants() bool {
	return n.orcKind == instantKind || slices.ContainsFunc(n.children, (*node).holdsInstants)
}

// Columns returns the columns of a file, with the Hive types that hold their values.
func Columns(file serde.File) ([]types.Field, error) {
	t, err := readTail(file, new(source))
	if err != nil {
		return nil, err
	}
	row, err := t.root.hiveType()
	return row.Fields, err
}

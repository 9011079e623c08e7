package plan

import (
	"hivelite/internal/catalog"
	"hivelite/internal/vector"
)

// Scan reads a table's files, in order.
type Scan struct {
	Table *catalog.Table
	// Sources[i] says where Out[i] comes from.
	Out     []Column
	Sources []Source
	// Parts are the partitions that pruning kept, or the one folder of a table that has none.
	Parts []Part
	// Keys has a row for each of Parts, and a column for each of the table's partition keys.
	Keys *vector.Batch
	// Predicates hold for every row that the query keeps. They may be used to skip rows.
	Predicates []Predicate
	// KeyFilters name columns whose rows are of no use unless they match a key of a join's right side.
	KeyFilters []KeyFilter
	// RowsPerFile is the n of TABLESAMPLE(n ROWS), or NoLimit.
	RowsPerFile int64
	// Pruning says for EXPLAIN which partitions and buckets were kept.
	Pruning []string
}

// SourceKind says what a scan's column is.
type SourceKind uint8

// The sources of a scan's columns.
const (
	// DataColumn is column Index of the table. In a Part with fewer columns it is NULL, and in one
	// where it has another type it is cast.
	DataColumn SourceKind = iota
	// PartitionKey is partition key Index.
	PartitionKey
	// FileName is INPUT__FILE__NAME.
	FileName
	// FileOffset is BLOCK__OFFSET__INSIDE__FILE.
	FileOffset
	// PiecePlace and RowInPiece tell a row from all others of its scan. The first is the Place of its file plus
	// the byte at which the scan began to read, and the second counts the rows from there.
	PiecePlace
	RowInPiece
	// Line is INPUT__LINE, the text of the line that a row was read from.
	Line
)

// Source says where a scan's column comes from.
type Source struct {
	Kind  SourceKind
	Index int
}

// Part is some files that are kept in one way.
type Part struct {
	Storage *catalog.Storage
	Files   []FileRange
}

// FileRange is the rows of a file that start before byte End.
type FileRange struct {
	catalog.File
	End int64
	// Place is the size of the scan's files before this one.
	Place int64
}

// KeyFilter ties the scan's column Column to Join.Keys[Key]. The scan is within Join.Left, so the
// right side's keys are known before it starts, and can rule out partitions, blocks and rows.
type KeyFilter struct {
	Join   *Join
	Key    int
	Column Column
}

// PredicateOp is the test that a Predicate makes.
type PredicateOp uint8

// The tests that can be made on a block's statistics.
const (
	OneOf PredicateOp = iota
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	IsNull
	IsNotNull
)

// Predicate tests a data column, by its position in the table, against constants of its own type.
type Predicate struct {
	Column int
	Op     PredicateOp
	Values *vector.Vector // none NULL; several only for OneOf; nil for the tests of NULL
}

// Columns implements Node.
func (n *Scan) Columns() []Column { return n.Out }

// Inputs implements Node.
func (*Scan) Inputs() []*Node { return nil }

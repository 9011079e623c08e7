package plan

import "hivelite/internal/catalog"

// Changes is what an UPDATE, a DELETE or a MERGE does to rows that a table has. Its rows are the
// PiecePlace and RowInPiece of such a row, by which they are sorted; then the number of the row's edit, or
// NoEdit; then a new value for each of Columns.
type Changes struct {
	Table *catalog.Table
	// Scan is the one that the changed rows come from.
	Scan *Scan
	// Columns are the positions in the table of the columns that any edit sets.
	Columns []int
	Edits   []Edit
}

// The positions of the columns in the rows of Changes.
const (
	ChangedPiece = iota
	ChangedRow
	ChangeEdit
	ChangeValues
)

// NoEdit marks a row that a MERGE matches, but leaves as it is.
const NoEdit = -1

// Edit deletes a row, or sets some of its columns.
type Edit struct {
	Drop bool
	Sets []int // positions in Changes.Columns
}

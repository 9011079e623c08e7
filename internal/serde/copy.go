package serde

import (
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Copier is a Format that can carry rows from file to file as they are stored, whatever the schema makes of them.
type Copier interface {
	NewCopy() Copy
}

// Copy carries the rows of some files into new ones. A row travels as parts, which are the format's
// own affair: a line of text, the cells of an RCFile. Admit every file before any other call; the
// others are safe for concurrent use.
type Copy interface {
	// Admit looks at a file that is not empty. It returns what of the file the new ones would lack,
	// in words that follow "would lose", or "".
	Admit(file File) (lost string, err error)
	// Parts returns the types of a row's parts.
	Parts() []types.Type
	// Bare reports whether the files hold nothing but rows, so that one without rows is of no use.
	Bare() bool
	// NewReader returns a reader of the scan's columns and then the parts. The scan asks for no other columns.
	NewReader(scan Scan) (Reader, error)
	// NewWriter returns a writer of rows that are their parts.
	NewWriter(options WriteOptions) (Writer, error)
	// NewSetter returns a setter of one of the schema's columns, for one goroutine.
	NewSetter(column int, options WriteOptions) (Setter, error)
}

// Setter gives a column of one row of parts the value in row i of values, and leaves the rest of the row as it is.
type Setter func(parts []*vector.Vector, row int, values *vector.Vector, i int) error

// ReaderFunc is a Reader.
type ReaderFunc func(file File, start, end int64, emit func(*vector.Batch) error) error

// Read implements Reader.
func (f ReaderFunc) Read(file File, start, end int64, emit func(*vector.Batch) error) error {
	return f(file, start, end, emit)
}

// Package serde is the contract that every file format meets. Each format is a package below this
// one, and package formats picks one for a table.
package serde

import (
	"io"
	"time"

	"hivelite/internal/flow"
	"hivelite/internal/plan"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Schema is what a format is told of the table or partition whose files it handles.
type Schema struct {
	Columns []types.Field
	// Properties are the SerDe's and the table's together.
	Properties map[string]string
	// Zone is the machine's time zone, for formats that keep timestamps as instants.
	Zone *time.Location
}

// Format reads and writes the files of one Schema. Its constructor, which is cheap, refuses
// properties and column types that it cannot honour. It is safe for concurrent use.
type Format interface {
	// NewReader returns a reader for one goroutine.
	NewReader(scan Scan) (Reader, error)
	// NewWriter returns a writer for one statement, or an error if the format is read-only.
	NewWriter(options WriteOptions) (Writer, error)
	// Check refuses a file that is plainly in another format.
	Check(file File) error
}

// Scan says what to read.
type Scan struct {
	// Columns are positions in the schema, in the order wanted. With none, only rows are counted.
	Columns []int
	// Predicates hold for every row that the query keeps. A reader may use them to skip rows.
	Predicates []plan.Predicate
	// BatchRows is the most rows to put in one batch.
	BatchRows  int
	Thresholds flow.Thresholds
	// Numbered is set if a row is known by its number in its piece. A range of a file must then have the same
	// rows whichever columns are read.
	Numbered bool
	// Offsets asks for one more column, of type bigint, with the byte at which each row or its block starts.
	Offsets bool
	// Lines asks a text file for one more column, after that, with each row's line as the file has it.
	Lines bool
	// Report is told of values that were read as NULL because they did not fit. Readers call it from
	// their own goroutines, at most a few times for each piece.
	Report func(Flaw)
}

// Flaw is some values in one piece that did not fit their columns, all for one reason.
type Flaw struct {
	File   string
	Offset int64 // of the first such row's line, counted after decompression; -1 in a format with no lines
	Count  int64
	What   string // completes "3 ...", such as "lines that do not match input.regex were read as NULL"
	Cause  string // the likely reason, if one is known
	Hint   string // the clause that would mend it
}

// File is an open data file.
type File struct {
	Name string // its location, which also tells files apart in caches and gives the extension
	Size int64
	Data io.ReaderAt
}

// Reader decodes pieces of files, reusing its buffers from one to the next.
type Reader interface {
	// Read lends emit, in order, the rows of those lines or blocks that start at a byte from start up
	// to end. Ranges that tile a file therefore give each row once. A file that cannot be split starts
	// at byte 0 as a whole. An error from emit is returned as it is; the caller adds the file's name to any other.
	Read(file File, start, end int64, emit func(*vector.Batch) error) error
}

// WriteOptions are the settings that bear on writing.
type WriteOptions struct {
	// Setting returns a setting of the connection, such as "parquet.compression", or "".
	Setting func(key string) string
	// Lossy allows values that would not read back, such as a separator in a text field.
	Lossy      bool
	Thresholds flow.Thresholds
}

// Writer makes files in two steps, so that even one file is written on all cores: encoders turn
// rows into blocks side by side, and a framer puts the blocks into a file in order.
type Writer interface {
	// Extension ends the name of each file, such as ".gz"; it is usually empty.
	Extension() string
	// BlockBytes is about how many bytes of rows in memory make a good block. It is 0 if blocks of
	// any size are as good, as for plain text.
	BlockBytes() int
	// NewEncoder returns an encoder for one goroutine.
	NewEncoder() Encoder
	// NewFramer returns the state of one new file. There may be thousands at once.
	NewFramer() Framer
}

// Block is some rows in encoded form: lines of text, a row group, a stripe.
type Block struct {
	Data []byte
	Rows int
	// Index is what the format's Framer needs to know of the block, in the format's own encoding.
	Index []byte
}

// Encoder encodes blocks, reusing its buffers from one to the next.
type Encoder interface {
	// Encode fills block with the rows of batches, reusing the memory that block already has.
	Encode(batches []*vector.Batch, block *Block) error
}

// Framer writes what surrounds the blocks of one file. Each call's w goes on where the last left off.
type Framer interface {
	// Append writes a block, after the header if it is the first.
	Append(w io.Writer, block *Block) error
	// Finish writes the footer. A file may have no blocks.
	Finish(w io.Writer) error
}

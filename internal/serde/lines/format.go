// Package lines reads and writes text files that keep one row in each record, and leaves what a record
// means to a RowFormat.
//
//	file   = [byte-order mark] { header record } { record } { footer record }
//	record = line, or several lines where the row format quotes line breaks
//	line   = bytes, ended by LF, CR LF, CR or the end of the file
//
// A file whose name ends as a codec's do is compressed as a whole, and is parsed by one goroutine.
package lines

import (
	"strconv"
	"strings"

	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/vector"
)

// RowFormat says how one row is kept in one record. It is safe for concurrent use.
type RowFormat interface {
	// NewDecoder returns a decoder for one goroutine, of the columns that a scan names.
	NewDecoder(columns []int) (Decoder, error)
	// NewEncoder returns an encoder for one goroutine, or an error if the format is read-only.
	NewEncoder(rules WriteRules) (Encoder, error)
	// NewSplicer returns a splicer of one column, for one goroutine.
	NewSplicer(column int, rules WriteRules) (Splicer, error)
	// Heading returns a record that names the columns, or nothing if the format has no such record.
	Heading() []byte
}

// Records are ranges of Data, in rising order, that do not overlap. They hold UTF-8.
type Records struct {
	Data  []byte
	Spans []vector.Span
	// First is set if these are the first rows of their file.
	First bool
	// Header is then the last line that was skipped before them, if any.
	Header []byte
}

// At returns record i.
func (r Records) At(i int) []byte {
	s := r.Spans[i]
	return r.Data[s.Off : s.Off+s.Len]
}

// Decoder turns records into rows.
type Decoder interface {
	// Decode returns a row for each of at least one record, and notes in flaws what did not fit. The
	// batch may point into the records, and is on loan until the next call. An error that is the fault
	// of one record is a *RecordError.
	Decode(records Records, flaws *Flaws) (*vector.Batch, error)
}

// RecordError is a record that cannot be read at all.
type RecordError struct {
	Row int // among the records that were being decoded
	Err error
}

func (e *RecordError) Error() string { return e.Err.Error() }

func (e *RecordError) Unwrap() error { return e.Err }

// WriteRules say which values an encoder lets pass.
type WriteRules struct {
	// Lossy allows values that would not read back.
	Lossy bool
	// Framed is set where the file keeps the length of each record, so that a line break in one does no harm.
	Framed bool
}

// Encoder turns rows into records.
type Encoder interface {
	// EncodeLines appends to lines a record and an LF for each row of batch.
	EncodeLines(batch *vector.Batch, lines *serde.Lines) error
}

// The properties that say how many records at each end of a file hold no row.
const (
	HeaderProperty = "skip.header.line.count"
	FooterProperty = "skip.footer.line.count"
)

// Format is a serde.Format for text files.
type Format struct {
	rows           RowFormat
	quoting        Quoting // or nil
	charset        textEncoding
	header, footer int
}

// New returns the format of text files whose records are in the given row format.
func New(rows RowFormat, schema serde.Schema) (*Format, error) {
	f := &Format{}
	f.quoting, _ = rows.(Quoting)
	var err error
	if f.charset, err = encodingOf(schema.Properties); err != nil {
		return nil, err
	}
	f.rows = f.charset.wrap(rows)
	if f.header, err = lineCount(schema.Properties, HeaderProperty); err != nil {
		return nil, err
	}
	if f.footer, err = lineCount(schema.Properties, FooterProperty); err != nil {
		return nil, err
	}
	const delimiterProperty = "textinputformat.record.delimiter"
	if d := schema.Properties[delimiterProperty]; strings.Trim(d, "\r\n") != "" || len(d) > 2 || d == "\n\n" {
		return nil, diag.Errorf(diag.Unsupported, "%s is not supported: rows end at line breaks", delimiterProperty)
	}
	return f, nil
}

func lineCount(properties map[string]string, key string) (int, error) {
	text, ok := properties[key]
	if !ok {
		return 0, nil
	}
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 32)
	if err != nil || n < 0 {
		return 0, diag.Errorf(diag.Semantic, "%s must be a number of lines, not '%s'", key, text)
	}
	return int(n), nil
}

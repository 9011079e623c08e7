package lines

import (
	"errors"
	"fmt"
	"io"
	"sort"

	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/serde/codec"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

type reader struct {
	format  *Format
	scan    serde.Scan
	decoder Decoder
	scanner scanner
	flaws   Flaws
	header  []byte

	// extended is the decoder's batch and any columns that the scan asks for besides.
	extended       vector.Batch
	offsets, lines *vector.Vector
}

// NewReader implements serde.Format.
func (f *Format) NewReader(scan serde.Scan) (serde.Reader, error) {
	decoder, err := f.rows.NewDecoder(scan.Columns)
	if err != nil {
		return nil, err
	}
	if scan.BatchRows <= 0 {
		scan.BatchRows = vector.BatchRows
	}
	return &reader{format: f, scan: scan, decoder: decoder, offsets: vector.New(types.BigInt), lines: vector.New(types.String)}, nil
}

func (r *reader) Read(file serde.File, start, end int64, emit func(*vector.Batch) error) error {
	if start >= min(end, file.Size) {
		return nil
	}
	r.flaws = Flaws{skipped: r.format.header}
	if codec.ByExtension(file.Name) != codec.None || r.format.charset.wide {
		if start > 0 {
			return nil
		}
		check := checkStored
		if r.format.charset.wide { // whose text, once decoded, no longer shows what it was
			check = r.format.Check
		}
		if err := check(file); err != nil {
			return err
		}
		text := r.format.stream(file)
		if file.Size >= r.scan.Thresholds.Of(aheadFileBytes) {
			ahead := readAhead(text)
			defer ahead.close()
			text = ahead
		}
		r.scanner.open(text, 0, noEnd, r.format.quoting)
		end = noEnd
	} else {
		from, err := r.seek(file, start, end)
		if err != nil || from >= end {
			return err
		}
		r.scanner.open(section(file, from), from, min(end, file.Size), r.format.quoting)
	}
	// A query that stops early has still used the rows that it got.
	defer r.flaws.Report(file.Name, r.scan.Report)
	return r.readRecords(file, start, end, emit)
}

// stream returns the text of a file from its start.
func (f *Format) stream(file serde.File) io.Reader {
	text := section(file, 0)
	if c := codec.ByExtension(file.Name); c != codec.None {
		text = c.NewReader(text)
	}
	return f.charset.narrow(text)
}

// seek returns the start of a record that is not after the first one from start on. That is 0 for the
// first piece, and else is past the header.
func (r *reader) seek(file serde.File, start, end int64) (int64, error) {
	if start == 0 {
		return 0, nil
	}
	s := &r.scanner
	s.open(section(file, 0), 0, 0, r.format.quoting)
	if err := s.skip(r.format.header); err != nil {
		return 0, err
	}
	body := s.position()
	if start <= body {
		return body, nil
	}
	line, err := r.lineFrom(file, start, end)
	if err != nil || line >= end || r.format.quoting == nil {
		return line, err
	}
	return r.recordBefore(file, line, body)
}

// lineFrom returns the start of the first line from start on, which is not 0, or end if that is sooner.
func (r *reader) lineFrom(file serde.File, start, end int64) (int64, error) {
	s := &r.scanner
	for s.open(section(file, start-1), start-1, start, nil); len(s.records) == 0; {
		if s.eof || s.base+int64(len(s.buf)) > end {
			return end, nil
		}
		if err := s.advance(); err != nil {
			return 0, err
		}
	}
	s.records = s.records[1:]
	return min(s.position(), end), nil
}

func (r *reader) readRecords(file serde.File, start, end int64, emit func(*vector.Batch) error) error {
	s := &r.scanner
	if err := s.advance(); err != nil {
		return err
	}
	if start == 0 {
		if err := checkText(file, s.buf); err != nil {
			return err
		}
		r.flaws.checkWide(s.buf)
		if err := r.skipHeader(); err != nil {
			return err
		}
	}
	for first := start == 0; ; {
		before := func(offset int64) int {
			return sort.Search(len(s.records), func(i int) bool { return s.offset(s.records[i]) >= offset })
		}
		s.records = s.records[before(start):]
		// A record is a row only once the footer's worth of records has been seen after it.
		ready := min(before(end), max(len(s.records)-r.format.footer, 0))
		if ready > 0 {
			if err := r.decode(file, s.records[:ready], first, emit); err != nil {
				return err
			}
			s.records, first = s.records[ready:], false
		}
		if s.eof || s.position() >= end {
			return nil
		}
		if err := s.advance(); err != nil {
			return err
		}
	}
}

// skipHeader takes the header, and keeps a copy of its last line.
func (r *reader) skipHeader() error {
	s := &r.scanner
	if r.header = r.header[:0]; r.format.header == 0 {
		return nil
	}
	err := s.skip(r.format.header - 1)
	for err == nil && len(s.records) == 0 && !s.eof {
		err = s.advance()
	}
	if len(s.records) > 0 {
		r.header, s.records = append(r.header, s.bytes(s.records[0])...), s.records[1:]
	}
	return err
}

// decode emits the rows of some records in the scanner's buffer, in batches of about equal length.
func (r *reader) decode(file serde.File, spans []vector.Span, first bool, emit func(*vector.Batch) error) error {
	s := &r.scanner
	for batches := (len(spans)-1)/r.scan.BatchRows + 1; batches > 0; batches-- {
		n := (len(spans)-1)/batches + 1
		records := Records{Data: s.buf, Spans: spans[:n], First: first, Header: r.header}
		if r.scan.Offsets {
			r.offsets.Reset(n)
			for i, record := range records.Spans {
				r.offsets.Ints[i] = s.offset(record)
			}
		}
		spans[0] = s.text(spans[0])
		r.flaws.Begin(records, s.base)
		if !s.ascii && r.format.charset.isUTF8() {
			r.flaws.checkUTF8(records)
		}
		batch, err := r.decoder.Decode(records, &r.flaws)
		if err != nil {
			return r.locate(err, file, records)
		}
		if err := emit(r.extend(batch, records)); err != nil {
			return err
		}
		spans, first = spans[n:], false
	}
	return nil
}

func (r *reader) extend(batch *vector.Batch, records Records) *vector.Batch {
	columns := r.extended.Columns[:0]
	columns = append(columns, batch.Columns...)
	if r.scan.Offsets {
		columns = append(columns, r.offsets)
	}
	if r.scan.Lines {
		r.lines.ResetOver(batch.Len, records.Data)
		copy(r.lines.Spans, records.Spans)
		columns = append(columns, r.lines)
	}
	r.extended = vector.Batch{Len: batch.Len, Columns: columns}
	return &r.extended
}

// locate adds to the error of a record its line, and the file's encoding if that is the likely cause.
func (r *reader) locate(err error, file serde.File, records Records) error {
	bad, ok := errors.AsType[*RecordError](err)
	if !ok {
		return err
	}
	line, lineErr := lineAt(r.format.stream(file), r.scanner.offset(records.Spans[bad.Row]))
	if lineErr != nil {
		return err
	}
	located := diag.From(fmt.Errorf("line %d: %w", line, bad.Err), diag.Execution)
	if wide := r.flaws.found[wrongEncoding]; wide.Count > 0 {
		return located.WithHint("%s; %s", wide.Cause, wide.Hint)
	}
	return located
}

// LineAt returns the number, from 1, of the line that a serde.Flaw's Offset is in.
func LineAt(file serde.File, offset int64) (int64, error) {
	return lineAt(new(Format).stream(file), offset)
}

func lineAt(text io.Reader, offset int64) (int64, error) {
	var s scanner
	line := int64(0)
	for s.open(text, 0, offset, nil); !s.eof && s.position() <= offset; s.records = nil {
		if err := s.advance(); err != nil {
			return 0, err
		}
		line += int64(sort.Search(len(s.records), func(i int) bool { return s.offset(s.records[i]) > offset }))
	}
	return line, nil
}

package lines

import (
	"bytes"
	"cmp"

	"hivelite/internal/serde"
	"hivelite/internal/serde/codec"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// textCopy is a serde.Copy whose one part is a record with its line break.
type textCopy struct {
	format *Format
	// header and footer are the first that any file had, other than those that a writer makes up. header
	// includes a byte-order mark.
	header, footer string
}

// NewCopy implements serde.Copier.
func (f *Format) NewCopy() serde.Copy { return &textCopy{format: f} }

func (c *textCopy) Admit(file serde.File) (lost string, err error) {
	f := c.format
	if f.charset.wide {
		return "", f.charset.errReadOnly()
	}
	var s scanner
	s.open(f.stream(file), 0, 0, f.quoting)
	if err := s.advance(); err != nil {
		return "", err
	}
	var flaws Flaws
	if flaws.checkWide(s.buf); flaws.has(wrongEncoding) {
		lost = "text in UTF-16, which is not the table's encoding"
	}
	header, footer, err := f.margins(&s)
	if err != nil {
		return "", err
	}
	if header == string(f.ownHeader()) {
		header = ""
	}
	if footer == string(f.ownFooter()) {
		footer = ""
	}
	c.header, c.footer = cmp.Or(c.header, header), cmp.Or(c.footer, footer)
	switch {
	case header != "" && wording(header) != wording(c.header):
		lost = "its header, which is not that of the other files"
	case footer != "" && wording(footer) != wording(c.footer):
		lost = "its footer, which is not that of the other files"
	}
	return lost, nil
}

// wording returns some lines without what only tells of the program that wrote them.
func wording(text string) string {
	return string(bytes.ReplaceAll(bytes.TrimPrefix([]byte(text), []byte(byteOrderMark)), []byte("\r\n"), []byte("\n")))
}

// margins returns what a file has before and after its rows. Lines that it is too short for are blank.
func (f *Format) margins(s *scanner) (header, footer string, err error) {
	var text []byte
	if bytes.HasPrefix(s.buf, []byte(byteOrderMark)) {
		text = append(text, byteOrderMark...)
	}
	s.goal = noEnd
	for range f.header {
		for len(s.records) == 0 && !s.eof {
			if err := s.advance(); err != nil {
				return "", "", err
			}
		}
		text = s.takeRecord(text)
	}
	header, text = string(text), nil
	for f.footer > 0 {
		if s.records = s.records[max(len(s.records)-f.footer, 0):]; s.eof {
			break
		}
		if err := s.advance(); err != nil {
			return "", "", err
		}
	}
	for range f.footer {
		text = s.takeRecord(text)
	}
	return header, string(text), nil
}

// takeRecord appends the next record and its line break, or a blank line if there is none.
func (s *scanner) takeRecord(dst []byte) []byte {
	if len(s.records) == 0 {
		return append(dst, '\n')
	}
	record := withBreak(s.buf, s.text(s.records[0]))
	s.records = s.records[1:]
	return appendLine(dst, s.buf[record.Off:][:record.Len])
}

// withBreak extends a record over the line break that follows it in data, if one does.
func withBreak(data []byte, record vector.Span) vector.Span {
	for _, b := range []byte("\r\n") {
		if end := int(record.Off + record.Len); end < len(data) && data[end] == b {
			record.Len++
		}
	}
	return record
}

// cutBreak is the reverse of withBreak.
func cutBreak(line []byte) (record, lineBreak []byte) {
	record = bytes.TrimSuffix(bytes.TrimSuffix(line, []byte{'\n'}), []byte{'\r'})
	return record, line[len(record):]
}

// appendLine appends a line, and an LF if it was the last of its file and has no line break.
func appendLine(dst, line []byte) []byte {
	if _, lineBreak := cutBreak(line); len(lineBreak) == 0 {
		return append(append(dst, line...), '\n')
	}
	return append(dst, line...)
}

func (*textCopy) Parts() []types.Type { return []types.Type{types.Binary} }

func (c *textCopy) Bare() bool { return wording(c.header) == "" && c.footer == "" }

func (c *textCopy) NewReader(scan serde.Scan) (serde.Reader, error) {
	scan.Lines = true
	reader, err := c.format.NewReader(scan)
	parts := vector.New(types.Binary)
	return serde.ReaderFunc(func(file serde.File, start, end int64, emit func(*vector.Batch) error) error {
		return reader.Read(file, start, end, func(batch *vector.Batch) error {
			records := batch.Columns[len(scan.Columns)]
			parts.ResetOver(batch.Len, records.Data)
			for row, record := range records.Spans {
				// The quote would take in whatever lines came to follow it.
				if quoting := c.format.quoting; quoting != nil && quoting.Opens(records.Bytes(row)) {
					return CannotKeep(records.Bytes(row), "it has a quote that is not closed")
				}
				parts.Spans[row] = withBreak(records.Data, record)
			}
			batch.Columns[len(scan.Columns)] = parts
			return emit(batch)
		})
	}), err
}

func (c *textCopy) NewWriter(options serde.WriteOptions) (serde.Writer, error) {
	compression, err := codec.ForOutput(options.Setting)
	if err != nil {
		return nil, err
	}
	header, footer := []byte(c.header), []byte(cmp.Or(c.footer, string(c.format.ownFooter())))
	if len(header) == 0 {
		header = c.format.ownHeader()
	}
	return newWriter(verbatim{c.format.rows}, WriteRules{}, compression, header, footer)
}

type verbatim struct{ RowFormat }

func (v verbatim) NewEncoder(WriteRules) (Encoder, error) { return v, nil }

func (verbatim) EncodeLines(batch *vector.Batch, out *serde.Lines) error {
	for row := range batch.Len {
		out.Data = appendLine(out.Data, batch.Columns[0].Bytes(row))
		out.Ends = append(out.Ends, uint32(len(out.Data)))
	}
	return nil
}

func (c *textCopy) NewSetter(column int, options serde.WriteOptions) (serde.Setter, error) {
	splice, err := c.format.rows.NewSplicer(column, WriteRules{Lossy: options.Lossy})
	var line []byte
	return func(parts []*vector.Vector, row int, values *vector.Vector, i int) (err error) {
		record, lineBreak := cutBreak(parts[0].Bytes(row))
		if line, err = splice(line[:0], record, values, i); err == nil {
			line = append(line, lineBreak...)
			parts[0].SetBytes(row, line)
		}
		return err
	}, err
}

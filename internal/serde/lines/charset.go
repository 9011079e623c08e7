package lines

import (
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"hivelite/internal/charset"
	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/vector"
)

const encodingProperty = "serialization.encoding"

// textEncoding is the encoding of a table's files. The zero value is UTF-8.
type textEncoding struct {
	name     string
	encoding encoding.Encoding
	// wide is set for UTF-16, where a line break is not one byte. Such a file is decoded as a stream
	// before it is cut into lines; any other after, so that it can be split.
	wide bool
}

func encodingOf(properties map[string]string) (textEncoding, error) {
	name := properties[encodingProperty]
	key := charset.Key(name)
	if key == "" || key == "utf8" {
		return textEncoding{}, nil
	}
	c := textEncoding{name: name, encoding: charset.Lookup(name), wide: strings.HasPrefix(key, "utf16")}
	if c.encoding == nil {
		return c, diag.Errorf(diag.Unsupported, "the %s '%s' is not supported", encodingProperty, name).
			WithHint("known are %s", charset.Known)
	}
	return c, nil
}

func (c textEncoding) isUTF8() bool { return c.encoding == nil }

func (c textEncoding) errReadOnly() error {
	return diag.Errorf(diag.Unsupported, "text in %s can be read but not written", c.name)
}

// narrow returns a stream in which line breaks are single bytes.
func (c textEncoding) narrow(text io.Reader) io.Reader {
	if !c.wide {
		return text
	}
	return transform.NewReader(text, c.encoding.NewDecoder())
}

func (c textEncoding) wrap(rows RowFormat) RowFormat {
	if c.isUTF8() {
		return rows
	}
	return transcoded{RowFormat: rows, charset: c}
}

// Transcoded returns a row format for records in the encoding that the properties name. It is for
// containers other than text files, which New takes care of.
func Transcoded(rows RowFormat, properties map[string]string) (RowFormat, error) {
	c, err := encodingOf(properties)
	c.wide = false
	return c.wrap(rows), err
}

type transcoded struct {
	RowFormat
	charset textEncoding
}

func (t transcoded) NewDecoder(columns []int) (Decoder, error) {
	decoder, err := t.RowFormat.NewDecoder(columns)
	if err != nil || t.charset.wide {
		return decoder, err
	}
	return &transcodingDecoder{inner: decoder, toUTF8: t.charset.encoding.NewDecoder()}, nil
}

func (t transcoded) NewEncoder(rules WriteRules) (Encoder, error) {
	if t.charset.wide {
		return nil, t.charset.errReadOnly()
	}
	encoder, err := t.RowFormat.NewEncoder(rules)
	return &transcodingEncoder{inner: encoder, charset: t.charset, lossy: rules.Lossy, fromUTF8: t.charset.encoding.NewEncoder()}, err
}

type transcodingDecoder struct {
	inner  Decoder
	toUTF8 *encoding.Decoder
	text   Records
}

func (d *transcodingDecoder) Decode(records Records, flaws *Flaws) (*vector.Batch, error) {
	data, spans := d.text.Data[:0], d.text.Spans[:0]
	for i := range records.Spans {
		at := len(data)
		var err error
		if data, _, err = transform.Append(d.toUTF8, data, records.At(i)); err != nil {
			return nil, &RecordError{Row: i, Err: err}
		}
		spans = append(spans, vector.Span{Off: uint32(at), Len: uint32(len(data) - at)})
	}
	d.text = Records{Data: data, Spans: spans, First: records.First, Header: records.Header}
	return d.inner.Decode(d.text, flaws)
}

type transcodingEncoder struct {
	inner    Encoder
	charset  textEncoding
	lossy    bool
	fromUTF8 *encoding.Encoder
	text     serde.Lines
}

func (e *transcodingEncoder) EncodeLines(batch *vector.Batch, lines *serde.Lines) error {
	e.text.Reset()
	if err := e.inner.EncodeLines(batch, &e.text); err != nil {
		return err
	}
	lines.Data = slices.Grow(lines.Data, len(e.text.Data))
	start := uint32(0)
	for _, end := range e.text.Ends {
		data, err := e.charset.appendEncoded(lines.Data, e.text.Data[start:end], e.fromUTF8, e.lossy)
		if err != nil {
			return err
		}
		lines.Data, lines.Ends, start = data, append(lines.Ends, uint32(len(data))), end
	}
	return nil
}

// appendEncoded appends text in the encoding. With lossy, a character that it lacks becomes a question mark.
func (c textEncoding) appendEncoded(dst, text []byte, fromUTF8 *encoding.Encoder, lossy bool) ([]byte, error) {
	for len(text) > 0 {
		data, n, err := transform.Append(fromUTF8, dst, text)
		if err != nil {
			character, size := utf8.DecodeRune(text[n:])
			if !lossy {
				return nil, diag.Errorf(diag.Execution, "%q cannot be written in the table's encoding, %s", character, c.name).
					WithHint("use a table in UTF-8, or %s", AllowLossy)
			}
			data, n = append(data, '?'), n+size
		}
		dst, text = data, text[n:]
	}
	return dst, nil
}

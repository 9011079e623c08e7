package lines

import (
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/vector"
)

const encodingProperty = "serialization.encoding"

// charset is the encoding of a table's files. The zero value is UTF-8.
type charset struct {
	name     string
	encoding encoding.Encoding
	// wide is set for UTF-16, where a line break is not one byte. Such a file is decoded as a stream
	// before it is cut into lines; any other after, so that it can be split.
	wide bool
}

func charsetOf(properties map[string]string) (charset, error) {
	c := charset{name: properties[encodingProperty]}
	key := charsetKey(c.name)
	switch key {
	case "", "utf8":
		return charset{}, nil
	case "utf16", "utf16be":
		c.encoding, c.wide = unicode.UTF16(unicode.BigEndian, unicode.UseBOM), true
	case "utf16le":
		c.encoding, c.wide = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), true
	case "latin1", "ascii", "usascii":
		c.encoding = charmap.ISO8859_1
	case "gbk", "gb2312":
		c.encoding = simplifiedchinese.GBK
	case "gb18030":
		c.encoding = simplifiedchinese.GB18030
	case "big5":
		c.encoding = traditionalchinese.Big5
	case "shiftjis", "sjis", "ms932", "windows31j":
		c.encoding = japanese.ShiftJIS
	case "eucjp":
		c.encoding = japanese.EUCJP
	case "euckr", "ms949":
		c.encoding = korean.EUCKR
	}
	for _, e := range charmap.All {
		if m, ok := e.(*charmap.Charmap); ok && m.DecodeByte('\n') == '\n' && charsetKey(m.String()) == key {
			c.encoding = m
		}
	}
	if c.encoding == nil {
		return c, diag.Errorf(diag.Unsupported, "the %s '%s' is not supported", encodingProperty, c.name).
			WithHint("known are UTF-8, UTF-16, ISO-8859-n, windows-125n, KOI8-R, GBK, GB18030, Big5, Shift_JIS, EUC-JP and EUC-KR")
	}
	return c, nil
}

// charsetKey reduces the spellings of one name, such as windows-1252 and Cp1252, to one.
func charsetKey(name string) string {
	key := strings.ToLower(name)
	for _, noise := range [...]string{" ", "-", "_", "codepage"} {
		key = strings.ReplaceAll(key, noise, "")
	}
	for _, prefix := range [...]string{"cp", "ibm"} {
		if number, ok := strings.CutPrefix(key, prefix); ok {
			return "windows" + number
		}
	}
	return key
}

func (c charset) isUTF8() bool { return c.encoding == nil }

func (c charset) errReadOnly() error {
	return diag.Errorf(diag.Unsupported, "text in %s can be read but not written", c.name)
}

// narrow returns a stream in which line breaks are single bytes.
func (c charset) narrow(text io.Reader) io.Reader {
	if !c.wide {
		return text
	}
	return transform.NewReader(text, c.encoding.NewDecoder())
}

func (c charset) wrap(rows RowFormat) RowFormat {
	if c.isUTF8() {
		return rows
	}
	return transcoded{RowFormat: rows, charset: c}
}

// Transcoded returns a row format for records in the encoding that the properties name. It is for
// containers other than text files, which New takes care of.
func Transcoded(rows RowFormat, properties map[string]string) (RowFormat, error) {
	c, err := charsetOf(properties)
	c.wide = false
	return c.wrap(rows), err
}

type transcoded struct {
	RowFormat
	charset charset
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
	return &transcodingEncoder{inner: encoder, name: t.charset.name, lossy: rules.Lossy, fromUTF8: t.charset.encoding.NewEncoder()}, err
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
	d.text = Records{Data: data, Spans: spans, First: records.First}
	return d.inner.Decode(d.text, flaws)
}

type transcodingEncoder struct {
	inner    Encoder
	name     string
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
		for rest := e.text.Data[start:end]; len(rest) > 0; {
			data, n, err := transform.Append(e.fromUTF8, lines.Data, rest)
			if err != nil {
				character, size := utf8.DecodeRune(rest[n:])
				if !e.lossy {
					return diag.Errorf(diag.Execution, "%q cannot be written in the table's encoding, %s", character, e.name).
						WithHint("use a table in UTF-8, or %s", AllowLossy)
				}
				data, n = append(data, '?'), n+size
			}
			lines.Data, rest = data, rest[n:]
		}
		lines.Ends, start = append(lines.Ends, uint32(len(lines.Data))), end
	}
	return nil
}

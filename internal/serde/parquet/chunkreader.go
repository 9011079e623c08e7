package parquet

import (
	"encoding/binary"
	"math/bits"

	"github.com/parquet-go/parquet-go/format"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/codec"
	"hivelite/internal/serde/columnar"
	"hivelite/internal/vector"
)

// chunkReader decodes the entries of one leaf, page by page. Its buffers serve one file after another.
type chunkReader struct {
	leaf          *node
	stored        storage
	pages         pageReader
	decompressors decompressors

	entries int64 // in the pages that have not been opened
	left    int   // entries in the open page
	// The open page. Its values are in codes if it has booleans or uses the dictionary, and else in plain.
	repetitions, definitions, codes hybridDecoder
	usesDictionary                  bool
	plain                           plainValues

	dictionary       *vector.Dictionary
	dictionaryValues *vector.Vector
	dictionaryBuffer []byte
	pageBuffer       []byte
	transcoder       transcoder
	// levels are the definition levels of the last entries that were decoded.
	levels []int32
}

func (c *chunkReader) open(file serde.File, group *rowGroup) error {
	chunk := &group.Chunks[c.leaf.chunk]
	if err := c.pages.open(file, chunk); err != nil {
		return err
	}
	c.entries, c.left, c.dictionary = chunk.Metadata.Entries, 0, nil
	if chunk.Metadata.Type != c.leaf.Type.V {
		return binfile.Corrupt("column %s is not of the type that the schema says", c.leaf.Name)
	}
	return nil
}

// done reports whether every entry has been decoded.
func (c *chunkReader) done() bool { return c.left == 0 && c.entries <= 0 }

// advance opens pages until one has entries left. That ends the loan of the strings in the last.
func (c *chunkReader) advance() error {
	for c.left == 0 {
		header, err := c.pages.next()
		if err == nil {
			err = c.enter(&header)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// enter opens the page whose header has just been read.
func (c *chunkReader) enter(header *pageHeader) error {
	body, err := c.pages.body(header)
	switch {
	case err != nil:
		return err
	case header.Type == format.DictionaryPage:
		return c.openDictionary(header, body)
	case header.Type == format.DataPage:
		return c.openPage(header, body)
	case header.Type == format.DataPageV2:
		return c.openPageV2(header, body)
	}
	return nil
}

func (c *chunkReader) openDictionary(header *pageHeader, body []byte) (err error) {
	if c.dictionaryBuffer, err = c.decompressors.expand(c.pages.codec, c.dictionaryBuffer, body, int(header.Size)); err != nil {
		return err
	}
	count, width := int(header.Dictionary.V.NumValues), c.stored.width
	if width == 0 {
		width = lengthSize
	}
	if c.stored.decode == nil {
		return binfile.Unsupported("a dictionary of booleans")
	}
	if count < 0 || count > len(c.dictionaryBuffer)/width {
		return errShortPage()
	}
	if c.dictionaryValues == nil || !c.dictionaryValues.Type.Equal(c.stored.Type) {
		c.dictionaryValues = vector.New(c.stored.Type)
	}
	c.dictionary = &vector.Dictionary{Values: c.dictionaryValues}
	columnar.Resize(c.dictionaryValues, count)
	return c.stored.decode(&plainValues{data: c.dictionaryBuffer}, count, c.dictionaryValues)
}

// expand returns the decompressed form of part of a data page.
func (c *chunkReader) expand(body []byte, size int) (_ []byte, err error) {
	if c.pages.codec == codec.None {
		return body, nil
	}
	c.pageBuffer, err = c.decompressors.expand(c.pages.codec, c.pageBuffer, body, size)
	return c.pageBuffer, err
}

func (c *chunkReader) openPage(header *pageHeader, body []byte) error {
	data, err := c.expand(body, int(header.Size))
	if err != nil {
		return err
	}
	h := header.Data.V
	if data, err = openLevels(&c.repetitions, data, h.RepetitionEncoding, c.leaf.repetition, h.Entries); err != nil {
		return err
	}
	if data, err = openLevels(&c.definitions, data, h.DefinitionEncoding, c.leaf.present, h.Entries); err != nil {
		return err
	}
	return c.openValues(data, h.Encoding, h.Entries)
}

// openLevels starts d on the levels at the start of data, which go up to limit, and returns the rest.
func openLevels(d *hybridDecoder, data []byte, encoding format.Encoding, limit, count int32) ([]byte, error) {
	width := widthOf(limit)
	switch {
	case limit == 0:
		return data, nil
	case encoding == format.RLE:
		levels, rest, ok := cutSized(data)
		if !ok {
			return nil, errShortPage()
		}
		d.reset(levels, width)
		return rest, nil
	case encoding != format.BitPacked:
		return nil, binfile.Unsupported("levels in the encoding %s", encoding)
	}
	size := (int(count)*width + 7) / 8
	if count < 0 || size > len(data) {
		return nil, errShortPage()
	}
	d.reset(repackLevels(data[:size], int(count), width), width)
	return data[size:], nil
}

// repackLevels turns levels that are packed from the high bit down, as the first writers did, into runs.
func repackLevels(data []byte, count, width int) []byte {
	levels := make([]int32, count)
	for bit := range count * width {
		levels[bit/width] = levels[bit/width]<<1 | int32(bits.Reverse8(data[bit/8])>>(bit%8)&1)
	}
	return appendHybrid(nil, levels, width)
}

// cutSized splits off the bytes whose length data starts with.
func cutSized(data []byte) (part, rest []byte, ok bool) {
	if len(data) < lengthSize {
		return nil, nil, false
	}
	end := lengthSize + int(binary.LittleEndian.Uint32(data))
	if end > len(data) {
		return nil, nil, false
	}
	return data[lengthSize:end], data[end:], true
}

// openPageV2 opens a page whose levels are not compressed, and have their sizes in the header.
func (c *chunkReader) openPageV2(header *pageHeader, body []byte) (err error) {
	h := header.DataV2.V
	split, end := int(h.RepetitionSize), int(h.RepetitionSize)+int(h.DefinitionSize)
	if split < 0 || end < split || end > len(body) || end > int(header.Size) {
		return errShortPage()
	}
	c.repetitions.reset(body[:split], widthOf(c.leaf.repetition))
	c.definitions.reset(body[split:end], widthOf(c.leaf.present))
	data := body[end:]
	if h.Compressed.V || !h.Compressed.Valid {
		if data, err = c.expand(data, int(header.Size)-end); err != nil {
			return err
		}
	}
	return c.openValues(data, h.Encoding, h.Entries)
}

func (c *chunkReader) openValues(data []byte, encoding format.Encoding, entries int32) (err error) {
	if entries < 0 || int64(entries) > c.entries {
		return binfile.Corrupt("a page holds more values than its column")
	}
	c.left = int(entries)
	c.entries -= int64(entries)
	c.usesDictionary = encoding == plainDictionary || encoding == format.RLEDictionary
	boolean := c.leaf.Type.V == format.Boolean
	switch {
	case c.usesDictionary && len(data) == 0:
		c.codes.reset(nil, 0)
	case c.usesDictionary:
		if data[0] > 32 || c.dictionary == nil {
			return binfile.Corrupt("a page does not fit its dictionary")
		}
		c.codes.reset(data[1:], int(data[0]))
	case boolean && encoding == format.Plain:
		c.codes.resetPacked(data)
	case boolean && encoding == format.RLE:
		runs, _, _ := cutSized(data)
		c.codes.reset(runs, 1)
	case boolean:
		return binfile.Unsupported("booleans in the encoding %s", encoding)
	case encoding == format.Plain:
		c.plain = plainValues{data: data}
	default:
		data, err = c.transcoder.toPlain(encoding, data, c.left, c.stored.width)
		c.plain = plainValues{data: data}
	}
	return err
}

// decode resets out to the next n entries of the open page. Those with no value are NULL. Unless
// keepLevels is set, c.levels may be left stale.
func (c *chunkReader) decode(n int, out *vector.Vector, keepLevels bool) error {
	c.left -= n
	columnar.Resize(out, n)
	present, err := c.decodeNulls(out, keepLevels)
	switch {
	case err != nil:
		return err
	case present == 0:
		out.ResetNull(n)
		return nil
	case !c.usesDictionary && c.stored.decode != nil:
		err = c.stored.decode(&c.plain, present, out)
		columnar.Spread(out, present)
		return err
	}
	out.Codes = vector.Resize(out.Codes, n)
	if err := c.codes.read(out.Codes[:present]); err != nil {
		return err
	}
	columnar.SpreadSlice(out.Codes, out.Nulls, present)
	if c.usesDictionary {
		return columnar.Lookup(out, c.dictionary)
	}
	for i, code := range out.Codes {
		out.Bools[i] = code != 0
	}
	return nil
}

// decodeNulls marks the NULLs of out, and returns how many of its rows are not.
func (c *chunkReader) decodeNulls(out *vector.Vector, keepLevels bool) (int, error) {
	full := c.leaf.present
	if !keepLevels && (full == 0 || c.definitions.skipRepeats(full, out.Len)) {
		return out.Len, nil
	}
	if !keepLevels && full == 1 {
		missing, err := c.definitions.markZeros(out.NullMask())
		if missing == 0 {
			out.Nulls = out.Nulls[:0]
		}
		return out.Len - missing, err
	}
	c.levels = vector.Resize(c.levels, out.Len)
	if full == 0 || c.definitions.skipRepeats(full, out.Len) {
		vector.Fill(c.levels, full)
		return out.Len, nil
	}
	if err := c.definitions.read(c.levels); err != nil {
		return 0, err
	}
	nulls, missing := vector.Resize(out.Nulls, out.Len), 0
	for i, level := range c.levels {
		nulls[i] = level < full
		missing += int(uint32(level-full) >> 31)
	}
	if out.Nulls = nulls; missing == 0 {
		out.Nulls = nulls[:0]
	}
	return out.Len - missing, nil
}

package binfile

import (
	"slices"

	"hivelite/internal/serde"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Cursor reads bytes in memory. Once it has met something impossible it gives zeros and empty
// values, so that its user need only look at Failed now and then.
type Cursor struct {
	Data   []byte
	At     int
	Failed bool
}

// Fail marks the data as impossible.
func (c *Cursor) Fail() { c.At, c.Failed = len(c.Data), true }

// Left returns how many bytes have not been read.
func (c *Cursor) Left() int { return len(c.Data) - c.At }

// Span reads n bytes, and returns where they are.
func (c *Cursor) Span(n int64) vector.Span {
	if uint64(n) > uint64(c.Left()) {
		c.Fail()
		return vector.Span{}
	}
	c.At += int(n)
	return vector.Span{Off: uint32(c.At) - uint32(n), Len: uint32(n)}
}

// Bytes reads n bytes.
func (c *Cursor) Bytes(n int64) []byte {
	s := c.Span(n)
	return c.Data[s.Off : s.Off+s.Len]
}

// Byte reads one byte.
func (c *Cursor) Byte() byte {
	if c.At >= len(c.Data) {
		c.Fail()
		return 0
	}
	c.At++
	return c.Data[c.At-1]
}

// BigEndian reads an unsigned number of up to 8 bytes.
func (c *Cursor) BigEndian(size int) (x uint64) {
	for _, b := range c.Bytes(int64(size)) {
		x = x<<8 | uint64(b)
	}
	return x
}

// ResetOver resets v to n rows whose strings, at any depth, will be spans of data.
func ResetOver(v *vector.Vector, n int, data []byte) {
	v.Reset(n)
	borrow(v, data)
}

func borrow(v *vector.Vector, data []byte) {
	if v.Layout() == types.LayoutBytes {
		v.Borrow(data)
	}
	for _, child := range v.Children {
		borrow(child, data)
	}
}

// maxHeaderSize bounds how far a header that does not end is pursued.
const maxHeaderSize = 64 << 20

// ReadHeader calls parse on ever more of the start of a file, until that is enough for it.
func ReadHeader(file serde.File, parse func(*Cursor) error) error {
	for size := int64(4 << 10); ; size *= 8 {
		data, err := AppendRange(nil, file, 0, min(size, file.Size))
		if err != nil {
			return err
		}
		c := Cursor{Data: data}
		if err := parse(&c); !c.Failed {
			return err
		}
		if size >= min(file.Size, maxHeaderSize) {
			return Corrupt("its header does not end")
		}
	}
}

// CheckMagic refuses a file that starts with none of the magics of a format, which is named with its article.
func CheckMagic(file serde.File, format string, magics ...string) error {
	start, err := AppendRange(nil, file, 0, min(file.Size, int64(len(magics[0]))))
	if err == nil && !slices.Contains(magics, string(start)) {
		return WrongFormat(format)
	}
	return err
}

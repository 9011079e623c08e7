package orc

import (
	"math"

	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/columnar"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// column reads a column of a file as the type that its table declares.
type column struct {
	node      *node
	converter *binfile.Converter // nil for a nested type
	// parts are the fields, the element, or the key and the value. One that the file lacks is nil.
	parts []*column

	// The decoders of the open stripe.
	present *bitDecoder // nil if no value is NULL
	decoder

	values           *vector.Vector
	children, absent []*vector.Vector
}

// decoder decodes the streams that hold a column's values.
type decoder struct {
	// decode sets the rows of out that are not NULL, of which there are present.
	decode func(out *vector.Vector, present int) error
	// seekers are in the order of their positions in a row index.
	seekers []seeker
}

// seek goes to the group of rows that an entry of the column's row index is for.
func (c *column) seek(entry message) error {
	var p parser
	at := positions(p.numbers(entry, entryPositions))
	if c.present != nil {
		if err := c.present.seek(&at); err != nil {
			return err
		}
	}
	for _, s := range c.seekers {
		if err := s.seek(&at); err != nil {
			return err
		}
	}
	return nil
}

// read lends the next n values until its next call. The file has nothing for the rows that are NULL
// in the struct that the column is a field of: outer marks those, and stored counts the others.
func (c *column) read(n int, outer []bool, stored int) (*vector.Vector, error) {
	columnar.Resize(c.values, n)
	present, err := c.readNulls(outer, stored)
	if err != nil {
		return nil, err
	}
	if c.decode != nil {
		if err := c.decode(c.values, present); err != nil {
			return nil, err
		}
	}
	switch c.values.Layout() {
	case types.LayoutStruct:
		return c.values, c.readParts(n, c.values.Nulls, present)
	case types.LayoutList:
		return c.values, c.readElements()
	default:
		return c.converter.Convert(c.values)
	}
}

// readNulls marks the NULLs of c.values, and returns how many of its rows are not.
func (c *column) readNulls(outer []bool, stored int) (int, error) {
	v := c.values
	if c.present == nil {
		v.Nulls = append(v.Nulls, outer...)
		return stored, nil
	}
	v.Nulls = vector.Resize(v.Nulls, v.Len)
	present, err := c.present.read(v.Nulls[:stored], false)
	columnar.SpreadSlice(v.Nulls, outer, stored)
	for i, null := range outer {
		v.Nulls[i] = v.Nulls[i] || null
	}
	if present == v.Len {
		v.Nulls = v.Nulls[:0]
	}
	return present, err
}

func (c *column) readParts(n int, outer []bool, stored int) (err error) {
	for i, part := range c.parts {
		if part != nil {
			c.children[i], err = part.read(n, outer, stored)
		} else if c.children[i] = c.absent[i]; c.absent[i].Len != n {
			c.absent[i].ResetNull(n)
		}
		if err != nil {
			return err
		}
	}
	c.values.BorrowChildren(c.children...)
	return nil
}

// trustedElements is how many elements of lists memory is set aside for on the word of their
// lengths. More are read in steps, at the cost of a copy.
const trustedElements = 1 << 16

func (c *column) readElements() error {
	total := 0
	for _, span := range c.values.Spans {
		total += int(span.Len)
	}
	if total <= trustedElements {
		return c.readParts(total, nil, total)
	}
	gathered := c.values.Children
	for ; total > 0; total -= trustedElements {
		n := min(total, trustedElements)
		if err := c.readParts(n, nil, n); err != nil {
			return err
		}
		for i, child := range c.children {
			gathered[i].Append(child, 0, n)
		}
	}
	c.values.BorrowChildren(gathered...)
	return nil
}

// lengthDecoder reads the lengths of strings or lists.
type lengthDecoder struct {
	*intDecoder[int64]
	lengths []int64
}

// readSpans lays the next lengths end to end in spans, and returns their sum.
func (d *lengthDecoder) readSpans(spans []vector.Span) (int, error) {
	d.lengths = vector.Resize(d.lengths, len(spans))
	if err := d.read(d.lengths); err != nil {
		return 0, err
	}
	var total, all int64
	for i, length := range d.lengths {
		spans[i] = vector.Span{Off: uint32(total), Len: uint32(length)}
		total, all = total+length, all|length
	}
	if uint64(total|all) > math.MaxInt32 {
		return 0, binfile.Corrupt("some strings or lists are more than 2 GB long")
	}
	return int(total), nil
}

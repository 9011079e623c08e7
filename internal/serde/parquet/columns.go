package parquet

import (
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/field"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// column reads a node of a file as the type that its table declares.
type column interface {
	// read returns the node's values in the next rows of the file. It lends them until its next call.
	read(rows int) (*vector.Vector, error)
	// guide returns a leaf below the node, whose levels tell the node's shape after each read.
	guide() *leafColumn
}

// leafColumn reads primitive values.
type leafColumn struct {
	*chunkReader
	converter *binfile.Converter
	values    *vector.Vector
	nested    bool // a parent needs the levels

	// The levels of the entries of the last read. Outside a list there are no repetition levels.
	repetitionLevels, definitionLevels []int32
	// ahead are repetition levels of the open page that have been decoded, but not used.
	ahead, aheadBuffer []int32
	entryValues        *vector.Vector
	elements           []int32
}

func (c *leafColumn) guide() *leafColumn { return c }

// read needs the open page to hold that many rows, unless the leaf is in a list.
func (c *leafColumn) read(rows int) (_ *vector.Vector, err error) {
	if c.leaf.repetition == 0 {
		err = c.decode(rows, c.values, c.nested)
		c.definitionLevels = c.levels
	} else {
		err = c.readRepeated(rows)
	}
	if err != nil {
		return nil, err
	}
	return c.converter.Convert(c.values)
}

// readRepeated gathers the elements of some rows, which may span pages.
func (c *leafColumn) readRepeated(rows int) error {
	c.values.Reset(0)
	c.repetitionLevels, c.definitionLevels = c.repetitionLevels[:0], c.definitionLevels[:0]
	for !c.done() {
		if err := c.lookAhead(); err != nil {
			return err
		}
		n := 0
		for ; n < len(c.ahead) && (c.ahead[n] != 0 || rows > 0); n++ {
			if c.ahead[n] == 0 {
				rows--
			}
		}
		if n == 0 {
			break
		}
		if err := c.appendEntries(n); err != nil {
			return err
		}
	}
	if rows > 0 || c.repetitionLevels[0] != 0 {
		return errLevels()
	}
	return nil
}

func (c *leafColumn) lookAhead() error {
	if len(c.ahead) > 0 {
		return nil
	}
	if err := c.advance(); err != nil {
		return err
	}
	c.aheadBuffer = vector.Resize(c.aheadBuffer, min(c.left, vector.BatchRows))
	c.ahead = c.aheadBuffer
	return c.repetitions.read(c.ahead)
}

func (c *leafColumn) appendEntries(n int) error {
	if err := c.decode(n, c.entryValues, true); err != nil {
		return err
	}
	c.repetitionLevels, c.ahead = append(c.repetitionLevels, c.ahead[:n]...), c.ahead[n:]
	c.definitionLevels = append(c.definitionLevels, c.levels...)
	c.elements = c.elements[:0]
	for i, level := range c.levels {
		if level >= c.leaf.exists {
			c.elements = append(c.elements, int32(i))
		}
	}
	c.values.AppendRows(c.entryValues, c.elements)
	return nil
}

func errLevels() error {
	return binfile.Corrupt("the levels of a nested column contradict each other")
}

// groupColumn reads a struct, an array or a map.
type groupColumn struct {
	levels
	// parts are the fields, the element, or the key and the value. One that the file lacks is nil.
	parts []column
	// extra is read for its levels alone, where the file has none of the parts.
	extra column
	first *leafColumn
	// keys is set where a list is read as a map, and so may have a key twice.
	keys *field.MapKeys

	values           *vector.Vector
	children, absent []*vector.Vector
	nulls            []bool
	spans            []vector.Span
}

func (c *groupColumn) guide() *leafColumn { return c.first }

func (c *groupColumn) read(rows int) (_ *vector.Vector, err error) {
	if c.extra != nil {
		if _, err := c.extra.read(rows); err != nil {
			return nil, err
		}
	}
	for i, part := range c.parts {
		if part == nil {
			continue
		}
		if c.children[i], err = part.read(rows); err != nil {
			return nil, err
		}
	}
	size, err := c.assemble()
	if err != nil {
		return nil, err
	}
	for i, part := range c.parts {
		if part == nil {
			c.children[i] = c.absent[i]
			c.children[i].ResetNull(size)
		} else if c.children[i].Len != size {
			return nil, errLevels()
		}
	}
	if c.values.BorrowChildren(c.children...); c.keys != nil {
		c.keys.KeepLast(c.values)
	}
	return c.values, nil
}

// assemble sets the NULLs and the ranges of c.values from the levels, and returns how many rows
// each child must have.
func (c *groupColumn) assemble() (int, error) {
	isList := c.values.Layout() == types.LayoutList
	repetitions := c.first.repetitionLevels
	c.nulls, c.spans = c.nulls[:0], c.spans[:0]
	elements, anyNull := uint32(0), false
	for i, definition := range c.first.definitionLevels {
		var repetition int32
		if len(repetitions) != 0 {
			repetition = repetitions[i]
		}
		if repetition <= c.repetition && definition >= c.exists {
			anyNull = anyNull || definition < c.present
			c.nulls, c.spans = append(c.nulls, definition < c.present), append(c.spans, vector.Span{Off: elements})
		}
		if isList && repetition <= c.repetition+1 && definition > c.present {
			if len(c.spans) == 0 {
				return 0, errLevels()
			}
			c.spans[len(c.spans)-1].Len++
			elements++
		}
	}
	c.values.Reset(len(c.nulls))
	if anyNull {
		copy(c.values.NullMask(), c.nulls)
	}
	if !isList {
		return c.values.Len, nil
	}
	copy(c.values.Spans, c.spans)
	return int(elements), nil
}

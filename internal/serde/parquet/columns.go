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
	dense                              bool // it is in a list, and each of those entries has a value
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
	c.dense = true
	c.repetitionLevels, c.definitionLevels = c.repetitionLevels[:0], c.definitionLevels[:0]
	for !c.done() {
		if err := c.lookAhead(); err != nil {
			return err
		}
		n := 0
		for _, level := range c.ahead {
			begins := int(atLeast(0, level))
			if begins > rows {
				break
			}
			n, rows = n+1, rows-begins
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
	if len(c.entryValues.Nulls) == 0 {
		c.values.Append(c.entryValues, 0, n)
		return nil
	}
	c.dense = false
	elements, count := vector.Resize(c.elements, n), 0
	for i, level := range c.levels {
		elements[count] = int32(i)
		count += int(atLeast(level, c.leaf.exists))
	}
	c.elements = elements
	c.values.AppendRows(c.entryValues, elements[:count])
	return nil
}

// atLeast returns 1 if a is not less than b, and else 0. Levels vary at random, so loops over them avoid branches.
func atLeast(a, b int32) uint32 { return ^uint32(a-b) >> 31 }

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
	firsts, zeros    []int32
	starts           []uint32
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
	definitions, repetitions := c.first.definitionLevels, c.first.repetitionLevels
	if c.first.dense && c.values.Layout() == types.LayoutList && c.first.leaf.repetition == c.repetition+1 {
		return len(repetitions), c.cutEntries(repetitions)
	}
	if len(repetitions) == 0 {
		c.zeros = vector.Resize(c.zeros, len(definitions))
		repetitions = c.zeros
	}
	// The definition level of each row's first entry, and how many elements come before it.
	firsts, starts := vector.Resize(c.firsts, len(definitions)+1), vector.Resize(c.starts, len(definitions)+1)
	rows, elements, own := uint32(0), uint32(0), c.levels
	for i, repetition := range repetitions[:len(definitions)] {
		definition := definitions[i]
		firsts[rows], starts[rows] = definition, elements
		rows += atLeast(own.repetition, repetition) & atLeast(definition, own.exists)
		elements += atLeast(own.repetition+1, repetition) & atLeast(definition, own.present+1)
	}
	c.firsts, c.starts, starts[rows] = firsts, starts, elements
	c.values.Reset(int(rows))
	for row, definition := range firsts[:rows] {
		if definition < own.present {
			c.values.SetNull(row)
		}
	}
	if c.values.Layout() != types.LayoutList {
		return int(rows), nil
	}
	return int(elements), c.setRanges()
}

// cutEntries is assemble for the usual list, none of which is NULL or empty, and whose elements are the entries.
func (c *groupColumn) cutEntries(repetitions []int32) error {
	starts, rows, own := vector.Resize(c.starts, len(repetitions)+1), uint32(0), c.repetition
	for i, repetition := range repetitions {
		starts[rows] = uint32(i)
		rows += atLeast(own, repetition)
	}
	c.starts, starts[rows] = starts, uint32(len(repetitions))
	c.values.Reset(int(rows))
	return c.setRanges()
}

func (c *groupColumn) setRanges() error {
	if c.starts[0] != 0 {
		return errLevels()
	}
	for row, end := range c.starts[1 : c.values.Len+1] {
		c.values.Spans[row] = vector.Span{Off: c.starts[row], Len: end - c.starts[row]}
	}
	return nil
}

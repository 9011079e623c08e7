package window

import (
	"hivelite/internal/kernel"
	"hivelite/internal/vector"
)

// none stands in a list of rows where there is no row to take.
const none = -1

// shift gives each row the value of the row some way after it, or the default.
func (c *calculator) shift(by int64, out *vector.Vector) {
	c.rows = vector.Resize(c.rows, c.batch.Len)
	for first, end := range spans(c.partitions) {
		for row := first; row < end; row++ {
			if c.rows[row] = none; by >= int64(first-row) && by < int64(end-row) {
				c.rows[row] = row + int32(by)
			}
		}
	}
	const defaultArg = 2
	if len(c.args) <= defaultArg {
		c.takeOrNull(out)
		return
	}
	both := c.args[0].Clone()
	for row, from := range c.rows {
		if from == none {
			c.rows[row] = int32(both.Len)
			both.Append(c.args[defaultArg], row, row+1)
		}
	}
	out.Take(both, c.rows)
}

// edge gives each row the first or last value in its frame.
func (c *calculator) edge(f *kernel.Window, outside beyond, out *vector.Vector) {
	n, value, last := int32(c.batch.Len), c.args[0], f.Op == kernel.LastValue
	// nearest[i] is the first row from i on that counts, or the last one before i.
	c.nearest = vector.Resize(c.nearest, int(n)+1)
	counts := func(row int32) bool { return !f.SkipNulls || !value.IsNull(int(row)) }
	if last {
		c.nearest[0] = none
		for row := range n {
			if c.nearest[row+1] = c.nearest[row]; counts(row) {
				c.nearest[row+1] = row
			}
		}
	} else {
		c.nearest[n] = n
		for row := n - 1; row >= 0; row-- {
			if c.nearest[row] = c.nearest[row+1]; counts(row) {
				c.nearest[row] = row
			}
		}
	}
	c.rows = vector.Resize(c.rows, int(n))
	for row, start := range c.starts {
		from := c.nearest[start]
		if last {
			from = c.nearest[c.ends[row]]
		}
		if c.rows[row] = from; from < start || from >= c.ends[row] {
			c.rows[row] = none
		}
	}
	wins, fillsIn := outside.before, outside.after
	if last {
		wins, fillsIn = fillsIn, wins
	}
	if row := edgeRow(f, wins); row != none {
		out.Repeat(wins, row, int(n))
		return
	}
	if row := edgeRow(f, fillsIn); row != none {
		c.args[0] = value.Clone()
		c.args[0].Append(fillsIn, row, row+1)
		for i, from := range c.rows {
			if from == none {
				c.rows[i] = n
			}
		}
	}
	c.takeOrNull(out)
}

// edgeRow returns the row of v, which may be nil, that first_value or last_value would take.
func edgeRow(f *kernel.Window, v *vector.Vector) int {
	for i := 0; v != nil && i < v.Len; i++ {
		row := i
		if f.Op == kernel.LastValue {
			row = v.Len - 1 - i
		}
		if !f.SkipNulls || !v.IsNull(row) {
			return row
		}
	}
	return none
}

// takeOrNull resets out to the first argument at c.rows.
func (c *calculator) takeOrNull(out *vector.Vector) {
	c.nearest = c.nearest[:0]
	for row, from := range c.rows {
		if from == none {
			c.rows[row], c.nearest = 0, append(c.nearest, int32(row))
		}
	}
	out.Take(c.args[0], c.rows)
	for _, row := range c.nearest {
		out.SetNull(int(row))
		out.Const = false
	}
}

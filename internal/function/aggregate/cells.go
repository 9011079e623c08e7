package aggregate

import "math/bits"

// cells sums up any number of values in bounded memory. What it holds depends on the values alone, and not
// on their order or on how they were shared out: values whose keys agree but for their last bits make one cell,
// and as few bits are ignored as leave no more than the most cells.
type cells struct {
	list    []cell // in order
	ignored int    // bits
}

type cell struct {
	least, greatest rankKey
	count           float64
}

// add takes in keys, and reorders them.
func (c *cells) add(keys []rankKey, most int) {
	more := cells{ignored: c.ignored}
	for _, key := range sortedKeys(keys) {
		more.append(cell{key, key, 1})
	}
	c.merge(more, most)
}

// append adds a cell that begins no earlier than the last, or in the same place once bits are ignored.
func (c *cells) append(next cell) {
	n := len(c.list)
	if n == 0 || c.list[n-1].least>>c.ignored != next.least>>c.ignored {
		c.list = append(c.list, next)
		return
	}
	last := &c.list[n-1]
	last.least, last.greatest, last.count = min(last.least, next.least), max(last.greatest, next.greatest), last.count+next.count
}

func (c *cells) merge(other cells, most int) {
	a, b := c.list, other.list
	*c = cells{list: make([]cell, 0, len(a)+len(b)), ignored: max(c.ignored, other.ignored)}
	for len(a)+len(b) > 0 {
		if len(b) == 0 || len(a) > 0 && a[0].least < b[0].least {
			c.append(a[0])
			a = a[1:]
		} else {
			c.append(b[0])
			b = b[1:]
		}
	}
	if len(c.list) > most {
		finer := c.list
		*c = cells{ignored: bitsToIgnore(finer, most)}
		for _, next := range finer {
			c.append(next)
		}
	}
}

// bitsToIgnore returns the fewest with which list becomes at most so many cells.
func bitsToIgnore(list []cell, most int) (ignored int) {
	var joinedAt [65]int
	for i := 1; i < len(list); i++ {
		joinedAt[bits.Len64(list[i-1].least^list[i].least)]++
	}
	for left := len(list); left > most; left -= joinedAt[ignored] {
		ignored++
	}
	return ignored
}

// bins returns a bin in the middle of each cell.
func (c *cells) bins() []bin {
	bins := make([]bin, len(c.list))
	for i, one := range c.list {
		bins[i] = bin{valueOf(one.least + (one.greatest-one.least)/2), one.count}
	}
	return bins
}

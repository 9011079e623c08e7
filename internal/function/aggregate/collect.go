package aggregate

import (
	"hivelite/internal/function"
	"hivelite/internal/hashtable"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// collector keeps the values of each group: all of them, or each distinct one with a count.
// A partial result is an array of structs of a value, its first position and any count.
type collector struct {
	// values has one row for each of entries. With a table, it is the table's second key.
	values  *vector.Vector
	table   *hashtable.Table
	entries []entry
	counts  []int64 // of each entry, if there is a table
	// serials stand for the groups in the entries and the table, which still have the values of groups that were dropped.
	serials []int32
	issued  int32
	finish  finisher
	// The entries of serial s are members[starts[s]:starts[s+1]], unless starts is empty for being out of date.
	starts, members []int32
	ordering        ordering

	pending, owners, ids []int32 // rows that are being added, with their groups and their entries
	keys                 [2]*vector.Vector
}

type entry struct {
	first  kernel.Position
	serial int32
}

// finisher is Final, for an out that has been reset.
type finisher func(c *collector, groups []int32, out *vector.Vector)

func collecting(value types.Type, distinct bool, result types.Type, finish finisher) kernel.Aggregate {
	fields := []types.Field{{Name: "value", Type: value}, {Name: "first", Type: types.BigInt}}
	if distinct {
		fields = append(fields, types.Field{Name: "count", Type: types.BigInt})
	}
	return kernel.Aggregate{
		Params: []types.Type{value}, Result: result, State: types.Array(types.Struct(fields...)),
		New: func() kernel.Accumulator {
			c := &collector{values: vector.New(value), finish: finish}
			if distinct {
				c.table = hashtable.New([]types.Type{types.BigInt, value})
				c.keys = [2]*vector.Vector{vector.New(types.BigInt), vector.New(value)}
			}
			return c
		},
	}
}

func bindCollect(distinct bool) binder {
	return func(c function.Call) (kernel.Aggregate, error) {
		t := c.Args[0].Type
		return collecting(t, distinct, types.Array(t), listInOrder), nil
	}
}

func listInOrder(c *collector, groups []int32, out *vector.Vector) {
	all := c.list(groups, out)
	for _, s := range out.Spans {
		c.ordering.sort(all[s.Off:s.Off+s.Len], c.entries)
	}
	out.Children[0].Take(c.values, all)
}

func (c *collector) Resize(n int) {
	if c.starts = c.starts[:0]; n == 0 {
		c.issued = 0
	}
	if n == 0 && len(c.entries) > 0 {
		c.entries, c.counts = c.entries[:0], c.counts[:0]
		if c.table != nil {
			c.table.Reset()
		} else {
			c.values.Reset(0)
		}
	}
	for c.serials = c.serials[:min(n, len(c.serials))]; len(c.serials) < n; c.issued++ {
		c.serials = append(c.serials, c.issued)
	}
}

func (c *collector) Size() int64 {
	size := sizeOf(c.entries) + sizeOf(c.counts) + sizeOf(c.serials) + sizeOf(c.starts) + sizeOf(c.members)
	if c.table != nil {
		return size + c.table.Size()
	}
	return size + c.values.Size()
}

func (c *collector) Update(groups []int32, args []*vector.Vector, first kernel.Position) error {
	for i, g := range groups {
		if !args[0].IsNull(i) {
			c.pending, c.owners = append(c.pending, int32(i)), append(c.owners, g)
		}
	}
	c.store(args[0])
	for k, row := range c.pending {
		c.record(c.ids[k], c.owners[k], first+kernel.Position(row), 1)
	}
	c.pending, c.owners = c.pending[:0], c.owners[:0]
	return nil
}

// store keeps the pending rows of v, and sets c.ids to where each is in c.values. Each must then be recorded.
func (c *collector) store(v *vector.Vector) {
	c.ids, c.starts, c.entries = vector.Resize(c.ids, len(c.pending)), c.starts[:0], vector.Reserve(c.entries, len(c.pending))
	if c.table == nil {
		for k := range c.ids {
			c.ids[k] = int32(c.values.Len + k)
		}
		c.values.AppendRows(v, c.pending)
		return
	}
	c.keys[0].Reset(len(c.pending))
	for k := range c.pending {
		c.keys[0].Ints[k] = int64(c.serials[c.owners[k]])
	}
	c.keys[1].Take(v, c.pending)
	c.table.Insert(c.keys[:], c.ids)
	c.values, c.counts = c.table.Keys()[1], resized(c.counts, c.table.Len())
}

func (c *collector) record(id, group int32, first kernel.Position, count int64) {
	if int(id) == len(c.entries) {
		c.entries = append(c.entries, entry{first, c.serials[group]})
	}
	if c.table != nil {
		c.entries[id].first = min(c.entries[id].first, first)
		c.counts[id] += count
	}
}

// rowsOf lends a group's rows of c.values.
func (c *collector) rowsOf(group int32) []int32 {
	if len(c.starts) == 0 {
		c.starts, c.members = resized(c.starts, int(c.issued)+2), vector.Resize(c.members, len(c.entries))
		for _, e := range c.entries {
			c.starts[e.serial+2]++
		}
		for s := 2; s < len(c.starts); s++ {
			c.starts[s] += c.starts[s-1]
		}
		for row, e := range c.entries {
			c.members[c.starts[e.serial+1]] = int32(row)
			c.starts[e.serial+1]++
		}
	}
	return c.members[c.starts[c.serials[group]]:c.starts[c.serials[group]+1]]
}

// list lends the rows of some groups, one after another, and sets the range of each in out.
func (c *collector) list(groups []int32, out *vector.Vector) []int32 {
	total := 0
	for i, g := range groups {
		out.SetRange(i, total, total+len(c.rowsOf(g)))
		total += len(c.rowsOf(g))
	}
	c.ids = vector.Resize(c.ids, total)
	for i, g := range groups {
		copy(c.ids[out.Spans[i].Off:], c.rowsOf(g))
	}
	return c.ids
}

func (c *collector) State(groups []int32, out *vector.Vector) {
	out.Reset(len(groups))
	all := c.list(groups, out)
	out.Children[0].Reset(len(all))
	fields := out.Children[0].Children
	fields[0].Take(c.values, all)
	for k, id := range all {
		if fields[1].Ints[k] = int64(c.entries[id].first); c.table != nil {
			fields[2].Ints[k] = c.counts[id]
		}
	}
}

func (c *collector) Merge(groups []int32, states *vector.Vector) error {
	fields := states.Children[0].Children
	for i, g := range groups {
		for row, end := states.Range(i); row < end; row++ {
			c.pending, c.owners = append(c.pending, int32(row)), append(c.owners, g)
			if len(c.pending) == vector.BatchRows {
				c.mergePending(fields)
			}
		}
	}
	c.mergePending(fields)
	return nil
}

func (c *collector) mergePending(fields []*vector.Vector) {
	c.store(fields[0])
	for k, row := range c.pending {
		count := int64(1)
		if c.table != nil {
			count = fields[2].Ints[row]
		}
		c.record(c.ids[k], c.owners[k], kernel.Position(fields[1].Ints[row]), count)
	}
	c.pending, c.owners = c.pending[:0], c.owners[:0]
}

func (c *collector) Final(groups []int32, out *vector.Vector) error {
	out.Reset(len(groups))
	c.finish(c, groups, out)
	return nil
}

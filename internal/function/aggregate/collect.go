package aggregate

import (
	"cmp"
	"slices"

	"hivelite/internal/function"
	"hivelite/internal/hashtable"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// collector keeps the values of each group: all of them, or each distinct one with a count.
// A partial result is an array of structs of a value, its first position and its count.
type collector struct {
	// values has one row for each of entries. With a table, it is the table's second key.
	values  *vector.Vector
	table   *hashtable.Table
	entries []entry
	chains  []chain
	serials int64
	finish  finisher

	rows, ids []int32
	keys      [2]*vector.Vector
}

type entry struct {
	first    kernel.Position
	count    int64
	previous int32 // in the group, from 1; or 0
}

type chain struct {
	// serial stands for the group in the table, which still has the values of groups that were dropped.
	serial int64
	last   int32
}

// finisher sets row i of out from a group's rows of c.values, which it may reorder.
type finisher func(c *collector, rows []int32, out *vector.Vector, i int)

func collecting(value types.Type, distinct bool, result types.Type, finish finisher) kernel.Aggregate {
	state := types.Struct(types.Field{Name: "value", Type: value},
		types.Field{Name: "first", Type: types.BigInt}, types.Field{Name: "count", Type: types.BigInt})
	return kernel.Aggregate{
		Params: []types.Type{value}, Result: result, State: types.Array(state),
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

func listInOrder(c *collector, rows []int32, out *vector.Vector, i int) {
	slices.SortFunc(rows, func(a, b int32) int { return cmp.Compare(c.entries[a].first, c.entries[b].first) })
	elements := out.Children[0]
	elements.AppendRows(c.values, rows)
	out.SetRange(i, elements.Len-len(rows), elements.Len)
}

func (c *collector) Resize(n int) {
	if n == 0 && len(c.entries) > 0 {
		c.entries = c.entries[:0]
		if c.table != nil {
			c.table.Reset()
		} else {
			c.values.Reset(0)
		}
	}
	had := len(c.chains)
	c.chains = resized(c.chains, n)
	for g := had; g < n; g++ {
		c.chains[g].serial = c.serials
		c.serials++
	}
}

func (c *collector) Size() int64 {
	size := sizeOf(c.entries) + sizeOf(c.chains)
	if c.table != nil {
		return size + c.table.Size()
	}
	return size + c.values.Size()
}

func (c *collector) Update(groups []int32, args []*vector.Vector, first kernel.Position) error {
	c.rows = c.rows[:0]
	for i := range groups {
		if !args[0].IsNull(i) {
			c.rows = append(c.rows, int32(i))
		}
	}
	c.store(args[0], func(k int) int32 { return groups[c.rows[k]] })
	for k, row := range c.rows {
		c.record(c.ids[k], groups[row], first+kernel.Position(row), 1)
	}
	return nil
}

// store keeps c.rows of v, and sets c.ids to where each is in c.values. Each must then be recorded.
func (c *collector) store(v *vector.Vector, groupOf func(k int) int32) {
	c.ids = vector.Resize(c.ids, len(c.rows))
	if c.table == nil {
		for k := range c.ids {
			c.ids[k] = int32(c.values.Len + k)
		}
		c.values.AppendRows(v, c.rows)
		return
	}
	c.keys[0].Reset(len(c.rows))
	for k := range c.rows {
		c.keys[0].Ints[k] = c.chains[groupOf(k)].serial
	}
	c.keys[1].Take(v, c.rows)
	c.table.Insert(c.keys[:], c.ids)
	c.values = c.table.Keys()[1]
}

func (c *collector) record(id, group int32, first kernel.Position, count int64) {
	if int(id) < len(c.entries) {
		e := &c.entries[id]
		e.first, e.count = min(e.first, first), e.count+count
		return
	}
	c.entries = append(vector.Reserve(c.entries, 1), entry{first, count, c.chains[group].last})
	c.chains[group].last = id + 1
}

// rowsOf lends a group's rows of c.values, in the order in which they were stored.
func (c *collector) rowsOf(group int32) []int32 {
	c.rows = c.rows[:0]
	for at := c.chains[group].last; at != 0; at = c.entries[at-1].previous {
		c.rows = append(c.rows, at-1)
	}
	slices.Reverse(c.rows)
	return c.rows
}

func (c *collector) State(groups []int32, out *vector.Vector) {
	out.Reset(len(groups))
	all := c.ids[:0]
	for i, g := range groups {
		from := len(all)
		all = append(all, c.rowsOf(g)...)
		out.SetRange(i, from, len(all))
	}
	out.Children[0].Reset(len(all))
	fields := out.Children[0].Children
	fields[0].Take(c.values, all)
	for k, id := range all {
		fields[1].Ints[k], fields[2].Ints[k] = int64(c.entries[id].first), c.entries[id].count
	}
	c.ids = all
}

func (c *collector) Merge(groups []int32, states *vector.Vector) error {
	var owners []int32
	c.rows = c.rows[:0]
	for i, g := range groups {
		for row, end := states.Range(i); row < end; row++ {
			c.rows, owners = append(c.rows, int32(row)), append(owners, g)
		}
	}
	fields := states.Children[0].Children
	c.store(fields[0], func(k int) int32 { return owners[k] })
	for k, row := range c.rows {
		c.record(c.ids[k], owners[k], kernel.Position(fields[1].Ints[row]), fields[2].Ints[row])
	}
	return nil
}

func (c *collector) Final(groups []int32, out *vector.Vector) error {
	out.Reset(len(groups))
	for i, g := range groups {
		c.finish(c, c.rowsOf(g), out, i)
	}
	return nil
}

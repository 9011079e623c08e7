package group

import (
	"slices"

	"hivelite/internal/exec/order"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/expr"
	"hivelite/internal/hashtable"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// groups is some groups with the state of each call, for one goroutine.
type groups struct {
	sink         *sink
	table        *hashtable.Table
	accumulators []kernel.Accumulator

	ids, rows, chosen []int32
	args              []*vector.Vector
	taken             []*vector.Batch // for each call with Only, the arguments that count
	states, results   *vector.Batch

	hasher hashtable.Hasher
	hashes *vector.Vector
	sorter order.Sorter
}

func (s *sink) newGroups() *groups {
	g := &groups{sink: s, table: s.env.NewTable(s.stateTypes[:len(s.keys)]), taken: make([]*vector.Batch, len(s.calls))}
	for _, c := range s.calls {
		g.accumulators = append(g.accumulators, c.Impl.New())
	}
	return g
}

func (g *groups) size() int64 {
	size := g.table.Size()
	for _, a := range g.accumulators {
		size += a.Size()
	}
	return size
}

func (g *groups) reset() {
	g.table.Reset()
	for _, a := range g.accumulators {
		a.Resize(0)
	}
}

// find sets g.ids to the group of each of n rows, adding those that are new.
func (g *groups) find(keys []*vector.Vector, n int) {
	before := g.table.Len()
	g.ids = vector.Resize(g.ids, n)
	if len(keys) == 0 && before == 1 {
		clear(g.ids)
		return
	}
	g.table.Insert(keys, g.ids)
	if g.table.Len() > before {
		for _, a := range g.accumulators {
			a.Resize(g.table.Len())
		}
	}
}

// update adds input rows, of which the first stands at first.
func (g *groups) update(batch *vector.Batch, first kernel.Position) error {
	g.args = pipe.Pick(g.args[:0], batch.Columns, g.sink.keys)
	g.find(g.args, batch.Len)
	for c, call := range g.sink.calls {
		g.args = pipe.Pick(g.args[:0], batch.Columns, call.args)
		ids, args := g.ids, g.args
		if call.Only != nil {
			ids, args = g.choose(c, batch.Columns[call.only])
		}
		var err error
		switch {
		case len(ids) == 0:
		case call.Phase == plan.Merge:
			err = g.accumulators[c].Merge(ids, args[0])
		default:
			err = g.accumulators[c].Update(ids, args, first)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// choose narrows g.ids and g.args, for call c, to the rows for which only is true.
func (g *groups) choose(c int, only *vector.Vector) ([]int32, []*vector.Vector) {
	switch g.rows = expr.TrueRows(g.rows, only); len(g.rows) {
	case 0:
		return nil, nil
	case only.Len:
		return g.ids, g.args
	}
	g.chosen = vector.Resize(g.chosen, len(g.rows))
	for i, row := range g.rows {
		g.chosen[i] = g.ids[row]
	}
	all := vector.Batch{Columns: g.args}
	if g.taken[c] == nil {
		g.taken[c] = vector.NewBatch(all.Types())
	}
	g.taken[c].Take(&all, g.rows)
	return g.chosen, g.taken[c].Columns
}

// merge adds rows of keys and states.
func (g *groups) merge(batch *vector.Batch) error {
	keys := len(g.sink.keys)
	g.find(batch.Columns[:keys], batch.Len)
	for c, a := range g.accumulators {
		if err := a.Merge(g.ids, batch.Columns[keys+c]); err != nil {
			return err
		}
	}
	return nil
}

// drain lends f the keys and states of all groups, and then forgets them.
func (g *groups) drain(f pipe.Push) error {
	if g.states == nil {
		g.states = vector.NewBatch(g.sink.stateTypes)
	}
	for from, n := 0, g.table.Len(); from < n; from += g.sink.env.BatchRows {
		g.ids = pipe.Sequence(g.ids, from, min(g.sink.env.BatchRows, n-from))
		g.takeKeys(g.states, g.ids)
		for c, a := range g.accumulators {
			a.State(g.ids, g.states.Columns[len(g.sink.keys)+c])
		}
		if err := f(g.states); err != nil {
			return err
		}
	}
	g.reset()
	return nil
}

func (g *groups) takeKeys(out *vector.Batch, ids []int32) {
	out.Len = len(ids)
	for k, key := range g.table.Keys() {
		out.Columns[k].Take(key, ids)
	}
}

// inOrder lends the ids of all groups.
func (g *groups) inOrder(wanted plan.GroupOrder) []int32 {
	switch wanted {
	case plan.KeyOrder:
		return g.sorter.Sort(order.Ascending(len(g.sink.keys)), g.table.Keys(), g.table.Len())
	case plan.RepeatableOrder:
		return g.byHash()
	default:
		g.rows = pipe.Sequence(g.rows, 0, g.table.Len())
		return g.rows
	}
}

// byHash lends the ids of all groups in the order of their hashes, which is that of partitions too.
func (g *groups) byHash() []int32 {
	if g.hashes == nil {
		g.hashes = vector.New(types.BigInt)
	}
	all := &vector.Batch{Len: g.table.Len(), Columns: g.table.Keys()}
	g.hashes.Reset(all.Len)
	for from := 0; from < all.Len; from += vector.BatchRows {
		some := all.Slice(from, min(from+vector.BatchRows, all.Len))
		for i, hash := range g.hasher.Hash(some.Columns, some.Len) {
			g.hashes.Ints[from+i] = int64(hash >> 24)
		}
	}
	columns := append([]*vector.Vector{g.hashes}, all.Columns...)
	return g.sorter.Sort(order.Ascending(len(columns)), columns, all.Len)
}

// emit pushes the results of the given groups.
func (g *groups) emit(ids []int32, push pipe.Push) error {
	s := g.sink
	if g.results == nil {
		g.results = vector.NewBatch(s.resultTypes)
	}
	for some := range slices.Chunk(ids, s.env.BatchRows) {
		g.takeKeys(g.results, some)
		for c, a := range g.accumulators {
			if out := g.results.Columns[len(s.keys)+c]; s.calls[c].Phase == plan.Partial {
				a.State(some, out)
			} else if err := a.Final(some, out); err != nil {
				return err
			}
		}
		if err := push(g.results); err != nil {
			return err
		}
	}
	return nil
}

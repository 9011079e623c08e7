package join

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"hivelite/internal/exec/pipe"
	"hivelite/internal/hashtable"
	"hivelite/internal/plan"
	"hivelite/internal/spill"
	"hivelite/internal/vector"
)

// dictionaryRows is the most rows of a table whose strings are passed on as a dictionary. With more,
// later operators seldom meet a code often enough to gain from it.
const dictionaryRows = 1 << 17

// table is right rows in memory, found by their keys.
type table struct {
	*shape
	rows int
	// columns has one more row, of NULLs, if the join pads left rows.
	columns []*vector.Vector
	dicts   []*vector.Dictionary
	keys    *hashtable.Table
	// The rows with key k are members[starts[k]:starts[k+1]]. Both are nil if no two rows have one key,
	// and then row k has key k.
	starts, members []int32
	ranges          *ranges // may be nil
	// found says which right rows had a match; or, where the join has no condition, which keys.
	found   []atomic.Bool
	keyOf   []int32
	nullKey bool // some row's first key is NULL
}

func (s *shape) newTable(ctx context.Context, env pipe.Env, newHandle func() *spill.Handle, chunks []spill.Chunk) (*table, error) {
	t := &table{shape: s}
	for _, chunk := range chunks {
		t.rows += chunk.Rows
	}
	err := env.Timed(func() error {
		all, handle := vector.NewBatch(plan.Types(s.right)), newHandle()
		t.columns, t.keyOf = all.Columns, vector.Make[int32](t.rows)
		for i, chunk := range chunks {
			if err := handle.AppendTo(all, chunk.Extent); err != nil || ctx.Err() != nil {
				return cmp.Or(err, context.Cause(ctx))
			}
			if i == 0 {
				all.Expect(t.rows + 1)
			}
		}
		return t.index(ctx, env)
	})
	if err != nil {
		return nil, err
	}
	t.addPadding()
	t.dicts = make([]*vector.Dictionary, len(t.columns))
	for c, v := range t.columns {
		if t.rows <= dictionaryRows && v.Type.IsText() {
			t.dicts[c] = &vector.Dictionary{Values: v}
		}
	}
	return t, nil
}

func (t *table) addPadding() {
	if t.padsLeft() {
		for _, v := range t.columns {
			v.AppendNull()
		}
	}
}

func (t *table) index(ctx context.Context, env pipe.Env) error {
	keys := &vector.Batch{Len: t.rows, Columns: pipe.Pick(nil, t.columns, t.rightKeys)}
	t.keys = env.NewTable(keys.Types())
	env.Meter = nil // the caller is timing this
	each := func(tasks int, do func(int) error) error { return env.Each(ctx, tasks, do) }
	if err := t.keys.Load(keys.Columns, t.keyOf, each); err != nil {
		return err
	}
	t.nullKey = t.NullAware && slices.Contains(keys.Columns[0].Nulls, true)
	if t.keys.Len() < t.rows && (t.yieldsPairs() || t.condition != nil) {
		t.listMembers()
		t.ranges = t.newRanges()
	}
	if t.Kind.YieldsRight() {
		t.found = make([]atomic.Bool, t.rows)
	} else {
		t.keyOf = nil
	}
	return nil
}

func (t *table) listMembers() {
	starts := vector.Make[int32](t.keys.Len() + 2)
	for _, key := range t.keyOf {
		starts[key+2]++
	}
	for k := 2; k < len(starts); k++ {
		starts[k] += starts[k-1]
	}
	t.members = vector.Make[int32](t.rows)
	for row, key := range t.keyOf {
		t.members[starts[key+1]] = int32(row)
		starts[key+1]++
	}
	t.starts = starts[:len(starts)-1]
}

// mark notes that the given keys or rows had a match.
func (t *table) mark(ids []int32) {
	for _, id := range ids {
		// Loading first keeps cores from fighting over what is already set.
		if id != hashtable.Missing && !t.found[id].Load() {
			t.found[id].Store(true)
		}
	}
}

// take resets out to the given rows of column c.
func (t *table) take(out *vector.Vector, c int, rows []int32) {
	switch v := t.columns[c]; {
	case v.Len == 1:
		out.Repeat(v, 0, len(rows))
	case t.dicts[c] != nil:
		out.TakeCodes(t.dicts[c], rows)
	default:
		out.Take(v, rows)
	}
}

// rightRows returns the right rows that are produced on their own, once all left rows have been probed.
func (t *table) rightRows() pipe.Source {
	wanted := t.Kind == plan.RightSemiJoin
	return t.env.Rows(t.rows, func() func(from, to int) (*vector.Batch, error) {
		out := newBatch(t.out)
		var rows []int32
		return func(from, to int) (*vector.Batch, error) {
			rows = rows[:0]
			for row := int32(from); row < int32(to); row++ {
				id := row
				if t.condition == nil {
					id = t.keyOf[row]
				}
				if t.found[id].Load() == wanted {
					rows = append(rows, row)
				}
			}
			out.Len = len(rows)
			for c, source := range t.out {
				if source.side == rightSide {
					t.take(out.Columns[c], source.at, rows)
				} else {
					out.Columns[c].ResetNull(len(rows))
				}
			}
			return out, nil
		}
	})
}

func newBatch(sources []source) *vector.Batch {
	batch := &vector.Batch{Columns: make([]*vector.Vector, len(sources))}
	for c, source := range sources {
		batch.Columns[c] = vector.New(source.typ)
	}
	return batch
}

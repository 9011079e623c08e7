package join

import (
	"context"
	"iter"

	"hivelite/internal/exec/order"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/flow"
	"hivelite/internal/hashtable"
	"hivelite/internal/memory"
	"hivelite/internal/plan"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Merge runs a join that is Sorted, on one thread. right pushes the right rows, and feedLeft feeds the left
// ones to a sink that sends the results to next.
func Merge(env pipe.Env, node *plan.Join, right func(pipe.Push) error, next flow.Sink, feedLeft func(flow.Sink) error) error {
	s := newShape(env, node, node.Left.Columns(), node.Right.Columns(), node.Out)
	columns := plan.Types(s.right)
	m := &merger{
		table:  table{shape: s, dicts: make([]*vector.Dictionary, len(columns))},
		window: vector.NewBatch(columns), spare: vector.NewBatch(columns), held: env.Budget.NewReservation(),
	}
	defer m.held.Release()
	for k, key := range node.Keys {
		m.order = append(m.order, order.Key{Column: k, Descending: key.Descending})
	}
	pull, stop := iter.Pull(func(yield func(*vector.Batch) bool) {
		m.rightErr = right(func(batch *vector.Batch) error {
			if !yield(batch) {
				return pipe.ErrEnough
			}
			return nil
		})
	})
	defer stop()
	m.pull = pull
	return feedLeft(pipe.Stage(next, func(ctx context.Context, push pipe.Push) pipe.Push {
		p := m.newProber(ctx, push)
		return func(batch *vector.Batch) error { return m.join(p, batch) }
	}))
}

// merger slides a window over the right side, which its probers see as a table. The window has all rows of
// some keys, and then, unless the side has ended, the first rows of one more. It has no key with a NULL.
type merger struct {
	table
	order    []order.Key
	pull     func() (*vector.Batch, bool)
	rightErr error
	ended    bool

	window, spare *vector.Batch
	held          memory.Reservation
	keyColumns    []*vector.Vector
	// firsts has the first row of each whole key, and then the end of the last one's.
	firsts  []int32
	reached int // whole keys that the left side has passed

	changed           []bool
	present, sequence []int32
}

// join pushes the results for some left rows.
func (m *merger) join(p *prober, batch *vector.Batch) error {
	for {
		p.keyColumns, p.ids = pipe.Pick(p.keyColumns[:0], batch.Columns, m.leftKeys), vector.Resize(p.ids, batch.Len)
		n := m.find(p.keyColumns, p.ids)
		if n == batch.Len {
			return p.pushMatches(batch, p.noneMatched(n), true)
		}
		if n > 0 {
			some := batch.Slice(0, n)
			p.keyColumns, p.ids = pipe.Pick(p.keyColumns[:0], some.Columns, m.leftKeys), p.ids[:n]
			if err := p.pushMatches(some, p.noneMatched(n), true); err != nil {
				return err
			}
			batch = batch.Slice(n, batch.Len)
		}
		if err := m.slide(); err != nil {
			return err
		}
	}
}

// find sets the id of each left key until one lies beyond the window, and returns how many it set.
func (m *merger) find(keys []*vector.Vector, ids []int32) (n int) {
	switch first := keys[0]; {
	case len(m.firsts) <= 1:
	case len(keys) == 1 && first.Layout() == types.LayoutInt && len(first.Nulls) == 0 && !m.order[0].Descending:
		n = m.findInts(first.Ints, ids)
	default:
		n = m.findAny(keys, ids)
	}
	for ; m.ended && n < len(ids); n++ {
		ids[n] = hashtable.Missing
	}
	return n
}

func (m *merger) findAny(keys []*vector.Vector, ids []int32) (n int) {
	for n < len(ids) && m.reached < len(m.firsts)-1 {
		sign := -1
		if !vector.AnyNull(keys, n) {
			sign = order.Compare(m.order, keys, n, m.keyColumns, int(m.firsts[m.reached]))
		}
		if ids[n] = hashtable.Missing; sign == 0 {
			ids[n] = int32(m.reached)
		}
		if sign > 0 {
			m.reached++
		} else {
			n++
		}
	}
	return n
}

// findInts is findAny for the usual key.
func (m *merger) findInts(keys []int64, ids []int32) (n int) {
	rights, firsts, reached := m.keyColumns[0].Ints, m.firsts[:len(m.firsts)-1], m.reached
	for n < len(ids) && reached < len(firsts) {
		switch right := rights[firsts[reached]]; {
		case keys[n] > right:
			reached++
		case keys[n] == right:
			ids[n], n = int32(reached), n+1
		default:
			ids[n], n = hashtable.Missing, n+1
		}
	}
	m.reached = reached
	return n
}

// slide drops the whole keys, and reads on until there is another, or the end.
func (m *merger) slide() error {
	if m.spare.Reset(0); len(m.firsts) > 0 {
		m.spare.Append(m.window, int(m.firsts[len(m.firsts)-1]), m.rows)
	}
	m.window, m.spare = m.spare, m.window
	m.keyColumns = pipe.Pick(m.keyColumns[:0], m.window.Columns, m.rightKeys)
	for m.firsts, m.reached = append(m.firsts[:0], 0), 0; len(m.firsts) == 1 && !m.ended; {
		batch, more := m.pull()
		if m.ended = !more; more {
			m.add(batch)
		} else if m.rightErr != nil {
			return m.rightErr
		} else if m.window.Len > 0 {
			m.firsts = append(m.firsts, int32(m.window.Len))
		}
	}
	m.columns, m.rows, m.starts, m.members = m.window.Columns, m.window.Len, nil, nil
	if keys := len(m.firsts) - 1; int(m.firsts[keys]) > keys {
		m.sequence = pipe.Sequence(m.sequence, 0, m.rows)
		m.starts, m.members = m.firsts, m.sequence
	}
	m.addPadding()
	return nil
}

// add appends right rows to the window.
func (m *merger) add(batch *vector.Batch) {
	from := max(m.window.Len-1, 0)
	if keys := pipe.Pick(nil, batch.Columns, m.rightKeys); vector.MayHaveNulls(keys) {
		m.present = m.present[:0]
		for row := range batch.Len {
			if !vector.AnyNull(keys, row) {
				m.present = append(m.present, int32(row))
			}
		}
		m.window.AppendRows(batch, m.present)
	} else {
		m.window.Append(batch, 0, batch.Len)
	}
	m.held.Force(m.window.Size() + m.spare.Size())
	m.changed = vector.Resize(m.changed, m.window.Len-from)
	clear(m.changed)
	for _, v := range m.keyColumns {
		order.MarkChanges(v.Slice(from, v.Len), m.changed)
	}
	m.firsts = order.AppendMarked(m.firsts, m.changed, from)
}

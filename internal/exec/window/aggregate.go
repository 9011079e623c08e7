package window

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"hivelite/internal/exec/pipe"
	"hivelite/internal/hashtable"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// directWidth is the average width up to which sliding frames are added up row by row. Beyond it a
// tree of partial results is less work.
const directWidth = 12

// aggregator computes an aggregate over frames.
//
// Rows whose frames start at one place make a lane: each frame is the one before and some more rows,
// so one group of the accumulator serves them all. Many lanes advance together, a frame at a time.
type aggregator struct {
	ctx         context.Context
	env         pipe.Env
	accumulator kernel.Accumulator
	impl        *kernel.Aggregate
	seen        *hashtable.Table // for DISTINCT, the lanes' numbers with their arguments

	args                vector.Batch
	taken               *vector.Batch
	rows, groups        []int32 // waiting to be added
	position            kernel.Position
	ids                 []int32
	lanes               []lane
	states, finals, all *vector.Vector
	places              []int32 // of each row's result in all
}

type lane struct {
	group    int32
	row, end int32 // the rows that still need their results
	added    int32 // the rows of the frame before this one are in the group
}

func newAggregator(ctx context.Context, env pipe.Env, call plan.WindowCall) *aggregator {
	a := &aggregator{
		ctx: ctx, env: env, impl: call.Aggregate, accumulator: call.Aggregate.New(), taken: vector.NewBatch(plan.Types(call.Args)),
		finals: vector.New(call.Out.Type), all: vector.New(call.Out.Type),
	}
	if call.Distinct {
		a.seen = env.NewTable(append(plan.Types(call.Args), types.BigInt))
	}
	return a
}

// aggregate resets out to the result for each frame.
func (a *aggregator) aggregate(args []*vector.Vector, starts, ends []int32, out *vector.Vector) error {
	a.args.Columns = args
	a.all.Reset(0)
	a.places = vector.Resize(a.places, len(starts))
	work, widest := 0, 0
	for row := range starts {
		if row+1 == len(starts) || starts[row+1] != starts[row] {
			width := int(ends[row] - starts[row])
			work, widest = work+width, max(widest, width)
		}
	}
	var err error
	if a.seen == nil && work > directWidth*len(starts) {
		err = a.byTree(starts, ends, widest)
	} else {
		err = a.byLanes(starts, ends)
	}
	if err == nil {
		out.Take(a.all, a.places)
	}
	return err
}

func (a *aggregator) restart(groups int) {
	a.accumulator.Resize(0)
	a.accumulator.Resize(groups)
}

// finish appends the results of the given groups to a.all.
func (a *aggregator) finish(groups []int32) error {
	if err := a.accumulator.Final(groups, a.finals); err != nil {
		return err
	}
	a.all.Append(a.finals, 0, a.finals.Len)
	return context.Cause(a.ctx)
}

func (a *aggregator) byLanes(starts, ends []int32) error {
	for row, n := int32(0), int32(len(starts)); row < n; {
		a.lanes = a.lanes[:0]
		for row < n && len(a.lanes) < a.env.BatchRows {
			l := lane{group: int32(len(a.lanes)), row: row, added: starts[row]}
			for row < n && starts[row] == l.added {
				row++
			}
			l.end = row
			a.lanes = append(a.lanes, l)
		}
		if a.restart(len(a.lanes)); a.seen != nil {
			a.seen.Reset()
		}
		for len(a.lanes) > 0 {
			if err := a.advance(ends); err != nil {
				return err
			}
		}
	}
	return nil
}

// advance computes the next frame of each lane, and drops the lanes that have no more.
func (a *aggregator) advance(ends []int32) error {
	for i := range a.lanes {
		l := &a.lanes[i]
		for end := ends[l.row]; l.added < end; l.added++ {
			a.rows, a.groups = append(a.rows, l.added), append(a.groups, l.group)
			if len(a.rows) == a.env.BatchRows {
				if err := a.add(); err != nil {
					return err
				}
			}
		}
	}
	if err := a.add(); err != nil {
		return err
	}
	a.ids = a.ids[:0]
	left := a.lanes[:0]
	for i, l := range a.lanes {
		for ; l.row < l.end && ends[l.row] == l.added; l.row++ {
			a.places[l.row] = int32(a.all.Len + i)
		}
		if a.ids = append(a.ids, l.group); l.row < l.end {
			left = append(left, l)
		}
	}
	a.lanes = left
	return a.finish(a.ids)
}

// add adds the waiting rows to their groups.
func (a *aggregator) add() error {
	if a.taken.Take(&a.args, a.rows); a.seen != nil && len(a.rows) > 0 {
		a.dropRepeats()
	}
	groups := a.groups
	a.rows, a.groups = a.rows[:0], a.groups[:0]
	if len(groups) == 0 {
		return nil
	}
	a.position += kernel.Position(len(groups))
	return cmp.Or(a.accumulator.Update(groups, a.taken.Columns, a.position-kernel.Position(len(groups))), context.Cause(a.ctx))
}

func (a *aggregator) dropRepeats() {
	groups := make([]int64, len(a.groups))
	for i, group := range a.groups {
		groups[i] = int64(group)
	}
	next, n := int32(a.seen.Len()), 0
	a.ids = vector.Resize(a.ids, len(groups))
	a.seen.Insert(append(slices.Clip(a.taken.Columns), vector.OfInts(types.BigInt, groups...)), a.ids)
	for i, id := range a.ids {
		if id == next {
			a.rows[n], a.groups[n] = a.rows[i], a.groups[i]
			next, n = next+1, n+1
		}
	}
	a.rows, a.groups = a.rows[:n], a.groups[:n]
	a.taken.Take(&a.args, a.rows)
}

// byTree merges each frame from the partial results of the few aligned runs of 1, 2, 4... rows that tile it.
func (a *aggregator) byTree(starts, ends []int32, widest int) error {
	// A tree for only some frames at a time stays in the cache. It spans their rows and at most two widths more.
	step := max(a.env.BatchRows, 2*widest)
	tree, levels := vector.New(a.impl.State), make([]int32, bits.Len(uint(widest)))
	for first := 0; first < len(starts); first += step {
		last := min(first+step, len(starts)) - 1
		base := starts[first]
		if err := a.plant(tree, levels, int(base), int(ends[last])); err != nil {
			return err
		}
		for from := first; from <= last; from += a.env.BatchRows {
			to := min(from+a.env.BatchRows, last+1)
			if err := a.mergeFrames(tree, levels, base, starts[from:to], ends[from:to]); err != nil {
				return err
			}
		}
	}
	a.places = pipe.Sequence(a.places, 0, len(starts))
	return nil
}

// plant fills tree with the partial results of the rows from up to to. Those of runs of 1<<k rows begin at levels[k].
func (a *aggregator) plant(tree *vector.Vector, levels []int32, from, to int) error {
	tree.Reset(0)
	states, n := vector.New(a.impl.State), to-from
	for k := range levels {
		if levels[k] = int32(tree.Len); n>>k == 0 {
			break
		}
		a.restart(n >> k)
		var err error
		if k == 0 {
			a.ids = pipe.Sequence(a.ids, 0, n)
			err = a.accumulator.Update(a.ids, a.args.Slice(from, to).Columns, 0)
		} else {
			a.ids = vector.Resize(a.ids, 2*(n>>k))
			for i := range a.ids {
				a.ids[i] = int32(i / 2)
			}
			err = a.accumulator.Merge(a.ids, tree.Slice(int(levels[k-1]), int(levels[k-1])+len(a.ids)))
		}
		if err != nil {
			return err
		}
		a.ids = pipe.Sequence(a.ids, 0, n>>k)
		a.accumulator.State(a.ids, states)
		tree.Append(states, 0, states.Len)
	}
	return nil
}

func (a *aggregator) mergeFrames(tree *vector.Vector, levels []int32, base int32, starts, ends []int32) error {
	for i, start := range starts {
		for at, end := uint32(start-base), uint32(ends[i]-base); at < end; {
			k := min(bits.TrailingZeros32(at), bits.Len32(end-at)-1)
			a.rows, a.groups = append(a.rows, levels[k]+int32(at>>k)), append(a.groups, int32(i))
			at += 1 << k
		}
	}
	if a.states == nil {
		a.states = vector.New(a.impl.State)
	}
	a.states.Take(tree, a.rows)
	a.restart(len(starts))
	err := a.accumulator.Merge(a.groups, a.states)
	a.rows, a.groups, a.ids = a.rows[:0], a.groups[:0], pipe.Sequence(a.ids, 0, len(starts))
	if err != nil {
		return err
	}
	return a.finish(a.ids)
}

package window

import (
	"cmp"
	"context"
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
	before, after       *vector.Vector // the partial result of what every frame takes in outside args, or nil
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
		states: vector.New(call.Aggregate.State), finals: vector.New(call.Out.Type), all: vector.New(call.Out.Type),
	}
	if call.Distinct {
		a.seen = env.NewTable(append(plan.Types(call.Args), types.BigInt))
	}
	return a
}

// aggregate resets out to the result for each frame.
func (a *aggregator) aggregate(args []*vector.Vector, starts, ends []int32, outside beyond, out *vector.Vector) (err error) {
	if a.before, err = a.condense(outside.before); err != nil {
		return err
	}
	if a.after, err = a.condense(outside.after); err != nil {
		return err
	}
	a.args.Columns, a.position = args, outside.position
	a.all.Reset(0)
	a.places = vector.Resize(a.places, len(starts))
	work, widest := 0, 0
	for row := range starts {
		if row+1 == len(starts) || starts[row+1] != starts[row] {
			width := int(ends[row] - starts[row])
			work, widest = work+width, max(widest, width)
		}
	}
	if a.seen == nil && work > a.env.Thresholds.Count(directWidth, 1)*len(starts) {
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

// summarize appends to states the partial result of n rows.
func (a *aggregator) summarize(args []*vector.Vector, n int, first kernel.Position, states *vector.Vector) error {
	a.restart(1)
	err := a.accumulator.Update(make([]int32, n), args, first)
	a.accumulator.State([]int32{0}, a.states)
	states.Append(a.states, 0, 1)
	return err
}

// condense merges partial results, if there are any, into one.
func (a *aggregator) condense(states *vector.Vector) (*vector.Vector, error) {
	if states == nil {
		return nil, nil
	}
	a.restart(1)
	err := a.accumulator.Merge(make([]int32, states.Len), states)
	a.accumulator.State([]int32{0}, a.states)
	return a.states.Clone(), err
}

// include adds one partial result, if there is one, to each of groups.
func (a *aggregator) include(groups []int32, state *vector.Vector) error {
	if state == nil {
		return nil
	}
	a.states.Repeat(state, 0, len(groups))
	return a.accumulator.Merge(groups, a.states)
}

// finish appends the results of the given groups to a.all. Where frames go on after args, they all end
// together, so no group is finished twice.
func (a *aggregator) finish(groups []int32) error {
	if err := a.include(groups, a.after); err != nil {
		return err
	}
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
		// Where frames begin before args, they all begin together, and there is one lane.
		if err := a.include([]int32{0}, a.before); err != nil {
			return err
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

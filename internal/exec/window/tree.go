package window

import (
	"math/bits"

	"hivelite/internal/exec/pipe"
	"hivelite/internal/vector"
)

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
			err = a.accumulator.Update(a.ids, a.args.Slice(from, to).Columns, a.position)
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
	a.states.Take(tree, a.rows)
	a.restart(len(starts))
	err := a.accumulator.Merge(a.groups, a.states)
	a.rows, a.groups, a.ids = a.rows[:0], a.groups[:0], pipe.Sequence(a.ids, 0, len(starts))
	if err != nil {
		return err
	}
	return a.finish(a.ids)
}

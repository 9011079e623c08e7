package window

import (
	"context"
	"iter"

	"hivelite/internal/exec/order"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/kernel"
	"hivelite/internal/vector"
)

// calculator computes the calls for whole partitions, for one goroutine.
type calculator struct {
	ctx  context.Context
	sink *sink

	batch *vector.Batch
	// Each has the first row of each partition, or of each group of rows that are equal in the order,
	// and then the number of rows.
	partitions, peers []int32
	changed           []bool
	// The frame of row i is the rows from starts[i] up to ends[i]. Neither ever decreases.
	starts, ends []int32

	rows, nearest []int32
	args          []*vector.Vector
	results       []*vector.Vector
	aggregators   []*aggregator
}

func newCalculator(ctx context.Context, s *sink) *calculator {
	c := &calculator{ctx: ctx, sink: s, aggregators: make([]*aggregator, len(s.node.Calls))}
	for i, call := range s.node.Calls {
		c.results = append(c.results, vector.New(call.Out.Type))
		if call.Aggregate != nil {
			c.aggregators[i] = newAggregator(ctx, s.env, call)
		}
	}
	return c
}

// calculate lends the result of each call.
func (c *calculator) calculate(batch *vector.Batch, partitions []int32) ([]*vector.Vector, error) {
	c.batch, c.partitions, c.peers = batch, partitions, c.peers[:0]
	for i, call := range c.sink.node.Calls {
		out := c.results[i]
		c.args = pipe.Pick(c.args[:0], batch.Columns, c.sink.args[i])
		if call.Aggregate != nil {
			c.findFrames(call.Frame)
			if err := c.aggregators[i].aggregate(c.args, c.starts, c.ends, out); err != nil {
				return nil, err
			}
			continue
		}
		switch call.Function.Op {
		case kernel.Lag:
			c.shift(-call.Function.N, out)
		case kernel.Lead:
			c.shift(call.Function.N, out)
		case kernel.FirstValue, kernel.LastValue:
			c.findFrames(call.Frame)
			c.edge(call.Function, out)
		case kernel.RowNumber:
			c.number(out)
		case kernel.Ntile:
			c.tile(call.Function.N, out)
		default:
			c.rank(call.Function.Op, out)
		}
	}
	return c.results, nil
}

// spans yields each range that bounds marks off.
func spans(bounds []int32) iter.Seq2[int32, int32] {
	return func(yield func(from, to int32) bool) {
		for i := 1; i < len(bounds) && yield(bounds[i-1], bounds[i]); i++ {
		}
	}
}

func (c *calculator) findPeers() []int32 {
	if len(c.peers) > 0 {
		return c.peers
	}
	c.changed = vector.Resize(c.changed, c.batch.Len+1)
	clear(c.changed)
	for _, row := range c.partitions {
		c.changed[row] = true
	}
	for _, key := range c.sink.orderBy {
		order.MarkChanges(c.batch.Columns[key.Column], c.changed[:c.batch.Len])
	}
	c.peers = appendMarked(c.peers, c.changed, 0)
	return c.peers
}

func (c *calculator) number(out *vector.Vector) {
	out.Reset(c.batch.Len)
	for first, end := range spans(c.partitions) {
		for row := first; row < end; row++ {
			out.Ints[row] = int64(row-first) + 1
		}
	}
}

// tile makes the first tiles one row larger than the rest.
func (c *calculator) tile(tiles int64, out *vector.Vector) {
	out.Reset(c.batch.Len)
	for first, end := range spans(c.partitions) {
		size, larger := int64(end-first)/tiles, int64(end-first)%tiles
		tile, left := int64(0), int64(0)
		for row := first; row < end; row, left = row+1, left-1 {
			if left == 0 {
				if tile, left = tile+1, size; tile <= larger {
					left++
				}
			}
			out.Ints[row] = tile
		}
	}
}

func (c *calculator) rank(op kernel.WindowOp, out *vector.Vector) {
	out.Reset(c.batch.Len)
	peers := c.findPeers()
	for first, end := range spans(c.partitions) {
		for dense := int64(1); peers[0] < end; peers, dense = peers[1:], dense+1 {
			from, to := peers[0], peers[1]
			switch op {
			case kernel.Rank:
				fill(out.Ints[from:to], int64(from-first)+1)
			case kernel.DenseRank:
				fill(out.Ints[from:to], dense)
			case kernel.PercentRank:
				fill(out.Floats[from:to], float64(from-first)/float64(max(1, end-first-1)))
			default:
				fill(out.Floats[from:to], float64(to-first)/float64(end-first))
			}
		}
	}
}

func fill[T any](s []T, x T) {
	for i := range s {
		s[i] = x
	}
}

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
func (c *calculator) edge(f *kernel.Window, out *vector.Vector) {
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
	c.takeOrNull(out)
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

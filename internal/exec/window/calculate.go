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

	batch  *vector.Batch
	around surroundings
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

// surroundings is what lies outside a batch that holds only a part of one partition.
type surroundings struct {
	rowsBefore, rowsAfter, peersBefore int64
	calls                              []beyond // nil where partitions are whole
}

// beyond summarizes the rows that a call's frames take in before the batch, and after it. Each is
// nil if there are none.
type beyond struct {
	before, after *vector.Vector
	position      kernel.Position // falls between those of the two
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

func (c *calculator) begin(batch *vector.Batch, partitions []int32) {
	c.batch, c.partitions, c.peers = batch, partitions, c.peers[:0]
}

// calculate lends the result of each call.
func (c *calculator) calculate(batch *vector.Batch, partitions []int32, around surroundings) ([]*vector.Vector, error) {
	c.begin(batch, partitions)
	c.around = around
	for i, call := range c.sink.node.Calls {
		out, outside := c.results[i], beyond{}
		if around.calls != nil {
			outside = around.calls[i]
		}
		c.args = pipe.Pick(c.args[:0], batch.Columns, c.sink.args[i])
		if call.Aggregate != nil {
			c.findFrames(call.Frame)
			if err := c.aggregators[i].aggregate(c.args, c.starts, c.ends, outside, out); err != nil {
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
			c.edge(call.Function, outside, out)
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
		for i := 1; i < len(bounds); i++ {
			if !yield(bounds[i-1], bounds[i]) {
				return
			}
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
	c.peers = order.AppendMarked(c.peers, c.changed, 0)
	return c.peers
}

// extent returns how many rows of a partition come before row first of the batch, and how many it has in all.
func (c *calculator) extent(first, end int32) (before, size int64) {
	return c.around.rowsBefore, c.around.rowsBefore + int64(end-first) + c.around.rowsAfter
}

func (c *calculator) number(out *vector.Vector) {
	out.Reset(c.batch.Len)
	for first, end := range spans(c.partitions) {
		for i := range out.Ints[first:end] {
			out.Ints[int(first)+i] = c.around.rowsBefore + int64(i) + 1
		}
	}
}

// tile makes the first tiles one row larger than the rest.
func (c *calculator) tile(tiles int64, out *vector.Vector) {
	c.number(out)
	for first, end := range spans(c.partitions) {
		_, rows := c.extent(first, end)
		size, larger := rows/tiles, rows%tiles
		for row := first; row < end; row++ {
			if before := out.Ints[row] - 1; before < larger*(size+1) {
				out.Ints[row] = before/(size+1) + 1
			} else {
				out.Ints[row] = (before-larger)/size + 1
			}
		}
	}
}

func (c *calculator) rank(op kernel.WindowOp, out *vector.Vector) {
	out.Reset(c.batch.Len)
	peers := c.findPeers()
	for first, end := range spans(c.partitions) {
		before, size := c.extent(first, end)
		for dense := c.around.peersBefore + 1; peers[0] < end; peers, dense = peers[1:], dense+1 {
			from, to := peers[0], peers[1]
			switch op {
			case kernel.Rank:
				vector.Fill(out.Ints[from:to], before+1)
			case kernel.DenseRank:
				vector.Fill(out.Ints[from:to], dense)
			case kernel.PercentRank:
				vector.Fill(out.Floats[from:to], float64(before)/float64(max(1, size-1)))
			default:
				vector.Fill(out.Floats[from:to], float64(before+int64(to-from))/float64(size))
			}
			before += int64(to - from)
		}
	}
}

package window

import (
	"math"
	"sort"

	"hivelite/internal/exec/order"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/spill"
	"hivelite/internal/vector"
)

// chunksPerSegment is how many chunks' results are computed at once. With fewer, the neighbours that
// are loaded beside them are too large a part of the work.
const chunksPerSegment = 12

// spool is one partition that is too large for memory, in chunks. Its results are computed a segment
// at a time, from the chunks that bounded frames can reach and from summaries of all the others.
type spool struct {
	*calculator
	reach  reach
	store  *spill.Store
	handle *spill.Handle
	chunks []spill.Chunk
	// How many rows, and how many groups of peers, come before each chunk and before the end.
	rowsBefore, peersBefore []int64
	// edges has the first and the last value of the order's first key in each chunk, where distances matter.
	edges *vector.Vector
	// summaries has, for each call with an unbounded frame, a row for each chunk: an aggregate's partial
	// result, or the value that first_value or last_value would give.
	summaries []*vector.Vector
}

// reach is how far from a row the calls can look, not counting unbounded frames that have summaries.
type reach struct {
	rows, distance int64
	peers          bool // so chunks must not divide peers
}

func (s *sink) reach() (r reach) {
	for _, call := range s.node.Calls {
		if !hasFrame(call) {
			op := call.Function.Op
			if r.peers = r.peers || op >= kernel.Rank && op <= kernel.CumeDist; op == kernel.Lag || op == kernel.Lead {
				r.rows = max(r.rows, call.Function.N)
			}
			continue
		}
		for _, bound := range []plan.FrameBound{call.Frame.Start, call.Frame.End} {
			switch {
			case bound.Unbounded && call.Distinct:
				r.rows = math.MaxInt64
			case bound.Unbounded:
			case call.Frame.Range:
				r.peers, r.distance = true, max(r.distance, bound.Offset, -bound.Offset)
			default:
				r.rows = max(r.rows, bound.Offset, -bound.Offset)
			}
		}
	}
	return r
}

func hasFrame(call plan.WindowCall) bool {
	return call.Aggregate != nil || call.Function.Op == kernel.FirstValue || call.Function.Op == kernel.LastValue
}

func (c *calculator) newSpool() *spool {
	s := c.sink
	p := &spool{
		calculator: c, reach: s.reach(), store: s.env.NewStore(0),
		rowsBefore: []int64{0}, peersBefore: []int64{0}, summaries: make([]*vector.Vector, len(s.node.Calls)),
	}
	p.handle = p.store.NewHandle(plan.Types(s.node.Input.Columns()))
	if p.reach.distance > 0 {
		p.edges = vector.New(s.node.OrderBy[0].Column.Type)
	}
	for i, call := range s.node.Calls {
		switch {
		case !hasFrame(call) || call.Distinct || !call.Frame.Start.Unbounded && !call.Frame.End.Unbounded:
		case call.Aggregate != nil:
			p.summaries[i] = vector.New(call.Aggregate.State)
		default:
			p.summaries[i] = vector.New(call.Out.Type)
		}
	}
	return p
}

// add stores the partition's next rows. Unless they are its last, it leaves some, and returns how many it took.
func (p *spool) add(batch *vector.Batch, last bool) (taken int, err error) {
	for taken < batch.Len && err == nil {
		end := min(taken+p.sink.gathered(), batch.Len)
		if p.reach.peers {
			end += sort.Search(batch.Len-end, func(i int) bool {
				return order.Compare(p.sink.orderBy, batch.Columns, end-1, batch.Columns, end+i) != 0
			})
		}
		if end == batch.Len && !last {
			break
		}
		taken, err = end, p.addChunk(batch.Slice(taken, end))
	}
	return taken, err
}

func (p *spool) addChunk(batch *vector.Batch) error {
	number := len(p.chunks)
	chunk, err := p.handle.Write(batch)
	if err != nil {
		return err
	}
	p.chunks, p.rowsBefore = append(p.chunks, chunk), append(p.rowsBefore, p.rowsBefore[number]+int64(batch.Len))
	peers := 0
	if p.begin(batch, []int32{0, int32(batch.Len)}); p.reach.peers {
		peers = len(p.findPeers()) - 1
	}
	p.peersBefore = append(p.peersBefore, p.peersBefore[number]+int64(peers))
	if p.edges != nil {
		p.edges.AppendRows(batch.Columns[p.sink.orderBy[0].Column], []int32{0, int32(batch.Len - 1)})
	}
	for i, call := range p.sink.node.Calls {
		args := pipe.Pick(nil, batch.Columns, p.sink.args[i])
		switch {
		case p.summaries[i] == nil:
		case call.Aggregate != nil:
			if err := p.aggregators[i].summarize(args, batch.Len, kernel.PieceStart(number), p.summaries[i]); err != nil {
				return err
			}
		default:
			row := max(0, edgeRow(call.Function, args[0]))
			p.summaries[i].Append(args[0], row, row+1)
		}
	}
	return nil
}

// produce pushes the partition's rows with their results, and frees them.
func (p *spool) produce(emit func(batch *vector.Batch, results []*vector.Vector, from, to int) error) error {
	defer p.store.Close()
	held := p.sink.env.Budget.NewReservation()
	defer held.Release()
	batch := vector.NewBatch(plan.Types(p.sink.node.Input.Columns()))
	for from, to := 0, 0; from < len(p.chunks); from = to {
		to = p.segmentEnd(from)
		low, high := p.neighbours(from, to)
		batch.Reset(0)
		for _, chunk := range p.chunks[low:high] {
			if err := p.handle.AppendTo(batch, chunk.Extent); err != nil {
				return err
			}
		}
		held.Force(batch.Size())
		base := p.rowsBefore[low]
		results, err := p.calculate(batch, []int32{0, int32(batch.Len)}, p.surroundings(low, high))
		if err != nil {
			return err
		}
		if err := emit(batch, results, int(p.rowsBefore[from]-base), int(p.rowsBefore[to]-base)); err != nil {
			return err
		}
	}
	return nil
}

// segmentEnd returns where the segment that begins with a chunk ends. It is at least as long as its
// neighbours, or these would be loaded over and over.
func (p *spool) segmentEnd(from int) int {
	low, high := p.neighbours(from, from+1)
	to, size := min(from+high-low, len(p.chunks)), int64(0)
	for ; to < min(from+chunksPerSegment, len(p.chunks)) && size <= p.sink.env.WorkBytes()/2; to++ {
		size += p.chunks[to].Size()
	}
	return to
}

// neighbours returns the chunks that the rows of those from up to to can reach.
func (p *spool) neighbours(from, to int) (low, high int) {
	low, high = from, to
	for low > 0 && (p.rowsBefore[from]-p.rowsBefore[low] < p.reach.rows || p.near(2*low-1, 2*from)) {
		low--
	}
	for high < len(p.chunks) && (p.rowsBefore[high]-p.rowsBefore[to] < p.reach.rows || p.near(2*to-1, 2*high)) {
		high++
	}
	return low, high
}

// near reports whether an edge and a later one are within reach of each other.
func (p *spool) near(earlier, later int) bool {
	if p.edges == nil || p.edges.IsNull(earlier) || p.edges.IsNull(later) {
		return false
	}
	if p.sink.orderBy[0].Descending {
		earlier, later = later, earlier
	}
	compare := distanceTest(p.edges, p.reach.distance)
	return compare != nil && compare(int32(later), int32(earlier)) <= 0
}

func (p *spool) surroundings(low, high int) surroundings {
	n := len(p.chunks)
	around := surroundings{
		rowsBefore: p.rowsBefore[low], rowsAfter: p.rowsBefore[n] - p.rowsBefore[high], peersBefore: p.peersBefore[low],
		calls: make([]beyond, len(p.summaries)),
	}
	for i, summaries := range p.summaries {
		frame, b := p.sink.node.Calls[i].Frame, &around.calls[i]
		b.position = kernel.PieceStart(low)
		if summaries != nil && frame.Start.Unbounded && low > 0 {
			b.before = summaries.Slice(0, low)
		}
		if summaries != nil && frame.End.Unbounded && high < n {
			b.after = summaries.Slice(high, n)
		}
	}
	return around
}

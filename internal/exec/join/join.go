// Package join joins rows by hash, or by merging sides that are sorted.
//
// The right side is kept, and if it fits in memory becomes a table that the left side streams past.
// Results come in the order of the left rows, each with its matches in their order; right rows that
// are produced on their own come last. A right side that does not fit is joined partition by
// partition, and the results are sorted back into that same order.
package join

import (
	"context"
	"slices"

	"hivelite/internal/exec/pipe"
	"hivelite/internal/expr"
	"hivelite/internal/flow"
	"hivelite/internal/memory"
	"hivelite/internal/plan"
	"hivelite/internal/spill"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// shape is a join with its columns found.
type shape struct {
	*plan.Join
	env                 pipe.Env
	left, right         []plan.Column
	leftKeys, rightKeys []int
	out                 []source
	condition           *expr.Condition // on the columns of tested
	tested              []source
	bounds              *bounds // that the condition sets, or nil
	rightIsEmpty        bool
}

// source says where a column of a pair of rows comes from.
type source struct {
	side side
	at   int
	typ  types.Type
}

type side uint8

const (
	leftSide side = iota
	rightSide
	markSide
)

func newShape(env pipe.Env, node *plan.Join, left, right, out []plan.Column) *shape {
	s := &shape{Join: node, env: env, left: left, right: right}
	for _, key := range node.Keys {
		s.leftKeys = append(s.leftKeys, pipe.Positions(left, []plan.Column{key.Left})...)
		s.rightKeys = append(s.rightKeys, pipe.Positions(right, []plan.Column{key.Right})...)
	}
	s.out = s.sources(out)
	if node.Condition != nil {
		tested := plan.ColumnsOf(node.Condition)
		s.condition, s.tested = expr.CompileCondition(node.Condition, tested), s.sources(tested)
		s.bounds = s.boundsOf(node.Condition)
	}
	return s
}

func (s *shape) sources(columns []plan.Column) []source {
	sources := make([]source, len(columns))
	for i, column := range columns {
		switch at := pipe.Position(s.left, column); {
		case at >= 0:
			sources[i] = source{leftSide, at, column.Type}
		case s.Kind == plan.MarkJoin && column.ID == s.Mark.ID:
			sources[i] = source{markSide, 0, column.Type}
		default:
			sources[i] = source{rightSide, pipe.Positions(s.right, columns[i:i+1])[0], column.Type}
		}
	}
	return sources
}

func (s *shape) is(kinds ...plan.JoinKind) bool { return slices.Contains(kinds, s.Kind) }

// padsLeft reports whether a left row without a match is produced with NULLs beside it.
func (s *shape) padsLeft() bool { return s.is(plan.LeftJoin, plan.FullJoin, plan.SingleJoin) }

// yieldsPairs reports whether each two rows that match are produced.
func (s *shape) yieldsPairs() bool { return s.padsLeft() || s.is(plan.InnerJoin, plan.RightJoin) }

// Join is one run of a join.
type Join struct {
	*shape
	kept  *pipe.Buffer
	table *table // nil if the right side does not fit
	held  memory.Reservation
	rows  int // on the right
}

// New returns a join whose right side is yet to be given.
func New(env pipe.Env, node *plan.Join) *Join {
	s := newShape(env, node, node.Left.Columns(), node.Right.Columns(), node.Out)
	return &Join{shape: s, kept: env.NewBuffer(plan.Types(s.right)), held: env.Budget.NewReservation()}
}

// Right returns the sink for the right side, which must be finished before any other method is called.
func (j *Join) Right() flow.Sink { return rightSink{j.kept, j} }

type rightSink struct {
	*pipe.Buffer
	join *Join
}

func (s rightSink) Finish(ctx context.Context) (err error) {
	if err := s.Buffer.Finish(ctx); err != nil {
		return err
	}
	j, chunks := s.join, s.Chunks()
	j.rows = s.Rows()
	j.rightIsEmpty = j.rows == 0
	size := j.tableBytes(chunks...)
	if j.rows > 0 && (size > min(maxTableBytes, j.env.Budget.Limit()/2) || !j.held.Resize(size)) {
		return nil
	}
	j.table, err = j.newTable(ctx, j.env, s.NewHandle, chunks)
	s.Close()
	return err
}

// maxTableBytes keeps a table's rows within an int32, and its strings within a vector.
const maxTableBytes = 4<<30 - 1

// tableBytes estimates, from above, the memory of a table of some chunks.
func (s *shape) tableBytes(chunks ...spill.Chunk) (size int64) {
	const perValue, perKey, perRow = 8, 24, 24
	for _, chunk := range chunks {
		size += chunk.Size() + int64(chunk.Rows*(perValue*len(s.right)+perKey*len(s.Keys)+perRow))
	}
	return size
}

// IsEmpty reports whether the join has no results, whatever its left side.
func (j *Join) IsEmpty() bool {
	return j.rows == 0 && !j.padsLeft() && !j.is(plan.AntiJoin, plan.MarkJoin)
}

// Left returns the sink for the left side, which sends the results to next.
func (j *Join) Left(ctx context.Context, next flow.Sink) (flow.Sink, error) {
	if j.table == nil {
		return j.newPartitioned(ctx, next)
	}
	chain := pipe.NewChain(next)
	return &leftSink{Sink: chain.Link(), join: j, chain: chain, next: next}, nil
}

type leftSink struct {
	flow.Sink
	join  *Join
	chain *pipe.Chain
	next  flow.Sink
}

type leftWorker struct {
	flow.Worker
	prober *prober
}

func (s *leftSink) NewWorker(ctx context.Context) (flow.Worker, error) {
	next, err := s.Sink.NewWorker(ctx)
	if err != nil {
		return nil, err
	}
	return &leftWorker{Worker: next, prober: s.join.table.newProber(ctx, next.Push)}, nil
}

func (w *leftWorker) Begin(piece flow.Piece) error {
	piece.Origin = flow.NoOrigin
	return w.Worker.Begin(piece)
}

func (w *leftWorker) Push(batch *vector.Batch) error {
	return w.prober.probe(batch, w.prober.noneMatched(batch.Len), true)
}

func (s *leftSink) Finish(ctx context.Context) error {
	j := s.join
	if j.Kind.YieldsRight() {
		if err := j.env.Pump(ctx, j.table.rightRows(), s.chain.Link()); err != nil {
			return err
		}
	}
	j.table = nil
	j.held.Release()
	return s.next.Finish(ctx)
}

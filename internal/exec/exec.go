// Package exec runs plans.
//
// Every operator is a flow.Sink that feeds the next one. A plan is run from its root down: each node
// wraps the sink that it was given and hands that to its input, until a leaf pushes its pieces through
// the whole chain on all cores. An operator that needs all of its input, such as a sort, becomes the
// leaf of the rest of the chain when it is finished. The larger operators are packages below this one.
package exec

import (
	"context"
	"runtime"
	"slices"

	"hivelite/internal/diag"
	"hivelite/internal/exec/group"
	"hivelite/internal/exec/join"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/exec/scan"
	"hivelite/internal/exec/sorter"
	"hivelite/internal/exec/transform"
	"hivelite/internal/exec/window"
	"hivelite/internal/flow"
	"hivelite/internal/function"
	"hivelite/internal/memory"
	"hivelite/internal/plan"
	"hivelite/internal/vector"
)

// Options say how to run a statement.
type Options struct {
	Threads   int // 0 for one on each core
	BatchRows int // 0 for vector.BatchRows
	// Budget is the statement's own: a failed statement does not give everything back. A budget of
	// 0 bytes forces every operator to spill.
	Budget *memory.Budget
	// SpillFolder is made when it is first needed. The files in it have no names.
	SpillFolder string
	Collide     bool // make all hashes collide, for tests
	Thresholds  flow.Thresholds

	Files     scan.Files
	Functions *function.Env
	// Scripts is asked for when a TRANSFORM starts.
	Scripts func() (transform.Setting, error)

	Progress *scan.Progress // may be nil
	Profile  *Profile       // if set, it is filled in
}

// leastPerThread is the budget that one more thread needs to be of use.
const leastPerThread = 32 << 20

// NewEnv returns the environment that the options give operators. The caller runs its Cleanup.
func (o Options) NewEnv() pipe.Env {
	env := pipe.Env{
		Threads: o.Threads, BatchRows: o.BatchRows, Budget: o.Budget,
		SpillFolder: o.SpillFolder, Collide: o.Collide, Thresholds: o.Thresholds, Cleanup: new(pipe.Cleanup),
	}
	if env.Threads <= 0 {
		env.Threads = runtime.GOMAXPROCS(0)
	}
	if limit := o.Budget.Limit(); limit > 0 {
		env.Threads = int(min(int64(env.Threads), max(1, limit/leastPerThread)))
	}
	if env.BatchRows <= 0 {
		env.BatchRows = vector.BatchRows
	}
	return env
}

// Run sends the rows of each of a statement's outputs to the sink in the same position, and finishes
// the sinks. It returns after all its goroutines have ended.
func Run(ctx context.Context, statement *plan.Statement, sinks []flow.Sink, options Options) error {
	r := &run{Options: options, joins: map[*plan.Join]*join.Join{}, env: options.NewEnv()}
	if statement.OneThread {
		r.env.Threads = 1
	}
	if r.Progress == nil {
		r.Progress = new(scan.Progress)
	}
	defer r.env.Cleanup.Run()
	return diag.Guard(func() error {
		r.countReaders(statement)
		for i, output := range statement.Outputs {
			if err := r.feed(ctx, output.Root, sinks[i], canWait); err != nil {
				return err
			}
		}
		for _, shared := range slices.Backward(statement.Shared) {
			if err := r.feedWaiting(ctx, shared); err != nil {
				return err
			}
		}
		return nil
	})
}

// run is the state of one statement, or of one bucket of a plan.ByBucket, for one goroutine.
type run struct {
	Options
	env    pipe.Env
	joins  map[*plan.Join]*join.Join // those whose left side is still to come
	shared map[*plan.Shared]*sharing
	bucket bucket
	// How many files, and how many scripts, have been numbered.
	origins, scripts int
}

// urgency says whether a sink must be finished by the time that feed returns.
type urgency bool

const (
	atOnce  urgency = true
	canWait urgency = false
)

// feed pushes the rows of node into sink, and finishes it.
func (r *run) feed(ctx context.Context, node plan.Node, sink flow.Sink, when urgency) error {
	env := r.envOf(node)
	sink = producedBy(env, sink)
	switch n := node.(type) {
	case *plan.Scan:
		return finish(ctx, sink, r.newScan(env, n).Run(ctx, sink))
	case *plan.Values:
		return finish(ctx, sink, env.Pump(ctx, values(env, n.Rows), sink))
	case *plan.SharedScan:
		return r.feedShared(ctx, env, n, sink, when)
	case *plan.Union:
		chain := pipe.NewChain(sink)
		for _, branch := range n.Branches {
			if err := r.feed(ctx, branch, consumedBy(env, chain.Link()), atOnce); err != nil {
				return err
			}
		}
		return sink.Finish(ctx)
	case *plan.ByBucket:
		return finish(ctx, sink, env.Pump(ctx, r.buckets(ctx, n), sink))
	case *plan.Join:
		return r.feedJoin(ctx, env, n, sink, when)
	case *plan.Aggregate:
		if hasSetsApart(n) {
			return r.feedSets(ctx, env, n, sink, when)
		}
	}
	if wantsNoRows(node) {
		return sink.Finish(ctx)
	}
	return r.feed(ctx, *node.Inputs()[0], consumedBy(env, r.wrap(env, node, sink)), when)
}

func (r *run) feedJoin(ctx context.Context, env pipe.Env, n *plan.Join, sink flow.Sink, when urgency) error {
	if n.Sorted {
		right := func(push pipe.Push) error { return r.pushRows(ctx, n.Right, push) }
		return join.Merge(env, n, right, sink, func(left flow.Sink) error { return r.feed(ctx, n.Left, consumedBy(env, left), atOnce) })
	}
	j := join.New(env, n)
	if err := r.feed(ctx, n.Right, consumedBy(env, j.Right()), atOnce); err != nil || j.IsEmpty() {
		return finish(ctx, sink, err)
	}
	left, err := j.Left(ctx, sink)
	if err != nil {
		return err
	}
	r.joins[n] = j
	defer delete(r.joins, n)
	return r.feed(ctx, n.Left, consumedBy(env, left), when)
}

// finish finishes a sink unless feeding it failed with err.
func finish(ctx context.Context, sink flow.Sink, err error) error {
	if err != nil {
		return err
	}
	return sink.Finish(ctx)
}

func wantsNoRows(node plan.Node) bool {
	switch n := node.(type) {
	case *plan.Limit:
		return n.Count == 0
	case *plan.Sort:
		return n.Limit == 0
	}
	return false
}

// wrap returns the sink for the one input of node.
func (r *run) wrap(env pipe.Env, node plan.Node, next flow.Sink) flow.Sink {
	switch n := node.(type) {
	case *plan.Filter:
		return filter(n, next)
	case *plan.Project:
		return project(n.Input.Columns(), [][]plan.Expr{n.Exprs}, next)
	case *plan.Expand:
		return expand(n, next)
	case *plan.Generate:
		return generate(n, next)
	case *plan.Limit:
		return newLimit(n.Offset, n.Count, next)
	case *plan.Aggregate:
		return group.New(env, n, next)
	case *plan.Sort:
		columns := n.Columns()
		spec := sorter.Spec{Columns: plan.Types(columns), Keys: sorter.Keys(n.Keys, columns), Together: sorter.NoGroups, Limit: n.Limit}
		return sorter.New(env, spec, newLimit(0, n.Limit, next))
	case *plan.Window:
		return window.New(env, n, next)
	case *plan.Transform:
		r.scripts++
		return transform.New(env, n, r.scripts, r.Scripts, r.Functions.Zone, next)
	default:
		panic(diag.Errorf(diag.Internal, "the engine cannot run a %T", node))
	}
}

func (r *run) newScan(env pipe.Env, node *plan.Scan) *scan.Scan {
	s := &scan.Scan{Env: env, Node: r.bucket.narrow(node), Files: r.Files, Functions: r.Functions, Progress: r.Progress, Origins: &r.origins}
	for _, f := range node.KeyFilters {
		j, key, column := r.joins[f.Join], f.Join.Keys[f.Key], pipe.Position(node.Out, f.Column)
		if j == nil || column < 0 || !f.Column.Type.Equal(key.Right.Type) {
			continue
		}
		if keys := j.KeySet(f.Key); keys != nil {
			joined := f.Join.Left == node && len(f.Join.Keys) == 1
			s.Filters = append(s.Filters, scan.KeyFilter{Column: column, Keys: keys, NullSafe: key.NullSafe, Joined: joined})
		}
	}
	return s
}

func values(env pipe.Env, rows *vector.Batch) pipe.Source {
	return env.Rows(rows.Len, func() func(from, to int) (*vector.Batch, error) {
		return func(from, to int) (*vector.Batch, error) {
			if to-from == rows.Len {
				return rows, nil
			}
			return rows.Slice(from, to), nil
		}
	})
}

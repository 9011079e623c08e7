package exec

import (
	"context"

	"hivelite/internal/exec/pipe"
	"hivelite/internal/expr"
	"hivelite/internal/flow"
	"hivelite/internal/plan"
	"hivelite/internal/vector"
)

func filter(node *plan.Filter, next flow.Sink) flow.Sink {
	input := node.Input.Columns()
	condition, kept := expr.CompileCondition(node.Condition, input), pipe.Positions(input, node.Out)
	return pipe.Stage(next, func(_ context.Context, push pipe.Push) pipe.Push {
		selector, all, some := condition.NewSelector(), new(vector.Batch), vector.NewBatch(plan.Types(node.Out))
		return func(batch *vector.Batch) error {
			rows, err := selector.Select(batch)
			if err != nil || len(rows) == 0 {
				return err
			}
			all.Len, all.Columns = batch.Len, pipe.Pick(all.Columns[:0], batch.Columns, kept)
			if len(rows) == batch.Len {
				return push(all)
			}
			some.Take(all, rows)
			return push(some)
		}
	})
}

// project pushes each batch once for each of sets, as the values of that set's expressions.
func project(input []plan.Column, sets [][]plan.Expr, next flow.Sink) flow.Sink {
	programs := make([]*expr.Program, len(sets))
	for i, exprs := range sets {
		programs[i] = expr.Compile(exprs, input)
	}
	return pipe.Stage(next, func(_ context.Context, push pipe.Push) pipe.Push {
		evaluators, out := make([]*expr.Evaluator, len(programs)), new(vector.Batch)
		for i, program := range programs {
			evaluators[i] = program.NewEvaluator()
		}
		return func(batch *vector.Batch) (err error) {
			for _, evaluator := range evaluators {
				out.Len = batch.Len
				if out.Columns, err = evaluator.Eval(batch); err != nil {
					return err
				}
				if err := push(out); err != nil {
					return err
				}
			}
			return nil
		}
	})
}

// expand keeps each set's rows together, so that their NULLs stay constants. The order within a set
// is that of the input; the aggregate that follows has the set among its keys, so needs no more.
func expand(node *plan.Expand, next flow.Sink) flow.Sink {
	return project(node.Input.Columns(), node.Sets, next)
}

// choose pushes some columns of each batch.
func choose(positions []int, next flow.Sink) flow.Sink {
	return pipe.Stage(next, func(_ context.Context, push pipe.Push) pipe.Push {
		out := new(vector.Batch)
		return func(batch *vector.Batch) error {
			out.Len, out.Columns = batch.Len, pipe.Pick(out.Columns[:0], batch.Columns, positions)
			return push(out)
		}
	})
}

func generate(node *plan.Generate, next flow.Sink) flow.Sink {
	input := node.Input.Columns()
	args, keep := pipe.Positions(input, node.Args), pipe.Positions(input, node.Keep)
	return pipe.Stage(next, func(ctx context.Context, push pipe.Push) pipe.Push {
		g := &generator{ctx: ctx, outer: node.Outer, push: push, taken: vector.NewBatch(plan.Types(node.Keep))}
		if node.Outer {
			g.padded = vector.NewBatch(plan.Types(node.Made))
		}
		run, emit := node.Impl.New(), g.emit
		var columns []*vector.Vector
		return func(batch *vector.Batch) error {
			g.kept.Columns, g.covered = pipe.Pick(g.kept.Columns[:0], batch.Columns, keep), 0
			columns = pipe.Pick(columns[:0], batch.Columns, args)
			if err := run(columns, emit); err != nil || !node.Outer {
				return err
			}
			return g.pushRows(g.pad(nil, nil, int32(batch.Len)))
		}
	})
}

// generator joins the rows of a table function to those that they came from.
type generator struct {
	ctx   context.Context
	outer bool
	push  pipe.Push

	kept, out     vector.Batch
	taken, padded *vector.Batch
	covered       int32 // input rows before this one have been produced
	sources       []int32
}

func (g *generator) emit(sources []int32, columns []*vector.Vector) error {
	if g.outer && len(sources) > 0 {
		sources, columns = g.pad(sources, columns, 0)
	}
	return g.pushRows(sources, columns)
}

// pad adds a row of NULLs for each input row that made none, before the last of sources or before end.
func (g *generator) pad(sources []int32, columns []*vector.Vector, end int32) ([]int32, []*vector.Vector) {
	g.padded.Reset(0)
	g.sources = g.sources[:0]
	made, copied := &vector.Batch{Columns: columns}, 0
	fillGap := func(at int, source int32) {
		if at > copied {
			g.padded.Append(made, copied, at)
			g.sources, copied = append(g.sources, sources[copied:at]...), at
		}
		for ; g.covered < source; g.covered++ {
			g.sources = append(g.sources, g.covered)
			for _, v := range g.padded.Columns {
				v.AppendNull()
			}
		}
	}
	for at, source := range sources {
		if source > g.covered {
			fillGap(at, source)
		}
		g.covered = source + 1
	}
	if len(g.sources) == 0 && len(sources) > 0 {
		return sources, columns
	}
	fillGap(len(sources), end)
	return g.sources, g.padded.Columns
}

func (g *generator) pushRows(sources []int32, columns []*vector.Vector) error {
	if len(sources) == 0 || g.ctx.Err() != nil {
		return context.Cause(g.ctx)
	}
	g.taken.Take(&g.kept, sources)
	g.out.Len, g.out.Columns = len(sources), append(append(g.out.Columns[:0], g.taken.Columns...), columns...)
	return g.push(&g.out)
}

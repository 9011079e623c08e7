package exec

import (
	"context"
	"errors"

	"hivelite/internal/exec/pipe"
	"hivelite/internal/flow"
	"hivelite/internal/plan"
	"hivelite/internal/vector"
)

// sharing is the state of a shared subplan. Readers that can wait are gathered, and then all fed
// from one run of it. If a reader cannot wait, the rows are kept for the others.
type sharing struct {
	readers int // still to be fed
	waiting []flow.Sink
	kept    *pipe.Buffer
}

func (r *run) countReaders(statement *plan.Statement) {
	if len(statement.Shared) == 0 {
		return
	}
	r.shared = map[*plan.Shared]*sharing{}
	for _, shared := range statement.Shared {
		r.shared[shared] = new(sharing)
	}
	count := func(node plan.Node) {
		if reader, ok := node.(*plan.SharedScan); ok {
			r.shared[reader.Shared].readers++
		}
	}
	for _, shared := range statement.Shared {
		plan.Walk(shared.Input, count)
	}
	for _, output := range statement.Outputs {
		plan.Walk(output.Root, count)
	}
}

func (r *run) feedShared(ctx context.Context, env pipe.Env, node *plan.SharedScan, sink flow.Sink, when urgency) error {
	s, input := r.shared[node.Shared], node.Shared.Input
	sink = choose(pipe.Positions(input.Columns(), node.From), sink)
	switch {
	case s.kept != nil:
	case when == canWait:
		s.waiting = append(s.waiting, sink)
		return nil
	default:
		s.kept = env.NewBuffer(plan.Types(input.Columns()))
		if err := r.feed(ctx, input, s.kept, atOnce); err != nil {
			return err
		}
	}
	return s.replay(ctx, env, sink, 1)
}

// replay feeds the kept rows to a sink that stands for some readers.
func (s *sharing) replay(ctx context.Context, env pipe.Env, sink flow.Sink, readers int) error {
	err := env.Pump(ctx, s.kept.Source(), sink)
	if s.readers -= readers; s.readers == 0 {
		s.kept.Close()
	}
	return finish(ctx, sink, err)
}

// feedWaiting feeds the readers that waited. All that may read shared have been started.
func (r *run) feedWaiting(ctx context.Context, shared *plan.Shared) error {
	s := r.shared[shared]
	sinks := tee(s.waiting)
	s.waiting = nil
	switch {
	case len(sinks) == 0:
		return nil
	case s.kept != nil:
		return s.replay(ctx, r.env, sinks, len(sinks))
	default:
		return r.feed(ctx, shared.Input, sinks, canWait)
	}
}

// tee sends its rows to several sinks.
type tee []flow.Sink

type teeWorker struct {
	workers []flow.Worker
	sated   []bool
}

func (t tee) NewWorker(ctx context.Context) (flow.Worker, error) {
	w := &teeWorker{sated: make([]bool, len(t))}
	for _, sink := range t {
		worker, err := sink.NewWorker(ctx)
		if err != nil {
			return nil, err
		}
		w.workers = append(w.workers, worker)
	}
	return w, nil
}

func (t tee) Finish(ctx context.Context) error {
	for _, sink := range t {
		if err := sink.Finish(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (w *teeWorker) Begin(piece flow.Piece) error {
	for _, worker := range w.workers {
		if err := worker.Begin(piece); err != nil {
			return err
		}
	}
	return nil
}

func (w *teeWorker) Push(batch *vector.Batch) error {
	result := pipe.ErrEnough
	for i, worker := range w.workers {
		if w.sated[i] {
			continue
		}
		switch err := worker.Push(batch); {
		case err == nil:
			result = nil
		case errors.Is(err, pipe.ErrEnough):
			w.sated[i] = true
		default:
			return err
		}
	}
	return result
}

func (w *teeWorker) End() error {
	for _, worker := range w.workers {
		if err := worker.End(); err != nil && !errors.Is(err, pipe.ErrEnough) {
			return err
		}
	}
	return nil
}

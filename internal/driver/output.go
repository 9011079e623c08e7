package driver

import (
	"context"
	"sync/atomic"

	"hivelite/internal/flow"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// countingOutput counts the rows on their way to an Output.
type countingOutput struct {
	Output
	fetched bool
	rows    atomic.Int64
}

type countingSink struct {
	flow.Sink
	rows *atomic.Int64
}

type countingWorker struct {
	flow.Worker
	rows *atomic.Int64
}

func (o *countingOutput) Rows(columns []types.Field) (flow.Sink, error) {
	o.fetched = true
	sink, err := o.Output.Rows(columns)
	return countingSink{sink, &o.rows}, err
}

func (s countingSink) NewWorker(ctx context.Context) (flow.Worker, error) {
	worker, err := s.Sink.NewWorker(ctx)
	return countingWorker{worker, s.rows}, err
}

func (w countingWorker) Push(batch *vector.Batch) error {
	w.rows.Add(int64(batch.Len))
	return w.Worker.Push(batch)
}

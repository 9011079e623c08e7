package query

import (
	"context"

	"hivelite/internal/flow"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// collector is a sink that keeps its rows, in order.
type collector struct {
	turns   flow.Turns
	columns []types.Type
	rows    *vector.Batch
}

type collectorWorker struct {
	*collector
	ctx   context.Context
	piece int
	own   *vector.Batch
}

func (c *collector) NewWorker(ctx context.Context) (flow.Worker, error) {
	return &collectorWorker{collector: c, ctx: ctx, own: vector.NewBatch(c.columns)}, nil
}

func (*collector) Finish(context.Context) error { return nil }

func (w *collectorWorker) Begin(piece flow.Piece) error {
	w.piece = piece.Number
	w.own.Reset(0)
	return nil
}

func (w *collectorWorker) Push(batch *vector.Batch) error {
	w.own.Append(batch, 0, batch.Len)
	return nil
}

func (w *collectorWorker) End() error {
	if w.own.Len > 0 {
		if err := w.turns.Wait(w.ctx, w.piece); err != nil {
			return err
		}
		w.rows.Append(w.own, 0, w.own.Len)
	}
	w.turns.Done(w.piece)
	return nil
}

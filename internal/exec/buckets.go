package exec

import (
	"context"
	"maps"
	"slices"

	"hivelite/internal/exec/pipe"
	"hivelite/internal/flow"
	"hivelite/internal/plan"
	"hivelite/internal/vector"
)

// bucket is the part of its tables that a run reads. The zero value is all of them.
type bucket struct{ number, count int }

// narrow returns a scan of only the bucket's files.
func (b bucket) narrow(node *plan.Scan) *plan.Scan {
	if b.count == 0 {
		return node
	}
	scan := *node
	scan.Parts = slices.Clone(scan.Parts)
	for i, part := range scan.Parts {
		scan.Parts[i].Files = slices.DeleteFunc(slices.Clone(part.Files), func(f plan.FileRange) bool { return f.Bucket%b.count != b.number })
	}
	return &scan
}

// buckets returns a piece for each bucket, which one goroutine computes from scan to result.
func (r *run) buckets(ctx context.Context, node *plan.ByBucket) pipe.Source {
	return pipe.Source{Pieces: node.Count, NewProducer: func() pipe.Producer {
		lane := &run{Options: r.Options, env: r.env.Lane(), joins: maps.Clone(r.joins)}
		return func(number int, push pipe.Push) error {
			lane.bucket = bucket{number, node.Count}
			return lane.pushRows(ctx, node.Input, push)
		}
	}}
}

// pushRows pushes the rows of node, in a run that has one thread. It returns even pipe.ErrEnough from push.
func (r *run) pushRows(ctx context.Context, node plan.Node, push pipe.Push) error {
	sink := &pusher{push: push}
	if err := r.feed(ctx, node, sink, atOnce); err != nil {
		return err
	}
	return sink.err
}

// pusher is a sink, and its one worker, that takes no notice of pieces.
type pusher struct {
	push pipe.Push
	err  error
}

func (p *pusher) NewWorker(context.Context) (flow.Worker, error) { return p, nil }
func (*pusher) Finish(context.Context) error                     { return nil }
func (*pusher) Begin(flow.Piece) error                           { return nil }
func (*pusher) End() error                                       { return nil }

func (p *pusher) Push(batch *vector.Batch) error {
	if p.err == nil {
		p.err = p.push(batch)
	}
	return p.err
}

package exec

import (
	"context"
	"sync"
	"time"

	"hivelite/internal/exec/pipe"
	"hivelite/internal/flow"
	"hivelite/internal/plan"
	"hivelite/internal/vector"
)

// Profile is what each operator of a statement did. The zero value is ready to be filled in.
type Profile struct {
	mu     sync.Mutex
	meters map[plan.Node]*pipe.Meter
}

// Work is what one operator did.
type Work struct {
	Rows    int64         // produced
	Time    time.Duration // its own, summed over all cores
	Spilled int64         // bytes written to disk
}

// Of returns what a node did, and whether it ran at all.
func (p *Profile) Of(node plan.Node) (Work, bool) {
	m, ok := p.meters[node]
	if !ok {
		return Work{}, false
	}
	return Work{Rows: m.Rows.Load(), Time: time.Duration(max(0, m.Nanos.Load())), Spilled: m.Spilled.Load()}, true
}

func (p *Profile) meter(node plan.Node) *pipe.Meter {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.meters == nil {
		p.meters = map[plan.Node]*pipe.Meter{}
	}
	if p.meters[node] == nil {
		p.meters[node] = new(pipe.Meter)
	}
	return p.meters[node]
}

// envOf returns the environment of a node's operator.
func (r *run) envOf(node plan.Node) pipe.Env {
	env := r.env
	if r.Profile != nil {
		env.Meter = r.Profile.meter(node)
	}
	return env
}

// producedBy returns sink as the one that the operator of env feeds.
func producedBy(env pipe.Env, sink flow.Sink) flow.Sink {
	if env.Meter == nil {
		return sink
	}
	return &metered{Sink: sink, producer: env.Meter}
}

// consumedBy returns sink as one that belongs to the operator of env.
func consumedBy(env pipe.Env, sink flow.Sink) flow.Sink {
	if env.Meter == nil {
		return sink
	}
	return &metered{Sink: sink, consumer: env.Meter}
}

// metered measures the calls to a sink. Their time is charged to the consumer, or taken off the
// producer's, within whose own calls they are made. One of the two is set.
type metered struct {
	flow.Sink
	producer, consumer *pipe.Meter
}

type meteredWorker struct {
	flow.Worker
	sink *metered
}

func (m *metered) NewWorker(ctx context.Context) (flow.Worker, error) {
	worker, err := m.Sink.NewWorker(ctx)
	return &meteredWorker{Worker: worker, sink: m}, err
}

func (m *metered) charge(start time.Time) {
	if nanos := int64(time.Since(start)); m.consumer != nil {
		m.consumer.Nanos.Add(nanos)
	} else {
		m.producer.Nanos.Add(-nanos)
	}
}

func (w *meteredWorker) Push(batch *vector.Batch) error {
	if w.sink.producer != nil {
		w.sink.producer.Rows.Add(int64(batch.Len))
	}
	defer w.sink.charge(time.Now())
	return w.Worker.Push(batch)
}

func (w *meteredWorker) End() error {
	defer w.sink.charge(time.Now())
	return w.Worker.End()
}

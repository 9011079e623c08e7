package result

import (
	"context"
	"io"

	"hivelite/internal/diag"
	"hivelite/internal/flow"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Discard is an Output, a flow.Sink and a flow.Worker that keeps nothing.
type Discard struct{}

// Rows implements Output.
func (Discard) Rows([]types.Field) (flow.Sink, error) { return Discard{}, nil }

// Text implements Output.
func (Discard) Text() io.Writer { return io.Discard }

// Notice implements Output.
func (Discard) Notice(string) {}

// Warn implements Output.
func (Discard) Warn(diag.Warning) {}

// Padded implements Output.
func (Discard) Padded() bool { return false }

// NewWorker implements flow.Sink.
func (Discard) NewWorker(context.Context) (flow.Worker, error) { return Discard{}, nil }

// Finish implements flow.Sink.
func (Discard) Finish(context.Context) error { return nil }

// Begin implements flow.Worker.
func (Discard) Begin(flow.Piece) error { return nil }

// Push implements flow.Worker.
func (Discard) Push(*vector.Batch) error { return nil }

// End implements flow.Worker.
func (Discard) End() error { return nil }

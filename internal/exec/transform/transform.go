// Package transform sends rows through a user's script.
//
// One process gets all rows, in order, as a reducer does. What it prints goes to a nameless file,
// which is read on all cores once the script has succeeded.
package transform

import (
	"context"
	"os"
	"time"

	"hivelite/internal/catalog"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/flow"
	"hivelite/internal/plan"
	"hivelite/internal/serde"
	"hivelite/internal/serde/formats"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

const (
	// heldBytes is how much text a piece makes before it waits for its turn. With less, cores idle.
	heldBytes = 1 << 20
	// pieceBytes of the script's output make one piece.
	pieceBytes = 1 << 20
)

type sink struct {
	env     pipe.Env
	node    *plan.Transform
	id      int
	setting func() (Setting, error)
	zone    *time.Location
	next    flow.Sink

	turns  flow.Turns
	script *script // belongs to the piece whose turn it is; started for the first row, as in Hive
}

// New returns a sink that sends its rows through a script, and what that prints to next.
func New(env pipe.Env, node *plan.Transform, id int, setting func() (Setting, error), zone *time.Location, next flow.Sink) flow.Sink {
	return &sink{env: env, node: node, id: id, setting: setting, zone: zone, next: next}
}

func (s *sink) open(format catalog.Format, columns []plan.Column) (serde.Format, error) {
	schema := serde.Schema{Properties: format.Properties, Zone: s.zone}
	for _, column := range columns {
		schema.Columns = append(schema.Columns, types.Field{Name: column.Name, Type: column.Type})
	}
	return formats.Open(format, schema)
}

type worker struct {
	ctx     context.Context
	sink    *sink
	piece   int
	encoder serde.Encoder
	block   serde.Block
	text    []byte
}

func (s *sink) NewWorker(ctx context.Context) (flow.Worker, error) {
	format, err := s.open(s.node.InFormat, s.node.Input.Columns())
	if err != nil {
		return nil, err
	}
	writer, err := format.NewWriter(serde.WriteOptions{Setting: func(string) string { return "" }, Lossy: true})
	if err != nil {
		return nil, err
	}
	return &worker{ctx: ctx, sink: s, encoder: writer.NewEncoder()}, nil
}

func (w *worker) Begin(piece flow.Piece) error {
	w.piece = piece.Number
	return nil
}

func (w *worker) Push(batch *vector.Batch) error {
	if err := w.encoder.Encode([]*vector.Batch{batch}, &w.block); err != nil {
		return err
	}
	if w.text = append(w.text, w.block.Data...); len(w.text) < w.sink.env.Thresholds.Count(heldBytes, 0) {
		return nil
	}
	return w.send()
}

func (w *worker) End() error {
	defer w.sink.turns.Done(w.piece)
	return w.send()
}

func (w *worker) send() error {
	s, text := w.sink, w.text
	if w.text = text[:0]; len(text) == 0 {
		return nil
	}
	if err := s.turns.Wait(w.ctx, w.piece); err != nil {
		return err
	}
	if s.script == nil {
		setting, err := s.setting()
		if err != nil {
			return err
		}
		if s.script, err = start(s.node.Command, s.id, setting, s.env.SpillFolder); err != nil {
			return err
		}
		s.env.Cleanup.Add(s.script.close)
	}
	return s.script.write(w.ctx, text)
}

func (s *sink) Finish(ctx context.Context) error {
	if s.script != nil {
		if err := s.env.Timed(func() error { return s.script.wait(ctx) }); err != nil {
			return err
		}
		if err := s.produce(ctx, s.script.stdout); err != nil {
			return err
		}
	}
	return s.next.Finish(ctx)
}

func (s *sink) produce(ctx context.Context, output *os.File) error {
	format, err := s.open(s.node.OutFormat, s.node.Out)
	if err != nil {
		return err
	}
	info, err := output.Stat()
	if err != nil {
		return err
	}
	file := serde.File{Name: "the script's output", Size: info.Size(), Data: output}
	request := serde.Scan{BatchRows: s.env.BatchRows, Report: func(serde.Flaw) {}}
	for c := range s.node.Out {
		request.Columns = append(request.Columns, c)
	}
	size := max(s.env.Thresholds.Of(pieceBytes), min(file.Size/3, pieceBytes), 1)
	return s.env.Pump(ctx, pipe.Source{Pieces: int((file.Size + size - 1) / size), NewProducer: func() pipe.Producer {
		reader, err := format.NewReader(request)
		return func(piece int, push pipe.Push) error {
			if err != nil {
				return err
			}
			start := int64(piece) * size
			return reader.Read(file, start, min(start+size, file.Size), push)
		}
	}}, s.next)
}

package patch

import (
	"context"
	"fmt"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/exec/order"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/exec/sorter"
	"hivelite/internal/flow"
	"hivelite/internal/plan"
	"hivelite/internal/serde"
	"hivelite/internal/spill"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Pass is one reading of a File.
type Pass struct {
	*File
	Env pipe.Env
	// Copy has admitted Data, the open file.
	Copy    serde.Copy
	Data    serde.File
	Options serde.WriteOptions
	// Columns are those that Copy was made for, and Order the order that the rows are to be put in, if any.
	Columns []catalog.Column
	Order   []catalog.SortColumn

	keys []int // the positions of the columns of Order
}

// Run sends the parts of the rows that the file is to have to a sink, and finishes that.
func (p *Pass) Run(ctx context.Context, sink flow.Sink) error {
	var columns []types.Type
	var keys []order.Key
	for k, key := range p.Order {
		at := slices.IndexFunc(p.Columns, func(c catalog.Column) bool { return c.Name == key.Name })
		p.keys, columns = append(p.keys, at), append(columns, p.Columns[at].Type)
		keys = append(keys, order.Key{Column: k, Descending: key.Descending, NullsFirst: !key.Descending})
	}
	if columns = append(columns, p.Copy.Parts()...); len(keys) > 0 {
		sink = sorter.New(p.Env, sorter.Spec{Columns: columns, Keys: keys, Together: sorter.NoGroups, Limit: plan.NoLimit},
			pipe.Stage(sink, func(_ context.Context, push pipe.Push) pipe.Push {
				return func(batch *vector.Batch) error {
					return push(&vector.Batch{Len: batch.Len, Columns: batch.Columns[len(keys):]})
				}
			}))
	}
	source := pipe.Source{Pieces: len(p.pieces), NewProducer: func() pipe.Producer {
		w := &worker{Pass: p, handle: p.changes.store.NewHandle(p.changes.columns), rows: vector.NewBatch(columns), kept: vector.NewBatch(columns)}
		return w.produce
	}}
	if err := p.Env.Pump(ctx, source, sink); err != nil {
		return err
	}
	return sink.Finish(ctx)
}

// worker changes pieces, for one goroutine.
type worker struct {
	*Pass
	reader  serde.Reader
	setters []serde.Setter // for each of the changes' columns
	handle  *spill.Handle

	// The changes that are yet to be made: those of batch from next on, and then those of chunks.
	batch  *vector.Batch
	next   int
	chunks []spill.Chunk

	rows, kept *vector.Batch
	dropped    []bool
	positions  []int32
}

func (w *worker) prepare() (err error) {
	w.setters = make([]serde.Setter, len(w.changes.Columns))
	for v, column := range w.changes.Columns {
		if slices.Contains(w.Sets, column) {
			if w.setters[v], err = w.Copy.NewSetter(column, w.Options); err != nil {
				return err
			}
		}
	}
	// The query has reported what it could not read, and the rest is not read as values.
	w.reader, err = w.Copy.NewReader(serde.Scan{
		Columns: w.keys, BatchRows: w.Env.BatchRows, Thresholds: w.Env.Thresholds, Numbered: true, Report: func(serde.Flaw) {},
	})
	return err
}

func (w *worker) produce(number int, push pipe.Push) error {
	if w.reader == nil {
		if err := w.prepare(); err != nil {
			return err
		}
	}
	end, first := w.Size, int64(0)
	if number+1 < len(w.pieces) {
		end = w.pieces[number+1].start
	}
	w.batch, w.next, w.chunks = new(vector.Batch), 0, w.pieces[number].chunks
	err := w.reader.Read(w.Data, w.pieces[number].start, end, func(batch *vector.Batch) error {
		changed, err := w.apply(batch, first)
		if first += int64(batch.Len); err != nil {
			return err
		}
		return push(changed)
	})
	if err == nil && (w.next < w.batch.Len || len(w.chunks) > 0) {
		err = fmt.Errorf("it changed while the statement ran")
	}
	if err != nil {
		return diag.From(fmt.Errorf("cannot rewrite %s: %w", w.Location, err), diag.Execution)
	}
	return nil
}

// apply lends what becomes of a batch, whose rows are counted from first.
func (w *worker) apply(batch *vector.Batch, first int64) (_ *vector.Batch, err error) {
	rows := batch
	for w.dropped = w.dropped[:0]; ; w.next++ {
		if w.next == w.batch.Len && len(w.chunks) > 0 {
			if w.batch, err = w.handle.Read(w.chunks[0].Extent); err != nil {
				return nil, err
			}
			w.next, w.chunks = 0, w.chunks[1:]
		}
		if w.next == w.batch.Len || w.batch.Columns[plan.ChangedRow].Ints[w.next] >= first+int64(batch.Len) {
			return w.withoutDropped(rows), nil
		}
		row := int(w.batch.Columns[plan.ChangedRow].Ints[w.next] - first)
		switch edit := w.batch.Columns[plan.ChangeEdit].Ints[w.next]; {
		case edit == plan.NoEdit:
		case w.changes.Edits[edit].Drop:
			if len(w.dropped) == 0 {
				w.dropped = append(w.dropped, make([]bool, batch.Len)...)
			}
			w.dropped[row] = true
		default:
			if rows == batch {
				rows = w.rows
				rows.Reset(0)
				rows.Append(batch, 0, batch.Len)
			}
			if err := w.set(row, w.changes.Edits[edit].Sets); err != nil {
				return nil, err
			}
		}
	}
}

// set gives one of w.rows some values of the next change.
func (w *worker) set(row int, sets []int) error {
	for _, v := range sets {
		values := w.batch.Columns[plan.ChangeValues+v]
		if k := slices.Index(w.keys, w.changes.Columns[v]); k >= 0 {
			w.rows.Columns[k].Set(row, values, w.next)
		}
		if err := w.setters[v](w.rows.Columns[len(w.keys):], row, values, w.next); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) withoutDropped(rows *vector.Batch) *vector.Batch {
	if len(w.dropped) == 0 {
		return rows
	}
	w.positions = w.positions[:0]
	for row, dropped := range w.dropped {
		if !dropped {
			w.positions = append(w.positions, int32(row))
		}
	}
	w.kept.Take(rows, w.positions)
	return w.kept
}

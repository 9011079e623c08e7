package dynpart

import (
	"bufio"
	"context"
	"sync/atomic"

	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/spill"
	"hivelite/internal/vector"
)

const (
	// maxHeldBytes is the most memory that runs hold between two flushes, whatever the budget. Shared among
	// many files, less would make blocks too small to compress and skip well.
	maxHeldBytes = 128 << 20
	// textWriteBytes is how much text a file should get in one write. With less, system calls show; with
	// more, the runs leave the CPU's cache before they are flushed.
	textWriteBytes = 128 << 10
	// directBytes is the length from which bytes are written from where they lie. Shorter ones are first
	// copied together.
	directBytes = 32 << 10
)

// collect takes over a run of the worker whose turn it is, and flushes once there is enough.
func (s *Sink) collect(ctx context.Context, r *run, pressed bool) error {
	from, density := uint32(0), float64(r.weight)/float64(len(r.data))
	for _, stretch := range r.stretches {
		f := stretch.file
		if len(f.parts) == 0 {
			s.waiting = append(s.waiting, f)
		}
		data := r.data[from:stretch.end]
		f.parts = append(f.parts, part{data: data, weight: int64(float64(len(data)) * density)})
		f.rows, from = f.rows+int64(stretch.rows), stretch.end
	}
	s.held = append(s.held, r)
	s.heldWeight += r.weight
	s.heldMemory += r.memory()
	enough := int64(len(s.waiting)) * s.options.Thresholds.Of(textWriteBytes)
	if !s.encodesLines {
		enough = int64(max(len(s.waiting), s.options.Threads)) * s.blockBytes()
	}
	if pressed || s.heldWeight >= enough || s.heldMemory >= min(maxHeldBytes, s.options.Budget.Limit()/2) {
		return s.flush(ctx, s.waiting, false)
	}
	return nil
}

func (s *Sink) blockBytes() int64 {
	return max(s.options.Thresholds.Of(max(int64(s.options.Writer.BlockBytes()), textWriteBytes)), 1)
}

// task is one block of a file, or all of its lines.
type task struct {
	file  *file
	parts []part
	last  bool // the file ends after it
	// A file's blocks are encoded side by side. Each is appended after the one before, if there is one,
	// has closed its done.
	after, done chan struct{}
}

// flush writes all held runs, whose rows are for the given files.
func (s *Sink) flush(ctx context.Context, files []*file, last bool) error {
	tasks := make([]task, 0, len(files))
	for _, f := range files {
		tasks = s.appendTasks(tasks, f)
		tasks[len(tasks)-1].last = last
	}
	var taken atomic.Int64
	group, ctx := diag.NewGroup(ctx)
	for i := range min(s.options.Threads, len(tasks)) {
		if i == len(s.flushers) {
			s.flushers = append(s.flushers, &flusher{sink: s, encoder: s.options.Writer.NewEncoder(), out: bufio.NewWriterSize(nil, directBytes)})
		}
		flusher := s.flushers[i]
		group.Go(func() error {
			for next := taken.Add(1); next <= int64(len(tasks)) && ctx.Err() == nil; next = taken.Add(1) {
				if err := flusher.do(ctx, &tasks[next-1]); err != nil {
					return err
				}
			}
			return context.Cause(ctx)
		})
	}
	err := group.Wait()
	for _, f := range files {
		clear(f.parts)
		f.parts = f.parts[:0]
	}
	s.recycle(s.held)
	clear(s.held)
	s.held, s.waiting, s.heldWeight, s.heldMemory = s.held[:0], s.waiting[:0], 0, 0
	return err
}

// appendTasks cuts a file's parts into at least one task, with blocks of about equal size.
func (s *Sink) appendTasks(tasks []task, f *file) []task {
	if s.encodesLines {
		return append(tasks, task{file: f, parts: f.parts})
	}
	var total int64
	for _, p := range f.parts {
		total += p.weight
	}
	blocks := max((total+s.blockBytes()/2)/s.blockBytes(), 1)
	next, start := task{file: f}, 0
	var sum, cuts int64
	for i, p := range f.parts {
		if sum += p.weight; cuts+1 < blocks && sum >= total/blocks*(cuts+1) && i+1 < len(f.parts) {
			next.parts, next.done = f.parts[start:i+1], make(chan struct{})
			tasks = append(tasks, next)
			next, start, cuts = task{file: f, after: next.done}, i+1, cuts+1
		}
	}
	next.parts = f.parts[start:]
	return append(tasks, next)
}

// flusher does tasks on one goroutine.
type flusher struct {
	sink    *Sink
	encoder serde.Encoder
	out     *bufio.Writer // joins a framer's small writes
	block   serde.Block
	text    []byte
	packer  spill.Codec
	batches []*vector.Batch
}

func (f *flusher) do(ctx context.Context, t *task) error {
	f.out.Reset(t.file.staged)
	var err error
	switch {
	case len(t.parts) == 0:
	case f.sink.encodesLines:
		err = f.appendLines(t)
	default:
		err = f.appendBlock(ctx, t)
	}
	if err == nil && t.last {
		err = t.file.framer.Finish(f.out)
		t.file.framer = nil
	}
	if err == nil {
		err = f.out.Flush()
	}
	if err == nil && t.last {
		err = t.file.staged.Close()
	}
	if err == nil && t.done != nil {
		close(t.done)
	}
	return err
}

// appendLines gives the framer the lines of a task.
func (f *flusher) appendLines(t *task) error {
	write := func(text []byte) error {
		if len(text) == 0 {
			return nil
		}
		f.block = serde.Block{Data: text}
		return t.file.framer.Append(f.out, &f.block)
	}
	f.text = f.text[:0]
	for _, p := range t.parts {
		text := p.data
		if len(text) < directBytes {
			if f.text, text = append(f.text, text...), nil; len(f.text) < 2*textWriteBytes {
				continue
			}
		}
		if err := write(f.text); err != nil {
			return err
		}
		if err := write(text); err != nil {
			return err
		}
		f.text = f.text[:0]
	}
	return write(f.text)
}

func (f *flusher) appendBlock(ctx context.Context, t *task) error {
	if err := f.encoder.Encode(f.gather(t.parts), &f.block); err != nil {
		return err
	}
	if t.after != nil {
		select {
		case <-t.after:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return t.file.framer.Append(f.out, &f.block)
}

// gather lends batches with the rows of parts.
func (f *flusher) gather(parts []part) []*vector.Batch {
	used := 0
	for _, p := range parts {
		if used == 0 || f.batches[used-1].Len >= vector.BatchRows {
			if used == len(f.batches) {
				f.batches = append(f.batches, vector.NewBatch(f.sink.columns))
			}
			f.batches[used].Reset(0)
			used++
		}
		f.packer.Decode(f.batches[used-1], p.data)
	}
	return f.batches[:used]
}

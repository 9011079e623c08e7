package warehouse

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
)

const (
	// keptOpen is how many of a change's files stay open between writes, if that is at most an eighth of what
	// the process may open; the others are opened for each write. Higher leaves too few for reading and spilling.
	keptOpen = 96
	// writeBackBytes is how much of a file is written before the disk is asked to start on it. Lower
	// makes small requests; higher leaves more for the commit to wait for.
	writeBackBytes = 1 << 20
	// cachedBytes is how much of a query's output stays in the system's cache for the next statement to read. The
	// rest leaves once it is on disk: growing the cache pushes out the input, and in a virtual machine
	// can be several times slower than the disk.
	cachedBytes = 256 << 20
)

// StagedFile is a new file that is hidden until its change is committed. It is for one goroutine at a
// time. It does not buffer, and holds no descriptor that the process cannot spare, so a statement may
// write to thousands at once.
type StagedFile struct {
	change       *Change
	location     catalog.Location
	slot, target string // host paths
	ifTaken      IfTaken
	bucket       int
	bucketing    Bucketing

	file       Writer // nil unless kept open
	created    bool
	size, sent int64 // sent is how much the disk was asked to start on
	// early brings the first request forward. Files that grow alike would otherwise all ask at once, and wait for the disk.
	early  int64
	copied bool  // as by LOAD, whose files are mostly read next
	cached int64 // how much is to stay in the cache
	err    error // a file with a failed write is never published
}

// Size returns how many bytes were written.
func (f *StagedFile) Size() int64 { return f.size }

// Write appends to the file.
func (f *StagedFile) Write(data []byte) (int, error) {
	if f.err != nil {
		return 0, f.err
	}
	keep := true
	if f.file == nil {
		file, err := f.change.w.fs.Append(f.slot, !f.created)
		if err != nil {
			return 0, f.fail(err)
		}
		f.file, f.created = file, true
		keep = f.change.openFiles.Add(1) <= f.change.mayKeep
	}
	n, err := f.file.Write(data)
	f.size += int64(n)
	if f.copied || f.change.written.Add(int64(n)) <= cachedBytes {
		f.cached = f.size
	}
	if unsent := f.size - f.sent; unsent >= writeBackBytes-f.early && !f.change.w.options.Throwaway {
		f.file.StartWriteBack(f.sent, unsent)
		if f.sent > f.cached {
			f.file.Uncache(f.cached, f.sent-f.cached)
		}
		f.sent, f.early = f.size, 0
	}
	if err == nil && !keep {
		err = f.release()
	}
	return n, f.fail(err)
}

// CopyFrom appends all of source to the file.
func (f *StagedFile) CopyFrom(ctx context.Context, source io.Reader) error {
	f.copied = true
	if _, err := io.CopyBuffer(f, interruptible{ctx, source}, make([]byte, 256<<10)); err != nil {
		return failure(cmp.Or(context.Cause(ctx), err))
	}
	return nil
}

// CopyTo closes the file, and appends all of it to another.
func (f *StagedFile) CopyTo(ctx context.Context, other *StagedFile) error {
	if err := f.Close(); err != nil {
		return err
	}
	source, err := f.change.w.fs.Open(f.slot)
	if err != nil {
		return failure(err)
	}
	defer source.Close()
	return other.CopyFrom(ctx, source)
}

type interruptible struct {
	ctx    context.Context
	source io.Reader
}

func (r interruptible) Read(data []byte) (int, error) {
	if err := context.Cause(r.ctx); err != nil {
		return 0, err
	}
	return r.source.Read(data)
}

// Close says that the file is complete. Commit closes any file that is still open.
func (f *StagedFile) Close() error {
	if !f.created {
		_, _ = f.Write(nil) // a fault is kept in f.err
	}
	return f.fail(f.release())
}

func (f *StagedFile) release() error {
	if f.file == nil {
		return nil
	}
	file := f.file
	f.file = nil
	f.change.openFiles.Add(-1)
	return file.Close()
}

// fail keeps the first fault, and returns it.
func (f *StagedFile) fail(err error) error {
	if err != nil && f.err == nil {
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err
		}
		f.err = diag.Errorf(diag.Execution, "cannot write to %s: %w", Parent(f.location), err)
	}
	return f.err
}

// Package patch applies the changes of an UPDATE, a DELETE or a MERGE to the files that hold their rows.
//
// The statement's query has run by then, and Changes has kept its result. A file is read again in the
// pieces that the query read it in, so that counting rows finds the same ones. Rows go through a
// serde.Copy, which leaves alone what no change names.
package patch

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/flow"
	"hivelite/internal/plan"
	"hivelite/internal/spill"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Changes is the sink for the rows of a plan.Changes.
type Changes struct {
	*plan.Changes
	columns []types.Type
	store   *spill.Store

	mu     sync.Mutex
	chunks []chunk
}

// chunk is some changes, in order, to one piece of a file.
type chunk struct {
	spill.Chunk
	place, firstRow, lastRow int64
	// edits has a flag for each of the statement's edits that the chunk holds.
	edits []bool
}

// NewChanges returns the sink for an output. It keeps the rows until env is cleaned up.
func NewChanges(env pipe.Env, output plan.Output) *Changes {
	return &Changes{Changes: output.Changes, columns: plan.Types(output.Root.Columns()), store: env.NewStore(pipe.ResidentBytes)}
}

// NewWorker implements flow.Sink.
func (c *Changes) NewWorker(context.Context) (flow.Worker, error) {
	return &keeper{changes: c, handle: c.store.NewHandle(c.columns)}, nil
}

// Finish implements flow.Sink.
func (c *Changes) Finish(context.Context) error {
	slices.SortFunc(c.chunks, func(a, b chunk) int {
		return cmp.Or(cmp.Compare(a.place, b.place), cmp.Compare(a.firstRow, b.firstRow))
	})
	for i := 1; i < len(c.chunks); i++ {
		if before := c.chunks[i-1]; before.place == c.chunks[i].place && before.lastRow >= c.chunks[i].firstRow {
			return errMatchedTwice()
		}
	}
	c.chunks = slices.DeleteFunc(c.chunks, func(c chunk) bool { return !slices.Contains(c.edits, true) })
	return nil
}

func errMatchedTwice() error {
	return diag.Errorf(diag.Execution, "Cardinality violation in MERGE: a row of the target matches more than one row of the source")
}

type keeper struct {
	changes *Changes
	handle  *spill.Handle
}

func (*keeper) Begin(flow.Piece) error { return nil }

func (*keeper) End() error { return nil }

func (k *keeper) Push(batch *vector.Batch) (err error) {
	places, rows, edits := batch.Columns[plan.ChangedPiece].Ints, batch.Columns[plan.ChangedRow].Ints, batch.Columns[plan.ChangeEdit].Ints
	for from, to := 0, 0; from < batch.Len; from = to {
		next := chunk{place: places[from], firstRow: rows[from], lastRow: -1, edits: make([]bool, len(k.changes.Edits))}
		for ; to < batch.Len && places[to] == next.place; to++ {
			if rows[to] == next.lastRow {
				return errMatchedTwice()
			}
			if next.lastRow = rows[to]; edits[to] != plan.NoEdit {
				next.edits[edits[to]] = true
			}
		}
		if next.Chunk, err = k.handle.Write(batch.Slice(from, to)); err != nil {
			return err
		}
		k.changes.mu.Lock()
		k.changes.chunks = append(k.changes.chunks, next)
		k.changes.mu.Unlock()
	}
	return nil
}

// File is a file with rows to change.
type File struct {
	catalog.File
	// Storage is that of the file's table or partition, as the scan had it.
	Storage *catalog.Storage
	// Sets has the positions in the table of the columns that get new values in this file.
	Sets []int

	changes *Changes
	pieces  []piece
}

// piece is the rows from a byte of a file up to the next piece.
type piece struct {
	start  int64
	chunks []spill.Chunk
}

// Files returns, after Finish, the files that are to change, in the order of the scan.
func (c *Changes) Files() []*File {
	var files []*File
	chunks := c.chunks
	for _, part := range c.Scan.Parts {
		for _, scanned := range part.Files {
			f := &File{File: scanned.File, Storage: part.Storage, changes: c, pieces: []piece{{}}}
			for ; len(chunks) > 0 && chunks[0].place < scanned.Place+scanned.Size; chunks = chunks[1:] {
				f.add(chunks[0].place-scanned.Place, chunks[0])
			}
			if len(f.pieces[len(f.pieces)-1].chunks) > 0 {
				files = append(files, f)
			}
		}
	}
	if len(chunks) > 0 {
		panic(diag.Errorf(diag.Internal, "a changed row is in no file of its scan"))
	}
	return files
}

func (f *File) add(start int64, next chunk) {
	if f.pieces[len(f.pieces)-1].start != start {
		f.pieces = append(f.pieces, piece{start: start})
	}
	last := &f.pieces[len(f.pieces)-1]
	last.chunks = append(last.chunks, next.Chunk)
	for e, edit := range f.changes.Edits {
		for _, value := range edit.Sets {
			if column := f.changes.Columns[value]; next.edits[e] && !slices.Contains(f.Sets, column) {
				f.Sets = append(f.Sets, column)
			}
		}
	}
}

// Package scan reads a table's files as pieces.
//
// Pieces are ranges of bytes that depend on the sizes of the files alone, so they are the same at
// any number of threads.
package scan

import (
	"context"
	"io"
	"sync/atomic"

	"hivelite/internal/catalog"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/flow"
	"hivelite/internal/function"
	"hivelite/internal/memory"
	"hivelite/internal/plan"
	"hivelite/internal/serde"
)

const (
	// A scan is cut into about piecesWanted pieces, so that all cores finish together; but into none
	// smaller than leastPiece, where opening and seeking would show, or larger than mostPiece, where
	// a sink that keeps order would have too much to hold back.
	piecesWanted = 32
	leastPiece   = 256 << 10
	mostPiece    = 4 << 20
	// largeScan is the size from which preparing the heap saves more time than it takes.
	largeScan = 1 << 20
)

// File is an open data file.
type File interface {
	io.ReaderAt
	io.Closer
}

// Files says how to get at the rows in files.
type Files struct {
	Open func(catalog.Location) (File, error)
	// Format returns the format of a table's or a partition's files.
	Format func(*catalog.Table, *catalog.Storage) (serde.Format, error)
	// Report, if set, is told of values that did not fit their columns, from any goroutine.
	Report func(serde.Flaw)
}

// Progress counts what scans have done. It may be read while they run.
type Progress struct {
	// PlannedBytes grows as each scan starts, by the bytes that it may read.
	PlannedBytes atomic.Int64
	Bytes        atomic.Int64
	Rows         atomic.Int64
	Files        atomic.Int64
	Partitions   atomic.Int64 // of partitioned tables
}

// Scan is one run of a plan.Scan.
type Scan struct {
	Env       pipe.Env
	Node      *plan.Scan
	Files     Files
	Functions *function.Env
	Progress  *Progress
	Filters   []KeyFilter
	// Origins counts the files of the whole statement.
	Origins *int

	pieces []piece
}

type piece struct {
	part       int
	layout     *layout
	file       *plan.FileRange
	origin     int
	start, end int64
	opensPart  bool
}

// Run pushes the rows into sink, and leaves it to the caller to finish that.
func (s *Scan) Run(ctx context.Context, sink flow.Sink) error {
	if err := s.cut(); err != nil {
		return err
	}
	var readers pipe.Workers[*reader]
	defer func() {
		for _, r := range readers.Take() {
			r.close()
		}
	}()
	return s.Env.Pump(ctx, pipe.Source{
		Pieces:      len(s.pieces),
		Describe:    func(p *flow.Piece) { p.Origin = s.pieces[p.Number].origin },
		NewProducer: func() pipe.Producer { return readers.Add(s.newReader()).produce },
	}, sink)
}

func (s *Scan) cut() error {
	parts, total := s.wantedParts(), int64(0)
	for _, part := range s.Node.Parts {
		for _, file := range part.Files {
			total += min(file.End, file.Size)
		}
	}
	if total >= largeScan {
		memory.PrepareHeap()
	}
	least := s.Env.Thresholds.Of(leastPiece)
	size := min(max(least, total/piecesWanted, 1), mostPiece)
	layouts := layouts{scan: s, predicates: s.predicates()}
	for _, p := range parts {
		part, first := &s.Node.Parts[p], len(s.pieces)
		for f := range part.Files {
			s.cutFile(p, &part.Files[f], size)
		}
		if len(s.pieces) == first {
			continue
		}
		layout, err := layouts.of(part.Storage)
		if err != nil {
			return err
		}
		for i := first; i < len(s.pieces); i++ {
			s.pieces[i].layout, s.pieces[i].opensPart = layout, i == first
		}
	}
	if small := total < least && len(s.pieces) <= piecesWanted; small {
		s.Env.Threads = 1
	}
	return nil
}

func (s *Scan) cutFile(part int, file *plan.FileRange, size int64) {
	end := min(file.End, file.Size)
	if end <= 0 {
		return
	}
	count := (end + size - 1) / size
	if s.Node.RowsPerFile != plan.NoLimit {
		count = 1
	}
	size = (end + count - 1) / count
	for start := int64(0); start < end; start += size {
		s.pieces = append(s.pieces, piece{part: part, file: file, origin: *s.Origins, start: start, end: min(start+size, end)})
	}
	*s.Origins++
	s.Progress.PlannedBytes.Add(end)
}

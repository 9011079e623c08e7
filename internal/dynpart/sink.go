// Package dynpart writes a statement's rows to files: one for each partition and bucket that they reach,
// with the rows in their input order, however many goroutines bring them.
//
// It works in three steps.
//
//	route    Each worker groups the rows of a batch by file, and packs them into a run. Rows for plain
//	         text are encoded first, so that only lines are moved.
//	collect  Workers hand over their runs in the order of their pieces.
//	flush    Once the runs hold enough, all cores gather each file's rows from them, encode blocks and
//	         append those to the staged files. The runs are then used again.
//
// A file therefore has no buffer of its own, and memory does not grow with the number of files.
package dynpart

import (
	"context"
	"slices"
	"sync"

	"hivelite/internal/catalog"
	"hivelite/internal/flow"
	"hivelite/internal/memory"
	"hivelite/internal/plan"
	"hivelite/internal/serde"
	"hivelite/internal/spill"
	"hivelite/internal/types"
	"hivelite/internal/warehouse"
)

// Options are what any Sink needs.
type Options struct {
	// Change stages the files. The sink neither clears folders nor edits the catalog.
	Change *warehouse.Change
	Writer serde.Writer
	Budget *memory.Budget
	// Threads is how many goroutines encode and write at once.
	Threads int
	// SpillFolder takes the rows of large pieces that are ready before their turn.
	SpillFolder string
	Thresholds  flow.Thresholds
}

// Destination is where the files of one partition go.
type Destination struct {
	Folder    catalog.Location
	Bucketing warehouse.Bucketing
}

// Locate returns the destination of the partition with the given values, static and dynamic; a table
// without partitions has none. A sink calls it once for each, from one goroutine at a time.
type Locate func(values []string) (Destination, error)

// Written is what went into one partition, or into a table or a directory that has none.
type Written struct {
	Values []string
	Destination
	Files int
	Rows  int64
	Bytes int64
}

// Sink is a flow.Sink that writes files. Close it when the statement ends.
type Sink struct {
	options Options
	// encodesLines is set if workers encode their rows before they route them.
	encodesLines bool
	files        *fileSet
	turns        flow.Turns
	// columns are the types of the packed rows, which the first batch tells.
	columns     []types.Type
	columnsOnce sync.Once

	// Only the worker whose turn it is touches these.
	held                   []*run
	heldWeight, heldMemory int64
	waiting                []*file // the files that held runs have rows for
	flushers               []*flusher

	mu       sync.Mutex
	spare    []*run
	stores   []*spill.Store
	reserved int64 // of the budget
}

// NewTable returns a sink for rows as plan.TableTarget describes them, or an error if the rules forbid
// the write. Only the columns that target.Table has go to the Writer.
func NewTable(target *plan.TableTarget, rules Rules, locate Locate, options Options) (*Sink, error) {
	if err := rules.Check(target); err != nil {
		return nil, err
	}
	table := target.Table
	files := &fileSet{
		change: options.Change, writer: options.Writer, locate: locate,
		static: target.Static, buckets: table.Storage.Buckets.Count, keepsEmpty: !target.Merge,
		defaultPartition: rules.DefaultPartition, limits: rules.limitsFor(target),
	}
	for _, key := range table.PartitionKeys[len(target.Static):] {
		files.dynamic = append(files.dynamic, key.Type)
	}
	return newSink(files, options), nil
}

// NewDirectory returns a sink that writes all columns of its rows to one file in a folder.
func NewDirectory(folder catalog.Location, options Options) *Sink {
	locate := func([]string) (Destination, error) { return Destination{Folder: folder}, nil }
	return newSink(&fileSet{change: options.Change, writer: options.Writer, locate: locate, keepsEmpty: true, limits: noLimits()}, options)
}

func newSink(files *fileSet, options Options) *Sink {
	options.Threads = max(options.Threads, 1)
	files.partitions = map[string]*partition{}
	_, encodesLines := options.Writer.NewEncoder().(serde.LineEncoder)
	return &Sink{options: options, files: files, encodesLines: encodesLines}
}

// keyTypes returns the types of the columns that end each row and choose its file.
func (s *fileSet) keyTypes() []types.Type {
	if s.buckets == 0 {
		return s.dynamic
	}
	return append(slices.Clip(s.dynamic), types.Int)
}

// Finish implements flow.Sink.
func (s *Sink) Finish(ctx context.Context) error {
	all, err := s.files.complete()
	if err != nil {
		return err
	}
	err = s.flush(ctx, all, true)
	s.Close()
	return err
}

// Written returns, after Finish, what was written, in the order of the partitions' values. A write with
// no dynamic key has one entry even if there were no rows, unless it is that of a MERGE.
func (s *Sink) Written() []Written {
	var all []Written
	for _, p := range s.files.sorted() {
		w := Written{Values: p.values, Destination: p.destination, Files: len(p.files)}
		for _, f := range p.files {
			w.Rows += f.rows
			w.Bytes += f.staged.Size()
		}
		all = append(all, w)
	}
	return all
}

// Close gives back the sink's memory, once no worker is running. It may be called again.
func (s *Sink) Close() {
	for _, store := range s.stores {
		store.Close()
	}
	s.options.Budget.Release(s.reserved)
	s.reserved, s.held, s.spare, s.flushers = 0, nil, nil, nil
}

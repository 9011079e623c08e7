// Package pipe holds what the operators have in common: their settings, the pump that drives pieces
// through a chain of sinks on many goroutines, and ways to hold rows back.
package pipe

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"hivelite/internal/diag"
	"hivelite/internal/flow"
	"hivelite/internal/hashtable"
	"hivelite/internal/memory"
	"hivelite/internal/plan"
	"hivelite/internal/spill"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Env is what an operator is told of its statement.
type Env struct {
	Threads     int
	BatchRows   int
	Budget      *memory.Budget
	SpillFolder string
	Collide     bool // all hashes collide
	Thresholds  flow.Thresholds
	Cleanup     *Cleanup
	// Meter is the operator's own, or nil if it is not measured.
	Meter *Meter

	beside int // Sharers, less Threads
}

// Meter measures one operator.
type Meter struct {
	Rows    atomic.Int64 // produced
	Nanos   atomic.Int64 // summed over goroutines
	Spilled atomic.Int64 // bytes
}

// Cleanup frees what operators hold, however the statement ends.
type Cleanup struct {
	mu    sync.Mutex
	steps []func()
}

// Add registers a step.
func (c *Cleanup) Add(step func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.steps = append(c.steps, step)
}

// Run takes the steps, last first.
func (c *Cleanup) Run() {
	for _, step := range slices.Backward(c.steps) {
		step()
	}
}

// WorkBytes returns how much one goroutine of one operator may hold before it must set rows aside.
// A quarter of the budget allows for slices that have just doubled, and for a second operator.
func (e Env) WorkBytes() int64 { return e.Budget.Limit() / 4 / int64(2*e.Sharers()) }

// Sharers returns among how many goroutines, or parts of their work, an operator's memory is divided.
func (e Env) Sharers() int { return e.Threads + e.beside }

// Among returns the environment for one of some operators that do the work of one.
func (e Env) Among(operators int) Env {
	e.beside = e.Sharers()*operators - e.Threads
	return e
}

// Lane returns the environment for work that has one of e's threads to itself. The caller times that work.
func (e Env) Lane() Env {
	e.Threads, e.beside, e.Meter = 1, e.beside+e.Threads-1, nil
	return e
}

// ResidentBytes is how much of the rows that one operator sets aside stays in memory, whatever the
// budget. The system's file cache holds the rest about as fast, and can give that memory back.
const ResidentBytes = 96 << 20

// NewStore returns a store that is closed, at the latest, when the statement ends.
func (e Env) NewStore(resident int64) *spill.Store {
	store := spill.NewStore(e.SpillFolder, e.Budget, resident)
	e.Cleanup.Add(func() {
		if e.Meter != nil {
			e.Meter.Spilled.Add(store.Spilled())
		}
		store.Close()
	})
	return store
}

// NewTable returns an empty hash table.
func (e Env) NewTable(keys []types.Type) *hashtable.Table {
	table := hashtable.New(keys)
	table.Collide, table.Thresholds = e.Collide, e.Thresholds
	return table
}

// Parallel does tasks numbered from 0, beginning them in rising order. Each goroutine calls start
// once, for the function that does its tasks. One task, or one thread, needs no new goroutine.
func (e Env) Parallel(ctx context.Context, tasks int, start func(context.Context) (func(task int) error, error)) error {
	var next atomic.Int64
	return e.spread(ctx, tasks, func(ctx context.Context) error {
		do, err := start(ctx)
		for err == nil {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			task := int(next.Add(1)) - 1
			if task >= tasks {
				break
			}
			err = do(task)
		}
		return err
	})
}

// Each is Parallel for tasks that keep nothing from one to the next.
func (e Env) Each(ctx context.Context, tasks int, do func(task int) error) error {
	return e.Parallel(ctx, tasks, func(context.Context) (func(int) error, error) { return do, nil })
}

// spread runs work on as many goroutines as the tasks can use.
func (e Env) spread(ctx context.Context, tasks int, work func(context.Context) error) error {
	switch threads := min(e.Threads, tasks); threads {
	case 0:
		return nil
	case 1:
		return e.Timed(func() error { return work(ctx) })
	default:
		group, ctx := diag.NewGroup(ctx)
		for range threads {
			group.Go(func() error { return e.Timed(func() error { return work(ctx) }) })
		}
		return group.Wait()
	}
}

// Timed calls f and charges the time to the operator. Work in a worker's methods, and in Parallel
// and Pump, is charged without it.
func (e Env) Timed(f func() error) error {
	if e.Meter != nil {
		defer func(start time.Time) { e.Meter.Nanos.Add(int64(time.Since(start))) }(time.Now())
	}
	return f()
}

// Position returns the position of column in columns, or -1.
func Position(columns []plan.Column, column plan.Column) int {
	return slices.IndexFunc(columns, func(c plan.Column) bool { return c.ID == column.ID })
}

// Positions returns where each of wanted is in columns.
func Positions(columns, wanted []plan.Column) []int {
	positions := make([]int, len(wanted))
	for i, column := range wanted {
		if positions[i] = Position(columns, column); positions[i] < 0 {
			panic(diag.Errorf(diag.Internal, "the plan uses column %s (#%d), which its input lacks", column.Name, column.ID))
		}
	}
	return positions
}

// Pick appends to dst the columns at the given positions.
func Pick(dst, columns []*vector.Vector, positions []int) []*vector.Vector {
	for _, c := range positions {
		dst = append(dst, columns[c])
	}
	return dst
}

// Sequence returns the n numbers from first on, in the memory of s if they fit there.
func Sequence(s []int32, first, n int) []int32 {
	s = vector.Resize(s, n)
	for i := range s {
		s[i] = int32(first + i)
	}
	return s
}

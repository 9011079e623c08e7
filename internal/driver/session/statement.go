package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/driver/result"
	"hivelite/internal/metastore"
	"hivelite/internal/planner"
	"hivelite/internal/warehouse"
)

// Statement is one try at running a statement. It reads the catalog as it was before the statement,
// and collects what is to change; none of that shows until it commits.
type Statement struct {
	*Session
	Ctx    context.Context
	Out    result.Output
	Change *warehouse.Change
	Now    time.Time
	Meter  *Meter
	// Found has the tables and views that FindTable has returned.
	Found []*catalog.Table

	locks       *warehouse.Locks
	stale       bool
	drained     map[catalog.Location]warehouse.Entry // by pipe, for all tries
	defined     definitions
	creating    *catalog.Table
	discovered  map[int64][]catalog.Partition // by table ID
	identified  map[int64]map[string][]Folder // by table ID
	env         *planner.Env
	warnings    []diag.Warning
	pending     []temporaryEdit
	afterCommit []func()
	outcome     []string
}

// Run calls do and commits what it collected. If do has to wait for a lock, what it has read may be
// out of date, so it is called afresh with all the locks held. It must therefore look up every table
// before it sends output, and read pipes through Drain.
func (s *Session) Run(ctx context.Context, out result.Output, meter *Meter, do func(*Statement) error) error {
	locks := s.Warehouse.NewLocks()
	defer locks.Release()
	drained := map[catalog.Location]warehouse.Entry{}
	for {
		try := &Statement{Session: s, Ctx: ctx, Out: out, Change: s.Warehouse.Begin(), Now: time.Now(), Meter: meter, locks: locks, drained: drained}
		if err := try.run(do); !try.stale {
			return err
		}
	}
}

func (s *Statement) run(do func(*Statement) error) error {
	defer s.Change.Discard()
	s.Warehouse.Unwatch()
	defer s.Warehouse.Unwatch()
	s.Warehouse.SetGuests(func() []metastore.Tenant { return s.tenantsAfter(s.pending) })
	defer s.Warehouse.SetGuests(s.tenants)
	if err := do(s); err != nil || s.stale {
		// A file that changes under a reader causes errors of all kinds.
		return cmp.Or(s.Warehouse.CheckWatched(), err)
	}
	if err := s.settle(); err != nil {
		return err
	}
	warnings, err := s.Change.Commit(s.Ctx)
	if err != nil {
		return err
	}
	s.locks.Release() // what follows may wait for whoever reads the output
	for _, f := range s.afterCommit {
		f()
	}
	s.temporaries = s.temporariesAfter(s.pending)
	for _, warning := range append(s.warnings, warnings...) {
		s.Out.Warn(warning)
	}
	if len(s.outcome) == 0 {
		return nil
	}
	return result.Lines(s.Out, s.outcome...)
}

// Rehearse calls do, and then forgets all that it would have changed or said.
func (s *Statement) Rehearse(do func() error) error {
	err := do()
	s.Change.Discard()
	s.pending, s.afterCommit, s.outcome, s.defined = nil, nil, nil, definitions{found: s.defined.found}
	return err
}

// AfterCommit has f called if the statement succeeds.
func (s *Statement) AfterCommit(f func()) { s.afterCommit = append(s.afterCommit, f) }

// PrintOutcome prints lines as the statement's result, once what they say has come true.
func (s *Statement) PrintOutcome(lines []string) { s.outcome = lines }

// Noticef tells the user something, if the statement succeeds.
func (s *Statement) Noticef(format string, args ...any) {
	s.AfterCommit(func() { s.Out.Notice(fmt.Sprintf(format, args...)) })
}

// Warnf warns the user once, if the statement succeeds. hint may be empty.
func (s *Statement) Warnf(hint, format string, args ...any) {
	if warning := (diag.Warning{Message: fmt.Sprintf(format, args...), Hint: hint}); !slices.Contains(s.warnings, warning) {
		s.warnings = append(s.warnings, warning)
	}
}

// Access says what a statement will do with a table or a database.
type Access bool

// The kinds of access. Any number of statements may read at once, or one may write.
const (
	Read  Access = false
	Write Access = true
)

var errStale = errors.New("the catalog changed during a wait for a lock")

// LockFolder keeps other statements from a folder, under whatever table's name they know it.
func (s *Statement) LockFolder(folder catalog.Location, access Access) error {
	return s.lock(warehouse.Lock{File: folder}, access)
}

// lock takes a lock until the statement ends.
func (s *Statement) lock(lock warehouse.Lock, access Access) error {
	lock.Exclusive = access == Write
	stale, err := s.locks.Acquire(s.Ctx, lock)
	s.Meter.SetWaiting("")
	if stale && err == nil {
		s.stale, err = true, errStale
	}
	return err
}

// Refuse returns the error for a statement that is not run, with Hive's number for it or 0.
func Refuse(code int, format string, args ...any) *diag.Error {
	return diag.Errorf(diag.Semantic, format, args...).WithCode(code)
}

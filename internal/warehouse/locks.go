package warehouse

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/sys/unix"

	"hivelite/internal/catalog"
)

// Lock asks for a table, or with no Table for a whole database. A lock on a table brings a shared one
// on its database.
type Lock struct {
	Database, Table string
	// File, in place of those, is a file that is about to be read and then replaced.
	File catalog.Location
	// Exclusive is for writing; any number of statements may hold a lock that is not.
	Exclusive bool
}

// Locks are the locks of one statement.
type Locks struct {
	w    *Warehouse
	file *lockFile       // nil until the first is taken
	held map[string]bool // whether each is exclusive
}

// NewLocks returns an empty set of locks. Release it when the statement ends. A connection uses one set
// at a time.
func (w *Warehouse) NewLocks() *Locks { return &Locks{w: w, held: map[string]bool{}} }

// Acquire adds locks to the set, and then undoes whatever a process that died left half done. Call it
// before reading the catalog about a table.
//
// If a lock is not free, Acquire lets go of all, and waits for them in one fixed order, so that it
// cannot deadlock. It then reports stale, if any were held: what was read under them must be read again.
// After an error none is held.
func (l *Locks) Acquire(ctx context.Context, locks ...Lock) (stale bool, err error) {
	wanted := map[string]bool{}
	want := func(name string, exclusive bool) {
		if has, ok := l.held[name]; !ok || exclusive && !has {
			wanted[name] = wanted[name] || exclusive
		}
	}
	for _, lock := range locks {
		if lock.File != "" {
			want("file "+string(lock.File), lock.Exclusive)
			continue
		}
		want("database "+lock.Database, lock.Exclusive && lock.Table == "")
		if lock.Table != "" {
			want("table "+lock.Database+"."+lock.Table, lock.Exclusive)
		}
	}
	if len(wanted) == 0 {
		return false, nil
	}
	if stale, err = l.add(ctx, wanted); err == nil {
		err = l.w.Recover(ctx)
	}
	if err != nil {
		l.Release()
	}
	return stale, failure(err)
}

func (l *Locks) add(ctx context.Context, wanted map[string]bool) (stale bool, err error) {
	file, err := l.w.openLockFile()
	if err != nil {
		return false, err
	}
	l.file = file
	hadSome := len(l.held) > 0
	maps.Copy(l.held, wanted)
	for name := range wanted {
		file.held.Store(name, true)
	}
	for name, exclusive := range wanted {
		if ok, err := l.file.tryFairly(name, lockKind(exclusive)); err != nil {
			return false, err
		} else if !ok {
			return hadSome, l.waitInOrder(ctx)
		}
	}
	return false, nil
}

func (l *Locks) waitInOrder(ctx context.Context) error {
	names := slices.Sorted(maps.Keys(l.held))
	for _, name := range names {
		l.file.unlock(name)
	}
	for _, name := range names {
		if err := l.file.wait(ctx, name, lockKind(l.held[name])); err != nil {
			return err
		}
	}
	return nil
}

func lockKind(exclusive bool) int16 {
	if exclusive {
		return unix.F_WRLCK
	}
	return unix.F_RDLCK
}

// Release lets go of all the locks. The set may be used again.
func (l *Locks) Release() {
	for name := range l.held {
		l.file.unlock(name)
		l.file.held.Delete(name)
	}
	clear(l.held)
}

// Awaited reports whether another connection waits for a lock that this one holds. It is safe for concurrent use.
func (w *Warehouse) Awaited() (awaited bool) {
	w.lockMu.Lock()
	file := w.lock
	w.lockMu.Unlock()
	if file != nil {
		file.held.Range(func(name, _ any) bool {
			awaited, _ = file.heldByOthers(queueFor(name.(string))) // after an error, it says yes
			return !awaited
		})
	}
	return awaited
}

package warehouse

import (
	"context"
	"errors"
	"hash/fnv"
	"io/fs"
	"os"
	"path"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// longestPause is the most time between two tries for a lock. Higher, and a free lock lies idle;
	// lower, and waiting costs more processor time.
	longestPause = 8 * time.Millisecond
	// patience is how long a wait lasts before the user is told of it.
	patience = 500 * time.Millisecond
)

// lockFile is a connection's opening of the home's lock file. A name is locked by locking the byte at
// its hash. Two openings exclude each other even within one process.
//
// All of a connection's locks go through the one opening, so that when it dies the kernel drops them
// at the same instant: whoever gets one of its tables also finds its workspace dead.
type lockFile struct {
	file    *os.File // nil in a read-only home that nobody ever locked
	waiting func(what string)
	// owned has the IDs of the connection's own workspaces, since the kernel reports only others' locks.
	owned sync.Map
	// held has the names that the running statement has locked.
	held sync.Map
}

func (w *Warehouse) openLockFile() (*lockFile, error) {
	w.lockMu.Lock()
	defer w.lockMu.Unlock()
	if w.lock != nil {
		return w.lock, nil
	}
	// A home of a newer format is refused before anything is added to it.
	if err := w.store.Open(); err != nil {
		return nil, err
	}
	name := path.Join(w.home, "locks")
	file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE, 0o666)
	if readOnly(err) {
		if file, err = os.Open(name); missing(err) {
			return &lockFile{}, nil
		}
	}
	if err != nil {
		return nil, err
	}
	w.lock = &lockFile{file: file, waiting: w.options.Waiting}
	return w.lock, nil
}

func readOnly(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
}

var errReadOnly = errors.New("the home is read-only")

func byteFor(name string, kind int16) *unix.Flock_t {
	digest := fnv.New64a()
	digest.Write([]byte(name))
	return &unix.Flock_t{Type: kind, Start: int64(digest.Sum64() >> 2), Len: 1}
}

// try sets a lock of a kind, such as unix.F_RDLCK, unless somebody's lock is in the way.
func (l *lockFile) try(name string, kind int16) (bool, error) {
	if l.file == nil {
		if kind == unix.F_WRLCK {
			return false, errReadOnly
		}
		return true, nil
	}
	switch err := unix.FcntlFlock(l.file.Fd(), setLock, byteFor(name, kind)); {
	case errors.Is(err, unix.EAGAIN), errors.Is(err, unix.EACCES):
		return false, nil
	case errors.Is(err, unix.EBADF):
		return false, errReadOnly
	default:
		return err == nil, os.NewSyscallError("lock", err)
	}
}

// unlock lets go of a name, if it is held. That fails only if the file is closed, which lets go too.
func (l *lockFile) unlock(name string) { _, _ = l.try(name, unix.F_UNLCK) }

func ownerLock(id string) string { return "workspace " + id }

// own marks a workspace as alive, until disown.
func (l *lockFile) own(id string) error {
	l.owned.Store(id, true)
	_, err := l.try(ownerLock(id), unix.F_WRLCK)
	return err
}

func (l *lockFile) disown(id string) {
	l.unlock(ownerLock(id))
	l.owned.Delete(id)
}

// alive reports whether any connection owns a workspace.
func (l *lockFile) alive(id string) (bool, error) {
	if _, own := l.owned.Load(id); own || l.file == nil {
		return own, nil
	}
	return l.heldByOthers(ownerLock(id))
}

func (l *lockFile) heldByOthers(name string) (bool, error) {
	lock := byteFor(name, unix.F_WRLCK)
	err := unix.FcntlFlock(l.file.Fd(), testLock, lock)
	return lock.Type != unix.F_UNLCK, os.NewSyscallError("lock", err)
}

// tryFairly is try, but gives way to those who wait.
func (l *lockFile) tryFairly(name string, kind int16) (bool, error) {
	if ok, err := l.try(queueFor(name), kind); !ok {
		return false, err
	}
	defer l.unlock(queueFor(name))
	return l.try(name, kind)
}

// queueFor names the lock that is held while waiting for another. A writer that holds it keeps new
// readers out, so a stream of readers cannot starve it.
func queueFor(name string) string { return "queue for " + name }

// wait sets a lock as soon as it can.
func (l *lockFile) wait(ctx context.Context, name string, kind int16) error {
	defer l.unlock(queueFor(name))
	started, told := time.Now(), l.waiting == nil
	for _, step := range []string{queueFor(name), name} {
		for pause := longestPause / 32; ; pause = min(2*pause, longestPause) {
			ok, err := l.try(step, kind)
			if ok {
				break
			}
			if err == nil {
				err = context.Cause(ctx)
			}
			if err != nil {
				return err
			}
			if !told && time.Since(started) > patience {
				told = true
				l.waiting(name)
			}
			time.Sleep(pause)
		}
	}
	return nil
}

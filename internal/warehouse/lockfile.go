package warehouse

import (
	"context"
	"errors"
	"hash/fnv"
	"io/fs"
	"os"
	"path"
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

// lockFile is one opening of the home's lock file. A name is locked by locking the byte at its hash.
// The kernel drops the locks when the file is closed, so also when the process dies, and two openings
// exclude each other even within one process.
type lockFile struct {
	file    *os.File // nil in a read-only home that nobody ever locked
	waiting func(what string)
}

func (w *Warehouse) openLockFile() (*lockFile, error) {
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
	return &lockFile{file, w.options.Waiting}, nil
}

func readOnly(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
}

var errReadOnly = errors.New("the home is read-only")

func (l *lockFile) close() error {
	if l.file == nil {
		return nil
	}
	return l.file.Close()
}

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

func (l *lockFile) unlock(name string) error {
	_, err := l.try(name, unix.F_UNLCK)
	return err
}

// held reports whether anybody else has a lock on a name.
func (l *lockFile) held(name string) (bool, error) {
	if l.file == nil {
		return false, nil
	}
	lock := byteFor(name, unix.F_WRLCK)
	err := unix.FcntlFlock(l.file.Fd(), testLock, lock)
	return lock.Type != unix.F_UNLCK, os.NewSyscallError("lock", err)
}

// tryFairly is try, but gives way to those who wait.
func (l *lockFile) tryFairly(name string, kind int16) (bool, error) {
	if ok, err := l.try(queueFor(name), kind); !ok {
		return false, err
	}
	ok, err := l.try(name, kind)
	return ok, errors.Join(err, l.unlock(queueFor(name)))
}

// queueFor names the lock that is held while waiting for another. A writer that holds it keeps new
// readers out, so a stream of readers cannot starve it.
func queueFor(name string) string { return "queue for " + name }

// wait sets a lock as soon as it can.
func (l *lockFile) wait(ctx context.Context, name string, kind int16) error {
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
				return errors.Join(err, l.unlock(queueFor(name)))
			}
			if !told && time.Since(started) > patience {
				told = true
				l.waiting(name)
			}
			time.Sleep(pause)
		}
	}
	return l.unlock(queueFor(name))
}

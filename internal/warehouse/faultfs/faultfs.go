// Package faultfs is a warehouse.FS for tests. It works on the host's files, fails a chosen operation,
// and can afterwards take back whatever had not been synced, as a power cut does.
package faultfs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"hivelite/internal/warehouse"
)

// ErrInjected is the error of an operation that was made to fail.
var ErrInjected = errors.New("injected fault")

// Plan says what goes wrong.
type Plan struct {
	// FailAt is the number of the operation that fails, from 1, or 0 for none.
	FailAt int
	// Halt makes every later operation fail too, as if the process had died.
	Halt bool
	// Reads counts operations that change nothing as well.
	Reads bool
	// OtherVolume is a folder that poses as a file system of its own.
	OtherVolume string
}

// FS is the file system of one process's life.
type FS struct {
	host  warehouse.HostFS
	plan  Plan
	attic string

	mu       sync.Mutex
	count    int
	kept     int
	unsynced []*effect
	failed   bool
}

// New returns a file system that keeps removed files in attic, an empty folder on the same volume as all others.
func New(plan Plan, attic string) *FS { return &FS{plan: plan, attic: attic} }

// Failed reports whether the planned fault has happened.
func (f *FS) Failed() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.failed
}

// Step counts an operation that happens elsewhere, such as a commit of the catalog, and says if it fails.
func (f *FS) Step() error { return f.write(func() error { return nil }) }

func (f *FS) do(counts bool, operation func() error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if counts {
		f.count++
	}
	if counts && f.count == f.plan.FailAt || f.failed && f.plan.Halt {
		f.failed = true
		return ErrInjected
	}
	return operation()
}

func (f *FS) write(operation func() error) error { return f.do(true, operation) }

func read[T any](f *FS, operation func(string) (T, error), path string) (result T, err error) {
	err = f.do(f.plan.Reads, func() error {
		result, err = operation(path)
		return err
	})
	return result, err
}

// Stat implements warehouse.FS.
func (f *FS) Stat(path string) (fs.FileInfo, error) { return read(f, f.host.Stat, path) }

// Lstat implements warehouse.FS.
func (f *FS) Lstat(path string) (fs.FileInfo, error) { return read(f, f.host.Lstat, path) }

// ReadDir implements warehouse.FS.
func (f *FS) ReadDir(path string) ([]fs.DirEntry, error) { return read(f, f.host.ReadDir, path) }

// Open implements warehouse.FS.
func (f *FS) Open(path string) (warehouse.Reader, error) { return read(f, f.host.Open, path) }

// Volume implements warehouse.FS.
func (f *FS) Volume(path string) (warehouse.Volume, error) {
	volume, err := read(f, f.host.Volume, path)
	if f.onOtherVolume(path) {
		volume.Mount++
	}
	return volume, err
}

func (f *FS) onOtherVolume(path string) bool {
	return f.plan.OtherVolume != "" && strings.HasPrefix(path+"/", f.plan.OtherVolume+"/")
}

// Chmod implements warehouse.FS.
func (f *FS) Chmod(path string, mode fs.FileMode) error {
	return f.write(func() error { return f.host.Chmod(path, mode) })
}

// Mkdir implements warehouse.FS.
func (f *FS) Mkdir(path string) error {
	return f.write(func() error {
		err := f.host.Mkdir(path)
		if err == nil {
			f.made(path)
		}
		return err
	})
}

// Rename implements warehouse.FS. It refuses to replace a file, which the warehouse never means to.
func (f *FS) Rename(from, to string) error {
	return f.write(func() error {
		if f.onOtherVolume(from) != f.onOtherVolume(to) {
			return syscall.EXDEV
		}
		if inode(to) != 0 {
			return &os.LinkError{Op: "rename", Old: from, New: to, Err: fs.ErrExist}
		}
		return f.move(from, to, filepath.Dir(from), filepath.Dir(to))
	})
}

// Remove implements warehouse.FS.
func (f *FS) Remove(path string) error {
	return f.write(func() error {
		if entries, _ := os.ReadDir(path); len(entries) > 0 {
			return syscall.ENOTEMPTY
		}
		return f.move(path, f.atticPath(), filepath.Dir(path))
	})
}

// RemoveAll implements warehouse.FS.
func (f *FS) RemoveAll(path string) error {
	return f.write(func() error {
		if inode(path) == 0 {
			return nil
		}
		return f.move(path, f.atticPath(), filepath.Dir(path))
	})
}

func (f *FS) atticPath() string {
	f.kept++
	return filepath.Join(f.attic, strconv.Itoa(f.kept))
}

// Append implements warehouse.FS.
func (f *FS) Append(path string, create bool) (warehouse.Writer, error) {
	var file warehouse.Writer
	err := f.write(func() (err error) {
		if file, err = f.host.Append(path, create); err != nil {
			return err
		}
		if create {
			f.made(path)
		}
		return f.opened(path)
	})
	if err != nil {
		return nil, err
	}
	return writer{file, f}, nil
}

type writer struct {
	file warehouse.Writer
	fs   *FS
}

func (w writer) Write(data []byte) (n int, err error) {
	err = w.fs.write(func() error {
		n, err = w.file.Write(data)
		return err
	})
	return n, err
}

func (w writer) Close() error            { return errors.Join(w.file.Close(), w.fs.Step()) }
func (writer) StartWriteBack(_, _ int64) {}
func (writer) Uncache(_, _ int64)        {}

package warehouse

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"syscall"

	"hivelite/internal/diag"
)

// FS is all that the warehouse asks of a file system. Paths are the host's, and absolute. Nothing
// that is written, made, renamed or removed is sure to outlast a power loss until Sync has been
// called for the file, and for the folders whose entries changed.
type FS interface {
	Stat(path string) (fs.FileInfo, error)
	Lstat(path string) (fs.FileInfo, error)
	// ReadDir returns a folder's entries in the order of their names.
	ReadDir(path string) ([]fs.DirEntry, error)
	// Volume identifies the file system that a path is on. Renames work within one volume.
	Volume(path string) (Volume, error)
	Open(path string) (Reader, error)

	// Append opens a file for writing at its end. With create set it makes the file, which must be new.
	Append(path string, create bool) (Writer, error)
	Mkdir(path string) error
	Rename(from, to string) error
	// Remove removes a file, a link or an empty folder.
	Remove(path string) error
	RemoveAll(path string) error
	Chmod(path string, mode fs.FileMode) error
	Sync(paths []string) error
}

// Volume is a mounted file system.
type Volume struct{ Device, Mount uint64 }

// Reader is a file that is open for reading. ReadAt is safe for concurrent use.
type Reader interface {
	io.ReadCloser
	io.ReaderAt
}

// Writer is a file that is open for writing.
type Writer interface {
	io.WriteCloser
	// StartWriteBack asks for some written bytes to go to disk soon, so that Sync has less to wait for.
	StartWriteBack(offset, length int64)
	// Uncache lets the system forget those of some bytes that are on disk by now.
	Uncache(offset, length int64)
}

// HostFS is the operating system's FS.
type HostFS struct{}

// Stat implements FS.
func (HostFS) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

// Lstat implements FS.
func (HostFS) Lstat(path string) (fs.FileInfo, error) { return os.Lstat(path) }

// ReadDir implements FS.
func (HostFS) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }

// Open implements FS.
func (HostFS) Open(path string) (Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return file, nil
}

type hostWriter struct{ *os.File }

// Append implements FS.
func (HostFS) Append(path string, create bool) (Writer, error) {
	flags := os.O_WRONLY | os.O_APPEND
	if create {
		flags |= os.O_CREATE | os.O_EXCL
	}
	file, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return nil, err
	}
	return hostWriter{file}, nil
}

// Mkdir implements FS.
func (HostFS) Mkdir(path string) error { return os.Mkdir(path, 0o777) }

// Rename implements FS.
func (HostFS) Rename(from, to string) error { return os.Rename(from, to) }

// Remove implements FS.
func (HostFS) Remove(path string) error { return os.Remove(path) }

// RemoveAll implements FS.
func (HostFS) RemoveAll(path string) error { return os.RemoveAll(path) }

// Chmod implements FS.
func (HostFS) Chmod(path string, mode fs.FileMode) error { return os.Chmod(path, mode) }

// OpenFileLimit returns how many files the process may have open at once.
func OpenFileLimit() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}

// parallelSyncs is how many files are synced at once, which lets the file system commit them
// together. With fewer, each waits for the disk in turn; each one more costs a thread.
const parallelSyncs = 16

func syncEach(paths []string) error {
	group, _ := diag.NewGroup(context.Background())
	group.SetLimit(min(parallelSyncs, OpenFileLimit()/8+1))
	for _, path := range paths {
		group.Go(func() error {
			file, err := os.Open(path)
			if err != nil {
				return err
			}
			return errors.Join(syncFile(file), file.Close())
		})
	}
	return group.Wait()
}

// syncFile passes over a folder on a file system that cannot sync folders, as some shared and network ones cannot.
func syncFile(file *os.File) error {
	err := file.Sync()
	if errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		if info, other := file.Stat(); other == nil && info.IsDir() {
			return nil
		}
	}
	return err
}

// volumeByDevice is Volume for a system that does not tell two mounts of one device apart.
func volumeByDevice(path string) (Volume, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Volume{}, err
	}
	return Volume{Device: idOf(info).device}, nil
}

// missing reports whether err says that there is nothing at a path.
func missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// exists reports whether there is anything at a path, be it a broken link.
func (w *Warehouse) exists(path string) (bool, error) {
	_, err := w.fs.Lstat(path)
	if missing(err) {
		return false, nil
	}
	return err == nil, err
}

// writeFile makes a small new file.
func (w *Warehouse) writeFile(path, text string) error {
	file, err := w.fs.Append(path, true)
	if err != nil {
		return err
	}
	if text != "" {
		_, err = io.WriteString(file, text)
	}
	return errors.Join(err, file.Close())
}

// sync makes files and folders durable, except for those of a throwaway home.
func (w *Warehouse) sync(paths ...string) error {
	wanted := make([]string, 0, len(paths))
	seen := make(map[string]bool, len(paths))
	for _, p := range paths {
		if !seen[p] && (!w.options.Throwaway || !within(p, w.home)) {
			seen[p] = true
			wanted = append(wanted, p)
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	return w.fs.Sync(wanted)
}

package warehouse

import (
	"io/fs"

	"golang.org/x/sys/unix"
)

// Locks that belong to an open file, not to the process: F_OFD_SETLK and F_OFD_GETLK of sys/fcntl.h.
const (
	setLock  = 90
	testLock = 92
)

// Volume implements FS.
func (HostFS) Volume(path string) (Volume, error) {
	var stat unix.Stat_t
	if err := unix.Stat(path, &stat); err != nil {
		return Volume{}, &fs.PathError{Op: "stat", Path: path, Err: err}
	}
	return Volume{Device: uint64(stat.Dev)}, nil
}

// Sync implements FS.
func (HostFS) Sync(paths []string) error { return syncEach(paths) }

// StartWriteBack does nothing: macOS has no call for it.
func (hostWriter) StartWriteBack(_, _ int64) {}

// Uncache does nothing either.
func (hostWriter) Uncache(_, _ int64) {}

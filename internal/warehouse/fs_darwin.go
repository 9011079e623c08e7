package warehouse

import "syscall"

// Locks that belong to an open file, not to the process: F_OFD_SETLK and F_OFD_GETLK of sys/fcntl.h.
const (
	setLock  = 90
	testLock = 92
)

// Volume implements FS.
func (HostFS) Volume(path string) (Volume, error) { return volumeByDevice(path) }

func statusTime(stat *syscall.Stat_t) int64 { return stat.Ctimespec.Nano() }

// Sync implements FS.
func (HostFS) Sync(paths []string) error { return syncEach(paths) }

// StartWriteBack does nothing: macOS has no call for it.
func (hostWriter) StartWriteBack(_, _ int64) {}

// Uncache does nothing either.
func (hostWriter) Uncache(_, _ int64) {}

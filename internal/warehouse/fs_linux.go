package warehouse

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// Locks that belong to an open file, not to the process.
const (
	setLock  = unix.F_OFD_SETLK
	testLock = unix.F_OFD_GETLK
)

// manyToSync is the number of paths above which their whole file systems are synced. That costs one
// flush of the disk in place of one for each path, but also waits for what other programs have written.
const manyToSync = 2000

// Volume implements FS.
func (HostFS) Volume(path string) (Volume, error) {
	var stat unix.Statx_t
	// Old kernels lack statx, and sandboxes refuse it with errors of their own. A fault of the path shows again.
	if unix.Statx(unix.AT_FDCWD, path, 0, unix.STATX_MNT_ID, &stat) != nil {
		return volumeByDevice(path)
	}
	return Volume{Device: unix.Mkdev(stat.Dev_major, stat.Dev_minor), Mount: stat.Mnt_id}, nil
}

func statusTime(stat *syscall.Stat_t) int64 { return stat.Ctim.Nano() }

// Sync implements FS.
func (h HostFS) Sync(paths []string) error {
	if len(paths) <= manyToSync {
		return syncEach(paths)
	}
	synced := map[Volume]bool{}
	for _, path := range paths {
		volume, err := h.Volume(path)
		if err == nil && !synced[volume] {
			synced[volume] = true
			if err = syncVolume(path); errors.Is(err, unix.EINVAL) || errors.Is(err, unix.EPERM) || errors.Is(err, errors.ErrUnsupported) {
				return syncEach(paths)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func syncVolume(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(os.NewSyscallError("syncfs", unix.Syncfs(int(file.Fd()))), file.Close())
}

func (w hostWriter) StartWriteBack(offset, length int64) {
	// This is only advice: Sync reports any fault.
	_ = unix.SyncFileRange(int(w.Fd()), offset, length, unix.SYNC_FILE_RANGE_WRITE)
}

func (w hostWriter) Uncache(offset, length int64) {
	_ = unix.Fadvise(int(w.Fd()), offset, length, unix.FADV_DONTNEED) // advice too
}

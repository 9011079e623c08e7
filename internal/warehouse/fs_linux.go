package warehouse

import (
	"errors"
	"fmt"
	"os"
	"strings"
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
	if unix.Statx(unix.AT_FDCWD, path, 0, unix.STATX_MNT_ID, &stat) == nil && stat.Mask&unix.STATX_MNT_ID != 0 {
		return Volume{Device: unix.Mkdev(stat.Dev_major, stat.Dev_minor), Mount: stat.Mnt_id}, nil
	}
	// Old kernels lack statx, and sandboxes refuse it with errors of their own. A fault of the path shows again.
	volume, err := volumeByDevice(path)
	if err == nil {
		volume.Mount = mountOf(path)
	}
	return volume, err
}

// mountOf returns the number of the mount that a path is on, or 0 if /proc does not tell.
func mountOf(path string) (mount uint64) {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return 0
	}
	defer unix.Close(fd)
	info, _ := os.ReadFile(fmt.Sprint("/proc/self/fdinfo/", fd))
	_, rest, _ := strings.Cut(string(info), "mnt_id:")
	_, _ = fmt.Sscan(rest, &mount)
	return mount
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

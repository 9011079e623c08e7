package faultfs

import (
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// effect is something that a power cut can take back until certain files and folders are synced.
type effect struct {
	awaits []uint64 // inodes
	undo   func() error
}

// inode identifies what is at a path, or is 0 if nothing is.
func inode(path string) uint64 {
	var stat syscall.Stat_t
	if syscall.Lstat(path, &stat) != nil {
		return 0
	}
	return stat.Ino
}

func (f *FS) record(undo func() error, awaits ...string) {
	e := &effect{undo: undo}
	for _, path := range awaits {
		e.awaits = append(e.awaits, inode(path))
	}
	f.unsynced = append(f.unsynced, e)
}

// made records a new entry in a folder. If that is lost, so is all below it.
func (f *FS) made(path string) {
	made := inode(path)
	f.record(func() error {
		if inode(path) != made {
			return nil
		}
		return os.RemoveAll(path)
	}, filepath.Dir(path))
}

// opened records that bytes may be added to a file. A second link finds the file wherever it goes.
func (f *FS) opened(path string) error {
	link := f.atticPath()
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	f.record(func() error { return os.Truncate(link, info.Size()) }, path)
	return os.Link(path, link)
}

// move renames, and records it. As on a journaling file system, a rename is never half done.
func (f *FS) move(from, to string, awaits ...string) error {
	moved := inode(from)
	if err := os.Rename(from, to); err != nil {
		return err
	}
	f.record(func() error {
		if inode(to) != moved || inode(from) != 0 || inode(filepath.Dir(from)) == 0 {
			return nil
		}
		return os.Rename(to, from)
	}, awaits...)
	return nil
}

// Sync implements warehouse.FS.
func (f *FS) Sync(paths []string) error {
	return f.write(func() error {
		for _, path := range paths {
			if _, err := os.Stat(path); err != nil {
				return err
			}
			synced := inode(path)
			f.unsynced = slices.DeleteFunc(f.unsynced, func(e *effect) bool {
				e.awaits = slices.DeleteFunc(e.awaits, func(awaited uint64) bool { return awaited == synced })
				return len(e.awaits) == 0
			})
		}
		return nil
	})
}

// CutPower takes back, the newest first, each unsynced effect for which lose returns true.
func (f *FS) CutPower(lose func() bool) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, e := range slices.Backward(f.unsynced) {
		if lose() {
			if err := e.undo(); err != nil {
				return err
			}
		}
	}
	f.unsynced = nil
	return nil
}

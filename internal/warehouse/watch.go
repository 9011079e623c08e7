package warehouse

import (
	"io/fs"
	"path"
	"sync"
	"syscall"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/metastore"
)

// stamp is what tells one state of a file from another.
type stamp struct {
	inode          uint64
	size, modified int64
	// touched also moves when a writer sets the modification time back, and when the attributes change.
	touched    int64
	attributes [4]uint64
}

func stampOf(info fs.FileInfo) stamp {
	s := stamp{size: info.Size(), modified: info.ModTime().UnixNano()}
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		s.inode, s.touched = stat.Ino, statusTime(stat)
		s.attributes = [...]uint64{uint64(info.Mode()), wide(stat.Nlink), uint64(stat.Uid), uint64(stat.Gid)}
	}
	return s
}

// wide converts a field of a file's status, whose type depends on the system.
func wide[T int32 | uint16 | uint32 | uint64](n T) uint64 { return uint64(n) }

func (s stamp) sameContents(now stamp) bool {
	return s.inode == now.inode && s.size == now.size && s.modified == now.modified && (s.touched == now.touched || s.attributes != now.attributes)
}

// sighting is a file as a statement first saw it.
type sighting struct {
	stamp
	location catalog.Location
	opened   bool
}

// watch is what a statement has seen of files, by host path. Other programs take no locks, so this is
// how the statement learns that it has read, or is about to replace, something else than it planned for.
type watch struct {
	mu    sync.Mutex
	files map[string]sighting
	// folders were listed with all below them, by a test of the names that count.
	folders map[string]func(name string) bool
	// vacant and home are read from the catalog when they are first needed.
	vacant map[string]bool
	home   *metastore.Home
}

// Unwatch forgets the files that have been listed and opened. Call it when a statement starts.
func (w *Warehouse) Unwatch() {
	w.watch.mu.Lock()
	defer w.watch.mu.Unlock()
	w.watch.files, w.watch.folders, w.watch.vacant, w.watch.home = nil, nil, nil, nil
}

// Watch says that the statement relies on a file to stay as an entry describes it.
func (w *Warehouse) Watch(file Entry) error { return w.see(file, false) }

func (w *Warehouse) see(file Entry, opening bool) error {
	if !file.Mode().IsRegular() {
		return nil
	}
	now := stampOf(file)
	w.watch.mu.Lock()
	defer w.watch.mu.Unlock()
	first, seen := w.watch.files[file.hostPath]
	if !seen {
		first = sighting{stamp: now, location: file.Location}
	}
	if first.opened = first.opened || opening; w.watch.files == nil {
		w.watch.files = map[string]sighting{}
	}
	if w.watch.files[file.hostPath] = first; !first.sameContents(now) {
		return disturbed(file.Location, "changed")
	}
	return nil
}

func (w *Warehouse) seeFolder(hostPath string, wanted func(name string) bool) {
	w.watch.mu.Lock()
	defer w.watch.mu.Unlock()
	if w.watch.folders == nil {
		w.watch.folders = map[string]func(string) bool{}
	}
	w.watch.folders[hostPath] = wanted
}

func disturbed(location catalog.Location, how string) error {
	return diag.Errorf(diag.Execution, "%s %s while the statement ran", location, how).
		WithHint("run it again when no other program is writing there; for a log that keeps growing, read a copy")
}

// CheckWatched returns an error if a file that was opened is no longer as it was first seen. Commit does
// so by itself. Nothing may be reading meanwhile.
func (w *Warehouse) CheckWatched() error {
	for hostPath, first := range w.watch.files {
		if !first.opened {
			continue
		}
		switch info, err := w.fs.Stat(hostPath); {
		case missing(err):
			return disturbed(first.location, "was removed")
		case err != nil:
			return failure(err)
		case !first.sameContents(stampOf(info)):
			return disturbed(first.location, "changed")
		}
	}
	return nil
}

// checkAllSeen refuses to take away a file or folder that the statement listed, if it now holds what was
// not there then: the rows that replace it were made without that.
func (w *Warehouse) checkAllSeen(location catalog.Location, hostPath string) error {
	wanted := w.watch.folders[hostPath]
	for at := hostPath; wanted == nil && at != "/" && visible(path.Base(at)); at = path.Dir(at) {
		wanted = w.watch.folders[path.Dir(at)]
	}
	if wanted == nil {
		return nil
	}
	top, err := w.Stat(location)
	if err != nil {
		return err
	}
	return w.walk(top, nil, wanted, func(entry Entry) error {
		if _, seen := w.watch.files[entry.hostPath]; !seen && entry.Mode().IsRegular() {
			return disturbed(entry.Location, "appeared")
		}
		return w.Watch(entry)
	})
}

// checkTaken looks a last time at the files that were read and have now been taken away, which nobody
// can find by their names any more.
func (p *publication) checkTaken() error {
	for _, step := range p.takes {
		first, seen := p.w.watch.files[step.From]
		if !seen {
			continue
		}
		info, err := p.w.fs.Lstat(step.To)
		if err != nil {
			return err
		}
		if info.Mode().IsRegular() && (info.Size() != first.size || info.ModTime().UnixNano() != first.modified) {
			return disturbed(first.location, "changed")
		}
	}
	return nil
}

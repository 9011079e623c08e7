package warehouse

import (
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"hivelite/internal/catalog"
	"hivelite/internal/metastore"
)

// holdings says how much of a host file or folder is hivelite's to delete.
type holdings struct {
	own, foreign int // files
	// whole is set if it holds nothing of anybody else's. If not, parts are what can go from inside it.
	whole bool
	parts []string
}

// identify returns what the catalog is to say of the home, and whether it says so already. A home is the one
// that the catalog knows if its folder was at most renamed. A device's number can change when it is mounted again.
func (w *Warehouse) identify() (home metastore.Home, known bool, err error) {
	info, err := w.fs.Stat(w.home)
	if err != nil {
		return home, false, err
	}
	id := idOf(info)
	home = metastore.Home{Path: w.home, Device: int64(id.device), Inode: int64(id.inode)}
	stored, err := w.store.Home()
	if err != nil {
		return home, false, err
	}
	if stored != nil && stored.Inode == home.Inode && (stored.Device == home.Device || stored.Path == home.Path) {
		home.OwnsSince = stored.OwnsSince
		return home, home == *stored, nil
	}
	last, err := w.store.LastHostWrite()
	if home.OwnsSince = last + 1; stored != nil || err != nil {
		return home, false, err
	}
	// Format 1 did not describe the home. But its lock file is never written, so is as old as this copy of it.
	if info, err = w.fs.Stat(path.Join(w.home, "locks")); err == nil {
		home.OwnsSince = min(home.OwnsSince, stampOf(info).touched)
	}
	return home, false, err
}

// ownRecords returns the records of the files at or below a host path that are this home's to delete. A copy
// of a home has the records of the original's host files too.
func (w *Warehouse) ownRecords(hostPath string) (map[string]metastore.FileRecord, error) {
	records, err := w.store.FileRecords(w.portable(hostPath))
	if err != nil || len(records) == 0 {
		return nil, err
	}
	if w.watch.home == nil {
		home, _, err := w.identify()
		if err != nil {
			return nil, err
		}
		w.watch.home = &home
	}
	maps.DeleteFunc(records, func(name string, r metastore.FileRecord) bool {
		return path.IsAbs(name) && r.Modified < w.watch.home.OwnsSince
	})
	return records, nil
}

// claimRecords has the catalog say whose the host files are that it is about to record.
func (p *publication) claimRecords(tx metastore.Tx) error {
	if !slices.ContainsFunc(p.records, func(r metastore.FileRecord) bool { return path.IsAbs(r.Path) }) {
		return nil
	}
	home, known, err := p.w.identify()
	if known || err != nil {
		return err
	}
	return tx.PutHome(home)
}

// HoldsForeign reports whether there are host files that hivelite did not write at or below a location.
func (w *Warehouse) HoldsForeign(location catalog.Location) (bool, error) {
	hostPath, err := w.HostPath(location)
	if err != nil || w.inHome(location) {
		return false, err
	}
	records, err := w.ownRecords(hostPath)
	if err != nil {
		return false, failure(err)
	}
	found, err := w.survey(hostPath, records, true)
	if missing(err) {
		return false, nil
	}
	return found.foreign > 0, failure(err)
}

// survey sorts a host file or folder by the records of what hivelite wrote. It enters a link only at
// the top, and never counts a link as hivelite's.
func (w *Warehouse) survey(hostPath string, records map[string]metastore.FileRecord, top bool) (holdings, error) {
	info, err := w.fs.Lstat(hostPath)
	if err != nil {
		return holdings{}, err
	}
	if r, ok := records[w.portable(hostPath)]; ok && describes(r, info) {
		return holdings{own: 1, whole: true}, nil
	}
	if !info.IsDir() {
		if target, err := w.fs.Stat(hostPath); !top || err != nil || !target.IsDir() {
			return holdings{foreign: 1}, nil
		}
	}
	entries, err := w.fs.ReadDir(hostPath)
	if err != nil {
		return holdings{}, err
	}
	all := holdings{whole: info.IsDir()}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), stagePrefix) {
			all.whole = false
			continue
		}
		child := path.Join(hostPath, entry.Name())
		found, err := w.survey(child, records, false)
		if err != nil {
			return holdings{}, err
		}
		all.own, all.foreign, all.whole = all.own+found.own, all.foreign+found.foreign, all.whole && found.whole
		// Among other people's files, an empty folder is theirs too, unless it is a partition's.
		if found.whole && (found.own > 0 || strings.Contains(entry.Name(), "=")) {
			all.parts = append(all.parts, child)
		} else {
			all.parts = append(all.parts, found.parts...)
		}
	}
	return all, nil
}

// detachable reports whether a host folder can be taken from its parent: it is not mounted there, by
// the host or by hivelite, and the parent can be written to.
func (w *Warehouse) detachable(hostPath string) (bool, error) {
	parent := path.Dir(hostPath)
	if slices.ContainsFunc(w.mounts, func(r root) bool { return r.dir == hostPath }) || unix.Access(parent, unix.W_OK) != nil {
		return false, nil
	}
	inner, err := w.fs.Volume(hostPath)
	if err != nil {
		return false, err
	}
	outer, err := w.fs.Volume(parent)
	return inner == outer, err
}

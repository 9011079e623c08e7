package warehouse

import (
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

// ownRecords returns the records of the files at or below a host path that are this home's to delete.
func (w *Warehouse) ownRecords(hostPath string) (map[string]metastore.FileRecord, error) {
	return w.store.FileRecords(w.portable(hostPath))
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

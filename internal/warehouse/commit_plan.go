package warehouse

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"hivelite/internal/diag"
	"hivelite/internal/metastore"
)

// checkTargets refuses the folders that cannot take what is to go into them.
func (p *publication) checkTargets() error {
	getsData := map[string]bool{}
	add := func(dir string, data bool) { getsData[dir] = getsData[dir] || data }
	for _, f := range p.files {
		add(path.Dir(f.target), f.ifTaken == KeepBoth)
	}
	for _, m := range p.moves {
		add(path.Dir(m.to), m.ifTaken == KeepBoth)
		add(m.from, false)
	}
	for _, folder := range p.folders {
		dir, err := p.w.HostPath(folder)
		if err != nil {
			return err
		}
		add(dir, false)
	}
	for _, dir := range slices.Sorted(maps.Keys(getsData)) {
		err := p.speller.check(dir)
		if err == nil && getsData[dir] {
			err = p.w.checkPlain(dir)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *publication) planTakes() error {
	plan := func() error { return inOrder(p.checkVacated, p.planMoves, p.planRemovals, p.planEmptied) }
	if len(p.vacating) == 0 && !slices.ContainsFunc(p.removals, func(r removal) bool { return r.kind == dropFolder }) {
		return plan()
	}
	// Who still uses a folder is a question about the catalog as it will be.
	return p.w.store.Rehearse(func(tx metastore.Tx) error {
		if err := p.edit(tx); err != nil {
			return err
		}
		return plan()
	})
}

// planEmptied takes a key=value folder along with its last entry, as Hive does with year=2024.
func (p *publication) planEmptied() error {
	for len(p.emptied) > 0 {
		slices.Sort(p.emptied)
		dirs := slices.Compact(p.emptied)
		p.emptied = nil
		for _, dir := range dirs {
			if !strings.Contains(path.Base(dir), "=") || p.gone(dir) {
				continue
			}
			spare, err := p.isSpare(dir)
			if spare {
				p.emptied = append(p.emptied, path.Dir(dir))
				err = p.takeAll(dir)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// isSpare reports whether a folder is about to be empty, and is of use to nobody.
func (p *publication) isSpare(dir string) (bool, error) {
	if info, err := p.w.fs.Lstat(dir); err != nil || !info.IsDir() {
		return false, err
	}
	stays := func(entry fs.DirEntry) bool { return !p.taken[path.Join(dir, entry.Name())] }
	if entries, err := p.w.fs.ReadDir(dir); err != nil || slices.ContainsFunc(entries, stays) {
		return false, err
	}
	if tenant, err := p.tenants.of(dir, true); tenant != nil || err != nil {
		return false, err
	}
	return p.w.detachable(dir)
}

// take plans the rename of a file or folder into a slot.
func (p *publication) take(hostPath string) (slot string, err error) {
	if within(p.w.home, hostPath) || p.w.vital(hostPath) {
		return "", diag.Errorf(diag.Execution, "%s is or holds hivelite's own files, and cannot be moved or removed", hostPath)
	}
	if slot, err = p.slot(path.Dir(hostPath)); err == nil {
		p.takes = append(p.takes, metastore.Step{From: hostPath, To: slot})
		p.taken[hostPath] = true
	}
	return slot, err
}

// vital reports whether a host path is one of the entries that make up the home.
func (w *Warehouse) vital(hostPath string) bool {
	name, _, _ := strings.Cut(path.Base(hostPath), "-") // SQLite adds -wal and -shm
	return path.Dir(hostPath) == w.home && slices.Contains([]string{"fs", "locks", "metastore.db"}, name) || within(hostPath, w.stagingDir())
}

// gone reports whether a path is taken already, itself or with a folder above it.
func (p *publication) gone(hostPath string) bool { return atOrBelow(p.taken, hostPath) }

func atOrBelow(set map[string]bool, hostPath string) bool {
	for ; hostPath != "/"; hostPath = path.Dir(hostPath) {
		if set[hostPath] {
			return true
		}
	}
	return false
}

func (p *publication) planMoves() error {
	for _, m := range p.moves {
		records, err := p.w.store.FileRecords(p.w.portable(m.from))
		if err != nil {
			return err
		}
		slot, err := p.take(m.from)
		if err != nil {
			return err
		}
		p.named[m.from] = true
		a := arrival{slot: slot, target: m.to, ifTaken: m.ifTaken}
		for _, r := range records {
			r.Path = strings.TrimPrefix(r.Path, p.w.portable(m.from))
			a.records = append(a.records, r)
		}
		p.arrivals = append(p.arrivals, a)
		if m.folder {
			p.emptied = append(p.emptied, path.Dir(m.from))
		}
	}
	return nil
}

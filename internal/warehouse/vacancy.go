package warehouse

import (
	"context"
	"maps"
	"path"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/metastore"
)

// A table's folder that is missing in the home's file system is empty, as in Hive. On the host it is more likely
// a disk that is not mounted, or a folder that somebody moved, and reading it as empty would give wrong answers.
// There, only a vacancy reads as empty: a folder that the catalog knows to be missing by hivelite's own doing.

// CheckReadable returns an error if the folder of a table or a partition has gone from the host.
func (w *Warehouse) CheckReadable(folder catalog.Location) error {
	present, err := w.Exists(folder)
	if err != nil {
		return err
	}
	return w.checkReadable(folder, present)
}

func (w *Warehouse) checkReadable(folder catalog.Location, present bool) error {
	if w.inHome(folder) {
		return nil
	}
	hostPath, err := w.HostPath(folder)
	if err != nil {
		return err
	}
	vacant, err := w.vacancies()
	if err != nil {
		return err
	}
	if present {
		if vacant[hostPath] && !w.inspecting {
			// Another program has made it again. A reader that cannot note that leaves it to the next.
			_ = w.store.Update(func(tx metastore.Tx) error { return tx.SetVacant(hostPath, false) })
			delete(vacant, hostPath)
		}
		return nil
	}
	if mount, err := w.missingMount(folder); err != nil {
		return err
	} else if mount != nil {
		return diag.Errorf(diag.Execution, "cannot read %s: the folder %s, which is mounted as %s, does not exist", folder, mount.dir, mount.prefix).
			WithHint("mend the --mount, or make the folder")
	}
	if vacant[hostPath] {
		return nil
	}
	return diag.Errorf(diag.Execution, "cannot read %s: the folder %s has gone", folder, hostPath).
		WithHint("bring it back, or name its new place with ALTER TABLE ... SET LOCATION; if it is to be empty, make it with dfs -mkdir -p")
}

// vacancies reads the vacancies once for a statement.
func (w *Warehouse) vacancies() (vacant map[string]bool, err error) {
	if w.watch.vacant == nil {
		if vacant, err = w.store.Vacancies(); err != nil {
			return nil, err
		}
		w.watch.vacant = vacant
	}
	return w.watch.vacant, nil
}

// missingMount returns the mount that a location is in, if its folder does not exist.
func (w *Warehouse) missingMount(location catalog.Location) (*root, error) {
	r, err := w.rootOf(location)
	if err != nil || !slices.Contains(w.mounts, r) {
		return nil, err
	}
	if _, err = w.fs.Stat(r.dir); missing(err) {
		return &r, nil
	}
	return nil, failure(err)
}

// Expect is Mkdir for a folder whose files come from elsewhere. It does not make a mount's folder, which would
// hide a mistake in the mount; the first write there makes both.
func (c *Change) Expect(folder catalog.Location) error {
	mount, err := c.w.missingMount(folder)
	if err != nil {
		return err
	}
	if mount == nil {
		c.Mkdir(folder)
		return nil
	}
	hostPath, err := c.w.HostPath(folder)
	c.Edit(c.w.rememberMounts)
	c.Edit(func(tx metastore.Tx) error { return tx.SetVacant(hostPath, true) })
	return err
}

// MakeMount makes the folder of the mount that a location is in, if that is missing.
func (w *Warehouse) MakeMount(ctx context.Context, location catalog.Location) error {
	mount, err := w.missingMount(location)
	if mount == nil {
		return err
	}
	change := w.Begin()
	change.Mkdir(mount.prefix)
	_, err = change.Commit(ctx)
	return err
}

// planExpected adds to a mount's folder, when that is made, the folders that were expected in it.
func (p *publication) planExpected(names *namer) error {
	for _, mount := range p.w.mounts {
		if !names.folders[mount.dir] {
			continue
		}
		vacant, err := p.w.store.Vacancies()
		if err != nil {
			return err
		}
		for _, dir := range slices.Sorted(maps.Keys(vacant)) {
			if within(dir, mount.dir) && !atOrBelow(names.placed, dir) {
				if err := names.mkdir(dir); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// findExposed notes, before anything is taken away, the tenants on the host that could lose their folders.
func (p *publication) findExposed() error {
	own := p.w.homeRoot().dir
	for _, step := range p.takes {
		if within(step.From, own) || !p.named[step.From] {
			continue
		}
		if info, err := p.w.fs.Lstat(step.From); err != nil {
			return err
		} else if !info.Mode().IsRegular() {
			err := p.tenants.follow()
			p.exposed = p.tenants.present
			return err
		}
	}
	return nil
}

// updateVacancies records the folders that the commit has taken from their tenants, and those that it has made again.
func (p *publication) updateVacancies(tx metastore.Tx) error {
	vacant, err := tx.Vacancies()
	if err != nil {
		return err
	}
	moved := map[string]string{}
	for _, m := range p.moves {
		moved[m.from] = m.to
	}
	candidates := slices.Clone(p.exposed)
	for dir := range vacant {
		if p.made[dir] {
			candidates = append(candidates, dir)
		}
		for above := dir; len(moved) > 0 && above != "/"; above = path.Dir(above) {
			if to, ok := moved[above]; ok {
				candidates = append(candidates, to+dir[len(above):])
			}
		}
	}
	for _, dir := range candidates {
		_, err := p.w.fs.Stat(dir)
		if gone := missing(err); err == nil || gone {
			if err = nil; gone != vacant[dir] {
				err = tx.SetVacant(dir, gone)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

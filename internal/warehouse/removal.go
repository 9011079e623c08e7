package warehouse

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
)

type removalKind uint8

const (
	removeOutright removalKind = iota
	removeMoved
	removeEmpty
	dropFolder
	clearTable
	clearDirectory
)

type removal struct {
	location catalog.Location
	kind     removalKind
}

// SetAsidePrefix starts the name of a hidden folder that keeps host files which Clear would not delete.
const SetAsidePrefix = ".hivelite-replaced-"

// Remove deletes a file, or a folder with all that it holds, whoever wrote it. It is for paths that the
// user named for removal. Here and below, a location where there is nothing is no error.
func (c *Change) Remove(location catalog.Location) { c.remove(location, removeOutright) }

// RemoveEmpty deletes a folder, and fails the commit if it is not empty by then.
func (c *Change) RemoveEmpty(folder catalog.Location) { c.remove(folder, removeEmpty) }

// Drop deletes the folder of a dropped table, partition or database. With a warning, it leaves a folder
// that is or holds the location of a table or partition that remains after the change's edits, and it
// leaves host files that hivelite did not write.
func (c *Change) Drop(folder catalog.Location) { c.remove(folder, dropFolder) }

// Clear empties a table's or partition's folder of data, for TRUNCATE and OVERWRITE, or takes away one
// data file that is being rewritten. With a warning, it sets host files that hivelite did not write
// aside in a hidden folder, and leaves a subfolder where another table or partition is.
func (c *Change) Clear(location catalog.Location) { c.remove(location, clearTable) }

// ClearDirectory empties a folder, or makes it, for INSERT OVERWRITE DIRECTORY. It refuses, now and again
// at Commit, a host folder that holds anything but query output, and any folder that holds a table's.
func (c *Change) ClearDirectory(folder catalog.Location) error {
	c.remove(folder, clearDirectory)
	c.Mkdir(folder)
	hostPath, err := c.w.HostPath(folder)
	if err == nil {
		_, err = c.w.directoryOutput(folder, hostPath, &tenancy{w: c.w})
	}
	return failure(err)
}

func (c *Change) remove(location catalog.Location, kind removalKind) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.removals = append(c.removals, removal{location, kind})
}

func (p *publication) planRemovals() error {
	// A folder comes before what it holds, which then needs no step of its own.
	slices.SortStableFunc(p.removals, func(a, b removal) int { return cmp.Compare(a.location, b.location) })
	p.removals = slices.Compact(p.removals)
	for _, r := range p.removals {
		if err := p.planRemoval(r); err != nil {
			return err
		}
	}
	return nil
}

func (p *publication) planRemoval(r removal) error {
	hostPath, err := p.w.HostPath(r.location)
	if err != nil || p.gone(hostPath) {
		return err
	}
	if ok, err := p.w.exists(hostPath); !ok {
		return err
	}
	if err := p.speller.check(hostPath); errors.Is(err, errSpelling) && r.kind == dropFolder {
		p.warn("", "%s was left in place: %v", r.location, errSpelling)
		return nil
	} else if err != nil {
		return err
	}
	if err := p.w.checkAllSeen(r.location, hostPath); err != nil {
		return err
	}
	p.named[hostPath] = p.named[hostPath] || r.kind == removeOutright || r.kind == removeMoved || r.kind == removeEmpty
	switch r.kind {
	case removeEmpty:
		if entries, err := p.w.fs.ReadDir(hostPath); err != nil || len(entries) > 0 {
			return cmp.Or(err, fmt.Errorf("%s is not empty", r.location))
		}
		return p.takeAll(hostPath)
	case dropFolder:
		return p.planDrop(r.location, hostPath)
	case clearTable:
		return p.planClear(r.location, hostPath)
	case clearDirectory:
		output, err := p.w.directoryOutput(r.location, hostPath, &p.tenants)
		if err != nil {
			return err
		}
		return p.takeAll(output...)
	case removeMoved:
		if info, err := p.w.fs.Lstat(hostPath); err != nil {
			return err
		} else if info.IsDir() {
			p.emptied = append(p.emptied, path.Dir(hostPath))
		}
		return p.takeAll(hostPath)
	default:
		return p.takeAll(hostPath)
	}
}

func (p *publication) takeAll(hostPaths ...string) error {
	for _, hostPath := range hostPaths {
		if !p.gone(hostPath) {
			if _, err := p.take(hostPath); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *publication) warn(hint, format string, args ...any) {
	p.warnings = append(p.warnings, diag.Warning{Message: fmt.Sprintf(format, args...), Hint: hint})
}

// spareIfUsed reports, and warns, that some table or partition lives at or below a location.
func (p *publication) spareIfUsed(location catalog.Location, hostPath string) (bool, error) {
	tenant, err := p.tenants.of(hostPath, true)
	if tenant != nil {
		p.warn("", "%s was left in place, because table %s keeps data in %s", location, tenant.Table, tenant.Location)
	}
	return tenant != nil, err
}

func (p *publication) planDrop(location catalog.Location, hostPath string) error {
	if used, err := p.spareIfUsed(location, hostPath); used || err != nil {
		return err
	}
	if hostPath == p.w.homeRoot().dir {
		p.warn("", "%s was left in place, because it is the whole file system", location)
		return nil
	}
	p.emptied = append(p.emptied, path.Dir(hostPath))
	if p.w.inHome(location) {
		return p.takeAll(hostPath)
	}
	records, err := p.w.ownRecords(hostPath)
	if err != nil {
		return err
	}
	found, err := p.w.survey(hostPath, records, true)
	if err != nil {
		return err
	}
	if found.foreign > 0 {
		p.warn("", "%s was left in place, with %d file(s) that hivelite did not write", location, found.foreign)
	}
	if found.whole {
		if detachable, err := p.w.detachable(hostPath); err != nil {
			return err
		} else if detachable {
			return p.takeAll(hostPath)
		}
	}
	return p.takeAll(found.parts...)
}

func (p *publication) planClear(location catalog.Location, hostPath string) error {
	info, err := p.w.fs.Stat(hostPath)
	if err != nil {
		return err
	}
	entries, dir, folder := []fs.DirEntry{fs.FileInfoToDirEntry(info)}, path.Dir(hostPath), Parent(location)
	if info.IsDir() {
		if entries, err = p.w.fs.ReadDir(hostPath); err != nil {
			return err
		}
		dir, folder = hostPath, location
	}
	var data []string
	for _, entry := range entries {
		child := path.Join(dir, entry.Name())
		if Hidden(entry.Name()) || p.gone(child) {
			continue
		}
		if !entry.Type().IsRegular() {
			if used, err := p.clearAround(Join(folder, entry.Name()), child, entry.IsDir()); err != nil {
				return err
			} else if used {
				continue
			}
		}
		data = append(data, child)
		// Hadoop would check the next file of this name against the old one's checksum.
		checksum := path.Join(dir, "."+entry.Name()+".crc")
		if found, err := p.w.exists(checksum); err != nil {
			return err
		} else if found {
			data = append(data, checksum)
		}
	}
	if p.w.inHome(location) || len(data) == 0 {
		return p.takeAll(data...)
	}
	return p.takeOrSetAside(hostPath, folder, data)
}

// clearAround reports whether an entry of a folder that is being cleared has to stay. If that is only for
// a table further down, the rest of what it holds goes.
func (p *publication) clearAround(location catalog.Location, hostPath string, isFolder bool) (stays bool, err error) {
	if tenant, err := p.tenants.of(hostPath, true); tenant == nil || err != nil {
		return false, err
	}
	if isFolder {
		if own, err := p.tenants.isLocation(hostPath); err != nil {
			return false, err
		} else if !own {
			return true, p.planClear(location, hostPath)
		}
	}
	return p.spareIfUsed(location, hostPath)
}

// takeOrSetAside takes some entries of one host folder, and keeps those that are not all hivelite's own.
func (p *publication) takeOrSetAside(cleared string, folder catalog.Location, data []string) error {
	records, err := p.w.ownRecords(cleared)
	if err != nil {
		return err
	}
	aside, count := SetAsidePrefix+time.Now().Format("20060102-150405"), 0
	for _, hostPath := range data {
		found, err := p.w.survey(hostPath, records, false)
		if err != nil {
			return err
		}
		slot, err := p.take(hostPath)
		if err != nil {
			return err
		}
		if found.foreign > 0 {
			count += found.foreign
			p.arrivals = append(p.arrivals, arrival{slot: slot, target: path.Join(path.Dir(hostPath), aside, path.Base(hostPath)), ifTaken: KeepBoth})
		}
	}
	if count > 0 {
		p.warn("delete that folder when you no longer need them", "%d file(s) that hivelite did not write were set aside in %s", count, Join(folder, aside))
	}
	return nil
}

// directoryOutput returns what INSERT OVERWRITE DIRECTORY removes from a folder, or why it may not.
func (w *Warehouse) directoryOutput(folder catalog.Location, hostPath string, tenants *tenancy) ([]string, error) {
	entries, err := w.fs.ReadDir(hostPath)
	if missing(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	refuse := func(format string, args ...any) error {
		return diag.Errorf(diag.Execution, "refusing to overwrite %s: %s", folder, fmt.Sprintf(format, args...)).
			WithHint("name a new or empty folder")
	}
	if tenant, err := tenants.of(hostPath, false); err != nil {
		return nil, err
	} else if tenant != nil {
		return nil, refuse("table %s keeps data in %s", tenant.Table, tenant.Location)
	}
	var output []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), stagePrefix) {
			continue
		}
		if !w.inHome(folder) && (!entry.Type().IsRegular() || !namedAsOutput(entry.Name())) {
			return nil, refuse("it holds %s, which is not the output of a query", entry.Name())
		}
		output = append(output, path.Join(hostPath, entry.Name()))
	}
	return output, nil
}

// namedAsOutput reports whether a file is named as Hive names a query's output, or its checksum:
// 000000_0, 000001_0_copy_2.gz, .000000_0.crc. Output from another home, or from Hive, counts too.
func namedAsOutput(name string) bool {
	if checked, ok := strings.CutSuffix(name, ".crc"); ok {
		name = strings.TrimPrefix(checked, ".")
	}
	if slices.Contains([]string{".gz", ".bz2", ".deflate", ".snappy", ".lz4", ".zst"}, path.Ext(name)) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	name, number, isCopy := strings.Cut(name, "_copy_")
	task, attempt, _ := strings.Cut(name, "_")
	digits := func(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
	return name == "_SUCCESS" || len(task) == 6 && digits(task) && len(attempt) == 1 && digits(attempt) && (!isCopy || digits(number))
}

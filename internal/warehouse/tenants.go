package warehouse

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"hivelite/internal/catalog"
	"hivelite/internal/metastore"
)

// SetGuests names the source of the tenants that the catalog lacks: the connection's temporary tables.
func (w *Warehouse) SetGuests(guests func() []metastore.Tenant) { w.guests = guests }

// Spare makes the change treat a folder as in use, though its table is being dropped.
func (c *Change) Spare(tenant metastore.Tenant) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.spared = append(c.spared, tenant)
}

// fileID tells a file or folder from all others, by whatever path it is reached.
type fileID struct{ device, inode uint64 }

func idOf(info fs.FileInfo) fileID {
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return fileID{}
	}
	return fileID{wide(stat.Dev), stat.Ino}
}

// tenancy knows who keeps data where, under any spelling of a folder. The catalog's index finds the tenants
// in the home. The others may be behind links and mounts, so their paths are followed, at the first question.
type tenancy struct {
	w      *Warehouse
	others []metastore.Tenant

	// at has the tenants' own folders, and above all that the way to one leads through.
	at, above map[fileID]metastore.Tenant
	climbed   map[string]bool
	// present has the host paths of the followed tenants whose folders exist.
	present []string
}

// of returns some table or partition whose folder is inside a host path or, with itself set, is that path.
func (t *tenancy) of(hostPath string, itself bool) (*metastore.Tenant, error) {
	for _, location := range t.w.homeSpellings(hostPath) {
		if tenant, err := t.w.store.TenantOf(location, itself); tenant != nil || err != nil {
			return tenant, err
		}
	}
	if err := t.follow(); err != nil || len(t.at)+len(t.above) == 0 {
		return nil, err
	}
	for _, stat := range []func(string) (fs.FileInfo, error){t.w.fs.Lstat, t.w.fs.Stat} {
		info, err := stat(hostPath)
		if err != nil {
			return nil, unlessUnreachable(err)
		}
		if tenant, ok := t.above[idOf(info)]; ok {
			return &tenant, nil
		}
		if tenant, ok := t.at[idOf(info)]; ok && itself {
			return &tenant, nil
		}
	}
	return nil, nil
}

// isLocation reports whether a folder is itself some tenant's.
func (t *tenancy) isLocation(hostPath string) (bool, error) {
	for _, location := range t.w.homeSpellings(hostPath) {
		if known, err := t.w.store.IsLocation(location); known || err != nil {
			return known, err
		}
	}
	if err := t.follow(); err != nil {
		return false, err
	}
	info, err := t.w.fs.Stat(hostPath)
	if err != nil {
		return false, err
	}
	_, ok := t.at[idOf(info)]
	return ok, nil
}

// homeSpellings returns the locations in the home's file system that stand for a host path.
func (w *Warehouse) homeSpellings(hostPath string) (locations []catalog.Location) {
	own := w.homeRoot().dir
	if within(hostPath, own) {
		locations = append(locations, Join("/", hostPath[len(own):]))
	}
	target, err := filepath.EvalSymlinks(hostPath)
	if own, other := filepath.EvalSymlinks(own); err == nil && other == nil && within(target, own) {
		locations = append(locations, Join("/", target[len(own):]))
	}
	return slices.Compact(locations)
}

func (t *tenancy) follow() error {
	if t.climbed != nil {
		return nil
	}
	t.at, t.above, t.climbed = map[fileID]metastore.Tenant{}, map[fileID]metastore.Tenant{}, map[string]bool{}
	mounts, err := t.w.knownMounts()
	if err != nil {
		return err
	}
	tenants, err := t.w.store.TenantsAbroad()
	if err != nil {
		return err
	}
	for _, mount := range mounts {
		if strings.HasPrefix(string(mount.prefix), "/") {
			more, err := t.w.store.TenantsIn(mount.prefix, true)
			if err != nil {
				return err
			}
			tenants = append(tenants, more...)
		}
	}
	if tenants = append(tenants, t.others...); t.w.guests != nil {
		tenants = append(tenants, t.w.guests()...)
	}
	roots := slices.Concat(mounts, []root{t.w.homeRoot(), {hostScheme + "/", "/"}})
	for _, tenant := range tenants {
		for _, r := range roots {
			if !Within(tenant.Location, r.prefix) {
				continue
			}
			hostPath := path.Join(r.dir, string(tenant.Location[len(r.prefix):]))
			found, err := t.mark(t.at, hostPath, tenant)
			if err != nil {
				return err
			}
			if found && r != t.w.homeRoot() {
				t.present = append(t.present, hostPath)
			}
		}
	}
	return nil
}

// rememberMounts records the mounts, so that a process without them can still tell where their tables are.
func (w *Warehouse) rememberMounts(tx metastore.Tx) error {
	for _, mount := range w.mounts {
		if err := tx.PutMount(string(mount.prefix), mount.dir); err != nil {
			return err
		}
	}
	return nil
}

// knownMounts returns the connection's mounts, and those that were remembered.
func (w *Warehouse) knownMounts() ([]root, error) {
	remembered, err := w.store.Mounts()
	mounts := slices.Clone(w.mounts)
	for prefix, dir := range remembered {
		if mount := (root{catalog.Location(prefix), dir}); !slices.Contains(mounts, mount) {
			mounts = append(mounts, mount)
		}
	}
	return mounts, err
}

// mark adds what is at a path to a set, and the folders on the way there to above. It does the same for
// where a link leads.
func (t *tenancy) mark(set map[fileID]metastore.Tenant, hostPath string, tenant metastore.Tenant) (found bool, err error) {
	if dir := path.Dir(hostPath); !t.climbed[dir] {
		t.climbed[dir] = true
		if _, err := t.mark(t.above, dir, tenant); err != nil {
			return false, err
		}
	}
	info, err := t.w.fs.Lstat(hostPath)
	if err != nil {
		return false, unlessUnreachable(err)
	}
	if set[idOf(info)] = tenant; info.Mode()&fs.ModeSymlink == 0 {
		return true, nil
	}
	target, err := filepath.EvalSymlinks(hostPath)
	if err != nil {
		return false, nil // a broken link leads to nobody's data
	}
	return t.mark(set, target, tenant)
}

// unlessUnreachable drops an error which says that a path leads nowhere, so that one broken table does not
// stop work on the others.
func unlessUnreachable(err error) error {
	if missing(err) || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ELOOP) || errors.Is(err, syscall.ENAMETOOLONG) {
		return nil
	}
	return err
}

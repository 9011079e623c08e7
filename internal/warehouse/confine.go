package warehouse

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/metastore"
)

// bounds is what a confined warehouse needs to tell the paths that it may reach.
type bounds struct {
	// warehouse is the folder of new tables, which the server's operator may have put on the host.
	warehouse catalog.Location

	mu sync.Mutex
	// catalog is a connection of its own, since paths are checked from any goroutine.
	catalog *metastore.Store
	// admitted is the table's or partition's folder that a path was last found in, during this statement.
	admitted catalog.Location
	// realDirs has the folders of the home and the mounts, in lower case and with their links followed.
	realDirs map[string]string
}

// Confine keeps the warehouse from the host from now on. A path that is written must be in the home's file system
// or in a mount. Any other path is reached only inside the folder of a table or a partition that the catalog
// already has, or inside the folder of new tables.
func (w *Warehouse) Confine(newTables catalog.Location) {
	w.keptIn = true
	w.bounds.warehouse, w.bounds.realDirs = newTables, map[string]string{}
	w.bounds.catalog = metastore.New(filepath.Join(w.home, "metastore.db"), w.options.Catalog)
}

// Contains reports whether a location is in the home's file system or in a mount.
func (w *Warehouse) Contains(location catalog.Location) bool {
	r, err := w.rootOf(location)
	return err == nil && r.dir != "/"
}

// admit refuses a host path that a confined warehouse may not reach. Every path passes it, in HostPath.
func (w *Warehouse) admit(location catalog.Location, r root, hostPath string) error {
	if !w.keptIn || r == w.homeRoot() {
		return nil
	}
	b := &w.bounds
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.touchesHome(w.home, r, hostPath) {
		return homesOwn(location)
	}
	if r.dir != "/" || b.warehouse != "" && Within(location, b.warehouse) || b.admitted != "" && Within(location, b.admitted) {
		return nil
	}
	origin, rest := split(location)
	folder := catalog.Location(origin + "/")
	for name := range strings.SplitSeq(rest[1:], "/") {
		folder = Join(folder, name)
		switch known, err := b.catalog.IsLocation(folder); {
		case err != nil:
			return err
		case known:
			b.admitted = folder
			return nil
		}
	}
	return outOfBounds(string(location))
}

// touchesHome reports whether a path in a mount or a table's folder is, or holds, some of the home other than its file
// system: the catalog, the password or a start-up file. Letter case does not count, as on some disks.
func (b *bounds) touchesHome(home string, r root, hostPath string) bool {
	for _, dir := range [...]string{home, r.dir} {
		if b.realDirs[dir] == "" {
			b.realDirs[dir] = strings.ToLower(followed(dir))
		}
	}
	home, top := b.realDirs[home], b.realDirs[r.dir]
	if !within(home, top) && !within(top, home) {
		return false
	}
	target := strings.ToLower(followed(hostPath))
	return within(target, home) && !within(target, home+"/fs") || within(home, target) && target != top
}

// followed returns where a host path leads, as far as it exists.
func followed(hostPath string) string {
	if target, err := filepath.EvalSymlinks(hostPath); err == nil || hostPath == "/" {
		return target
	}
	return filepath.Join(followed(filepath.Dir(hostPath)), filepath.Base(hostPath))
}

// checkCrossing refuses to move, for a confined warehouse, anything but a plain file between the host and the home or a
// mount. Inside, dfs would reach what is not a table's data; outside, symbolic links are followed wherever they lead.
func (w *Warehouse) checkCrossing(from, to catalog.Location) error {
	if !w.keptIn || w.Contains(from) == w.Contains(to) {
		return nil
	}
	source, err := w.HostPath(from)
	if err != nil {
		return err
	}
	if info, err := w.fs.Lstat(source); err == nil && info.Mode().IsRegular() {
		return nil
	}
	return w.checkFree(fmt.Sprintf("moving %s to %s, when one of them is outside the home and the mounts,", from, to))
}

// forget has the next path looked up in the catalog again.
func (b *bounds) forget() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.admitted = ""
}

func (b *bounds) close() error {
	if b.catalog == nil {
		return nil
	}
	return b.catalog.Close()
}

// CheckNewLocation refuses a folder that a confined connection may not give to a table or a partition, as that
// would open it. Outside the home and the mounts, only a folder of new tables that does not exist yet will do.
func (w *Warehouse) CheckNewLocation(folder catalog.Location) error {
	if w.Contains(folder) {
		hostPath, err := w.HostPath(folder)
		// The top of a mount may be listed, but the owner would read the home as rows of a table there.
		if err == nil && !w.inHome(folder) && within(strings.ToLower(followed(w.home)), strings.ToLower(followed(hostPath))) {
			return homesOwn(folder)
		}
		return err
	}
	if top := w.bounds.warehouse; top != "" && Within(folder, top) {
		if taken, err := w.Exists(folder); err != nil || !taken {
			return err
		}
		return w.checkFree(fmt.Sprintf("giving a table the host's folder %s, which exists already,", folder))
	}
	return outOfBounds(string(folder))
}

// checkFree refuses something that acts on the host, if the warehouse is confined.
func (w *Warehouse) checkFree(what string) error {
	if w.keptIn {
		return diag.Errorf(diag.Semantic, "%s is not allowed over a connection to a server", what)
	}
	return nil
}

func homesOwn(location catalog.Location) error {
	return diag.Errorf(diag.Semantic, "the path '%s' is not allowed over a connection to a server: it is, or holds, the home's own files", location)
}

func outOfBounds(written string) error {
	return diag.Errorf(diag.Semantic, "the path '%s' is not allowed over a connection to a server: it is outside the home and the mounts", written).
		WithHint("the server's operator can share a folder with --mount")
}

// LocationOf returns the location in the home's file system or in a mount that stands for a clean host path.
func (w *Warehouse) LocationOf(hostPath string) (catalog.Location, bool) {
	for _, r := range append([]root{w.homeRoot()}, w.mounts...) {
		if r.dir != "/" && within(hostPath, r.dir) {
			return Join(r.prefix, hostPath[len(r.dir):]), true
		}
	}
	return "", false
}

// ForeignPath returns the path under which another engine on this host finds a location.
func (w *Warehouse) ForeignPath(location catalog.Location) string {
	hostPath, err := w.HostPath(location)
	if err != nil { // a view has none, and the other engine may know a prefix that is not mounted here
		return URI(location)
	}
	return "file:" + hostPath
}

// ResolveForeign is Resolve for a path from another engine, which knows the home and the mounts by their host paths.
func (w *Warehouse) ResolveForeign(written string) (catalog.Location, error) {
	if hostPath, onHost := strings.CutPrefix(written, "file:"); onHost {
		if location, ok := w.LocationOf(filepath.Clean(hostPath)); ok {
			written = URI(location)
		}
	}
	return w.Resolve(written)
}

// Pin returns a path that is to be stored as text, spelled so that no setting can make it the host's later.
// It refuses one that Resolve refuses.
func (w *Warehouse) Pin(written string) (string, error) {
	location, err := w.Resolve(written)
	if err == nil {
		_, err = w.HostPath(location)
	}
	scheme, _, _ := splitURI(written)
	if _, inside := w.LocationOf(filepath.Clean(written)); err != nil || scheme != "" || inside {
		return written, err
	}
	return URI(location), nil
}

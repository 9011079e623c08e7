package warehouse

import (
	"hivelite/internal/catalog"
	"hivelite/internal/diag"
)

// Confine makes every Resolve refuse, from now on, a path that leads out of the home's file system and the
// mounts. Tables that are already elsewhere can still be used.
func (w *Warehouse) Confine() { w.keptIn = true }

// Contains reports whether a location is in the home's file system or in a mount.
func (w *Warehouse) Contains(location catalog.Location) bool {
	r, err := w.rootOf(location)
	return err == nil && r.dir != "/"
}

func outOfBounds(written string) error {
	return diag.Errorf(diag.Semantic, "the path '%s' is not allowed over a connection to a server: it is outside the home and the mounts", written).
		WithHint("the server's operator can share a folder with --mount")
}

// LocationOf returns the location in the home's file system or in a mount that stands for a clean host path.
func (w *Warehouse) LocationOf(hostPath string) (catalog.Location, bool) {
	for _, r := range append([]root{w.homeRoot()}, w.mounts...) {
		if within(hostPath, r.dir) {
			return Join(r.prefix, hostPath[len(r.dir):]), true
		}
	}
	return "", false
}

package warehouse

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
)

// Mount makes a host folder stand for a prefix such as "gs://bucket".
type Mount struct{ Prefix, Dir string }

// root is a host folder and the location that it stands for.
type root struct {
	prefix catalog.Location
	dir    string
}

func (r root) hostPath(location catalog.Location) string {
	return path.Join(r.dir, path.Clean("/"+string(location[len(r.prefix):])))
}

func mountRoots(mounts []Mount) ([]root, error) {
	var roots []root
	for _, m := range mounts {
		dir, err := filepath.Abs(m.Dir)
		if err != nil {
			return nil, failure(err)
		}
		prefix, absolute := canonical(m.Prefix, "")
		if !absolute {
			return nil, diag.Errorf(diag.Semantic, "the mount prefix %s needs a scheme or a leading /", m.Prefix)
		}
		roots = append(roots, root{prefix, dir})
	}
	slices.SortStableFunc(roots, func(a, b root) int { return cmp.Compare(len(b.prefix), len(a.prefix)) })
	return roots, nil
}

func (w *Warehouse) homeRoot() root { return root{"/", path.Join(w.home, "fs")} }

func (w *Warehouse) rootOf(location catalog.Location) (root, error) {
	for _, mount := range w.mounts {
		if Within(location, mount.prefix) {
			return mount, nil
		}
	}
	switch origin, rest := split(location); {
	case !strings.HasPrefix(rest, "/"):
		return root{}, diag.Errorf(diag.Internal, "%q is not a location", location)
	case origin == "":
		return w.homeRoot(), nil
	case origin == hostScheme:
		return root{hostScheme + "/", "/"}, nil
	default:
		return root{}, diag.Errorf(diag.Semantic, "no folder is mounted for %s", location).
			WithHint("start hivelite with --mount %s=DIR", origin)
	}
}

// inHome reports whether a location is in the home's file system, rather than among the host's files.
func (w *Warehouse) inHome(location catalog.Location) bool {
	r, err := w.rootOf(location)
	return err == nil && r == w.homeRoot()
}

// HostPath returns where a location is on the host. It refuses one that a symbolic link would lead
// out of the home's file system or out of its mount.
func (w *Warehouse) HostPath(location catalog.Location) (string, error) {
	r, err := w.rootOf(location)
	if err != nil {
		return "", err
	}
	full := r.hostPath(location)
	if err := w.admit(location, r, full); err != nil {
		return "", err
	}
	if r.dir == "/" {
		return full, nil
	}
	if err := w.confine(full, r.dir); err != nil {
		return "", err
	}
	return full, nil
}

// confined is a path that exists, and that no link on the way leads out of a root's folder.
type confined struct{ path, root string }

// confine checks each name of a path below a root. Neighbouring partitions share most of theirs, so it
// skips those of the path that was checked last.
func (w *Warehouse) confine(full, root string) error {
	at := root
	if last := w.confined.Load(); last != nil && last.root == root {
		for at = last.path; !within(full, at); {
			at = path.Dir(at)
		}
	}
	for at != full {
		name, _, _ := strings.Cut(full[len(at)+1:], "/")
		next := full[:len(at)+1+len(name)]
		info, err := w.fs.Lstat(next)
		if missing(err) {
			break
		}
		if err != nil {
			return failure(err)
		}
		if info.Mode()&fs.ModeSymlink != 0 && !leadsInto(next, root) {
			return diag.Errorf(diag.Execution, "the symbolic link %s does not lead to a file inside %s", next, root).
				WithHint("reach the host's files through file:///... or --mount")
		}
		at = next
	}
	w.confined.Store(&confined{at, root})
	return nil
}

func leadsInto(link, dir string) bool {
	target, err := filepath.EvalSymlinks(link)
	if err != nil {
		return false
	}
	dir, err = filepath.EvalSymlinks(dir)
	return err == nil && within(target, dir)
}

// portable spells a host path so that it stays true when the home is moved: one inside the home is relative.
func (w *Warehouse) portable(hostPath string) string { return strings.TrimPrefix(hostPath, w.home+"/") }

// absolute undoes portable.
func (w *Warehouse) absolute(portable string) string {
	if portable == "" || portable[0] == '/' {
		return portable
	}
	return w.home + "/" + portable
}

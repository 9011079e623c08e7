package warehouse

import (
	"path"
	"path/filepath"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
)

const (
	hostScheme       = "file://"
	defaultWarehouse = "/user/hive/warehouse"
)

// splitURI takes a path apart. Without a scheme, all of it is the rest.
func splitURI(written string) (scheme, authority, rest string) {
	scheme, rest, ok := strings.Cut(written, ":")
	notScheme := func(r rune) bool { return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789+-.", r) }
	if scheme = strings.ToLower(scheme); !ok || scheme == "" || !strings.HasPrefix(rest, "/") || strings.ContainsFunc(scheme, notScheme) {
		return "", "", written
	}
	if after, ok := strings.CutPrefix(rest, "//"); ok {
		authority, rest, _ = strings.Cut(after, "/")
		rest = "/" + rest
	}
	return scheme, authority, rest
}

// canonical spells an absolute path. One without a scheme goes after origin, which is a location up
// to its path, such as "file://", or "" for the home's file system.
func canonical(written, origin string) (location catalog.Location, absolute bool) {
	scheme, authority, rest := splitURI(written)
	switch scheme {
	case "":
		if !strings.HasPrefix(rest, "/") {
			return "", false
		}
	case "hdfs":
		origin = ""
	case "file":
		origin = hostScheme
		if authority != "" && authority != "localhost" {
			rest = "/" + authority + rest
		}
	default:
		origin = scheme + "://" + authority
	}
	return catalog.Location(origin + path.Clean(rest)), true
}

// split returns a location's origin, as canonical takes it, and its path.
func split(location catalog.Location) (origin, rest string) {
	_, _, rest = splitURI(string(location))
	return strings.TrimSuffix(string(location), rest), rest
}

// Join returns the location of a relative path inside a folder. It cannot climb out of the folder.
func Join(folder catalog.Location, relative string) catalog.Location {
	if relative = path.Clean("/" + relative); relative == "/" {
		return folder
	}
	return catalog.Location(strings.TrimSuffix(string(folder), "/") + relative)
}

// Parent returns the folder that holds a location. A root is its own parent.
func Parent(location catalog.Location) catalog.Location {
	origin, rest := split(location)
	return catalog.Location(origin + path.Dir(rest))
}

// Base returns the last name in a location.
func Base(location catalog.Location) string {
	_, rest := split(location)
	return path.Base(rest)
}

// Within reports whether a location is folder or lies inside it.
func Within(location, folder catalog.Location) bool { return within(string(location), string(folder)) }

func within(p, folder string) bool {
	rest, ok := strings.CutPrefix(p, folder)
	return ok && (rest == "" || rest[0] == '/' || strings.HasSuffix(folder, "/"))
}

// URI spells a location so that it means the same whatever fs.defaultFS is.
func URI(location catalog.Location) string {
	if strings.HasPrefix(string(location), "/") {
		return "hdfs://" + string(location)
	}
	return string(location)
}

// SetDefaultFS says, by the value of fs.defaultFS, where paths without a scheme are. At first they
// are in the home's file system.
func (w *Warehouse) SetDefaultFS(uri string) {
	location, _ := canonical(uri, "")
	w.defaultFS, _ = split(location)
}

// Resolve returns the location that a path in a script means.
func (w *Warehouse) Resolve(written string) (catalog.Location, error) {
	if scheme, _, _ := splitURI(written); scheme == "" && w.defaultFS == hostScheme {
		// On the host, the default warehouse would be shared by all homes, and only root could make it.
		if within(path.Clean(written), defaultWarehouse) {
			return w.resolve(written, "", "/")
		}
		return w.ResolveLocal(written)
	}
	return w.resolve(written, w.defaultFS, Join(catalog.Location(w.defaultFS+"/user"), w.options.User))
}

// Standard reports whether a location is one of the folders that any cluster has from the start. The
// home's file system makes them only when something is put there.
func (w *Warehouse) Standard(location catalog.Location) bool {
	return location == "/tmp" || Within(defaultWarehouse, location) || location == Join("/user", w.options.User)
}

// ResolveLocal returns the location that a path after LOCAL means: the host's, from the working folder.
func (w *Warehouse) ResolveLocal(written string) (catalog.Location, error) {
	if w.keptIn {
		return "", outOfBounds(written)
	}
	dir, err := filepath.Abs(".")
	if err != nil {
		return "", failure(err)
	}
	return w.resolve(written, hostScheme, catalog.Location(hostScheme+dir))
}

// ResolveData is Resolve for a LOCATION or an INPATH. It refuses a path without a scheme that is missing
// in the home's file system but holds files on the host. A relative path starts from base, if there is one.
func (w *Warehouse) ResolveData(written string, base catalog.Location) (catalog.Location, error) {
	if _, absolute := canonical(written, ""); !absolute && base != "" {
		return w.resolve(written, "", base)
	}
	location, err := w.Resolve(written)
	if scheme, _, _ := splitURI(written); err != nil || scheme != "" || !w.inHome(location) {
		return location, err
	}
	// A path that is no good as a pattern, or that the host will not show, is not ambiguous.
	if here, err := w.Glob(location); err != nil || len(here) > 0 {
		return location, nil
	}
	local, err := w.ResolveLocal(written)
	if err != nil {
		return location, nil
	}
	there, _ := w.Glob(local)
	for _, entry := range there {
		if holds, _ := w.HoldsFiles(entry.Location); holds {
			return "", diag.Errorf(diag.Semantic, "the path '%s' is ambiguous: it is missing in hivelite's file system but holds files on this host", written).
				WithHint("write '%s' for the host's files, or '%s' for hivelite's", local, URI(location))
		}
	}
	return location, nil
}

func (w *Warehouse) resolve(written, origin string, base catalog.Location) (catalog.Location, error) {
	if written == "" || strings.Contains(written, "\x00") {
		return "", diag.Errorf(diag.Semantic, "%q is not a path", written)
	}
	location, absolute := canonical(written, origin)
	if !absolute {
		origin, rest := split(base)
		location = catalog.Location(origin + path.Join(rest, written))
	}
	// The home's own files have one spelling, so that the catalog can tell who shares a folder.
	if own := catalog.Location(hostScheme + w.homeRoot().dir); Within(location, own) {
		location = Join("/", string(location[len(own):]))
	}
	if w.keptIn && !w.Contains(location) {
		return "", outOfBounds(written)
	}
	r, err := w.rootOf(location)
	if err == nil && w.keptIn {
		err = w.admit(location, r, r.hostPath(location))
	}
	return location, err
}

package warehouse

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
)

var errSpelling = errors.New("this disk takes two spellings of a name for one")

// speller finds the paths that a disk takes for others, as one that ignores case takes c=us for c=US.
type speller struct {
	w        *Warehouse
	checked  map[string]bool
	listings map[string][]fs.DirEntry
	caseless map[string]bool // by folder
	// known has, for a folder, the names in it that lead to tables and partitions, by their lower case.
	known map[string]map[string][]string
}

func newSpeller(w *Warehouse) *speller {
	return &speller{
		w: w, checked: map[string]bool{}, listings: map[string][]fs.DirEntry{}, caseless: map[string]bool{}, known: map[string]map[string][]string{},
	}
}

// check refuses a host path that leads through an entry of another spelling. It looks at all names in the
// home's file system, and elsewhere at those of partitions: the others are the host's to interpret.
func (s *speller) check(hostPath string) (err error) {
	own := s.w.homeRoot().dir
	for at := hostPath; at != "/" && at != own && !s.checked[at]; at = path.Dir(at) {
		if strings.Contains(path.Base(at), "=") {
			err = s.checkPartition(at)
		} else if within(at, own) {
			err = s.checkName(at)
		}
		if err != nil {
			return err
		}
		s.checked[at] = true
	}
	return nil
}

// checkPartition asks the catalog first, which also knows the partitions whose folders are missing.
func (s *speller) checkPartition(hostPath string) error {
	dir, name := path.Dir(hostPath), path.Base(hostPath)
	caseless, err := s.ignoresCase(dir)
	if err != nil {
		return err
	}
	if caseless {
		known, err := s.knownIn(dir)
		if err != nil {
			return err
		}
		spellings := known[strings.ToLower(name)]
		if i := slices.IndexFunc(spellings, func(other string) bool { return other != name }); i >= 0 {
			return refuseSpelling(hostPath, spellings[i])
		} else if len(spellings) > 0 {
			return nil
		}
		known[strings.ToLower(name)] = []string{name} // for the rest of the statement
	}
	return s.checkName(hostPath)
}

// ignoresCase reports whether a folder, or else the nearest above it with letters in its name, is found in another case too.
func (s *speller) ignoresCase(dir string) (caseless bool, err error) {
	if caseless, ok := s.caseless[dir]; ok || dir == "/" {
		return caseless, nil
	}
	other, _ := inOtherCase(path.Base(dir))
	info, err := s.w.fs.Lstat(dir)
	switch {
	case missing(err) || err == nil && other == path.Base(dir):
		caseless, err = s.ignoresCase(path.Dir(dir))
	case err == nil:
		var twin fs.FileInfo
		twin, err = s.w.fs.Lstat(path.Join(path.Dir(dir), other))
		caseless, err = err == nil && idOf(twin) == idOf(info), unlessUnreachable(err)
	}
	s.caseless[dir] = caseless
	return caseless, err
}

func (s *speller) knownIn(dir string) (map[string][]string, error) {
	if known, ok := s.known[dir]; ok {
		return known, nil
	}
	folders := []catalog.Location{catalog.Location(hostScheme + dir)}
	if folder, ok := s.w.LocationOf(dir); ok {
		folders = append(folders, folder)
	}
	known := map[string][]string{}
	for _, folder := range folders {
		tenants, err := s.w.store.TenantsIn(folder, false)
		if err != nil {
			return nil, err
		}
		for _, tenant := range tenants {
			name, _, _ := strings.Cut(strings.TrimPrefix(string(tenant.Location[len(folder):]), "/"), "/")
			if lower := strings.ToLower(name); !slices.Contains(known[lower], name) {
				known[lower] = append(known[lower], name)
			}
		}
	}
	s.known[dir] = known
	return known, nil
}

func (s *speller) checkName(hostPath string) error {
	// A disk that tells spellings apart mostly shows that without a listing.
	dir, name := path.Split(hostPath)
	if other, ok := inOtherCase(name); ok {
		if found, err := s.w.exists(dir + other); !found || other == name {
			return err
		}
	}
	if found, err := s.w.exists(hostPath); !found {
		return err
	}
	return s.checkListed(hostPath)
}

// inOtherCase returns a name with the case of its letters swapped. It fails for one that is not ASCII, which
// has other spellings too.
func inOtherCase(name string) (string, bool) {
	ascii := true
	other := strings.Map(func(r rune) rune {
		ascii = ascii && r < utf8.RuneSelf
		if unicode.IsUpper(r) {
			return unicode.ToLower(r)
		}
		return unicode.ToUpper(r)
	}, name)
	return other, ascii
}

// checkListed refuses a path at which there is something, unless its folder lists it so.
func (s *speller) checkListed(hostPath string) (err error) {
	dir, name := path.Dir(hostPath), path.Base(hostPath)
	entries, ok := s.listings[dir]
	if !ok {
		if entries, err = s.w.fs.ReadDir(dir); err != nil {
			return err
		}
		s.listings[dir] = entries
	}
	if _, listed := slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) }); listed {
		return nil
	}
	other := "an entry that is there already"
	if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), name) }); i >= 0 {
		other = entries[i].Name()
	}
	return refuseSpelling(hostPath, other)
}

func refuseSpelling(hostPath, other string) error {
	return diag.Errorf(diag.Execution, "cannot use %s beside %s: %w", hostPath, other, errSpelling).
		WithHint("spell the value in one way, as lower() does, or keep the data on a case-sensitive disk")
}

package warehouse

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hivelite/internal/diag"
)

var errSpelling = errors.New("this disk takes two spellings of a name for one")

// speller finds the paths that a disk takes for others, as one that ignores case takes c=us for c=US.
type speller struct {
	w        *Warehouse
	checked  map[string]bool
	listings map[string][]fs.DirEntry
}

func newSpeller(w *Warehouse) *speller {
	return &speller{w: w, checked: map[string]bool{}, listings: map[string][]fs.DirEntry{}}
}

// check refuses a host path that leads through an entry of another spelling. It looks at all names in the
// home's file system, and elsewhere at those of partitions: the others are the host's to interpret.
func (s *speller) check(hostPath string) error {
	own := s.w.homeRoot().dir
	for at := hostPath; at != "/" && at != own && !s.checked[at]; at = path.Dir(at) {
		if within(at, own) || strings.Contains(path.Base(at), "=") {
			if err := s.checkName(at); err != nil {
				return err
			}
		}
		s.checked[at] = true
	}
	return nil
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
	dir, name := path.Split(hostPath)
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
	return diag.Errorf(diag.Execution, "cannot use %s beside %s: %w", hostPath, other, errSpelling).
		WithHint("spell the value in one way, as lower() does, or keep the data on a case-sensitive disk")
}

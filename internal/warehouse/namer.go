package warehouse

import (
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"hivelite/internal/metastore"
)

// namer plans where new files and folders go, remembering what it has planned.
type namer struct {
	w       *Warehouse
	steps   []metastore.Step
	claimed map[string]bool // paths that are not free
	placed  map[string]bool // those of them that a rename will fill
	folders map[string]bool // those known to exist by then, and whether each is new
	listed  map[string]bool // folders whose names are all in claimed
	copies  map[string]int  // the last number given to a copy of each path
}

func newNamer(w *Warehouse) *namer {
	return &namer{w: w, claimed: map[string]bool{}, placed: map[string]bool{}, folders: map[string]bool{}, listed: map[string]bool{}, copies: map[string]int{}}
}

// mkdir plans the making of a folder and those above it, where they are missing.
func (n *namer) mkdir(dir string) error {
	if _, known := n.folders[dir]; known {
		return nil
	}
	if n.placed[dir] {
		return fmt.Errorf("cannot add to %s in the statement that moves it there", dir)
	}
	if !n.folders[path.Dir(dir)] {
		info, err := n.w.fs.Stat(dir)
		if err == nil && !info.IsDir() {
			return fmt.Errorf("%s is a file, not a folder", dir)
		}
		if !missing(err) {
			n.folders[dir] = false
			return err
		}
	}
	if err := n.mkdir(path.Dir(dir)); err != nil {
		return err
	}
	n.folders[dir], n.claimed[dir] = true, true
	n.steps = append(n.steps, metastore.Step{To: dir})
	return nil
}

func (n *namer) taken(target string) (bool, error) {
	if dir := path.Dir(target); n.claimed[target] || n.folders[dir] || n.listed[dir] {
		return n.claimed[target], nil
	}
	return n.w.exists(target)
}

// free returns target, or if that is taken the first of its copies' names that is not.
func (n *namer) free(target string) (string, error) {
	if taken, err := n.taken(target); !taken {
		return target, err
	}
	// One listing is cheaper than trying the names of a thousand earlier inserts.
	if dir := path.Dir(target); !n.listed[dir] && !n.folders[dir] {
		entries, err := n.w.fs.ReadDir(dir)
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			n.claimed[path.Join(dir, entry.Name())] = true
		}
		n.listed[dir] = true
	}
	extension := path.Ext(target)
	for {
		n.copies[target]++
		if name := strings.TrimSuffix(target, extension) + "_copy_" + strconv.Itoa(n.copies[target]) + extension; !n.claimed[name] {
			return name, nil
		}
	}
}

// place plans the rename of a slot to target, and returns the path that it gets.
func (n *namer) place(slot, target string, ifTaken IfTaken) (string, error) {
	if err := n.mkdir(path.Dir(target)); err != nil {
		return "", err
	}
	name, err := n.free(target)
	if err != nil {
		return "", err
	}
	if name != target && ifTaken == Refuse {
		return "", fmt.Errorf("%s: %w", target, fs.ErrExist)
	}
	n.claimed[name], n.placed[name] = true, true
	n.steps = append(n.steps, metastore.Step{From: slot, To: name})
	return name, nil
}

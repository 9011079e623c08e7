package warehouse

import (
	"context"
	"fmt"
	"path"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/metastore"
)

// Change collects all that one statement does to files and to the catalog. None of it shows before
// Commit, which does all of it or none. Whatever the order of the calls, Commit first takes files
// away (the sources of Move, then Remove, Drop and Clear), then adds files and folders, and last edits
// the catalog.
//
// Its methods are safe for concurrent use, except Commit and Discard.
type Change struct {
	w         *Warehouse
	openFiles atomic.Int32
	mayKeep   int32 // open files
	written   atomic.Int64

	mu       sync.Mutex
	space    *workspace // nil until something is staged
	slots    int
	files    []*StagedFile
	folders  []catalog.Location
	moves    []move
	removals []removal
	vacating []catalog.Location
	spared   []metastore.Tenant
	edits    []func(metastore.Tx) error
}

// IfTaken says what to do when a new file's name is in use.
type IfTaken uint8

const (
	// Refuse fails the commit.
	Refuse IfTaken = iota
	// KeepBoth is for a table's data, and names the new file as Hive does: a.txt becomes a_copy_1.txt.
	// Such a file is refused beside ACID folders.
	KeepBoth
)

type move struct {
	from, to string // host paths
	ifTaken  IfTaken
	folder   bool
}

// Begin starts a change, which costs nothing until it is used. Defer Discard at once.
func (w *Warehouse) Begin() *Change {
	w.bounds.forget()
	return &Change{w: w}
}

// Edit adds an edit of the catalog. Edits run in order, in one transaction. They may be rehearsed
// first, so each must bear running twice.
func (c *Change) Edit(edit func(metastore.Tx) error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.edits = append(c.edits, edit)
}

// Mkdir makes a folder and any above it, unless they exist. Folders for new files are made without asking.
func (c *Change) Mkdir(folder catalog.Location) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.folders = append(c.folders, folder)
}

// AddsFiles reports whether the change writes, copies or moves any file.
func (c *Change) AddsFiles() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.files)+len(c.moves) > 0
}

// DataFile says what a query's output file is.
type DataFile struct {
	// Number gives the name, as in 000007_0, and in a bucketed folder is the bucket.
	Number    int
	Extension string // such as ".gz"
	// Bucketing, unless it is 0, vouches that the file holds only rows of its bucket, in order.
	Bucketing Bucketing
}

// Create stages a file of a query's output, to go into a folder under Hive's name for it: 000000_0, or
// if that is taken 000000_0_copy_1 and so on.
func (c *Change) Create(folder catalog.Location, file DataFile) (*StagedFile, error) {
	f, err := c.CreateAt(Join(folder, fmt.Sprintf("%06d_0%s", file.Number, file.Extension)), KeepBoth)
	if err == nil {
		f.bucket, f.bucketing = file.Number, file.Bucketing
	}
	return f, err
}

// CreateAt stages a file that is to have a given location.
func (c *Change) CreateAt(location catalog.Location, ifTaken IfTaken) (*StagedFile, error) {
	target, err := c.w.HostPath(location)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	slot, err := c.slot(path.Dir(target))
	if err != nil {
		return nil, diag.Errorf(diag.Execution, "cannot write to %s: %w", Parent(location), err)
	}
	f := &StagedFile{change: c, location: location, slot: slot, target: target, ifTaken: ifTaken, early: int64(len(c.files)%16) * writeBackBytes / 16}
	c.files = append(c.files, f)
	return f, nil
}

// slotPrefix starts the name of whatever waits in a stage.
const slotPrefix = "hivelite-slot-"

// slot returns a new path in a stage, from which a file can be renamed into dir or back.
func (c *Change) slot(dir string) (string, error) {
	if err := c.openWorkspace(); err != nil {
		return "", err
	}
	stage, err := c.w.stageFor(c.space, dir)
	c.slots++
	return stage + "/" + slotPrefix + strconv.Itoa(c.slots), err
}

// staged reports whether a host path is a slot.
func (w *Warehouse) staged(hostPath string) bool {
	dir, name := path.Split(hostPath)
	return strings.HasPrefix(name, slotPrefix) && (within(dir, w.stagingDir()) || strings.HasPrefix(path.Base(dir), stagePrefix))
}

func (c *Change) openWorkspace() (err error) {
	if c.space == nil {
		c.mayKeep = int32(min(keptOpen, OpenFileLimit()/8))
		c.space, err = c.w.newWorkspace()
	}
	return err
}

// Copy stages a copy of a file, a pipe, or a folder with all that it holds. to is the copy's own location.
func (c *Change) Copy(ctx context.Context, from, to catalog.Location, ifTaken IfTaken) error {
	top, err := c.w.Stat(from)
	if err != nil {
		return err
	}
	if top.IsDir() && Within(to, from) {
		return diag.Errorf(diag.Execution, "cannot put %s inside itself", from)
	}
	c.w.seeFolder(top.hostPath, anyName)
	return c.w.Walk(top, func(entry Entry) error {
		location := Join(to, string(entry.Location[len(from):]))
		if entry.IsDir() {
			c.Mkdir(location)
			return nil
		}
		source, err := c.w.Open(entry.Location)
		if err != nil {
			return err
		}
		defer source.Close()
		// Closing a pipe ends a read that is waiting on it.
		defer context.AfterFunc(ctx, func() { _ = source.Close() })()
		file, err := c.CreateAt(location, ifTaken)
		if err != nil {
			return err
		}
		if err := file.CopyFrom(ctx, source); err != nil {
			return err
		}
		return file.Close()
	})
}

// Move renames a file or folder. Between file systems it stages a copy now, and removes the source at Commit.
func (c *Change) Move(ctx context.Context, from, to catalog.Location, ifTaken IfTaken) error {
	if err := c.w.checkCrossing(from, to); err != nil {
		return err
	}
	source, err := c.w.Stat(from)
	if err != nil {
		return err
	}
	target, err := c.w.HostPath(to)
	if err != nil {
		return err
	}
	if target != source.hostPath && within(target, source.hostPath) {
		return diag.Errorf(diag.Execution, "cannot put %s inside itself", from)
	}
	if renamable, err := c.w.renamable(source.hostPath, target); err != nil {
		return failure(err)
	} else if !renamable {
		c.remove(from, removeMoved)
		return c.Copy(ctx, from, to, ifTaken)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.moves = append(c.moves, move{source.hostPath, target, ifTaken, source.IsDir()})
	return nil
}

// Discard throws away whatever was not committed. Staging that cannot be removed is left to recovery.
func (c *Change) Discard() {
	for _, f := range c.files {
		_ = f.release() // the file is about to go
	}
	if c.space != nil {
		_ = c.w.sweep(c.space.id)
		c.space.close()
	}
	c.space, c.files, c.folders, c.moves, c.removals, c.edits = nil, nil, nil, nil, nil, nil
	c.vacating, c.spared = nil, nil
}

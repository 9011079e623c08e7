package warehouse

import (
	"context"
	"errors"
	"path"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"hivelite/internal/diag"
	"hivelite/internal/metastore"
)

// publishLock is held while renames are made or undone, so only one journal is ever in progress.
const publishLock = "another statement's commit"

// Recover undoes any statement whose process died while publishing it, and sweeps dead staging.
// Locks.Acquire and Change.Commit do so by themselves. With nothing to do, it costs one listing.
func (w *Warehouse) Recover(ctx context.Context) error {
	w.confined.Store(nil)
	if entries, err := w.fs.ReadDir(w.stagingDir()); w.inspecting || len(entries) == 0 && (err == nil || missing(err)) {
		return nil
	}
	lock, err := w.openLockFile()
	if err != nil {
		return failure(err)
	}
	dead, err := w.deadWorkspaces(lock)
	if err != nil || len(dead) == 0 {
		return failure(err)
	}
	switch err := lock.wait(ctx, publishLock, unix.F_WRLCK); {
	case errors.Is(err, errReadOnly):
		return w.checkNoJournal(dead)
	case err != nil:
		return failure(err)
	}
	defer lock.unlock(publishLock)
	return w.recoverLocked(lock)
}

// Leftover is the staging of a process that died.
type Leftover struct {
	HostPath string
	// Interrupted is set if it died while publishing, so that folders may be half changed until recovery.
	Interrupted bool
}

// Inspect lists leftovers, and calls inspect with recovery turned off, so that they stay as they are.
func (w *Warehouse) Inspect(inspect func([]Leftover) error) error {
	lock, err := w.openLockFile()
	if err != nil {
		return failure(err)
	}
	dead, err := w.deadWorkspaces(lock)
	if err != nil {
		return failure(err)
	}
	leftovers := make([]Leftover, len(dead))
	for i, id := range dead {
		leftovers[i].HostPath = path.Join(w.stagingDir(), id)
		if leftovers[i].Interrupted, err = w.interrupted(id); err != nil {
			return failure(err)
		}
	}
	w.inspecting = true
	defer func() { w.inspecting = false }()
	return inspect(leftovers)
}

func (w *Warehouse) deadWorkspaces(lock *lockFile) ([]string, error) {
	entries, err := w.fs.ReadDir(w.stagingDir())
	if err != nil && !missing(err) {
		return nil, err
	}
	var dead []string
	for _, entry := range entries {
		alive, err := lock.alive(entry.Name())
		if err != nil {
			return nil, err
		}
		if !alive {
			dead = append(dead, entry.Name())
		}
	}
	return dead, nil
}

func (w *Warehouse) checkNoJournal(dead []string) error {
	for _, id := range dead {
		interrupted, err := w.interrupted(id)
		if err != nil {
			return failure(err)
		}
		if interrupted {
			return diag.Errorf(diag.Execution, "a statement was interrupted while it wrote, and cannot be undone because %w", errReadOnly).
				WithHint("run any query as a user who may write to %s", w.home)
		}
	}
	return nil
}

// recoverLocked is Recover for the holder of the publish lock.
func (w *Warehouse) recoverLocked(lock *lockFile) error {
	dead, err := w.deadWorkspaces(lock)
	if err != nil {
		return failure(err)
	}
	for _, id := range dead {
		if err := w.undo(id); err != nil {
			return diag.Errorf(diag.Execution, "an interrupted statement could not be undone: %w", err).
				WithHint("its files are safe; mend the cause and run any statement again")
		}
		// What cannot be swept is hidden and harmless; it is tried again, and `hivelite check` names it.
		_ = w.sweep(id)
	}
	return nil
}

// phase is one of the two sets of steps in a journal. A workspace has an empty file of each name, and
// a phase counts only while its file is there: on a full disk, SQLite could not strike it out.
type phase string

const (
	taking  phase = "undo-taking"
	putting phase = "undo-putting"
)

func (w *Warehouse) marker(id string, p phase) string {
	return path.Join(w.stagingDir(), id, string(p))
}

// pending returns the steps of a phase that are yet to be undone.
func (w *Warehouse) pending(id string, p phase) ([]metastore.Step, error) {
	if ok, err := w.exists(w.marker(id, p)); !ok {
		return nil, err
	}
	return w.store.Journal(id, string(p))
}

func (w *Warehouse) interrupted(id string) (bool, error) {
	puts, err := w.pending(id, putting)
	takes, other := w.pending(id, taking)
	return len(puts)+len(takes) > 0, errors.Join(err, other)
}

// undo takes back the steps in a workspace's journal. It may be cut short and run again.
func (w *Warehouse) undo(id string) error {
	if err := w.undoPhase(id, putting); err != nil {
		return err
	}
	return w.undoPhase(id, taking)
}

func (w *Warehouse) undoPhase(id string, p phase) error {
	steps, err := w.pending(id, p)
	if err != nil {
		return err
	}
	var touched []string
	for _, step := range slices.Backward(steps) {
		from, to := w.absolute(step.From), w.absolute(step.To)
		if from == "" {
			err = w.undoMkdir(to)
		} else {
			err = w.undoRename(from, to)
			touched = append(touched, path.Dir(from))
		}
		if err != nil {
			return err
		}
		touched = append(touched, path.Dir(to))
	}
	if err := w.syncExisting(touched); err != nil {
		return err
	}
	if err := w.fs.Remove(w.marker(id, p)); err != nil && !missing(err) {
		return err
	}
	return w.syncExisting([]string{path.Dir(w.marker(id, p))})
}

// undoMkdir leaves a folder that somebody has put files in since.
func (w *Warehouse) undoMkdir(dir string) error {
	info, err := w.fs.Lstat(dir)
	if err == nil && info.IsDir() {
		err = w.fs.Remove(dir)
	}
	if missing(err) || errors.Is(err, syscall.ENOTEMPTY) || errors.Is(err, syscall.ENAMETOOLONG) {
		return nil
	}
	return err
}

// undoRename tells whether a rename happened by its end in a stage, which nobody else touches.
func (w *Warehouse) undoRename(from, to string) error {
	if w.staged(from) {
		if stillStaged, err := w.exists(from); stillStaged || err != nil {
			return err
		}
		// Without the stage, a copy of the home has undone all this already.
		if kept, err := w.exists(path.Dir(from)); !kept {
			return err
		}
	}
	if arrived, err := w.exists(to); !arrived {
		return err
	}
	if err := w.makeDurably(path.Dir(from)); err != nil {
		return err
	}
	// If the name was taken again meanwhile, both files are kept.
	from, err := newNamer(w).free(from)
	if err != nil {
		return err
	}
	return w.fs.Rename(to, from)
}

// syncExisting syncs those of the folders that are still there.
func (w *Warehouse) syncExisting(dirs []string) error {
	slices.Sort(dirs)
	var existing []string
	for _, dir := range slices.Compact(dirs) {
		if ok, err := w.exists(dir); err != nil {
			return err
		} else if ok {
			existing = append(existing, dir)
		}
	}
	return w.sync(existing...)
}

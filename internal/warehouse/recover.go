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
	if entries, err := w.fs.ReadDir(w.stagingDir()); len(entries) == 0 && (err == nil || missing(err)) {
		return nil
	}
	lock, err := w.openLockFile()
	if err != nil {
		return failure(err)
	}
	defer lock.close()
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
	return w.recoverLocked(lock)
}

// Leftovers returns the host paths of the staging that dead processes left, without touching it.
func (w *Warehouse) Leftovers() ([]string, error) {
	lock, err := w.openLockFile()
	if err != nil {
		return nil, failure(err)
	}
	defer lock.close()
	dead, err := w.deadWorkspaces(lock)
	for i, id := range dead {
		dead[i] = path.Join(w.stagingDir(), id)
	}
	return dead, failure(err)
}

func (w *Warehouse) deadWorkspaces(lock *lockFile) ([]string, error) {
	entries, err := w.fs.ReadDir(w.stagingDir())
	if err != nil && !missing(err) {
		return nil, err
	}
	var dead []string
	for _, entry := range entries {
		alive, err := lock.held(ownerLock(entry.Name()))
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
		entries, err := w.store.Journal(id)
		if err != nil {
			return err
		}
		if len(entries) > 0 {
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

// undo takes back the steps in a workspace's journal. It may be cut short and run again.
func (w *Warehouse) undo(id string) error {
	entries, err := w.store.Journal(id)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		var touched []string
		for _, step := range slices.Backward(entry.Steps) {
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
		if err := w.store.Update(func(tx metastore.Tx) error { return tx.DropJournalEntry(entry.ID) }); err != nil {
			return err
		}
	}
	return nil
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
	return w.sync(slices.DeleteFunc(slices.Compact(dirs), func(dir string) bool {
		_, err := w.fs.Lstat(dir)
		return missing(err)
	})...)
}

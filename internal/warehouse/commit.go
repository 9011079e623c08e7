package warehouse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"golang.org/x/sys/unix"

	"hivelite/internal/diag"
	"hivelite/internal/metastore"
)

// Commit does all that the change collected, or returns an error and does none of it. The warnings
// say which files were spared or set aside. The change is empty afterwards.
//
//  1. Sync the staged files, and take the publish lock.
//  2. Journal the renames that take files away, into a stage. Make them, and sync.
//  3. Journal the new folders and the renames out of the stages. Make them, and sync.
//  4. In one transaction, edit the catalog and drop the journal. The statement has now happened.
//  5. Delete the stages, with the files that were taken away.
//
// Until step 4 nothing has been destroyed, and the journal says how to put all back. That is done at
// once after an error, and by the next process after a crash.
func (c *Change) Commit(ctx context.Context) ([]diag.Warning, error) {
	defer c.Discard()
	defer c.w.confined.Store(nil)
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	if len(c.files)+len(c.folders)+len(c.moves)+len(c.removals) == 0 {
		if err := c.w.CheckWatched(); err != nil || len(c.edits) == 0 {
			return nil, err
		}
		return nil, c.w.store.Update(c.edit)
	}
	if err := c.syncFiles(); err != nil {
		return nil, failure(err)
	}
	lock, err := c.w.openLockFile()
	if err != nil {
		return nil, failure(err)
	}
	if err := lock.wait(ctx, publishLock, unix.F_WRLCK); err != nil {
		return nil, failure(err)
	}
	defer lock.unlock(publishLock)
	if err := c.w.recoverLocked(lock); err != nil {
		return nil, err
	}
	p := publication{
		Change: c, tenants: tenancy{w: c.w, others: c.spared}, speller: newSpeller(c.w),
		taken: map[string]bool{}, named: map[string]bool{}, synced: map[string]bool{},
	}
	if err := diag.Guard(p.publish); err != nil {
		if c.space != nil && c.w.undo(c.space.id) != nil {
			// Whoever gets the publish lock next must find the workspace dead, and undo it.
			c.space.close()
			c.space = nil
		}
		return nil, failure(err)
	}
	return p.warnings, nil
}

func (c *Change) edit(tx metastore.Tx) error {
	for _, edit := range c.edits {
		if err := edit(tx); err != nil {
			return err
		}
	}
	return nil
}

func (c *Change) syncFiles() error {
	var slots []string
	for _, f := range c.files {
		if err := f.Close(); err != nil {
			return err
		}
		slots = append(slots, f.slot)
	}
	return c.w.sync(slots...)
}

// publication is the state of a Commit that holds the publish lock.
type publication struct {
	*Change
	tenants  tenancy
	speller  *speller
	takes    []metastore.Step
	taken    map[string]bool
	named    map[string]bool // what is taken whoever lives there, because the user named it
	exposed  []string        // the host folders of tenants, which those may be or hold
	made     map[string]bool // the folders that get entries, or are asked for
	arrivals []arrival       // what was taken only to be put elsewhere, and later the new files
	records  []metastore.FileRecord
	emptied  []string // folders that may have lost their last entry
	synced   map[string]bool
	warnings []diag.Warning
}

// arrival is a file or folder that waits in a slot for its new place.
type arrival struct {
	slot, target string
	ifTaken      IfTaken
	// records are of the files that it is or holds, with paths that continue its own.
	records []metastore.FileRecord
}

func (p *publication) publish() error {
	take := func() error { return p.perform(taking, p.takes) }
	if err := inOrder(p.w.CheckWatched, p.checkTargets, p.planTakes, p.findExposed, take, p.checkTaken, p.put); err != nil {
		return err
	}
	if p.space == nil && len(p.edits) == 0 {
		return nil
	}
	return p.w.store.Update(p.conclude)
}

func inOrder(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// put chooses names for all that is staged, now that the old files are gone, and renames it into place.
func (p *publication) put() error {
	for _, f := range p.files {
		a := arrival{slot: f.slot, target: f.target, ifTaken: f.ifTaken}
		// All in the home is hivelite's own, so there only buckets need a record.
		if f.bucketing != 0 || !within(f.target, p.w.homeRoot().dir) {
			info, err := p.w.fs.Lstat(f.slot)
			if err != nil {
				return err
			}
			a.records = []metastore.FileRecord{{Size: info.Size(), Modified: info.ModTime().UnixNano(), Bucket: f.bucket, Bucketing: int64(f.bucketing)}}
		}
		p.arrivals = append(p.arrivals, a)
	}
	names := newNamer(p.w)
	for _, a := range p.arrivals {
		name, err := names.place(a.slot, a.target, a.ifTaken)
		if err != nil {
			return err
		}
		for _, r := range a.records {
			r.Path = p.w.portable(name) + r.Path
			p.records = append(p.records, r)
		}
	}
	for _, folder := range p.folders {
		dir, err := p.w.HostPath(folder)
		if err == nil && !names.placed[dir] {
			err = names.mkdir(dir)
		}
		if err != nil {
			return err
		}
	}
	if err := p.planExpected(names); err != nil {
		return err
	}
	p.made = names.placed
	for dir := range names.folders {
		p.made[dir] = true
	}
	return p.perform(putting, names.steps)
}

// perform journals steps, takes them and syncs them.
func (p *publication) perform(current phase, steps []metastore.Step) error {
	if len(steps) == 0 {
		return nil
	}
	if err := p.syncStages(); err != nil {
		return err
	}
	portable := make([]metastore.Step, len(steps))
	for i, step := range steps {
		portable[i] = metastore.Step{From: p.w.portable(step.From), To: p.w.portable(step.To)}
	}
	if err := p.w.store.Update(func(tx metastore.Tx) error { return tx.PutJournal(p.space.id, string(current), portable) }); err != nil {
		return err
	}
	var touched []string
	for _, step := range steps {
		if step.From == "" {
			// The home's own folders, or a program that takes no locks, may have got there first.
			// So may this statement, under another spelling.
			err := p.w.fs.Mkdir(step.To)
			if errors.Is(err, fs.ErrExist) {
				err = newSpeller(p.w).checkListed(step.To)
			}
			if err != nil {
				return err
			}
			touched = append(touched, path.Dir(step.To))
		}
	}
	// A file of which there is no other copy must not enter a folder that a power loss could take.
	if len(p.arrivals) > len(p.files) {
		if err := p.w.sync(touched...); err != nil {
			return err
		}
	}
	for _, step := range steps {
		if step.From != "" {
			if err := p.rename(current, step); err != nil {
				return err
			}
			touched = append(touched, path.Dir(step.From), path.Dir(step.To))
		}
	}
	return p.w.syncExisting(touched)
}

// rename never replaces a file that has come since its name was chosen, or that has it in another spelling.
func (p *publication) rename(current phase, step metastore.Step) error {
	if current == putting {
		if taken, err := p.w.exists(step.To); err != nil {
			return err
		} else if taken {
			return cmp.Or(newSpeller(p.w).checkListed(step.To), fmt.Errorf("%s: %w", step.To, fs.ErrExist))
		}
	}
	return p.w.fs.Rename(step.From, step.To)
}

// syncStages makes sure that after a power loss recovery finds the workspace, its stages and their slots.
func (p *publication) syncStages() error {
	if err := p.openWorkspace(); err != nil {
		return err
	}
	if len(p.synced) == 0 {
		if err := errors.Join(p.w.writeFile(p.w.marker(p.space.id, taking), ""), p.w.writeFile(p.w.marker(p.space.id, putting), "")); err != nil {
			return err
		}
	}
	var dirs []string
	add := func(stage string) {
		if !p.synced[stage] {
			p.synced[stage] = true
			dirs = append(dirs, stage, path.Dir(stage))
		}
	}
	add(p.space.dir)
	for _, stage := range p.space.stages {
		add(stage)
	}
	return p.w.sync(dirs...)
}

// conclude is the transaction with which the statement happens.
func (p *publication) conclude(tx metastore.Tx) error {
	if err := p.claimRecords(tx); err != nil {
		return err
	}
	for _, step := range p.takes {
		if err := tx.DropFileRecords(p.w.portable(step.From)); err != nil {
			return err
		}
	}
	for _, r := range p.records {
		if err := tx.PutFileRecord(r); err != nil {
			return err
		}
	}
	for _, edit := range []func(metastore.Tx) error{p.edit, p.updateVacancies, p.w.rememberMounts} {
		if err := edit(tx); err != nil {
			return err
		}
	}
	// Any other steps there were undone before this statement got the publish lock.
	return tx.ClearJournal()
}

// renamable reports whether a rename can take source to target. It cannot cross volumes, and a link
// would point elsewhere from there. Files that leave the home are copied, to be recorded as hivelite's own.
func (w *Warehouse) renamable(source, target string) (bool, error) {
	if own := w.homeRoot().dir; within(source, own) && !within(target, own) {
		return false, nil
	}
	info, err := w.fs.Lstat(source)
	if err != nil || !info.IsDir() && !info.Mode().IsRegular() {
		return false, err
	}
	_, from, err := w.nearest(path.Dir(source))
	if err != nil {
		return false, err
	}
	_, to, err := w.nearest(path.Dir(target))
	return from == to, err
}

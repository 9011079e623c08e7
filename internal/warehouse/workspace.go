package warehouse

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/sys/unix"

	"hivelite/internal/catalog"
	"hivelite/internal/metastore"
)

const (
	// stagePrefix and a workspace's ID name a stage that is outside the home's staging folder.
	stagePrefix = ".hivelite-staging-"
	// pointerPrefix starts the name of a file in a workspace that holds the path of such a stage.
	pointerPrefix = "stage-"
)

// workspace is the folder staging/ID in the home, with any stages elsewhere that it points to. Its
// owner holds a lock on the ID, so a workspace whose ID is free is dead.
type workspace struct {
	id     string
	dir    string
	volume Volume
	lock   *lockFile
	stages map[string]string // by the folder that each is in
}

func (w *Warehouse) stagingDir() string { return path.Join(w.home, "staging") }

// makeHome makes the home's folders if they are missing.
func (w *Warehouse) makeHome() error {
	if err := w.store.Open(); err != nil {
		return err
	}
	if ok, err := w.exists(w.homeRoot().dir); ok || err != nil {
		return err
	}
	// The home itself is new too. A parent that cannot be read cannot be synced.
	if !w.options.Throwaway {
		if err := w.sync(path.Dir(w.home)); err != nil && !errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	return w.makeDurably(w.homeRoot().dir)
}

// makeDurably makes a folder, and any above it, unless they exist.
func (w *Warehouse) makeDurably(dir string) error {
	if ok, err := w.exists(dir); ok || err != nil {
		return err
	}
	if err := w.makeDurably(path.Dir(dir)); err != nil {
		return err
	}
	if err := w.fs.Mkdir(dir); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return w.sync(path.Dir(dir))
}

func (w *Warehouse) newWorkspace() (*workspace, error) {
	lock, err := w.openLockFile()
	if err != nil {
		return nil, err
	}
	id := strings.ToLower(rand.Text()[:16])
	s := &workspace{id: id, dir: path.Join(w.stagingDir(), id), lock: lock, stages: map[string]string{}}
	if err = lock.own(id); err == nil {
		err = errors.Join(w.makeHome(), w.makeDurably(w.stagingDir()))
	}
	if err == nil {
		s.volume, err = w.fs.Volume(w.stagingDir())
	}
	if err == nil {
		err = w.fs.Mkdir(s.dir)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// close leaves whatever is still in the workspace to recovery.
func (s *workspace) close() { s.lock.disown(s.id) }

// nearest returns the folder itself, or the closest above it that exists, and its volume.
func (w *Warehouse) nearest(dir string) (string, Volume, error) {
	for {
		volume, err := w.fs.Volume(dir)
		if !errors.Is(err, fs.ErrNotExist) || dir == "/" {
			return dir, volume, err
		}
		dir = path.Dir(dir)
	}
}

// stageFor returns a hidden folder from which files can be renamed into dir. The host's files are
// staged beside them, so that they never depend on the home, and partitions share their table's stage.
func (w *Warehouse) stageFor(s *workspace, dir string) (string, error) {
	dir, volume, err := w.nearest(dir)
	if err != nil {
		return "", err
	}
	if within(dir, w.home) && volume == s.volume {
		return s.dir, nil
	}
	for strings.Contains(path.Base(dir), "=") {
		if above, err := w.fs.Volume(path.Dir(dir)); err != nil || above != volume {
			break
		}
		dir = path.Dir(dir)
	}
	if info, err := w.fs.Stat(dir); err == nil && !info.IsDir() {
		return "", fmt.Errorf("%s is not a folder", dir)
	}
	return w.stageIn(s, dir)
}

// stageIn returns the workspace's stage in a folder. The pointer is on disk before the stage is, so
// that no stage is ever orphaned.
func (w *Warehouse) stageIn(s *workspace, dir string) (string, error) {
	if stage, ok := s.stages[dir]; ok {
		return stage, nil
	}
	stage := path.Join(dir, stagePrefix+s.id)
	pointer := path.Join(s.dir, pointerPrefix+rand.Text())
	if err := w.writeFile(pointer, w.portable(stage)); err != nil {
		return "", err
	}
	if err := w.sync(pointer, s.dir, w.stagingDir()); err != nil {
		return "", err
	}
	if err := w.fs.Mkdir(stage); err != nil {
		return "", err
	}
	s.stages[dir] = stage
	return stage, nil
}

// sweep removes a workspace that has no journal, and its stages.
func (w *Warehouse) sweep(id string) error {
	dir := path.Join(w.stagingDir(), id)
	entries, err := w.fs.ReadDir(dir)
	if err != nil && !missing(err) {
		return err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), pointerPrefix) {
			if err := w.sweepStage(path.Join(dir, entry.Name()), id); err != nil {
				return err
			}
		}
	}
	return w.fs.RemoveAll(dir)
}

func (w *Warehouse) sweepStage(pointer, id string) error {
	file, err := w.fs.Open(pointer)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, unix.PathMax))
	stage := w.absolute(string(text))
	// A pointer that was cut short was never followed by its stage.
	if err != nil || path.Base(stage) != stagePrefix+id {
		return err
	}
	if err := w.fs.RemoveAll(stage); err != nil {
		return err
	}
	if err := w.sync(path.Dir(stage)); !missing(err) {
		return err
	}
	return nil
}

// scratchParent is where Hive, too, keeps a connection's files.
const scratchParent = "/tmp/hive"

// Scratch returns a folder in the home's file system for what lasts only as long as this connection,
// such as temporary tables. Close removes it, or the next process if this one dies.
func (w *Warehouse) Scratch() (catalog.Location, error) {
	w.scratchMu.Lock()
	defer w.scratchMu.Unlock()
	parent, err := w.HostPath(scratchParent)
	if err == nil && w.scratch == nil {
		w.scratch, err = w.newWorkspace()
	}
	if err == nil {
		err = w.makeDurably(parent)
	}
	if err != nil {
		return "", failure(err)
	}
	stage, err := w.stageIn(w.scratch, parent)
	return Join(scratchParent, path.Base(stage)), failure(err)
}

func (w *Warehouse) forgetScratchFiles() error {
	for _, stage := range w.scratch.stages {
		records, err := w.store.FileRecords(w.portable(stage))
		if len(records) > 0 {
			err = w.store.Update(func(tx metastore.Tx) error { return tx.DropFileRecords(w.portable(stage)) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

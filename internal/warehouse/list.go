package warehouse

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/metastore"
)

// Entry is a file or folder. Symbolic links are followed.
type Entry struct {
	fs.FileInfo
	Location catalog.Location
	hostPath string
}

// Hidden reports whether Hive passes over a file or folder of this name when it reads a table.
func Hidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

func visible(name string) bool { return !Hidden(name) }

func anyName(string) bool { return true }

// Stat describes what is at a location. If there is nothing, the error matches fs.ErrNotExist.
func (w *Warehouse) Stat(location catalog.Location) (Entry, error) {
	hostPath, err := w.HostPath(location)
	if err != nil {
		return Entry{}, err
	}
	if hostPath == w.homeRoot().dir {
		if err := w.makeHome(); err != nil {
			return Entry{}, failure(err)
		}
	}
	info, err := w.fs.Stat(hostPath)
	if missing(err) {
		return Entry{}, diag.Errorf(diag.Execution, "%s: %w", location, fs.ErrNotExist)
	}
	return Entry{info, location, hostPath}, failure(err)
}

// Exists reports whether there is a file or folder at a location.
func (w *Warehouse) Exists(location catalog.Location) (bool, error) {
	_, err := w.Stat(location)
	if missing(err) {
		return false, nil
	}
	return err == nil, err
}

// Open opens a file for reading. If it then changes, the statement cannot commit.
func (w *Warehouse) Open(location catalog.Location) (Reader, error) {
	hostPath, err := w.HostPath(location)
	if err != nil {
		return nil, err
	}
	file, err := w.fs.Open(hostPath)
	if err != nil {
		return nil, failure(err)
	}
	info, err := w.fs.Stat(hostPath)
	if err == nil {
		err = w.see(Entry{info, location, hostPath}, true)
	}
	if err != nil {
		_ = file.Close() // it was only read
		return nil, failure(err)
	}
	return file, nil
}

// Chmod sets the permissions of a file or folder.
func (w *Warehouse) Chmod(entry Entry, mode fs.FileMode) error {
	if err := w.checkFree("changing permissions"); err != nil {
		return err
	}
	return failure(w.fs.Chmod(entry.hostPath, mode))
}

// List returns what a folder holds, in the order of the names: all but the staging of running statements.
func (w *Warehouse) List(folder catalog.Location) ([]Entry, error) {
	entry, err := w.Stat(folder)
	if err != nil {
		return nil, err
	}
	return w.list(entry, anyName)
}

func (w *Warehouse) list(folder Entry, wanted func(name string) bool) ([]Entry, error) {
	if w.keptIn { // a walk comes here without naming the folder
		if _, err := w.HostPath(folder.Location); err != nil {
			return nil, err
		}
	}
	items, err := w.fs.ReadDir(folder.hostPath)
	if err != nil {
		return nil, failure(err)
	}
	entries := make([]Entry, 0, len(items))
	for _, item := range items {
		name := item.Name()
		if strings.HasPrefix(name, stagePrefix) || !wanted(name) {
			continue
		}
		entry := Entry{Location: Join(folder.Location, name), hostPath: strings.TrimSuffix(folder.hostPath, "/") + "/" + name}
		if item.Type()&fs.ModeSymlink != 0 {
			if entry, err = w.Stat(entry.Location); missing(err) {
				return nil, diag.Errorf(diag.Execution, "%s is a broken symbolic link", Join(folder.Location, name))
			}
		} else if entry.FileInfo, err = w.fs.Lstat(entry.hostPath); missing(err) {
			continue
		}
		if err != nil {
			return nil, failure(err)
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// Walk calls visit for an entry and then for all that is below it, in the order of the names. If visit
// returns fs.SkipDir for a folder, the walk does not enter it.
func (w *Warehouse) Walk(top Entry, visit func(Entry) error) error {
	return w.walk(top, nil, anyName, visit)
}

func (w *Warehouse) walk(entry Entry, above []fs.FileInfo, wanted func(string) bool, visit func(Entry) error) error {
	if err := visit(entry); errors.Is(err, fs.SkipDir) {
		return nil
	} else if err != nil || !entry.IsDir() {
		return err
	}
	if slices.ContainsFunc(above, func(folder fs.FileInfo) bool { return os.SameFile(folder, entry.FileInfo) }) {
		return diag.Errorf(diag.Execution, "%s is a symbolic link to a folder that holds it", entry.Location)
	}
	entries, err := w.list(entry, wanted)
	for i := 0; i < len(entries) && err == nil; i++ {
		err = w.walk(entries[i], append(above, entry.FileInfo), wanted, visit)
	}
	return err
}

// HoldsFiles reports whether a location is a file, or a folder with a data file somewhere below it. The folder
// of a partition counts even if its key makes its name a hidden one.
func (w *Warehouse) HoldsFiles(location catalog.Location) (bool, error) {
	top, err := w.Stat(location)
	if missing(err) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	wanted := func(name string) bool { return visible(name) || name[0] == '_' && strings.Contains(name, "=") }
	err = w.walk(top, nil, wanted, func(entry Entry) error {
		if entry.IsDir() {
			return nil
		}
		return fs.SkipAll
	})
	if errors.Is(err, fs.SkipAll) {
		return true, nil
	}
	return false, err
}

// Files returns the data files in a table's or a partition's folder and below, without hidden names, in the
// order of the names. A folder that is missing has none, if CheckReadable passes it.
func (w *Warehouse) Files(folder catalog.Location, bucketing Bucketing) ([]catalog.File, error) {
	hostPath, err := w.HostPath(folder)
	if err != nil {
		return nil, err
	}
	w.seeFolder(hostPath, visible)
	top, err := w.Stat(folder)
	if missing(err) {
		return nil, w.checkReadable(folder, false)
	}
	if err == nil {
		err = w.checkReadable(folder, true)
	}
	var records map[string]metastore.FileRecord
	if err == nil && bucketing != 0 {
		records, err = w.store.FileRecords(w.portable(hostPath))
	}
	if err != nil {
		return nil, err
	}
	var files []catalog.File
	err = w.walk(top, nil, visible, func(entry Entry) error {
		if entry.IsDir() && entry.Location != top.Location && transactional(entry.Name()) {
			return refuseTransactional(string(entry.Location), "read")
		}
		if !entry.Mode().IsRegular() {
			return nil
		}
		file := catalog.File{Location: entry.Location, Size: entry.Size(), Bucket: catalog.NoBucket}
		if r, ok := records[w.portable(entry.hostPath)]; ok && describes(r, entry) && Bucketing(r.Bucketing) == bucketing {
			file.Bucket = r.Bucket
		}
		files = append(files, file)
		return w.Watch(entry)
	})
	return files, err
}

// describes reports whether a file is still the one that was recorded.
func describes(r metastore.FileRecord, info fs.FileInfo) bool {
	return info.Mode().IsRegular() && r.Size == info.Size() && r.Modified == info.ModTime().UnixNano()
}

// Bucketing is a digest of all that decides which bucket a stored row is in, and its order there.
// A file that was bucketed under another digest is not trusted, and under 0 none is.
type Bucketing int64

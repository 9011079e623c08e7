// Package warehouse owns a home's files: what a path in a script means, Hive's key=value folders,
// which files are a table's, the locks that processes take turns by, and the Change through which
// every statement writes whole or not at all.
//
// A home holds:
//
//	metastore.db   the catalog
//	fs/            the file system that plays HDFS
//	staging/ID/    the files of a statement that is running, or that died and awaits recovery
//	locks          an empty file whose byte ranges are locked
//	jobs           the history of statements, which package joblog keeps
package warehouse

import (
	"errors"
	"path"
	"path/filepath"
	"sync"
	"sync/atomic"

	"hivelite/internal/diag"
	"hivelite/internal/metastore"
)

// Options say where a home is and how to use it.
type Options struct {
	Home string
	// Throwaway skips the syncs that keep the home's own files through a power loss.
	Throwaway bool
	Mounts    []Mount
	// User names the folder under /user that relative paths start from.
	User string
	// Waiting, if set, is told what is being waited for when a lock is not free soon.
	Waiting func(what string)

	// FS is the host's file system if nil. It and Catalog let tests cause faults.
	FS      FS
	Catalog metastore.Options
}

// Warehouse is one connection's view of a home. Reading and listing files is safe for concurrent use;
// all that touches the catalog, which includes Files of a bucketed table, is for one goroutine at a time.
type Warehouse struct {
	options    Options
	fs         FS
	store      *metastore.Store
	home       string // absolute
	mounts     []root // the longest prefix first
	defaultFS  string
	keptIn     bool // by Confine
	bounds     bounds
	inspecting bool // recovery is off

	// confined is forgotten when a statement starts and after its renames.
	confined atomic.Pointer[confined]

	watch  watch
	guests func() []metastore.Tenant

	lockMu sync.Mutex
	lock   *lockFile // nil until first use

	scratchMu sync.Mutex
	scratch   *workspace
}

// Open returns a home's warehouse. It touches no file: the home is made when something first needs it.
func Open(options Options) (*Warehouse, error) {
	home, err := filepath.Abs(options.Home)
	if err != nil {
		return nil, failure(err)
	}
	w := &Warehouse{options: options, fs: options.FS, home: home}
	if w.fs == nil {
		w.fs = HostFS{}
	}
	options.Catalog.NoSync = options.Catalog.NoSync || options.Throwaway
	w.store = metastore.New(path.Join(home, "metastore.db"), options.Catalog)
	if w.mounts, err = mountRoots(options.Mounts); err != nil {
		return nil, err
	}
	return w, nil
}

// Catalog returns the home's catalog, to read. Edits go through a Change.
func (w *Warehouse) Catalog() *metastore.Store { return w.store }

// Home returns the home's absolute path on the host.
func (w *Warehouse) Home() string { return w.home }

// Close removes the scratch folder and releases the locks and the catalog.
func (w *Warehouse) Close() error {
	var err error
	if w.scratch != nil {
		err = errors.Join(w.forgetScratchFiles(), w.sweep(w.scratch.id))
		w.scratch = nil
	}
	if w.lock != nil {
		err = errors.Join(err, w.lock.file.Close())
		w.lock = nil
	}
	return errors.Join(err, w.bounds.close(), w.store.Close())
}

// failure marks an error from the file system as one for the user.
func failure(err error) error {
	if err == nil {
		return nil
	}
	return diag.From(err, diag.Execution)
}

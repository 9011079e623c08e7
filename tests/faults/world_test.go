package faults

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/driver"
	"hivelite/internal/flow"
	"hivelite/internal/metastore"
	"hivelite/internal/types"
	"hivelite/internal/warehouse"
	"hivelite/internal/warehouse/faultfs"
)

// world is a home with two host folders beside it: host://near, and host://far on another volume.
type world struct {
	t           *testing.T
	root, attic string
	saved       []savedFile
}

type savedFile struct {
	path    string
	info    fs.FileInfo
	content []byte
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func newWorld(t *testing.T) *world {
	dir := t.TempDir()
	w := &world{t: t, root: dir + "/root", attic: dir + "/attic"}
	for _, name := range []string{"near/in/a", "near/in/b", "near/theirs/a", "far/in/a"} {
		w.must(os.MkdirAll(filepath.Dir(w.root+"/"+name), 0o777))
		w.must(os.WriteFile(w.root+"/"+name, []byte("7\n8\n"), 0o666))
	}
	return w
}

// run is one process's life. It runs statements, cut at semicolons, until one fails.
func (w *world) run(plan faultfs.Plan, script string) (*faultfs.FS, error) {
	w.must(errors.Join(os.RemoveAll(w.attic), os.Mkdir(w.attic, 0o777)))
	plan.OtherVolume = w.root + "/far"
	files, settings := faultfs.New(plan, w.attic), conf.New()
	w.must(errors.Join(settings.Set("hive.exec.dynamic.partition.mode", "nonstrict"), settings.Set(string(conf.JobHistory), "false")))
	conn, err := driver.Open(driver.Options{
		Home: w.root + "/home", Settings: settings, Mounts: map[string]string{"host://near": w.root + "/near", "host://far": w.root + "/far"},
		FS: files, Catalog: metastore.Options{NoSync: true, BeforeCommit: files.Step},
	})
	w.must(err)
	defer conn.Close()
	for statement := range strings.SplitSeq(strings.ReplaceAll(script, "ROOT", w.root), ";") {
		if _, err := conn.Execute(w.t.Context(), strings.TrimSpace(statement), silence{}); err != nil {
			return files, fmt.Errorf("%s: %w", statement, err)
		}
	}
	return files, nil
}

// silence is the output of statements that have no rows.
type silence struct{}

func (silence) Rows([]types.Field) (flow.Sink, error) { return nil, errors.New("unexpected rows") }
func (silence) Text() io.Writer                       { return io.Discard }
func (silence) Notice(string)                         {}
func (silence) Warn(diag.Warning)                     {}
func (silence) Padded() bool                          { return false }

func (w *world) files() (files []savedFile) {
	w.must(filepath.Walk(w.root, func(path string, info fs.FileInfo, err error) error {
		var content []byte
		if err == nil && !info.IsDir() {
			content, err = os.ReadFile(path)
		}
		files = append(files, savedFile{path, info, content})
		return err
	}))
	return files
}

// restore puts back the files in saved, with their times. The home's own folder stays, or it would be a copy.
func (w *world) restore() {
	for _, file := range w.files() {
		if file.path != w.root && file.path != w.root+"/home" {
			w.must(os.RemoveAll(file.path))
		}
	}
	for _, file := range w.saved {
		if file.info.IsDir() {
			w.must(os.MkdirAll(file.path, 0o777))
		} else {
			w.must(errors.Join(os.WriteFile(file.path, file.content, 0o666), os.Chtimes(file.path, file.info.ModTime(), file.info.ModTime())))
		}
	}
}

var asideTime = regexp.MustCompile(warehouse.SetAsidePrefix + `[-\d]+`)

// state describes every file and folder, hidden or not, and the whole catalog, without times.
func (w *world) state() string {
	var text strings.Builder
	for _, file := range w.files() {
		if name := strings.TrimPrefix(file.path, w.root); !slices.Contains([]string{"/home/metastore.db", "/home/locks"}, name) {
			fmt.Fprintf(&text, "%s %q\n", asideTime.ReplaceAllString(name, "ASIDE"), file.content)
		}
	}
	store := metastore.New(w.root+"/home/metastore.db", metastore.Options{NoSync: true})
	defer store.Close()
	for _, folder := range []string{"fs", w.root} {
		records, err := store.FileRecords(folder)
		w.must(err)
		for _, path := range slices.Sorted(maps.Keys(records)) {
			fmt.Fprintln(&text, "record", path, records[path].Bucket, records[path].Bucketing)
		}
	}
	vacancies, err := store.Vacancies()
	w.must(err)
	home, err := store.Home()
	w.must(err)
	fmt.Fprintln(&text, "vacancies", vacancies, "claims host files", home != nil)
	databases, err := store.Databases()
	w.must(err)
	for _, database := range databases {
		tables, err := store.Tables(database)
		w.must(err)
		fmt.Fprintln(&text, "database", database)
		for _, table := range tables {
			partitions, err := store.Partitions(table, catalog.PartitionFilter{})
			w.must(err)
			for _, p := range append(partitions, catalog.Partition{Storage: table.Storage, Properties: table.Properties}) {
				delete(p.Properties, "transient_lastDdlTime")
				delete(p.Properties, "last_modified_time")
				fmt.Fprintln(&text, table.FullName(), p.Values, p.Storage, p.Properties)
			}
		}
	}
	return text.String()
}

package warehouse

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hivelite/internal/catalog"
	"hivelite/internal/metastore"
)

// fixture is a warehouse, with a host folder beside its home that is also mounted as gs://b.
type fixture struct {
	*Warehouse
	t    *testing.T
	host string
}

func newFixture(t *testing.T) fixture {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	must(t, os.Mkdir(dir+"/host", 0o777))
	return openFixture(t, dir+"/home", dir+"/host")
}

func openFixture(t *testing.T, home, host string) fixture {
	w, err := Open(Options{Home: home, Throwaway: true, User: "pat", Mounts: []Mount{{"gs://b", host}}})
	must(t, err)
	t.Cleanup(func() { must(t, w.Close()) })
	return fixture{w, t, host}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

func (f fixture) onHost(name string) catalog.Location {
	return Join(catalog.Location(hostScheme+f.host), name)
}

// plant writes files as another program would. Each holds its own name.
func (f fixture) plant(locations ...catalog.Location) {
	for _, location := range locations {
		hostPath, err := f.HostPath(location)
		must(f.t, err)
		must(f.t, os.MkdirAll(filepath.Dir(hostPath), 0o777))
		must(f.t, os.WriteFile(hostPath, []byte(Base(location)), 0o666))
	}
}

// commit makes one change, and returns its warnings.
func (f fixture) commit(build func(*Change)) string {
	f.t.Helper()
	c := f.Begin()
	build(c)
	warnings, err := c.Commit(context.Background())
	must(f.t, err)
	var text string
	for _, warning := range warnings {
		text += warning.Message + "\n"
	}
	return text
}

func (f fixture) stage(c *Change, folder catalog.Location, file DataFile, content string) {
	staged, err := c.Create(folder, file)
	must(f.t, err)
	_, err = io.WriteString(staged, content)
	must(f.t, err)
}

func (f fixture) createTable(name string, location catalog.Location) *catalog.Table {
	table := &catalog.Table{Database: metastore.DefaultDatabase, Name: name, Storage: catalog.Storage{Location: location}}
	f.commit(func(c *Change) { c.Edit(func(tx metastore.Tx) error { return tx.CreateTable(table) }) })
	return table
}

// holds checks all files below a folder, given as "name:content name:content".
func (f fixture) holds(folder catalog.Location, want string) {
	f.t.Helper()
	top, err := f.HostPath(folder)
	must(f.t, err)
	var got []string
	must(f.t, filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		if missing(err) || err == nil && entry.IsDir() {
			return nil
		}
		content, err := os.ReadFile(name)
		if name = name[len(top)+1:]; strings.HasPrefix(name, SetAsidePrefix) {
			name = "ASIDE" + name[strings.IndexByte(name, '/'):]
		}
		got = append(got, name+":"+string(content))
		return err
	}))
	if text := strings.Join(got, " "); text != want {
		f.t.Errorf("%s holds %q, want %q", folder, text, want)
	}
}

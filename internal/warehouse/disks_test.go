package warehouse

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"hivelite/internal/catalog"
)

// caselessFS keeps the case of names but ignores it, as macOS does by default.
type caselessFS struct{ HostFS }

func (c caselessFS) find(hostPath string) string {
	if hostPath == "/" {
		return hostPath
	}
	dir, name := c.find(path.Dir(hostPath)), path.Base(hostPath)
	if _, err := os.Lstat(path.Join(dir, name)); err != nil {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), name) {
				name = entry.Name()
			}
		}
	}
	return path.Join(dir, name)
}

func (c caselessFS) Stat(p string) (fs.FileInfo, error)      { return c.HostFS.Stat(c.find(p)) }
func (c caselessFS) Lstat(p string) (fs.FileInfo, error)     { return c.HostFS.Lstat(c.find(p)) }
func (c caselessFS) ReadDir(p string) ([]fs.DirEntry, error) { return c.HostFS.ReadDir(c.find(p)) }
func (c caselessFS) Volume(p string) (Volume, error)         { return c.HostFS.Volume(c.find(p)) }
func (c caselessFS) Open(p string) (Reader, error)           { return c.HostFS.Open(c.find(p)) }
func (c caselessFS) Mkdir(p string) error                    { return c.HostFS.Mkdir(c.find(p)) }
func (c caselessFS) Remove(p string) error                   { return c.HostFS.Remove(c.find(p)) }
func (c caselessFS) Rename(from, to string) error            { return c.HostFS.Rename(c.find(from), c.find(to)) }
func (caselessFS) Sync([]string) error                       { return nil }

func TestDiskThatIgnoresCase(t *testing.T) {
	for _, onHost := range []bool{false, true} {
		f := newFixture(t)
		f.fs = caselessFS{}
		table := catalog.Location("/t")
		if onHost {
			table = f.onHost("t")
		}
		in := func(name string) catalog.Location { return Join(table, name) }
		put := func(c *Change, name string) { f.stage(c, in(name), DataFile{}, name) }
		f.plant("/in/a/x", "/in/b/X")
		f.commit(func(c *Change) { put(c, "c=US/d=1"); put(c, "c=É") })
		f.createTable("without_a_folder", in("c=GB/d=1"))
		for name, second := range map[string]func(*Change){
			"insert":              func(c *Change) { put(c, "c=us/d=1") },
			"another below":       func(c *Change) { put(c, "c=us/d=2") },
			"not ASCII":           func(c *Change) { put(c, "c=é") },
			"overwrite":           func(c *Change) { c.Clear(in("c=us/d=1")); put(c, "c=us/d=1") },
			"truncate":            func(c *Change) { c.Clear(in("c=us/d=1")) },
			"add":                 func(c *Change) { c.Mkdir(in("c=us/d=1")) },
			"rename":              func(c *Change) { must(t, c.Move(t.Context(), in("c=US/d=1"), in("c=us/d=2"), Refuse)) },
			"in the catalog only": func(c *Change) { put(c, "c=gb/d=2") },
			"insert both":         func(c *Change) { put(c, "c=DE"); put(c, "c=de") },
			"add both":            func(c *Change) { c.Mkdir(in("c=DE/d=1")); c.Mkdir(in("c=de/d=2")) },
			"load both": func(c *Change) {
				must(t, c.Copy(t.Context(), "/in/a/x", in("c=FR/x"), KeepBoth))
				must(t, c.Copy(t.Context(), "/in/b/X", in("c=FR/X"), KeepBoth))
			},
		} {
			c := f.Begin()
			second(c)
			if _, err := c.Commit(t.Context()); err == nil || !strings.Contains(err.Error(), "two spellings") {
				t.Errorf("%s: got %v", name, err)
			}
		}
		f.commit(func(c *Change) { c.Drop(in("c=us")) })
		f.commit(func(c *Change) { put(c, "c=US/d=2") })
		f.holds(table, "c=US/d=1/000000_0:c=US/d=1 c=US/d=2/000000_0:c=US/d=2 c=É/000000_0:c=É")
	}
}

func TestDiskThatTellsCaseTakesBoth(t *testing.T) {
	f := newFixture(t)
	if _, err := os.Stat(strings.TrimSuffix(f.host, "host") + "HOST"); err == nil {
		t.Skip("this disk ignores case")
	}
	for range 2 {
		f.commit(func(c *Change) {
			for _, folder := range []catalog.Location{"/t/c=US", "/t/C=us"} {
				c.Clear(folder)
				f.stage(c, folder, DataFile{}, "x")
			}
		})
	}
	f.holds("/t", "C=us/000000_0:x c=US/000000_0:x")
}

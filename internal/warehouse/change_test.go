package warehouse

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"hivelite/internal/catalog"
	"hivelite/internal/metastore"
)

func TestNewFilesGetHivesNames(t *testing.T) {
	f := newFixture(t)
	f.plant(f.onHost("a.txt"))
	for _, content := range []string{"x", "y"} {
		f.commit(func(c *Change) {
			f.stage(c, "/t", DataFile{}, content)
			f.stage(c, "/t", DataFile{Number: 12, Extension: ".gz"}, content)
			must(t, c.Copy(t.Context(), f.onHost("a.txt"), "/t/a.txt", KeepBoth))
		})
	}
	f.holds("/t", "000000_0:x 000000_0_copy_1:y 000012_0.gz:x 000012_0_copy_1.gz:y a.txt:a.txt a_copy_1.txt:a.txt")
	f.commit(func(c *Change) {
		f.stage(c, "/t", DataFile{}, "z")
		must(t, c.Move(t.Context(), "/t/a.txt", "/t/a.txt", KeepBoth))
		c.Clear("/t")
	})
	f.holds("/t", "000000_0:z a.txt:a.txt")
}

func TestFailedEditPutsFilesBack(t *testing.T) {
	f := newFixture(t)
	f.plant("/t/000000_0", f.onHost("source"))
	c := f.Begin()
	c.Clear("/t")
	f.stage(c, "/t", DataFile{}, "new")
	must(t, c.Move(t.Context(), f.onHost("source"), "/u/v/source", Refuse))
	c.Edit(func(metastore.Tx) error { return errors.New("refused") })
	_, err := c.Commit(t.Context())
	wantError(t, err, "refused")
	f.holds("/", "t/000000_0:000000_0")
	f.holds(f.onHost(""), "source:source")
}

func TestManyFilesNeedFewDescriptors(t *testing.T) {
	f := newFixture(t)
	f.commit(func(c *Change) {
		for i := range 3 * keptOpen {
			f.stage(c, Join("/t", fmt.Sprint("k=", i)), DataFile{}, "a")
		}
		for _, file := range c.files {
			_, err := io.WriteString(file, "b")
			must(t, err)
		}
		if open, err := os.ReadDir("/dev/fd"); err != nil || len(open) > 2*keptOpen {
			t.Errorf("%d files are open, %v", len(open), err)
		}
	})
	f.holds("/t/k=200", "000000_0:ab")
}

func TestHostFilesOfOthersSurvive(t *testing.T) {
	f := newFixture(t)
	folder := f.onHost("t")
	f.plant(Join(folder, "theirs"))
	insert := func(c *Change) { f.stage(c, folder, DataFile{}, "ours") }
	f.commit(insert)
	must(t, os.Mkdir(f.host+"/t/.empty", 0o777))
	if warning := f.commit(func(c *Change) { c.Drop(folder) }); !strings.Contains(warning, "1 file(s) that hivelite did not write") {
		t.Errorf("DROP warned %q", warning)
	}
	f.holds(folder, "theirs:theirs")
	must(t, os.Remove(f.host+"/t/.empty"))

	// A file that was edited since is no longer hivelite's.
	f.commit(insert)
	f.commit(insert)
	f.plant(Join(folder, "000000_0"))
	if warning := f.commit(func(c *Change) { c.Clear("gs://b/t"); insert(c) }); !strings.Contains(warning, "2 file(s)") {
		t.Errorf("OVERWRITE warned %q", warning)
	}
	f.holds(folder, "ASIDE/000000_0:000000_0 ASIDE/theirs:theirs 000000_0:ours")
}

func TestOwnHostFilesGoEvenAfterARename(t *testing.T) {
	f := newFixture(t)
	f.commit(func(c *Change) { f.stage(c, f.onHost("t/y=1/m=1"), DataFile{}, "ours") })
	f.commit(func(c *Change) { must(t, c.Move(t.Context(), f.onHost("t"), f.onHost("u"), Refuse)) })
	warning := f.commit(func(c *Change) { c.Drop(f.onHost("u/y=1/m=1")) })
	if entries, err := f.List(f.onHost("u")); err != nil || len(entries) > 0 || warning != "" {
		t.Errorf("got %v, %v, %q", entries, err, warning)
	}
}

func TestDropLeavesAMountInPlace(t *testing.T) {
	f := newFixture(t)
	f.commit(func(c *Change) { f.stage(c, "gs://b/", DataFile{}, "ours") })
	f.commit(func(c *Change) { c.Drop("gs://b/") })
	if entries, err := os.ReadDir(f.host); err != nil || len(entries) > 0 {
		t.Errorf("got %v, %v", entries, err)
	}
}

func TestSharedFolderOutlivesAllButItsLastTable(t *testing.T) {
	f := newFixture(t)
	f.commit(func(c *Change) { f.stage(c, "gs://b/t/inner", DataFile{}, "x") })
	outer, inner := f.createTable("outer", f.onHost("t")), f.createTable("inner", "gs://b/t/inner")
	drop := func(table *catalog.Table) string {
		return f.commit(func(c *Change) {
			c.Drop(table.Storage.Location)
			c.Edit(func(tx metastore.Tx) error { return tx.DropTable(table) })
		})
	}
	for _, warning := range []string{f.commit(func(c *Change) { c.Clear(outer.Storage.Location) }), drop(outer)} {
		if !strings.Contains(warning, "default.inner") {
			t.Errorf("warned %q", warning)
		}
	}
	f.holds(f.onHost(""), "t/inner/000000_0:x")
	drop(inner)
	f.holds(f.onHost(""), "")
}

func TestOverwriteDirectory(t *testing.T) {
	f := newFixture(t)
	f.plant(f.onHost("out/000001_0.gz"), f.onHost("out/.000001_0.gz.crc"), f.onHost("photos/202401_1.jpg"), "/out/anything")
	for _, folder := range []catalog.Location{f.onHost("out"), "/out"} {
		f.commit(func(c *Change) {
			must(t, c.ClearDirectory(folder))
			f.stage(c, folder, DataFile{}, "new")
		})
		f.holds(folder, "000000_0:new")
	}
	wantError(t, f.Begin().ClearDirectory(f.onHost("photos")), "202401_1.jpg")
	wantError(t, f.Begin().ClearDirectory(f.onHost("")), "not the output of a query")
	f.createTable("t", "/out/t")
	wantError(t, f.Begin().ClearDirectory("/out"), "default.t")
}

func TestHomeCannotBeRemoved(t *testing.T) {
	f := newFixture(t)
	for _, location := range []catalog.Location{"/", f.onHost("") + "/..", catalog.Location(hostScheme + f.Home() + "/metastore.db")} {
		c := f.Begin()
		c.Mkdir("/a")
		c.Remove(location)
		must(t, f.makeHome())
		_, err := c.Commit(context.Background())
		wantError(t, err, "hivelite's own files")
	}
}

func TestBucketsAreTrustedOnlyAsTheyWereWritten(t *testing.T) {
	f := newFixture(t)
	folder, bucketing := catalog.Location("/t"), Bucketing(41)
	f.commit(func(c *Change) {
		f.stage(c, "/t", DataFile{Number: 3, Bucketing: bucketing}, "x")
	})
	check := func(when string, want int) {
		f.Unwatch()
		if files, err := f.Files(folder, bucketing); err != nil || len(files) != 1 || files[0].Bucket != want {
			t.Errorf("%s: got %v, %v", when, files, err)
		}
	}
	check("as written", 3)

	f.commit(func(c *Change) { must(t, c.Move(t.Context(), "/t", "/u", Refuse)) })
	folder = "/u"
	must(t, f.Close())
	must(t, os.Rename(f.Home(), f.Home()+"2"))
	f = openFixture(t, f.Home()+"2", f.host)
	check("after moving the table and the home", 3)

	bucketing = 81
	check("with more buckets", catalog.NoBucket)
	bucketing = 41
	f.plant("/u/000003_0")
	check("after another program wrote it", catalog.NoBucket)
}

func TestRecoverySweepsOnlyTheDead(t *testing.T) {
	f := newFixture(t)
	scratch, err := f.Scratch()
	must(t, err)
	f.commit(func(c *Change) { f.stage(c, scratch, DataFile{}, "temporary") })
	running := f.Begin()
	f.stage(running, f.onHost("t"), DataFile{}, "x")

	other := openFixture(t, f.Home(), f.host)
	must(t, other.Recover(t.Context()))
	_, err = running.Commit(t.Context())
	must(t, err)
	f.holds(scratch, "000000_0:temporary")

	f.scratch.close()
	f.scratch = nil
	must(t, other.Recover(t.Context()))
	f.holds("/", "")
}

func BenchmarkOverwritePartitions(b *testing.B) {
	for _, partitions := range []int{1, 240, 10_000} {
		b.Run(fmt.Sprint(partitions), func(b *testing.B) {
			w, err := Open(Options{Home: b.TempDir()})
			for err == nil && b.Loop() {
				c := w.Begin()
				for i := 0; i < partitions && err == nil; i++ {
					folder := catalog.Location(fmt.Sprintf("/user/hive/warehouse/t/a=%d/b=%d", i/100, i%100))
					c.Clear(folder)
					var file *StagedFile
					if file, err = c.Create(folder, DataFile{}); err == nil {
						_, err = io.WriteString(file, "row\n")
					}
				}
				if err == nil {
					_, err = c.Commit(b.Context())
				}
			}
			if err := errors.Join(err, w.Close()); err != nil {
				b.Fatal(err)
			}
		})
	}
}

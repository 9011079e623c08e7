package metastore

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"hivelite/internal/catalog"
)

func readerOf(t *testing.T, path string) *Store {
	reader := New(path, Options{})
	reader.readOnly = true
	t.Cleanup(func() { must(t, reader.Close()) })
	return reader
}

func TestReadOnlyReaderFollowsTheOwner(t *testing.T) {
	path := filepath.Join(t.TempDir(), "metastore.db")
	want := []string{DefaultDatabase}
	write := func() {
		owner, name := New(path, Options{NoSync: true}), fmt.Sprint("made", len(want))
		must(t, owner.Update(func(tx Tx) error { return tx.PutDatabase(&catalog.Database{Name: name}) }))
		must(t, owner.Close())
		want = append(want, name)
	}
	write()
	reader := readerOf(t, path)
	for round := range 3 {
		if got, err := reader.Databases(); err != nil || !slices.Equal(got, want) || reader.frozen != (round == 0) {
			t.Fatalf("round %d: got %v, %v, frozen %t; want %v", round, got, err, reader.frozen, want)
		}
		write()
	}
}

func TestFirstFormatIsReadWithoutWritingAndMigratedOtherwise(t *testing.T) {
	path := filepath.Join(t.TempDir(), "metastore.db")
	owner := New(path, Options{NoSync: true})
	must(t, owner.exec("DROP TABLE home; DROP TABLE vacancies; DROP TABLE mounts; PRAGMA user_version = 1"))
	must(t, owner.Close())
	for _, c := range []struct {
		store   *Store
		version int
	}{{readerOf(t, path), 1}, {owner, FormatVersion}} {
		_, err := c.store.Vacancies()
		must(t, err)
		if version, err := c.store.version(); err != nil || version != c.version {
			t.Errorf("got version %d, %v; want %d", version, err, c.version)
		}
		must(t, c.store.Close())
	}
}

package metastore

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/types"
)

func newStore(t *testing.T) *Store {
	s := New(filepath.Join(t.TempDir(), "a home?#%20", "metastore.db"), Options{NoSync: true})
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sampleTable(keys ...types.Type) *catalog.Table {
	nested := types.Map(types.Char(3), types.Struct(types.Field{Name: "a:b, \"c\"", Type: types.Array(types.Decimal(38, 2))}))
	t := &catalog.Table{
		Database: DefaultDatabase, Name: "t", Kind: catalog.External, Owner: "o", Created: time.Unix(1700000000, 0),
		Storage: catalog.Storage{
			Location: "/w/t",
			Columns:  []catalog.Column{{Name: "id", Type: types.Int, Comment: "two\nlines"}, {Name: "m", Type: nested}},
			Format:   catalog.Format{InputFormat: "in", OutputFormat: "out", SerDe: "serde", Properties: map[string]string{"field.delim": "\xfe\x00"}},
			Buckets:  catalog.Buckets{Count: 4, Columns: []string{"id"}, SortedBy: []catalog.SortColumn{{Name: "id", Descending: true}}},
		},
		Properties:  map[string]string{"": "", "comment": "日本"},
		Skew:        &catalog.Skew{Columns: []string{"id"}, Values: [][]string{{"1"}, {"2"}}, Directories: true},
		Constraints: []catalog.Constraint{{Kind: catalog.ForeignKey, Name: "fk", Columns: []string{"id"}, Parent: "d.p", ParentColumns: []string{"x"}, Rely: true}},
		ViewText:    "select\x00 1",
	}
	for i, key := range keys {
		t.PartitionKeys = append(t.PartitionKeys, catalog.Column{Name: fmt.Sprint("k", i), Type: key})
	}
	return t
}

func partitionOf(t *catalog.Table, values ...string) catalog.Partition {
	p := catalog.Partition{Values: values, Created: t.Created, Storage: t.Storage, Properties: map[string]string{}}
	p.Storage.Location += catalog.Location("/" + strings.Join(values, "/"))
	return p
}

func create(t rapid.TB, s *Store, table *catalog.Table, partitions ...catalog.Partition) {
	must(t, s.Update(func(tx Tx) error {
		return errors.Join(tx.DropTable(table), tx.CreateTable(table), tx.PutPartitions(table, partitions...))
	}))
}

func TestTablesAndPartitionsReadBackExactly(t *testing.T) {
	s, table := newStore(t), sampleTable(types.String)
	want := []catalog.Partition{partitionOf(table, "a"), partitionOf(table, "b\xff"), partitionOf(table, "c")}
	want[1].Storage.Columns = table.Storage.Columns[:1]
	create(t, s, table, want...)
	must(t, s.Close())

	got, err := s.Table(DefaultDatabase, "t")
	if must(t, err); !reflect.DeepEqual(got, table) {
		t.Errorf("got %+v\nwant %+v", got, table)
	}
	partitions, err := s.Partitions(table, catalog.PartitionFilter{})
	if must(t, err); !reflect.DeepEqual(partitions, want) {
		t.Errorf("got %+v\nwant %+v", partitions, want)
	}
	if layouts, _ := column[int](s, "SELECT id FROM layouts"); len(layouts) != 2 {
		t.Errorf("three partitions in two layouts are kept as %d", len(layouts))
	}
}

func TestFilterKeepsEveryMatchAndNoRegularStranger(t *testing.T) {
	s, table := newStore(t), sampleTable(types.BigInt, types.String)
	number := rapid.SampledFrom([]string{"-9223372036854775808", "-3", "0", "07", "7", "+7", "10", "9223372036854775807"})
	text := rapid.StringOfN(rapid.SampledFrom([]rune("ab\x01é")), 1, 2, -1)
	value := func(s string) int64 { n, _ := strconv.ParseInt(s, 10, 64); return n }
	rapid.Check(t, func(t *rapid.T) {
		all := []catalog.Partition{partitionOf(table, "7.0", "a")}
		for range 12 {
			all = append(all, partitionOf(table, number.Draw(t, "k0"), text.Draw(t, "k1")))
		}
		create(t, s, table, all...)
		filter := catalog.PartitionFilter{Low: number.Draw(t, "low"), High: number.Draw(t, "high")}
		passes := func(v []string) bool { return value(v[0]) >= value(filter.Low) && value(v[0]) <= value(filter.High) }
		if rapid.Bool().Draw(t, "prefix") {
			filter = catalog.PartitionFilter{Prefix: []string{filter.Low}, Low: text.Draw(t, "from"), High: text.Draw(t, "to")}
			passes = func(v []string) bool {
				return value(v[0]) == value(filter.Prefix[0]) && v[1] >= filter.Low && v[1] <= filter.High
			}
		}
		got, err := s.Partitions(table, filter)
		must(t, err)
		for _, p := range all {
			found := slices.ContainsFunc(got, func(q catalog.Partition) bool { return slices.Equal(p.Values, q.Values) })
			if found != (p.Values[0] == "7.0" || passes(p.Values)) {
				t.Fatalf("%q: found is %t", p.Values, found)
			}
		}
	})
}

func TestChangingAKeysTypeKeepsPartitionsFindable(t *testing.T) {
	s, table := newStore(t), sampleTable(types.String)
	create(t, s, table, partitionOf(table, "07"), partitionOf(table, "8"))
	table.PartitionKeys = []catalog.Column{{Name: "k0", Type: types.Int}}
	must(t, s.Update(func(tx Tx) error { return tx.UpdateTable(table) }))
	if got, err := s.Partitions(table, catalog.PartitionFilter{Prefix: []string{"7"}}); err != nil || len(got) != 1 || got[0].Values[0] != "07" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestTenantOf(t *testing.T) {
	s, table := newStore(t), sampleTable(types.String)
	create(t, s, table, partitionOf(table, "a"))
	for _, test := range []struct {
		folder       catalog.Location
		itself, want bool
	}{{"/", false, true}, {"/w/t", false, true}, {"/w/t/a", true, true}, {"/w/t/a", false, false}, {"/w/t/a/b", true, false}, {"/w/", true, true}, {"/w/t-", true, false}} {
		if got, err := s.TenantOf(test.folder, test.itself); err != nil || (got != nil) != test.want {
			t.Errorf("%+v: got %v, %v", test, got, err)
		}
	}
}

func TestFailedAndRehearsedTransactionsLeaveNothing(t *testing.T) {
	s := newStore(t)
	add := func(tx Tx) error { return tx.CreateTable(sampleTable()) }
	must(t, s.Rehearse(add))
	if err := s.Update(func(tx Tx) error { return errors.Join(add(tx), add(tx)) }); err == nil {
		t.Error("one name was given to two tables")
	}
	if names, err := s.TableNames(DefaultDatabase); err != nil || len(names) != 0 {
		t.Errorf("got %v, %v", names, err)
	}
}

func TestNewerFormatIsRefusedUntouched(t *testing.T) {
	s := newStore(t)
	must(t, s.exec(fmt.Sprint("PRAGMA user_version = ", FormatVersion+1)))
	must(t, s.Close())
	before, err := os.ReadFile(s.path)
	must(t, err)
	if _, err := s.Databases(); err == nil || !strings.Contains(err.Error(), "format version") {
		t.Errorf("got %v", err)
	}
	after, _ := os.ReadFile(s.path)
	if files, _ := os.ReadDir(filepath.Dir(s.path)); !bytes.Equal(before, after) || len(files) != 1 {
		t.Errorf("the home changed, and holds %v", files)
	}
}

func TestManyFirstUsers(t *testing.T) {
	s := newStore(t)
	group, _ := diag.NewGroup(context.Background())
	const users = 16
	for i := range users {
		group.Go(func() error {
			own := New(s.path, s.options)
			return errors.Join(own.Update(func(tx Tx) error { return tx.PutDatabase(&catalog.Database{Name: fmt.Sprint("d", i)}) }), own.Close())
		})
	}
	must(t, group.Wait())
	if names, err := s.Databases(); err != nil || len(names) != users+1 {
		t.Errorf("got %v, %v", names, err)
	}
}

func FuzzLayout(f *testing.F) {
	f.Add(encodeLayout(&sampleTable().Storage))
	f.Add(`99999999999 "a"`)
	f.Fuzz(func(t *testing.T, text string) {
		var fault error
		layout := decode(text, (*wordReader).layout, &fault)
		if fault != nil {
			return
		}
		if again := decode(encodeLayout(&layout), (*wordReader).layout, &fault); fault != nil || !reflect.DeepEqual(again, layout) {
			t.Errorf("%+v reads back as %+v, %v", layout, again, fault)
		}
	})
}

func BenchmarkOpenAndFindTable(b *testing.B) {
	s := New(filepath.Join(b.TempDir(), "metastore.db"), Options{})
	create(b, s, sampleTable())
	for b.Loop() {
		must(b, s.Close())
		_, err := s.Table(DefaultDatabase, "t")
		must(b, err)
	}
}

func BenchmarkPartitions(b *testing.B) {
	s, table := New(filepath.Join(b.TempDir(), "metastore.db"), Options{}), sampleTable(types.Int, types.String)
	var all []catalog.Partition
	for i := range 100_000 {
		all = append(all, partitionOf(table, strconv.Itoa(i/100), strconv.Itoa(i%100)))
	}
	b.Run("add", func(b *testing.B) {
		for b.Loop() {
			create(b, s, table, all...)
		}
	})
	for name, filter := range map[string]catalog.PartitionFilter{"all": {}, "one": {Prefix: []string{"500", "50"}}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := s.Partitions(table, filter)
				must(b, err)
			}
		})
	}
}

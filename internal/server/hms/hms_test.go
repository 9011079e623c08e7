package hms

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/apache/thrift/lib/go/thrift"
	api "github.com/beltran/gohive/hive_metastore"

	"hivelite/internal/conf"
	"hivelite/internal/driver"
	"hivelite/internal/driver/result"
	"hivelite/internal/wire"
)

// world is a home with a mount, a server on it, a client of that, and a connection such as the shell has.
type world struct {
	*testing.T
	home, mount, address string
	client               *api.ThriftHiveMetastoreClient
	local                *driver.Conn
}

func newWorld(t *testing.T, statements ...string) world {
	w := world{T: t, home: t.TempDir(), mount: t.TempDir()}
	open := func(confined bool) (*driver.Conn, error) {
		return driver.Open(driver.Options{
			Home: w.home, Throwaway: true, Settings: conf.New(), Confined: confined, Mounts: map[string]string{"gs://bucket": w.mount},
		})
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	w.check(err)
	ctx, stop := context.WithCancel(t.Context())
	var server sync.WaitGroup
	server.Go(func() {
		if err := Serve(ctx, listener, Options{Connect: func() (*driver.Conn, error) { return open(true) }, Log: func(string) {}}); err != nil {
			t.Error(err)
		}
	})
	w.address = listener.Addr().String()
	socket, err := net.Dial("tcp", w.address)
	w.check(err)
	protocol := wire.NewTransport(socket, maxRequestBytes).Protocol()
	w.client = api.NewThriftHiveMetastoreClient(thrift.NewTStandardClient(protocol, protocol))
	w.local, err = open(false)
	w.check(err)
	t.Cleanup(func() { stop(); server.Wait(); _, _ = socket.Close(), w.local.Close() })
	w.run(statements...)
	return w
}

func (w world) check(err error) {
	if w.Helper(); err != nil {
		w.Fatal(err)
	}
}

// printed is an Output that keeps a statement's text.
type printed struct {
	result.Discard
	text strings.Builder
}

func (p *printed) Text() io.Writer { return &p.text }

func (w world) run(statements ...string) (text string, report driver.Report) {
	w.Helper()
	for _, statement := range statements {
		var out printed
		var err error
		report, err = w.local.Execute(w.Context(), statement, &out)
		w.check(err)
		text = out.text.String()
	}
	return text, report
}

func (w world) table(name string) *api.Table {
	w.Helper()
	table, err := w.client.GetTable(w.Context(), "default", name)
	w.check(err)
	return table
}

func throws[E error](t *testing.T, what string, err error) {
	t.Helper()
	if _, ok := errors.AsType[E](err); !ok {
		t.Errorf("%s: got %#v, want a %T", what, err, *new(E))
	}
}

func TestFilters(t *testing.T) {
	w := newWorld(t, "create table t (v int) partitioned by (n int, `date` date, s string)",
		`alter table t add partition (n=-1, date='2024-01-05', s='a') partition (n=9, date='2024-02-01', s='it\'s') partition (n=10, date='2024-02-01', s='a\\b')`)
	for filter, want := range map[string]string{
		"": "-1 10 9", "n > 9": "10", "n = -1 or (N >= 9 AND s != \"it's\")": "-1 10", "date = 2024-01-05": "-1",
		`date > "2024-01-31" and 10 > n`: "9", `s like "a.*"`: "-1 10", `s = 'a\b'`: "10", "(n) in (9, 11)": "9", "n between 0 and 9": "9", "n > 10": "",
	} {
		partitions, err := w.client.GetPartitionsByFilter(t.Context(), "default", "t", filter, -1)
		var got []string
		for _, partition := range partitions {
			got = append(got, partition.Values[0])
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, %v; want %s", filter, got, err, want)
		}
	}
	for _, filter := range []string{"v = 1", "n = ", "n = (select 1)", "n = 1; drop table t", "length(s) = 1 or `"} {
		_, err := w.client.GetPartitionsByFilter(t.Context(), "default", "t", filter, -1)
		throws[*api.MetaException](t, filter, err)
	}
}

func TestTableMadeByACallerIsReadHere(t *testing.T) {
	w, ctx := newWorld(t, "create table model (v int) partitioned by (week int)"), t.Context()
	table := w.table("model")
	table.TableName, table.Sd.Location = "Made", "file:"+w.mount+"/made"
	w.check(w.client.CreateTable(ctx, table))
	throws[*api.AlreadyExistsException](t, "a second create_table", w.client.CreateTable(ctx, table))
	partition, err := w.client.AppendPartition(ctx, "default", "made", []string{"07"})
	w.check(err)
	w.check(os.WriteFile(strings.TrimPrefix(partition.Sd.Location, "file:")+"/part-0", []byte("1\n2\n"), 0o644))
	if _, report := w.run("select * from made where week = 7"); report.RowsFetched != 2 {
		t.Errorf("the partition has %d rows", report.RowsFetched)
	}
	if text, _ := w.run("show create table made"); !strings.Contains(text, "'gs://bucket/made'") {
		t.Errorf("the table is not in the mount:\n%s", text)
	}

	partition.Values = []string{"8"}
	w.check(w.client.RenamePartition(ctx, "default", "made", []string{"7"}, partition))
	table = w.table("made")
	table.TableName, table.Sd.Cols = "renamed", append(table.Sd.Cols, &api.FieldSchema{Name: "more", Type: "array<string>"})
	w.check(w.client.AlterTable(ctx, "default", "made", table))
	if _, report := w.run("select more from renamed where week = 8"); report.RowsFetched != 2 {
		t.Errorf("after the changes the partition has %d rows", report.RowsFetched)
	}
	_, err = w.client.GetPartition(ctx, "default", "renamed", []string{"7"})
	throws[*api.NoSuchObjectException](t, "the old partition", err)
	w.check(w.client.DropTable(ctx, "default", "renamed", false))
	if names, err := w.client.GetAllTables(ctx, "default"); err != nil || !slices.Equal(names, []string{"model"}) {
		t.Errorf("the tables are %v, %v", names, err)
	}
	if _, err := os.Stat(w.mount + "/made/week=8/part-0"); err != nil {
		t.Errorf("a drop that was to keep the data: %v", err)
	}
}

func TestCallerCannotReachOutsideTheHomeAndTheMounts(t *testing.T) {
	outside := t.TempDir()
	w, ctx := newWorld(t, "create table inside (v int) partitioned by (k int)", "create database far location 'file://"+outside+"'",
		"create table far.t partitioned by (k) as select 1 as v, 1 as k"), t.Context()
	w.check(os.Symlink(outside, w.mount+"/link"))
	for _, location := range []string{"file:" + outside, "file:" + w.mount + "/../" + filepath.Base(outside), "file:" + w.mount + "/link/x", "file:" + w.home} {
		table := w.table("inside")
		table.TableName, table.Sd.Location = "other", location
		if w.client.CreateTable(ctx, table) == nil || w.client.CreateDatabase(ctx, &api.Database{Name: "d", LocationUri: location}) == nil {
			t.Errorf("something was created at %s", location)
		}
		if _, err := w.client.AddPartition(ctx, &api.Partition{DbName: "default", TableName: "inside", Values: []string{"1"}, Sd: table.Sd}); err == nil {
			t.Errorf("a partition was added at %s", location)
		}
	}
	far, err := w.client.GetTable(ctx, "far", "t")
	w.check(err)
	far.TableName = "moved"
	_, dropped := w.client.DropPartition(ctx, "far", "t", []string{"1"}, true)
	for i, err := range []error{
		dropped, w.client.DropTable(ctx, "far", "t", true), w.client.DropDatabase(ctx, "far", true, true), w.client.AlterTable(ctx, "far", "t", far),
		w.client.RenamePartition(ctx, "far", "t", []string{"1"}, &api.Partition{Values: []string{"2"}}),
	} {
		if err == nil || !strings.Contains(err.Error(), "outside the home") {
			t.Errorf("call %d: %v", i, err)
		}
	}
	if _, err := os.Stat(outside + "/t/k=1/000000_0"); err != nil {
		t.Error(err)
	}
}

func TestBadCallsEndAtMostTheirOwnConnection(t *testing.T) {
	w := newWorld(t)
	socket, err := net.Dial("tcp", w.address)
	w.check(err)
	defer socket.Close()
	_, err = socket.Write([]byte("\x80\x01\x00\x01\x7f\xff\xff\xff")) // a method whose name claims 2 GB
	w.check(err)
	if _, err := socket.Read(make([]byte, 1)); err == nil {
		t.Error("the malformed call was answered")
	}
	_, err = w.client.GetPartitionsByExpr(t.Context(), &api.PartitionsByExprRequest{})
	if unknown, ok := errors.AsType[thrift.TApplicationException](err); !ok || unknown.TypeId() != thrift.UNKNOWN_METHOD {
		t.Errorf("a call that is not served: %v", err)
	}
	_, err = w.client.GetDatabase(t.Context(), "nothing")
	throws[*api.NoSuchObjectException](t, "a missing database", err)
}

func FuzzFilter(f *testing.F) {
	f.Add(`a = 1 and (b like "x.*" or c >= 2024-01-05)`)
	f.Fuzz(func(t *testing.T, filter string) {
		if condition, err := asCondition(filter); err == nil && condition == nil {
			t.Errorf("%q gave neither a condition nor an error", filter)
		}
	})
}

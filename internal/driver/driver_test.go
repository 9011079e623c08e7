package driver_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/driver"
	"hivelite/internal/flow"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// recorder is an Output, and its own sink, for statements that run on one thread.
type recorder struct {
	text strings.Builder
	// onRows, if set, is called while the statement holds its locks.
	onRows func()
}

func (r *recorder) Rows([]types.Field) (flow.Sink, error) {
	if r.onRows != nil {
		r.onRows()
	}
	return r, nil
}
func (r *recorder) Text() io.Writer                                { return &r.text }
func (r *recorder) Notice(string)                                  {}
func (r *recorder) Warn(diag.Warning)                              {}
func (r *recorder) Padded() bool                                   { return false }
func (r *recorder) NewWorker(context.Context) (flow.Worker, error) { return r, nil }
func (r *recorder) Finish(context.Context) error                   { return nil }
func (r *recorder) Begin(flow.Piece) error                         { return nil }
func (r *recorder) End() error                                     { return nil }

func (r *recorder) Push(batch *vector.Batch) error {
	for row := range batch.Len {
		var line []byte
		for _, column := range batch.Columns {
			line = append(textform.NewAppender(column.Type)(line, column, row), '\t')
		}
		line[len(line)-1] = '\n'
		r.text.Write(line)
	}
	return nil
}

func connect(t *testing.T, home string) *driver.Conn {
	t.Helper()
	settings := conf.New()
	if err := settings.Init(string(conf.Threads), "1"); err != nil {
		t.Fatal(err)
	}
	conn, err := driver.Open(driver.Options{Home: home, Throwaway: true, Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// run runs statements that must succeed, and returns the output and the report of the last.
func run(t *testing.T, conn *driver.Conn, statements ...string) (text string, report driver.Report) {
	t.Helper()
	for _, statement := range statements {
		var out recorder
		var err error
		if report, err = conn.Execute(t.Context(), statement, &out); err != nil {
			t.Fatalf("%s: %v", statement, err)
		}
		text = out.text.String()
	}
	return text, report
}

func TestReportCounts(t *testing.T) {
	conn := connect(t, t.TempDir())
	_, wrote := run(t, conn, "create table t (v int) partitioned by (k int)", "set hive.exec.dynamic.partition.mode=nonstrict",
		"insert into t partition (k) values (10, 1), (20, 2), (30, 2)")
	if wrote.RowsWritten != 3 || wrote.FilesWritten != 2 || wrote.PartitionsWritten != 2 || wrote.Fetched {
		t.Errorf("the insert reports %+v", wrote)
	}
	_, read := run(t, conn, "select v from t where k = 2")
	if !read.Fetched || read.RowsFetched != 2 || read.PartitionsRead != 1 || read.BytesRead != int64(len("20\n30\n")) {
		t.Errorf("the query reports %+v", read)
	}
}

// whileReading calls meanwhile when a query on table holds its lock.
func whileReading(t *testing.T, home, table string, meanwhile func()) {
	t.Helper()
	if _, err := connect(t, home).Execute(t.Context(), "select * from "+table, &recorder{onRows: meanwhile}); err != nil {
		t.Fatal(err)
	}
}

func awaitWaiting(conn *driver.Conn) {
	for conn.Progress().Waiting == "" {
		time.Sleep(time.Millisecond)
	}
}

func TestWaitForALockIsVisibleAndCanBeCancelled(t *testing.T) {
	home := t.TempDir()
	writer := connect(t, home)
	run(t, writer, "create table t as select 1 as v")
	whileReading(t, home, "t", func() {
		ctx, cancel := context.WithCancel(t.Context())
		var watcher sync.WaitGroup
		watcher.Go(func() { awaitWaiting(writer); cancel() })
		if _, err := writer.Execute(ctx, "drop table t", &recorder{}); !errors.Is(err, context.Canceled) {
			t.Errorf("DROP during a query: %v", err)
		}
		watcher.Wait()
	})
	if got, _ := run(t, writer, "select v from t"); got != "1\n" {
		t.Errorf("afterwards the table holds %q", got)
	}
}

func TestStatementThatStartsAgainAfterAWaitHappensOnce(t *testing.T) {
	home := t.TempDir()
	writer := connect(t, home)
	run(t, writer, "create table a (v int)", "create table b (v int)")
	var done sync.WaitGroup
	whileReading(t, home, "b", func() {
		done.Go(func() { // locks a, then has to let go of it to wait for b
			if _, err := writer.Execute(t.Context(), "from (select 7 as v) s insert into a select v insert into b select v", &recorder{}); err != nil {
				t.Error(err)
			}
		})
		awaitWaiting(writer)
	})
	done.Wait()
	if got, _ := run(t, writer, "select * from a union all select * from b"); got != "7\n7\n" {
		t.Errorf("the tables hold %q", got)
	}
}

func TestTemporaryTablesArePrivateAndGoWithTheConnection(t *testing.T) {
	home := t.TempDir()
	owner, other := connect(t, home), connect(t, home)
	run(t, owner, "create temporary table t as select 1 as v")
	if mine, theirs := owner.TableNames(""), other.TableNames(""); len(mine) != 1 || len(theirs) != 0 {
		t.Errorf("the owner sees %v, and another connection %v", mine, theirs)
	}
	if err := owner.Close(); err != nil {
		t.Fatal(err)
	}
	if got, _ := run(t, other, "dfs -ls -R /"); strings.Contains(got, "000000_0") {
		t.Errorf("its file is left:\n%s", got)
	}
}

func TestShowCreateTableRecreatesIt(t *testing.T) {
	for _, create := range []string{
		"create table t (`from` int comment 'it\\'s;\\n', s struct<`a b`:array<char(2)>>) comment 'é' partitioned by (d date comment 'day') " +
			"clustered by (`from`) sorted by (`from` desc) into 3 buckets row format delimited fields terminated by '\\002' escaped by '\\\\'",
		"create external table t (a int not null, b string default 'x', c int check (c > 0), primary key (a) disable novalidate rely) " +
			"skewed by (a, b) on ((1, 'x')) stored as parquet location '/data/t' tblproperties ('k'='\"v\"')",
		"create view t (n comment 'one', k) comment 'a view' partitioned on (k) as select 1, 'a' as k",
	} {
		timeless := func(text string) []string {
			return slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.Contains(line, "Time") })
		}
		first, second := connect(t, t.TempDir()), connect(t, t.TempDir())
		again, _ := run(t, first, create, "show create table t")
		want, _ := run(t, first, "describe formatted t")
		if got, _ := run(t, second, again, "describe formatted t"); !slices.Equal(timeless(got), timeless(want)) {
			t.Errorf("%s\nmade\n%s\nin place of\n%s", again, got, want)
		}
	}
}

func TestHistoryKeepsNoSecrets(t *testing.T) {
	home := t.TempDir()
	conn := connect(t, home)
	run(t, conn, "create table t (password string)", "insert into t (password) values ('swordfish')",
		"set hivevar:token=swordfish", "select '${token}'")
	if _, err := conn.Execute(t.Context(), "select `${token}`", &recorder{}); err == nil {
		t.Fatal("an unknown column was accepted")
	}
	listed, _ := run(t, conn, "show jobs")
	if strings.Count(listed, "SUCCEEDED") != 2 || strings.Count(listed, "FAILED") != 1 {
		t.Errorf("SHOW JOBS gives:\n%s", listed)
	}
	files, _ := filepath.Glob(filepath.Join(home, "job*"))
	if len(files) != 1 {
		t.Fatalf("the history is in %v", files)
	}
	if history, err := os.ReadFile(files[0]); err != nil || strings.Contains(string(history), "swordfish") {
		t.Errorf("the history holds the secret, or cannot be read: %v", err)
	}
}

func TestNamesForCompletion(t *testing.T) {
	conn := connect(t, t.TempDir())
	run(t, conn, "create database d", "create table d.t (v int) partitioned by (a int, b string)",
		"alter table d.t add partition (a=1, b='y') partition (a=2, b='y') partition (a=2, b='x')", "use d")
	for want, got := range map[string][]string{
		"d default": conn.DatabaseNames(),
		"t":         conn.TableNames(""),
		"v a b":     conn.ColumnNames("D", "T"),
		"a b":       conn.PartitionKeys("", "t"),
		"x y":       conn.PartitionValues("", "t", "b"),
		"a=1/ a=2/": conn.PathNames("/user/hive/warehouse/d.db/t"),
		"":          conn.ColumnNames("", "nothing"),
	} {
		if strings.Join(got, " ") != want {
			t.Errorf("got %v, want %q", got, want)
		}
	}
}

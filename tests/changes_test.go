package tests

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// changer runs statements on one home in an empty folder.
type changer struct {
	*sandbox
	t *testing.T
}

func newChanger(t *testing.T) changer { return changer{newSandbox(t, t.TempDir()), t} }

func (c changer) try(script string) outcome {
	return c.hivelite(c.t, "--home", "home", "-S", "--hiveconf", "hive.exec.dynamic.partition.mode=nonstrict", "-e", script)
}

func (c changer) must(script string) string {
	c.t.Helper()
	got := c.try(script)
	if got.status != 0 {
		c.t.Fatalf("%s\n%s", script, got.stderr)
	}
	return got.stdout
}

func TestASourceRunsOnceAndNotForExplain(t *testing.T) {
	const source = "select transform (id) using 'tee -a runs' as (id int) from one"
	for name, statement := range map[string]string{
		"where":   "delete from t where id in (" + source + ")",
		"view":    "delete from t where id in (select id from v)",
		"all":     "delete from t where id > all (" + source + ")",
		"set":     "update t set n = (" + source + ")",
		"matched": "merge into t using (select 1 as id) s on t.id = s.id when matched then update set n = (" + source + ")",
		"using":   "merge into t using v on t.id = v.id when matched then delete when not matched then insert values (v.id, 0, 0)",
		"when": "merge into t using (select 9 as id) s on t.id = s.id when not matched and s.id in (" + source + ") then insert values (1, 1, 1) " +
			"when not matched then insert values (2, 2, 2)",
	} {
		t.Run(name, func(t *testing.T) {
			c := newChanger(t)
			c.must("create table t (id int, n int) partitioned by (k int); insert into t values (1, 1, 1), (2, 2, 2);" +
				"create table one as select 1 as id; create view v as " + source + "; explain " + statement)
			runs := filepath.Join(c.dir, "runs")
			if _, err := os.Stat(runs); err == nil {
				t.Fatal("EXPLAIN ran the script")
			}
			if c.must(statement); readFile(t, runs) != "1\n" {
				t.Errorf("the script got %q", readFile(t, runs))
			}
		})
	}
}

func TestFilesWithoutAChangedRowStay(t *testing.T) {
	c := newChanger(t)
	c.must("create table t (id int) partitioned by (k int); insert into t values (1, 1), (2, 2), (3, 3)")
	folder := filepath.Join(c.dir, "home/fs/user/hive/warehouse/t")
	before, err := os.Stat(filepath.Join(folder, "k=2/000000_0"))
	if err != nil {
		t.Fatal(err)
	}
	// A statement that read this partition would fail.
	c.must("alter table t partition (k=3) set fileformat parquet")
	c.must("update t set id = 7 where k < 3 and id + rand() < 2;" +
		"merge into t using (select 7 as id union all select 2) s on t.id = s.id and t.k < 3 " +
		"when matched and s.id = 7 then update set id = 8 when not matched then insert values (0, 0)")
	if after, err := os.Stat(filepath.Join(folder, "k=2/000000_0")); err != nil || !os.SameFile(before, after) {
		t.Errorf("the file of k=2 was replaced: %v", err)
	}
	if got := c.must("select id from t where k < 3"); got != "8\n2\n" {
		t.Errorf("got %q", got)
	}
}

// The files are large enough to be read in several pieces, and to have blocks that a filter could skip.
func TestChangesFindTheirRowsInLargeFiles(t *testing.T) {
	const (
		rows   = "(select pos as id, md5(string(pos)) as s from (select posexplode(split(space(59999), ' '))) x) r"
		digest = "select count(*), sum(hash(id, s)) from "
	)
	want := newChanger(t).must(digest + "(select id, if(id >= 45000 and id % 3 = 0, 'new', s) as s from " + rows + " where id % 1000 <> 7 and id not between 20000 and 30000) q")
	for _, format := range []string{"textfile", "jsonfile", "sequencefile", "rcfile", "parquet", "orc", "avro"} {
		t.Run(format, func(t *testing.T) {
			got := newChanger(t).must(fmt.Sprintf(`create table t stored as %s as select * from %s;
				delete from t where id between 20000 and 30000; update t set s = 'new' where id >= 45000 and id %% 3 = 0;
				merge into t using (select id from t where id %% 1000 = 7) s on t.id = s.id when matched then delete; %st`, format, rows, digest))
			if got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestAStoredCheckMayKnowItsColumnByAnOlderName(t *testing.T) {
	c := newChanger(t)
	c.must("create table t (new int check (new > 0))")
	db, err := sql.Open("sqlite3", filepath.Join(c.dir, "home/metastore.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec("UPDATE tables SET constraints = replace(constraints, '(new', '(old')"); err != nil {
		t.Fatal(err)
	}
	c.must("insert into t values (1)")
	if got := c.try("insert into t values (0)"); !strings.Contains(got.stderr, "new = 0 violates") || !strings.Contains(got.stderr, "(old > 0)") {
		t.Errorf("got %q", got.stderr)
	}
}

func TestInstantsStayInstants(t *testing.T) {
	c := newChanger(t)
	in := func(zone, script string) string {
		c.env = append(c.env, "TZ="+zone)
		return c.must(script)
	}
	data, err := filepath.Abs("sql/data")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"hive", "spark_julian", "spark_gregorian", "instants"} {
		file := filepath.Join(data, name+".parquet")
		c.must(fmt.Sprintf("create table t_%s like file parquet 'file://%s' stored as parquet; load data local inpath '%[2]s' into table t_%[1]s", name, file))
		others := "select * from t_" + name + " where id <> 3"
		want := in("Asia/Tokyo", others)
		in("America/New_York", "delete from t_"+name+" where id = 3")
		if got := in("Asia/Tokyo", others); got != want || got == "" {
			t.Errorf("%s read in Tokyo as\n%.300s\nand after a DELETE in New York as\n%.300s", name, want, got)
		}
	}
	// The bucket of an instant is that of its reading in one zone.
	in("America/New_York", "create table b like t_instants; alter table b set tblproperties ('bucketing_version'='2');"+
		"alter table b clustered by (seen) into 16 buckets; load data local inpath '"+data+"/instants.parquet' into table b")
	if got := in("UTC", "select id from b where seen = cast('2024-11-03 06:30:00.000001' as timestamp)"); got != "2\n" {
		t.Errorf("a search in another zone found %q", got)
	}
}

package driver_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hivelite/internal/conf"
	"hivelite/internal/driver"
)

const avroSchema = `{"type":"record","name":"r","fields":[{"name":"a","type":"string"}]}`

// hostWith returns a new folder that has each of the files, with an Avro schema in it.
func hostWith(t *testing.T, files ...string) string {
	dir := t.TempDir()
	for _, name := range files {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(avroSchema), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func confined(t *testing.T, home string, mounts map[string]string, settings ...string) *driver.Conn {
	options := driver.Options{Home: home, Throwaway: true, Settings: conf.New(), Confined: true, Mounts: mounts}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		if name, ok := strings.CutPrefix(key, "hivevar:"); ok {
			options.Settings.Define(name, value)
		} else if err := options.Settings.Init(key, value); err != nil {
			t.Fatal(err)
		}
	}
	conn, err := driver.Open(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn
}

func notAllowed(t *testing.T, conn *driver.Conn, dir string, statements ...string) {
	t.Helper()
	for _, statement := range statements {
		statement = strings.ReplaceAll(statement, "DIR", dir)
		if _, err := conn.Execute(t.Context(), statement, &recorder{}); err == nil || !strings.Contains(err.Error(), "is not allowed over a connection") {
			t.Errorf("%s: %v", statement, err)
		}
	}
}

func treeOf(t *testing.T, dir string) (entries []string) {
	err := filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			entries = append(entries, path+" "+info.Mode().String())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

func TestConfinedConnectionStoresNothingThatReachesTheHost(t *testing.T) {
	home, host := t.TempDir(), hostWith(t, "a.avsc")
	owner := connect(t, home)
	run(t, owner, "create table t (a string) partitioned by (k int)", "alter table t add partition (k=1)", "create view plain as select a from t",
		"create view script as select transform (a) using 'cat' as b from t", "create database d", "create view d.wrapper as select * from default.script")
	conn := confined(t, home, nil)
	notAllowed(t, conn, host,
		"create view v as select transform (a) using 'cat' as b from t", "create view v as from t map a using /*+ x */ 'c' 'at' as b",
		"create view v as with c as (from t reduce a using 'cat' as b) select 1", "create or replace view plain as select transform (a) using 'cat' as b from t",
		"alter view plain as select transform (a) using 'cat' as b from t", "alter view script rename to v",
		"create view v as select * from t where a in (select b from script)",
		"create view v as select * from script", "create view v as select * from `d.wrapper`", "create view v as select * from D . Wrapper",
		"create view v as select in_file(a, 'DIR/a.avsc') from t", "create view v as with c as (select `IN_FILE`('a', 'DIR/a.avsc')) select 1",
		"create view v as select * from t ('avro.' 'schema.\\u0075rl' == 'file://DIR/a.avsc')", "create view v as select * from t ('avro.schema.url' = 'DIR/a.avsc')",
		"create table u (a boolean default in_file('a', 'DIR/a.avsc'))", "create table u (a string check (in_file(a, 'DIR/a.avsc')) disable)",
		"alter table t add constraint c check (in_file(a, 'DIR/a.avsc')) disable novalidate",
		"create table u (a string) tblproperties ('avro.schema.url'='file://DIR/a.avsc')", "alter table t set tblproperties ('avro.schema.url'='file://DIR/a.avsc')",
		"alter table t set serdeproperties ('avro.schema.url'='file://DIR/a.avsc')", "alter table t partition (k=1) set serdeproperties ('avro.schema.url'='file://DIR/a.avsc')",
		"create table u (a string) row format serde 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' with serdeproperties ('Path'='DIR') tblproperties ('spark.sql.sources.provider'='csv')",
	)
	run(t, conn, "alter view script set tblproperties ('a'='b')", "create view v as select 'using ''x'' in_file(' as transform, a from plain join t using (a)",
		"create view named as select count(*) as script from t script", "create table checked (script int check (script > 0))",
		"create table u (a string default 'x')", "alter table u set tblproperties ('avro.schema.url'='"+host+"/a.avsc')")
	// Without a scheme, the path would be the host's for an owner with fs.defaultFS=file:///.
	if got, _ := run(t, owner, "show tblproperties u ('avro.schema.url')"); !strings.Contains(got, "hdfs://"+host) {
		t.Errorf("the schema's path is stored as %q", got)
	}
}

func TestConfinedConnectionReachesOnlyTheTablesOnTheHost(t *testing.T) {
	home, host := t.TempDir(), hostWith(t, "private/a", "side/.hidden", "side/a")
	run(t, connect(t, home), "create database far location 'file://"+host+"'", "create table far.t (a string) partitioned by (k int)",
		"alter table far.t add partition (k=1) location 'file://"+host+"/side'")
	conn, before := confined(t, home, nil), treeOf(t, host)
	run(t, conn, "create table near (a string) partitioned by (k int)", "create temporary table brief (a string) location '/user/hive/warehouse/brief'")
	notAllowed(t, conn, host,
		"create external table far.private (a string)", "create table far.fresh (a string)", "create table far.fresh as select 1", "create table far.private like near",
		"alter table near rename to far.fresh", "alter table brief rename to far.fresh", "alter table far.t rename to far.fresh", "alter table far.t rename to fresh",
		"alter table far.t add partition (k=2) location '../private'", "alter table far.t add partition (k=2) location 'under'",
		"alter table far.t partition (k=1) set location '../private'", "alter table near exchange partition (k=1) with table far.t",
		"dfs -chmod 777 /user/hive/warehouse/near", "dfs -chmod -R 777 /",
	)
	if after := treeOf(t, host); !slices.Equal(before, after) {
		t.Errorf("the host had %q, and has %q", before, after)
	}
	got, _ := run(t, conn, "insert into far.t partition (k=2) values ('x')", "alter table far.t add columns (b int) cascade", "create view far.v as select * from far.t",
		"alter table far.t partition (k=2) rename to partition (k=3)", "select k from far.v order by k")
	if got != "1\n3\n" {
		t.Errorf("the table on the host has %q", got)
	}
	run(t, conn, "drop database far cascade")
	if _, err := os.Stat(host + "/private/a"); err != nil {
		t.Error(err)
	}
}

func TestConfinedConnectionMakesOnlyNewFoldersInAWarehouseOnTheHost(t *testing.T) {
	host := hostWith(t, "private/a")
	conn := confined(t, t.TempDir(), nil, "hive.metastore.warehouse.dir=file://"+host)
	if got, _ := run(t, conn, "create database d", "create table t partitioned by (k) as select 7 as a, 1 as k", "alter table t rename to d.t", "select a from d.t"); got != "7\n" {
		t.Errorf("got %q", got)
	}
	notAllowed(t, conn, host, "create external table private (a string)", "dfs -ls file://DIR")
}

func TestConfinedConnectionDoesNotReachTheHomeThroughAMount(t *testing.T) {
	host := hostWith(t, "data/a")
	conn := confined(t, host+"/in/home", map[string]string{"gs://all": host})
	run(t, conn, "dfs -ls -R gs://all/data", "create external table t (a string) location 'gs://all/data'", "select * from t", "dfs -ls gs://all")
	if err := os.Symlink("in/home", host+"/link"); err != nil {
		t.Fatal(err)
	}
	notAllowed(t, conn, host, "dfs -cat gs://all/in/home/metastore.db", "dfs -cat gs://all/link/metastore.db", "dfs -touchz gs://all/in/home/.hiverc", "dfs -mv gs://all/in gs://all/out",
		"create external table u (a string) location 'gs://all/in/home'", "create external table u (a string) location 'gs://all'",
		"alter database default set location 'gs://all/in/home'", "dfs -ls -R gs://all", "dfs -du gs://all")
}

func TestConfinedConnectionTakesNoLinkOutOfAMount(t *testing.T) {
	home, host, shared := t.TempDir(), hostWith(t, "private/a"), hostWith(t, "private/a", "t/k=1/a", "t/k=2/a")
	if err := os.Symlink("../../private/a", shared+"/t/k=1/link"); err != nil {
		t.Fatal(err)
	}
	run(t, connect(t, home), "create table far (a string) partitioned by (k int) location 'file://"+host+"/t'")
	conn := confined(t, home, map[string]string{"gs://shared": shared}, "fs.defaultFS=file:///")
	run(t, conn, "create table near (a string) partitioned by (k int) location 'gs://shared/t'", "msck repair table near",
		"load data inpath 'gs://shared/t/k=2/a' into table far partition (k=2)")
	notAllowed(t, conn, host, "alter table far exchange partition (k=1) with table near", "load data inpath 'gs://shared/t/k=1/link' into table far partition (k=1)")
}

func TestConfinedConnectionSeesNoSecrets(t *testing.T) {
	hidden := []string{"my.password", "fs.s3n.awsAccessKeyId", "api_token", "listed.one", "hivevar:secret"}
	settings := []string{"hive.conf.hidden.list=other, listed.", "plain=open", "indirect=${hiveconf:my.password}",
		"hivelite.spark.url=jdbc:hive2://localhost;password=hunter2", "store=s3a://me:hunter2@bucket"}
	for _, name := range hidden {
		settings = append(settings, name+"=hunter2")
	}
	conn := confined(t, t.TempDir(), nil, settings...)
	notAllowed(t, conn, "", "select '${hiveconf:my.password}'", "select '${metaconf:api_token}'", "select '${secret}'", "select '${hivevar:secret}'", "set a=${hiveconf:listed.one}",
		"select '${hiveconf:indirect}'", "select '${hiveconf:hivelite.spark.url}'", "dfs -ls /${hiveconf:store}")
	for _, name := range append(hidden, "", "-v", "store", "hivelite.spark.url") {
		if got, _ := run(t, conn, "reset -d hive.conf.hidden.list", "set "+name); strings.Contains(got, "hunter2") || strings.Contains(got, "\x00") {
			t.Errorf("set %s shows %q", name, got)
		}
	}
	if got, _ := run(t, conn, "set my.password=mine", "select '${hiveconf:my.password} ${hiveconf:plain}'"); got != "mine open\n" {
		t.Errorf("got %q", got)
	}
}

package driver_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hivelite/internal/conf"
	"hivelite/internal/driver"
)

func TestConfinedConnectionStaysInTheHomeAndTheMounts(t *testing.T) {
	home, shared, private := t.TempDir(), t.TempDir(), t.TempDir()
	for _, dir := range []string{shared, private} {
		if err := os.WriteFile(filepath.Join(dir, "a.txt"), []byte("1\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	run(t, connect(t, home), "create external table outside (v int) partitioned by (k int) location 'file://"+private+"/table'")
	conn, err := driver.Open(driver.Options{
		Home: home, Throwaway: true, Settings: conf.New(), Confined: true, Mounts: map[string]string{"gs://shared": shared},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if got, _ := run(t, conn, "create external table t (v int) location 'gs://shared'", "add jar x.jar", "select * from t"); got != "1\n" {
		t.Errorf("the mount gives %q", got)
	}
	if got, _ := run(t, conn, "set -v"); strings.Contains(got, "env:") || strings.Contains(got, "system:") {
		t.Errorf("set -v shows the host:\n%s", got)
	}
	for _, statement := range []string{
		"load data local inpath 'DIR/a.txt' into table t", "load data inpath 'file://DIR/a.txt' into table t",
		"create external table u (v int) location 'file://DIR'", "create database d location 'file://DIR'",
		"alter table t set location 'file://DIR'", "alter table outside add partition (k=1) location '..'",
		"create table u like file parquet 'file://DIR/a.txt'",
		"create table u stored as avro tblproperties ('avro.schema.url'='file://DIR/a.txt')",
		"insert overwrite local directory 'DIR/out' select 1", "insert overwrite directory 'file://DIR/out' select 1",
		"dfs -cat file://DIR/a.txt", "dfs -put DIR/a.txt /", "dfs -get gs://shared/a.txt DIR/b.txt",
		"select transform(1) using 'cat' as v", "add file DIR/a.txt", "select in_file('a', 'DIR/a.txt')", "list files",
		"select '${env:HOME}'", "select '${system:user.dir}'", "set env:HOME", "set system:a=b",
		"set fs.default.name=file:///", "set hiveconf:hive.metastore.warehouse.dir=file://DIR", "reset -d hivelite.memory.limit",
	} {
		statement = strings.ReplaceAll(statement, "DIR", private)
		if _, err := conn.Execute(t.Context(), statement, &recorder{}); err == nil || !strings.Contains(err.Error(), "is not allowed over a connection") {
			t.Errorf("%s: %v", statement, err)
		}
	}
}

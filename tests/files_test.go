package tests

import (
	"strings"
	"testing"
)

// shellCase is a script for bash, which runs in an empty folder $D, and what it must print. In it, h runs
// statements, and `fails TEXT COMMAND...` prints nothing only if the command fails with TEXT in its message.
// `after COMMAND` gives a TRANSFORM that passes its rows on and then runs the command.
type shellCase struct{ name, script, want string }

func runShellCases(t *testing.T, cases []shellCase) {
	const prelude = `D=$PWD; set -o pipefail
		h() { hivelite -S --hiveconf hive.exec.dynamic.partition.mode=nonstrict "${@:2}" -e "$1"; }
		fails() { if said=$("${@:2}" 2>&1) || [[ $said != *"$1"* ]]; then echo "wanted $1, got $said"; fi; }
		after() { echo "cat; $1" >script; echo "sh $D/script"; }
		numbers() { echo "(select posexplode(split(space($1 - 1), ' '))) numbers"; }
		`
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			got := newSandbox(t, t.TempDir()).run(t, "bash", "-c", prelude+c.script)
			if printed := strings.Join(strings.Fields(got.stdout), " "); printed != c.want {
				t.Errorf("printed %q, want %q\n%s", printed, c.want, got.stderr)
			}
		})
	}
}

func TestFilesOfOthersSurvive(t *testing.T) {
	const (
		theirs = `mkdir -p mine/p=1; echo 1 >mine/p=1/a; echo notes >mine/p=1/_README; `
		left   = `; cat $(find mine -name a) $(find mine -name _README)`
	)
	runShellCases(t, []shellCase{
		{"rename partition", theirs + `h "create table t (v int) partitioned by (p int); alter table t add partition (p=1) location 'file://$D/mine/p=1';
			alter table t partition (p=1) rename to partition (p=2); select * from t; drop table t"` + left, "1 2 1 notes"},
		{"exchange", theirs + `h "create external table e (v int) partitioned by (p int) location 'file://$D/mine'; alter table e add partition (p=1);
			create table t (v int) partitioned by (p int); alter table t exchange partition (p=1) with table e; select * from t; drop table t;
			alter table e add partition (p=1); select count(*) from e"` + left, "1 1 0 1 notes"},
		{"rename into the home", theirs + `h "create database d location 'file://$D'; create table d.mine (v int);
			alter table d.mine rename to default.t; select * from t; drop table t"` + left, "1 1 notes"},
		{"our own follow a rename", `h "create database d location 'file://$D/d'; create table d.a as select 1; alter table d.a rename to d.b; drop database d cascade"; ls`, ""},
		{"a checksum", `mkdir t; echo 1 >t/a; echo sum >t/.a.crc; h "create table t (v int) location 'file://$D/t'; truncate table t"; cat t/.hivelite-replaced-*/.a.crc`, "sum"},
		{"a link to the folder", `mkdir real; ln -s real link; h "create table m (v int) location 'file://$D/real/m'; insert into m values (1);
			create external table e (v int) location 'file://$D/link/m'; drop table m; select * from e"`, "1"},
		{"a link into the home", `h "create table m as select 1"; ln -s $HIVELITE_HOME/fs/user/hive/warehouse/m link
			h "create external table e (v int) location 'file://$D/link'; drop table m; select * from e"`, "1"},
		{"a link in the home", `h "create table m as select 1"; ln -s user/hive/warehouse $HIVELITE_HOME/fs/link
			h "create external table e (v int) location '/link/m'"; fails "cannot be moved" h "alter table m rename to n"; h "drop table m; select * from e"`, "1"},
		{"a partition that is a link", `mkdir e; h "create table m location 'file://$D/m' as select 1"; ln -s ../m e/p=1
			h "create external table e (v int) partitioned by (p int) location 'file://$D/e'; alter table e add partition (p=1); drop table m; select v from e"`, "1"},
		{"a mount that is not given", `h "create table m location 'file://$D/b/m' as select 1; create external table e (v int) location 'gs://b/m'" --mount gs://b=b
			h "drop table m"; cat b/m/*`, "1"},
		{"nested behind a link", `ln -s o link; h "create table o location 'file://$D/o' as select 1 v; create external table i (v int) location 'file://$D/link/in';
			insert into i values (2); truncate table o; insert overwrite table o values (3); select * from i"`, "2"},
		{"nested further down", `echo 1 >old; h "create table o (v int) location '/o'; create external table i (v int) location '/o/a/i'; insert into i values (2);
			dfs -put old /o/a; truncate table o; dfs -ls -R -C /o"`, "/o/a /o/a/i /o/a/i/000000_0"},
		{"a partition that points at another", `h "create table t (v int) partitioned by (p string); insert into t partition (p='a') values (1);
			alter table t add partition (p='last') location 'p=a'"; fails "another partition" h "truncate table t partition (p='last')"
			fails "another partition" h "insert overwrite table t partition (p) select * from t"
			h "insert overwrite table t partition (p='a') values (2); select * from t; truncate table t; select count(*) from t"`, "2 a 2 last 0"},
		{"a partition that points at another through a link", `ln -s t link; h "create table t (v int) partitioned by (p int) location 'file://$D/t';
			insert into t partition (p=1) values (1); alter table t add partition (p=2) location 'file://$D/link/p=1'"
			fails "another partition" h "truncate table t partition (p=2)"; h "select * from t"`, "1 1 1 2"},
		{"two partitions in the table's own folder", `h "create table t (v int) partitioned by (p int) location '/t';
			alter table t add partition (p=1) location '/t' partition (p=2) location '/t'; insert into t partition (p=1) values (1)"
			fails "another partition" h "insert overwrite table t partition (p=2) values (2)"; h "select * from t"`, "1 1 1 2"},
		{"an external partition that was renamed", `h "create external table e (v int) partitioned by (p string); insert into e partition (p='now') values (1);
			alter table e partition (p='now') rename to partition (p='old')"
			for statement in "insert overwrite table e partition (p='now') values (2)" "insert into e partition (p) values (2, 'now')" "alter table e add partition (p='now')"; do
				fails "rows of another partition" h "$statement"
			done; h "alter table e add partition (p='now') location 'new'; insert overwrite table e partition (p='now') values (2); select * from e"`, "2 now 1 old"},
		{"an external table that was renamed", `h "create external table e (v int); insert into e values (1); alter table e rename to old"
			fails "rows of table default.old" h "create external table e (v int)"; fails "rows of table default.old" h "create table e (v int)"
			h "select * from old; drop table old; create external table e (v int); select * from e"`, "1 1"},
		{"a copy of a table's definition", `h "create table t (v int) partitioned by (p int); insert into t partition (p=1) values (1)"
			h "$(h "show create table t" | sed '1s/.t.(/copy(/'); alter table copy add partition (p=1)"
			fails "belongs to the table default.t" h "truncate table copy"; fails "belongs to" h "insert overwrite table copy partition (p) values (2, 1)"
			h "select v from t; insert overwrite table t partition (p=1) values (3); select v from copy; drop table t; truncate table copy; select count(*) from copy"`, "1 3 0"},
		{"a folder that another table awaits", `h "create external table e (v int) location '/user/hive/warehouse/t'; create table t as select 1; select * from e"`, "1"},
		{"a temporary table", `h "create table m location '/m' as select 1; create temporary external table e (v int) location '/m'; drop table m; select * from e;
			create temporary table own location '/own' as select 1; drop table own"; ls $HIVELITE_HOME/fs`, "1 m"},
		{"an external table of the same database", `mkdir real; ln -s real link; h "create database d; create table d.m location 'file://$D/real/m' as select 1;
			create external table d.e (v int) location 'file://$D/link/m'; drop database d cascade"; cat real/m/*`, "1"},
		{"a table's folder named as a partition", `h "create table t (v int) partitioned by (m int) location 'file://$D/y=1'; insert into t partition (m=1) values (1);
			alter table t drop partition (m=1)"; ls`, "y=1"},
		{"keys that begin with _", "h 'create database d; create external table d.e (v int) partitioned by (`_a` int, `_b` int); insert into d.e partition (`_a`, `_b`) values (1, 2, 3);" +
			"drop table d.e; drop database d; create external table f (v int) partitioned by (`_a` int, `_b` int) location \"/user/hive/warehouse/d.db/e\";" +
			"msck repair table f' >/dev/null; h 'show partitions f; select * from f'", "_a=2/_b=3 1 2 3"},
		{"a copy of the home", `h "create table t location 'file://$D/t' as select 1 v"; cp -a $HIVELITE_HOME copy
			h "insert into t values (2); drop table t" --home copy; cat t/*; h "drop table t"; ls`, "1 copy"},
		{"a home that was moved", `h "create table t location 'file://$D/t' as select 1"; mv $HIVELITE_HOME moved; h "drop table t" --home moved; ls`, "moved"},
	})
}

func TestFoldersThatHaveGone(t *testing.T) {
	const (
		table = `mkdir e; echo 5 >e/a; h "create external table e (v int) location 'file://$D/e'"; `
		parts = `h "create table p (v int) partitioned by (k int) location 'file://$D/p'; insert into p partition (k) values (1, 1), (2, 2)"; `
	)
	runShellCases(t, []shellCase{
		{"a table", table + `mv e away; fails "has gone" h "select * from e"; h "describe formatted e" >/dev/null && h "insert into e values (6); select * from e"`, "6"},
		{"a partition", parts + `rm -r p/k=1; fails "has gone" h "select count(*) from p"; fails "has gone" h "alter table p partition (k=1) rename to partition (k=3)"
			h "select v from p where k = 2; truncate table p partition (k=1); select v from p"`, "2 2"},
		{"discovered partitions", `h "create external table p (v int) partitioned by (k int) location 'file://$D/p' tblproperties ('discover.partitions'='true')"
			rmdir p; fails "has gone" h "select * from p"; fails "has gone" h "msck repair table p"; h "insert into p partition (k=1) values (1); select v from p"`, "1"},
		{"by dfs", table + parts + `h "dfs -mv file://$D/e file://$D/f; dfs -rm -r file://$D/p"; h "select count(*) from e; insert into p partition (k=1) values (3); select v from p"
			rm -r p/k=1; fails "has gone" h "select * from p"`, "0 3"},
		{"by dfs, and then by another", table + `h "dfs -rm -r file://$D/e"; mkdir e; h "select count(*) from e"; rmdir e; fails "has gone" h "select * from e"`, "0"},
		{"new", `h "create external table e (v int) location 'file://$D/new/e'; select count(*) from e"`, "0"},
		{"a database in a mount", `fails "which is mounted as" h "create database d location 'gs://b/d'; create external table d.a (v int); select * from d.a" --mount gs://b=typo; ls`, ""},
		{"dfs into a mount", `echo 1 >f; n=0; for write in "-put f gs://b/a/" "-put f gs://b/a" "-appendToFile f gs://b/a/f" "-mkdir gs://b/x" "-touchz gs://b/a/f"; do n=$((n + 1))
			h "create external table a (v int) location 'gs://b/a'; dfs $write; select count(*) from a" --temp --mount gs://b=m$n; done`, "1 1 1 0 0"},
		{"dfs after another write to a mount", `echo 1 >f; h "create external table a (v int) location 'gs://b/a'; insert overwrite directory 'gs://b/out' select 2;
			dfs -put f gs://b/a; select * from a" --mount gs://b=m; ls m/a`, "1 f"},
		{"a mount", `m() { h "$1" --mount gs://b=typo; }; m "create external table a (v int) location 'gs://b/a'; create external table b (v int) location 'gs://b/b'"
			fails "which is mounted as" m "select * from a"; m "insert into a values (1); select * from a; select count(*) from b"`, "1 0"},
	})
}

func TestFilesThatChange(t *testing.T) {
	// The script of a TRANSFORM runs while its statement does.
	meddle := func(format, command string) string {
		return `h "create external table e (v int) stored as ` + format + ` location 'file://$D/e'; insert into e values (11)"; f=$D/e/000000_0
			fails "while the statement ran" h "insert overwrite table e select transform (v) using '$(after "` + command + `")' as (v int) from e"; `
	}
	var cases []shellCase
	for _, format := range []string{"textfile", "parquet", "orc", "avro", "sequencefile", "rcfile"} {
		for name, command := range map[string]string{
			"truncated": ": >$f", "appended to": "echo 2 >>$f", "replaced": "cp -p $f $D/new; mv $D/new $f", "removed": "rm $f",
			"rewritten with its old time": "cp -p $f $D/old; sleep 0.02; cp -p $D/old $f",
		} {
			cases = append(cases, shellCase{format + " " + name, meddle(format, command), ""})
		}
	}
	runShellCases(t, append(cases,
		shellCase{"one appears", meddle("textfile", "echo 12 >$D/e/new") + `h "select * from e"`, "11 12"},
		shellCase{"one appears in the home", `h "create table t as select 1 v"
			fails appeared h "insert overwrite table t select transform (v) using '$(after "echo 2 >$HIVELITE_HOME/fs/user/hive/warehouse/t/new")' as (v int) from t"; h "select * from t"`, "1 2"},
		shellCase{"under a query", `mkdir e; echo 1 >e/a; h "create external table e (v int) location 'file://$D/e'"
			fails changed h "select transform (v) using '$(after "echo 2 >>$D/e/a")' from e"
			h "select transform (v) using '$(after "chmod 600 $D/e/a; echo 3 >$D/e/b")' as v from e"`, "1 2"},
	))
}

func TestNoPlainFileAmongACIDFolders(t *testing.T) {
	runShellCases(t, []shellCase{{"any statement", `mkdir -p a/delta_0000001_0000001; touch a/delta_0000001_0000001/bucket_00000; echo 1 >rows
		h "dfs -put a /a; create external table a (v int) location '/a'; create table p (v int) partitioned by (k int); alter table p add partition (k=1) location '/a'"
		for statement in "insert into a values (1)" "insert overwrite table a values (1)" "insert into p partition (k) values (1, 1)" \
			"load data local inpath 'rows' into table a" "load data inpath 'file://$D/rows' overwrite into table a" "insert overwrite directory '/a' select 1"; do
			fails ACID h "$statement"
		done; ls $HIVELITE_HOME/fs/a; cat rows`, "delta_0000001_0000001 1"}})
}

func TestPipesHoldNoLocks(t *testing.T) {
	const table = `h "create table t as select pos from $(numbers 400000)"; `
	runShellCases(t, []shellCase{
		{"load", table + `h "select * from t" | h "load data local inpath '/dev/stdin' into table t"; h "select count(*) from t"`, "800000"},
		{"a named pipe", table + `mkfifo p; h "load data local inpath 'p' overwrite into table t" & { h "select 1 from t limit 2"; } >p; wait; h "select * from t"`, "1 1"},
		{"append", `h "dfs -touchz /f"; { seq 100000; echo first | hivelite dfs -appendToFile - /f; } | hivelite dfs -appendToFile - /f; h "dfs -cat /f" | sed -n '1p;$p'`, "first 100000"},
		{"a reader that writes", table + `h "select * from t" | { read -r first; h "insert overwrite table t values (7)"; cmp - <(seq 399999); } && h "select * from t"`, "7"},
	})
}

func TestSurroundings(t *testing.T) {
	runShellCases(t, []shellCase{
		{"the default warehouse", `h "create table t as select 1; create database d; dfs -cat /user/hive/warehouse/t/*" --hiveconf fs.defaultFS=file:///
			ls $HIVELITE_HOME/fs/user/hive/warehouse`, "1 d.db t"},
		{"a private home", `umask 022; unset HIVELITE_HOME; h "create table t (v int)"; ls -ld ~/.hivelite | cut -c1-10`, "drwx------"},
		{"few open files", `ulimit -n 64; h "set hivelite.threads=64; create table t (v int) partitioned by (p int) clustered by (v) sorted by (v) into 4 buckets;
			insert into t partition (p) select pos, pos % 91 from $(numbers 200000); create table b (v int) clustered by (v) into 200 buckets stored as orc;
			set hivelite.test.force.spill=true; insert into b select v from t; select count(*) from b x join b y on x.v = y.v; select count(distinct v) from t"`, "200000 200000"},
		{"a byte order mark in the first value", `for compress in false true; do
			h "set hive.exec.compress.output=$compress; create temporary table t as select decode(unhex('EFBBBF61'), 'UTF-8') s; select hex(s) from t"; done`, "EFBBBF61 EFBBBF61"},
	})
}

package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// joined returns what format gives for 0 up to n, with separators.
func joined(n int, format, separator string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(parts, separator)
}

// chain returns n statements, of which format gets the number of each and of the one before it.
func chain(n int, format string) string {
	var script strings.Builder
	for i := range n {
		fmt.Fprintf(&script, format, i+1, i)
	}
	return script.String()
}

func runScript(t *testing.T, script string) outcome {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "script.hql"), []byte(script), 0o644); err != nil {
		t.Fatal(err)
	}
	return newSandbox(t, dir).hivelite(t, "--temp", "-S", "-f", "script.hql")
}

// Each script goes just past one of the limits in docs/limits.md.
func TestInputPastALimitIsRefused(t *testing.T) {
	repeat := strings.Repeat
	for name, test := range map[string]struct{ script, message string }{
		"statement size":  {"select '" + repeat("x", 64<<20) + "'", "64 MB"},
		"words":           {"select 1 in (" + repeat("1,", 2_500_000) + "1)", "5000000"},
		"parentheses":     {"select " + repeat("(", 1001) + "1" + repeat(")", 1001), "1000"},
		"subqueries":      {"select * from " + repeat("(select * from ", 501) + "t" + repeat(") q", 501), "1000"},
		"types":           {"create table t (c " + repeat("array<", 1001) + "int" + repeat(">", 1001) + ")", "1000"},
		"operator chain":  {"select 1" + repeat("+1", 10_001), "10000"},
		"views":           {"create view v0 as select 1 as a;" + chain(102, "create view v%d as select a from v%d;"), "100 deep"},
		"macros":          {"create temporary macro m0(x int) x;" + chain(15, "create temporary macro m%d(x int) m%d(x) + m%[2]d(x);"), "20000 times"},
		"cube":            {"select 1 from (select 1 as a) t group by cube (" + joined(17, "a + %d", ",") + ")", "16 keys"},
		"grouping keys":   {"select 1 from (select 1 as a) t group by rollup (" + joined(63, "a + %d", ",") + ")", "62 keys"},
		"variables":       {"set hive.variable.substitute=false; set a=${hiveconf:a}x; set hive.variable.substitute=true; select '${hiveconf:a}'", "40"},
		"source":          {"source script.hql", "32"},
		"table name":      {"create table " + repeat("t", 129) + " (a int)", "128"},
		"buckets":         {"create table t (a int) clustered by (a) into 100001 buckets", "100000"},
		"partition name":  {"create table t (a int) partitioned by (k string); insert into t partition (k='" + repeat("x", 254) + "') values (1)", "255"},
		"glob":            {"dfs -ls /" + repeat("{a,b}", 14), "10000"},
		"regex groups":    {"select 'a' rlike '" + repeat("(", 201) + "a" + repeat(")", 201) + "'", "200"},
		"JSON":            {"select get_json_object('" + repeat(`{"a":`, 1001) + "1" + repeat("}", 1001) + "', '$.a')", "1000"},
		"repeated string": {"select length(repeat('x', 268435457))", "256 MB"},
		"line":            {"create table l as select repeat('x', 134217731) as s; select length(s) from l", "128 MB"},
		"printf":          {"select printf('%100001d', 1)", "100000"},
	} {
		t.Run(name, func(t *testing.T) {
			o := runScript(t, test.script)
			report := strings.ReplaceAll(o.stderr, ",000", "000")
			if o.status == 0 || !strings.Contains(report, test.message) || strings.Contains(report, "Internal") {
				t.Errorf("status %d, and the report does not name %q:\n%.500s", o.status, test.message, o.stderr)
			}
		})
	}
}

func TestLargeStatementsRun(t *testing.T) {
	const table = "create table t (a int); insert into t values (1), (-2);"
	for name, test := range map[string]struct{ script, want string }{
		"IN list":   {table + "select count(*) from t where a in (" + joined(100_000, "%d", ",") + ")", "1"},
		"VALUES":    {table + "insert into t values " + joined(100_000, "(%d)", ",") + "; select count(*), max(a) from t", "100002\t99999"},
		"UNION ALL": {table + "select count(*), max(a) from (" + joined(1000, "select a + %d as a from t", " union all ") + ") u", "2000\t1000"},
		"columns": {"create table w (" + joined(5000, "c%d int", ",") + ") stored as parquet; insert into w values (" + joined(5000, "%d", ",") +
			"); select c7, c4999 from (select distinct * from w) d", "7\t4999"},
		"line": {"create table l as select repeat('x', 100000000) as s; select length(s) from l", "100000000"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := succeeded(t, name, runScript(t, test.script)); got != test.want+"\n" {
				t.Errorf("printed %.200q, want %q", got, test.want)
			}
		})
	}
}

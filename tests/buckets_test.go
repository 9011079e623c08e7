package tests

import (
	"fmt"
	"strings"
	"testing"
)

// awkwardKeys has, for each type, values that some format might not give back as they were.
func awkwardKeys() map[string]string {
	texts := `'', ' ', 'a ', ' a', '\\N', 'NULL', 'null', 'é', 'a\\b', '"', decode(unhex('EFBBBF61'), 'UTF-8'), cast(unhex('FF61') as string), 'abcdefghijk'`
	return map[string]string{
		"boolean":       "true, false",
		"int":           "0, -1, 7, -2147483648",
		"decimal(12,3)": "'0', '-1.5', '0.001', '100'",
		"float":         "'0', '-0.0', 'NaN', 'Infinity', '0.1', '1e-45'",
		"double":        "'0', '-0.0', 'NaN', '-Infinity', '0.1', '4.9e-324'",
		"string":        texts, "varchar(2)": texts, "varchar(8)": texts, "char(4)": texts,
		"binary": `'', '\\N', 'abcd', 'a'`,
		"date":   "'0001-01-01', '1582-10-10', '1500-03-01', '1969-12-31', '9999-12-31'",
		"timestamp": "'0001-01-01 00:00:00', '1582-10-10 01:02:03', '1969-12-31 23:59:59.5', '1960-01-01 00:00:00.0015', " +
			"'2024-03-10 02:30:00', '2024-11-03 01:30:00', '2024-01-01 00:00:00.123456789', '9999-12-31 23:59:59'",
	}
}

// sampledRows returns a query for the count of the rows that the samples of a table's seven buckets find.
func sampledRows(table string) string {
	var samples []string
	for bucket := range 7 {
		samples = append(samples, fmt.Sprintf("select 1 x from %s tablesample (bucket %d out of 7)", table, bucket+1))
	}
	return "select count(*) n from (" + strings.Join(samples, " union all ") + ") s"
}

// A sample by bucket skips the files that are trusted to hold other buckets, so a row that reads back with
// another hash than it was placed by is in no sample.
func TestEveryRowIsInTheBucketThatItReadsBackFor(t *testing.T) {
	const serDe = "row format serde 'org.apache.hadoop.hive.serde2."
	for _, format := range []string{
		"stored as textfile", "row format delimited null defined as ''", "row format delimited null defined as '0'",
		`row format delimited fields terminated by ',' escaped by '\\'`, `row format delimited fields terminated by ',' escaped by '\\' null defined as ''`,
		"stored as sequencefile", "stored as jsonfile", serDe + "OpenCSVSerde'", serDe + "columnar.ColumnarSerDe' stored as rcfile",
		"stored as rcfile", "stored as orc", "stored as parquet", "stored as avro",
	} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			var write, read strings.Builder
			tables, storable := 0, "true"
			if format == "stored as rcfile" { // it refuses some empty values, and skipped times
				storable = "k is null or not string(k) rlike '^ *$|^1582|^2024-03|^1500|^0001'"
			}
			for kind, values := range awkwardKeys() {
				for _, version := range []string{"1", "2"} {
					table := fmt.Sprint("t", tables)
					tables++
					fmt.Fprintf(&write, "create temporary table k%s as select cast(v as %s) k from (select explode(array(%s, null)) v) x;", table, kind, values)
					fmt.Fprintf(&write, "create table %s (k %s, n int) clustered by (k) into 7 buckets %s tblproperties ('bucketing_version'='%s');", table, kind, format, version)
					fmt.Fprintf(&write, "insert into %s select k, 1 from k%[1]s where %[2]s;\n", table, storable)
					fmt.Fprintf(&read, "select '%s, version %s', a.n, b.n from (%s) a, (select count(*) n from %s) b where a.n != b.n or b.n = 0;\n", kind, version, sampledRows(table), table)
				}
			}
			s := newSandbox(t, t.TempDir())
			s.env = append(s.env, "TZ=America/New_York")
			s.answer(t, write.String())
			for _, zone := range []string{"America/New_York", "Asia/Tokyo"} {
				s.env = append(s.env, "TZ="+zone)
				if got := s.answer(t, read.String()); got != "" {
					t.Errorf("in %s, rows in samples and in all:\n%s", zone, got)
				}
			}
		})
	}
}

func TestBucketsAreTrustedWhileRowsReadAsTheyWereWritten(t *testing.T) {
	const fill = " insert into t values (1, 'a'), (2, 'b'), (3, 'c'), (4, 'd');"
	byNumber := "create table t (n int, s string) clustered by (n) into 7 buckets"
	for _, c := range []struct {
		name, script string
		trusted      bool
	}{
		{"text", byNumber + ";" + fill, true},
		{"a note and a column", byNumber + ";" + fill + "alter table t set tblproperties ('note'='x'); alter table t add columns (w int)", true},
		{"lossy Parquet", "set hivelite.lossy.writes=true;" + byNumber + " stored as parquet;" + fill, true},
		{"lossy text", "set hivelite.lossy.writes=true;" + byNumber + `; insert into t values (1, 'a\n2'), (3, 'c\n5')`, false},
		{"another NULL", byNumber + ";" + fill + "alter table t set tblproperties ('serialization.null.format'='2')", false},
		{"another separator", byNumber + ";" + fill + "alter table t set tblproperties ('field.delim'='|')", false},
		{"columns swapped", "create table t (n int, s int) clustered by (n) into 7 buckets; insert into t values (1, 5), (2, 6); alter table t change n n int after s", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			s := newSandbox(t, t.TempDir())
			s.answer(t, c.script)
			if sampled, all := s.answer(t, sampledRows("t")), s.answer(t, "select count(*) from t"); sampled != all {
				t.Errorf("the samples have %s of %s rows", sampled, all)
			}
			if plan := s.answer(t, "explain select * from t where n = 1"); strings.Contains(plan, "1 of 7 files") != c.trusted {
				t.Errorf("trusted should be %t, but the plan is\n%s", c.trusted, plan)
			}
		})
	}
}

// New York has no 02:30 that day, so Avro gives back 03:30, after 03:00.
func TestMergeJoinNeedsTheOrderThatReadsBack(t *testing.T) {
	s := newSandbox(t, t.TempDir())
	s.env = append(s.env, "TZ=America/New_York")
	got := s.answer(t, `create table a (k int, ts timestamp) clustered by (k) sorted by (k, ts) into 4 buckets stored as avro;
		insert into a select pos, ts from (select posexplode(split(space(39999), ' '))) x
		lateral view explode(array('2024-03-10 02:30:00', '2024-03-10 03:00:00')) y as ts;
		create table b (k int, ts timestamp) clustered by (k) sorted by (k, ts) into 4 buckets stored as orc;
		insert into b select * from a;
		select count(*) from a join b on a.k = b.k and a.ts = b.ts`)
	if got != "80000" {
		t.Errorf("got %s rows", got)
	}
}

package hms

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/apache/thrift/lib/go/thrift"
	api "github.com/beltran/gohive/hive_metastore"
)

// firstValues returns the first value of each partition.
func firstValues(partitions []*api.Partition) string {
	var values []string
	for _, partition := range partitions {
		values = append(values, partition.Values[0])
	}
	return strings.Join(values, " ")
}

func TestLikeHasOnlyTwoWildcards(t *testing.T) {
	w := newWorld(t, "create table t (v int) partitioned by (s string)",
		`alter table t add partition (s='c++') partition (s='cc') partition (s='$(x') partition (s='a\\b') partition (s='[a]|b*')`)
	for pattern, want := range map[string]string{
		"c+.*": "c++", ".*+": "c++", "c.": "cc", "$(.*": "$(x", ".*(.*": "$(x", `a\.*`: `a\b`, "[a]|b*": "[a]|b*", "c*": "", "c": "",
	} {
		partitions, err := w.client.GetPartitionsByFilter(t.Context(), "default", "t", `s like "`+pattern+`"`, -1)
		if got := firstValues(partitions); err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", pattern, got, err, want)
		}
	}
}

func TestNamesOfPartitionsGoByTheirKeys(t *testing.T) {
	w, ctx := newWorld(t, "create table t (v int) partitioned by (a int, b int)", "alter table t add partition (a=1, b=2) partition (a=2, b=1)"), t.Context()
	for _, name := range []string{"x=1/y=2", "a=1/a=2", "a=1", "a=1/b=2/c=3", "1/2", ""} {
		_, err := w.client.DropPartitionByName(ctx, "default", "t", name, true)
		throws[*api.NoSuchObjectException](t, "dropping "+name, err)
		_, err = w.client.GetPartitionByName(ctx, "default", "t", name)
		throws[*api.NoSuchObjectException](t, "getting "+name, err)
	}
	if found, err := w.client.GetPartitionsByNames(ctx, "default", "t", []string{"x=1/y=2", "b=1/a=2"}); err != nil || firstValues(found) != "2" {
		t.Errorf("found %v, %v", found, err)
	}
	_, err := w.client.DropPartitionByName(ctx, "default", "t", "B=1/a=2", true)
	w.check(err)
	_, err = w.client.AppendPartitionByName(ctx, "default", "t", "b=4/a=3")
	w.check(err)
	request := &api.DropPartitionsRequest{DbName: "default", TblName: "t", Parts: &api.RequestPartsSpec{Names: []string{"a=3/b=4", "a=9/b=9"}}}
	_, err = w.client.DropPartitionsReq(ctx, request)
	throws[*api.NoSuchObjectException](t, "dropping one that is there and one that is not", err)
	if names, err := w.client.GetPartitionNames(ctx, "default", "t", -1); err != nil || strings.Join(names, " ") != "a=1/b=2 a=3/b=4" {
		t.Errorf("left are %v, %v", names, err)
	}
}

// The files in testdata are what Hive 2.3.9 sent for the clauses beside their names.
func TestHiveDropsPartitions(t *testing.T) {
	for name, test := range map[string]struct{ clauses, dropped string }{
		"equal":       {"partition (s='north')", "north"},
		"range":       {"partition (s='x', n>1)", "x"},
		"varchar":     {"partition (vc='ab')", "__HIVE_DEFAULT_PARTITION__ north"},
		"default":     {"partition (s='__HIVE_DEFAULT_PARTITION__')", "__HIVE_DEFAULT_PARTITION__"},
		"two_clauses": {"partition (d<'2024-02-01', b!=5000000000), partition (ti=3, si<=300)", "__HIVE_DEFAULT_PARTITION__ north"},
	} {
		w := newWorld(t, "create table t (v int) partitioned by (s string, n int, d date, b bigint, ti tinyint, vc varchar(5), si smallint)",
			"set hive.exec.dynamic.partition.mode=nonstrict",
			`insert into t partition (s, n, d, b, ti, vc, si) values (0, 'north', 2, '2024-01-31', 1, 0, 'ab', 0), (0, null, 2, '2024-02-01', 1, 3, 'ab', 300),
			(0, 'x', 1, '2024-01-31', 5000000000, 3, 'a', 301), (0, 'x', 10, '2024-02-01', 1, 4, 'abc', 0)`)
		condition, err := os.ReadFile("testdata/" + name + ".kryo")
		w.check(err)
		found, err := w.client.GetPartitionsByExpr(t.Context(), &api.PartitionsByExprRequest{DbName: "default", TblName: "t", Expr: condition, MaxParts: -1})
		w.check(err)
		dropped, err := w.client.DropPartitionsReq(t.Context(), &api.DropPartitionsRequest{
			DbName: "default", TblName: "t", DeleteData: new(true), Parts: &api.RequestPartsSpec{Exprs: []*api.DropPartitionsExpr{{Expr: condition}}},
		})
		w.check(err)
		if firstValues(found.Partitions) != test.dropped || firstValues(dropped.Partitions) != test.dropped {
			t.Errorf("%s: found %s, and dropped %s", test.clauses, firstValues(found.Partitions), firstValues(dropped.Partitions))
		}
		if _, report := w.run("select * from t"); int(report.RowsFetched) != 4-len(dropped.Partitions) {
			t.Errorf("%s left %d rows", test.clauses, report.RowsFetched)
		}
	}
}

func TestHiveDropsPartitionsOfOtherTypes(t *testing.T) {
	for name, test := range map[string]struct{ keyType, named, other, refusal string }{
		"decimal":      {"decimal(10,2)", "-12345678.25", "12345678.25", ""},
		"long_decimal": {"decimal(38,10)", "1234567890123456789012345678.0123456789", "1234567890123456789012345678.0123456788", ""},
		"double":       {"double", "0.1", "0.10000000000000002", ""},
		"float":        {"float", "0.1", "0.10000001", ""},
		"timestamp":    {"timestamp", "2024-01-02 03:04:05", "2024-01-02 04:04:05", "time zone"},
	} {
		w := newWorld(t, "create table t (v int) partitioned by (k "+test.keyType+")",
			"alter table t add partition (k='"+test.named+"') partition (k='"+test.other+"')")
		condition, err := os.ReadFile("testdata/" + name + ".kryo") // partition (k=named)
		w.check(err)
		_, err = w.client.GetPartitionsByExpr(t.Context(), &api.PartitionsByExprRequest{DbName: "default", TblName: "t", Expr: condition, MaxParts: -1})
		w.check(err)
		_, dropErr := w.client.DropPartitionsReq(t.Context(), &api.DropPartitionsRequest{
			DbName: "default", TblName: "t", Parts: &api.RequestPartsSpec{Exprs: []*api.DropPartitionsExpr{{Expr: condition}}},
		})
		left, err := w.client.GetPartitions(t.Context(), "default", "t", -1)
		w.check(err)
		if test.refusal == "" && (dropErr != nil || firstValues(left) != test.other) ||
			test.refusal != "" && (dropErr == nil || !strings.Contains(dropErr.Error(), test.refusal) || len(left) != 2) {
			t.Errorf("%s: %v, and left are %s", name, dropErr, firstValues(left))
		}
	}
}

func TestHiveIsLeftToPruneForAQuery(t *testing.T) {
	w := newWorld(t, "create table t (v int) partitioned by (s string, n int)")
	condition, err := os.ReadFile("testdata/query.kryo") // where s='north' and n=3
	w.check(err)
	_, err = w.client.GetPartitionsByExpr(t.Context(), &api.PartitionsByExprRequest{DbName: "default", TblName: "t", Expr: condition})
	throws[thrift.TApplicationException](t, "a query's condition", err)
	_, err = w.client.DropPartitionsReq(t.Context(), &api.DropPartitionsRequest{
		DbName: "default", TblName: "t", IfExists: true, Parts: &api.RequestPartsSpec{Exprs: []*api.DropPartitionsExpr{{Expr: condition}}},
	})
	throws[*api.MetaException](t, "a drop that cannot be read", err)
}

func TestKryoStringBeyondASCII(t *testing.T) {
	r := &kryoReader{data: []byte("\x86a\xc3\xb6\xe6\x97\xa5\xed\xa0\xbd\xed\xb8\x80")}
	if got := r.string(); got != "aö日😀" || r.failed {
		t.Errorf("got %q", got)
	}
}

func FuzzDropClauses(f *testing.F) {
	names, _ := filepath.Glob("testdata/*.kryo")
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		clauses, _ := dropClauses(data, "none")
		for _, clause := range clauses {
			if len(clause) == 0 {
				t.Error("an empty clause would drop every partition")
			}
		}
	})
}

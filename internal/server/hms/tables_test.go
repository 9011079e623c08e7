package hms

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	api "github.com/beltran/gohive/hive_metastore"
)

const (
	schemaKey = "spark.sql.sources.schema"
	idField   = `{"name":"Id","type":"integer","nullable":false,"metadata":{"x":1}}`
	dayField  = `{"name":"Day","type":"string","nullable":true,"metadata":{}}`
)

func sparkSchema(fields ...string) string {
	return `{"type":"struct","fields":[` + strings.Join(fields, ",") + `]}`
}

// createUsing makes a table named t, as Spark does for USING.
func (w world) createUsing(provider, storedAs string) {
	w.run("create table model (id int) partitioned by (day string) stored as " + storedAs)
	table := w.table("model")
	table.TableName, table.Sd.Location = "t", "file:"+w.home+"/fs/user/hive/warehouse/t"
	table.Sd.SerdeInfo.Parameters = map[string]string{"path": table.Sd.Location}
	table.Parameters = map[string]string{"spark.sql.sources.provider": provider, schemaKey: sparkSchema(idField, dayField)}
	w.check(w.client.CreateTable(w.Context(), table))
}

func TestSparksCopyOfATableFollowsIt(t *testing.T) {
	w := newWorld(t)
	w.createUsing("parquet", "parquet")
	wants := func(name, path string, fields ...string) {
		t.Helper()
		table := w.table(name)
		if got := table.Sd.SerdeInfo.Parameters["path"]; got != path {
			t.Errorf("the path is %s, want %s", got, path)
		}
		if got, want := table.Parameters[schemaKey], sparkSchema(fields...); got != want {
			t.Errorf("the schema is %s, want %s", got, want)
		}
		if stored, _ := w.run("show create table " + name); !strings.Contains(stored, "'"+path+"'") {
			t.Errorf("the catalog has %s", stored)
		}
	}
	w.run("alter table t rename to u")
	wants("u", "file:"+w.home+"/fs/user/hive/warehouse/u", idField, dayField)
	w.run("alter table u set location 'gs://bucket/u'", "alter table u add columns (m map<string, array<bigint>> comment 'more')")
	more := `{"name":"m","type":{"type":"map","keyType":"string","valueType":{"type":"array","elementType":"long","containsNull":true},"valueContainsNull":true},` +
		`"nullable":true,"metadata":{"comment":"more"}}`
	wants("u", "file:"+w.mount+"/u", idField, more, dayField)
	w.run("alter table u change id id bigint")
	wants("u", "file:"+w.mount+"/u", `{"name":"Id","type":"long","nullable":true,"metadata":{}}`, more, dayField)
	w.run("alter table u replace columns (n decimal(20,1))")
	wants("u", "file:"+w.mount+"/u", `{"name":"n","type":"decimal(20,1)","nullable":true,"metadata":{}}`, dayField)

	w.run("create table copy like u")
	if path, ok := w.table("copy").Sd.SerdeInfo.Parameters["path"]; ok {
		t.Errorf("a table made with LIKE has the path %s", path)
	}
	for i := range 100 {
		w.run(fmt.Sprintf("alter table u add columns (c%d int)", i))
	}
	if got := w.table("u").Parameters; got[schemaKey] != "" || got[schemaKey+".numParts"] != "2" || !strings.HasSuffix(got[schemaKey+".part.1"], dayField+"]}") {
		t.Errorf("a long schema is kept as %v", got)
	}
	w.run("alter table u set fileformat orc")
	if provider := w.table("u").Parameters["spark.sql.sources.provider"]; provider != "" {
		t.Errorf("Spark would read ORC as %s", provider)
	}
}

func TestTableThatOnlySparkReads(t *testing.T) {
	w := newWorld(t)
	w.createUsing("csv", "sequencefile")
	w.run("alter table t rename to u")
	if table := w.table("u"); table.Sd.SerdeInfo.Parameters["path"] != "file:"+w.home+"/fs/user/hive/warehouse/u" {
		t.Errorf("after the rename: %v", table.Sd.SerdeInfo.Parameters)
	}
	if _, err := w.local.Execute(t.Context(), "alter table u add columns (b int)", &printed{}); err == nil || !strings.Contains(err.Error(), "only Spark knows") {
		t.Errorf("adding a column: %v", err)
	}
	for _, statement := range []string{"select count(*) from u", "insert into u partition (day='a') values (1)", "load data inpath '/a' into table u partition (day='a')"} {
		if _, err := w.local.Execute(t.Context(), statement, &printed{}); err == nil || !strings.Contains(err.Error(), "only Spark can read") {
			t.Errorf("%s: %v", statement, err)
		}
	}
}

func TestSparkStopsTrustingBucketsThatWereWrittenHere(t *testing.T) {
	w := newWorld(t)
	w.createUsing("parquet", "parquet")
	const declare = "alter table t set tblproperties ('" + schemaKey + ".numBuckets'='4', '" + schemaKey + ".numBucketCols'='1', '" + schemaKey + ".bucketCol.0'='Id')"
	for _, write := range []string{"insert into t partition (day='a') values (1)", "update t set id = 2"} {
		w.run(declare, "analyze table t partition (day) compute statistics", "select * from t")
		if w.table("t").Parameters[schemaKey+".numBuckets"] != "4" {
			t.Error("the buckets went without a write")
		}
		w.run(write)
		if got := w.table("t").Parameters; strings.Contains(strings.ToLower(fmt.Sprint(got)), schemaKey+".numbucket") || got[schemaKey] != sparkSchema(idField, dayField) {
			t.Errorf("%s left %v", write, got)
		}
	}
}

func TestSparksNotesOnAViewGoWithItsQuery(t *testing.T) {
	w := newWorld(t, "create view v tblproperties ('mine'='kept', 'view.query.out.numCols'='1', 'view.query.out.col.0'='id', "+
		"'view.catalogAndNamespace.part.1'='other', '"+schemaKey+"'='"+sparkSchema(idField)+"') as select 1 as id", "alter view v as select 'a' as b, 2 as id")
	got := w.table("v").Parameters
	delete(got, "transient_lastDdlTime")
	if want := map[string]string{"mine": "kept", viewDatabase: "default"}; !maps.Equal(got, want) {
		t.Errorf("the view has %v", got)
	}
}

func TestCallerCannotRetypeWhatWouldBeMisread(t *testing.T) {
	w := newWorld(t, "create table t stored as rcfile as select 5 as a", "create table p partitioned by (k) stored as rcfile as select 5 as a, 1 as k")
	table := w.table("t")
	partition, err := w.client.GetPartition(t.Context(), "default", "p", []string{"1"})
	w.check(err)
	table.Sd.Cols[0].Type, partition.Sd.Cols[0].Type = "string", "string"
	for _, err := range []error{w.client.AlterTable(t.Context(), "default", "t", table), w.client.AlterPartition(t.Context(), "default", "p", partition)} {
		if err == nil || !strings.Contains(err.Error(), "misread") {
			t.Errorf("got %v", err)
		}
	}
}

func TestCallerStoresNothingThatReachesTheHost(t *testing.T) {
	outside := "file://" + t.TempDir()
	w := newWorld(t, "create view v as select 1 as a", "create view script as select transform (1) using 'cat' as a", "create table p (a int) partitioned by (k int)",
		"alter table p add partition (k=1)", "create database far location '"+outside+"'")
	w.createUsing("csv", "sequencefile")
	ctx := t.Context()
	refused := func(what string, err error) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), "is not allowed over a connection") {
			t.Errorf("%s: %v", what, err)
		}
	}
	for _, text := range []string{"select transform (1) using 'cat' as a", "select in_file('a', 'b') as a", "select a from missing, script"} {
		view := w.table("v")
		view.ViewExpandedText = text
		refused(text, w.client.AlterTable(ctx, "default", "v", view))
		view.TableName = "other"
		refused(text, w.client.CreateTable(ctx, view))
	}
	for what, change := range map[string]func(*api.Table){
		"a schema":           func(t *api.Table) { t.Parameters["avro.schema.url"] = outside },
		"the SerDe's schema": func(t *api.Table) { t.Sd.SerdeInfo.Parameters["avro.schema.url"] = outside },
		"Spark's path":       func(t *api.Table) { t.Sd.SerdeInfo.Parameters["path"] = outside },
		"another database":   func(t *api.Table) { t.DbName = "far" },
	} {
		table := w.table("t")
		change(table)
		refused(what, w.client.AlterTable(ctx, "default", "t", table))
	}
	partition, err := w.client.GetPartition(ctx, "default", "p", []string{"1"})
	w.check(err)
	partition.Sd.SerdeInfo.Parameters = map[string]string{"avro.schema.url": outside}
	refused("a partition's schema", w.client.AlterPartition(ctx, "default", "p", partition))

	view := w.table("v")
	view.ViewExpandedText = "select transform(array(1), x -> x + 1) as a" // Spark's function of that name
	w.check(w.client.AlterTable(ctx, "default", "v", view))
}

package server

import (
	"strings"
	"testing"

	"github.com/beltran/gohive/hiveserver"

	"hivelite/internal/remote"
)

func TestUserIsTheClient(t *testing.T) {
	address, _ := start(t)
	for _, user := range []string{"ann", "bo"} {
		conn, err := remote.Dial(t.Context(), "jdbc:hive2://"+address, remote.Options{User: user, Password: password})
		check(t, err)
		defer conn.Close()
		expect(t, conn, "select current_user(), logged_in_user()", user+"\t"+user+"\n")
		expect(t, conn, "create database "+user, "")
		expect(t, conn, "create table "+user+".t (a int)", "")
		for statement, want := range map[string]string{"describe extended " + user + ".t": "owner:" + user + ",", "describe database " + user: "\t" + user + "\tUSER"} {
			if got, err := try(t.Context(), conn, statement); !strings.Contains(got, want) {
				t.Errorf("%s: got %q, %v", statement, got, err)
			}
		}
	}
}

func TestTextThatIsNotUTF8IsReplaced(t *testing.T) {
	address, _ := start(t)
	conn := dial(t, address)
	expect(t, conn, "create table raw as select unhex('61FFFE62E697') as s", "")
	expect(t, conn, "select s from raw", "a\xff\xfeb\xe6\x97\n") // binary
	expect(t, conn, "create table t (s string)", "")
	expect(t, conn, "insert into t select cast(s as string) from raw", "")
	const replaced = "a\ufffd\ufffdb\ufffd"
	expect(t, conn, "select s, array(s), map(s, named_struct('f', s)) from t",
		strings.ReplaceAll(`S	["S"]	{"S":{"f":"S"}}`, "S", replaced)+"\n")
	expect(t, conn, "dfs -cat /user/hive/warehouse/t/*", replaced+"\n")
	if _, err := try(t.Context(), conn, "dfs -cat /caf\xe9"); err == nil || strings.Contains(err.Error(), "\xe9") {
		t.Errorf("the error is %q", err)
	}
}

func TestPatternsOfMetadataCalls(t *testing.T) {
	address, _ := start(t)
	conn, ctx := dial(t, address), t.Context()
	for _, name := range []string{"a", "a_b", "axb"} {
		expect(t, conn, "create table "+name+" (`n+` int)", "")
	}
	c, all := newClient(t, address), hiveserver.TPatternOrIdentifier(".*")
	for pattern, want := range map[hiveserver.TPatternOrIdentifier]string{".*": "a a_b axb", "a.*": "a a_b axb", "a.b": "a_b axb", `a\.b`: "", "a|.*xb": "a axb", "a(": ""} {
		request := &hiveserver.TGetTablesReq{SessionHandle: c.session, SchemaName: &all, TableName: &pattern}
		c.wants(c.fetch(must(c.GetTables(ctx, request)).OperationHandle, next, 9, 2), want)
	}
	c.wants(c.fetch(must(c.GetSchemas(ctx, &hiveserver.TGetSchemasReq{SessionHandle: c.session, SchemaName: &all})).OperationHandle, next, 9, 0), "default")
	for _, column := range []hiveserver.TPatternOrIdentifier{all, "n+"} {
		request := &hiveserver.TGetColumnsReq{SessionHandle: c.session, SchemaName: &all, TableName: &all, ColumnName: &column}
		c.wants(c.fetch(must(c.GetColumns(ctx, request)).OperationHandle, next, 9, 2, 3), "a,n+ a_b,n+ axb,n+")
	}
	functions := &hiveserver.TGetFunctionsReq{SessionHandle: c.session, SchemaName: &all, FunctionName: ".*explode"}
	c.wants(c.fetch(must(c.GetFunctions(ctx, functions)).OperationHandle, next, 9, 2), "explode posexplode")
}

package server

import (
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/apache/thrift/lib/go/thrift"
	"github.com/beltran/gohive/hiveserver"

	"hivelite/internal/textform"
	"hivelite/internal/vector"
	"hivelite/internal/wire"
	"hivelite/internal/wire/rowset"
)

// client makes the protocol's calls one by one, as remote.Conn does not.
type client struct {
	*hiveserver.TCLIServiceClient
	t       *testing.T
	socket  net.Conn
	session *hiveserver.TSessionHandle
}

func newClient(t *testing.T, address string) *client {
	socket, err := net.Dial("tcp", address)
	check(t, err)
	t.Cleanup(func() { socket.Close() })
	transport := wire.NewTransport(socket, 1<<20)
	check(t, transport.Login("u", password))
	protocol := transport.Protocol()
	c := &client{TCLIServiceClient: hiveserver.NewTCLIServiceClient(thrift.NewTStandardClient(protocol, protocol)), t: t, socket: socket}
	c.session = must(c.OpenSession(t.Context(), hiveserver.NewTOpenSessionReq())).SessionHandle
	return c
}

// must panics, which fails the test, unless a call succeeded.
func must[T interface{ GetStatus() *hiveserver.TStatus }](answer T, err error) T {
	if err != nil {
		panic(err)
	}
	if answer.GetStatus().StatusCode != hiveserver.TStatusCode_SUCCESS_STATUS {
		panic(answer.GetStatus().GetErrorMessage())
	}
	return answer
}

func (c *client) begin(statement string, timeout int64) *hiveserver.TOperationHandle {
	request := &hiveserver.TExecuteStatementReq{SessionHandle: c.session, Statement: statement, RunAsync: true, QueryTimeout: timeout}
	return must(c.ExecuteStatement(c.t.Context(), request)).OperationHandle
}

// stateAfter returns the first state of an operation that is not one of those given.
func (c *client) stateAfter(operation *hiveserver.TOperationHandle, passing ...string) string {
	for {
		answer := must(c.GetOperationStatus(c.t.Context(), &hiveserver.TGetOperationStatusReq{OperationHandle: operation}))
		if state := strings.TrimSuffix(answer.OperationState.String(), "_STATE"); !slices.Contains(passing, state) {
			return state
		}
	}
}

// fetch returns the given columns of one fetch, with commas between values and spaces between rows.
func (c *client) fetch(operation *hiveserver.TOperationHandle, from hiveserver.TFetchOrientation, most int64, shown ...int) string {
	columns, err := rowset.Columns(must(c.GetResultSetMetadata(c.t.Context(), &hiveserver.TGetResultSetMetadataReq{OperationHandle: operation})).Schema)
	check(c.t, err)
	batch := (&spool{columns: columns}).newBatch()
	fetched := must(c.FetchResults(c.t.Context(), &hiveserver.TFetchResultsReq{OperationHandle: operation, Orientation: from, MaxRows: most}))
	check(c.t, rowset.Decode(fetched.Results, batch))
	var rows []string
	for i := range batch.Len {
		var values []string
		for _, column := range shown {
			values = append(values, cell(batch.Columns[column], i))
		}
		rows = append(rows, strings.Join(values, ","))
	}
	return strings.Join(rows, " ")
}

func cell(v *vector.Vector, i int) string {
	if v.IsNull(i) {
		return "NULL"
	}
	return string(textform.NewAppender(v.Type)(nil, v, i))
}

func (c *client) wants(got, want string) {
	c.t.Helper()
	if got != want {
		c.t.Errorf("got %q, want %q", got, want)
	}
}

const next, first = hiveserver.TFetchOrientation_FETCH_NEXT, hiveserver.TFetchOrientation_FETCH_FIRST

func TestFetchGoesOnAndStartsAgain(t *testing.T) {
	address, _ := start(t)
	c := newClient(t, address)
	query := c.begin("select explode(array(1, 2, 3))", 0)
	c.wants(c.fetch(query, next, 2, 0), "1 2")
	c.wants(c.fetch(query, next, 2, 0), "3")
	c.wants(c.fetch(query, next, 2, 0), "")
	c.wants(c.fetch(query, first, 1, 0), "1")

	other := newClient(t, address)
	answer, err := other.FetchResults(t.Context(), &hiveserver.TFetchResultsReq{OperationHandle: query, MaxRows: 1})
	if err != nil || answer.Status.StatusCode != hiveserver.TStatusCode_ERROR_STATUS {
		t.Errorf("another connection used the handle: %v, %v", answer, err)
	}
}

func TestStatementsOfASessionTakeTurns(t *testing.T) {
	address, _ := start(t)
	c := newClient(t, address)
	slow, dropped, last := c.begin(endless, 0), c.begin("create table t (a int)", 0), c.begin("show tables", 0)
	c.wants(c.stateAfter(slow, "PENDING"), "RUNNING")
	must(c.CancelOperation(t.Context(), &hiveserver.TCancelOperationReq{OperationHandle: dropped}))
	c.wants(c.stateAfter(dropped), "CANCELED")
	c.wants(c.stateAfter(last), "PENDING")
	c.wants(c.fetch(must(c.GetSchemas(t.Context(), &hiveserver.TGetSchemasReq{SessionHandle: c.session})).OperationHandle, next, 9, 0), "default")
	must(c.CancelOperation(t.Context(), &hiveserver.TCancelOperationReq{OperationHandle: slow}))
	c.wants(c.fetch(last, next, 9, 0), "")
	c.wants(c.stateAfter(c.begin(endless, 1), "PENDING", "RUNNING"), "TIMEDOUT")
}

func TestLeavingOrShuttingDownStopsStatements(t *testing.T) {
	address, stop := start(t)
	conn := dial(t, address)
	expect(t, conn, "create table t (n bigint)", "")
	c := newClient(t, address)
	c.stateAfter(c.begin("insert overwrite table t "+endless, 0), "PENDING")
	check(t, c.socket.Close())
	expect(t, conn, "drop table t", "") // which waits for the insert's lock

	c = newClient(t, address)
	c.stateAfter(c.begin(endless, 0), "PENDING")
	stop()
	if _, err := try(t.Context(), conn, "select 1"); err == nil || !conn.Broken() {
		t.Errorf("after the shutdown: %v", err)
	}
}

func TestMetadata(t *testing.T) {
	address, _ := start(t)
	conn, ctx := dial(t, address), t.Context()
	for _, statement := range []string{
		"create table a_b (id int, price decimal(7,2) comment 'net', primary key (id) disable novalidate) partitioned by (day date)",
		"create table axb (a int, tags array<string>, constraint k foreign key (a) references a_b (id) disable novalidate)",
		"create view v as select 1",
	} {
		expect(t, conn, statement, "")
	}
	c := newClient(t, address)
	tables := func(pattern hiveserver.TPatternOrIdentifier, kinds ...string) string {
		request := &hiveserver.TGetTablesReq{SessionHandle: c.session, TableName: &pattern, TableTypes: kinds}
		return c.fetch(must(c.GetTables(ctx, request)).OperationHandle, next, 99, 2, 3)
	}
	c.wants(tables("A_B"), "a_b,TABLE axb,TABLE")
	c.wants(tables(`a\_%`), "a_b,TABLE")
	// Handles that a client never closes must not pile up.
	for range 2 * maxOperations {
		c.wants(tables("%", "VIEW"), "v,VIEW")
	}
	columns := must(c.GetColumns(ctx, &hiveserver.TGetColumnsReq{SessionHandle: c.session, TableName: new(hiveserver.TPatternOrIdentifier(`a\_b`))}))
	c.wants(c.fetch(columns.OperationHandle, next, 99, 3, 4, 5, 6, 8, 11, 16), "id,4,INT,10,0,NULL,1 price,3,DECIMAL,7,2,net,2 day,91,DATE,10,NULL,NULL,3")
	functions := must(c.GetFunctions(ctx, &hiveserver.TGetFunctionsReq{SessionHandle: c.session, FunctionName: "%explode"}))
	c.wants(c.fetch(functions.OperationHandle, next, 99, 2, 4), "explode,2 posexplode,2")
	c.wants(c.fetch(must(c.GetTypeInfo(ctx, &hiveserver.TGetTypeInfoReq{SessionHandle: c.session})).OperationHandle, next, 3, 0, 1), "VOID,0 BOOLEAN,16 TINYINT,-6")
	c.wants(c.fetch(must(c.GetPrimaryKeys(ctx, &hiveserver.TGetPrimaryKeysReq{SessionHandle: c.session})).OperationHandle, next, 9, 2, 3, 4), "a_b,id,1")
	c.wants(c.fetch(must(c.GetCrossReference(ctx, &hiveserver.TGetCrossReferenceReq{SessionHandle: c.session})).OperationHandle, next, 9, 2, 3, 6, 7, 11), "a_b,id,axb,a,k")
}

func TestWhichStatementsHaveResults(t *testing.T) {
	for statement, want := range map[string]bool{
		"/* a */ (select 1)": true, "FROM t SELECT `insert`": true, "explain insert into t select 1": true, "set a": true, "desc t": true,
		"with x as (select 1) insert into t select * from x": false, "from t insert overwrite table u select a": false,
		"create table t as select 1": false, "set a=1": false, "add jar x": false,
	} {
		if _, got := resultOf(statement); got != want {
			t.Errorf("%s: %v", statement, got)
		}
	}
}

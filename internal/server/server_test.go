package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/driver"
	"hivelite/internal/flow"
	"hivelite/internal/remote"
	"hivelite/internal/shell/render"
	"hivelite/internal/types"
	"hivelite/internal/wire"
)

const (
	password = "open sesame"
	// endless takes hours, in constant memory.
	endless = `with n as (select posexplode(split(space(20000), ' '))) select count(*) from n a, n b, n c where (a.pos + b.pos + c.pos) % 7 = 0`
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start serves a new home on a free loopback port until the test ends or stop is called.
func start(t *testing.T, adjust ...func(*Options)) (address string, stop func()) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	home := t.TempDir()
	options := Options{
		Connect: func(settings *conf.Conf) (*driver.Conn, error) {
			return driver.Open(driver.Options{Home: home, Throwaway: true, Confined: true, Settings: settings})
		},
		Settings: conf.New(), Password: password, SpoolFolder: home, MaxConnections: 20, IdleTimeout: time.Minute,
		Log: func(line string) { t.Log(line) },
	}
	for _, f := range adjust {
		f(&options)
	}
	ctx, cancel := context.WithCancel(context.Background())
	group, _ := diag.NewGroup(ctx)
	group.Go(func() error { return Serve(ctx, listener, options) })
	stop = func() {
		cancel()
		check(t, group.Wait())
	}
	t.Cleanup(stop)
	return listener.Addr().String(), stop
}

func dial(t *testing.T, address string) *remote.Conn {
	conn, err := remote.Dial(t.Context(), "jdbc:hive2://"+address, remote.Options{Password: password})
	check(t, err)
	t.Cleanup(func() { conn.Close() })
	return conn
}

// printer keeps rows as tab-separated lines.
type printer struct{ strings.Builder }

func (p *printer) Rows(columns []types.Field) (flow.Sink, error) {
	return render.NewSink(p, columns, render.Options{Format: render.TSV}), nil
}

func (*printer) Notice(string) {}

func try(ctx context.Context, conn *remote.Conn, statement string) (string, error) {
	var out printer
	err := conn.Execute(ctx, statement, nil, &out)
	return out.String(), err
}

func expect(t *testing.T, conn *remote.Conn, statement, want string) {
	t.Helper()
	if got, err := try(t.Context(), conn, statement); err != nil || got != want {
		t.Fatalf("%s: got %.200q, %v; want %.200q", statement, got, err, want)
	}
}

func TestSessionsAreApart(t *testing.T) {
	address, _ := start(t)
	one, other := dial(t, address), dial(t, address)
	for _, statement := range []string{"create database d", "use d", "-- why\nset a=1;", "create temporary table t as select 7 as n"} {
		expect(t, one, statement, "")
	}
	expect(t, one, "select current_database(), ${hiveconf:a}, n from t", "d\t1\t7\n")
	expect(t, other, "select current_database()", "default\n")
	expect(t, other, "set a", "a is undefined\n")
	expect(t, other, "show tables in d", "")
}

func TestOverlayLastsOneStatement(t *testing.T) {
	address, _ := start(t)
	conn := dial(t, address)
	expect(t, conn, "set a=1", "")
	var out printer
	check(t, conn.Execute(t.Context(), "select '${hiveconf:a}${hiveconf:b}'", map[string]string{"a": "2", "b": "3"}, &out))
	if out.String() != "23\n" {
		t.Errorf("got %q", out.String())
	}
	expect(t, conn, "select '${hiveconf:a}${hiveconf:b}'", "1${hiveconf:b}\n")
}

func TestLargeResultsKeepTheirOrder(t *testing.T) {
	address, _ := start(t)
	var want strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&want, "%d\t%s\n", i, strings.Repeat("x", i%50))
	}
	conn := dial(t, address)
	expect(t, conn, "create table t as select pos, repeat('x', pos % 50) from (select posexplode(split(space(99999), ' '))) n", "")
	expect(t, conn, "select * from t", want.String())
	expect(t, conn, "dfs -cat /user/hive/warehouse/t/*", strings.ReplaceAll(want.String(), "\t", "\x01"))
}

func TestErrorsKeepTheirPlaceAndHint(t *testing.T) {
	address, _ := start(t)
	conn := dial(t, address)
	expect(t, conn, "create table logs (a int)", "")
	_, err := try(t.Context(), conn, "select *\nfrom logz")
	if e := diag.From(err, diag.Internal); e.Class != diag.Semantic || e.Code != 10001 || e.Pos.Line != 2 || e.Pos.Column != 5 || !strings.Contains(e.Hint, "logs") {
		t.Errorf("got %+v", *e)
	}
}

func TestOnlyThePasswordLogsIn(t *testing.T) {
	address, _ := start(t)
	if _, err := remote.Dial(t.Context(), "jdbc:hive2://"+address, remote.Options{Password: password + "!"}); !errors.Is(err, wire.ErrRefused) {
		t.Errorf("a wrong password: %v", err)
	}
	if _, err := remote.Dial(t.Context(), "jdbc:hive2://"+address+"/;auth=noSasl", remote.Options{Password: password}); err == nil {
		t.Error("a client without SASL got a session")
	}
}

// Settings come by three ways, and each must be held to what SET allows.
func TestNoWayToSetMovesARoot(t *testing.T) {
	address, _ := start(t)
	root := map[string]string{"fs.defaultFS": "file:///"}
	_, atLogin := remote.Dial(t.Context(), "jdbc:hive2://"+address, remote.Options{Password: password, Settings: root})
	conn := dial(t, address)
	_, bySet := try(t.Context(), conn, "set fs.defaultFS=file:///")
	for way, err := range map[string]error{"login": atLogin, "set": bySet, "overlay": conn.Execute(t.Context(), "select 1", root, &printer{})} {
		if err == nil || !strings.Contains(err.Error(), "fs.defaultFS") {
			t.Errorf("by %s: %v", way, err)
		}
	}
}

// closedByServer reports whether the server closes a socket, whatever it sends first.
func closedByServer(socket net.Conn) bool {
	err := socket.SetReadDeadline(time.Now().Add(30 * time.Second))
	if err == nil {
		_, err = io.Copy(io.Discard, socket)
	}
	return !errors.Is(err, os.ErrDeadlineExceeded)
}

func TestMalformedFramesEndOnlyTheirConnection(t *testing.T) {
	address, _ := start(t)
	good := dial(t, address)
	const callHeader = "\x80\x01\x00\x01\x00\x00\x00\x0bOpenSession\x00\x00\x00\x01"
	frame := func(message string) string { return "\x00\x00\x00" + string([]byte{byte(len(message))}) + message }
	for name, bytes := range map[string]string{
		"a huge frame":     "\x7f\xff\xff\xff",
		"no header":        frame("\xff\xff\xff\xffxxxx"),
		"no argument":      frame(callHeader + "\x00"),
		"a huge string":    frame(callHeader + "\x0c\x00\x01\x0b\x00\x02\x7f\xff\xff\xff"),
		"a huge map":       frame(callHeader + "\x0c\x00\x01\x0d\x00\x04\x0b\x0b\x0f\xff\xff\xff"),
		"too deep a value": frame(callHeader + strings.Repeat("\x0c\x00\x09", 70)),
	} {
		socket, err := net.Dial("tcp", address)
		check(t, err)
		check(t, wire.NewTransport(socket, 1<<10).Login("u", password))
		_, err = io.WriteString(socket, bytes)
		check(t, err)
		if !closedByServer(socket) {
			t.Errorf("%s left the connection open", name)
		}
		socket.Close()
		expect(t, good, "select 1", "1\n")
	}
}

func TestConnectionsAndIdleTimeAreBounded(t *testing.T) {
	address, _ := start(t, func(o *Options) { o.MaxConnections, o.IdleTimeout = 1, 300*time.Millisecond })
	// It has not logged in, so the idle time has not begun.
	first, err := net.Dial("tcp", address)
	check(t, err)
	defer first.Close()
	if _, err := remote.Dial(t.Context(), "jdbc:hive2://"+address, remote.Options{Password: password}); err == nil {
		t.Error("a second connection was served")
	}
	check(t, wire.NewTransport(first, 1<<10).Login("u", password))
	if !closedByServer(first) {
		t.Error("the idle connection stayed open")
	}
}

func TestCancelLeavesTheTableAndTheSession(t *testing.T) {
	address, _ := start(t)
	conn := dial(t, address)
	expect(t, conn, "create table t as select 7L as n", "")
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := try(ctx, conn, "insert overwrite table t "+endless); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v", err)
	}
	expect(t, conn, "select * from t", "7\n")
}

func TestClientsShareTheHome(t *testing.T) {
	address, _ := start(t)
	expect(t, dial(t, address), "create table t (n int)", "")
	group, ctx := diag.NewGroup(t.Context())
	for range 8 {
		conn := dial(t, address)
		group.Go(func() (err error) {
			for i := 1; i <= 5 && err == nil; i++ {
				_, err = try(ctx, conn, fmt.Sprintf("insert into t values (%d)", i))
			}
			return err
		})
	}
	check(t, group.Wait())
	expect(t, dial(t, address), "select count(*), sum(n) from t", "40\t120\n")
}

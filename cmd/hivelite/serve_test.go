package main

import (
	"bufio"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// serve starts a server on the default home in dir, and returns its URL. At the end of the test it
// must stop cleanly.
func serve(t *testing.T, dir string, args ...string) string {
	t.Parallel()
	server := command(t, dir, append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) }
	stderr, err := server.StderrPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() {
		if _ = server.Wait(); !server.ProcessState.Success() {
			t.Errorf("the server ended with %v", server.ProcessState)
		}
	})
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if _, url, ok := strings.Cut(lines.Text(), " at jdbc:"); ok {
			return "jdbc:" + url
		}
		t.Log(lines.Text())
	}
	t.Fatal("the server did not start")
	return ""
}

const madePassword = ".hivelite/server.password"

// says checks that a run prints some text, and whether it succeeds.
func says(t *testing.T, dir string, succeeds bool, want string, args ...string) {
	t.Helper()
	if got, err := command(t, dir, args...).CombinedOutput(); (err == nil) != succeeds || !strings.Contains(string(got), want) {
		t.Errorf("%q: %v, and no %q in:\n%s", args, err, want, got)
	}
}

func TestClientPrintsWhatALocalRunDoes(t *testing.T) {
	dir := t.TempDir()
	url := serve(t, dir)
	if info, err := os.Stat(filepath.Join(dir, madePassword)); err != nil || info.Mode() != 0o600 {
		t.Fatalf("the password file: %v, %v", info, err)
	}
	const script = `create table t (n int, f float, d decimal(5,2)) partitioned by (day date);
		insert into t partition (day='2024-02-29') values (1, 1.1, 2.5), (null, null, null);
		set hivevar:x=${env:TERM}; set hive.cli.print.header=true; set my.key=1; set my.key;
		select *, '${x}', ${hiveconf:my.key}, array(n), true from t;
		set hivelite.output.format=json; select * from t; show partitions t; drop table t`
	want, err := command(t, dir, "-S", "-e", script).Output()
	check(t, err)
	says(t, dir, true, string(want), "-u", url, "-w", madePassword, "-S", "-e", script)
	says(t, dir, true, "Wrote 1 row to 1 file", "-u", url, "-w", madePassword, "-e", "create table u as select 1")
	says(t, dir, false, "wrong password", "-u", url, "-e", "select 1")
	says(t, dir, false, "${day} has no value", "-u", url, "-w", madePassword, "-e", "insert overwrite table u select * from u where '${day}' > '1'")
	says(t, dir, false, "FAILED: SemanticException [Error 10001]: line 1:14", "-u", url, "-w", madePassword, "-e", "select * from nope")

	term := newTerminalOf(t, command(t, dir, "-u", url, "-w", madePassword))
	term.send("use d\t")
	term.expect("default")
	term.enter(";")
	term.send(endless + ";\r")
	term.expect("Running")
	term.send("\x03")
	term.expect("interrupted")
	term.expect("hive> ")
	term.wants(term.enter("select 6 * 7;"), " 42 │")
}

func TestClientsReachOnlyTheHomeAndTheMounts(t *testing.T) {
	dir, shared := t.TempDir(), t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "private"), []byte("select 'secret';\n"), 0o600))
	check(t, os.WriteFile(filepath.Join(shared, "public"), []byte("shared\n"), 0o600))
	url := serve(t, dir, "--mount", "gs://shared="+shared)
	client := []string{"-u", url, "-w", madePassword, "-S", "-e"}
	says(t, dir, true, "shared\n", append(client, "create external table t (s string) location 'gs://shared'; select * from t")...)
	for _, statement := range []string{
		"select transform (s) using 'cat private' from t",
		"add file private",
		"load data local inpath 'private' into table t",
		"insert overwrite local directory 'out' select 1",
		fmt.Sprintf("create external table p (s string) location 'file://%s'", dir),
		fmt.Sprintf("dfs -cat file://%s/private", dir),
		"dfs -put private /p",
		"set hive.metastore.warehouse.dir=file://" + dir,
		// The client would run these itself; after a variable that it does not know, they reach the server.
		"set hive.variable.substitute=false; ${shell}cat private",
		"set hive.variable.substitute=false; ${source} private",
		"set hive.variable.substitute=false; select ${env:TERM}",
		"set hive.variable.substitute=false; select '${system:user.dir}'",
	} {
		got, err := command(t, dir, "-u", url+"#shell=!;source=source", "-w", madePassword, "-S", "-e", statement).CombinedOutput()
		if refused := strings.Contains(string(got), "not allowed") || strings.Contains(string(got), "cannot come from"); err == nil || !refused {
			t.Errorf("%s: %v\n%s", statement, err, got)
		}
	}
}

func TestOperatorCanAllowTheHost(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "password"), []byte("chosen\r\n"), 0o600))
	url := serve(t, dir, "--allow-host", "--password-file", "password")
	says(t, dir, true, "A\n", "-u", url+";password=chosen", "-S", "-e", "select transform ('a') using 'tr a A' as s")
}

func TestServerUsesTLS(t *testing.T) {
	dir := t.TempDir()
	public, private, err := ed25519.GenerateKey(nil)
	check(t, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	check(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "cert"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "key"), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))

	url := serve(t, dir, "--tls-cert", "cert", "--tls-key", "key")
	says(t, dir, true, "42\n", "-u", url+";sslTrustStore=cert", "-w", madePassword, "-e", "select 6 * 7")
	says(t, dir, false, "certificate", "-u", url, "-w", madePassword, "-e", "select 1")
	says(t, dir, false, "add ;ssl=true", "-u", strings.TrimSuffix(url, ";ssl=true"), "-w", madePassword, "-e", "select 1")
}

func TestServerRefusesToStartUnsafely(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for address, want := range map[string]bool{"127.0.0.1": true, "::1": true, "": false, "0.0.0.0": false, "192.0.2.1": false} {
		ip := net.ParseIP(address)
		if (&serveFlags{}).mayListen(ip, false) != want || !(&serveFlags{insecure: true}).mayListen(ip, false) || !(&serveFlags{}).mayListen(ip, true) {
			t.Errorf("the wrong answer for %q", address)
		}
	}
	check(t, os.Mkdir(filepath.Join(dir, ".hivelite"), 0o700))
	path := filepath.Join(dir, madePassword)
	check(t, os.WriteFile(path, []byte("\n"), 0o600))
	says(t, dir, false, "must hold one line", "serve", "--listen", "127.0.0.1:0")
	check(t, os.Chmod(path, 0o644))
	says(t, dir, false, "others can read", "serve", "--listen", "127.0.0.1:0")
}

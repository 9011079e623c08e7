package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
)

// endless takes hours, in constant memory.
const endless = `select count(*) from (select posexplode(split(space(20000), ' '))) a,
	(select posexplode(split(space(20000), ' '))) b, (select posexplode(split(space(20000), ' '))) c where (a.pos + b.pos + c.pos) % 7 = 0`

// command returns hivelite with dir for its user's home and for temporary files.
func command(t *testing.T, dir string, args ...string) *exec.Cmd {
	// Under nohup or in a background job, the child would inherit these as ignored, unless they are caught here.
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGHUP} {
		if signal.Ignored(s) {
			signal.Notify(make(chan os.Signal, 1), s)
		}
	}
	c := exec.CommandContext(t.Context(), "hivelite", args...)
	c.Dir, c.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "TMPDIR=" + dir, "TERM=xterm"}
	return c
}

// signalAfter sends a signal once the script has printed a line, and returns the exit status.
func signalAfter(t *testing.T, c *exec.Cmd, script string, sent syscall.Signal) int {
	stdin, err := c.StdinPipe()
	check(t, err)
	stdout, err := c.StdoutPipe()
	check(t, err)
	check(t, c.Start())
	// Standard input stays open, so the line also shows that statements run as they arrive.
	_, err = io.WriteString(stdin, script+"\n")
	check(t, err)
	_, err = bufio.NewReader(stdout).ReadString('\n')
	check(t, err)
	check(t, c.Process.Signal(sent))
	_ = c.Wait() // the status says how it ended
	return c.ProcessState.ExitCode()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSignalsLeaveTheOldData(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	check(t, command(t, dir, "-e", "create table t as select 7L as n").Run())
	script := "set hive.cli.errors.ignore=true; select 1; insert overwrite table t " + endless + "; drop table t;"
	for sent, want := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143, syscall.SIGHUP: 129} {
		if got := signalAfter(t, command(t, dir), script, sent); got != want {
			t.Errorf("%v: status %d, want %d", sent, got, want)
		}
		if rows, err := command(t, dir, "-e", "select * from t").Output(); string(rows) != "7\n" {
			t.Errorf("%v: the table has %q, %v", sent, rows, err)
		}
	}
}

func TestSignalsRemoveTheTemporaryHome(t *testing.T) {
	for name, script := range map[string]string{
		"waiting for input":   "create table t (a int); select 1;",
		"running a command":   "create table t (a int); !echo\\; exec sleep 600;",
		"stuck on its output": "create table t (a int); select explode(split(repeat('abcdefghi ', 500000), ' '));",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			status := signalAfter(t, command(t, dir, "--temp"), script, syscall.SIGTERM)
			if left, _ := filepath.Glob(filepath.Join(dir, "*")); status != 143 || len(left) > 0 {
				t.Errorf("status %d, and left %q", status, left)
			}
		})
	}
}

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"hivelite/internal/diag"
	"hivelite/internal/shell/render"
)

// terminal is a prompt on a pseudo-terminal.
type terminal struct {
	t       *testing.T
	process *exec.Cmd
	pty     *os.File
	output  chan string
	unread  string
}

func newTerminal(t *testing.T, dir string, env ...string) *terminal {
	process := command(t, dir)
	process.Env = append(process.Env, env...)
	return newTerminalOf(t, process)
}

func newTerminalOf(t *testing.T, process *exec.Cmd) *terminal {
	term := &terminal{t: t, process: process, output: make(chan string, 1<<12)}
	var err error
	term.pty, err = pty.StartWithSize(term.process, &pty.Winsize{Rows: 24, Cols: 80})
	check(t, err)
	reader, _ := diag.NewGroup(t.Context())
	reader.Go(func() error {
		defer close(term.output)
		for buffer := make([]byte, 1<<16); ; {
			n, err := term.pty.Read(buffer)
			if err != nil {
				return nil // the process has closed its side
			}
			term.output <- string(buffer[:n])
		}
	})
	t.Cleanup(func() {
		_ = term.process.Wait() // the test's context has killed it, unless it left by itself
		term.pty.Close()
	})
	term.expect("hive> ")
	return term
}

func plainTerminal(t *testing.T) *terminal {
	t.Parallel()
	return newTerminal(t, t.TempDir(), "NO_COLOR=1")
}

func (term *terminal) send(keys string) {
	_, err := term.pty.WriteString(keys)
	check(term.t, err)
}

// expect waits for text, and returns what was printed up to its end.
func (term *terminal) expect(text string) string {
	term.t.Helper()
	for timeout := time.After(30 * time.Second); !strings.Contains(term.unread, text); {
		select {
		case more, open := <-term.output:
			if !open {
				term.t.Fatalf("the prompt ended without %q, after %q", text, term.unread)
			}
			term.unread += more
		case <-timeout:
			term.t.Fatalf("no %q in %q", text, term.unread)
		}
	}
	var seen string
	seen, term.unread, _ = strings.Cut(term.unread, text)
	return seen + text
}

// enter sends keys that run a statement, and returns what it printed once the prompt is back.
func (term *terminal) enter(keys string) string {
	term.t.Helper()
	term.send(keys + "\r")
	printed := term.expect("Time taken")
	term.expect("hive> ")
	return printed
}

func (term *terminal) wants(printed, text string) {
	term.t.Helper()
	if !strings.Contains(printed, text) {
		term.t.Errorf("no %q in %q", text, printed)
	}
}

func TestPromptCompletes(t *testing.T) {
	term := plainTerminal(t)
	term.enter("create table visitors as select 'ann' as first_name, 3 as first_visit;")
	for _, step := range [][2]string{
		{"sel\t", "select "},
		{" from vi\t", "select  from visitors"},
		{"\x01" + strings.Repeat("\x1b[C", len("select ")) + "f\t", "select first_ from"},
		{"\t", "first_visit"},
		{"n\t", "select first_name from"},
	} {
		term.send(step[0])
		term.expect(step[1])
	}
	term.wants(term.enter("\x05;"), "│ ann ")
}

func TestPromptTakesPastes(t *testing.T) {
	term := plainTerminal(t)
	const script = "select\thex('a\tb'),\r\t\t'sel\t';"
	term.wants(term.enter(script), `│ 610962 │ sel\t │`)
	term.wants(term.enter("\x1b[200~"+script+"\x1b[201~"), `│ 610962 │ sel\t │`)
	// This is far more than the terminal holds, and goes on after a statement that must run first.
	term.send("\x1b[200~select 1;\rselect size(array(" + strings.Repeat("1,\t", 5000) + "\r1)) + 1000;\r\x1b[201~")
	term.expect("│ 6001 │")
}

func TestPromptRemembers(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	term := newTerminal(t, dir, "NO_COLOR=1")
	term.send("select 6 -- needle\r")
	term.expect("    > ")
	term.enter("* 7;")
	term.enter("select 'other';")
	term.send("\x04")
	check(t, term.process.Wait())
	if info, err := os.Stat(filepath.Join(dir, ".hivelite", "history")); err != nil || info.Mode() != 0o600 {
		t.Fatalf("the history file: %v, %v", info, err)
	}

	term = newTerminal(t, dir, "NO_COLOR=1")
	term.send("\x1b[A\x1b[A")
	term.expect("select 6 -- needle↵* 7;")
	term.wants(term.enter(""), " 42 │")
	term.enter("select 'another';")
	term.wants(term.enter("\x12NEEDLE"), " 42 │")
}

func TestPromptSurvivesCtrlC(t *testing.T) {
	term := plainTerminal(t)
	term.send("select 'unfinished\r")
	term.expect("   '> ")
	term.send("more\x03")
	term.expect("hive> ")
	term.send("\x1b[200~" + endless + ";\rcreate table skipped (a int);\r\x1b[201~")
	term.expect("Running")
	term.send("\x03")
	term.expect("interrupted")
	term.expect("hive> ")
	term.send("selec;\r")
	term.expect("FAILED")
	term.expect("hive> ")
	term.enter("create table skipped (a int);")
	term.send("quit\r")
	check(t, term.process.Wait())
}

func TestPromptFollowsTheWindow(t *testing.T) {
	term := plainTerminal(t)
	for _, width := range []uint16{80, 40, 200} {
		check(t, pty.Setsize(term.pty, &pty.Winsize{Rows: 24, Cols: width}))
		top := regexp.MustCompile("┌.*┐").FindString(term.enter("select repeat('wide ', 100), 1;"))
		if render.Width(top) != int(width) {
			t.Errorf("at %d columns the table is %d wide", width, render.Width(top))
		}
	}
	term.wants(term.enter("select explode(split(space(99999), ' '));"), "99,900 more rows not shown")
}

func TestPromptEditsAndShowsTheDatabase(t *testing.T) {
	term := plainTerminal(t)
	// Delete on an empty line, then Home and Delete.
	term.wants(term.enter("\x1b[3~xselect 40 + 2;\x1b[1~\x1b[3~"), " 42 │")
	term.send("set hive.cli.print.current.db=true;\r")
	term.expect("hive (default)> ")
	term.send("\x04")
	check(t, term.process.Wait())
}

func TestPromptColors(t *testing.T) {
	t.Parallel()
	colors := regexp.MustCompile("\x1b\\[[0-9;]*m")
	if printed := newTerminal(t, t.TempDir()).enter("select 1;"); !strings.Contains(printed, render.Blue.Paint(true, "select")) {
		t.Errorf("no highlighting in %q", printed)
	}
	if printed := newTerminal(t, t.TempDir(), "NO_COLOR=1").enter("select null;"); colors.MatchString(printed) {
		t.Errorf("colors in %q", printed)
	}
}

func TestPromptRestoresTheTerminalOnSIGTERM(t *testing.T) {
	term := plainTerminal(t)
	term.send("select 1;")
	term.expect("select 1;")
	check(t, term.process.Process.Signal(unix.SIGTERM))
	if printed := term.expect("\x1b[?2004l"); strings.Contains(printed, "OK") {
		t.Errorf("the line was run: %q", printed)
	}
	if _ = term.process.Wait(); term.process.ProcessState.ExitCode() != 143 {
		t.Errorf("ended with %v", term.process.ProcessState)
	}
}

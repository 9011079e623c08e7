package tests

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

const binaryVariable = "HIVELITE_BIN"

func TestMain(m *testing.M) {
	if err := withBinary(func() { m.Run() }); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// withBinary calls run with the binary's absolute path in $HIVELITE_BIN.
func withBinary(run func()) error {
	dir, err := os.MkdirTemp("", "hivelite-tests-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "hivelite")
	if given := os.Getenv(binaryVariable); given != "" {
		if !filepath.IsAbs(given) {
			return fmt.Errorf("$%s must be an absolute path", binaryVariable)
		}
		err = os.Symlink(given, binary)
	} else if output, failure := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-w", "-o", binary, "../cmd/hivelite").CombinedOutput(); failure != nil {
		err = fmt.Errorf("go build: %w\n%s", failure, output)
	}
	if err = cmp.Or(err, os.Setenv(binaryVariable, binary)); err == nil {
		run()
	}
	return err
}

// go test reuses a result unless the test's own program has changed, or a file that a test looked at. The binary is
// built by another process, so every test that runs it looks at its sources, or at the binary that was given.
var noteSources = sync.OnceValue(func() error {
	binary, err := filepath.EvalSymlinks(os.Getenv(binaryVariable))
	if err != nil {
		return err
	}
	for _, root := range []string{binary, "../go.mod", "../go.sum", "../cmd", "../internal", "sql", "../examples"} {
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err == nil {
				_, err = os.Stat(path)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
})

// sandbox runs programs with hivelite on their PATH, an empty home, and none of the user's settings.
type sandbox struct {
	dir string
	env []string
}

func newSandbox(t *testing.T, dir string) *sandbox {
	if err := noteSources(); err != nil {
		t.Fatal(err)
	}
	scratch := t.TempDir()
	return &sandbox{dir: dir, env: []string{
		"PATH=" + filepath.Dir(os.Getenv(binaryVariable)) + string(filepath.ListSeparator) + os.Getenv("PATH"),
		"HOME=" + scratch, "TMPDIR=" + scratch, "HIVELITE_HOME=" + filepath.Join(scratch, "home"), "USER=tester", "TZ=UTC",
	}}
}

// outcome is how a program ended.
type outcome struct {
	stdout, stderr string
	status         int
}

func (s *sandbox) run(t *testing.T, program string, args ...string) outcome {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var stdout, stderr strings.Builder
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env, command.Stdout, command.Stderr, command.WaitDelay = s.dir, s.env, &stdout, &stderr, time.Second
	err := command.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || !exit.Exited()) {
		t.Fatalf("%s: %v\n%s", program, cmp.Or(ctx.Err(), err), &stderr)
	}
	return outcome{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

func (s *sandbox) hivelite(t *testing.T, args ...string) outcome {
	t.Helper()
	return s.run(t, os.Getenv(binaryVariable), args...)
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// glob fails if nothing matches, so that a moved folder cannot make a test pass.
func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return paths
}

package tests

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// withExamples returns a sandbox whose folder holds a copy of examples/.
func withExamples(t *testing.T) *sandbox {
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../examples")); err != nil {
		t.Fatal(err)
	}
	return newSandbox(t, dir)
}

func succeeded(t *testing.T, what string, got outcome) string {
	t.Helper()
	if got.status != 0 {
		t.Fatalf("%s\nended with status %d:\n%s", what, got.status, got.stderr)
	}
	return got.stdout
}

func TestExamples(t *testing.T) {
	for _, path := range glob(t, "../examples/*.hql") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			want := strings.TrimSuffix(path, ".hql") + ".out"
			got := withExamples(t).hivelite(t, "--temp", "-f", strings.TrimPrefix(path, "../"))
			checkText(t, want, readFile(t, want), succeeded(t, path, got))
		})
	}
}

// TestManual runs the blocks of a page in order, on one home. An sql block must succeed, and print
// the text block that follows it, if one does. In a console block, each line that begins with "$ " is
// a command, and the lines below it are all that it prints.
func TestManual(t *testing.T) {
	blocks := regexp.MustCompile("(?ms)^```(sql|console)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?")
	for _, name := range []string{"tutorial", "shell", "language", "testing"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			page, box := "../docs/"+name+".md", withExamples(t)
			found := blocks.FindAllStringSubmatch(readFile(t, page), -1)
			if len(found) == 0 {
				t.Fatal("the page has nothing to run")
			}
			for _, block := range found {
				kind, text, want := block[1], block[2], block[3]
				if kind == "console" {
					checkConsole(t, box, text)
				} else if got := succeeded(t, text, box.hivelite(t, "-S", "-e", text)); want != "" {
					checkText(t, page, want, got)
				}
			}
		})
	}
}

func checkConsole(t *testing.T, box *sandbox, block string) {
	for step := range strings.SplitSeq(strings.TrimPrefix(block, "$ "), "\n$ ") {
		command, want, _ := strings.Cut(step, "\n")
		got := box.run(t, "sh", "-c", "exec 2>&1; "+command)
		checkText(t, command, strings.TrimSpace(want)+"\n", strings.TrimSpace(got.stdout)+"\n")
	}
}

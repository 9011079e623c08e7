package tests

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
)

// variant is settings under which every script must give the same answers.
type variant struct {
	name     string
	settings []string
}

func variants() []variant {
	return []variant{
		{"default", nil},
		{"unoptimized", []string{"hivelite.optimizer=false"}},
		{"tiny-batches", []string{"hivelite.batch.rows=3", "hivelite.threads=4"}},
		{"spilling", []string{"hivelite.test.force.spill=true"}},
		{"one-thread", []string{"hivelite.threads=1"}},
		{"colliding-hashes", []string{"hivelite.test.collide.hashes=true"}},
		{zeroThresholds, []string{"hivelite.test.zero.thresholds=true", "hivelite.threads=3"}},
	}
}

// zeroThresholds is the one variant that may print rows in another order, and sums of doubles with other last digits.
const zeroThresholds = "zero-thresholds"

var fraction = regexp.MustCompile(`\d+\.\d+(E-?\d+)?`)

// loosely returns the lines of an output in order, with nine digits of each fraction.
func loosely(output string) []string {
	return slices.Sorted(strings.Lines(fraction.ReplaceAllStringFunc(output, func(number string) string {
		x, _ := strconv.ParseFloat(number, 64)
		return strconv.FormatFloat(x, 'g', 9, 64)
	})))
}

func TestScripts(t *testing.T) {
	for _, path := range glob(t, "sql/*/*.hql") {
		name := strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(path), "sql/"), ".hql")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			script := readFile(t, path)
			skipped := directive(script, "skip")
			for _, word := range skipped {
				if !slices.ContainsFunc(variants()[1:], func(v variant) bool { return v.name == word }) {
					t.Fatalf("%q is not a variant that can be skipped", word)
				}
			}
			for _, v := range variants() {
				if slices.Contains(skipped, v.name) || testing.Short() && v.settings != nil {
					continue
				}
				// One failure says enough; the later variants would repeat it.
				if !t.Run(v.name, func(t *testing.T) { checkScript(t, name, directive(script, "zone"), v) }) {
					return
				}
			}
		})
	}
}

// directive returns the words after "-- name:" in the comments at the top of a script.
func directive(script, name string) []string {
	for line := range strings.Lines(script) {
		if value, ok := strings.CutPrefix(line, "-- "+name+":"); ok {
			return strings.Fields(value)
		}
		if !strings.HasPrefix(line, "--") {
			break
		}
	}
	return nil
}

func checkScript(t *testing.T, name string, zone []string, v variant) {
	box := newSandbox(t, "sql")
	if len(zone) > 0 {
		box.env = append(box.env, "TZ="+zone[0])
	}
	args := []string{"-S", "--hiveconf", "hive.cli.errors.ignore=true", "-f", name + ".hql"}
	for _, setting := range v.settings {
		args = append(args, "--hiveconf", setting)
	}
	got := box.hivelite(t, args...)
	base := filepath.Join("sql", name)
	if want := readFile(t, base+".out"); v.name != zeroThresholds || !slices.Equal(loosely(want), loosely(got.stdout)) {
		checkText(t, base+".out", want, got.stdout)
	}
	checkMessages(t, "FAILED", base+".err", got.stderr)
	if exists(base + ".warn") {
		checkMessages(t, "WARNING", base+".warn", got.stderr)
	}
	if got.status > 1 {
		t.Errorf("exit status %d", got.status)
	}
	if t.Failed() {
		t.Logf("standard error:\n%s", got.stderr)
	}
}

func checkText(t *testing.T, source, want, got string) {
	t.Helper()
	if got != want {
		t.Errorf("the output differs:\n%s", diff.Diff(source, []byte(want), "printed", []byte(got)))
	}
}

// checkMessages matches the lines of stderr that begin with prefix to those of a file, which may be missing.
func checkMessages(t *testing.T, prefix, path, stderr string) {
	t.Helper()
	var wanted []string
	if exists(path) {
		wanted = slices.Collect(strings.Lines(readFile(t, path)))
	}
	for line := range strings.Lines(stderr) {
		switch {
		case !strings.HasPrefix(line, prefix):
			continue
		case len(wanted) == 0:
			t.Errorf("unexpected: %s", line)
			continue
		case !strings.Contains(line, strings.TrimSuffix(wanted[0], "\n")):
			t.Errorf("%q should occur in: %s", strings.TrimSuffix(wanted[0], "\n"), line)
		}
		wanted = wanted[1:]
	}
	for _, missing := range wanted {
		t.Errorf("no %s line for: %s", prefix, missing)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// bench runs statements on both programs, over the same tables.
type bench struct {
	dir, hive, hivelite string
	setup               string
	rows                []string // of the table t
}

func newBench(dir string, seed uint64, hive, hivelite string) (*bench, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	b := &bench{dir: dir, hive: hive, hivelite: hivelite}
	b.setup = "set hive.strict.checks.cartesian.product=false;\nset hive.strict.checks.type.safety=false;\n" +
		"set hive.auto.convert.join=false;\nset hive.exec.counters.pull.interval=20;\nset hive.stats.autogather=false;\n"
	g := newGenerator(seed)
	for _, table := range []struct {
		name, shape string
		rows        int
	}{{"t", "wide", 40}, {"r", "narrow", 30}, {"s", "narrow", 20}} {
		rows := g.many(table.shape+"_row", table.rows)
		for i, row := range rows {
			rows[i] = strconv.Itoa(i) + "|" + row
		}
		if table.name == "t" {
			b.rows = rows
		}
		path, err := b.save(strings.Join(rows, "\n")+"\n", ".txt")
		if err != nil {
			return nil, err
		}
		b.setup += fmt.Sprintf("create table %[1]s (id int, %[2]s) row format delimited fields terminated by '|'"+
			" collection items terminated by '~' map keys terminated by '=';\nload data local inpath '%[3]s' into table %[1]s;\n",
			table.name, g.expand(table.shape+"_columns", "", 0), path)
	}
	return b, nil
}

// save writes a file that is named after its content.
func (b *bench) save(content, extension string) (string, error) {
	sum := sha256.Sum256([]byte(content))
	path := filepath.Join(b.dir, fmt.Sprintf("%x%s", sum[:8], extension))
	return path, os.WriteFile(path, []byte(content), 0o644)
}

// answer is what one statement printed, or why it failed.
type answer struct {
	rows    []string
	failure string
}

// statementsPerScript bounds the work that is lost when a run is interrupted.
const statementsPerScript = 250

// marker is a setting that the script prints before each statement.
const marker = "differ.statement"

func (b *bench) run(statements []string) (hive, hivelite []answer, err error) {
	for some := range slices.Chunk(statements, statementsPerScript) {
		script := b.setup + "set " + marker + "=next;\nset " + marker + ";\n" + strings.Join(some, ";\nset "+marker+";\n") + ";\n"
		path, err := b.save(script, ".hql")
		if err != nil {
			return nil, nil, err
		}
		theirs, err := os.ReadFile(path + ".hive")
		if err != nil {
			theirs = execute(b.hive, path)
		}
		hive = append(hive, split(string(theirs))...)
		hivelite = append(hivelite, split(string(execute(b.hivelite, path, "--temp")))...)
		if len(hive) != len(hivelite) || len(split(string(theirs))) != len(some) {
			return nil, nil, fmt.Errorf("one of the programs did not get through %s", path)
		}
		if err := os.WriteFile(path+".hive", theirs, 0o644); err != nil {
			return nil, nil, err
		}
	}
	return hive, hivelite, nil
}

// execute returns all that a program prints. Its status says nothing, since statements may fail.
func execute(program, script string, flags ...string) []byte {
	cmd := exec.Command(program, append(flags, "-S", "--hiveconf", "hive.cli.errors.ignore=true", "-f", script)...)
	cmd.Env = append(os.Environ(), "TZ=UTC", "LC_ALL=C.UTF-8")
	output, _ := cmd.CombinedOutput()
	return output
}

func split(output string) []answer {
	var answers []answer
	for _, section := range strings.Split(output, marker+"=next\n")[1:] {
		var a answer
		for line := range strings.Lines(section) {
			switch line = strings.TrimSuffix(line, "\n"); {
			case strings.HasPrefix(line, "FAILED: ") || strings.Contains(line, "Failed with exception"):
				a.failure = line
			case strings.HasPrefix(strings.ToUpper(line), "WARNING") || strings.HasPrefix(line, "  hint: "):
			default:
				a.rows = append(a.rows, line)
			}
		}
		answers = append(answers, a)
	}
	return answers
}

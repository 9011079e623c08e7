package main

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"
)

// duckDB is a DuckDB program, with the arguments that come before a script's name.
type duckDB struct {
	binary string
	args   []string
}

// outcome is what one process did.
type outcome struct {
	time   time.Duration
	memory int64 // peak resident bytes
	answer
}

// answer takes a program's output. Of a long one it keeps only a checksum.
type answer struct {
	text     []byte
	size     int64
	checksum uint32
}

const maxAnswerBytes = 8 << 20

func (a *answer) Write(p []byte) (int, error) {
	a.checksum = crc32.Update(a.checksum, crc32.IEEETable, p)
	if a.size += int64(len(p)); a.size <= maxAnswerBytes {
		a.text = append(a.text, p...)
	}
	return len(p), nil
}

// execute runs a command with a script's file as its last argument, and with the file stdin, if it
// is set, piped in.
func (l *lab) execute(script, stdin string, command ...string) (outcome, error) {
	var o outcome
	file := filepath.Join(l.folder, "script.sql")
	if err := os.WriteFile(file, []byte(script+"\n"), 0o644); err != nil {
		return o, err
	}
	cmd := exec.Command(command[0], append(command[1:], file)...)
	var stderr bytes.Buffer
	cmd.Env = append(os.Environ(), "TZ=UTC", "HIVELITE_HOME="+filepath.Join(l.folder, "home"))
	cmd.Stdout, cmd.Stderr = &o.answer, &stderr
	if stdin != "" {
		f, err := os.Open(stdin)
		if err != nil {
			return o, err
		}
		defer f.Close()
		cmd.Stdin = struct{ io.Reader }{f} // not a bare file, so that it arrives through a pipe
	}
	// A child's peak memory starts from its parent's. Linux can forget ours; elsewhere it is a floor.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return o, fmt.Errorf("%s: %w: %.400s", filepath.Base(command[0]), err, &stderr)
	}
	o.time, o.memory = time.Since(start), cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if l.cpu {
		o.time = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	if runtime.GOOS == "linux" {
		o.memory *= 1024
	}
	return o, nil
}

var placeholder = regexp.MustCompile(`\$\{(in:)?(\w+)\}`)

// expand fills in a script's placeholders. read gives what stands for an input in its folder.
func (l *lab) expand(script, out string, read func(name, folder string) string) (_ string, err error) {
	script = placeholder.ReplaceAllStringFunc(script, func(text string) string {
		parts := placeholder.FindStringSubmatch(text)
		if parts[2] == "out" {
			return out
		}
		folder, failure := l.input(parts[2])
		if failure != nil {
			err = failure
		}
		if parts[1] != "" {
			return folder
		}
		return read(parts[2], folder)
	})
	return script, err
}

// runDuck runs a script on DuckDB. If it is a query, the rows are printed as hivelite prints them.
func (l *lab) runDuck(d duckDB, script, out, stdin string) (outcome, error) {
	script, err := l.expand(script, out, func(name, folder string) string {
		return strings.Replace(inputs()[name].read, "%s", folder+"/*", 1)
	})
	if err != nil {
		return outcome{}, err
	}
	if strings.HasPrefix(script, "select") {
		script = printed(script)
	}
	return l.execute(script+";", stdin, slices.Concat([]string{d.binary}, d.args)...)
}

// printed returns the statement with which DuckDB prints the rows of a query.
func printed(query string) string {
	return "copy (" + strings.TrimSuffix(strings.TrimSpace(query), ";") + "\n) to '/dev/stdout' (header false, delimiter '\t', quote '', nullstr 'NULL')"
}

// runHive runs a script on hivelite, or on Hive itself.
func (l *lab) runHive(binary, script, out, stdin string, flags ...string) (outcome, error) {
	script, err := l.expand(script, out, func(name, _ string) string { return name })
	if err != nil {
		return outcome{}, err
	}
	settings := []string{"hive.exec.dynamic.partition.mode=nonstrict", "hive.exec.max.dynamic.partitions=100000", "hive.exec.max.dynamic.partitions.pernode=100000"}
	command := append([]string{binary, "-S"}, flags...)
	for _, setting := range settings {
		command = append(command, "--hiveconf", setting)
	}
	return l.execute(script, stdin, append(command, "-f")...)
}

// declarations returns HiveQL that makes a table of each input that w reads.
func declarations(w *workload) string {
	var script strings.Builder
	for name, in := range inputs() {
		if strings.Contains(w.parts["before"]+w.parts["hive"], "${"+name+"}") {
			fmt.Fprintf(&script, "create external table %s %s location 'file://${in:%[1]s}';\n", name, in.table)
			if strings.Contains(in.table, "partitioned by") {
				fmt.Fprintf(&script, "msck repair table %s;\n", name)
			}
		}
	}
	return script.String()
}

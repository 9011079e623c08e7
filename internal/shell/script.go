package shell

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/chzyer/readline"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/hiveql"
)

const (
	// maxStatementBytes stops a data file that was given as a script from filling the memory. It is
	// about what the parser's limit on tokens allows.
	maxStatementBytes = 64 << 20
	// maxSourceDepth stops a script that sources itself, long before open files run out.
	maxSourceDepth = 32
)

// RunText runs the statements in a string.
func (s *Shell) RunText(ctx context.Context, text string) error {
	return s.runScript(ctx, "", strings.NewReader(text))
}

// RunFile runs a script of the host, or of the warehouse if its path has a scheme such as hdfs://.
func (s *Shell) RunFile(ctx context.Context, path string) error {
	if strings.Contains(path, "://") && !strings.HasPrefix(path, "file://") {
		script := &captured{output: output{shell: s}}
		if err := s.conn.Dfs(ctx, []string{"-cat", path}, script); err != nil {
			return fmt.Errorf("cannot read the script: %w", err)
		}
		return s.runStream(ctx, path, &script.text)
	}
	file, err := os.Open(strings.TrimPrefix(path, "file://"))
	if err != nil {
		return fmt.Errorf("cannot read the script: %w", err)
	}
	defer file.Close()
	return s.runStream(ctx, path, file)
}

// RunStdin runs the statements on standard input, each as soon as it has arrived.
func (s *Shell) RunStdin(ctx context.Context) error {
	s.scriptOnStdin = true
	return s.runStream(ctx, "<stdin>", s.options.Stdin)
}

// runStream stops waiting for input, which may be a pipe, when ctx ends.
func (s *Shell) runStream(ctx context.Context, name string, r io.Reader) error {
	input := readline.NewCancelableStdin(r)
	defer input.Close()
	defer context.AfterFunc(ctx, func() { input.Close() })()
	return s.runScript(ctx, name, transform.NewReader(input, unicode.BOMOverride(encoding.Nop.NewDecoder())))
}

// runScript returns the outcome of the last statement that it ran, as Hive does.
func (s *Shell) runScript(ctx context.Context, name string, r io.Reader) error {
	var outcome error
	runAll := func(pieces []hiveql.Piece) (goOn bool) {
		for _, piece := range pieces {
			if ctx.Err() != nil {
				return false
			}
			outcome = s.run(ctx, statement{piece, name})
			if !s.GoesOnAfter(outcome) {
				return false
			}
		}
		return ctx.Err() == nil
	}
	var splitter hiveql.Splitter
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxStatementBytes)
	lines.Split(new(lineBreaks).split)
	goOn := true
	for goOn && splitter.Len() <= maxStatementBytes && lines.Scan() && lines.Err() == nil {
		goOn = runAll(splitter.Feed(lines.Text()))
	}
	switch err := lines.Err(); {
	case !goOn:
	case errors.Is(err, bufio.ErrTooLong), splitter.Len() > maxStatementBytes:
		return fmt.Errorf("%s has a line or a statement of more than %d MB", name, maxStatementBytes>>20)
	case err != nil:
		return fmt.Errorf("cannot read the script: %w", err)
	default:
		runAll(splitter.Finish())
	}
	if outcome == nil {
		return context.Cause(ctx)
	}
	return outcome
}

// GoesOnAfter reports whether more statements are run after one, or after a script, that ended with err.
func (s *Shell) GoesOnAfter(err error) bool {
	return err == nil || errors.Is(err, ErrFailed) && s.settings.Bool(conf.IgnoreErrors)
}

// lineBreaks splits at LF, CRLF and CR, without waiting to see what follows a CR.
type lineBreaks struct {
	afterCR  bool
	searched int // bytes of the unfinished line that are known to hold no break
}

func (b *lineBreaks) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	start := 0
	if b.afterCR && bytes.HasPrefix(data, []byte("\n")) {
		start = 1
	}
	from := max(start, b.searched)
	if i := bytes.IndexAny(data[from:], "\r\n"); i >= 0 {
		*b = lineBreaks{afterCR: data[from+i] == '\r'}
		return from + i + 1, data[start : from+i], nil
	}
	if atEOF && len(data) > start {
		*b = lineBreaks{}
		return len(data), data[start:], nil
	}
	b.searched = len(data)
	return 0, nil, nil
}

func (s *Shell) source(ctx context.Context, argument string) error {
	path, err := s.settings.Substitute(argument)
	if err != nil {
		return err
	}
	if path = strings.Trim(path, `'"`); path == "" {
		return diag.Errorf(diag.Parse, "SOURCE needs the path of a script")
	}
	if s.sourceDepth == maxSourceDepth {
		return diag.Errorf(diag.Execution, "scripts source each other more than %d levels deep", maxSourceDepth).
			WithHint("does %s source itself?", path)
	}
	s.sourceDepth++
	defer func() { s.sourceDepth-- }()
	return s.RunFile(ctx, path)
}

// runCommand runs the line after "!" with the system's shell.
func (s *Shell) runCommand(ctx context.Context, argument string) error {
	line, err := s.settings.Substitute(argument)
	if err != nil {
		return err
	}
	command := exec.CommandContext(ctx, "/bin/sh", "-c", line)
	keepReferences(command, s.settings.Unresolved(line))
	command.Stdout, command.Stderr = s.options.Stdout, s.options.Stderr
	if !s.scriptOnStdin {
		command.Stdin = s.options.Stdin
	}
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	command.WaitDelay = time.Second
	err = command.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return diag.Errorf(diag.Execution, "the command failed with exit code = %d", exit.ExitCode())
	}
	return err
}

// keepReferences stops sh from putting nothing for a variable that neither it nor hivelite has a value for,
// which would turn `rm -r data/${day}` on all of data. A plain name stands for itself, as in Hive. One with a
// namespace is an error in some shells and in others a part of an unset variable, so it is made an error in all.
func keepReferences(command *exec.Cmd, names []string) {
	for _, name := range names {
		if conf.HasNamespace(name) {
			command.Args[1] = "-uc"
		} else if _, isSet := os.LookupEnv(name); !isSet && !strings.Contains(name, "=") {
			command.Env = append(command.Environ(), name+"=${"+name+"}")
		}
	}
}

// Package shell runs scripts and the prompt on one connection, and tells the user what happened.
//
// Rows, and the text that a statement is asked for, go to standard output. All else goes to standard
// error: OK, timings, progress, warnings and failures.
package shell

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"slices"

	"hivelite/internal/conf"
	"hivelite/internal/dfs"
	"hivelite/internal/diag"
	"hivelite/internal/driver"
	"hivelite/internal/hiveql"
	"hivelite/internal/shell/complete"
)

// The errors that end a run. Any other that a Shell returns has not been shown to the user.
var (
	// ErrFailed means that a statement failed, and that this has been reported.
	ErrFailed = errors.New("a statement failed")
	// ErrQuit means that QUIT or EXIT was run.
	ErrQuit = errors.New("quit")
)

// Options say where a Shell reads and writes, and how much it says.
type Options struct {
	Stdin, Stdout, Stderr *os.File
	// Silent leaves only warnings and failures on Stderr.
	Silent bool
	// Verbose echoes each statement.
	Verbose bool
	// Header, if set, overrides whether tab- and comma-separated results name their columns.
	Header *bool
}

// Connection is where statements run: a *driver.Conn or a *Remote.
type Connection interface {
	complete.Catalog
	Execute(ctx context.Context, text string, out driver.Output) (driver.Report, error)
	Dfs(ctx context.Context, args []string, out driver.Output) error
	Progress() driver.Progress
	Database() string
}

// Shell runs statements one at a time.
type Shell struct {
	options  Options
	conn     Connection
	settings *conf.Conf
	console  *console
	// scriptOnStdin keeps commands from reading the statements that follow them.
	scriptOnStdin bool
	sourceDepth   int
}

// New returns a shell on a connection that was opened with settings.
func New(conn Connection, settings *conf.Conf, options Options) *Shell {
	return &Shell{options: options, conn: conn, settings: settings, console: newConsole(options.Stdout, options.Stderr, conn)}
}

// Quietly calls f with only warnings and failures going to standard error.
func (s *Shell) Quietly(f func() error) error {
	defer func(was bool) { s.options.Silent = was }(s.options.Silent)
	s.options.Silent = true
	return f()
}

// WarnOfOddSettings says which of the settings that the shell started with do not mean what they seem to.
func (s *Shell) WarnOfOddSettings() {
	for _, key := range slices.Sorted(maps.Keys(s.settings.Given())) {
		if warning, ok := s.settings.Oddity(key); ok {
			(&output{shell: s}).Warn(warning)
		}
	}
}

// Dfs runs one dfs command, whose arguments are already split.
func (s *Shell) Dfs(ctx context.Context, args []string) error {
	err := s.conn.Dfs(ctx, args, &output{shell: s})
	if errors.Is(err, dfs.ErrFalse) {
		return ErrFailed
	}
	return s.conclude(ctx, statement{}, err)
}

// Perform runs a job that is not a statement, and reports what it says and how it ends as for one.
func (s *Shell) Perform(ctx context.Context, job func(context.Context, driver.Output) error) error {
	return s.conclude(ctx, statement{}, job(ctx, &output{shell: s}))
}

// statement is a statement and where it was read.
type statement struct {
	hiveql.Piece
	file string // empty if it was typed or given with -e
}

func (s *Shell) run(ctx context.Context, st statement) error {
	if s.options.Verbose {
		s.console.say(st.Text)
	}
	err := diag.Guard(func() error {
		if err := checkEncoding(st.Text); err != nil {
			return err
		}
		if st.Unended {
			return diag.Errorf(diag.Parse, "a ! command needs a semicolon at the end of its line").
				WithHint("to go on in the next line, end this one with a backslash; Beeline's commands, such as !set, do not work here")
		}
		switch word, rest := hiveql.Command(st.Text); word {
		case "quit", "exit":
			return ErrQuit
		case "!":
			return s.runCommand(ctx, rest)
		case "source":
			return s.source(ctx, rest)
		case "help":
			return s.help(ctx, rest)
		default:
			return s.execute(ctx, &st)
		}
	})
	return s.conclude(ctx, st, err)
}

// execute gives a statement to the driver, and leaves in it the text that an error points into.
func (s *Shell) execute(ctx context.Context, st *statement) error {
	stop := s.watchProgress(ctx)
	defer stop()
	report, err := s.conn.Execute(ctx, st.Text, &output{shell: s, statement: st.Text})
	stop()
	// Variables may hold secrets, so their values are shown only where a caret needs them.
	if err != nil && diag.From(err, diag.Execution).Pos.Known() {
		st.Text = report.Text
	}
	if err == nil && !report.Command {
		s.notice(summary(report))
	}
	return err
}

// conclude reports how a statement ended, and returns what that means for the run.
func (s *Shell) conclude(ctx context.Context, st statement, err error) error {
	switch {
	case s.console.writeError() != nil:
		return s.console.writeError()
	case err == nil, errors.Is(err, ErrQuit), errors.Is(err, ErrFailed):
		return err
	case ctx.Err() != nil:
		s.console.say(s.failure(st, diag.Errorf(diag.Execution, "the statement was interrupted")))
	default:
		s.console.say(s.failure(st, diag.From(err, diag.Execution)))
	}
	return ErrFailed
}

func (s *Shell) notice(text string) {
	if !s.options.Silent {
		s.console.say(text)
	}
}

func (s *Shell) print(text string) error {
	_, err := io.WriteString(s.console, text)
	return err
}

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"hivelite/internal/conf"
	"hivelite/internal/driver"
	"hivelite/internal/hiveql"
	"hivelite/internal/remote"
	"hivelite/internal/shell"
)

// session is one run on one home.
type session struct {
	flags    *flags
	settings *conf.Conf
	home     string
	mounts   map[string]string
	conn     *driver.Conn // nil with -u, and in a server
	shell    *shell.Shell
}

// withHome finds the home and the settings, calls use, and cleans up, also after a signal.
func withHome(command *cobra.Command, f *flags, use func(*session, context.Context) error) error {
	// An unset shell variable must not turn into the default home, or into waiting for input.
	if slices.Contains(f.files, "") {
		return usageError{errors.New("--file is empty")}
	}
	for _, name := range []string{"home", "url", "password-file"} {
		if flag := command.Flag(name); flag != nil && flag.Changed && flag.Value.String() == "" {
			return usageError{fmt.Errorf("--%s is empty", name)}
		}
	}
	settings, err := f.settings(os.Getenv("HIVE_CONF_DIR"))
	if err != nil {
		return err
	}
	mounts := map[string]string{}
	if err := eachPair("mount", f.mounts, func(prefix, dir string) error { mounts[prefix] = dir; return nil }); err != nil {
		return err
	}
	// With a handler, a closed pipe is an error from Write and not the sudden end of the process.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	s := &session{flags: f, settings: settings, mounts: mounts}
	if s.home, err = f.findHome(); err != nil {
		return err
	}
	defer s.discardHome()
	return s.untilSignal(command.Context(), []os.Signal{syscall.SIGTERM, syscall.SIGHUP}, func(ctx context.Context) error { return use(s, ctx) })
}

// withSession is withHome, with a shell on the home or on the server of -u.
func withSession(command *cobra.Command, f *flags, use func(*session, context.Context) error) error {
	return withHome(command, f, func(s *session, ctx context.Context) error {
		conn, closer, err := s.connect(ctx)
		if err != nil {
			return err
		}
		options := shell.Options{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Silent: f.silent, Verbose: f.verbose}
		if command.Flags().Changed("showHeader") {
			options.Header = &f.header
		}
		s.shell = shell.New(conn, s.settings, options)
		s.shell.WarnOfOddSettings()
		if err = use(s, ctx); errors.Is(err, shell.ErrQuit) {
			err = nil
		}
		return cmp.Or(err, closer.Close())
	})
}

func (s *session) driverOptions() driver.Options {
	return driver.Options{Home: s.home, Throwaway: s.flags.temp, Mounts: s.mounts, Version: buildVersion(), Settings: s.settings}
}

func (s *session) connect(ctx context.Context) (_ shell.Connection, _ io.Closer, err error) {
	f := s.flags
	if f.url == "" {
		options := s.driverOptions()
		options.Stdin = os.Stdin
		s.conn, err = driver.Open(options)
		return s.conn, s.conn, err
	}
	login := remote.Options{User: f.user, Settings: map[string]string{}}
	if f.passwordFile != "" {
		if login.Password, err = readPassword(f.passwordFile); err != nil {
			return nil, nil, err
		}
	}
	for _, pair := range f.hiveconf {
		if key, value, _ := strings.Cut(pair, "="); !shell.IsOwnSetting(key) {
			login.Settings[key] = value
		}
	}
	conn, err := remote.Dial(ctx, f.url, login)
	return shell.NewRemote(conn, s.settings), conn, err
}

// findHome returns the folder of the home. With --temp it makes one.
func (f *flags) findHome() (string, error) {
	if f.temp {
		if f.home != "" {
			return "", usageError{errors.New("--home and --temp cannot be used together")}
		}
		return os.MkdirTemp("", "hivelite-")
	}
	if home := cmp.Or(f.home, os.Getenv("HIVELITE_HOME")); home != "" {
		return home, nil
	}
	user, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("%w; name a folder with --home or $HIVELITE_HOME", err)
	}
	// It will hold the user's rows and statements. Whatever needs the home reports a failure to make it.
	home := filepath.Join(user, ".hivelite")
	_ = os.MkdirAll(home, 0o700)
	return home, nil
}

func (s *session) discardHome() {
	if !s.flags.temp {
		return
	}
	if err := os.RemoveAll(s.home); err != nil {
		fmt.Fprintf(os.Stderr, "WARNING: the temporary home was left behind: %v\n", err)
	}
}

// runStatements runs the start-up scripts, and then -e, -f, standard input or the prompt.
func (s *session) runStatements(ctx context.Context) error {
	f := s.flags
	interactive := len(f.queries) == 0 && len(f.files) == 0 && term.IsTerminal(int(os.Stdin.Fd()))
	err := s.interruptible(ctx, func(ctx context.Context) error {
		if err := s.shell.Quietly(func() error { return s.prepare(ctx) }); err != nil || interactive {
			return err
		}
		return s.runScripts(ctx)
	})
	if err != nil || !interactive {
		return err
	}
	return s.shell.Interact(ctx, "hivelite "+buildVersion(), filepath.Join(s.home, "history"))
}

func (s *session) prepare(ctx context.Context) error {
	if s.flags.database != "" {
		if err := s.shell.RunText(ctx, "use "+hiveql.QuoteName(s.flags.database)); err != nil {
			return err
		}
	}
	files := s.flags.initFiles
	if len(files) == 0 {
		files = startupFiles()
	}
	for _, file := range files {
		if err := s.shell.RunFile(ctx, file); err != nil {
			return err
		}
	}
	return nil
}

// startupFiles returns the .hiverc files that exist, in the order in which Hive runs them.
func startupFiles() []string {
	var files []string
	for _, place := range [...]struct{ variable, name string }{
		{"HIVE_HOME", "bin/.hiverc"}, {"HIVE_CONF_DIR", ".hiverc"}, {"HOME", ".hiverc"},
	} {
		if dir := os.Getenv(place.variable); dir != "" {
			file := filepath.Join(dir, place.name)
			if _, err := os.Stat(file); err == nil {
				files = append(files, file)
			}
		}
	}
	return files
}

// runScripts runs each -e or each -f in turn, as if they were one script, or else standard input.
func (s *session) runScripts(ctx context.Context) (err error) {
	scripts, run := s.flags.queries, s.shell.RunText
	if len(scripts) == 0 {
		scripts, run = s.flags.files, s.runFile
	}
	if len(scripts) == 0 {
		return s.shell.RunStdin(ctx)
	}
	for _, script := range scripts {
		if err = run(ctx, script); !s.shell.GoesOnAfter(err) || ctx.Err() != nil {
			break
		}
	}
	return err
}

func (s *session) runFile(ctx context.Context, path string) error {
	if path == "-" {
		return s.shell.RunStdin(ctx)
	}
	return s.shell.RunFile(ctx, path)
}

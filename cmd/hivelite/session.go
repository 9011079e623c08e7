package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"hivelite/internal/driver"
	"hivelite/internal/hiveql"
	"hivelite/internal/shell"
)

// session is one run on one home.
type session struct {
	flags *flags
	home  string
	shell *shell.Shell
}

// withSession opens the home, calls use, and cleans up, also after a signal.
func withSession(command *cobra.Command, f *flags, use func(*session, context.Context) error) (err error) {
	// An unset shell variable must not turn into the default home, or into waiting for input.
	for _, name := range []string{"home", "file"} {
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
	s := &session{flags: f}
	if s.home, err = f.findHome(); err != nil {
		return err
	}
	defer s.discardHome()
	return s.untilSignal(command.Context(), []os.Signal{syscall.SIGTERM, syscall.SIGHUP}, func(ctx context.Context) error {
		conn, err := driver.Open(driver.Options{
			Home: s.home, Throwaway: f.temp, Mounts: mounts, Version: buildVersion(), Settings: settings, Stdin: os.Stdin,
		})
		if err != nil {
			return err
		}
		options := shell.Options{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Silent: f.silent, Verbose: f.verbose}
		if command.Flags().Changed("showHeader") {
			options.Header = &f.header
		}
		s.shell = shell.New(conn, settings, options)
		if err = use(s, ctx); errors.Is(err, shell.ErrQuit) {
			err = nil
		}
		return cmp.Or(err, conn.Close())
	})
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
	return filepath.Join(user, ".hivelite"), nil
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
	interactive := len(f.queries) == 0 && f.file == "" && term.IsTerminal(int(os.Stdin.Fd()))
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

func (s *session) runScripts(ctx context.Context) error {
	switch f := s.flags; {
	case len(f.queries) > 0:
		for _, query := range f.queries {
			if err := s.shell.RunText(ctx, query); err != nil {
				return err
			}
		}
		return nil
	case f.file != "" && f.file != "-":
		return s.shell.RunFile(ctx, f.file)
	default:
		return s.shell.RunStdin(ctx)
	}
}

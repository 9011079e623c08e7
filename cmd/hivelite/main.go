// Command hivelite runs HiveQL on local files, in place of Apache Hive's hive command.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"runtime/pprof"
	"syscall"

	"hivelite/internal/diag"
	"hivelite/internal/shell"
)

// The exit statuses. A signal adds its number to statusSignal, as in a shell.
const (
	statusOK     = 0
	statusFailed = 1
	statusUsage  = 2
	statusSignal = 128
)

// version is set by the linker for a release.
var version string

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	root := newRootCommand()
	root.SetArgs(withTwoDashes(root, args))
	return conclude(diag.Guard(func() error {
		return profiled(os.Getenv("HIVELITE_CPUPROFILE"), func() error { return root.ExecuteContext(context.Background()) })
	}))
}

// usageError is a mistake in the command line.
type usageError struct{ error }

// conclude tells the user of an error that the shell has not, and returns the exit status.
func conclude(err error) int {
	if stop, ok := errors.AsType[signalError](err); ok {
		return statusSignal + int(stop.signal)
	}
	if _, ok := errors.AsType[usageError](err); ok {
		fmt.Fprintf(os.Stderr, "hivelite: %v\nRun 'hivelite --help' for the options.\n", err)
		return statusUsage
	}
	switch {
	case err == nil, errors.Is(err, shell.ErrQuit):
		return statusOK
	case errors.Is(err, syscall.EPIPE):
		return statusSignal + int(syscall.SIGPIPE)
	case !errors.Is(err, shell.ErrFailed):
		fmt.Fprintf(os.Stderr, "FAILED: %v\n", err)
		if hint := diag.From(err, diag.Execution).Hint; hint != "" {
			fmt.Fprintf(os.Stderr, "  hint: %s\n", hint)
		}
	}
	return statusFailed
}

// profiled calls f, and writes a CPU profile of it to path unless that is empty.
func profiled(path string, f func() error) (err error) {
	if path == "" {
		return f()
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if err := pprof.StartCPUProfile(file); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	return f()
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// Package dfs is Hadoop's file-system shell, `hadoop fs`, over a warehouse. A command that writes does
// all of its work or none.
package dfs

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"hivelite/internal/diag"
	"hivelite/internal/warehouse"
)

// Streams are where a command reads and prints. In is for the source "-", and may be nil. Err gets
// notices such as "Deleted /a"; errors are returned, not printed.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// ErrFalse is matched by the error of a -test that does not hold, which a shell reports by its status alone.
var ErrFalse = errors.New("the test does not hold")

// Command describes one command.
type Command struct {
	Name     string   // without the dash
	Flags    []string // likewise
	Operands string
	Help     string
	min, max int // operands; max is 0 for any number
	run      func(*call) error
}

// Usage returns the command's synopsis.
func (c Command) Usage() string {
	usage := "-" + c.Name
	for _, flag := range c.Flags {
		usage += " [-" + flag + "]"
	}
	return strings.TrimSpace(usage + " " + c.Operands)
}

// Commands returns all commands, in the order of their names.
func Commands() []Command {
	flags := strings.Fields
	return []Command{
		{"appendToFile", nil, "LOCAL... FILE", "adds host files, or - for standard input, to the end of a file", 2, 0, (*call).appendToFile},
		{"cat", flags("ignoreCrc"), "FILE...", "prints files", 1, 0, (*call).cat},
		{"chmod", flags("R"), "MODE PATH...", "sets permissions, such as 750 or g+w", 2, 0, (*call).chmod},
		{"copyFromLocal", flags("f p l d"), "LOCAL... PATH", "is -put", 1, 0, (*call).put},
		{"copyToLocal", flags("f p ignoreCrc"), "PATH... LOCAL", "is -get", 1, 0, (*call).get},
		{"count", flags("h v"), "PATH...", "counts folders, files and bytes", 0, 0, (*call).count},
		{"cp", flags("f p d"), "PATH... PATH", "copies; -f replaces files", 2, 0, (*call).cp},
		{"du", flags("s h"), "PATH...", "prints the size of each entry, or with -s their sum", 0, 0, (*call).du},
		{"get", flags("f p ignoreCrc"), "PATH... LOCAL", "copies to the host; -f replaces files", 1, 0, (*call).get},
		{"getmerge", flags("nl skip-empty-file"), "PATH... LOCAL", "joins files into one host file; -nl ends each with a line break", 2, 0, (*call).getmerge},
		{"head", nil, "FILE", "prints the first kilobyte", 1, 1, (*call).head},
		{"help", nil, "", "lists the commands", 0, 0, (*call).help},
		{"ls", flags("C d h R t S r"), "PATH...", "lists; -C names only, -d not inside folders, -t by time, -S by size, -r reversed", 0, 0, (*call).ls},
		{"lsr", flags("h"), "PATH...", "is -ls -R", 0, 0, withFlag("R", (*call).ls)},
		{"mkdir", flags("p"), "PATH...", "makes folders, with -p also those above", 1, 0, (*call).mkdir},
		{"moveFromLocal", flags("f"), "LOCAL... PATH", "moves from the host", 1, 0, (*call).moveFromLocal},
		{"mv", nil, "PATH... PATH", "moves or renames", 2, 0, (*call).mv},
		{"put", flags("f p l d"), "LOCAL... PATH", "copies from the host, or - for standard input; -f replaces files", 1, 0, (*call).put},
		{"rm", flags("f r R skipTrash"), "PATH...", "deletes files, with -r folders too; -f allows missing ones", 1, 0, (*call).rm},
		{"rmdir", flags("-ignore-fail-on-non-empty"), "PATH...", "deletes empty folders", 1, 0, (*call).rmdir},
		{"rmr", flags("f skipTrash"), "PATH...", "is -rm -r", 1, 0, withFlag("r", (*call).rm)},
		{"tail", nil, "FILE", "prints the last kilobyte", 1, 1, (*call).tail},
		{"test", flags("d e f s z"), "PATH", "fails unless the path is a folder, exists, is a file, has bytes, or has none", 1, 1, (*call).test},
		{"text", flags("ignoreCrc"), "FILE...", "prints files, decompressed as their names say", 1, 0, (*call).text},
		{"touchz", nil, "FILE...", "makes empty files", 1, 0, (*call).touchz},
	}
}

func withFlag(flag string, run func(*call) error) func(*call) error {
	return func(c *call) error {
		c.flags[flag] = true
		return run(c)
	}
}

// call is one run of a command.
type call struct {
	ctx      context.Context
	w        *warehouse.Warehouse
	change   *warehouse.Change
	locks    *warehouse.Locks
	in       io.Reader
	out      *bufio.Writer // keeps its first fault for Flush
	flags    map[string]bool
	operands []string
	notices  []string // to print once the change is committed
}

// Run runs a command such as {"-ls", "-R", "/user"}.
func Run(ctx context.Context, w *warehouse.Warehouse, args []string, streams Streams) error {
	command, err := find(args)
	if err != nil {
		return err
	}
	c := &call{ctx: ctx, w: w, change: w.Begin(), in: streams.In, out: bufio.NewWriter(streams.Out), flags: map[string]bool{}}
	c.locks = w.NewLocks()
	defer c.locks.Release()
	defer c.change.Discard()
	w.Unwatch()
	if err = c.parse(command, args[1:]); err == nil {
		err = w.Recover(ctx)
	}
	if err == nil {
		err = command.run(c)
	}
	if flushed := c.out.Flush(); err == nil {
		err = flushed
	}
	if err == nil {
		_, err = c.change.Commit(ctx)
	}
	if err != nil {
		return diag.From(fmt.Errorf("%s: %w", command.Name, err), diag.Execution)
	}
	for _, notice := range c.notices {
		fmt.Fprintln(streams.Err, notice)
	}
	return nil
}

func find(args []string) (Command, error) {
	if len(args) == 0 {
		return Command{}, diag.Errorf(diag.Semantic, "dfs needs a command").WithHint("dfs -help lists them")
	}
	var names []string
	for _, command := range Commands() {
		if args[0] == "-"+command.Name {
			return command, nil
		}
		names = append(names, "-"+command.Name)
	}
	return Command{}, diag.Errorf(diag.Semantic, "%s: Unknown command", args[0]).WithHint("dfs -help lists the commands").Suggest(args[0], names)
}

func (c *call) parse(command Command, args []string) error {
	refuse := func(format string, args ...any) error {
		return diag.Errorf(diag.Semantic, format, args...).WithHint("usage: dfs %s", command.Usage())
	}
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' {
		flag := args[0][1:]
		if args = args[1:]; flag == "-" {
			break
		}
		if !slices.Contains(command.Flags, flag) {
			return refuse("Illegal option -%s", flag)
		}
		c.flags[flag] = true
	}
	switch c.operands = args; {
	case len(args) < command.min:
		return refuse("Not enough arguments: expected %d but got %d", command.min, len(args))
	case command.max > 0 && len(args) > command.max:
		return refuse("Too many arguments: expected %d but got %d", command.max, len(args))
	case len(args) == 0:
		c.operands = []string{"."}
	}
	return nil
}

func (c *call) help() error {
	for _, command := range Commands() {
		fmt.Fprintf(c.out, "%s\n    %s\n", command.Usage(), command.Help)
	}
	return nil
}

// Split cuts the text after `dfs` into arguments. Quotes keep spaces in one argument.
func Split(text string) ([]string, error) {
	var args []string
	var word []byte
	var quote byte
	for _, c := range []byte(text + " ") {
		switch {
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '\'' || c == '"'):
			quote = c
			word = append([]byte{}, word...)
		case quote != 0 || strings.IndexByte(" \t\r\n", c) < 0:
			word = append(word, c)
		case word != nil:
			args, word = append(args, string(word)), nil
		}
	}
	if quote != 0 {
		return nil, diag.Errorf(diag.Parse, "a quote (%c) in the dfs command is not closed", quote)
	}
	return args, nil
}

package shell

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"

	"hivelite/internal/conf"
	"hivelite/internal/dfs"
	"hivelite/internal/diag"
	"hivelite/internal/hiveql"
	"hivelite/internal/shell/complete"
	"hivelite/internal/shell/prompt"
	"hivelite/internal/shell/render"
)

// conversation is the state of the prompt.
type conversation struct {
	*Shell
	editor   *prompt.Editor
	history  *prompt.History // nil once it has failed
	splitter hiveql.Splitter
	entry    []string // the lines since the splitter was last between statements
}

// Interact prompts for statements on a terminal until the user leaves or ctx ends. A failed
// statement does not end it, and Ctrl-C stops only the statement that is running.
func (s *Shell) Interact(ctx context.Context, banner, historyFile string) (err error) {
	// An interrupt between two statements must not end the process.
	stray := make(chan os.Signal, 1)
	signal.Notify(stray, os.Interrupt)
	defer signal.Stop(stray)

	screen := s.console.err
	if !screen.terminal {
		screen = s.console.out
	}
	c := &conversation{Shell: s}
	c.editor, err = prompt.New(prompt.Options{
		Keyboard: s.options.Stdin, Screen: screen, Width: screen.width,
		Escapes: screen.animated, Color: screen.color, Complete: s.completer().Complete,
	})
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, c.editor.Close()) }()
	s.notice(banner + `. Statements end with ";". Type help for help, Ctrl-D to leave.`)
	c.loadHistory(historyFile)
	for err == nil {
		err = c.takeLine(ctx)
	}
	if errors.Is(err, io.EOF) {
		_, _ = io.WriteString(screen, "\n") // the terminal may be gone
		return nil
	}
	return err
}

func (s *Shell) completer() *complete.Completer {
	c := &complete.Completer{Catalog: s.conn, Settings: conf.Keys(), Formats: render.FormatNames(), Topics: topicNames()}
	for _, command := range dfs.Commands() {
		c.Verbs = append(c.Verbs, "-"+command.Name)
	}
	return c
}

// takeLine reads one line, and runs the statements that it ends.
func (c *conversation) takeLine(ctx context.Context) error {
	lines, err := c.editor.Read(ctx, prompt.Line{Prompt: c.prompt(), Earlier: c.entry, Open: c.splitter.Open()})
	if errors.Is(err, prompt.ErrInterrupt) {
		c.abandon()
		return nil
	}
	if err != nil {
		return err
	}
	var pieces []hiveql.Piece
	for _, line := range lines {
		pieces = append(pieces, c.splitter.Feed(line)...)
	}
	c.entry = append(c.entry, lines...)
	if c.splitter.LacksOnlySemicolon() || len(c.entry) == 1 && len(pieces) == 0 && needsNoSemicolon(lines[0]) {
		pieces = append(pieces, c.splitter.Finish()...)
	}
	if !c.splitter.Pending() {
		c.remember()
	}
	return c.runTyped(ctx, pieces)
}

func needsNoSemicolon(line string) bool {
	word, _ := hiveql.Command(line)
	return word == "quit" || word == "exit" || word == "help"
}

func (c *conversation) runTyped(ctx context.Context, pieces []hiveql.Piece) error {
	if len(pieces) == 0 {
		return nil
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	if err := c.editor.Release(); err != nil {
		return err
	}
	for _, piece := range pieces {
		err := c.run(ctx, statement{Piece: piece})
		if ctx.Err() != nil {
			c.editor.DropTypedAhead()
			c.abandon()
			return nil
		}
		if err != nil && !errors.Is(err, ErrFailed) {
			return err
		}
	}
	return nil
}

// abandon forgets the unfinished statement. Its finished lines can be had from the history.
func (c *conversation) abandon() {
	c.splitter.Finish()
	c.remember()
}

// prompt is Hive's: "hive> " or "hive (database)> ", and within a statement the same width of
// spaces before the ">". Here the last of them shows a quote or comment that is open.
func (c *conversation) prompt() string {
	name := c.settings.Text(conf.Prompt)
	if expanded, err := c.settings.Substitute(name); err == nil {
		name = expanded
	}
	if c.settings.Bool(conf.PrintDatabase) {
		name += " (" + c.conn.Database() + ")"
	}
	if name = render.Visible(name); !c.splitter.Pending() {
		return name + "> "
	}
	open, _, _ := strings.Cut(c.splitter.Open(), " ")
	return strings.Repeat(" ", max(render.Width(name)-len(open), 0)) + open + "> "
}

func (c *conversation) loadHistory(path string) {
	history, statements, err := prompt.LoadHistory(path)
	c.history = history
	for _, statement := range statements {
		c.editor.Remember(statement)
	}
	c.checkHistory(err)
}

// remember moves the lines that were typed to the history, as one entry.
func (c *conversation) remember() {
	entry := strings.TrimSpace(strings.Join(c.entry, "\n"))
	c.entry = nil
	if entry == "" {
		return
	}
	c.editor.Remember(entry)
	if c.history != nil {
		c.checkHistory(c.history.Add(entry))
	}
}

func (c *conversation) checkHistory(err error) {
	if err != nil {
		c.history = nil
		(&output{shell: c.Shell}).Warn(diag.Warning{Message: "the history will not be saved: " + err.Error()})
	}
}

// Package prompt reads statements from a person: with editing, completion, highlighting and history.
//
// It is built on readline, which edits one line and takes each tab as a request to complete. So
// pasted text is kept from it (see keyboard), and a statement of several lines comes back from the
// history as one line, with a mark for each break.
package prompt

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/chzyer/readline"
	"golang.org/x/term"

	"hivelite/internal/shell/complete"
)

// Marks stand in the line for what readline has no key for. They are Unicode noncharacters, which
// text does not hold.
const (
	breakMark  = '\uFDD0' // a line break in a statement from the history
	pasteMark  = '\uFDD1' // to be replaced by pasted text
	deleteMark = '\uFDD2' // the Delete key, which readline would take for Ctrl-D
)

// ErrInterrupt means that Ctrl-C was pressed.
var ErrInterrupt = readline.ErrInterrupt

// Options describe the terminal, and what is done on it.
type Options struct {
	Keyboard *os.File
	Screen   io.Writer
	Width    func() int
	// Escapes says that the terminal takes escape sequences, and Color that its user wants colors.
	Escapes, Color bool
	Complete       func(before, after string) complete.Result
}

// Editor reads lines from a terminal.
type Editor struct {
	options     Options
	keyboard    *keyboard
	lines       *readline.Instance
	highlighter highlighter

	mu     sync.Mutex // readline's goroutines read the rest
	line   Line
	cooked *term.State // how to put the terminal back, or nil if it is not raw
	// suspending tells Ctrl-Z, which needs the terminal back, from the end of a line, after which it stays raw.
	suspending bool
}

// Line describes the line to read.
type Line struct {
	Prompt string
	// Earlier is the lines of the unfinished statement, and Open the quote or comment that they end in.
	Earlier []string
	Open    string
}

// New returns an editor, which must be closed.
func New(options Options) (*Editor, error) {
	e := &Editor{options: options, keyboard: newKeyboard(options.Keyboard), highlighter: newHighlighter()}
	var err error
	e.lines, err = readline.NewEx(&readline.Config{
		Stdin:                  e.keyboard,
		Stdout:                 options.Screen,
		Stderr:                 options.Screen,
		HistoryLimit:           historyEntries,
		DisableAutoSaveHistory: true,
		HistorySearchFold:      true,
		EOFPrompt:              "\n",
		ForceUseInteractive:    true,
		AutoComplete:           hooks{e},
		Painter:                hooks{e},
		Listener:               hooks{e},
		FuncFilterInputRune:    e.noteKey,
		FuncGetWidth:           options.Width,
		FuncMakeRaw:            e.makeRaw,
		FuncExitRaw:            e.exitRaw,
	})
	return e, err
}

// Read returns the next line, or several if they come from the history. It fails with ErrInterrupt
// on Ctrl-C, and with io.EOF on Ctrl-D or when ctx ends.
//
// The terminal stays raw until Release, lest it echo or alter a paste between two lines.
func (e *Editor) Read(ctx context.Context, line Line) ([]string, error) {
	defer context.AfterFunc(ctx, func() { e.keyboard.Close() })()
	e.mu.Lock()
	e.line = line
	e.mu.Unlock()
	e.lines.SetPrompt(line.Prompt)
	text, err := e.lines.Readline()
	if ctx.Err() != nil {
		return nil, io.EOF
	}
	return strings.Split(text, string(breakMark)), err
}

// Release gives the terminal its usual modes back, so that Ctrl-C is a signal.
func (e *Editor) Release() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.cooked == nil {
		return nil
	}
	state := e.cooked
	e.cooked = nil
	return errors.Join(e.escape(pasteModeOff), term.Restore(int(e.options.Keyboard.Fd()), state))
}

// DropTypedAhead forgets what was pasted or typed but not yet read.
func (e *Editor) DropTypedAhead() { e.keyboard.drop() }

// Remember adds a statement to what Up and Ctrl-R find.
func (e *Editor) Remember(statement string) {
	// Only a history file, which readline is not given, could fail.
	_ = e.lines.SaveHistory(strings.ReplaceAll(statement, "\n", string(breakMark)))
}

// Close gives the terminal back for good.
func (e *Editor) Close() error {
	return errors.Join(e.keyboard.Close(), e.lines.Close(), e.Release())
}

func (e *Editor) makeRaw() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.cooked != nil {
		return nil
	}
	fd := int(e.options.Keyboard.Fd())
	state, err := term.GetState(fd)
	if err != nil {
		return err
	}
	e.cooked = state
	// Unlike term.MakeRaw, this leaves a line feed to start a new line.
	_, err = readline.MakeRaw(fd)
	return cmp.Or(err, e.escape(pasteModeOn))
}

func (e *Editor) exitRaw() error {
	e.mu.Lock()
	suspending := e.suspending
	e.mu.Unlock()
	if !suspending {
		return nil
	}
	return e.Release()
}

func (e *Editor) noteKey(key rune) (rune, bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.suspending = key == readline.CharCtrlZ
	return key, true
}

func (e *Editor) escape(sequence string) error {
	if !e.options.Escapes {
		return nil
	}
	_, err := io.WriteString(e.options.Screen, sequence)
	return err
}

func (e *Editor) current() Line {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.line
}

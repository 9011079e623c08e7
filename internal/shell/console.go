package shell

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"

	"golang.org/x/term"
)

const eraseLine = "\r\x1b[K"

// stream is standard output or standard error.
type stream struct {
	*os.File
	terminal bool
	// animated is a terminal that takes escape sequences, and color one whose user wants colors.
	animated, color bool
}

func newStream(file *os.File) stream {
	s := stream{File: file, terminal: term.IsTerminal(int(file.Fd()))}
	s.animated = s.terminal && os.Getenv("TERM") != "dumb"
	s.color = s.animated && os.Getenv("NO_COLOR") == ""
	return s
}

// width returns the columns that the terminal has now.
func (s stream) width() int {
	if width, _, err := term.GetSize(int(s.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

// console keeps rows, messages and the progress line from running into each other. Its Write is
// standard output. It is safe for several goroutines.
type console struct {
	out, err stream
	outMode  fs.FileMode
	outlet   *outlet // for out, if that is a pipe and statements take locks

	mu       sync.Mutex
	progress progressState
	failure  error // the first write to out that failed
	widened  bool
}

type progressState uint8

const (
	progressOff progressState = iota
	progressAllowed
	progressShown
)

func newConsole(stdout, stderr *os.File, conn Connection) *console {
	c := &console{out: newStream(stdout), err: newStream(stderr)}
	if info, err := stdout.Stat(); err == nil {
		c.outMode = info.Mode()
	}
	if holder, ok := conn.(lockHolder); ok && c.outMode&(fs.ModeNamedPipe|fs.ModeSocket) != 0 {
		c.outlet = &outlet{pipe: stdout, holder: holder}
	}
	return c
}

func (c *console) Write(text []byte) (int, error) {
	if !c.outMode.IsRegular() {
		// What goes down a pipe may well come out on the terminal that shows the progress.
		c.allowProgress(false)
	}
	c.prepare(len(text))
	var out io.Writer = c.out
	if c.outlet != nil {
		out = c.outlet
	}
	n, err := out.Write(text)
	c.fail(err)
	return n, err
}

// flush finishes the writes that Write has begun. When no statement runs, it finishes all.
func (c *console) flush() {
	if c.outlet != nil {
		c.fail(c.outlet.flush())
	}
}

func (c *console) fail(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil && c.failure == nil {
		c.failure = fmt.Errorf("cannot write the output: %w", err)
	}
}

// prepare widens a pipe at the first write that would fill it.
func (c *console) prepare(size int) {
	const usualPipeBytes = 64 << 10
	c.mu.Lock()
	defer c.mu.Unlock()
	if size > usualPipeBytes && !c.widened && c.outMode&fs.ModeNamedPipe != 0 {
		c.widened = true
		widenPipe(c.out.File)
	}
}

// writeError flushes, and returns the error of the first write that failed.
func (c *console) writeError() error {
	c.flush()
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.failure
}

// say writes a line to standard error. There is nowhere to report it if that fails.
func (c *console) say(text string) {
	c.flush()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.eraseProgress()
	_, _ = io.WriteString(c.err, text+"\n")
}

func (c *console) allowProgress(allowed bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.eraseProgress()
	c.progress = progressOff
	if allowed {
		c.progress = progressAllowed
	}
}

func (c *console) showProgress(line string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.progress != progressOff {
		c.progress = progressShown
		_, _ = io.WriteString(c.err, "\r"+line+"\x1b[K")
	}
}

func (c *console) eraseProgress() {
	if c.progress == progressShown {
		c.progress = progressAllowed
		_, _ = io.WriteString(c.err, eraseLine)
	}
}

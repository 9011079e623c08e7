package prompt

import (
	"io"
	"os"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/chzyer/readline"
	"golang.org/x/sys/unix"
)

// In bracketed paste mode, a terminal sends pasteStart and pasteEnd around what is pasted.
const (
	pasteModeOn  = "\x1b[?2004h"
	pasteModeOff = "\x1b[?2004l"
	pasteStart   = "\x1b[200~"
	pasteEnd     = "\x1b[201~"
)

// keyboard is the terminal's input as readline sees it. Each pasted line reaches readline as one
// pasteMark, so its tabs stay tabs and it is drawn once. Where the terminal does not bracket a
// paste, text is taken as pasted if it arrives at once and goes on after a tab or a line break.
type keyboard struct {
	file   *os.File
	source *readline.CancelableStdin

	mu     sync.Mutex
	chunks []chunk  // that have arrived, and are not yet with readline
	pastes []string // whose marks are with readline
}

// chunk is some keys, or part of one pasted line.
type chunk struct {
	text   string
	pasted bool
}

func newKeyboard(file *os.File) *keyboard {
	return &keyboard{file: file, source: readline.NewCancelableStdin(file)}
}

// Read gives one chunk at a time, so that those after a line's end can still be dropped.
func (k *keyboard) Read(buffer []byte) (int, error) {
	for {
		if n := k.give(buffer); n > 0 {
			return n, nil
		}
		input, err := k.receive()
		if err != nil {
			return 0, err
		}
		k.mu.Lock()
		k.chunks = append(k.chunks, splitInput(input)...)
		k.mu.Unlock()
	}
}

func (k *keyboard) give(buffer []byte) int {
	k.mu.Lock()
	defer k.mu.Unlock()
	if len(k.chunks) == 0 {
		return 0
	}
	next := &k.chunks[0]
	if next.pasted {
		k.pastes = append(k.pastes, next.text)
		*next = chunk{text: string(pasteMark)}
	}
	n := copy(buffer, next.text)
	if next.text = next.text[n:]; next.text == "" {
		k.chunks = k.chunks[1:]
	}
	return n
}

// receive waits for input, and returns all that there is. It takes a bracketed paste whole.
func (k *keyboard) receive() (string, error) {
	var input strings.Builder
	buffer := make([]byte, 4096)
	for pasting := false; input.Len() == 0 || pasting || k.hasMore(input.Len()); {
		n, err := k.source.Read(buffer)
		if err != nil {
			return "", io.EOF
		}
		from := max(input.Len()-len(pasteStart)+1, 0)
		input.Write(buffer[:n])
		fresh := input.String()[from:]
		if start, end := strings.LastIndex(fresh, pasteStart), strings.LastIndex(fresh, pasteEnd); start != end {
			pasting = start > end
		}
	}
	return input.String(), nil
}

// hasMore reports whether more input is ready. After more than one key can send, it waits a moment
// for that, since a long paste arrives in parts.
func (k *keyboard) hasMore(received int) bool {
	const longestKey, pauseMilliseconds = 8, 10
	wait := 0
	if received > longestKey {
		wait = pauseMilliseconds
	}
	ready := []unix.PollFd{{Fd: int32(k.file.Fd()), Events: unix.POLLIN}}
	n, err := unix.Poll(ready, wait)
	return err == nil && n > 0 && ready[0].Revents == unix.POLLIN
}

func (k *keyboard) takePaste() (text string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if len(k.pastes) > 0 {
		text, k.pastes = k.pastes[0], k.pastes[1:]
	}
	return text
}

func (k *keyboard) drop() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.chunks = nil
}

// Close makes Read return io.EOF, even if it is waiting.
func (k *keyboard) Close() error { return k.source.Close() }

// splitInput tells keys from pasted text.
func splitInput(input string) []chunk {
	var chunks []chunk
	for input != "" {
		var typed, pasted string
		typed, input, _ = strings.Cut(input, pasteStart)
		pasted, input, _ = strings.Cut(input, pasteEnd)
		if strings.ContainsAny(strings.TrimRight(typed, "\t\r\n"), "\t\r\n") && !strings.ContainsFunc(typed, isEditingKey) {
			chunks = appendPaste(chunks, typed)
		} else if keys := knownKeys(typed); keys != "" {
			chunks = append(chunks, chunk{text: keys})
		}
		chunks = appendPaste(chunks, pasted)
	}
	return chunks
}

func isEditingKey(r rune) bool { return r < ' ' && r != '\t' && r != '\r' && r != '\n' || r == 0x7f }

func appendPaste(chunks []chunk, text string) []chunk {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for line := range strings.Lines(text) {
		line, ended := strings.CutSuffix(line, "\n")
		// A control character would be sent to the screen as it is, each time the line is drawn.
		line = strings.Map(func(r rune) rune {
			if isEditingKey(r) {
				return utf8.RuneError
			}
			return r
		}, line)
		chunks = append(chunks, chunk{text: line, pasted: true})
		if ended {
			chunks = append(chunks, chunk{text: "\r"})
		}
	}
	return chunks
}

// knownKeys respells the keys that readline does not know, or mistakes.
func knownKeys(keys string) string {
	return strings.NewReplacer(
		"\x00", "", // Ctrl-Space, which it takes for the end of input
		"\x1b[3~", string(deleteMark),
		"\x1b[1~", "\x01", "\x1b[7~", "\x01", // Home
		"\x1b[4~", "\x05", "\x1b[8~", "\x05", // End
		"\x1b[1;5D", "\x1bb", "\x1b[1;3D", "\x1bb", // Ctrl-Left, Alt-Left
		"\x1b[1;5C", "\x1bf", "\x1b[1;3C", "\x1bf", // Ctrl-Right, Alt-Right
	).Replace(keys)
}

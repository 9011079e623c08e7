package prompt

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	// historyEntries is how many statements are kept. More makes the prompt slower to appear.
	historyEntries = 2000
	// longestEntry keeps out pasted data, which nobody would page back through.
	longestEntry = 64 << 10
)

// History is a file of statements, one a line, each quoted as a Go string. Only its owner may read
// it, since statements may hold secrets. Several prompts may add to it at once.
type History struct {
	path string
	last string
}

// LoadHistory returns the history in a file, which need not exist, and its statements from the oldest.
func LoadHistory(path string) (*History, []string, error) {
	h := &History{path: path}
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return h, nil, nil
	}
	var statements []string
	for line := range strings.Lines(string(content)) {
		// A line that a crash cut short is passed over.
		if statement, err := strconv.Unquote(strings.TrimSuffix(line, "\n")); err == nil {
			statements, h.last = append(statements, statement), statement
		}
	}
	kept := statements[max(len(statements)-historyEntries, 0):]
	if len(statements) > 2*historyEntries {
		err = h.replace(kept)
	}
	return h, kept, err
}

func (h *History) replace(statements []string) error {
	file, err := os.CreateTemp(filepath.Dir(h.path), ".history-")
	if err != nil {
		return err
	}
	if err := errors.Join(writeEntries(file, statements...), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), h.path)
}

// Add appends a statement, unless it repeats the last or is very long.
func (h *History) Add(statement string) error {
	if statement == h.last || len(statement) > longestEntry {
		return nil
	}
	h.last = statement
	if err := os.MkdirAll(filepath.Dir(h.path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(h.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	// A file that was copied here may have come with a wider mode.
	if err = file.Chmod(0o600); err == nil {
		err = writeEntries(file, statement)
	}
	return errors.Join(err, file.Close())
}

func writeEntries(file *os.File, statements ...string) error {
	var lines []byte
	for _, statement := range statements {
		lines = append(strconv.AppendQuote(lines, statement), '\n')
	}
	_, err := file.Write(lines)
	return err
}

package transform

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// splitCommand cuts a command into words as Hive does, with no shell: at spaces, and at quotes, which
// keep what they enclose together. Nothing else is special, and no word is empty.
func splitCommand(command string) (words []string) {
	for command != "" {
		word, rest := command, ""
		if quote := command[:1]; quote == `"` || quote == "'" {
			word, rest, _ = strings.Cut(command[1:], quote)
		} else if end := strings.IndexAny(command, ` "'`); end >= 0 {
			word, rest = command[:end], strings.TrimPrefix(command[end:], " ")
		}
		if command = rest; word != "" {
			words = append(words, word)
		}
	}
	return words
}

// findProgram returns the words of a command, with the first replaced by a file in folder or on the PATH.
func findProgram(command, folder string) ([]string, error) {
	words := splitCommand(command)
	if len(words) == 0 {
		return nil, errors.New("the command is empty")
	}
	if filepath.IsAbs(words[0]) {
		return words, nil
	}
	local, err := filepath.Abs(filepath.Join(folder, words[0]))
	if info, statErr := os.Stat(local); err == nil && statErr == nil && info.Mode().IsRegular() {
		words[0] = local
		return words, nil
	}
	words[0], err = exec.LookPath(words[0])
	return words, err
}

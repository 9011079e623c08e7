package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"hivelite/internal/diag"
)

// readPassword returns the one line of a file.
func readPassword(path string) (string, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("cannot read the password: %w", err)
	}
	password := strings.TrimRight(string(content), "\r\n")
	if password == "" || strings.ContainsAny(password, "\n\x00") {
		return "", fmt.Errorf("%s must hold one line, the password", path)
	}
	return password, nil
}

// serverPassword returns the password in the file given, or else in the home's own, which it makes
// the first time. It also returns where that is.
func serverPassword(given, home string) (password, path string, err error) {
	if path = given; path == "" {
		path = filepath.Join(home, "server.password")
		if err := ensurePrivatePassword(path); err != nil {
			return "", "", err
		}
	}
	password, err = readPassword(path)
	return password, path, err
}

func ensurePrivatePassword(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		_, err = file.WriteString(rand.Text() + "\n")
		return errors.Join(err, file.Close())
	}
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	info, err := os.Stat(path)
	if err == nil && info.Mode().Perm()&0o077 != 0 {
		return diag.Errorf(diag.Execution, "others can read or change %s", path).WithHint("delete it, and a new password is made")
	}
	return err
}

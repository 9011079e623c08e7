package query

import (
	"os"
	"path/filepath"

	"hivelite/internal/conf"
	"hivelite/internal/driver/result"
	"hivelite/internal/driver/session"
	"hivelite/internal/exec/transform"
)

// maxScriptBytes is the largest added file that is taken for a possible script, and copied so that it can
// be made executable, as on a cluster. Larger ones are data, which it would be slow to copy.
const maxScriptBytes = 1 << 20

// scriptFolder is where a statement's TRANSFORM scripts run, beside the files of ADD FILE. It is made
// when the first one starts.
type scriptFolder struct {
	s    *session.Statement
	path string
}

func (f *scriptFolder) setting() (transform.Setting, error) {
	if err := f.s.Settings.CheckFree("TRANSFORM"); err != nil {
		return transform.Setting{}, err
	}
	setting := transform.Setting{
		Environment: append(os.Environ(), f.s.Settings.Environment()...), IDVariable: f.s.Settings.Text(conf.ScriptIDVariable),
		Stderr: result.NoticeWriter(f.s.Out),
	}
	files := f.s.Resources["file"]
	if len(files) == 0 {
		return setting, nil
	}
	if f.path == "" {
		var err error
		if f.path, err = os.MkdirTemp("", "hivelite-scripts-"); err != nil {
			return setting, err
		}
		for _, file := range files {
			if err := place(file, filepath.Join(f.path, filepath.Base(file))); err != nil {
				return setting, err
			}
		}
	}
	setting.Folder = f.path
	setting.Environment = append(setting.Environment, "PATH="+os.Getenv("PATH")+":"+f.path)
	return setting, nil
}

func place(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Size() > maxScriptBytes {
		return os.Symlink(from, to)
	}
	script, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, script, 0o700)
}

func (f *scriptFolder) remove() {
	if f.path != "" {
		_ = os.RemoveAll(f.path) // it holds only copies and links
	}
}

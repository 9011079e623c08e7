package transform

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"syscall"

	"hivelite/internal/diag"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/spill"
)

// quotedBytes is how much of the end of a failed script's stderr the error quotes.
const quotedBytes = 2000

// Setting is where and how scripts run.
type Setting struct {
	Folder      string   // holds the added files; "" for the current one
	Environment []string // all of it
	// IDVariable names the variable that tells a statement's scripts apart, if it is not Hive's usual one.
	IDVariable string
	// Stderr, if set, gets what a script that succeeded wrote to its own.
	Stderr io.Writer
}

// script is a running command, with whatever it starts.
type script struct {
	command        string
	setting        Setting
	process        *exec.Cmd
	stdin          io.WriteCloser
	stdout, stderr *os.File
}

func start(command string, id int, setting Setting, spillFolder string) (s *script, err error) {
	s = &script{command: command, setting: setting}
	if s.stdout, err = spill.CreateFile(spillFolder); err != nil {
		return nil, err
	}
	if s.stderr, err = spill.CreateFile(spillFolder); err != nil {
		s.close()
		return nil, err
	}
	words, err := findProgram(command, setting.Folder)
	if err == nil {
		err = s.launch(words, id)
	}
	if errors.Is(err, syscall.ENOEXEC) { // a script without a #! line
		err = s.launch(append([]string{"/bin/sh"}, words...), id)
	}
	if err != nil {
		s.close()
		return nil, diag.Errorf(diag.Execution, "Unable to initialize custom script %q: %w", command, err).WithCode(20000).
			WithHint("the program must be on the PATH or added with ADD FILE; for a pipeline, write USING 'sh -c \"...\"'")
	}
	return s, nil
}

func (s *script) launch(words []string, id int) (err error) {
	p := exec.Command(words[0], words[1:]...)
	p.Dir, p.Stdout, p.Stderr = s.setting.Folder, s.stdout, s.stderr
	p.Env = append(slices.Clip(s.setting.Environment), fmt.Sprintf("%s=SCR_%d", cmp.Or(s.setting.IDVariable, "HIVE_SCRIPT_OPERATOR_ID"), id))
	p.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if s.stdin, err = p.StdinPipe(); err != nil {
		return err
	}
	if err = p.Start(); err == nil {
		s.process = p
	}
	return err
}

func (s *script) kill() { _ = syscall.Kill(-s.process.Process.Pid, syscall.SIGKILL) }

// write returns pipe.ErrEnough if the script has stopped reading. Its status then tells whether it failed.
func (s *script) write(ctx context.Context, text []byte) error {
	defer context.AfterFunc(ctx, s.kill)()
	_, err := s.stdin.Write(text)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	} else if errors.Is(err, syscall.EPIPE) {
		return pipe.ErrEnough
	}
	return err
}

func (s *script) wait(ctx context.Context) error {
	defer context.AfterFunc(ctx, s.kill)()
	s.stdin.Close()
	failure := s.process.Wait()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	size, err := s.stderr.Seek(0, io.SeekEnd)
	switch {
	case err != nil:
		return err
	case failure == nil && s.setting.Stderr != nil:
		_, err = io.Copy(s.setting.Stderr, io.NewSectionReader(s.stderr, 0, size))
		return err
	case failure == nil:
		return nil
	}
	said, _ := io.ReadAll(io.NewSectionReader(s.stderr, max(0, size-quotedBytes), quotedBytes))
	said = bytes.TrimSpace(said)
	if len(said) == 0 {
		return diag.Errorf(diag.Execution, "the script %q failed: %w", s.command, failure).WithCode(20003)
	}
	lastLine := said[bytes.LastIndexByte(said, '\n')+1:]
	e := diag.Errorf(diag.Execution, "the script %q failed: %w: %s", s.command, failure, lastLine).WithCode(20003)
	if len(lastLine) < len(said) {
		return e.WithHint("its stderr ends:\n%s", said)
	}
	return e
}

// close ends the script if it still runs, and frees its files.
func (s *script) close() {
	if s.process != nil && s.process.ProcessState == nil {
		s.kill()
		_ = s.process.Wait()
	}
	s.stdout.Close()
	s.stderr.Close()
}

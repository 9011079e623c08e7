package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/pflag"
)

// TestMain puts the test binary on the PATH as hivelite.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"hivelite": main}) }

func TestCommandLine(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir)
			return nil
		},
	})
}

func TestEveryFlagIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join("..", "..", "docs", "shell.md"))
	if err != nil {
		t.Fatal(err)
	}
	newRootCommand().LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if !strings.Contains(string(manual), fmt.Sprintf("`--%s", flag.Name)) {
			t.Errorf("docs/shell.md does not have --%s", flag.Name)
		}
	})
}

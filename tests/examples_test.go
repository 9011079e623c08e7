package tests

import (
	"strings"
	"testing"

	"hivelite/internal/function"
	"hivelite/internal/function/builtin"
)

func TestFunctionExamples(t *testing.T) {
	const marker = "example=next"
	var declarations []function.Declaration
	script := "set " + marker + ";\n"
	for _, family := range builtin.Registry().Families() {
		for _, d := range family.Functions {
			if d.Example == "" {
				continue // it needs a table or a file
			}
			declarations = append(declarations, d)
			script += "set example;\nSELECT " + d.Example + ";\n"
		}
	}
	got := newSandbox(t, "sql").hivelite(t, "-S", "--hiveconf", "hive.cli.errors.ignore=true", "-e", script)
	results := strings.Split(got.stdout, marker+"\n")[1:]
	if len(results) != len(declarations) {
		t.Fatalf("%d of %d examples ran:\n%s", len(results), len(declarations), got.stderr)
	}
	for i, d := range declarations {
		if results[i] != d.Result+"\n" {
			t.Errorf("SELECT %s printed %q, want %q", d.Example, results[i], d.Result)
		}
	}
	if t.Failed() {
		t.Log(got.stderr)
	}
}

package builtin

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"hivelite/internal/function"
)

const manualPath = "../../../docs/functions.md"

var update = flag.Bool("update", false, "rewrite "+manualPath)

const manualHead = `# Functions

<!-- Generated from the declarations by: go test ./internal/function/builtin -run Manual -update -->

Unless its description says otherwise, a function gives NULL if an argument is NULL, and an aggregate
passes over such rows. Each example is what follows ` + "`SELECT`. `SHOW FUNCTIONS` and `DESCRIBE FUNCTION EXTENDED`" + `
give the same at the prompt. [Types](types.md) has the rules for casts and for the types of results.
`

func code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + strings.NewReplacer("\n", "`<br>`", "\t", "` `").Replace(text) + "`"
}

// manual names a table that several examples of a family read just once, above them.
func manual(families []function.Family) string {
	var page strings.Builder
	page.WriteString(manualHead)
	for _, family := range families {
		fmt.Fprintf(&page, "\n## %s\n\n", family.Title)
		_, table, _ := strings.Cut(family.Functions[0].Example, " FROM ")
		if table != "" {
			table = "FROM " + table
			fmt.Fprintf(&page, "In the examples, `…` stands for %s.\n\n", code(table))
		}
		page.WriteString("| function | what it gives | example | result |\n| --- | --- | --- | --- |\n")
		for _, d := range family.Functions {
			help, example := d.Help, d.Example
			if len(d.Names) > 1 {
				help += " Also spelled " + code(strings.Join(d.Names[1:], "\t")) + "."
			}
			if table != "" {
				example = strings.Replace(example, table, "…", 1)
			}
			for _, cell := range []string{code(d.Usage), help, code(example), code(d.Result)} {
				page.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
			}
			page.WriteString("|\n")
		}
	}
	return page.String()
}

func TestManualIsCurrent(t *testing.T) {
	want := manual(Registry().Families())
	if *update {
		if err := os.WriteFile(manualPath, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(manualPath); err != nil || string(got) != want {
		t.Errorf("%s is out of date (%v): run this test with -update", manualPath, err)
	}
}

func BenchmarkRegistry(b *testing.B) {
	for b.Loop() {
		Registry()
	}
}

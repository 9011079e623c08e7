package transform

import (
	"slices"
	"testing"
)

func TestSplitCommand(t *testing.T) {
	for command, want := range map[string][]string{
		"  cat ":               {"cat"},
		"tr \t _":              {"tr", "\t", "_"},
		`sh -c "a | b 'c'" ''`: {"sh", "-c", "a | b 'c'"},
		`cut -d' 'x "open`:     {"cut", "-d", " ", "x", "open"},
		"":                     nil,
	} {
		if got := splitCommand(command); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", command, got, want)
		}
	}
}

func FuzzSplitCommand(f *testing.F) {
	f.Add(`a "b c" 'd`)
	f.Fuzz(func(t *testing.T, command string) {
		if words := splitCommand(command); slices.Contains(words, "") {
			t.Fatalf("%q has an empty word", words)
		}
	})
}

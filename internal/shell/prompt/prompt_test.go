package prompt

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestKeysAreToldFromPastes(t *testing.T) {
	enter := chunk{text: "\r"}
	for input, want := range map[string][]chunk{
		"sel\t":                            {{text: "sel\t"}},
		"select 1;\r":                      {{text: "select 1;\r"}},
		"a\tb\x7f":                         {{text: "a\tb\x7f"}},
		"a\tb\r\n\tc":                      {{"a\tb", true}, enter, {"\tc", true}},
		"x" + pasteStart + "\t" + pasteEnd: {{text: "x"}, {"\t", true}},
		pasteStart + "a\x03\n" + pasteEnd + "\x1b[3~": {{"a\uFFFD", true}, enter, {text: string(deleteMark)}},
	} {
		if got := splitInput(input); !slices.Equal(got, want) {
			t.Errorf("%q: got %+v, want %+v", input, got, want)
		}
	}
}

func TestHighlighting(t *testing.T) {
	got := newHighlighter().paint("'", "a' AS f(1) -- b")
	if want := "\x1b[32ma'\x1b[0m \x1b[1;34mAS\x1b[0m \x1b[36mf\x1b[0m(\x1b[35m1\x1b[0m) \x1b[2m-- b\x1b[0m"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// readline counts columns in the plain line, so painting must add colors and nothing else.
func TestHighlightingKeepsTheText(t *testing.T) {
	colors := regexp.MustCompile("\x1b\\[[0-9;]*m")
	rapid.Check(t, func(t *rapid.T) {
		open := rapid.SampledFrom([]string{"", "'", "`", "/* "}).Draw(t, "open")
		text := rapid.StringMatching("(set|SELECT|[ \u3000\t\n'`!\\\\é1]|/\\*|\\*/|--){0,12}").Draw(t, "text")
		if got := colors.ReplaceAllString(newHighlighter().paint(open, text), ""); got != text {
			t.Fatalf("got %q", got)
		}
	})
}

func TestHistoryIsPrivateAndBounded(t *testing.T) {
	path := filepath.Join(t.TempDir(), "history")
	if err := os.WriteFile(path, []byte("\"cut sho\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	history, _, err := LoadHistory(path)
	var added []string
	for i := 0; err == nil && i <= 2*historyEntries; i++ {
		added = append(added, "select\n\t"+strconv.Itoa(i))
		err = history.Add(added[i])
	}
	if err != nil {
		t.Fatal(err)
	}
	long, _ := os.Stat(path)
	_, loaded, err := LoadHistory(path)
	if err != nil || !slices.Equal(loaded, added[len(added)-historyEntries:]) {
		t.Fatalf("%d statements came back, %v", len(loaded), err)
	}
	short, _ := os.Stat(path)
	if long.Mode() != 0o600 || short.Mode() != 0o600 || short.Size() >= long.Size() {
		t.Errorf("%v with %d bytes became %v with %d", long.Mode(), long.Size(), short.Mode(), short.Size())
	}
}

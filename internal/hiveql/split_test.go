package hiveql

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func split(script string) []Piece {
	var splitter Splitter
	var pieces []Piece
	for line := range strings.SplitSeq(script, "\n") {
		pieces = append(pieces, splitter.Feed(line)...)
	}
	return append(pieces, splitter.Finish()...)
}

func TestSplitter(t *testing.T) {
	for script, want := range map[string][]string{
		"a;b ; ;;\n c":                           {"1:0 a", "1:2 b", "2:1 c"},
		"é;x":                                    {"1:0 é", "1:2 x"},
		"a ';' \";\" `;``;`;b":                   {"1:0 a ';' \";\" `;``;`", "1:17 b"},
		`a '\';' '\\';b`:                         {`1:0 a '\';' '\\'`, "1:13 b"},
		"a 'x;\n-- y;\n';b":                      {"1:0 a 'x;\n-- y;\n'", "3:2 b"},
		"-- it's;\n// b;\n # c;\n/* d;\n*/ e":    {"5:3 e"},
		"a -- it's;\n# b;\nc # d;e":              {"1:0 a -- it's;\n# b;\nc # d", "3:6 e"},
		"a; # it's\nb":                           {"1:0 a", "2:0 b"},
		"a /* /* ; */ ; */;b":                    {"1:0 a /* /* ; */ ; */", "1:18 b"},
		"a; /* b;\nc;":                           {"1:0 a", "2:0 /*"},
		"\uFEFF\u3000a":                          {"1:2 a"},
		"dfs -ls hdfs://x/*/a--b;c":              {"1:0 dfs -ls hdfs://x/*/a--b", "1:24 c"},
		"set a=it's;\nset b='x;y';":              {"1:0 set a=it's", "2:0 set b='x;y'"},
		`!echo a\;b;c`:                           {"1:0 !echo a;b", "1:11 c"},
		"set a=\n  -- why;\n  1;":                {"1:0 set a=\n  1"},
		"delete from t -- x;\n;delete file a--;": {"1:0 delete from t -- x;", "2:1 delete file a--"},
	} {
		var got []string
		for _, piece := range split(script) {
			got = append(got, fmt.Sprintf("%d:%d %s", piece.Line, piece.Column, piece.Text))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q\n got: %q\nwant: %q", script, got, want)
		}
	}
}

func TestShellCommandsEndWithTheirLine(t *testing.T) {
	for script, want := range map[string][]string{
		"!a\nb;":                   {"refused !a", "b"},
		"x; !a\n\n-- c\n/* d */ b": {"x", "refused !a", "b"},
		"!a\n!b\n":                 {"refused !a", "!b"},
		"!a\n\n-- c\n/* d\n*/":     {"!a"},
		"!a\n/* b;":                {"refused !a"},
		"!a 'b;'\nc;":              {"refused !a 'b;'", "c"},
		"!a \\;\nb;":               {"refused !a ;", "b"},
		"!a \\\\\nb;":              {"refused !a \\\\", "b"},
		"!a '\\'\nb;":              {"refused !a '\\'", "b"},
		"!a '\\'; b 'c';":          {"!a '\\'", "b 'c'"},
		"!a # it's \\\nb;":         {"refused !a # it's \\", "b"},
		"!a \\\nb\nc;":             {"refused !a \\\nb", "c"},
		"!a \\\n\nc;":              {"refused !a \\", "c"},
		"!a \\\n-- why\n --b;c":    {"!a \\\n --b", "c"},
		"!a 'b\n-- c\nd;e';f":      {"!a 'b\n-- c\nd;e'", "f"},
		"!a \"b\nc\"\nd;":          {"refused !a \"b\nc\"", "d"},
		"!it's;\nb 'c';":           {"!it's", "b 'c'"},
	} {
		var got []string
		for _, piece := range split(script) {
			if piece.Unended {
				piece.Text = "refused " + piece.Text
			}
			got = append(got, piece.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q\n got: %q\nwant: %q", script, got, want)
		}
	}
}

// The splitter and the lexer must agree on what is quoted, or a semicolon is missed or invented.
func FuzzSplit(f *testing.F) {
	f.Add("select ';', `;` -- ;\n/* ; /* */ */ # \n#;\n;set a=';';!x\\;y;select \"\\\";\n\"")
	f.Fuzz(func(t *testing.T, script string) {
		if strings.Contains(script, "${") {
			t.Skip("variables are replaced between splitting and lexing")
		}
		pieces := split(script)
		for i, piece := range pieces {
			if word, _ := Command(piece.Text); word != "" {
				continue
			}
			if !strings.Contains(script, piece.Text) {
				t.Fatalf("%q is not in the script", piece.Text)
			}
			for token := range Tokens(piece.Text) {
				if token.Text == ";" || token.Unclosed && i < len(pieces)-1 {
					t.Fatalf("%q holds %q", piece.Text, token.Text)
				}
			}
		}
	})
}

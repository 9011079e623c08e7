package hiveql

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hivelite/internal/diag"
	"hivelite/internal/types"
)

var update = flag.Bool("update", false, "rewrite the trees and errors in testdata")

// A case is a paragraph of a file in testdata: the text, "=>" at the start of a line, and the tree or error.
type testCase struct{ text, want string }

func readCases(t testing.TB, name string) []testCase {
	content, err := os.ReadFile("testdata/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	var cases []testCase
	for paragraph := range strings.SplitSeq(strings.TrimSpace(string(content)), "\n\n") {
		text, want, _ := strings.Cut(paragraph, "\n=> ")
		cases = append(cases, testCase{text, want})
	}
	return cases
}

func checkCases[T any](t *testing.T, name string, wantErrors bool, parse func(string) (T, error)) {
	var paragraphs []string
	for _, c := range readCases(t, name) {
		tree, err := parse(c.text)
		got := outline(&tree)
		if err != nil {
			e := diag.From(err, diag.Internal)
			got = strings.TrimSuffix(e.Summary()+" | "+e.Hint, " | ")
		}
		if (err != nil) != wantErrors || got != c.want && !*update {
			t.Errorf("%s\n got: %s\nwant: %s", c.text, got, c.want)
		}
		paragraphs = append(paragraphs, c.text+"\n=> "+got+"\n")
	}
	if *update {
		if err := os.WriteFile("testdata/"+name+".txt", []byte(strings.Join(paragraphs, "\n")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestExpressions(t *testing.T) { checkCases(t, "expressions", false, ParseExpr) }
func TestQueries(t *testing.T)     { checkCases(t, "queries", false, Parse) }
func TestStatements(t *testing.T)  { checkCases(t, "statements", false, Parse) }
func TestErrors(t *testing.T)      { checkCases(t, "errors", true, Parse) }

func TestLongListsAreFlat(t *testing.T) {
	const n = 100_000
	for name, text := range map[string]string{
		"in":     "x in (1" + strings.Repeat(", 1", n-2) + ")",
		"or":     "a" + strings.Repeat(" or a", n-1),
		"concat": "a" + strings.Repeat(" || a", n-1),
	} {
		e, err := ParseExpr(text)
		if c, ok := e.(*Call); err != nil || !ok || c.Name != name || len(c.Args) != n {
			t.Errorf("%s: not one call with %d arguments: %v", name, n, err)
		}
	}
	q, err := ParseQuery("select 1" + strings.Repeat(" union all select 1", n/10-1))
	if err != nil || len(q.Body.(*SetOperation).Inputs) != n/10 {
		t.Errorf("UNION ALL is not flat: %v", err)
	}
}

func TestDeepStatementsAreRefused(t *testing.T) {
	nest := func(open, core, end string) func(int) string {
		return func(n int) string { return strings.Repeat(open, n) + core + strings.Repeat(end, n) }
	}
	for _, c := range []struct {
		prefix string
		build  func(int) string
		limit  int
	}{
		{"select ", nest("(", "1", ")"), MaxNesting},
		{"select ", nest("not ", "a", ""), MaxNesting},
		{"select ", nest("f(", "1", ")"), MaxNesting},
		{"", nest("(", "select 1", ")"), MaxNesting},
		{"select 1 from ", nest("(", "t", ")"), MaxNesting},
		{"", nest("select * from (", "select 1", ") t"), MaxNesting / 2},
		{"alter table t change c c ", nest("array<", "int", ">"), MaxNesting},
		{"select ", nest("", "1", " + 1"), MaxHeight},
		{"select ", nest("", "a", "[0]"), MaxHeight},
		{"select ", nest("(", "1", strings.Repeat("+1", 100)+")"), MaxHeight / 100},
		{"select 1 from ", nest("", "t", ", t"), MaxHeight},
		{"", nest("", "select 1", " union select 1 except select 1"), MaxHeight / 2},
	} {
		if _, err := Parse(c.prefix + c.build(c.limit-2)); err != nil {
			t.Errorf("%s%s within the limit: %v", c.prefix, c.build(1), err)
		}
		if _, err := Parse(c.prefix + c.build(c.limit+1)); err == nil || !strings.Contains(err.Error(), "more than") {
			t.Errorf("%s%s past the limit: %v", c.prefix, c.build(1), err)
		}
	}
}

func TestHugeStatementIsRefused(t *testing.T) {
	if _, err := Parse(strings.Repeat("(", MaxTokens+1)); err == nil || !strings.Contains(err.Error(), "words and symbols") {
		t.Errorf("got %v", err)
	}
}

func TestQuotingReadsBack(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("\\'\"`;%_u017\n\x00\x01"))))
	rapid.Check(t, func(t *rapid.T) {
		s := text.Draw(t, "s")
		if e, err := ParseExpr(QuoteString(s)); err != nil || e.(*Literal).Text != s {
			t.Fatalf("%s reads as %s, %v", QuoteString(s), outline(&e), err)
		}
		if e, err := ParseExpr(QuoteName("x" + s)); err != nil || e.(*Column).Quoted != "x"+s {
			t.Fatalf("%s reads as %s, %v", QuoteName("x"+s), outline(&e), err)
		}
	})
}

func TestPrintedTypesReadBack(t *testing.T) {
	for _, want := range []types.Type{
		types.Void, types.DayTime, types.Decimal(38, 18), types.Map(types.Varchar(3), types.Array(types.Char(255))),
		types.Struct(types.Field{Name: "First Name", Type: types.Decimal(5, 2)},
			types.Field{Name: "it's--#1", Type: types.Struct(types.Field{Name: "select", Type: types.Date})}),
	} {
		if got, err := ParseType(want.String()); err != nil || got.String() != want.String() {
			t.Errorf("%s reads as %s, %v", want, got, err)
		}
	}
}

func TestWalkVisitsAllButSubqueries(t *testing.T) {
	e, err := ParseExpr("case a when b then c[0].x else cast(d as int) end + interval (e) day + " +
		"sum(f) filter (where g) over (partition by h order by i) > 0 and j in (select z)")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	Walk(e, func(e Expr) bool {
		if c, ok := e.(*Column); ok {
			names = append(names, c.Parts...)
		}
		return true
	})
	if got := strings.Join(names, ""); got != "abcdefghij" {
		t.Errorf("visited %s", got)
	}
}

func TestKeywordsAreSorted(t *testing.T) {
	if !slices.IsSorted(Keywords()) {
		t.Error("the highlighter searches them by bisection")
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"queries", "statements", "errors"} {
		for _, c := range readCases(f, name) {
			f.Add(c.text)
		}
	}
	for _, c := range readCases(f, "expressions") {
		f.Add("select " + c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		statement, err := Parse(text)
		if err != nil {
			if e := diag.From(err, diag.Internal); e.Class == diag.Internal || !e.Pos.Known() || int(e.Pos.Line) > strings.Count(text, "\n")+1 {
				t.Fatalf("%s\n%s", e.Summary(), e.Hint)
			}
		}
		if view, ok := statement.(*CreateView); ok {
			if again, err := ParseQuery(view.Text); err != nil || outline(again) != outline(view.Query) {
				t.Fatalf("the view's text %q does not read back: %v", view.Text, err)
			}
		}
	})
}

func BenchmarkValues(b *testing.B) {
	var text strings.Builder
	text.WriteString("insert into t values (0, '', 0.0)")
	for i := range 100_000 {
		fmt.Fprintf(&text, ", (%d, 'name %d', %d.25)", i, i, i)
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		if _, err := Parse(text.String()); err != nil {
			b.Fatal(err)
		}
	}
}

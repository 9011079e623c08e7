package javaregex

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// describe lists the groups of the whole match, if any, and of each partial one.
func describe(p *Pattern, text string) (string, error) {
	m := p.NewMatcher()
	var b strings.Builder
	groups := func() {
		for g := range p.Groups() + 1 {
			from, to := m.Group(g)
			fmt.Fprintf(&b, "%d-%d ", from, to)
		}
	}
	found, err := m.Matches([]byte(text))
	if err != nil {
		return "", err
	}
	if found {
		groups()
	}
	for found, err = m.Find([]byte(text)); found; found, err = m.Next() {
		b.WriteString("| ")
		groups()
	}
	return b.String(), err
}

type failer interface {
	Fatalf(format string, args ...any)
}

func checkEnginesAgree(t failer, source, text string) {
	scanned, err := compile(source, 0, true)
	if err != nil || scanned.general != nil {
		return
	}
	general, err := compile(source, 0, false)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	want, err := describe(general, text)
	if err != nil {
		return
	}
	if got, err := describe(scanned, text); got != want || err != nil {
		t.Fatalf("%q on %q:\nscanner %s (%v)\nregexp2 %s", source, text, got, err, want)
	}
}

func drawPattern(t *rapid.T, depth int) string {
	pick := func(from ...string) string { return rapid.SampledFrom(from).Draw(t, "") }
	var b strings.Builder
	for range rapid.IntRange(0, 4).Draw(t, "atoms") {
		switch kind := rapid.IntRange(0, 9).Draw(t, "kind"); {
		case kind == 0:
			b.WriteString(pick("^", "$", `\b`, `\B`, `\z`, "(?m)", "(?s)", "(?i)", "|", "|", "|"))
			continue
		case kind <= 3 && depth > 0:
			b.WriteString(pick("(", "(", "(?:") + drawPattern(t, depth-1) + ")")
		default:
			b.WriteString(pick("a", "b", " ", "é", "ab", ".", `\S`, `\w`, "[^ ]", `[^ b]`, "[ab]", "[^é]", "[é日]", `\n`, `\W`))
		}
		b.WriteString(pick("", "", "", "", "*", "+", "?", "*?", "+?", "??", "*+", "{2}", "{1,2}", "{2,}", "{0,2}?", "{0}"))
	}
	return b.String()
}

func TestScannerAgreesWithRegexp2(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "a", "b", " ", "A", "é", "è", "日", "\n", "\r", "\u2028", "\xa9", "\xe6", "aaaaaaaaa"})
	rapid.Check(t, func(t *rapid.T) {
		source := drawPattern(t, 2)
		for range 8 {
			checkEnginesAgree(t, source, strings.Join(rapid.SliceOfN(pieces, 0, 6).Draw(t, "text"), ""))
		}
	})
}

func FuzzCompile(f *testing.F) {
	f.Add(`(\S+) (-|\[[^\]]*\]) "(.*?)"(?: (\d{1,3}))?`, `a [b] "c" 12`)
	f.Add(`(?i)[a-c&&[^b]]\Q.\E\x41\u00e9(?<n>\p{L})$`, "A.aéz\n")
	f.Fuzz(func(t *testing.T, source, text string) {
		if len(source) < 60 && len(text) < 40 {
			checkEnginesAgree(t, source, text)
		}
	})
}

func TestHopelessSearchesEnd(t *testing.T) {
	text := []byte(strings.Repeat("a", 300))
	for _, source := range []string{`(a+)+b`, `(a|aa)*b`, `(.*)(.*)(.*)(.*)(.*)(.*)ab`} {
		p, err := Compile(source, 0)
		if err != nil {
			t.Fatal(err)
		}
		if found, err := p.NewMatcher().Matches(text); found || err != nil {
			t.Errorf("%s: found %v, error %v", source, found, err)
		}
	}
}

func TestBadPatternsAreRefused(t *testing.T) {
	bad := []string{"(", ")", "[a", "*", "a**", "a{", "a{2,1}", `\`, `\y`, "[b-a]", `\p{Nope}`, "(?z)", `\k<x>`, `\xg`,
		"(?<a>)(?<a>)", strings.Repeat("(", 300) + strings.Repeat(")", 300)}
	for _, source := range bad {
		if _, err := Compile(source, 0); err == nil {
			t.Errorf("%q compiles", source)
		}
	}
}

func BenchmarkLogLine(b *testing.B) {
	line := []byte(`198.51.100.23 - guest [31/Jul/2009:17:00:00 -0700] "GET /shop/items/1234?page=2 HTTP/1.1" 200 18068 ` +
		`"http://example.org/start/index.html" "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko)"`)
	for _, c := range [][2]string{
		{"negated", `([^ ]*) ([^ ]*) ([^ ]*) (-|\[[^\]]*\]) ([^ "]*|"[^"]*") (-|[0-9]*) (-|[0-9]*)(?: ([^ "]*|"[^"]*") ([^ "]*|"[^"]*"))?`},
		{"classes", `^(\S+) (\S+) (\S+) \[([\w:/]+\s[+\-]\d{4})\] "(\S+) (\S+) (\S+)" (\d{3}) (\d+|-) "([^"]*)" "([^"]*)"$`},
		{"lazy", `([\d.]+) (\S+) (\S+) \[(.*?)\] "(.+?)" (\d{3}) (\S+) "(.*?)" "(.*?)"`},
		{"greedy", `(\S+) (\S+) (\S+) \[(.*)\] "(.*)" (\d+) (\S+) "(.*)" "(.*)"`},
		{"escapes", `(\S+) (\S+) (\S+) \[([^\]]+)\] "((?:[^"\\]|\\.)*)" (\d+) (\S+) "((?:[^"\\]|\\.)*)" "((?:[^"\\]|\\.)*)"`},
	} {
		b.Run(c[0], func(b *testing.B) {
			p, err := Compile(c[1], DotAll)
			if err != nil {
				b.Fatal(err)
			}
			m := p.NewMatcher()
			for b.Loop() {
				if found, _ := m.Matches(line); !found {
					b.Fatal("no match")
				}
			}
		})
	}
}

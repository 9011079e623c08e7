package document

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func extractAll(paths *pathSet, text []byte) []string {
	documents := vector.OfTexts(types.String, "")
	documents.Data, documents.Spans[0].Len = text, uint32(len(text))
	results := vector.NewBatch(slices.Repeat([]types.Type{types.String}, len(paths.paths)))
	results.Reset(1)
	err := paths.extract(documents, results.Columns, 0, true)
	var spelled []string
	for _, result := range results.Columns {
		spelled = append(spelled, fmt.Sprint(result.IsNull(0), result.Text(0), err))
	}
	return spelled
}

// FuzzJSON checks that whatever is valid JSON is accepted, and is spelled again with the same meaning.
func FuzzJSON(f *testing.F) {
	f.Add([]byte(` {"a": [1, -2.5e3, {"b": "\u00e9\n"}], "a long key": null, "a": {"\"": true}}`), "$.a[*].b")
	f.Add([]byte(`[[], {}, "seven b", "eight by"]`), "$[2][0]")
	f.Fuzz(func(t *testing.T, text []byte, source string) {
		extractAll(newPathSet(source), text)
		var want, got any
		if !utf8.Valid(text) || json.Unmarshal(text, &want) != nil || !bytes.ContainsAny(bytes.TrimSpace(text)[:1], "[{") {
			return
		}
		whole, err := root(text, true)
		if err != nil {
			return
		}
		if whole == nil {
			t.Fatalf("%s is refused", text)
		}
		written := new(jsonWriter).appendValue(nil, whole, 0)
		if err := json.Unmarshal(written, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s becomes %s (%v)", text, written, err)
		}
	})
}

// TestEarlierDocumentsDoNotMatter checks that what paths remember and share never changes their answers.
func TestEarlierDocumentsDoNotMatter(t *testing.T) {
	pick := func(t *rapid.T, from ...string) string { return rapid.SampledFrom(from).Draw(t, "") }
	var draw func(t *rapid.T, depth int) string
	draw = func(t *rapid.T, depth int) string {
		var members []string
		for range rapid.IntRange(0, 3).Draw(t, "members") {
			value := pick(t, "{", "{", "[", "1", "23.5", `"x"`, `"a longer text"`, "null", "", "01")
			if value == "{" && depth > 0 {
				value = draw(t, depth-1)
			} else if value == "[" && depth > 0 {
				value = "[" + draw(t, depth-1) + "]"
			}
			members = append(members, pick(t, `"a":`, `"a":`, `"b":`, `"a": `, ` "b" :`, `"\a":`, `"a rather long key a":`, `"a rather long key b":`)+value)
		}
		return "{" + strings.Join(members, ",") + pick(t, "}", "}", "}", "}", " }", "")
	}
	rapid.Check(t, func(t *rapid.T) {
		sources := []string{"$.a", "$.a.b", "$.a.a", "$.a.a.b", "$.a[0].b", "$.b", "$.a rather long key a.b"}
		used := newPathSet(sources...)
		for range 20 {
			text := draw(t, 2)
			got := extractAll(used, []byte(text + `1","a":2}}}          `)[:len(text)])
			for k, source := range sources {
				if want := extractAll(newPathSet(source), slices.Clip([]byte(text)))[0]; got[k] != want {
					t.Fatalf("%s in %s is %s, not %s", source, text, got[k], want)
				}
			}
		}
	})
}

// FuzzXPath checks that the nodes which any expression selects are distinct and in document order.
func FuzzXPath(f *testing.F) {
	f.Add(`<a n="1"><b>x<!--c--></b><b m="2"/></a>`, `//b[last()]/preceding::node() | /a/@*[. > 0 and not(substring("a", 2))]/..`)
	f.Fuzz(func(t *testing.T, text, source string) {
		root, err := parseXML([]byte(text))
		e, ok, _ := compileXPath(source)
		if err != nil || !ok || len(source) > 100 {
			return
		}
		at := focus{root, 1, 1}
		if e.asText()(at); e.nodes == nil {
			return
		}
		for nodes := e.nodes(at); len(nodes) > 1; nodes = nodes[1:] {
			if nodes[0].order >= nodes[1].order {
				t.Fatalf("%s on %s: node %d comes before %d", source, text, nodes[0].order, nodes[1].order)
			}
		}
	})
}

// FuzzURL checks that a URL's parts, put together again, are in the text.
func FuzzURL(f *testing.F) {
	f.Add([]byte("https://ann@[::1]:80/a?b=c#d"))
	f.Fuzz(func(t *testing.T, text []byte) {
		var u url
		u.parse(text)
		if !bytes.Contains(text, append(bytes.Clone(u.authority), u.file...)) || !bytes.HasPrefix(u.file, u.path) || !bytes.Contains(u.authority, u.host) {
			t.Fatalf("%q has the parts %q", text, u)
		}
	})
}

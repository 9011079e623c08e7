package document

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// FuzzJSON checks that whatever is valid JSON is accepted, and is spelled again with the same meaning.
func FuzzJSON(f *testing.F) {
	f.Add([]byte(` {"a": [1, -2.5e3, {"b": "\u00e9\n"}], "a long key": null, "a": {"\"": true}}`), "$.a[*].b")
	f.Add([]byte(`[[], {}, "seven b", "eight by"]`), "$[2][0]")
	f.Fuzz(func(t *testing.T, text []byte, source string) {
		p, _ := compilePath(source)
		var follower follower
		if value, _ := follower.follow(p, text); len(value) > 0 {
			follower.writer.appendValue(nil, value, 0)
		}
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
		written := follower.writer.appendValue(nil, whole, 0)
		if err := json.Unmarshal(written, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s becomes %s (%v)", text, written, err)
		}
	})
}

// TestEarlierDocumentsDoNotMatter checks that what a path remembers never changes its answer.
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
		source := pick(t, "$.a", "$.a.b", "$.a.a.b", "$.a[0].b", "$.a rather long key a.b")
		used, _ := compilePath(source)
		for range 20 {
			text := draw(t, 2)
			fresh, _ := compilePath(source)
			want, _ := new(follower).follow(fresh, slices.Clip([]byte(text)))
			got, _ := new(follower).follow(used, []byte(text + `1","a":2}}}          `)[:len(text)])
			if !bytes.Equal(got, want) {
				t.Fatalf("%s in %s is %s, not %s", source, text, got, want)
			}
		}
	})
}

// FuzzXPath checks that the nodes which any expression selects are distinct and in document order.
func FuzzXPath(f *testing.F) {
	f.Add(`<a n="1"><b>x<!--c--></b><b m="2"/></a>`, `//b[last()]/preceding::node() | /a/@*[. > 0 and not(substring("a", 2))]/..`)
	f.Fuzz(func(t *testing.T, text, source string) {
		root, err := parseXML([]byte(text))
		e, ok := compileXPath(source)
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

package conf

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/settings.md")

func TestManualIsCurrent(t *testing.T) {
	const path = "../../docs/settings.md"
	if *update {
		if err := os.WriteFile(path, []byte(Manual()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); err != nil || string(page) != Manual() {
		t.Fatalf("%s is stale (%v); run: go test ./internal/conf -update", path, err)
	}
}

func TestDefaultsFitTheirKinds(t *testing.T) {
	for _, key := range Keys() {
		if setting := Declared(key); !setting.Kind.accepts(setting.Default) {
			t.Errorf("%s: the default %q is not %s", key, setting.Default, setting.Kind.expected())
		}
	}
}

func TestSizes(t *testing.T) {
	for text, want := range map[string]int64{"0": 0, "100": 100, "2k": 2048, "256MB": 256 << 20, "1.5 GiB": 3 << 29} {
		if got, ok := parseSize(text); !ok || got != want {
			t.Errorf("parseSize(%q) = %d, %v; want %d", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "MB", "-1", "lots", "NaN", "1e30", "5I"} {
		if _, ok := parseSize(text); ok {
			t.Errorf("parseSize(%q) succeeded", text)
		}
	}
}

func TestResetReturnsToTheSiteFile(t *testing.T) {
	dir := t.TempDir()
	site := `<?xml version="1.0"?><configuration>
		<property><name> fs.default.name </name><value>file:///</value></property>
		<property><name>hive.cli.print.header</name><value/></property></configuration>`
	if err := os.WriteFile(filepath.Join(dir, "hive-site.xml"), []byte(site), 0o644); err != nil {
		t.Fatal(err)
	}
	c := New()
	if err := c.LoadSite(dir); err != nil {
		t.Fatal(err)
	}
	if err := c.Set(string(DefaultFS), "hdfs://elsewhere"); err != nil {
		t.Fatal(err)
	}
	c.Reset()
	if got := c.Text(DefaultFS); got != "file:///" {
		t.Errorf("after Reset: %q", got)
	}
	c.ResetToDefault(string(DefaultFS))
	if got := c.Text(DefaultFS); got != Declared(string(DefaultFS)).Default {
		t.Errorf("after ResetToDefault: %q", got)
	}
}

func TestSubstitute(t *testing.T) {
	t.Setenv("REGION", "north")
	c := New()
	for name, value := range map[string]string{"hivevar:n": "2", "hivevar:v2": "${env:REGION}", "k": "x", "system:s": "y"} {
		if err := c.Assign(name, value); err != nil {
			t.Fatal(err)
		}
	}
	for text, want := range map[string]string{
		"${n}${hivevar:n}":            "22",
		"${v${n}}":                    "north",
		"${hiveconf:k} ${system:s}":   "x y",
		"${k} ${} ${a b} ${n $${n} $": "${k} ${} ${a b} ${n $2 $",
	} {
		if got, err := c.Substitute(text); err != nil || got != want {
			t.Errorf("Substitute(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestRunawaySubstitutionIsRefused(t *testing.T) {
	c := New()
	c.Define("loop", "${loop}")
	c.Define("v0", strings.Repeat("x", 1<<20))
	for i := 1; i < 30; i++ {
		c.Define(fmt.Sprint("v", i), strings.Repeat(fmt.Sprintf("${v%d}", i-1), 2))
	}
	for text, want := range map[string]string{"${loop}": "deeper than 40", "${v8}": "more than 64 MB"} {
		if _, err := c.Substitute(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Substitute(%q): %v; want %q", text, err, want)
		}
	}
}

func TestSecretsAreNotListed(t *testing.T) {
	c := New()
	if err := c.Set("javax.jdo.option.ConnectionPassword", "swordfish"); err != nil {
		t.Fatal(err)
	}
	shown, _ := c.Show("javax.jdo.option.ConnectionPassword")
	if slices.ContainsFunc(append(c.List(true), shown), func(line string) bool { return strings.Contains(line, "swordfish") }) {
		t.Error("a password was shown")
	}
}

func TestMisspelling(t *testing.T) {
	if warning, ok := Misspelling("hive.exec.dynamic.partitions.mode"); !ok || !strings.Contains(warning.Hint, string(DynamicPartitionMode)) {
		t.Errorf("got %v, %v", warning, ok)
	}
	for _, key := range []string{"mapreduce.job.reduces", "hive.exec.parallel", "fs.default.name"} {
		if warning, ok := Misspelling(key); ok {
			t.Errorf("%s: %v", key, warning)
		}
	}
}

func FuzzSubstitute(f *testing.F) {
	f.Add("select ${a}, '${hiveconf:${a}}' ${")
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := New().Substitute(text); !strings.Contains(text, ":") && (err != nil || got != text) {
			t.Errorf("with no variables, %q became %q, %v", text, got, err)
		}
	})
}

package conf

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestValuesBuiltFromSecretsAreHidden(t *testing.T) {
	t.Setenv("API_TOKEN", "hunter2")
	t.Setenv("REGION", "north")
	var site strings.Builder
	for _, property := range [][2]string{
		{"my.password", "hunter2"}, {"login", "me/${hiveconf:my.password}"}, {"greeting", "hello ${hiveconf:login}"},
		{"header", "Bearer ${env:API_TOKEN}"}, {"odbc", "UID=me;PWD=hunter2"}, {"place", "the ${env:REGION}"},
	} {
		site.WriteString("<property><name>" + property[0] + "</name><value>" + property[1] + "</value></property>")
	}
	dir, owner := t.TempDir(), New()
	if err := os.WriteFile(filepath.Join(dir, "hive-site.xml"), []byte("<configuration>"+site.String()+"</configuration>"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := owner.LoadSite(dir); err != nil {
		t.Fatal(err)
	}
	client := owner.Clone()
	client.Confine()
	client.HideSecrets()
	if got := client.List(false); !slices.Equal(got, []string{"place=the north"}) {
		t.Errorf("a client sees %q", got)
	}
	if got := owner.Text("greeting"); got != "hello me/hunter2" {
		t.Errorf("the owner has %q", got)
	}
}

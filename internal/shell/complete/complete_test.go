package complete

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// shop is a catalog with the tables orders, users and web.logs.
type shop struct{}

func lookUp(key string, lists map[string]string) []string { return strings.Fields(lists[key]) }

func (shop) DatabaseNames() []string { return []string{"default", "web"} }
func (shop) FunctionNames() []string { return []string{"count", "named_struct", "upper"} }

func (shop) TableNames(database string) []string {
	return lookUp(database, map[string]string{"": "orders users", "web": "logs"})
}

func (shop) ColumnNames(database, table string) []string {
	return lookUp(database+"."+table, map[string]string{".orders": "day total user_id", ".users": "name zip-code", "web.logs": "host"})
}

func (shop) PartitionKeys(_, table string) []string {
	return lookUp(table, map[string]string{"orders": "day"})
}

func (shop) PartitionValues(_, table, key string) []string {
	return lookUp(table+"."+key, map[string]string{"orders.day": "2024-01-01 2025-01-01"})
}

func (shop) PathNames(dir string) []string {
	return lookUp(dir, map[string]string{"/": "tmp/ user/", "/user/": "hive/"})
}

func newCompleter() *Completer {
	return &Completer{
		Catalog: shop{}, Settings: []string{"hive.cli.prompt", "hivelite.output.format"},
		Formats: []string{"table", "tsv"}, Topics: []string{"dfs"}, Verbs: []string{"-cat", "-ls"},
	}
}

func TestComplete(t *testing.T) {
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, "logs"), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	// The bar is the cursor.
	for text, want := range map[string]string{
		"sel|":                                      "select ",
		"SEL|":                                      "SELECT ",
		"select 1; sh|":                             "show ",
		"show t|":                                   "table ,tables ,tblproperties ",
		"drop table if e|":                          "exists ",
		"select * from users w|":                    "where ,window ",
		"select * from users order |":               "by ",
		"select * from users where name l|":         "like ,limit ",
		"create table t (a big|":                    "bigint ",
		"create table t (a int) stored as p|":       "parquet",
		"select * from |":                           "orders,users",
		"select *\nfrom orders o, u|":               "users",
		"with recent as (select 1) from r|":         "recent",
		"describe w|":                               "web.",
		"select * from web.|":                       "logs",
		"use |":                                     "default,web",
		"select | from users; select 1 from orders": "`zip-code`,name",
		"select na| from users":                     "name",
		"select na| from orders":                    "named_struct(",
		"select o.| from users u join orders as o":  "day,total,user_id",
		"select count(h|) from web.logs":            "host",
		"select ${x}, t| from orders":               "total",
		"update users set n|":                       "name",
		"alter table users change n|":               "name",
		"insert into orders partition (|":           "day",
		"select * from orders where day = |":        "'2024-01-01','2025-01-01'",
		"select * from orders where day >= '2025|":  "2025-01-01'",
		"select 'sel|":                              "",
		"-- sel|":                                   "",
		"load data local inpath 'l|":                "logs/",
		"load data inpath '/user/|":                 "hive/",
		"set hive.|":                                "hive.cli.prompt",
		"set hivelite.output.format=t|":             "table,tsv",
		"dfs -l|":                                   "-ls ",
		"dfs -ls /u|":                               "user/",
		"dfs -put |":                                "logs/",
		"dfs -put logs /t|":                         "tmp/",
		"source l|":                                 "logs/",
		"help up|":                                  "upper",
	} {
		before, after, _ := strings.Cut(text, "|")
		if got := strings.Join(newCompleter().Complete(before, after).Words, ","); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzComplete(f *testing.F) {
	f.Add("select o.d", " from orders o")
	f.Add("dfs -get /user/ ", "")
	f.Add("insert into orders partition (day='2", "')")
	f.Fuzz(func(t *testing.T, before, after string) {
		result := newCompleter().Complete(before, after)
		for _, word := range result.Words {
			if !strings.HasSuffix(before, result.Typed) || !strings.EqualFold(word[:len(result.Typed)], result.Typed) {
				t.Fatalf("%q does not go on from %q", word, result.Typed)
			}
		}
	})
}

package tests

import (
	"database/sql"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/mattn/go-sqlite3"
)

var querySeeds = flag.Uint64("query-seeds", 6, "how many sets of random queries to compare with SQLite")

// Random joins, subqueries, aggregates and windows must give the rows that SQLite gives.
func TestRandomQueriesAgreeWithSQLite(t *testing.T) {
	for seed := range *querySeeds {
		v := variants()[seed%uint64(len(variants()))]
		t.Run(fmt.Sprint(seed, "-", v.name), func(t *testing.T) {
			t.Parallel()
			m := queryMaker{Rand: rand.New(rand.NewPCG(seed, 1))}
			tables, queries := m.tables(), make([]string, 150)
			script := tables
			for _, setting := range v.settings {
				script += "set " + setting + ";\n"
			}
			for i := range queries {
				queries[i] = m.statement()
				script += "select '#';\n" + queries[i] + ";\n"
			}
			file := filepath.Join(t.TempDir(), "queries.hql")
			if err := os.WriteFile(file, []byte(script), 0o644); err != nil {
				t.Fatal(err)
			}
			o := newSandbox(t, ".").hivelite(t, "-S", "--temp", "-f", file)
			answers := strings.Split(o.stdout, "#\n")[1:]
			if o.status != 0 {
				t.Fatalf("%s\n%s", o.stderr, queries[max(len(answers), 1)-1])
			}
			for i, want := range askSQLite(t, tables, queries) {
				if answers[i] != want {
					t.Fatalf("%s%s\nprinted:\n%sSQLite:\n%s", tables, queries[i], answers[i], want)
				}
			}
		})
	}
}

// askSQLite returns the rows of each query, of three columns, as hivelite would print them.
func askSQLite(t *testing.T, tables string, queries []string) []string {
	db, err := sql.Open("sqlite3", filepath.Join(t.TempDir(), "db")+"?_sync=off")
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(tables); err != nil {
		t.Fatal(err)
	}
	answers := make([]string, len(queries))
	for i, query := range queries {
		err := db.QueryRow(`select coalesce(group_concat(concat_ws(char(9), ifnull(a, 'NULL'), ifnull(b, 'NULL'), ifnull(c, 'NULL')) || char(10), ''
			order by a, b, c), '') from (` + query + `)`).Scan(&answers[i])
		if err != nil {
			t.Fatalf("%v\n%s", err, query)
		}
	}
	return answers
}

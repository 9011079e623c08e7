// Command duckdb2 runs the SQL in a file on DuckDB 2.0, which has no command-line build in
// conda-forge. It is a module of its own, so that hivelite does not depend on DuckDB.
package main

import (
	"database/sql"
	"fmt"
	"os"

	_ "github.com/duckdb/duckdb-go/v2"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: duckdb2 FILE")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// run prints nothing itself: a script prints with COPY ... TO '/dev/stdout'.
func run(file string) error {
	script, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	db, err := sql.Open("duckdb", "")
	if err != nil {
		return err
	}
	_, err = db.Exec(string(script))
	return err
}

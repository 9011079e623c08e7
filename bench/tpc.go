package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// loadTPC returns the queries of TPC-H or TPC-DS as DuckDB spells them, over Parquet files that
// DuckDB 2.0 has generated.
func (l *lab) loadTPC(name string) (*suite, error) {
	generator := map[string]string{"tpch": "dbgen", "tpcds": "dsdgen"}[name]
	folder, err := l.made(name, func(folder string) error {
		_, err := l.runDuck(l.ducks[1], fmt.Sprintf(`call %s(sf=%g); export database '${out}' (format parquet);
			copy (select list(query order by query_nr) as queries from %s_queries()) to '${out}/queries.json'`, generator, l.scale, name), folder, "")
		if err != nil {
			return err
		}
		return intoFolders(folder)
	})
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(filepath.Join(folder, "queries.json"))
	if err != nil {
		return nil, err
	}
	var all struct{ Queries []string }
	if err := json.Unmarshal(data, &all); err != nil {
		return nil, err
	}
	files, err := filepath.Glob(filepath.Join(folder, "*", "0"))
	if err != nil {
		return nil, err
	}
	s := &suite{}
	for _, file := range files {
		s.tables += fmt.Sprintf("create external table %s like file parquet 'file://%s' stored as parquet location 'file://%s';\n",
			filepath.Base(filepath.Dir(file)), file, filepath.Dir(file))
	}
	for i, query := range all.Queries {
		// Hive puts NULLs first in rising order, and last in falling order.
		views := "set default_null_order='nulls_first_on_asc_last_on_desc';\n"
		for _, file := range files {
			if table := filepath.Base(filepath.Dir(file)); regexp.MustCompile(`\b` + table + `\b`).MatchString(query) {
				views += fmt.Sprintf("create view %s as from read_parquet('%s');\n", table, file)
			}
		}
		s.workloads = append(s.workloads, &workload{name: fmt.Sprint("q", i+1), parts: map[string]string{
			"hive": strings.ReplaceAll(query, `"`, "`"), "duckdb": views + printed(query),
			"differs": hiveDiffers[fmt.Sprint(name, i+1)],
		}})
	}
	return s, nil
}

// hiveDiffers has the queries where Hive's answer is not DuckDB's, with the reason.
var hiveDiffers = map[string]string{
	"tpcds17": "stddev_samp of one value is 0 in Hive 2.3, and NULL in DuckDB",
	"tpcds78": "Hive rounds the decimal 0.575 up, and DuckDB the nearest double down",
}

// intoFolders moves each Parquet file into a folder of its name.
func intoFolders(folder string) error {
	files, err := filepath.Glob(filepath.Join(folder, "*.parquet"))
	if err != nil {
		return err
	}
	for _, file := range files {
		table := strings.TrimSuffix(file, ".parquet")
		if err := os.Mkdir(table, 0o755); err != nil {
			return err
		}
		if err := os.Rename(file, filepath.Join(table, "0")); err != nil {
			return err
		}
	}
	return nil
}

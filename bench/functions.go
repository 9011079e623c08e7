package main

import (
	_ "embed"
	"fmt"
	"strings"
)

// functionCalls lists functions that DuckDB has too, one to a line: a name, a call, and DuckDB's spelling
// where that differs, with " | " between them. A line in brackets is the query that the calls below
// it go into, and a name that ends in * marks a call whose answers differ by Hive's rules.
//
//go:embed suites/functions.list
var functionCalls string

func loadFunctions() *suite {
	s, query := &suite{}, ""
	for line := range strings.Lines(functionCalls) {
		switch line = strings.TrimSpace(line); {
		case line == "":
		case line[0] == '[':
			query = strings.Trim(line, "[]")
		default:
			fields := strings.Split(line, " | ")
			name, differs := strings.CutSuffix(fields[0], "*")
			parts := map[string]string{"hive": fmt.Sprintf(query, fields[1]), "duckdb": fmt.Sprintf(query, fields[len(fields)-1])}
			if differs {
				parts["differs"] = "by Hive's rules"
			}
			s.workloads = append(s.workloads, &workload{name: name, parts: parts})
		}
	}
	return s
}

// arguments returns an input with a column for each kind of argument. It has neither compression nor
// dictionaries, so that reading it takes little time, and no program can reuse a result.
func arguments() input {
	return input{
		derive: `copy (select id as i, user_id as j, quantity as k, amount as m, amount::double + id / 1e7 as x, id / 5e6 % 2 - 0.999 as u,
				region || ' ' || category || user_id as s, ' ' || region || ',' || category || ',' || id || ',the ' || region || ' ' as t,
				id::varchar as digits, hex(id * 977 + 268435456000) as hexed, base64((category || id)::blob) as based,
				date '1990-01-01' + (id % 15000)::int as d, timestamp '1990-01-01' + to_seconds(id * 97) as ts, ts::varchar as stamp,
				'{"kind":"' || region || '","user":{"id":' || user_id || '}}' as doc, [user_id, quantity, (id % 7)::int, 3] as list,
				id % 2 = 0 as b
			from ${sales} where id % 2 = user_id % 2) to '${out}/0' (format parquet, compression uncompressed, dictionary_size_limit 0)`,
		table: `(i bigint, j int, k int, m decimal(10,2), x double, u double, s string, t string, digits string, hexed string, based string,
			d date, ts timestamp, stamp string, doc string, list array<int>, b boolean) stored as parquet`,
		read: "read_parquet('%s')",
	}
}

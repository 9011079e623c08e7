// Package differential runs random queries on large, awkward tables in every format and layout. Each must give
// the rows that it gives on the same tables as plain text, with the optimizer off; and, where DuckDB can say the
// same, the rows that DuckDB gives.
//
// A seed fixes a world: its time zone, its rows, its layouts and its queries.
//
//	go test ./tests/differential                                       one world, and a few hundred queries
//	go test ./tests/differential -worlds 20 -queries 1000 -duckdb PATH -timeout 0
//	go test ./tests/differential -seed 7 -rows 2000000 -timeout 0
//	go test ./tests/differential -seed 7 -queries 1000 -only 412 -keep DIR    leaves the home, to try the query by hand
package differential

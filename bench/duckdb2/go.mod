module hivelite/bench/duckdb2

go 1.26.0

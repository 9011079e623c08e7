package differential

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// duckSettings give DuckDB Hive's order of NULLs. They also keep version 1.5 from handing a join's keys to a scan
// below a LIMIT, which gives it wrong rows, and from pruning for a top-n, which fails on some text that is not ASCII.
const duckSettings = `set default_null_order='nulls_first_on_asc_last_on_desc'; set order_by_non_integer_literal=true;
set disabled_optimizers='join_filter_pushdown,row_group_pruner';
`

// runDuckDB runs a script on the world's database, and hands on each line that it prints.
func (w *world) runDuckDB(ctx context.Context, script string, line func([]byte), flags ...string) error {
	var messages strings.Builder
	command := exec.CommandContext(ctx, *duckDB, append(flags, "-no-init", filepath.Join(w.dir, "duck.db"))...)
	command.Stdin = strings.NewReader(duckSettings + script)
	command.Stderr = &messages
	out, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	lines := bufio.NewScanner(out)
	for lines.Buffer(nil, 1<<30); lines.Scan(); {
		line(lines.Bytes())
	}
	if err := errors.Join(lines.Err(), command.Wait()); err != nil {
		return fmt.Errorf("DuckDB: %w: %.600s", err, &messages)
	}
	return nil
}

// fillDuckDB has DuckDB read the plain text for itself. It also writes the rows as Parquet, whose encodings,
// statistics and types are then not ours; those files make the layout that is returned.
func (w *world) fillDuckDB(ctx context.Context) (*layout, error) {
	known := filter(allColumns(), func(c column) bool { return c.duck != "" })
	script, tables := duckMacros, []string{"create database duck"}
	for _, t := range w.tables {
		script += fmt.Sprintf(`create table %s as select %s from read_csv('%s', delim=E'\x01', quote='', escape='', nullstr='\N', header=false, auto_detect=false, columns={%s});`,
			t.name,
			each(known, func(c column) string { return fill(c.duck, same(c.name)).duck + " as " + c.name }),
			filepath.Join(w.dir, t.name), each(allColumns(), func(c column) string { return "'" + c.name + "': 'varchar'" }))
		file := filepath.Join(w.dir, t.name+".parquet")
		script += fmt.Sprintf("copy %s to '%s' (parquet_version v%d, row_group_size 30000);", t.name, file, 1+w.seed/2%2)
		tables = append(tables, fmt.Sprintf("create table duck.%s (%s) stored as parquet", t.name, each(known, declaration)),
			fmt.Sprintf("load data local inpath '%s' into table duck.%s", file, t.name))
	}
	if err := w.runDuckDB(ctx, script, func([]byte) {}); err != nil {
		return nil, err
	}
	_, err := w.run(ctx, tables, false)
	return &layout{database: "duck"}, err
}

// askDuckDB returns the answer to each query.
func (w *world) askDuckDB(ctx context.Context, queries []query, keep bool) ([]*answer, error) {
	const printing = `copy (%s) to '/dev/stdout' (format csv, delimiter E'\x01', quote '', escape '', nullstr '\N', header false);` + "\n"
	const start = "\x02"
	script := "set threads=1;\n"
	for _, q := range queries {
		cells := texts(columnsOf(q, ""))
		for i, c := range q.columns {
			if c.kind == blob {
				cells[i] = fill("lower(hex($1))", cells[i])
			}
		}
		script += fmt.Sprintf(printing+printing, "select chr(2)", "select "+join(cells, ", ").duck+" from ("+strings.ReplaceAll(q.duck, "@", "")+")")
	}
	var answers []*answer
	var spelled []byte
	err := w.runDuckDB(ctx, script, func(line []byte) {
		if string(line) == start {
			answers = append(answers, newAnswer(keep))
			return
		}
		spelled = spelled[:0]
		for _, c := range queries[len(answers)-1].columns {
			var cell []byte
			cell, line, _ = bytes.Cut(line, []byte{'\x01'})
			spelled = append(appendDuckCell(spelled, c.kind, cell), '\x01')
		}
		answers[len(answers)-1].add(spelled)
	}, "-readonly")
	return answers, err
}

func appendDuckCell(line []byte, k kind, cell []byte) []byte {
	switch k {
	case double, eighths:
		if x, err := strconv.ParseFloat(strings.Replace(string(cell), "-nan", "nan", 1), 64); err == nil {
			return appendDouble(line, x)
		}
	case money, wide, moment:
		cell = withoutZeros(cell)
	}
	return append(line, cell...)
}

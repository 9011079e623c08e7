package differential

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// runDuckDB runs a script on the world's database, and hands on each line that it prints.
func (w *world) runDuckDB(ctx context.Context, script string, line func([]byte), flags ...string) error {
	var messages strings.Builder
	command := exec.CommandContext(ctx, *duckDB, append(flags, "-no-init", filepath.Join(w.dir, "duck.db"))...)
	command.Stdin = strings.NewReader("set default_null_order='nulls_first_on_asc_last_on_desc'; set order_by_non_integer_literal=true;\n" + script)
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

// fillDuckDB has DuckDB read the plain text for itself.
func (w *world) fillDuckDB(ctx context.Context) error {
	script := duckMacros
	for _, t := range w.tables {
		script += fmt.Sprintf(`create table %s as select %s from read_csv('%s', delim=E'\x01', quote='', escape='', nullstr='\N', header=false, auto_detect=false, columns={%s});`,
			t.name,
			each(filter(allColumns(), func(c column) bool { return c.duck != "" }), func(c column) string { return fill(c.duck, same(c.name)).duck + " as " + c.name }),
			filepath.Join(w.dir, t.name), each(allColumns(), func(c column) string { return "'" + c.name + "': 'varchar'" }))
	}
	return w.runDuckDB(ctx, script, func([]byte) {})
}

// askDuckDB returns the answer to each query. One that failed has no rows.
func (w *world) askDuckDB(ctx context.Context, queries []query, keep bool) ([]*answer, error) {
	const printing = `copy (%s) to '/dev/stdout' (format csv, delimiter E'\x01', quote '', escape '', nullstr '\N', header false);` + "\n"
	const start = "\x02"
	script := "set threads=1;\n"
	for _, q := range queries {
		cells := texts(columnsOf(q, ""))
		for i, c := range q.columns {
			if c.kind == blob {
				cells[i] = fill("hex($1)", cells[i])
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
		for i, cell := range slices.Collect(bytes.SplitSeq(line, []byte("\x01"))) {
			spelled = append(appendDuckCell(spelled, queries[len(answers)-1].columns[i].kind, cell), '\x01')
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

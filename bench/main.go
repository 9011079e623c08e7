// Command bench runs hivelite and DuckDB side by side as whole processes, checks that their answers
// agree, and prints times, peak memory and ratios.
//
//	bench [flags] [SUITE | SUITE/WORKLOAD]...
//
// The suites are named after the files in the folder suites, and there are tpch and tpcds. The default is hive.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// lab is the programs and folders of one run.
type lab struct {
	hivelite string
	ducks    []duckDB
	// hive, if set, is Apache Hive's own command, which is timed as well.
	hive   string
	folder string
	scale  float64
	runs   int
	cpu    bool
	alone  bool
}

func main() {
	var l lab
	flag.StringVar(&l.hivelite, "hivelite", "bin/hivelite", "the `binary` to measure")
	cli := flag.String("duckdb", "duckdb", "DuckDB's command-line `binary`")
	module := flag.String("duckdb2", "bin/duckdb2", "the `binary` built from bench/duckdb2")
	flag.StringVar(&l.hive, "hive", "", "Apache Hive's `command`, to time once beside the others")
	flag.StringVar(&l.folder, "folder", filepath.Join(os.TempDir(), "hivelite-bench"), "where inputs are kept between runs")
	flag.Float64Var(&l.scale, "scale", 1, "multiplies the number of rows")
	flag.IntVar(&l.runs, "runs", 3, "runs of each program, of which the median is shown")
	flag.BoolVar(&l.cpu, "cpu", false, "compare processor time, which varies less than elapsed time on a busy machine")
	flag.BoolVar(&l.alone, "alone", false, "time hivelite without DuckDB, to see how it scales")
	flag.Parse()
	l.ducks = []duckDB{{*cli, []string{"-batch", "-bail", "-init", os.DevNull, "-f"}}, {*module, nil}}
	l.folder = filepath.Join(l.folder, fmt.Sprint("scale-", l.scale))
	selection := flag.Args()
	if len(selection) == 0 {
		selection = []string{"hive"}
	}
	if err := l.run(selection); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (l *lab) run(selection []string) (err error) {
	if l.folder, err = filepath.Abs(l.folder); err != nil {
		return err
	}
	if err := os.MkdirAll(l.folder, 0o755); err != nil {
		return err
	}
	failures := 0
	for _, choice := range selection {
		name, only, _ := strings.Cut(choice, "/")
		s, err := l.load(name)
		if err != nil {
			return err
		}
		if only != "" {
			s.workloads = slices.DeleteFunc(s.workloads, func(w *workload) bool { return !slices.Contains(strings.Split(only, ","), w.name) })
		}
		if len(s.workloads) == 0 {
			return fmt.Errorf("there is no workload %s", choice)
		}
		r := newReport(os.Stdout, name, l.hive != "")
		for _, w := range s.workloads {
			m, err := l.measure(s, w)
			if err != nil {
				failures++
			}
			r.add(w.name, m, err)
		}
		r.finish()
	}
	if failures > 0 {
		return fmt.Errorf("%d workloads failed", failures)
	}
	return nil
}

package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"time"
)

// report prints a Markdown table, a row as each workload ends.
type report struct {
	w        io.Writer
	withHive bool
	ratios   []float64
}

func newReport(w io.Writer, suite string, withHive bool) *report {
	head, rule := "", ""
	if withHive {
		head, rule = "  Hive s |", " ------: |"
	}
	fmt.Fprintf(w, "| %-18s | hivelite s |   MB | DuckDB 1.5 s | 2.0 s |   MB |  ratio | floor s |%s\n", suite, head)
	fmt.Fprintf(w, "| ------------------ | ---------: | ---: | -----------: | ----: | ---: | -----: | ------: |%s\n", rule)
	return &report{w: w, withHive: withHive}
}

func (r *report) add(name string, m measurement, err error) {
	if err != nil {
		fmt.Fprintf(r.w, "| %-18s | FAILED: %v\n", name, err)
		return
	}
	if m.ducks == nil {
		fmt.Fprintf(r.w, "| %-18s | %10s | %4d |\n", name, seconds(m.hivelite.time), m.hivelite.memory>>20)
		return
	}
	best := slices.MinFunc(m.ducks, func(a, b outcome) int { return int(a.time - b.time) })
	ratio := best.time.Seconds() / m.hivelite.time.Seconds()
	r.ratios = append(r.ratios, ratio)
	fmt.Fprintf(r.w, "| %-18s | %10s | %4d | %12s | %5s | %4d | %5.2fx | %7s |", name, seconds(m.hivelite.time), m.hivelite.memory>>20,
		seconds(m.ducks[0].time), seconds(m.ducks[1].time), best.memory>>20, ratio, seconds(m.floor))
	if r.withHive {
		fmt.Fprintf(r.w, " %7.1f |", m.hive.time.Seconds())
	}
	fmt.Fprintln(r.w)
}

func seconds(d time.Duration) string {
	if d == 0 {
		return ""
	}
	return fmt.Sprintf("%.3f", d.Seconds())
}

func (r *report) finish() {
	if len(r.ratios) == 0 {
		return
	}
	logs := 0.0
	for _, ratio := range r.ratios {
		logs += math.Log(ratio)
	}
	fmt.Fprintf(r.w, "\nAgainst the faster DuckDB: geometric mean %.2fx, least %.2fx, over %d workloads.\n\n",
		math.Exp(logs/float64(len(r.ratios))), slices.Min(r.ratios), len(r.ratios))
}

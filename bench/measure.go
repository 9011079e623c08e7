package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// measurement is the median run of each program on one workload.
type measurement struct {
	hivelite outcome
	ducks    []outcome
	hive     outcome
	// floor is the time to write and sync as many bytes as hivelite stored, in one file.
	floor time.Duration
}

// Workloads that take less than quickRun are run quickRuns times as often, since they vary more.
const (
	quickRun  = 100 * time.Millisecond
	quickRuns = 5
)

func (l *lab) measure(s *suite, w *workload) (m measurement, err error) {
	out := filepath.Join(l.folder, "out")
	stdin, err := l.expand(w.parts["stdin"], out, nil)
	if err != nil {
		return m, err
	}
	var ours []outcome
	theirs := make([][]outcome, len(l.ducks))
	// The programs take turns, so that a change in the machine's load falls on all alike.
	for run := 0; run < l.runs || l.runs > 1 && ours[0].time < quickRun && run < quickRuns*l.runs; run++ {
		o, err := l.timeHive(l.hivelite, s, w, stdin, run == 0)
		if err != nil {
			return m, err
		}
		ours = append(ours, o)
		if l.alone {
			continue
		}
		for d, duck := range l.ducks {
			if err := empty(out); err != nil {
				return m, err
			}
			syscall.Sync()
			if o, err = l.runDuck(duck, w.parts["duckdb"], out, stdin); err != nil {
				return m, err
			}
			theirs[d] = append(theirs[d], o)
		}
	}
	if m.hivelite = median(ours); l.alone {
		return m, nil
	}
	for _, runs := range theirs {
		m.ducks = append(m.ducks, median(runs))
	}
	if err := errors.Join(agree(m.hivelite.answer, m.ducks[0].answer, w.parts["differs"] != ""), l.check(w, out)); err != nil {
		return m, err
	}
	if m.floor, err = l.floor(w); err != nil || l.hive == "" {
		return m, err
	}
	m.hive, err = l.timeHive(l.hive, s, w, stdin, true)
	return m, err
}

// timeHive runs a workload, in a new home if it is the first run or the workload writes.
func (l *lab) timeHive(binary string, s *suite, w *workload, stdin string, first bool) (outcome, error) {
	if first || w.parts["hive-check"] != "" {
		if err := os.RemoveAll(filepath.Join(l.folder, "home")); err != nil {
			return outcome{}, err
		}
		if _, err := l.runHive(binary, s.tables+declarations(w)+w.parts["before"]+";show tables", "", ""); err != nil {
			return outcome{}, err
		}
	}
	syscall.Sync()
	return l.runHive(binary, w.parts["hive"], "", stdin, strings.Fields(w.parts["flags"])...)
}

// check compares what the two programs stored.
func (l *lab) check(w *workload, out string) error {
	if w.parts["hive-check"] == "" {
		return nil
	}
	ours, err := l.runHive(l.hivelite, w.parts["hive-check"], "", "")
	if err != nil {
		return err
	}
	theirs, err := l.runDuck(l.ducks[0], w.parts["duckdb-check"], out, "")
	if err != nil {
		return err
	}
	return agree(ours.answer, theirs.answer, false)
}

func (l *lab) floor(w *workload) (time.Duration, error) {
	if w.parts["hive-check"] == "" {
		return 0, nil
	}
	var size int64
	err := filepath.WalkDir(filepath.Join(l.folder, "home", "fs"), func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil && !entry.IsDir() {
			size += info.Size()
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	syscall.Sync()
	start, block := time.Now(), make([]byte, 1<<20)
	f, err := os.Create(filepath.Join(l.folder, "out", "floor"))
	if err != nil {
		return 0, err
	}
	for ; size > 0 && err == nil; size -= int64(len(block)) {
		_, err = f.Write(block[:min(size, int64(len(block)))])
	}
	err = errors.Join(err, f.Sync(), f.Close())
	return time.Since(start), err
}

func median(runs []outcome) outcome {
	peak := slices.MaxFunc(runs, func(a, b outcome) int { return cmp.Compare(a.memory, b.memory) }).memory
	slices.SortFunc(runs, func(a, b outcome) int { return cmp.Compare(a.time, b.time) })
	o := runs[len(runs)/2]
	o.memory = peak
	return o
}

// agree compares two answers as sets of rows.
func agree(ours, theirs answer, onlyCount bool) error {
	if ours.size > maxAnswerBytes || theirs.size > maxAnswerBytes {
		if ours.checksum != theirs.checksum {
			return fmt.Errorf("the answers differ: hivelite printed %d bytes, DuckDB %d", ours.size, theirs.size)
		}
		return nil
	}
	a, b := rows(ours), rows(theirs)
	if len(a) != len(b) {
		return fmt.Errorf("the answers differ: hivelite printed %d rows, DuckDB %d", len(a), len(b))
	}
	for i := range a {
		if !onlyCount && !slices.EqualFunc(a[i], b[i], sameValue) {
			return fmt.Errorf("the answers differ: hivelite printed %q, DuckDB %q", a[i], b[i])
		}
	}
	return nil
}

func rows(a answer) [][]string {
	var rows [][]string
	for line := range strings.Lines(string(a.text)) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	slices.SortFunc(rows, func(a, b []string) int {
		return slices.CompareFunc(a, b, func(x, y string) int {
			u, uErr := strconv.ParseFloat(x, 64)
			v, vErr := strconv.ParseFloat(y, 64)
			switch {
			case sameValue(x, y):
				return 0
			case uErr == nil && vErr == nil:
				return cmp.Compare(u, v)
			default:
				return strings.Compare(x, y)
			}
		})
	})
	return rows
}

// sameValue allows for the last digits of a fraction: Hive divides decimals to six places or more,
// where DuckDB uses floating point. Whole numbers and amounts with up to four places must be equal.
func sameValue(a, b string) bool {
	x, xErr := strconv.ParseFloat(a, 64)
	y, yErr := strconv.ParseFloat(b, 64)
	if a == b || xErr != nil || yErr != nil {
		return a == b
	}
	_, aFraction, _ := strings.Cut(a, ".")
	_, bFraction, _ := strings.Cut(b, ".")
	return x == y || max(len(aFraction), len(bFraction)) > 4 && math.Abs(x-y) <= 1e-6*max(1, math.Abs(x))
}

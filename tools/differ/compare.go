package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

type verdict int

const (
	same verdict = iota
	lastDigits
	bothFail
	hiveFails
	hiveliteFails
	different
	verdictCount
)

func (v verdict) String() string {
	return [...]string{"same", "same but for a double's last digits", "refused by both", "refused by Hive", "refused by hivelite", "different"}[v]
}

type finding struct {
	text, detail string
	verdict      verdict
}

// expressionsPerSelect spares Hive's time. With more, too many selects hold one expression that fails,
// and must be run again one by one.
const expressionsPerSelect = 25

func (b *bench) compareExpressions(expressions []string) ([]finding, error) {
	var findings []finding
	for _, size := range []int{expressionsPerSelect, 1} {
		batches := slices.Collect(slices.Chunk(expressions, size))
		selects := make([]string, len(batches))
		for i, batch := range batches {
			selects[i] = "select " + strings.Join(batch, ", ") + " from t"
		}
		hive, hivelite, err := b.run(selects)
		if err != nil {
			return nil, err
		}
		expressions = nil
		for i, batch := range batches {
			if size > 1 && hive[i].failure+hivelite[i].failure != "" {
				expressions = append(expressions, batch...)
				continue
			}
			for c, text := range batch {
				findings = append(findings, compare(text, hive[i].column(c), hivelite[i].column(c), b.rows))
			}
		}
	}
	return findings, nil
}

func (a answer) column(c int) answer {
	values := make([]string, len(a.rows))
	for i, row := range a.rows {
		if fields := strings.Split(row, "\t"); c < len(fields) {
			values[i] = fields[c]
		}
	}
	return answer{values, a.failure}
}

// compareQueries takes rows in any order. A query that tests an order has a limit or a window to show it.
func (b *bench) compareQueries(queries []string) ([]finding, error) {
	hive, hivelite, err := b.run(queries)
	if err != nil {
		return nil, err
	}
	findings := make([]finding, len(queries))
	for i, text := range queries {
		slices.Sort(hive[i].rows)
		slices.Sort(hivelite[i].rows)
		findings[i] = compare(text, hive[i], hivelite[i], nil)
	}
	return findings, nil
}

// compare names the row of inputs, if there are any, that gave the first difference.
func compare(text string, hive, hivelite answer, inputs []string) finding {
	switch {
	case hive.failure != "" && hivelite.failure != "":
		return finding{text, "", bothFail}
	case hive.failure != "":
		return finding{text, hive.failure, hiveFails}
	case hivelite.failure != "":
		return finding{text, hivelite.failure, hiveliteFails}
	case len(hive.rows) != len(hivelite.rows):
		return finding{text, fmt.Sprintf("Hive has %d rows, hivelite %d", len(hive.rows), len(hivelite.rows)), different}
	}
	f := finding{text: text}
	for i, theirs := range hive.rows {
		switch ours := hivelite.rows[i]; {
		case ours == theirs:
		case slices.EqualFunc(strings.Split(ours, "\t"), strings.Split(theirs, "\t"), nearlyEqual):
			f.verdict = lastDigits
		default:
			detail := fmt.Sprintf("Hive %q, hivelite %q", theirs, ours)
			if i < len(inputs) {
				detail += "\n\tfrom " + inputs[i]
			}
			return finding{text, detail, different}
		}
	}
	return f
}

// nearlyEqual allows two doubles to be a few steps apart, but not two spellings of one number.
func nearlyEqual(a, b string) bool {
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	return a == b || errX == nil && errY == nil && strings.Contains(a, ".") && x != y && math.Abs(x-y) <= 1e-15*math.Abs(x)
}

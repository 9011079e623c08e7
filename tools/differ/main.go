// Differ compares hivelite with Apache Hive on seeded random tables, expressions and queries.
//
//	go run ./tools/differ -hive /path/to/hive -hivelite bin/hivelite -expressions 20000 -queries 1000
//
// It prints each difference, shortest first, and fails if there is one. Hive's answers are kept in
// the work folder, so a second run with the same seed only waits for hivelite.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
)

func main() {
	log.SetFlags(0)
	hive := flag.String("hive", "hive", "Hive's command, which must start with an empty metastore")
	hivelite := flag.String("hivelite", "bin/hivelite", "hivelite's command")
	dir := flag.String("dir", filepath.Join(os.TempDir(), "differ"), "the work folder")
	seed := flag.Uint64("seed", 1, "the seed of the tables and statements")
	expressions := flag.Int("expressions", 2000, "how many expressions to compare, each on every row of a table")
	queries := flag.Int("queries", 100, "how many queries to compare")
	flag.Parse()

	bench, err := newBench(*dir, *seed, *hive, *hivelite)
	if err != nil {
		log.Fatal(err)
	}
	onExpressions, err := bench.compareExpressions(newGenerator(*seed).many("expression", *expressions))
	if err != nil {
		log.Fatal(err)
	}
	onQueries, err := bench.compareQueries(newGenerator(*seed).many("query", *queries))
	if err != nil {
		log.Fatal(err)
	}
	if report("expressions", onExpressions)+report("queries", onQueries) > 0 {
		os.Exit(1)
	}
}

// report prints the findings and their counts, and returns how many are differences.
func report(title string, findings []finding) int {
	slices.SortStableFunc(findings, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.verdict, b.verdict), cmp.Compare(len(a.text), len(b.text)))
	})
	var counts [verdictCount]int
	for _, f := range findings {
		if counts[f.verdict]++; f.verdict >= hiveFails {
			fmt.Printf("%s: %s\n\t%s\n", f.verdict, f.text, f.detail)
		}
	}
	fmt.Printf("%d %s:", len(findings), title)
	for v, n := range counts {
		fmt.Printf(" %d %s;", n, verdict(v))
	}
	fmt.Println()
	return counts[hiveliteFails] + counts[different]
}

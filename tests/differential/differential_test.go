package differential

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"hivelite/internal/conf"
	"hivelite/internal/driver"
	"hivelite/internal/memory"
)

var (
	firstSeed  = flag.Int("seed", 0, "the seed of the first world")
	worldCount = flag.Int("worlds", 1, "how many worlds to try")
	rowCount   = flag.Int("rows", 200_000, "the rows of a world's largest table")
	queryCount = flag.Int("queries", 300, "how many queries to try in each world")
	only       = flag.Int("only", -1, "the number of the one query to try")
	keep       = flag.String("keep", "", "a folder to leave each world's files in")
	slow       = flag.Duration("slow", 10*time.Second, "the time from which a query is logged")
	duckDB     = flag.String("duckdb", "", "DuckDB's program, to compare with")
)

// world is a home with the same three tables in each of its databases.
type world struct {
	seed    int
	dir     string
	tables  []table
	layouts []*layout
	foreign *layout // written by DuckDB, or nil
}

// run runs statements on a new connection, and returns the rows of the last.
func (w *world) run(ctx context.Context, statements []string, keep bool) (_ *answer, err error) {
	// No statement here needs nearly as long, so this only names one that hangs.
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	conn, err := driver.Open(driver.Options{Home: filepath.Join(w.dir, "home"), Throwaway: true, Settings: conf.New()})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, conn.Close()) }()
	out := new(collector)
	for _, statement := range append([]string{"set hivelite.job.history=false", "set hive.exec.dynamic.partition.mode=nonstrict"}, statements...) {
		out = &collector{all: newAnswer(keep)}
		if _, err := conn.Execute(ctx, statement, out); err != nil {
			return nil, fmt.Errorf("%w\n%s", err, statement)
		}
	}
	return out.all, nil
}

func newWorld(t *testing.T, seed int) *world {
	w := &world{seed: seed, dir: t.TempDir(), tables: tablesOf(*rowCount)}
	if *keep != "" {
		w.dir = filepath.Join(*keep, fmt.Sprint(seed))
		must(t, errors.Join(os.RemoveAll(w.dir), os.MkdirAll(w.dir, 0o777)))
	}
	zone, err := time.LoadLocation([]string{"America/Los_Angeles", "UTC"}[seed%2])
	must(t, err)
	time.Local = zone
	random, script := rand.New(rand.NewPCG(uint64(seed), 0)), []string{"create database plain"}
	for _, table := range w.tables {
		path := filepath.Join(w.dir, table.name)
		must(t, writeRows(path, random, table, *rowCount))
		script = append(script, fmt.Sprintf("create table plain.%s (%s)", table.name, each(allColumns(), declaration)),
			fmt.Sprintf("load data local inpath '%s' into table plain.%s", path, table.name))
	}
	_, err = w.run(t.Context(), script, false)
	must(t, err)
	for n := range len(formats()) {
		w.layouts = append(w.layouts, newLayout(random, seed*len(formats())+n))
	}
	return w
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// trial is a query, and how to run it.
type trial struct {
	query
	number      int
	portable    bool
	large, rest *layout // of the facts, and of the other tables
	settings    []string
	// again, if set, are further settings under which even the order of the rows must be the same.
	again []string
}

// pickLayout favours the formats that skip rows. The others decode every row alike, whatever the query.
func (w *world) pickLayout(random *rand.Rand) *layout {
	if random.IntN(3) == 0 {
		return pick(random, w.layouts)
	}
	return pick(random, filter(w.layouts, func(l *layout) bool { return l.format.name == "parquet" || l.format.name == "orc" }))
}

func (w *world) newTrial(number int) trial {
	random := rand.New(rand.NewPCG(uint64(w.seed), uint64(number+1)))
	t := trial{number: number, portable: random.IntN(10) < 6, large: w.pickLayout(random)}
	if t.rest = t.large; random.IntN(4) == 0 {
		t.rest = w.pickLayout(random)
	}
	switch n := random.IntN(30); {
	case n == 0:
		t.settings = []string{"set hivelite.test.zero.thresholds=true"}
	case n < 10:
		t.settings = []string{pick(random, []string{"set hivelite.threads=1", "set hivelite.threads=5", "set hivelite.batch.rows=333"})}
	}
	if random.IntN(15) == 0 {
		t.again = pick(random, [][]string{{"set hivelite.threads=3"}, {"set hivelite.memory.limit=12MB"}})
	}
	m := maker{
		Rand: random, worldRows: *rowCount, portable: t.portable, favourites: slices.Concat(t.large.partitionBy, t.large.bucketBy),
		canSample: !slices.ContainsFunc([]*layout{t.large, t.rest}, func(l *layout) bool { return l.hashVersion != 1 || l.isText() }),
		columns: filter(allColumns(), func(c column) bool {
			return (!t.portable || c.duck != "") && !slices.Contains(slices.Concat(t.large.format.lacks, t.rest.format.lacks), c.name)
		}),
	}
	if t.query = m.statement(); t.portable && w.foreign != nil && number%8 == 0 {
		t.large, t.rest = w.foreign, w.foreign
	}
	return t
}

// wholeTable is the trial that reads every value of a table.
func wholeTable(l *layout, table string) trial {
	columns := filter(allColumns(), func(c column) bool { return !slices.Contains(l.format.lacks, c.name) })
	return trial{large: l, rest: l, query: query{sql: same("select " + each(columns, nameOf) + " from @" + table)}}
}

func (t trial) on(large, rest string, settings ...string) []string {
	return append(slices.Clip(settings), strings.NewReplacer("@facts", large+".facts", "@", rest+".").Replace(t.hive))
}

func (t trial) reference() []string {
	return t.on("plain", "plain", "set hivelite.optimizer=false", "set hivelite.threads=1")
}

func (t trial) script(more ...string) []string {
	return t.on(t.large.database, t.rest.database, slices.Concat(t.settings, more)...)
}

// compare runs a script, which must give want: the answer to another.
func (w *world) compare(ctx context.Context, script, other []string, want *answer, inOrder bool) (*answer, error) {
	got, err := w.run(ctx, script, false)
	if err != nil || got.equals(want, inOrder) {
		return got, err
	}
	if got, err = w.run(ctx, script, true); err != nil {
		return nil, err
	}
	if want, err = w.run(ctx, other, true); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("%s%s", difference(got, want), strings.Join(script, "; "))
}

// try returns the answer that all ways to run a trial agree on.
func (w *world) try(ctx context.Context, t trial) (*answer, error) {
	want, err := w.run(ctx, t.reference(), false)
	if err != nil {
		return nil, err
	}
	got, err := w.compare(ctx, t.script(), t.reference(), want, t.ordered)
	if err == nil && t.again != nil {
		_, err = w.compare(ctx, t.script(t.again...), t.script(), got, true)
	}
	return want, err
}

// inParallel calls do with the numbers below n.
func inParallel(n int, do func(i int)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error {
			do(i)
			return nil
		})
	}
	_ = group.Wait()
}

func (w *world) fill(t *testing.T) {
	for _, l := range w.layouts {
		if _, err := w.run(t.Context(), l.script(w.tables), false); err != nil {
			t.Fatalf("%s: %v", l.database, err)
		}
	}
	if *duckDB != "" {
		var err error
		w.foreign, err = w.fillDuckDB(t.Context())
		must(t, err)
	}
	known := map[string]*answer{}
	for _, l := range w.layouts {
		for _, table := range w.tables {
			var err error
			trial := wholeTable(l, table.name)
			if known[trial.hive] == nil {
				known[trial.hive], err = w.run(t.Context(), trial.reference(), false)
				must(t, err)
			}
			_, err = w.compare(t.Context(), trial.script(), trial.reference(), known[trial.hive], false)
			must(t, err)
		}
	}
}

// checkWithDuckDB compares the answers to some trials with DuckDB's.
func (w *world) checkWithDuckDB(t *testing.T, trials []trial, answers []*answer) {
	var queries []query
	for _, trial := range trials {
		queries = append(queries, trial.query)
	}
	theirs, failure := w.askDuckDB(t.Context(), queries, false)
	for i, trial := range trials {
		if failure == nil && theirs[i].equals(answers[trial.number], trial.ordered) {
			continue
		}
		// After a failure, asking one by one shows whose it was.
		want, duckErr := w.askDuckDB(t.Context(), queries[i:i+1], true)
		if failure != nil && duckErr == nil && want[0].equals(answers[trial.number], trial.ordered) {
			continue
		}
		got, err := w.run(t.Context(), trial.reference(), true)
		if err = errors.Join(err, duckErr); err == nil {
			err = errors.New(difference(got, want[0]))
		}
		t.Errorf("query %d, against DuckDB: %v%s\n%s", trial.number, err, strings.Join(trial.reference(), "; "), trial.duck)
	}
}

func TestRandomQueries(t *testing.T) {
	// The heap is otherwise kept as small as suits one statement, which costs these many a tenth of their time.
	memory.PrepareHeap()
	debug.SetGCPercent(300)
	for seed := *firstSeed; seed < *firstSeed+*worldCount; seed++ {
		t.Run(fmt.Sprint("seed-", seed), func(t *testing.T) {
			w := newWorld(t, seed)
			w.fill(t)
			trials, answers := make([]trial, *queryCount), make([]*answer, *queryCount)
			var tried, withRows atomic.Int64
			inParallel(len(trials), func(i int) {
				if *only >= 0 && i != *only {
					return
				}
				var err error
				started := time.Now()
				trials[i] = w.newTrial(i)
				if answers[i], err = w.try(t.Context(), trials[i]); err != nil {
					t.Errorf("query %d: %v", i, err)
				} else if answers[i].rows > 0 {
					withRows.Add(1)
				}
				if tried.Add(1); time.Since(started) > *slow {
					t.Logf("slow: %v for number %d: %s", time.Since(started), i, strings.Join(trials[i].script(trials[i].again...), "; "))
				}
			})
			portable := filter(trials, func(t trial) bool { return *duckDB != "" && t.portable && answers[t.number] != nil })
			shares := slices.Collect(slices.Chunk(portable, 50))
			inParallel(len(shares), func(i int) { w.checkWithDuckDB(t, shares[i], answers) })
			t.Logf("%d queries, of which %d gave rows and %d went to DuckDB too", tried.Load(), withRows.Load(), len(portable))
			if tried.Load() >= 100 && 2*withRows.Load() < tried.Load() {
				t.Error("most queries gave no rows, and so showed little")
			}
		})
	}
}

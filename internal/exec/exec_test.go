package exec

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hivelite/internal/diag"
	"hivelite/internal/exec/scan"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

var seeds = flag.Uint64("seeds", 400, "how many random plans to try")

const plenty = 1 << 32

func describe(node plan.Node) (s string) {
	plan.Walk(node, func(n plan.Node) { s += fmt.Sprintf("%T%v ", n, plan.Types(n.Columns())) })
	return s
}

func mustAgree(t *testing.T, what string, got, want []string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("%s: row %d is\n%s, want\n%s", what, i, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("%s: %d rows, want %d", what, len(got), len(want))
	}
}

func TestRandomPlansAgreeWithTheModel(t *testing.T) {
	for seed := range *seeds {
		m := newMaker(seed)
		statement := query(m.node(1+m.IntN(3), 120))
		if len(m.shared) > 0 {
			statement.Outputs = append(statement.Outputs, plan.Output{Root: m.aggregate(m.reader(m.shared[0].Input))})
		}
		statement.Shared = m.shared
		var want [][]string
		for i, output := range statement.Outputs {
			want = append(want, nil)
			for _, r := range m.model(output.Root) {
				want[i] = append(want[i], r.spell(output.Root.Columns()...))
			}
		}
		for _, options := range []Options{m.options(t, 1, 0, plenty), m.options(t, 3, 7, plenty), m.options(t, 3, 1+m.IntN(20), 0), m.options(t, 1, 2, 12_000)} {
			options.Collide, options.Profile = m.IntN(3) == 0, new(Profile)
			what := fmt.Sprintf("seed %d, %d threads, budget %d: %s", seed, options.Threads, options.Budget.Limit(), describe(statement.Outputs[0].Root))
			got, err := results(t.Context(), statement, options)
			if err != nil {
				t.Fatalf("%s: %v\n%s", what, err, diag.From(err, diag.Execution).Hint)
			}
			for i := range want {
				mustAgree(t, what, got[i], want[i])
			}
			if work, _ := options.Profile.Of(statement.Outputs[0].Root); int(work.Rows) != len(want[0]) || options.Budget.Used() != 0 {
				t.Fatalf("%s: counted %d rows of %d, and kept %d bytes", what, work.Rows, len(want[0]), options.Budget.Used())
			}
		}
	}
}

// large returns a scan of rows with a number below distinct, and that number as text.
func (m *maker) large(rows int, distinct int64) *plan.Scan {
	numbers, texts := make([]int64, rows), make([]string, rows)
	for i := range numbers {
		numbers[i] = m.Int64N(distinct)
		texts[i] = fmt.Sprint("the number ", numbers[i])
	}
	m.rowBytes = 32
	return m.scanOf(&vector.Batch{Len: rows, Columns: []*vector.Vector{vector.OfInts(types.BigInt, numbers...), vector.OfTexts(types.String, texts...)}})
}

func TestManyGroupsComeInOneOrder(t *testing.T) {
	m := newMaker(1)
	input := m.large(200_000, 300_000)
	count := plan.AggregateCall{Impl: m.bindAggregate("count", input.Out[0]), Args: input.Out[:1], Out: m.column(types.BigInt)}
	statement := query(&plan.Aggregate{Input: input, Keys: input.Out[:1], Calls: []plan.AggregateCall{count}, Order: plan.KeyOrder})
	counts := map[int64]int{}
	for _, key := range m.rows["/file0"].Columns[0].Ints {
		counts[key]++
	}
	var want, first []string
	for key, n := range counts {
		want = append(want, fmt.Sprint(key, n))
	}
	slices.Sort(want)
	for _, options := range []Options{m.options(t, 1, 0, plenty), m.options(t, 4, 0, plenty), m.options(t, 1, 0, 200_000)} {
		got, err := results(t.Context(), statement, options)
		if err != nil {
			t.Fatal(err)
		}
		if first == nil {
			first = got[0]
		}
		mustAgree(t, "order", got[0], first)
		mustAgree(t, "groups", slices.Sorted(slices.Values(got[0])), want)
	}
}

func TestLimitStopsTheScan(t *testing.T) {
	m := newMaker(1)
	options := m.options(t, 2, 0, plenty)
	options.Progress = new(scan.Progress)
	got, err := results(t.Context(), query(&plan.Limit{Input: m.large(100_000, 10), Count: 3}), options)
	if read := options.Progress.Rows.Load(); err != nil || len(got[0]) != 3 || read > 2*vector.BatchRows {
		t.Fatalf("read %d rows for %v, %v", read, got, err)
	}
}

func TestSharedInputIsScannedOnce(t *testing.T) {
	m := newMaker(1)
	input := m.large(20_000, 10)
	statement := &plan.Statement{Outputs: []plan.Output{
		{Root: &plan.Limit{Input: m.reader(input), Count: 1}}, {Root: m.reader(input)}, {Root: m.aggregate(m.reader(input))},
	}}
	statement.Shared = m.shared
	options := m.options(t, 2, 0, plenty)
	options.Progress = new(scan.Progress)
	got, err := results(t.Context(), statement, options)
	if read := options.Progress.Rows.Load(); err != nil || len(got[1]) != 20_000 || read != 20_000 {
		t.Fatalf("read %d rows: %v", read, err)
	}
}

func TestFailures(t *testing.T) {
	m := newMaker(1)
	damaged, left, right := m.large(10, 10), m.large(10, 2), m.large(10, 2)
	delete(m.rows, "/file0")
	single := &plan.Join{Kind: plan.SingleJoin, Left: left, Right: right, Out: right.Out}
	for want, root := range map[string]plan.Node{"cannot read /file0: the file is damaged": damaged, "more than one row": single} {
		for _, budget := range []int64{0, plenty} {
			if _, err := results(t.Context(), query(root), m.options(t, 2, 1, budget)); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	}
}

func TestSpillingToAFolderThatCannotBeMade(t *testing.T) {
	m := newMaker(1)
	input, options := m.large(10, 10), m.options(t, 1, 0, 0)
	options.SpillFolder = filepath.Join(os.DevNull, "spill")
	_, err := results(t.Context(), query(&plan.Sort{Input: input, Keys: m.order(input.Out, 1), Limit: plan.NoLimit}), options)
	if err == nil || !strings.Contains(err.Error(), "cannot keep intermediate rows on disk") {
		t.Fatal(err)
	}
}

func TestCancellationEndsAJoinThatProducesNothing(t *testing.T) {
	m := newMaker(1)
	left, right, stop := m.large(100_000, 1), m.large(100_000, 1), errors.New("interrupted")
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	never := &plan.Call{Args: []plan.Expr{left.Out[0], right.Out[0]}, Impl: &kernel.Scalar{
		Result: types.Boolean,
		New: function.Stateless(func(_ []*vector.Vector, out *vector.Vector) error {
			cancel(stop)
			clear(out.Bools)
			return nil
		}),
	}}
	_, err := results(ctx, query(&plan.Join{Left: left, Right: right, Condition: never, Out: left.Out}), m.options(t, 2, 0, plenty))
	if !errors.Is(err, stop) {
		t.Fatal(err)
	}
}

package builtin

import (
	"os"
	"slices"
	"testing"
	"time"

	"hivelite/internal/function"
	"hivelite/internal/function/cast"
	"hivelite/internal/hiveql"
	"hivelite/internal/kernel"
	"hivelite/internal/planner"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// BenchmarkExamples times the kernel of each function on a batch of the arguments in its example. Windows, and
// the forms that the planner builds itself, have none; the suite "functions" in bench times those.
func BenchmarkExamples(b *testing.B) {
	for _, d := range withKernels() {
		b.Run(d.Names[0], func(b *testing.B) {
			run := prepare(b, d, exampleCall(b, d))
			for b.Loop() {
				check(b, run())
			}
			b.ReportMetric(float64(b.N*vector.BatchRows)/b.Elapsed().Seconds(), "rows/s")
		})
	}
}

func TestEveryKernelRunsOnABatchOfItsExample(t *testing.T) {
	for _, d := range withKernels() {
		t.Run(d.Names[0], func(t *testing.T) { check(t, prepare(t, d, exampleCall(t, d))()) })
	}
}

func withKernels() (all []function.Declaration) {
	for _, family := range Registry().Families() {
		for _, d := range family.Functions {
			if d.Example != "" && (d.Scalar != nil || d.Aggregate != nil || d.Table != nil) {
				all = append(all, d)
			}
		}
	}
	return all
}

func check(b testing.TB, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func spying[T any](bind func(function.Call) (T, error), seen *function.Call) func(function.Call) (T, error) {
	if bind == nil {
		return nil
	}
	return func(c function.Call) (T, error) {
		if seen.Name == "" {
			*seen = c
		}
		return bind(c)
	}
}

// exampleCall plans d's example, and returns the call that the planner made of d.
func exampleCall(b testing.TB, d function.Declaration) function.Call {
	var seen function.Call
	registry := Registry()
	spy := registry.Lookup(d.Names[0])
	spy.Scalar, spy.Aggregate, spy.Table = spying(d.Scalar, &seen), spying(d.Aggregate, &seen), spying(d.Table, &seen)
	statement, err := hiveql.Parse("SELECT " + d.Example)
	check(b, err)
	_, err = planner.Plan(&planner.Env{
		Functions: registry, Call: &function.Env{Zone: time.UTC, Now: time.Now(), ReadLocal: os.ReadFile}, Setting: func(string) string { return "" },
	}, statement)
	check(b, err)
	if seen.Name == "" {
		b.Fatal("its example does not call it")
	}
	return seen
}

// columns repeats each constant argument, and fills any other with small numbers. Only those after
// the first are marked as constant, as when a column is passed with a pattern.
func columns(b testing.TB, c function.Call, params []types.Type) []*vector.Vector {
	args := make([]*vector.Vector, len(params))
	for i, arg := range c.Args {
		source := vector.New(types.Int)
		for row := range vector.BatchRows {
			source.Extend(1)
			source.Ints[row] = int64(row * row % 101)
		}
		if arg.Value != nil {
			source = vector.New(arg.Type)
			source.Repeat(arg.Value, 0, vector.BatchRows)
		}
		convert, err := cast.Bind(source.Type, params[i], c.Env)
		check(b, err)
		args[i] = vector.New(params[i])
		check(b, convert.Call(convert.New(), []*vector.Vector{source.Clone()}, vector.BatchRows, args[i]))
		args[i].Const = i > 0 && arg.Value != nil
	}
	return args
}

func prepare(b testing.TB, d function.Declaration, c function.Call) func() error {
	switch {
	case d.Scalar != nil:
		s, err := d.Scalar(c)
		check(b, err)
		f, args, out := s.New(), columns(b, c, s.Params), vector.New(s.Result)
		return func() error { return s.Call(f, args, vector.BatchRows, out) }
	case d.Table != nil:
		g, err := d.Table(c)
		check(b, err)
		f, args := g.New(), columns(b, c, g.Params)
		return func() error { return f(args, func([]int32, []*vector.Vector) error { return nil }) }
	default:
		a, err := d.Aggregate(c)
		check(b, err)
		all := []int32{0, 1, 2, 3}
		accumulator, args, out := a.New(), columns(b, c, a.Params), vector.New(a.Result)
		groups := slices.Repeat(all, vector.BatchRows/len(all))
		return func() error {
			accumulator.Resize(0)
			accumulator.Resize(len(all))
			check(b, accumulator.Update(groups, args, kernel.PieceStart(0)))
			return accumulator.Final(all, out)
		}
	}
}

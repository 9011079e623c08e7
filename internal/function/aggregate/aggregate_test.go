package aggregate

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"hivelite/internal/flow"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

const (
	groupCount = 5
	pieceCount = 12
)

type piece struct {
	groups []int32
	args   []*vector.Vector
}

// column returns random values, some of them NULL, or the constant that arg has.
func column(random *rand.Rand, arg function.Arg, t types.Type, rows int) *vector.Vector {
	v := vector.New(t)
	if arg.Value != nil {
		v.Repeat(arg.Value, 0, rows)
		return v
	}
	v.Reset(rows)
	for i := range rows {
		switch t.Layout() {
		case types.LayoutBool:
			v.Bools[i] = random.IntN(50) > 0
		case types.LayoutFloat:
			v.Floats[i] = 1e6 + float64(random.IntN(500))/7
		case types.LayoutBytes:
			v.SetText(i, "0."+string(rune('1'+random.IntN(10))))
		case types.LayoutList:
			from := v.Children[0].Len
			v.Children[0].Append(column(random, arg, t.Elem(), 3), 0, 3)
			v.SetRange(i, from, from+3)
		default:
			v.SetDecimal(i, types.Widen(random.Int64N(2000)-1000))
		}
		if random.IntN(8) == 0 {
			v.SetNull(i)
		}
	}
	return v
}

// run deals the pieces out among accumulators, merges those in a random order, and prints the result.
func run(t *testing.T, a kernel.Aggregate, pieces []piece, random *rand.Rand, workers int) []string {
	all := []int32{0, 1, 2, 3, 4}
	accumulators := make([]kernel.Accumulator, workers)
	for w := range accumulators {
		// What is dropped must leave no trace.
		accumulators[w] = a.New()
		accumulators[w].Resize(groupCount)
		must(t, accumulators[w].Update(pieces[0].groups, pieces[0].args, 0))
		accumulators[w].Resize(0)
		accumulators[w].Resize(groupCount)
	}
	for p, piece := range pieces {
		must(t, accumulators[random.IntN(workers)].Update(piece.groups, piece.args, kernel.PieceStart(p)))
	}
	states, results := vector.New(a.State), vector.New(a.Result)
	for _, w := range random.Perm(workers - 1) {
		accumulators[w+1].State(all, states)
		must(t, accumulators[0].Merge(all, states.Clone()))
	}
	must(t, accumulators[0].Final(all, results))
	printed := make([]string, groupCount)
	for g := range printed {
		printed[g] = string(textform.NewJSONAppender(a.Result)(nil, results, g))
	}
	return printed
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestResultsDoNotDependOnWorkers(t *testing.T) {
	of := func(t types.Type) function.Arg { return function.Arg{Type: t} }
	constant := func(v *vector.Vector) function.Arg { return function.Arg{Type: v.Type, Value: v} }
	half, two := constant(vector.OfFloats(types.Double, 0.5)), constant(vector.OfInts(types.Int, 2))
	words := types.Array(types.String)
	blank := vector.New(words)
	blank.Extend(1)
	blank.Children[0].AppendNull()
	blank.SetRange(0, 0, 1)
	signatures := [][]function.Arg{
		{of(types.Double)}, {of(types.Int)}, {of(types.Decimal(9, 2))}, {of(types.Decimal(30, 2))}, {of(types.String)}, {of(types.Boolean)},
		{of(words)}, {of(types.Double), of(types.Double)}, {of(types.Int), half}, {of(types.Double), two}, {of(types.Double), half, two},
		{of(words), two, two}, {of(words), constant(blank), two},
	}
	random := rand.New(rand.NewPCG(1, 1))
	for _, d := range Family().Functions {
		tried := 0
		for _, args := range signatures {
			if len(args) < d.MinArgs || len(args) > d.MaxArgs {
				continue
			}
			a, err := d.Aggregate(function.Call{Name: d.Names[0], Args: args, Env: &function.Env{Thresholds: flow.Zero}})
			if err != nil || args[len(args)-1].Value != nil && !a.Params[len(args)-1].Equal(args[len(args)-1].Type) {
				continue
			}
			tried++
			pieces := make([]piece, pieceCount)
			for p := range pieces {
				for range random.IntN(60) {
					pieces[p].groups = append(pieces[p].groups, random.Int32N(groupCount-1))
				}
				for i, arg := range args {
					pieces[p].args = append(pieces[p].args, column(random, arg, a.Params[i], len(pieces[p].groups)))
				}
			}
			if alone, shared := run(t, a, pieces, random, 1), run(t, a, pieces, random, 4); !slices.Equal(alone, shared) {
				t.Errorf("%s%v: one worker gives %v, and four give %v", d.Names[0], a.Params, alone, shared)
			}
			forward := run(t, a, pieces, random, 1)
			if slices.Reverse(pieces); a.Order == kernel.OrderIgnored && !slices.Equal(forward, run(t, a, pieces, random, 1)) {
				t.Errorf("%s%v is declared to ignore the order of its rows, but does not", d.Names[0], a.Params)
			}
		}
		if tried == 0 {
			t.Errorf("no signature fits %s", d.Names[0])
		}
	}
}

func TestEstimatesDependOnNeitherPiecesNorWorkers(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	x, ten := function.Arg{Type: types.Double}, function.Arg{Type: types.Int, Value: vector.OfInts(types.Int, 10)}
	half := function.Arg{Type: types.Double, Value: vector.OfFloats(types.Double, 0.5)}
	for _, rows := range []int{5000, 20 * pooledAtOnce} {
		values := vector.OfFloats(types.Double, make([]float64, rows)...)
		for i := range rows {
			values.Floats[i] = math.Exp(3*random.NormFloat64()) - 1
		}
		cut := func(size int) (pieces []piece) {
			for from := 0; from < rows; from += size {
				to := min(from+size, rows)
				pieces = append(pieces, piece{make([]int32, to-from), []*vector.Vector{values.Slice(from, to)}})
			}
			return pieces
		}
		for name, c := range map[string]struct {
			bind binder
			args []function.Arg
		}{"percentile": {bindApproxQuantiles, []function.Arg{x, half, ten}}, "histogram": {bindHistogram, []function.Arg{x, ten}}} {
			a, err := c.bind(function.Call{Args: c.args, Env: &function.Env{}})
			must(t, err)
			if whole, shared := run(t, a, cut(rows), random, 1), run(t, a, cut(rows/7), random, 3); !slices.Equal(whole, shared) {
				t.Errorf("the %s of %d values is %s in one piece, and %s in several", name, rows, whole[0], shared[0])
			}
		}
	}
}

// Most values lie in a band that is narrow beside the range of the others, as times do among faulty ones.
func TestEstimatesKeepTheirRankInADenseBand(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	a, err := bindApproxQuantiles(function.Call{Env: &function.Env{}, Args: []function.Arg{
		{Type: types.Double}, {Type: types.Double, Value: vector.OfFloats(types.Double, 0.5)},
	}})
	must(t, err)
	for _, rows := range []int{mostKept / 2 / pieceCount, mostKept * 5 / 4 / pieceCount} {
		pieces := make([]piece, pieceCount)
		for p := range pieces {
			v := vector.OfFloats(types.Double, make([]float64, rows)...)
			for i := range rows {
				if v.Floats[i] = 1e12 + random.Float64(); i%5 == 0 {
					v.Floats[i] = 2e12 * random.Float64()
				}
			}
			pieces[p] = piece{make([]int32, rows), []*vector.Vector{v}}
		}
		alone, shared := run(t, a, pieces, random, 1)[0], run(t, a, pieces, random, 3)[0]
		if got, _ := textform.ParseFloat([]byte(alone), 64); math.Abs(got-1e12-0.5) > 0.01 || shared != alone {
			t.Errorf("the median of %d values about 1e12 + 0.5 is %s from one worker, and %s from three", rows*pieceCount, alone, shared)
		}
	}
}

func TestStatisticsOfManyLargePieces(t *testing.T) {
	const rows, total = 2 * pooledAtOnce, 2 * pooledAtOnce * pieceCount
	values := rand.New(rand.NewPCG(2, 2)).Perm(total)
	pieces := make([]piece, pieceCount)
	for p := range pieces {
		v := vector.OfFloats(types.Double, make([]float64, rows)...)
		for i := range rows {
			v.Floats[i] = float64(values[p*rows+i] - total/2)
		}
		pieces[p] = piece{make([]int32, rows), []*vector.Vector{v, v}}
	}
	x := function.Arg{Type: types.Double}
	for _, c := range []struct {
		bind            binder
		args            []function.Arg
		want, tolerance float64
	}{
		{bindSpread(population), []function.Arg{x}, (total*total - 1) / 12.0, 1e-12},
		{bindCovariance(0), []function.Arg{x, x}, (total*total - 1) / 12.0, 1e-12},
		{bindApproxQuantiles, []function.Arg{x, {Type: types.Double, Value: vector.OfFloats(types.Double, 0.25)}}, -total / 4, 2e-3},
		{bindExactQuantiles(discrete), []function.Arg{x, {Type: types.Double, Value: vector.OfFloats(types.Double, 0.25)}}, -total/4 - 1, 0},
	} {
		a, err := c.bind(function.Call{Args: c.args, Env: &function.Env{}})
		must(t, err)
		got, _ := textform.ParseFloat([]byte(run(t, a, pieces, rand.New(rand.NewPCG(3, 3)), 2)[0]), 64)
		if math.Abs(got/c.want-1) > c.tolerance {
			t.Errorf("got %v, want about %v", got, c.want)
		}
	}
}

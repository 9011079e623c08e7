package aggregate

import (
	"math"
	"slices"

	"hivelite/internal/function"
	"hivelite/internal/function/cast"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// fractions is the second argument of a percentile: one fraction, or an array of them.
type fractions struct {
	values []float64
	result types.Type
}

func constantFractions(c function.Call) (fractions, error) {
	arg, f := c.Args[1], fractions{result: types.Double}
	if arg.Type.Kind == types.KindArray {
		f.result = types.Array(types.Double)
	}
	converter, err := cast.Bind(arg.Type, f.result, c.Env)
	if err != nil || arg.Value == nil {
		return f, c.Mismatch(1, "a constant number or array of numbers")
	}
	v := vector.New(f.result)
	if err := converter.Call(converter.New(), []*vector.Vector{arg.Value}, 1, v); err != nil {
		return f, err
	}
	if f.result.IsNested() && !v.IsNull(0) {
		v = v.Children[0].Slice(v.Range(0))
	}
	f.values = v.Floats
	if slices.Contains(v.Nulls, true) || slices.ContainsFunc(f.values, func(p float64) bool { return !(p >= 0 && p <= 1) }) {
		return f, c.Errorf("a percentile must be within the range of 0 to 1")
	}
	return f, checkNumbers(c, 1)
}

// set makes row i of out the value at each fraction of some count of values.
func (f fractions) set(out *vector.Vector, i int, count float64, at func(p float64) float64) {
	if count == 0 {
		out.SetNull(i)
		return
	}
	if f.result.IsNested() {
		from := out.Children[0].Extend(len(f.values))
		out.SetRange(i, from, from+len(f.values))
		out, i = out.Children[0], from
	}
	for k, p := range f.values {
		out.Floats[i+k] = at(p)
	}
}

func bindPercentile(c function.Call) (kernel.Aggregate, error) {
	if _, err := c.Integer(0); err != nil {
		return kernel.Aggregate{}, c.Mismatch(0, "an integer (percentile_cont takes any number)")
	}
	return bindExactQuantiles(interpolated)(c)
}

// quantile returns the value at the fraction p of a series of total values.
type quantile func(s *series, total, p float64) float64

func bindExactQuantiles(of quantile) binder {
	return func(c function.Call) (kernel.Aggregate, error) {
		f, err := constantFractions(c)
		finish := func(out *vector.Vector, i int, s *series) {
			total := s.count()
			f.set(out, i, total, func(p float64) float64 { return of(s, total, p) })
		}
		return kernel.Aggregate{
			Params: []types.Type{types.Double, c.Args[1].Type}, Result: f.result, State: types.Array(types.Double), Order: kernel.OrderIgnored,
			New: func() kernel.Accumulator {
				return &ranker{finish: finish, manyLoose: c.Env.Thresholds.Count(manyLoose, 1)}
			},
		}, err
	}
}

func interpolated(s *series, total, p float64) float64 {
	rank := float64(p * (total - 1))
	below, above := math.Floor(rank), math.Ceil(rank)
	low := s.ranked(below)
	if above == below {
		return low
	}
	high := s.following(below)
	if low == high {
		return low
	}
	return float64((above-rank)*low) + float64((rank-below)*high)
}

func discrete(s *series, total, p float64) float64 { return s.ranked(max(math.Ceil(p*total)-1, 0)) }

// estimated takes the values of a bin to lie evenly between its centre and the one before.
func estimated(bins []bin, total, p float64) float64 {
	at, before := 0, 0.0
	for ; at < len(bins)-1 && (before+bins[at].count)/total < p; at++ {
		before += bins[at].count
	}
	if at == 0 {
		return bins[0].x
	}
	return bins[at-1].x + (float64(p*total)-before)*(bins[at].x-bins[at-1].x)/bins[at].count
}

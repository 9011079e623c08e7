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

// bin is a value and how often it occurs.
type bin struct{ x, count float64 }

// minRadixBins is where sorting by bytes starts to beat comparing.
const minRadixBins = 512

func sortBins(bins []bin) {
	if len(bins) < minRadixBins {
		slices.SortFunc(bins, func(a, b bin) int { return vector.CompareFloats(a.x, b.x) })
		return
	}
	from, to := bins, make([]bin, len(bins))
	for shift := 0; shift < 64; shift += 8 {
		var starts [256]int
		for _, b := range from {
			starts[byte(b.key()>>shift)]++
		}
		if slices.Contains(starts[:], len(bins)) {
			continue
		}
		at := 0
		for digit, count := range starts {
			starts[digit], at = at, at+count
		}
		for _, b := range from {
			start := &starts[byte(b.key()>>shift)]
			to[*start] = b
			*start++
		}
		from, to = to, from
	}
	copy(bins, from)
}

// key orders as b.x does.
func (b bin) key() uint64 {
	if math.IsNaN(b.x) {
		return math.MaxUint64
	}
	bits := math.Float64bits(b.x)
	return bits ^ (uint64(int64(bits)>>63) | 1<<63)
}

// quantile returns the value at the fraction p of sorted bins, whose counts add up to total.
type quantile func(bins []bin, total, p float64) float64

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

func (f fractions) set(out *vector.Vector, i int, bins []bin, of quantile) {
	if len(bins) == 0 {
		out.SetNull(i)
		return
	}
	if f.result.IsNested() {
		from := out.Children[0].Extend(len(f.values))
		out.SetRange(i, from, from+len(f.values))
		out, i = out.Children[0], from
	}
	total := totalCount(bins)
	for k, p := range f.values {
		out.Floats[i+k] = of(bins, total, p)
	}
}

func totalCount(bins []bin) (total float64) {
	for _, b := range bins {
		total += b.count
	}
	return total
}

func bindPercentile(c function.Call) (kernel.Aggregate, error) {
	if _, err := c.Integer(0); err != nil {
		return kernel.Aggregate{}, c.Mismatch(0, "an integer (percentile_cont takes any number)")
	}
	return bindExactQuantiles(interpolated)(c)
}

func bindExactQuantiles(of quantile) binder {
	return func(c function.Call) (kernel.Aggregate, error) {
		f, err := constantFractions(c)
		a := collecting(types.Double, true, f.result, func(c *collector, rows []int32, out *vector.Vector, i int) {
			bins := make([]bin, len(rows))
			for k, row := range rows {
				bins[k] = bin{c.values.Floats[row], float64(c.entries[row].count)}
			}
			sortBins(bins)
			f.set(out, i, bins, of)
		})
		a.Params = append(a.Params, c.Args[1].Type)
		return a, err
	}
}

// ranked returns the value that has the given place, from 0, among all values.
func ranked(bins []bin, rank float64) float64 {
	for ; rank >= bins[0].count; bins = bins[1:] {
		rank -= bins[0].count
	}
	return bins[0].x
}

func interpolated(bins []bin, total, p float64) float64 {
	rank := float64(p * (total - 1))
	below, above := math.Floor(rank), math.Ceil(rank)
	low, high := ranked(bins, below), ranked(bins, above)
	if low == high {
		return low
	}
	return float64((above-rank)*low) + float64((rank-below)*high)
}

func discrete(bins []bin, total, p float64) float64 {
	return ranked(bins, max(math.Ceil(p*total)-1, 0))
}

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

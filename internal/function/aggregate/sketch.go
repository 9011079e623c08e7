package aggregate

import (
	"cmp"
	"slices"
	"unsafe"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

const defaultBins = 10000

func bindApproxQuantiles(c function.Call) (kernel.Aggregate, error) {
	f, err := constantFractions(c)
	if err != nil {
		return kernel.Aggregate{}, err
	}
	return sketching(c, 2, true, f.result, func(out *vector.Vector, i int, bins []bin) {
		total := totalCount(bins)
		f.set(out, i, total, func(p float64) float64 { return estimated(bins, total, p) })
	})
}

func bindHistogram(c function.Call) (kernel.Aggregate, error) {
	point := types.Struct(types.Field{Name: "x", Type: types.Double}, types.Field{Name: "y", Type: types.Double})
	return sketching(c, 1, false, types.Array(point), func(out *vector.Vector, i int, bins []bin) {
		if len(bins) == 0 {
			out.SetNull(i)
		}
		from, fields := out.Children[0].Extend(len(bins)), out.Children[0].Children
		out.SetRange(i, from, from+len(bins))
		for k, b := range bins {
			fields[0].Floats[from+k], fields[1].Floats[from+k] = b.x, b.count
		}
	})
}

// sketching binds a function of a histogram, whose number of bins may be given by argument binsArg.
func sketching(c function.Call, binsArg int, coarse bool, result types.Type, finish func(*vector.Vector, int, []bin)) (kernel.Aggregate, error) {
	limit, ok := int64(defaultBins), true
	if binsArg < len(c.Args) {
		limit, ok = c.ConstantInt(binsArg)
	}
	if !ok || limit < 2 {
		return kernel.Aggregate{}, c.Errorf("the number of bins must be a constant integer of at least 2")
	}
	params := c.Types()
	params[0] = types.Double
	return kernel.Aggregate{
		Params: params, Result: result, State: types.Array(types.Array(types.Double)),
		New: func() kernel.Accumulator {
			return &sketcher{histogram: histogram{limit: int(limit), coarse: coarse}, finish: finish}
		},
	}, checkNumbers(c, 1)
}

// sketcher keeps a sketch of each piece of each group, and joins them in order only at the end.
// A partial result has an array for each sketch: its piece, its number of bins, those, and its values.
type sketcher struct {
	histogram histogram
	groups    [][]sketch
	held      int64 // bytes in all sketches
	finish    func(out *vector.Vector, i int, bins []bin)
}

type sketch struct {
	piece  int
	bins   []bin
	values []float64 // that came after those in bins
}

// maxWaiting is how many values a sketch holds before they go into its bins. With fewer, its bins are
// sorted too often; with more, every piece holds on to more memory.
const maxWaiting = 32 << 10

func (s *sketch) size() int64 { return int64(unsafe.Sizeof(*s)) + sizeOf(s.bins) + sizeOf(s.values) }

func (s *sketcher) Size() int64 { return s.held + sizeOf(s.groups) }

func (s *sketcher) Resize(n int) {
	for g := n; g < len(s.groups); g++ {
		for _, dropped := range s.groups[g] {
			s.held -= dropped.size()
		}
		s.groups[g] = nil
	}
	s.groups = resized(s.groups, n)
}

func (s *sketcher) keep(group int32, k sketch) {
	s.groups[group] = append(s.groups[group], k)
	s.held += k.size()
}

func (s *sketcher) Update(groups []int32, args []*vector.Vector, first kernel.Position) error {
	for i, g := range groups {
		if args[0].IsNull(i) {
			continue
		}
		if n := len(s.groups[g]); n == 0 || s.groups[g][n-1].piece != first.Piece() {
			s.keep(g, sketch{piece: first.Piece()})
		}
		k := &s.groups[g][len(s.groups[g])-1]
		s.held -= k.size()
		if k.values = append(k.values, args[0].Floats[i]); len(k.values) >= maxWaiting {
			s.histogram.reset(k.bins)
			s.histogram.add(k.values)
			k.bins, k.values = s.histogram.bins, nil
		}
		s.held += k.size()
	}
	return nil
}

func (s *sketcher) State(groups []int32, out *vector.Vector) {
	out.Reset(len(groups))
	sketches := out.Children[0]
	numbers := sketches.Children[0]
	for i, g := range groups {
		for _, k := range s.groups[g] {
			flat := append(appendBins([]float64{float64(k.piece)}, k.bins), k.values...)
			from := numbers.Extend(len(flat))
			copy(numbers.Floats[from:], flat)
			sketches.SetRange(sketches.Extend(1), from, numbers.Len)
		}
		out.SetRange(i, sketches.Len-len(s.groups[g]), sketches.Len)
	}
}

func (s *sketcher) Merge(groups []int32, states *vector.Vector) error {
	sketches := states.Children[0]
	for i, g := range groups {
		for row, end := states.Range(i); row < end; row++ {
			from, to := sketches.Range(row)
			flat := sketches.Children[0].Floats[from:to]
			bins, values := cutBins(flat[1:])
			s.keep(g, sketch{piece: int(flat[0]), bins: bins, values: slices.Clone(values)})
		}
	}
	return nil
}

func (s *sketcher) Final(groups []int32, out *vector.Vector) error {
	out.Reset(len(groups))
	for i, g := range groups {
		slices.SortStableFunc(s.groups[g], func(a, b sketch) int { return cmp.Compare(a.piece, b.piece) })
		s.histogram.reset(nil)
		for _, k := range s.groups[g] {
			s.histogram.merge(k.bins)
			s.histogram.add(k.values)
		}
		s.finish(out, i, s.histogram.bins)
	}
	return nil
}

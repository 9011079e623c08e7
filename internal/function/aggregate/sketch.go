package aggregate

import (
	"cmp"
	"slices"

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
	shape := sketcher{histogram: histogram{limit: int(limit), coarse: coarse}, finish: finish}
	shape.mostReplayed, shape.mostCells = shape.histogram.bounds()
	shape.mostLoose = c.Env.Thresholds.Count(mostLoose, 1)
	return kernel.Aggregate{
		Params: params, Result: result, State: types.Array(types.BigInt),
		New: func() kernel.Accumulator {
			s := shape
			return &s
		},
	}, checkNumbers(c, 1)
}

// sketcher gives a small group Hive's histogram, which depends on the order of the values, and a large one a
// histogram of its cells. Neither depends on how the input was cut into pieces.
type sketcher struct {
	histogram                          histogram
	mostReplayed, mostLoose, mostCells int
	groups                             []sketch
	held                               int64 // bytes in all sketches
	finish                             func(out *vector.Vector, i int, bins []bin)
}

// sketch is the values of one group: few, until they are too many to replay, and from then on loose and cells.
type sketch struct {
	few   []placedKey
	loose []rankKey
	cells cells
}

type placedKey struct {
	at  kernel.Position
	key rankKey
}

// mostLoose is how many values wait before they go into the cells. With fewer, the cells are
// merged too often; with more, every group holds on to more memory.
const mostLoose = 256 << 10

func (k *sketch) size() int64 { return sizeOf(k.few) + sizeOf(k.loose) + sizeOf(k.cells.list) }

func (k *sketch) isLarge() bool { return len(k.loose) > 0 || len(k.cells.list) > 0 }

// loosen gives up the order of the values.
func (k *sketch) loosen() {
	for _, value := range k.few {
		k.loose = append(k.loose, value.key)
	}
	k.few = nil
}

func (s *sketcher) settle(k *sketch) {
	if len(k.loose) > 0 {
		k.cells.add(k.loose, s.mostCells)
		k.loose = k.loose[:0]
	}
}

func (s *sketcher) add(k *sketch, value placedKey) {
	s.held -= k.size()
	if k.isLarge() {
		k.loose = append(k.loose, value.key)
	} else if k.few = append(k.few, value); len(k.few) > s.mostReplayed {
		k.loosen()
	}
	if len(k.loose) >= max(s.mostLoose, len(k.cells.list)) {
		s.settle(k)
	}
	s.held += k.size()
}

func (s *sketcher) Size() int64 { return s.held + sizeOf(s.groups) }

func (s *sketcher) Resize(n int) {
	for g := n; g < len(s.groups); g++ {
		s.held -= s.groups[g].size()
		s.groups[g] = sketch{}
	}
	s.groups = resized(s.groups, n)
}

func (s *sketcher) Update(groups []int32, args []*vector.Vector, first kernel.Position) error {
	for i, g := range groups {
		if !args[0].IsNull(i) {
			s.add(&s.groups[g], placedKey{first + kernel.Position(i), keyOf(args[0].Floats[i])})
		}
	}
	return nil
}

// State gives, for each group, the bits that its cells ignore, the numbers of its cells and of its loose values,
// three words for each cell, one for each loose value, and two for each of the few.
func (s *sketcher) State(groups []int32, out *vector.Vector) {
	out.Reset(len(groups))
	words := out.Children[0]
	for i, g := range groups {
		k, from := &s.groups[g], words.Len
		flat := append(words.Ints, int64(k.cells.ignored), int64(len(k.cells.list)), int64(len(k.loose)))
		for _, c := range k.cells.list {
			flat = append(flat, int64(c.least), int64(c.greatest), int64(c.count))
		}
		for _, key := range k.loose {
			flat = append(flat, int64(key))
		}
		for _, value := range k.few {
			flat = append(flat, int64(value.at), int64(value.key))
		}
		words.Ints, words.Len = flat, len(flat)
		out.SetRange(i, from, len(flat))
	}
}

func (s *sketcher) Merge(groups []int32, states *vector.Vector) error {
	for i, g := range groups {
		from, to := states.Range(i)
		k, head, flat := &s.groups[g], states.Children[0].Ints[from:from+3], states.Children[0].Ints[from+3:to]
		other := cells{ignored: int(head[0]), list: make([]cell, head[1])}
		for c := range other.list {
			other.list[c], flat = cell{rankKey(flat[0]), rankKey(flat[1]), float64(flat[2])}, flat[3:]
		}
		loose, few := flat[:head[2]], flat[head[2]:]
		s.held -= k.size()
		if len(other.list) > 0 {
			k.cells.merge(other, s.mostCells)
		}
		for _, key := range loose {
			k.loose = append(k.loose, rankKey(key))
		}
		if k.isLarge() {
			k.loosen()
		}
		if len(k.loose) >= max(s.mostLoose, len(k.cells.list)) {
			s.settle(k)
		}
		for s.held += k.size(); len(few) > 0; few = few[2:] {
			s.add(k, placedKey{kernel.Position(few[0]), rankKey(few[1])})
		}
	}
	return nil
}

func (s *sketcher) Final(groups []int32, out *vector.Vector) error {
	out.Reset(len(groups))
	for i, g := range groups {
		k := &s.groups[g]
		s.held -= k.size()
		s.settle(k)
		s.held += k.size()
		s.histogram.reset()
		s.histogram.merge(k.cells.bins())
		slices.SortStableFunc(k.few, func(a, b placedKey) int { return cmp.Compare(a.at, b.at) })
		for _, value := range k.few {
			s.histogram.add(valueOf(value.key))
		}
		s.finish(out, i, s.histogram.bins)
	}
	return nil
}

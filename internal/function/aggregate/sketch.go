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
		Params: params, Result: result, State: types.Array(types.BigInt),
		New: func() kernel.Accumulator {
			return &sketcher{histogram: histogram{limit: int(limit), coarse: coarse}, finish: finish}
		},
	}, checkNumbers(c, 1)
}

const (
	// mostKept is the most values of a group that are kept to the end. With fewer, more estimates depend
	// on the layout of the files; with more, every group holds on to more memory.
	mostKept = 2 << 20
	// pooledAtOnce is how many values of a larger group go into bins together. With fewer, the bins are
	// sorted too often; with more, every piece holds on to more memory.
	pooledAtOnce = 32 << 10
)

// sketcher makes a histogram of each group. That of up to mostKept values does not depend on how the
// input was cut into pieces. Of more, each piece gets a histogram, and those are joined in order.
type sketcher struct {
	histogram histogram
	groups    []sketch
	held      int64 // bytes in all sketches
	finish    func(out *vector.Vector, i int, bins []bin)
}

// sketch is the values of one group.
type sketch struct {
	parts []part
	count int
}

// part is the values that one accumulator was given from one piece.
type part struct {
	first kernel.Position
	bins  []bin
	keys  []rankKey // that came after those in bins
	// places are those of keys, for as long as the group is small enough to be replayed.
	places []kernel.Position
}

func (p *part) size() int64 {
	return int64(unsafe.Sizeof(*p)) + sizeOf(p.bins) + sizeOf(p.keys) + sizeOf(p.places)
}

// pool moves keys into bins, in the same steps whenever it is called.
func (s *sketcher) pool(p *part) {
	if len(p.keys) < pooledAtOnce {
		return
	}
	s.held -= p.size()
	for ; len(p.keys) >= pooledAtOnce; p.keys = p.keys[pooledAtOnce:] {
		s.histogram.reset(p.bins)
		s.histogram.addAll(p.keys[:pooledAtOnce])
		p.bins = slices.Clone(s.histogram.bins)
	}
	p.keys, p.places = append([]rankKey(nil), p.keys...), nil
	s.held += p.size()
}

// grow counts the values that the last part of k has gained.
func (s *sketcher) grow(k *sketch, values int) {
	from := len(k.parts) - 1
	if k.count <= mostKept {
		from = 0
	}
	if k.count += values; k.count > mostKept {
		for p := from; p < len(k.parts); p++ {
			s.pool(&k.parts[p])
		}
	}
}

func (s *sketcher) Size() int64 { return s.held + sizeOf(s.groups) }

func (s *sketcher) Resize(n int) {
	for g := n; g < len(s.groups); g++ {
		for _, dropped := range s.groups[g].parts {
			s.held -= dropped.size()
		}
		s.groups[g] = sketch{}
	}
	s.groups = resized(s.groups, n)
}

func (s *sketcher) keep(k *sketch, p part) {
	k.parts = append(k.parts, p)
	s.held += p.size()
}

func (s *sketcher) Update(groups []int32, args []*vector.Vector, first kernel.Position) error {
	replayed := s.histogram.mostReplayed()
	for i, g := range groups {
		if args[0].IsNull(i) {
			continue
		}
		k, at := &s.groups[g], first+kernel.Position(i)
		if n := len(k.parts); n == 0 || k.parts[n-1].first.Piece() != at.Piece() {
			s.keep(k, part{first: at})
		}
		p := &k.parts[len(k.parts)-1]
		s.held -= p.size()
		if p.keys = append(p.keys, keyOf(args[0].Floats[i])); k.count < replayed {
			p.places = append(p.places, at)
		}
		s.held += p.size()
		s.grow(k, 1)
	}
	return nil
}

// State gives, for each part of a group, its first position, the lengths of its three lists, and those.
func (s *sketcher) State(groups []int32, out *vector.Vector) {
	out.Reset(len(groups))
	words := out.Children[0]
	for i, g := range groups {
		flat, from := words.Ints, words.Len
		for _, p := range s.groups[g].parts {
			flat = append(flat, int64(p.first), int64(len(p.bins)), int64(len(p.keys)), int64(len(p.places)))
			for _, b := range p.bins {
				flat = append(flat, int64(keyOf(b.x)), int64(b.count))
			}
			flat = appendWords(appendWords(flat, p.keys), p.places)
		}
		words.Ints, words.Len = flat, len(flat)
		out.SetRange(i, from, len(flat))
	}
}

func appendWords[To, From ~int64 | ~uint64](to []To, from []From) []To {
	to = slices.Grow(to, len(from))
	for _, word := range from {
		to = append(to, To(word))
	}
	return to
}

func (s *sketcher) Merge(groups []int32, states *vector.Vector) error {
	for i, g := range groups {
		from, to := states.Range(i)
		for flat := states.Children[0].Ints[from:to]; len(flat) > 0; {
			p, keys, places := part{first: kernel.Position(flat[0]), bins: make([]bin, flat[1])}, flat[2], flat[3]
			flat = flat[4:]
			for b := range p.bins {
				p.bins[b], flat = bin{valueOf(rankKey(flat[0])), float64(flat[1])}, flat[2:]
			}
			p.keys, p.places = appendWords(p.keys, flat[:keys]), appendWords(p.places, flat[keys:][:places])
			flat = flat[keys+places:]
			s.keep(&s.groups[g], p)
			s.grow(&s.groups[g], int(totalCount(p.bins))+len(p.keys))
		}
	}
	return nil
}

func (s *sketcher) Final(groups []int32, out *vector.Vector) error {
	out.Reset(len(groups))
	for i, g := range groups {
		k := &s.groups[g]
		parts := slices.SortedStableFunc(slices.Values(k.parts), func(a, b part) int { return cmp.Compare(a.first, b.first) })
		switch s.histogram.reset(nil); {
		case k.count <= s.histogram.mostReplayed():
			s.replay(parts, k.count)
		case k.count <= mostKept:
			keys := make([]rankKey, 0, k.count)
			for _, p := range parts {
				keys = append(keys, p.keys...)
			}
			s.histogram.merge(binsOf(keys))
		default:
			for _, p := range parts {
				s.histogram.merge(p.bins)
				s.histogram.addAll(slices.Clone(p.keys))
			}
		}
		s.finish(out, i, s.histogram.bins)
	}
	return nil
}

// replay adds so many values one by one, in the order of the input, as Hive does.
func (s *sketcher) replay(parts []part, count int) {
	type placed struct {
		at  kernel.Position
		key rankKey
	}
	values := make([]placed, 0, count)
	for _, p := range parts {
		for i, key := range p.keys {
			values = append(values, placed{p.places[i], key})
		}
	}
	slices.SortStableFunc(values, func(a, b placed) int { return cmp.Compare(a.at, b.at) })
	for _, value := range values {
		s.histogram.add(valueOf(value.key))
	}
}

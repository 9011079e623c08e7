package aggregate

import (
	"math"
	"math/bits"
	"slices"

	"hivelite/internal/kernel"
	"hivelite/internal/vector"
)

// ranker keeps all values of each group, to find those of some ranks. A partial result is an array of a
// group's number of bins, those, and its loose values.
type ranker struct {
	groups    []series
	held      int64 // bytes in all series
	manyLoose int
	finish    func(out *vector.Vector, i int, s *series)
}

// series is the values of a group. Most stay as they came, since finding a rank needs no sorting.
type series struct {
	bins  []bin // sorted
	loose []rankKey
}

// rankKey stands for a double, and orders as that does.
type rankKey = uint64

func keyOf(x float64) rankKey {
	if math.IsNaN(x) {
		return math.MaxUint64
	}
	word := math.Float64bits(x)
	return word ^ (uint64(int64(word)>>63) | 1<<63)
}

func valueOf(key rankKey) float64 {
	return math.Float64frombits(key ^ (uint64(int64(^key)>>63) | 1<<63))
}

const (
	// From manyLoose values on, a series that is about to grow is put into bins instead, if its values seem
	// to repeat. With fewer, they are sorted for little gain; with more, they take much memory first.
	manyLoose = 1 << 22
	// probes is how many values are looked at for repeats. With fewer, too few repeats would show to judge by.
	probes = 1 << 14
)

func (s *series) size() int64 { return sizeOf(s.bins) + sizeOf(s.loose) }

func (s *series) count() float64 { return totalCount(s.bins) + float64(len(s.loose)) }

// reserve makes room for n more loose values.
func (s *series) reserve(n, manyLoose int) {
	if n > cap(s.loose)-len(s.loose) && len(s.loose) >= manyLoose && (len(s.loose) < probes || s.repeats()) {
		s.settle()
	}
	s.loose = vector.Reserve(s.loose, n)
}

// repeats guesses whether each loose value occurs four times or more, from the repeats among some of them.
func (s *series) repeats() bool {
	some := make([]rankKey, probes)
	for i := range some {
		some[i] = s.loose[i*(len(s.loose)/probes)]
	}
	slices.Sort(some)
	return (probes-len(slices.Compact(some)))*len(s.loose) >= 2*probes*probes
}

// settle moves the loose values into the bins.
func (s *series) settle() {
	s.bins, s.loose = mergeBins(s.bins, binsOf(s.loose)), s.loose[:0]
}

// ranked returns the value that has the given place, from 0, among all values.
func (s *series) ranked(rank float64) float64 {
	if len(s.bins) == 0 {
		return valueOf(nth(s.loose, int(rank)))
	}
	if len(s.loose) > 0 {
		s.settle()
	}
	bins := s.bins
	for ; rank >= bins[0].count; bins = bins[1:] {
		rank -= bins[0].count
	}
	return bins[0].x
}

// following returns the value that is next to the one that ranked has just given.
func (s *series) following(rank float64) float64 {
	if len(s.bins) > 0 {
		return s.ranked(rank + 1)
	}
	return valueOf(slices.Min(s.loose[int(rank)+1:]))
}

// nth returns the key that sorting would put at n. It leaves no greater key before n, and no less one after.
func nth(keys []rankKey, n int) rankKey {
	const few = 12
	for tries := 2 * bits.Len(uint(len(keys))); len(keys) > few && tries > 0; tries-- {
		pivot := pivotFor(keys, n)
		less := moveForward(keys, pivot)
		if n < less {
			keys = keys[:less]
			continue
		}
		if less == 0 {
			if less = moveForward(keys, pivot+1); n < less || pivot == math.MaxUint64 {
				return pivot
			}
		}
		keys, n = keys[less:], n-less
	}
	slices.Sort(keys)
	return keys[n]
}

// pivotFor returns a key whose rank is likely to be a little nearer to the middle than n, so that most keys fall away.
func pivotFor(keys []rankKey, n int) rankKey {
	var memory [31]rankKey
	some := memory[:min(len(memory), 3+len(keys)/256)]
	for i := range some {
		some[i] = keys[(2*i+1)*len(keys)/(2*len(some))]
	}
	slices.Sort(some)
	at, margin := n*len(some)/len(keys), (len(some)+7)/8
	if middle := len(some) / 2; at < middle {
		return some[min(at+margin, middle)]
	}
	return some[max(at-margin, len(some)/2)]
}

// moveForward puts the keys that are less than limit first, with no branch, and returns how many they are.
func moveForward(keys []rankKey, limit rankKey) (n int) {
	for i, key := range keys {
		keys[i], keys[n] = keys[n], key
		_, less := bits.Sub64(key, limit, 0)
		n += int(less)
	}
	return n
}

func (r *ranker) Size() int64 { return r.held + sizeOf(r.groups) }

func (r *ranker) Resize(n int) {
	for g := n; g < len(r.groups); g++ {
		r.held -= r.groups[g].size()
		r.groups[g] = series{}
	}
	r.groups = resized(r.groups, n)
}

// change calls f, and keeps r.held in step with what it does to s.
func (r *ranker) change(s *series, f func()) {
	before := s.size()
	f()
	r.held += s.size() - before
}

func (r *ranker) Update(groups []int32, args []*vector.Vector, _ kernel.Position) error {
	for i, x := range args[0].Floats[:len(groups)] {
		if args[0].IsNull(i) {
			continue
		}
		s := &r.groups[groups[i]]
		if len(s.loose) == cap(s.loose) {
			r.change(s, func() { s.reserve(max(4, min(3*len(s.loose), 1<<16)), r.manyLoose) })
		}
		s.loose = append(s.loose, keyOf(x))
	}
	return nil
}

func (r *ranker) State(groups []int32, out *vector.Vector) {
	out.Reset(len(groups))
	numbers := out.Children[0]
	for i, g := range groups {
		s, from := &r.groups[g], numbers.Len
		flat := appendBins(vector.Reserve(numbers.Floats, 1+2*len(s.bins)+len(s.loose)), s.bins)
		for _, key := range s.loose {
			flat = append(flat, valueOf(key))
		}
		numbers.Floats, numbers.Len = flat, len(flat)
		out.SetRange(i, from, len(flat))
	}
}

func (r *ranker) Merge(groups []int32, states *vector.Vector) error {
	for i, g := range groups {
		from, to := states.Range(i)
		bins, loose := cutBins(states.Children[0].Floats[from:to])
		s := &r.groups[g]
		r.change(s, func() {
			s.bins = mergeBins(s.bins, bins)
			s.reserve(len(loose), r.manyLoose)
			for _, x := range loose {
				s.loose = append(s.loose, keyOf(x))
			}
		})
	}
	return nil
}

func (r *ranker) Final(groups []int32, out *vector.Vector) error {
	out.Reset(len(groups))
	for i, g := range groups {
		s := &r.groups[g]
		r.change(s, func() { r.finish(out, i, s) })
	}
	return nil
}

package parquet

import (
	"slices"

	"hivelite/internal/hashtable"
	"hivelite/internal/plan"
	"hivelite/internal/serde"
	"hivelite/internal/serde/columnar"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// sieve finds the batches in which no row can satisfy a scan's predicates. The reader decodes their columns
// first, so that a search for a few rows need not even decompress the others.
type sieve struct {
	tests   []test
	ids     []int32
	resting int // batches that will be let through unseen
	backOff int
}

type test struct {
	plan.Predicate
	at  int              // of its column, in the scan
	set *hashtable.Table // of the values, for OneOf
}

// longestRest is the most batches that go untested after many that passed. With fewer, the tests slow down
// a scan that keeps many rows; with more, one whose rows come in clusters skips less.
const longestRest = 64

func newSieve(scan serde.Scan) (s sieve) {
	for _, p := range scan.Predicates {
		t := test{Predicate: p, at: slices.Index(scan.Columns, p.Column)}
		if t.at < 0 || p.Values == nil {
			continue
		}
		if p.Op == plan.OneOf {
			t.set = hashtable.New([]types.Type{p.Values.Type})
			t.set.Insert([]*vector.Vector{p.Values}, make([]int32, p.Values.Len))
		}
		s.tests = append(s.tests, t)
	}
	return s
}

func (s *sieve) reads(at int) bool {
	return slices.ContainsFunc(s.tests, func(t test) bool { return t.at == at })
}

// passes takes a batch of which only the tested columns have been set.
func (s *sieve) passes(columns []*vector.Vector) bool {
	if s.resting > 0 {
		s.resting--
		return true
	}
	for _, t := range s.tests {
		if !s.mayMatch(t, columns[t.at]) {
			s.backOff = 0
			return false
		}
	}
	s.resting, s.backOff = s.backOff/4, min(2*s.backOff+1, 4*longestRest)
	return true
}

func (s *sieve) mayMatch(t test, v *vector.Vector) bool {
	if t.set == nil {
		var extremes columnar.Extremes
		extremes.Add(v)
		return serde.Bounds{Range: extremes.Range(), AllNulls: extremes.IsEmpty()}.MayMatch(t.Predicate)
	}
	s.ids = vector.Resize(s.ids, v.Len)
	t.set.Find([]*vector.Vector{v}, s.ids)
	return slices.Max(s.ids) != hashtable.Missing
}

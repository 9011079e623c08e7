package aggregate

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"hivelite/internal/vector"
)

func TestRanksAreThoseOfSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	special := []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0}
	for range 500 {
		var s series
		values, distinct := make([]float64, 2+random.IntN(1+random.IntN(5000))), 1+random.IntN(1+random.IntN(3000))
		for i := range values {
			if values[i] = float64(random.IntN(distinct)-distinct/2) / 3; random.IntN(40) == 0 {
				values[i] = special[random.IntN(len(special))]
			}
			if s.loose = append(s.loose, keyOf(values[i])); random.IntN(3000) == 0 {
				s.settle()
			}
		}
		slices.SortFunc(values, vector.CompareFloats)
		for range 4 {
			rank := random.IntN(len(values) - 1)
			got := []float64{s.ranked(float64(rank)), s.following(float64(rank))}
			if slices.CompareFunc(got, values[rank:rank+2], vector.CompareFloats) != 0 || s.count() != float64(len(values)) {
				t.Fatalf("at %d of %v values: got %v, want %v of %d", rank, s.count(), got, values[rank:rank+2], len(values))
			}
		}
	}
}

func TestOnlyRepeatedValuesGoIntoBins(t *testing.T) {
	for distinct, wantBins := range map[int]bool{1000: true, 1 << 40: false} {
		random, s := rand.New(rand.NewPCG(5, 6)), series{loose: make([]rankKey, manyLoose)}
		for i := range s.loose {
			s.loose[i] = keyOf(float64(random.IntN(distinct)))
		}
		if s.reserve(1, manyLoose); len(s.bins) > 0 != wantBins || s.count() != manyLoose {
			t.Errorf("of %d different values, %v are kept in %d bins and %d loose", distinct, s.count(), len(s.bins), len(s.loose))
		}
	}
}

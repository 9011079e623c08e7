package order

import (
	"math/rand/v2"
	"slices"
	"testing"

	"hivelite/internal/vector"
	"hivelite/internal/vector/vectortest"
)

func TestSortAgreesWithComparing(t *testing.T) {
	var sorter Sorter
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 1))
		n := 1 + r.IntN(1+r.IntN(5000))
		keys, columns := make([]Key, 1+r.IntN(4)), []*vector.Vector{}
		for c := range keys {
			keys[c] = Key{Column: c, Descending: r.IntN(2) == 0, NullsFirst: r.IntN(2) == 0}
			columns = append(columns, vectortest.Vector(r, vectortest.Type(r, 1), n, 1+r.IntN(1+r.IntN(n))))
		}
		want := make([]int32, n)
		for i := range want {
			want[i] = int32(i)
		}
		slices.SortStableFunc(want, func(i, j int32) int { return Compare(keys, columns, int(i), columns, int(j)) })
		if !slices.Equal(sorter.Sort(keys, columns, n), want) {
			t.Fatalf("seed %d: wrong order", seed)
		}
	}
}

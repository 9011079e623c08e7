package hashtable

import (
	"math/rand/v2"
	"testing"

	"hivelite/internal/diag"
	"hivelite/internal/types"
	"hivelite/internal/vector"
	"hivelite/internal/vector/vectortest"
)

func TestLoadAgreesWithInsert(t *testing.T) {
	allAtOnce := func(tasks int, do func(int) error) error {
		group, _ := diag.NewGroup(t.Context())
		for task := range tasks {
			group.Go(func() error { return do(task) })
		}
		return group.Wait()
	}
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 2))
		rows, unique := 2*loadRows+r.IntN(loadRows), seed%3 == 0
		keys := []*vector.Vector{vectortest.Vector(r, vectortest.Type(r, 1), rows, 1+r.IntN(rows)), vector.New(types.BigInt)}
		keys[1].Reset(rows)
		for i := range rows {
			if keys[1].Ints[i] = r.Int64N(100); unique {
				keys[1].Ints[i] = int64(i)
			}
		}
		keyTypes := (&vector.Batch{Columns: keys}).Types()
		loaded, inserted := New(keyTypes), New(keyTypes)
		ids, found := make([]int32, rows), make([]int32, rows)
		if err := loaded.Load(keys, ids, allAtOnce); err != nil {
			t.Fatal(err)
		}
		if inserted.Insert(keys, found); loaded.Len() != inserted.Len() {
			t.Fatalf("seed %d: %d keys, want %d", seed, loaded.Len(), inserted.Len())
		}
		loaded.Find(keys, found)
		for i, id := range ids {
			if found[i] != id || unique && int(id) != i || !sameValues([]int{0, 1}, keys, i, loaded.Keys(), int(id)) {
				t.Fatalf("seed %d: row %d got id %d, and is found as %d", seed, i, id, found[i])
			}
		}
	}
}

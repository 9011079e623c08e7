package hashtable

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"hivelite/internal/types"
	"hivelite/internal/vector"
	"hivelite/internal/vector/vectortest"
)

func TestTableAgreesWithAMap(t *testing.T) {
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 1))
		keyTypes := make([]types.Type, (r.IntN(6)+1)/2)
		for c := range keyTypes {
			keyTypes[c] = vectortest.Type(r, 2)
		}
		table, model, rows := New(keyTypes), map[string]int32{}, 200
		if table.Collide = seed%5 == 0; seed%50 == 1 {
			rows = 3 * chunkRows
		}
		for range 6 {
			n, sealed := 2+r.IntN(rows), false
			all := &vector.Batch{Len: n}
			for _, key := range keyTypes {
				all.Columns = append(all.Columns, vectortest.Vector(r, key, n, 1+r.IntN(n)))
			}
			if r.IntN(3) == 0 {
				all = repeated(r, all)
			}
			if table.Len() == 0 && r.IntN(2) == 0 {
				table.Expect(all.Columns, n)
				sealed = true
			}
			check(t, table, model, all.Slice(0, n/2), true)
			check(t, table, model, all, false)
			check(t, table, model, all, true)
			check(t, table, model, all, false)
			if sealed || r.IntN(10) == 0 {
				table.Reset()
				clear(model)
			}
		}
		for key, id := range model {
			if got := vectortest.Row(table.Keys(), int(id)); got != key || table.Len() != len(model) {
				t.Fatalf("seed %d: key %d of %d is %s, want %s", seed, id, table.Len(), got, key)
			}
		}
	}
}

// repeated returns as many rows, in runs, with all columns drawn from dictionaries by the same codes or none.
func repeated(r *rand.Rand, batch *vector.Batch) *vector.Batch {
	rows, out, coded := make([]int32, batch.Len), vector.NewBatch(batch.Types()), r.IntN(2) == 0
	for i := range rows {
		rows[i] = int32(i / 4 * 3)
	}
	out.Take(batch, rows)
	for c, v := range batch.Columns {
		if coded {
			out.Columns[c].TakeCodes(&vector.Dictionary{Values: v.Clone()}, rows)
		}
	}
	return out
}

func check(t *testing.T, table *Table, model map[string]int32, keys *vector.Batch, insert bool) {
	t.Helper()
	ids := make([]int32, keys.Len)
	if insert {
		table.Insert(keys.Columns, ids)
	} else {
		table.Find(keys.Columns, ids)
	}
	for i, key := range vectortest.Rows(keys) {
		want, ok := model[key]
		if !ok && insert {
			want = int32(len(model))
			model[key] = want
		} else if !ok {
			want = Missing
		}
		if ids[i] != want {
			t.Fatalf("%v, insert %v: %s has id %d, want %d", keys.Types(), insert, key, ids[i], want)
		}
	}
}

func BenchmarkInsert(b *testing.B) {
	const rows = 1 << 21
	for _, distinct := range []int64{200, 500_000} {
		r := rand.New(rand.NewPCG(1, 1))
		near, far, texts := make([]int64, rows), make([]int64, rows), make([]string, rows)
		for i := range near {
			near[i] = r.Int64N(distinct)
			far[i], texts[i] = near[i]*1_000_003, fmt.Sprint("key", near[i])
		}
		for name, v := range map[string]*vector.Vector{
			"near": vector.OfInts(types.BigInt, near...), "far": vector.OfInts(types.BigInt, far...),
			"text": vector.OfTexts(types.String, texts...),
		} {
			b.Run(fmt.Sprint(name, distinct), func(b *testing.B) {
				ids := make([]int32, rows)
				for b.Loop() {
					New([]types.Type{v.Type}).Insert([]*vector.Vector{v}, ids)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*rows), "ns/row")
			})
		}
	}
}

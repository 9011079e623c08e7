package vector_test

import (
	"math/rand/v2"
	"testing"

	"hivelite/internal/types"
	"hivelite/internal/vector"
	"hivelite/internal/vector/vectortest"
)

func spell(v *vector.Vector, i int) string { return vectortest.Row([]*vector.Vector{v}, i) }

// Each way of moving rows must give the rows that it names, also into a vector that was used before.
func TestMovesKeepValues(t *testing.T) {
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 1))
		typ := vectortest.Type(r, 2)
		out := vector.New(typ)
		for range 6 {
			src := vectortest.Vector(r, typ, 1+r.IntN(20), 8)
			rows := make([]int32, r.IntN(20))
			for i := range rows {
				rows[i] = int32(r.IntN(src.Len))
			}
			want := move(r, out, src, rows)
			if out.Len != len(want) {
				t.Fatalf("seed %d, %s: %d rows, want %d", seed, typ, out.Len, len(want))
			}
			for i, row := range want {
				if got, want := spell(out, i), spell(src, int(row)); got != want {
					t.Fatalf("seed %d, %s: row %d is %s, want %s", seed, typ, i, got, want)
				}
			}
		}
	}
}

// move fills out from src in some way, and returns which of src's rows it should hold.
func move(r *rand.Rand, out, src *vector.Vector, rows []int32) []int32 {
	all := make([]int32, src.Len)
	for i := range all {
		all[i] = int32(i)
	}
	switch cut := r.IntN(src.Len); r.IntN(6) {
	case 0:
		out.Take(src, rows)
	case 1:
		out.Share(src)
		return all
	case 2:
		out.Repeat(src, cut, len(rows))
		for i := range rows {
			rows[i] = int32(cut)
		}
	case 3:
		out.Reset(0)
		out.AppendRows(src, rows)
		out.Append(src.Slice(cut, src.Len), 0, src.Len-cut)
		return append(rows, all[cut:]...)
	case 4:
		out.Reset(len(rows))
		for i, row := range rows {
			out.Set(i, src, cut)
			out.Set(i, src, int(row))
		}
	default:
		out.Reset(src.Len)
		out.Scatter(all[cut:], src.Slice(cut, src.Len))
		out.Scatter(all[:cut], src.Slice(0, cut))
		return all
	}
	return rows
}

func TestCloneOutlivesItsSource(t *testing.T) {
	src := vector.OfTexts(types.String, "short", "a string that is longer than one move")
	clone := src.Clone()
	clear(src.Data)
	if clone.Text(0) != "short" || clone.Text(1) != "a string that is longer than one move" {
		t.Errorf("the clone holds %q and %q", clone.Text(0), clone.Text(1))
	}
}

func TestCompareIsAnOrder(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 2))
		v := vectortest.Vector(r, vectortest.Type(r, 2), 8, 6)
		for i := range v.Len {
			for j := range v.Len {
				order := vector.Compare(v, i, v, j)
				if order != -vector.Compare(v, j, v, i) || (order == 0) != (spell(v, i) == spell(v, j)) || v.IsNull(i) && order > 0 {
					t.Fatalf("seed %d: %s against %s gives %d", seed, spell(v, i), spell(v, j), order)
				}
				for k := range v.Len {
					if order < 0 && vector.Compare(v, j, v, k) < 0 && vector.Compare(v, i, v, k) >= 0 {
						t.Fatalf("seed %d: %s, %s and %s form a cycle", seed, spell(v, i), spell(v, j), spell(v, k))
					}
				}
			}
		}
	}
}

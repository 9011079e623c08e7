package rowset

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
	"hivelite/internal/vector/vectortest"
)

func printed(v *vector.Vector, i int) string {
	if v.IsNull(i) {
		return "NULL"
	}
	return "'" + string(textform.NewAppender(v.Type)(nil, v, i))
}

func TestValuesPrintTheSameOnBothSides(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		sent := vectortest.Flat(r, vectortest.Type(r, 2), r.IntN(20))
		columns, err := Columns(Schema([]types.Field{{Type: sent.Type}}))
		if err != nil {
			t.Fatal(err)
		}
		got := vector.NewBatch([]types.Type{columns[0].Type})
		if err := Decode(Encode(&vector.Batch{Len: sent.Len, Columns: []*vector.Vector{sent}}), got); err != nil || got.Len != sent.Len {
			t.Fatalf("%s: %d rows of %d, %v", sent.Type, got.Len, sent.Len, err)
		}
		for i := range sent.Len {
			if a, b := printed(sent, i), printed(got.Columns[0], i); a != b {
				t.Fatalf("%s: %s became %s", sent.Type, a, b)
			}
		}
	})
}

func TestColumnsThatDoNotFitAreRefused(t *testing.T) {
	short, long := vector.New(types.Int), vector.New(types.Int)
	long.Reset(2)
	rows := Encode(&vector.Batch{Columns: []*vector.Vector{long, short}})
	for _, described := range [][]types.Type{{types.Int}, {types.Int, types.Int}, {types.Double, types.Int}} {
		if Decode(rows, vector.NewBatch(described)) == nil {
			t.Errorf("taken as %v", described)
		}
	}
}

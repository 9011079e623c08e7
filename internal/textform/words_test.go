package textform

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hivelite/internal/types"
	"hivelite/internal/vector"
	"hivelite/internal/vector/vectortest"
)

func TestVectorCodeParsesAsItsTwin(t *testing.T) {
	text := rapid.OneOf(rapid.StringMatching(`[0-9]{0,9}`), rapid.StringMatching(`[0-9]{0,6}\.[0-9]{0,3}`), rapid.StringMatching(`[-./:0-9é]{0,9}`))
	rapid.Check(t, func(t *rapid.T) {
		v := vector.OfTexts(types.String, rapid.SliceOf(text).Draw(t, "fields")...)
		shape := shapeOf(rapid.IntRange(0, 8).Draw(t, "scale"))
		shape.limit = min(shape.limit, rapid.Uint64Range(0, 2e8).Draw(t, "limit"))
		got, want := make([]int64, v.Len), make([]int64, v.Len)
		if parseWords(got, v.Data, v.Spans, &shape) != parseEachWord(want, v.Data, v.Spans, &shape) || !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestVectorCodePrintsAsItsTwin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		numbers := rapid.SliceOf(rapid.OneOf(rapid.Int64Range(0, 1e8), rapid.Int64Range(0, 1e7), rapid.Int64())).Draw(t, "numbers")
		shape, n := shapeOf(rapid.IntRange(0, 8).Draw(t, "scale")), len(numbers)
		got, want, gotSpans, wantSpans := make([]byte, 8*n), make([]byte, 8*n), make([]vector.Span, n), make([]vector.Span, n)
		if printWords(got, gotSpans, numbers, &shape) != printEachWord(want, wantSpans, numbers, 0, &shape) {
			t.Fatal("they disagree on whether all fit")
		}
		for i, x := range numbers {
			if uint64(x) < shape.limit && !bytes.Equal(gotSpans[i].In(got), wantSpans[i].In(want)) {
				t.Fatalf("%d is %s, want %s", x, gotSpans[i].In(got), wantSpans[i].In(want))
			}
		}
	})
}

func TestLinesAreWhatAppendersGive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		columns, cells := make([]types.Field, random.IntN(5)), []Cell(nil)
		for c := range columns {
			columns[c].Type = vectortest.Type(random, 1)
			cells = append(cells, Cell{Before: strings.Repeat(",", random.IntN(3)*random.IntN(12))})
		}
		writer := NewLineWriter(columns, cells, `\N`, ";\n")
		for range 2 {
			batch, want, wantEnds := &vector.Batch{Len: random.IntN(30)}, []byte("before"), []uint32(nil)
			for _, column := range columns {
				batch.Columns = append(batch.Columns, vectortest.Vector(random, column.Type, batch.Len, 1+random.IntN(30)))
			}
			for row := range batch.Len {
				for c, v := range batch.Columns {
					if want = append(want, cells[c].Before...); v.IsNull(row) {
						want = append(want, `\N`...)
					} else {
						want = NewAppender(v.Type)(want, v, row)
					}
				}
				want = append(want, ";\n"...)
				wantEnds = append(wantEnds, uint32(len(want)))
			}
			if got, ends := writer.Append([]byte("before"), nil, batch); !bytes.Equal(got, want) || !slices.Equal(ends, wantEnds) {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	})
}

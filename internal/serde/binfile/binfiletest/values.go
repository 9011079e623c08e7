// Package binfiletest holds the tests that the binary formats must all pass.
package binfiletest

import (
	"fmt"
	"math"
	"math/rand/v2"

	"hivelite/internal/decimal"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// randomType returns a type that nests at most depth deep.
func randomType(r *rand.Rand, depth int) types.Type {
	if depth > 0 {
		switch r.IntN(6) {
		case 0:
			return types.Array(randomType(r, depth-1))
		case 1:
			return types.Map(randomType(r, 0), randomType(r, depth-1))
		case 2:
			return types.Struct(randomFields(r, 1+r.IntN(3), depth-1)...)
		}
	}
	precision := 1 + r.IntN(types.MaxPrecision)
	primitives := []types.Type{
		types.Boolean, types.TinyInt, types.SmallInt, types.Int, types.BigInt, types.Float, types.Double,
		types.String, types.Varchar(40), types.Char(40), types.Binary, types.Date, types.Timestamp,
		types.Decimal(precision, r.IntN(precision+1)),
	}
	return primitives[r.IntN(len(primitives))]
}

func randomFields(r *rand.Rand, n, depth int) []types.Field {
	fields := make([]types.Field, n)
	for i := range fields {
		fields[i] = types.Field{Name: fmt.Sprint("f", i), Type: randomType(r, depth)}
	}
	return fields
}

// randomVector returns n values, in one of the patterns that the encodings treat differently.
func randomVector(r *rand.Rand, t types.Type, n int, nullable bool) *vector.Vector {
	v := vector.New(t)
	v.Reset(n)
	if t.IsNested() {
		fillNested(r, v)
	} else {
		next := randomSequence(r)
		for i := range n {
			setPrimitive(v, i, next())
		}
	}
	if share := []float64{0, 0, 0.001, 0.3, 1}[r.IntN(5)]; nullable {
		for i := range n {
			if r.Float64() < share {
				v.SetNull(i)
			}
		}
	}
	return v
}

func fillNested(r *rand.Rand, v *vector.Vector) {
	size := v.Len
	if v.Layout() == types.LayoutList {
		size = 0
		for i := range v.Len {
			length := r.IntN(4)
			v.SetRange(i, size, size+length)
			size += length
		}
	}
	var children []*vector.Vector
	for i, field := range v.Type.Fields {
		children = append(children, randomVector(r, field.Type, size, i > 0 || v.Type.Kind != types.KindMap))
	}
	v.BorrowChildren(children...)
}

func randomSequence(r *rand.Rand) func() int64 {
	x, shift, step := int64(r.Uint64())>>r.IntN(64), r.IntN(64), r.Int64N(7)-3
	edges := []int64{0, -1, 1, math.MinInt64, math.MaxInt64}
	patterns := []func() int64{
		func() int64 { return int64(r.Uint64()) >> shift },
		func() int64 { return x + r.Int64N(5) },
		func() int64 { x += step; return x },
		func() int64 { x += r.Int64N(100); return x },
		func() int64 { return edges[r.IntN(len(edges))] },
		func() int64 { return r.Int64N(100) << (r.IntN(100) / 98 * shift) },
		func() int64 { x += int64(r.IntN(40) / 39); return x },
	}
	return patterns[r.IntN(len(patterns))]
}

// setPrimitive sets row i to a value that is made from x.
func setPrimitive(v *vector.Vector, i int, x int64) {
	switch t := v.Type; t.Kind {
	case types.KindBoolean:
		v.Bools[i] = x&1 != 0
	case types.KindFloat, types.KindDouble:
		v.Floats[i] = float64(float32(x) / 8)
		if x == -1 || x == 1 {
			v.Floats[i] = [...]float64{math.Copysign(0, -1), math.NaN()}[(x+1)/2]
		}
	case types.KindDecimal:
		short := min(t.Precision, types.MaxShortPrecision)
		v.SetDecimal(i, decimal.MulExact(types.Widen(x%decimal.Pow10(short)), decimal.WidePow10(t.Precision-short)))
	case types.KindDate:
		v.Ints[i] = x % 140_000
	case types.KindTimestamp:
		v.Wides[i] = types.Time(x%1.2e10, x%1e9) // after the calendar changed, at which Hive 2 loses ten days
		if x == -1 {
			v.Wides[i] = types.Time(0, -1)
		}
	case types.KindString, types.KindVarchar, types.KindChar, types.KindBinary:
		if x != 0 {
			v.SetText(i, fmt.Sprint("é", x))
		}
	default:
		v.Ints[i] = x << (64 - t.Bits()) >> (64 - t.Bits())
	}
}

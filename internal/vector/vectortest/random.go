// Package vectortest makes random vectors for property tests, and spells rows so that they can be compared.
package vectortest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Type returns a random type, of any layout, nested up to depth.
func Type(r *rand.Rand, depth int) types.Type {
	if depth > 0 && r.IntN(5) == 0 {
		switch inner := Type(r, depth-1); r.IntN(3) {
		case 0:
			return types.Array(inner)
		case 1:
			return types.Map(Type(r, 0), inner)
		default:
			return types.Struct(types.Field{Name: "a", Type: inner}, types.Field{Name: "b", Type: Type(r, 0)})
		}
	}
	return pick(r, types.Boolean, types.BigInt, types.BigInt, types.Double, types.Decimal(38, 2), types.Timestamp,
		types.String, types.String)
}

// Vector returns n rows drawn from at most distinct values of type t, extremes and perhaps NULL among
// them. It is sometimes marked as constant or as drawn from a dictionary.
func Vector(r *rand.Rand, t types.Type, n, distinct int) *vector.Vector {
	values := Flat(r, t, distinct)
	codes := make([]int32, n)
	for i := range codes {
		codes[i] = r.Int32N(int32(distinct))
	}
	v := vector.New(t)
	switch r.IntN(10) {
	case 0:
		v.Repeat(values, 0, n)
	case 1, 2, 3:
		v.TakeCodes(&vector.Dictionary{Values: values}, codes)
	default:
		v.Take(values, codes)
	}
	return v
}

// Flat returns n random rows of type t.
func Flat(r *rand.Rand, t types.Type, n int) *vector.Vector {
	v := vector.New(t)
	v.Reset(n)
	nulls, extremes, spread := r.IntN(2) == 0, r.IntN(3) == 0, pick[int64](r, 4, 100, 5000, 1<<40)
	prefix := strings.Repeat("p", pick(r, 0, 0, 6, 14, 30))
	for i := range n {
		x, extreme := r.Int64N(spread)-spread/4, extremes && r.IntN(4) == 0
		switch v.Layout() {
		case types.LayoutBool:
			v.Bools[i] = x%2 == 0
		case types.LayoutInt:
			if v.Ints[i] = x; extreme {
				v.Ints[i] = pick[int64](r, math.MinInt64, math.MaxInt64, 0)
			}
		case types.LayoutFloat:
			if v.Floats[i] = float64(x) / 4; extreme {
				v.Floats[i] = pick(r, math.NaN(), math.Inf(1), math.Inf(-1), 0, math.Copysign(0, -1))
			}
		case types.LayoutWide:
			if v.Wides[i] = types.Widen(x); t.Kind != types.KindDecimal || extreme {
				v.Wides[i] = types.Time(x/4, x%4)
			}
		case types.LayoutBytes:
			if v.SetText(i, fmt.Sprint(prefix, x)); extreme {
				v.SetText(i, prefix+pick(r, "", "\x00", "\x00\x00", "\xff", "é"))
			}
		case types.LayoutList:
			v.SetRange(i, i, i+r.IntN(3))
		case types.LayoutStruct:
		}
		if nulls && r.IntN(5) == 0 {
			v.SetNull(i)
		}
	}
	for f, child := range v.Children {
		rows := n
		if v.Layout() == types.LayoutList {
			rows += 2
		}
		child.Reset(0)
		child.Append(Flat(r, t.Fields[f].Type, rows), 0, rows)
	}
	return v
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// Row spells row i of columns. Two rows are spelled alike if and only if they compare as equal.
func Row(columns []*vector.Vector, i int) string {
	parts := make([]string, len(columns))
	for c, v := range columns {
		parts[c] = value(v, i)
	}
	return strings.Join(parts, " ")
}

// Rows spells each row of a batch.
func Rows(batch *vector.Batch) []string {
	rows := make([]string, batch.Len)
	for i := range rows {
		rows[i] = Row(batch.Columns, i)
	}
	return rows
}

func value(v *vector.Vector, i int) string {
	if v.IsNull(i) {
		return "NULL"
	}
	switch v.Layout() {
	case types.LayoutBool:
		return fmt.Sprint(v.Bools[i])
	case types.LayoutInt:
		return fmt.Sprint(v.Ints[i])
	case types.LayoutFloat:
		if v.Floats[i] == 0 {
			return "0"
		}
		return fmt.Sprint(v.Floats[i])
	case types.LayoutWide:
		return fmt.Sprint(v.Wides[i])
	case types.LayoutBytes:
		return fmt.Sprintf("%q", v.Bytes(i))
	case types.LayoutList:
		var items []string
		for row, end := v.Range(i); row < end; row++ {
			items = append(items, Row(v.Children, row))
		}
		return "[" + strings.Join(items, ",") + "]"
	default:
		return "{" + Row(v.Children, i) + "}"
	}
}

package aggregate

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// bindExtreme binds min for the sign -1, and max for 1.
func bindExtreme(sign int) binder {
	return func(c function.Call) (kernel.Aggregate, error) {
		t := c.Args[0].Type
		return kernel.Aggregate{
			Params: []types.Type{t}, Result: t, State: t, Order: kernel.OrderIgnored,
			New: func() kernel.Accumulator { return &extreme{slots: slots{values: vector.New(t)}, sign: sign} },
		}, nil
	}
}

func onBooleans(bind binder) binder {
	return func(c function.Call) (kernel.Aggregate, error) {
		if c.Args[0].Type.Kind != types.KindBoolean {
			return kernel.Aggregate{}, c.Mismatch(0, "a boolean")
		}
		return bind(c)
	}
}

// slots holds one value of any type for each group, at first NULL.
type slots struct {
	values *vector.Vector
	tidied int64 // the size of values when it last held nothing that had been replaced
}

// minGarbage keeps a small vector from being copied for every few values that are replaced.
const minGarbage = 64 << 10

func (s *slots) Resize(n int) {
	switch had := s.values.Len; {
	case n == 0:
		s.values.Reset(0)
	case n < had:
		s.values = s.values.Slice(0, n).Clone()
	case n > had:
		s.values.Extend(n - had)
		added := s.values.NullMask()[had:]
		for i := range added {
			added[i] = true
		}
	}
}

// tidy frees the strings and lists that have been replaced, once they may be most of the memory.
func (s *slots) tidy() {
	if s.values.Layout() >= types.LayoutBytes && s.Size() > 4*s.tidied+minGarbage {
		s.values = s.values.Clone()
		s.tidied = s.Size()
	}
}

func (s *slots) Size() int64 { return s.values.Size() }

func (s *slots) Final(groups []int32, out *vector.Vector) error {
	out.Take(s.values, groups)
	return nil
}

type extreme struct {
	slots
	sign int
	// bars has the head of each group's string, flipped for min. A string with a lower head has lost.
	bars []uint64
}

func (e *extreme) Resize(n int) {
	e.slots.Resize(n)
	if e.values.Layout() == types.LayoutBytes {
		e.bars = resized(e.bars, n)
	}
}

func (e *extreme) Size() int64 { return e.slots.Size() + sizeOf(e.bars) }

func (e *extreme) State(groups []int32, out *vector.Vector) { out.Take(e.values, groups) }

func (e *extreme) Update(groups []int32, args []*vector.Vector, _ kernel.Position) error {
	return e.Merge(groups, args[0])
}

func (e *extreme) Merge(groups []int32, v *vector.Vector) error {
	best, unset, nulls := e.values, e.values.Nulls, v.Nulls
	switch v.Layout() {
	case types.LayoutBool:
		for i, g := range groups {
			if (unset[g] || best.Bools[g] != (e.sign > 0)) && !v.IsNull(i) {
				best.Bools[g], unset[g] = v.Bools[i], false
			}
		}
	case types.LayoutInt:
		keepExtreme(best.Ints, unset, groups, v.Ints, nulls, e.sign)
	case types.LayoutFloat:
		keepExtreme(best.Floats, unset, groups, v.Floats, nulls, e.sign)
	case types.LayoutWide:
		e.keepWides(groups, v)
	case types.LayoutBytes:
		e.keepStrings(groups, v)
	default:
		for i, g := range groups {
			if !v.IsNull(i) && (unset[g] || e.compare(v, i, best, int(g)) == e.sign) {
				best.Set(int(g), v, i)
			}
		}
	}
	e.tidy()
	return nil
}

func (e *extreme) keepWides(groups []int32, v *vector.Vector) {
	best, unset := e.values.Wides, e.values.Nulls
	for i, x := range v.Wides[:len(groups)] {
		low, high := best[groups[i]], x
		if e.sign < 0 {
			low, high = high, low
		}
		if g := groups[i]; (low.Less(high) || unset[g]) && !v.IsNull(i) {
			best[g], unset[g] = x, false
		}
	}
}

// head returns the first eight bytes of a string, padded with zeros, as a number.
func head(data []byte, s vector.Span) uint64 {
	var word [8]byte
	if rest := data[s.Off:]; len(rest) >= len(word) {
		word = [8]byte(rest)
	} else {
		copy(word[:], rest)
	}
	return binary.BigEndian.Uint64(word[:]) &^ (math.MaxUint64 >> (8 * uint64(s.Len)))
}

func (e *extreme) keepStrings(groups []int32, v *vector.Vector) {
	best, flip := e.values, uint64(e.sign>>1)
	for i, s := range v.Spans[:len(groups)] {
		g, bar := int(groups[i]), head(v.Data, s)^flip
		if bar < e.bars[g] || v.IsNull(i) {
			continue
		}
		if best.Nulls[g] || bytes.Compare(v.Bytes(i), best.Bytes(g)) == e.sign {
			best.SetBytes(g, v.Bytes(i))
			best.Nulls[g], e.bars[g] = false, bar
		}
	}
}

// compare is vector.Compare, except that a NULL part loses to any value, for min as for max.
func (e *extreme) compare(a *vector.Vector, i int, b *vector.Vector, j int) int {
	if a.IsNull(i) || b.IsNull(j) {
		return e.sign * vector.Compare(a, i, b, j)
	}
	aEnd, bEnd := i+1, j+1
	switch a.Layout() {
	case types.LayoutList:
		i, aEnd = a.Range(i)
		j, bEnd = b.Range(j)
	case types.LayoutStruct:
	default:
		return vector.Compare(a, i, b, j)
	}
	for ; i < aEnd && j < bEnd; i, j = i+1, j+1 {
		for c, child := range a.Children {
			if order := e.compare(child, i, b.Children[c], j); order != 0 {
				return order
			}
		}
	}
	return cmp.Compare(aEnd-i, bEnd-j)
}

func keepExtreme[T int64 | float64](best []T, unset []bool, groups []int32, values []T, nulls []bool, sign int) {
	for i, x := range values[:len(groups)] {
		if i < len(nulls) && nulls[i] {
			continue
		}
		if g := groups[i]; unset[g] || function.Beats(x, best[g], sign) {
			best[g], unset[g] = x, false
		}
	}
}

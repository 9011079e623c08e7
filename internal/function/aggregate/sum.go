package aggregate

import (
	"hivelite/internal/decimal"
	"hivelite/internal/function"
	"hivelite/internal/javamath"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func bindCount(c function.Call) (kernel.Aggregate, error) {
	return fixed[int64]{
		update: countRows,
		merge:  func(s, other *int64) { *s += *other },
		final: func(s *int64, out *vector.Vector, i int) bool {
			out.Ints[i] = *s
			return true
		},
	}.bind(kernel.OrderIgnored, types.BigInt, c.Types()...), nil
}

func countRows(counts []int64, groups []int32, args []*vector.Vector, _ kernel.Position) {
	switch {
	case vector.MayHaveNulls(args):
		for i, g := range groups {
			if !vector.AnyNull(args, i) {
				counts[g]++
			}
		}
	case len(counts) == 1:
		counts[0] += int64(len(groups))
	default:
		for _, g := range groups {
			counts[g]++
		}
	}
}

// checkNumbers refuses an argument that an aggregate cannot read as a double.
func checkNumbers(c function.Call, count int) error {
	for i, arg := range c.Args[:count] {
		if _, err := c.Number(i); err != nil && arg.Type.Kind != types.KindTimestamp {
			return err
		}
	}
	return nil
}

// Hive gives the sum of decimals this many more digits, and their mean this many more places.
const (
	sumDigits  = 10
	meanPlaces = 4
)

func bindSum(c function.Call) (kernel.Aggregate, error) {
	switch t := c.Args[0].Type; {
	case t.IsInteger():
		return fixed[intSum]{addInts, (*intSum).merge, (*intSum).total}.bind(kernel.OrderIgnored, types.BigInt, t), nil
	case t.Kind == types.KindDecimal:
		result := types.Decimal(min(t.Precision+sumDigits, types.MaxPrecision), t.Scale)
		return fixed[exactSum]{addDecimals, (*exactSum).merge, (*exactSum).total}.bind(kernel.OrderIgnored, result, t), nil
	case t.IsText():
		return fixed[floatSum]{addTexts, (*floatSum).merge, (*floatSum).total}.bind(kernel.OrderRounds, types.Double, t), nil
	}
	return fixed[floatSum]{addFloats, (*floatSum).merge, (*floatSum).total}.bind(kernel.OrderRounds, types.Double, types.Double), checkNumbers(c, 1)
}

func bindAvg(c function.Call) (kernel.Aggregate, error) {
	t := c.Args[0].Type
	if t.Kind != types.KindDecimal {
		return fixed[floatSum]{addFloats, (*floatSum).merge, (*floatSum).mean}.bind(kernel.OrderRounds, types.Double, types.Double), checkNumbers(c, 1)
	}
	places := min(meanPlaces, types.MaxPrecision-t.Precision)
	mean := func(s *exactSum, out *vector.Vector, i int) bool {
		x, ok := decimal.Div(s.sum, types.Widen(s.count), places)
		out.SetDecimal(i, x)
		return ok && s.fits(types.MaxPrecision)
	}
	return fixed[exactSum]{addDecimals, (*exactSum).merge, mean}.bind(kernel.OrderIgnored, types.Decimal(t.Precision+places, t.Scale+places), t), nil
}

// intSum wraps around, as a Java long does.
type intSum struct{ sum, count int64 }

func addInts(states []intSum, groups []int32, args []*vector.Vector, _ kernel.Position) {
	values, nulls := args[0].Ints[:len(groups)], args[0].Nulls
	for i, g := range groups {
		if i >= len(nulls) || !nulls[i] {
			states[g].merge(&intSum{values[i], 1})
		}
	}
}

func (s *intSum) merge(other *intSum) {
	s.sum += other.sum
	s.count += other.count
}

func (s *intSum) total(out *vector.Vector, i int) bool {
	out.Ints[i] = s.sum
	return s.count != 0
}

// exactSum counts how often it wrapped around, so that an overflow on the way, which depends on the
// order of the rows, does not decide the result.
type exactSum struct {
	sum          types.Wide
	count, wraps int64
}

func addDecimals(states []exactSum, groups []int32, args []*vector.Vector, _ kernel.Position) {
	v, nulls := args[0], args[0].Nulls
	if v.Layout() == types.LayoutWide {
		for i, x := range v.Wides[:len(groups)] {
			if i >= len(nulls) || !nulls[i] {
				states[groups[i]].add(x, 1)
			}
		}
		return
	}
	for i, x := range v.Ints[:len(groups)] {
		if i >= len(nulls) || !nulls[i] {
			s := &states[groups[i]]
			s.sum, s.count = decimal.Add(s.sum, types.Widen(x)), s.count+1
		}
	}
}

func (s *exactSum) add(x types.Wide, count int64) {
	sum := decimal.Add(s.sum, x)
	if (sum.Hi^x.Hi)&(sum.Hi^s.sum.Hi) < 0 {
		s.wraps += x.Hi>>63 | 1
	}
	s.sum, s.count = sum, s.count+count
}

func (s *exactSum) merge(other *exactSum) {
	s.add(other.sum, other.count)
	s.wraps += other.wraps
}

func (s *exactSum) fits(precision int) bool { return s.wraps == 0 && decimal.Fits(s.sum, precision) }

func (s *exactSum) total(out *vector.Vector, i int) bool {
	out.SetDecimal(i, s.sum)
	return s.count != 0 && s.fits(out.Type.Precision)
}

// floatSum adds each piece from left to right, as one of Hive's mappers does, and the pieces with
// so many extra bits that their order does not show. In a loose piece, each row counts as a piece.
type floatSum struct {
	running float64 // of the current piece
	count   int64
	piece   int
	earlier javamath.Twofold
}

func addFloats(states []floatSum, groups []int32, args []*vector.Vector, first kernel.Position) {
	values, nulls, piece, loose := args[0].Floats[:len(groups)], args[0].Nulls, first.Piece(), first.IsLoose()
	for i, g := range groups {
		if i >= len(nulls) || !nulls[i] {
			s := &states[g]
			if s.piece != piece || loose {
				s.start(piece)
			}
			s.running += values[i]
			s.count++
		}
	}
}

// addTexts counts a string that is not a number as zero, so that the sum of only such is not NULL.
func addTexts(states []floatSum, groups []int32, args []*vector.Vector, first kernel.Position) {
	for i, g := range groups {
		if args[0].IsNull(i) {
			continue
		}
		s := &states[g]
		if s.piece != first.Piece() || first.IsLoose() {
			s.start(first.Piece())
		}
		if x, ok := textform.ParseFloat(args[0].Bytes(i), 64); ok {
			s.running += x
		}
		s.count++
	}
}

func (s *floatSum) start(piece int) { s.earlier, s.running, s.piece = s.sum(), 0, piece }

func (s *floatSum) sum() javamath.Twofold { return s.earlier.Add(javamath.Of(s.running)) }

func (s *floatSum) merge(other *floatSum) {
	s.earlier = s.earlier.Add(other.sum())
	s.count += other.count
}

func (s *floatSum) total(out *vector.Vector, i int) bool {
	out.Floats[i] = s.sum().Hi
	return s.count != 0
}

func (s *floatSum) mean(out *vector.Vector, i int) bool {
	out.Floats[i] = s.sum().Hi / float64(s.count)
	return s.count != 0
}

package operator

import (
	"bytes"
	"math"

	"hivelite/internal/decimal"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// relation is a comparison, put in terms of = or <: a <= b is the negation of b < a.
type relation struct{ less, swapped, negated bool }

func (r relation) bind(c function.Call) (kernel.Scalar, error) {
	params, err := comparedTypes(c)
	return kernel.Scalar{Params: params, Result: types.Boolean, New: function.Stateless(r.compare)}, err
}

// comparedTypes returns the types to cast the two sides to. They differ where no cast is needed.
func comparedTypes(c function.Call) ([]types.Type, error) {
	left, right := c.Args[0], c.Args[1]
	a, b := left.Type, right.Type
	if a.Kind == types.KindStruct {
		b = withFieldNames(b, a)
	}
	common, ok := types.CommonForComparison(a, b)
	if !ok {
		if !convertsToDouble(a) || !convertsToDouble(b) {
			return nil, c.Errorf("%s cannot be compared with %s", left.Type, right.Type)
		}
		common = types.Double
	}
	switch {
	case a.IsInteger() && b.IsInteger() || a.IsFloating() && b.IsFloating() || a.IsText() && b.IsText():
		return []types.Type{a, b}, nil
	case !a.IsExact() || !b.IsExact():
		return []types.Type{common, common}, nil
	}
	common, _ = types.CommonForComparison(left.Digits(), right.Digits())
	params := []types.Type{a, b}
	if common.Scale < max(left.Digits().Scale, right.Digits().Scale) {
		return params, nil // no one type holds both sides
	}
	for i, t := range params {
		if t.Scale != common.Scale || t.Layout() != common.Layout() {
			params[i] = common
		}
	}
	return params, nil
}

func convertsToDouble(t types.Type) bool {
	return t.IsNumeric() || t.IsText() || t.Kind == types.KindBoolean || t.Kind == types.KindTimestamp
}

// withFieldNames returns t with the field names of model, so that structs compare by position.
func withFieldNames(t, model types.Type) types.Type {
	if t.Kind != model.Kind || len(t.Fields) != len(model.Fields) || !t.IsNested() {
		return t
	}
	fields := make([]types.Field, len(t.Fields))
	for i, f := range model.Fields {
		fields[i] = types.Field{Name: f.Name, Type: withFieldNames(t.Fields[i].Type, f.Type)}
	}
	t.Fields = fields
	return t
}

func (r relation) compare(args []*vector.Vector, out *vector.Vector) error {
	a, b, results := args[0], args[1], out.Bools
	if r.swapped {
		a, b = b, a
	}
	switch layout := a.Layout(); {
	case layout != b.Layout() || a.Type.Scale != b.Type.Scale:
		for i := range results {
			results[i] = r.holds(decimal.Compare(a.Decimal(i), a.Type.Scale, b.Decimal(i), b.Type.Scale))
		}
	case layout == types.LayoutInt:
		r.compareInts(results, a.Ints, b.Ints)
	case layout == types.LayoutFloat:
		r.compareFloats(results, a.Floats, b.Floats)
	case layout == types.LayoutWide:
		r.compareWides(results, a.Wides, b.Wides)
	case layout == types.LayoutBytes:
		r.compareBytes(results, a, b)
	default:
		for i := range results {
			results[i] = r.holds(vector.Compare(a, i, b, i))
		}
	}
	return nil
}

func (r relation) holds(order int) bool {
	if r.less {
		return order < 0 != r.negated
	}
	return order == 0 != r.negated
}

func (r relation) compareInts(results []bool, xs, ys []int64) {
	xs, ys = xs[:len(results)], ys[:len(results)]
	if r.less {
		for i := range results {
			results[i] = xs[i] < ys[i] != r.negated
		}
		return
	}
	for i := range results {
		results[i] = xs[i] == ys[i] != r.negated
	}
}

func (r relation) compareFloats(results []bool, xs, ys []float64) {
	xs, ys = xs[:len(results)], ys[:len(results)]
	for i, y := range ys {
		switch x := xs[i]; {
		case math.IsNaN(y):
			results[i] = r.holds(vector.CompareFloats(x, y))
		case r.less:
			results[i] = x < y != r.negated
		default:
			results[i] = x == y != r.negated
		}
	}
}

func (r relation) compareWides(results []bool, xs, ys []types.Wide) {
	xs, ys = xs[:len(results)], ys[:len(results)]
	for i, y := range ys {
		if r.less {
			results[i] = xs[i].Less(y) != r.negated
		} else {
			results[i] = xs[i] == y != r.negated
		}
	}
}

func (r relation) compareBytes(results []bool, a, b *vector.Vector) {
	xs, ys := a.Spans[:len(results)], b.Spans[:len(results)]
	for i, y := range ys {
		x := xs[i]
		p, q := a.Data[x.Off:x.Off+x.Len], b.Data[y.Off:y.Off+y.Len]
		if r.less {
			results[i] = bytes.Compare(p, q) < 0 != r.negated
		} else {
			results[i] = bytes.Equal(p, q) != r.negated
		}
	}
}

func bindNullSafe(c function.Call) (kernel.Scalar, error) {
	s, err := relation{}.bind(c)
	s.SeesNulls = true
	s.New = function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		err := relation{}.compare(args, out)
		for i := range out.Bools {
			if x, y := args[0].IsNull(i), args[1].IsNull(i); x || y {
				out.Bools[i] = x == y
			}
		}
		return err
	})
	return s, err
}

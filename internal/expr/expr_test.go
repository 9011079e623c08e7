package expr_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"hivelite/internal/expr"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/types"
	"hivelite/internal/vector"
	"hivelite/internal/vector/vectortest"
)

// shorter returns the call that compares two strings by length, and counts the rows that it computes.
func shorter(a, b plan.Expr, rows *int) plan.Expr {
	return &plan.Call{Name: "shorter", Args: []plan.Expr{a, b}, Impl: &kernel.Scalar{
		Result: types.Boolean,
		New: function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
			*rows += out.Len
			for i := range out.Bools {
				out.Bools[i] = args[0].Spans[i].Len < args[1].Spans[i].Len
			}
			return nil
		}),
	}}
}

type generator struct {
	*rand.Rand
	columns []plan.Column
	made    []plan.Expr // to be shared
}

func (g *generator) list(t types.Type, n, depth int) []plan.Expr {
	exprs := make([]plan.Expr, n)
	for i := range exprs {
		exprs[i] = g.expr(t, depth-1)
	}
	return exprs
}

func (g *generator) expr(t types.Type, depth int) plan.Expr {
	if len(g.made) > 0 {
		if e := g.made[g.IntN(len(g.made))]; g.IntN(4) == 0 && e.DataType().Equal(t) {
			return e
		}
	}
	var e plan.Expr
	switch choice, n := g.IntN(7), 1+g.IntN(3); {
	case choice == 0:
		return &plan.Literal{Value: vectortest.Flat(g.Rand, t, 1)}
	case depth == 0:
		return g.columns[slices.IndexFunc(g.columns, func(c plan.Column) bool { return c.Type.Equal(t) })+g.IntN(2)]
	case choice == 1 || choice > 3 && t.Kind != types.KindBoolean:
		e = &plan.Case{Whens: g.list(types.Boolean, n, depth), Thens: g.list(t, n, depth), Else: g.expr(t, depth-1)}
	case choice == 2 || t.Kind != types.KindBoolean:
		e = &plan.Coalesce{Args: g.list(t, n, depth)}
	case choice == 3:
		e = shorter(g.expr(types.String, depth-1), g.expr(types.String, depth-1), new(int))
	case choice == 4:
		e = &plan.In{Arg: g.expr(types.String, depth-1), Values: vectortest.Flat(g.Rand, types.String, n)}
	default:
		e = &plan.Logic{Or: choice == 5, Args: g.list(types.Boolean, n+1, depth)}
	}
	g.made = append(g.made, e)
	return e
}

// model computes one row of e, straight from SQL's definitions.
func model(e plan.Expr, batch *vector.Batch, row int) *vector.Vector {
	is := func(v *vector.Vector, x bool) bool { return !v.IsNull(0) && v.Bools[0] == x }
	var args []*vector.Vector
	for _, operand := range plan.Operands(e) {
		args = append(args, model(operand, batch, row))
	}
	anyNull := slices.ContainsFunc(args, func(v *vector.Vector) bool { return v.IsNull(0) })
	result := false
	switch e := e.(type) {
	case plan.Column:
		return batch.Columns[e.ID-1].Slice(row, row+1)
	case *plan.Literal:
		return e.Value
	case *plan.Case:
		if at := slices.IndexFunc(args[:len(e.Whens)], func(v *vector.Vector) bool { return is(v, true) }); at >= 0 {
			return args[len(e.Whens)+at]
		}
		return args[len(args)-1]
	case *plan.Coalesce:
		return args[max(0, slices.IndexFunc(args, func(v *vector.Vector) bool { return !v.IsNull(0) }))]
	case *plan.Logic:
		if slices.ContainsFunc(args, func(v *vector.Vector) bool { return is(v, e.Or) }) {
			return vector.OfBools(e.Or)
		}
		result = !e.Or
	case *plan.In:
		for i := range e.Values.Len {
			if !anyNull && vector.Compare(args[0], 0, e.Values, i) == 0 {
				return vector.OfBools(true)
			}
		}
		anyNull = anyNull || slices.Contains(e.Values.Nulls, true)
	case *plan.Call:
		result = args[0].Spans[0].Len < args[1].Spans[0].Len
	}
	if anyNull {
		return vector.Null(types.Boolean)
	}
	return vector.OfBools(result)
}

func TestProgramsAgreeWithTheModel(t *testing.T) {
	for seed := range uint64(600) {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 3))}
		other := vectortest.Type(g.Rand, 2)
		for i, typ := range []types.Type{types.Boolean, types.Boolean, types.String, types.String, other, other} {
			g.columns = append(g.columns, plan.Column{ID: plan.ColumnID(i + 1), Type: typ})
		}
		exprs := []plan.Expr{g.expr(types.Boolean, 3), g.expr(other, 3), g.expr(types.String, 2)}
		evaluator := expr.Compile(exprs, g.columns).NewEvaluator()
		for range 3 {
			batch := &vector.Batch{Len: 1 + g.IntN(24)}
			for _, c := range g.columns {
				batch.Columns = append(batch.Columns, vectortest.Vector(g.Rand, c.Type, batch.Len, 4))
			}
			results, err := evaluator.Eval(batch)
			if err != nil {
				t.Fatal(err)
			}
			for i, e := range exprs {
				if e.DataType().Kind == types.KindBoolean {
					got, err := expr.CompileCondition(e, g.columns).NewSelector().Select(batch)
					if want := expr.TrueRows(nil, results[i]); err != nil || !slices.Equal(got, want) {
						t.Fatalf("seed %d, expression %d: selected %v, want %v; error %v", seed, i, got, want, err)
					}
				}
				for row := range batch.Len {
					if want := model(e, batch, row); vector.Compare(results[i], row, want, 0) != 0 {
						t.Fatalf("seed %d, expression %d, row %d: got %s, want %s", seed, i, row,
							vectortest.Row(results[i:i+1], row), vectortest.Row([]*vector.Vector{want}, 0))
					}
				}
			}
		}
	}
}

func TestWorkIsNotRepeated(t *testing.T) {
	column := plan.Column{ID: 1, Type: types.String}
	flat := vector.OfTexts(types.String, "a", "bbb", "a", "bbb", "a", "a")
	constant, coded := vector.New(types.String), vector.New(types.String)
	constant.Repeat(flat, 0, flat.Len)
	coded.TakeCodes(&vector.Dictionary{Values: flat.Slice(0, 2)}, []int32{0, 1, 0, 1, 0, 0})
	for name, test := range map[string]struct {
		input *vector.Vector
		rows  int
	}{"flat": {flat, 6}, "constant": {constant, 1}, "dictionary": {coded, 2}} {
		rows := 0
		call := func() plan.Expr {
			return shorter(column, &plan.Literal{Value: vector.OfTexts(types.String, "xx")}, &rows)
		}
		both := &plan.Logic{Args: []plan.Expr{call(), call()}}
		_, err := expr.Compile([]plan.Expr{both, call()}, []plan.Column{column}).NewEvaluator().
			Eval(&vector.Batch{Len: flat.Len, Columns: []*vector.Vector{test.input}})
		if err != nil || rows != test.rows {
			t.Errorf("%s: the kernel computed %d rows, want %d; error %v", name, rows, test.rows, err)
		}
	}
}

func TestBranchRunsOnlyForItsRows(t *testing.T) {
	column, refused := plan.Column{ID: 1, Type: types.Boolean}, errors.New("refused")
	onlyTrue := &plan.Call{Name: "only_true", Args: []plan.Expr{column}, Impl: &kernel.Scalar{
		Result: types.Boolean,
		New: function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
			if slices.Contains(args[0].Bools, false) {
				return refused
			}
			copy(out.Bools, args[0].Bools)
			return nil
		}),
	}}
	batch := &vector.Batch{Len: 3, Columns: []*vector.Vector{vector.OfBools(true, false, true)}}
	run := func(or bool) ([]int32, error) {
		return expr.CompileCondition(&plan.Logic{Or: or, Args: []plan.Expr{column, onlyTrue}}, []plan.Column{column}).NewSelector().Select(batch)
	}
	if rows, err := run(false); err != nil || !slices.Equal(rows, []int32{0, 2}) {
		t.Errorf("AND selected %v, with error %v", rows, err)
	}
	if _, err := run(true); !errors.Is(err, refused) {
		t.Errorf("OR gave the error %v", err)
	}
}

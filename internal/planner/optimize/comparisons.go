package optimize

import (
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// test is a condition that compares one column with constants, none of them NULL.
type test struct {
	column plan.Column
	op     plan.PredicateOp
	values *vector.Vector
}

// asTest returns e as a test, if it is one.
func asTest(e plan.Expr) (test, bool) {
	switch e := e.(type) {
	case *plan.In:
		column, ok := e.Arg.(plan.Column)
		values := vector.New(e.Values.Type)
		for i := 0; ok && i < e.Values.Len; i++ {
			if !e.Values.IsNull(i) {
				values.Append(e.Values, i, i+1)
			}
		}
		return test{column, plan.OneOf, values}, values.Len > 0
	case *plan.Logic:
		return asOneOf(e)
	case *plan.Call:
		return asComparison(e)
	default:
		return test{}, false
	}
}

// asOneOf reads an OR of equalities on one column as one test.
func asOneOf(l *plan.Logic) (all test, ok bool) {
	if !l.Or {
		return all, false
	}
	for i, arg := range l.Args {
		t, ok := asTest(arg)
		if !ok || t.op != plan.OneOf {
			return all, false
		}
		if i == 0 {
			all = test{t.column, plan.OneOf, vector.New(t.values.Type)}
		}
		if t.column.ID != all.column.ID || !t.values.Type.Equal(all.values.Type) {
			return all, false
		}
		all.values.Append(t.values, 0, t.values.Len)
	}
	return all, true
}

func asComparison(call *plan.Call) (test, bool) {
	var op, swapped plan.PredicateOp
	switch call.Name {
	case "isnull", "isnotnull":
		column, ok := call.Args[0].(plan.Column)
		if call.Name == "isnull" {
			return test{column: column, op: plan.IsNull}, ok
		}
		return test{column: column, op: plan.IsNotNull}, ok
	case "=":
		op, swapped = plan.OneOf, plan.OneOf
	case "<":
		op, swapped = plan.Less, plan.Greater
	case "<=":
		op, swapped = plan.LessOrEqual, plan.GreaterOrEqual
	case ">":
		op, swapped = plan.Greater, plan.Less
	case ">=":
		op, swapped = plan.GreaterOrEqual, plan.LessOrEqual
	default:
		return test{}, false
	}
	for i, op := range [2]plan.PredicateOp{op, swapped} {
		column, isColumn := call.Args[i].(plan.Column)
		if l, isLiteral := call.Args[1-i].(*plan.Literal); isColumn && isLiteral && !typed.IsNull(l) {
			return test{column, op, l.Value}, true
		}
	}
	return test{}, false
}

// exactTests returns the tests among conditions whose constants can be had, unchanged, in the type of
// their column, and converts them.
func (o *Optimizer) exactTests(conditions []plan.Expr) []test {
	var tests []test
	for _, condition := range conditions {
		t, ok := asTest(condition)
		if ok && t.values != nil {
			t.values, ok = o.exactly(t.values, t.column.Type)
		}
		if ok && !t.column.Type.IsNested() {
			tests = append(tests, t)
		}
	}
	return tests
}

func (o *Optimizer) exactly(values *vector.Vector, to types.Type) (*vector.Vector, bool) {
	there, err := o.Build.Convert(values, to)
	if err != nil {
		return nil, false
	}
	back, err := o.Build.Convert(there, values.Type)
	if err != nil {
		return nil, false
	}
	for i := range values.Len {
		if vector.Compare(values, i, back, i) != 0 {
			return nil, false
		}
	}
	return there, true
}

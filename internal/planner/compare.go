package planner

import (
	"strconv"

	"hivelite/internal/diag"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func isComparison(name string) bool {
	switch name {
	case "=", "<>", "<", "<=", ">", ">=", "<=>":
		return true
	default:
		return false
	}
}

// compare applies a comparison operator. As in Hive, a constant that is compared with a column
// takes the column's type if it can.
func (b *binder) compare(op string, x, y plan.Expr) (plan.Expr, error) {
	if (op == "=" || op == "<=>") && (neverEqual(x, y) || neverEqual(y, x)) {
		return typed.Bool(false), nil
	}
	x, y = narrowed(x, y), narrowed(y, x)
	s, t := x.DataType(), y.DataType()
	if t.Kind == types.KindBigInt {
		s, t = t, s
	}
	if s.Kind == types.KindBigInt && (t.IsText() || t.Kind == types.KindDouble) && b.strict("type.safety") {
		return nil, diag.Errorf(diag.Semantic, "Unsafe compares between different types are disabled for safety reasons: bigint and %s", t).
			WithHint("add a CAST, or set hive.strict.checks.type.safety=false and hive.mapred.mode=nonstrict")
	}
	return b.Call(op, x, y)
}

// neverEqual reports whether e is a constant text that is no number, and other a column of integers
// or floating-point numbers. Hive makes their equality FALSE, where a cast would make it NULL.
func neverEqual(e, other plan.Expr) bool {
	l, isLiteral := e.(*plan.Literal)
	column, isColumn := other.(plan.Column)
	if !isLiteral || !isColumn || typed.IsNull(l) || l.Value.Type.Kind != types.KindString || !column.Type.IsInteger() && !column.Type.IsFloating() {
		return false
	}
	_, isNumber := textform.ParseFloat(l.Value.Bytes(0), 64)
	return !isNumber
}

// narrowed returns e in the type of other, if e is a constant whose text is a value of that type
// and other is a column. Otherwise it returns e.
func narrowed(e, other plan.Expr) plan.Expr {
	l, isLiteral := e.(*plan.Literal)
	column, isColumn := other.(plan.Column)
	if !isLiteral || !isColumn || typed.IsNull(l) {
		return e
	}
	from, to := l.Value.Type, column.Type
	if from.Kind == types.KindString && to.Kind == types.KindChar {
		v := vector.OfTexts(types.Char(types.MaxCharLength), l.Value.Text(0))
		if v.Spans[0].Len > types.MaxCharLength {
			return e
		}
		textform.FitLengths(v)
		return &plan.Literal{Value: v}
	}
	if from.Kind != types.KindString && !from.IsNumeric() || from.Kind == to.Kind {
		return e
	}
	text := textform.NewCastAppender(from)(nil, l.Value, 0)
	if to.IsInteger() {
		if x, err := strconv.ParseInt(string(text), 10, to.Bits()); err == nil {
			return typed.Int(to, x)
		}
	}
	if to.IsFloating() {
		if x, ok := textform.ParseFloat(text, to.Bits()); ok {
			return &plan.Literal{Value: vector.OfFloats(to, x)}
		}
	}
	return e
}

// between is NULL if its low bound is, as in Hive, even where the other rules x out. If onlyTruth is
// set, FALSE will do for NULL.
func (b *binder) between(x, low, high plan.Expr, onlyTruth bool) (plan.Expr, error) {
	above, err := b.compare(">=", x, low)
	if err != nil {
		return nil, err
	}
	below, err := b.compare("<=", x, high)
	if err != nil {
		return nil, err
	}
	if onlyTruth {
		return typed.And(above, below), nil
	}
	return typed.If(b.Must("isnull", low), typed.Null(types.Boolean), typed.And(above, below)), nil
}

// in tests x against a list. Like Hive's IN, and unlike =, it compares a number with a string as strings.
func (b *binder) in(x plan.Expr, list []plan.Expr) (plan.Expr, error) {
	all, err := b.Unify("the operands of IN", types.Common, append([]plan.Expr{x}, list...)...)
	if err != nil {
		return nil, err
	}
	x = all[0]
	constants, terms := vector.New(x.DataType()), []plan.Expr(nil)
	for _, e := range all[1:] {
		if l, ok := e.(*plan.Literal); ok && len(list) > 1 {
			constants.Append(l.Value, 0, 1)
			continue
		}
		equal, err := b.Call("=", x, e)
		if err != nil {
			return nil, err
		}
		terms = append(terms, equal)
	}
	if constants.Len > 0 {
		terms = append(terms, typed.Fold(&plan.In{Arg: x, Values: constants}))
	}
	return typed.Or(terms...), nil
}

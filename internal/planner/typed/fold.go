package typed

import (
	"slices"

	"hivelite/internal/expr"
	"hivelite/internal/plan"
)

// Fold simplifies e, whose operands are already folded. A constant that fails is left as it is,
// since no row may reach it.
func Fold(e plan.Expr) plan.Expr {
	switch e := e.(type) {
	case *plan.Logic:
		return logic(e.Or, e.Args)
	case *plan.Case:
		return foldCase(e)
	case *plan.Coalesce:
		return foldCoalesce(e)
	case *plan.Call:
		if e.Impl.Volatile {
			return e
		}
		if !e.Impl.SeesNulls && slices.ContainsFunc(e.Args, IsNull) {
			return Null(e.DataType())
		}
	case plan.Column, *plan.Literal:
		return e
	}
	for _, operand := range plan.Operands(e) {
		if _, ok := operand.(*plan.Literal); !ok {
			return e
		}
	}
	value, err := expr.Constant(e)
	if err != nil {
		return e
	}
	return &plan.Literal{Value: value}
}

// IsNull reports whether e is the constant NULL.
func IsNull(e plan.Expr) bool {
	l, ok := e.(*plan.Literal)
	return ok && l.Value.IsNull(0)
}

// Is reports whether the boolean e is the constant x.
func Is(e plan.Expr, x bool) bool {
	l, ok := e.(*plan.Literal)
	return ok && !l.Value.IsNull(0) && l.Value.Bools[0] == x
}

// NeverTrue reports whether the boolean e is the constant FALSE or NULL.
func NeverTrue(e plan.Expr) bool { return IsNull(e) || Is(e, false) }

// And returns the conjunction of booleans, which is TRUE if there are none.
func And(args ...plan.Expr) plan.Expr { return logic(false, args) }

// Or returns the disjunction of booleans, which is FALSE if there are none.
func Or(args ...plan.Expr) plan.Expr { return logic(true, args) }

func logic(or bool, args []plan.Expr) plan.Expr {
	var flat []plan.Expr
	for _, arg := range args {
		if Is(arg, or) {
			return arg
		}
		if !Is(arg, !or) {
			flat = append(flat, terms(arg, or)...)
		}
	}
	switch {
	case len(flat) == 0:
		return Bool(!or)
	case len(flat) == 1 || !slices.ContainsFunc(flat, func(e plan.Expr) bool { return !IsNull(e) }):
		return flat[0]
	default:
		return &plan.Logic{Or: or, Args: flat}
	}
}

// Conjuncts returns the terms that must all be true for e to be. nil and TRUE have none.
func Conjuncts(e plan.Expr) []plan.Expr { return terms(e, false) }

// Disjuncts returns the terms of which one must be true for e to be.
func Disjuncts(e plan.Expr) []plan.Expr { return terms(e, true) }

func terms(e plan.Expr, or bool) []plan.Expr {
	if l, ok := e.(*plan.Logic); ok && l.Or == or {
		return slices.Clone(l.Args)
	}
	if e == nil || Is(e, !or) {
		return nil
	}
	return []plan.Expr{e}
}

// If returns then where condition is true, and otherwise another value of the same type.
func If(condition, then, otherwise plan.Expr) plan.Expr {
	return foldCase(&plan.Case{Whens: []plan.Expr{condition}, Thens: []plan.Expr{then}, Else: otherwise})
}

func foldCase(e *plan.Case) plan.Expr {
	folded := &plan.Case{Else: e.Else}
	for i, when := range e.Whens {
		if Is(when, true) {
			folded.Else = e.Thens[i]
			break
		}
		if !NeverTrue(when) {
			folded.Whens, folded.Thens = append(folded.Whens, when), append(folded.Thens, e.Thens[i])
		}
	}
	if len(folded.Whens) == 0 {
		return folded.Else
	}
	return folded
}

func foldCoalesce(e *plan.Coalesce) plan.Expr {
	args := slices.DeleteFunc(slices.Clone(e.Args), IsNull)
	if len(args) == 0 {
		return e.Args[0]
	}
	if _, constant := args[0].(*plan.Literal); constant || len(args) == 1 {
		return args[0]
	}
	return &plan.Coalesce{Args: args}
}

// Substitution says which expression stands for each of some columns.
type Substitution map[plan.ColumnID]plan.Expr

// Substituting returns the substitution of to[i] for from[i].
func Substituting(from []plan.Column, to []plan.Expr) Substitution {
	s := make(Substitution, len(from))
	for i, c := range from {
		s[c.ID] = to[i]
	}
	return s
}

// Apply returns e with the columns replaced, and folded again.
func (s Substitution) Apply(e plan.Expr) plan.Expr {
	return plan.Rewrite(e, func(e plan.Expr) plan.Expr {
		if c, ok := e.(plan.Column); ok {
			return s[c.ID]
		}
		return nil
	}, Fold)
}

// ApplyEach applies s to each of exprs.
func (s Substitution) ApplyEach(exprs []plan.Expr) []plan.Expr {
	applied := make([]plan.Expr, len(exprs))
	for i, e := range exprs {
		applied[i] = s.Apply(e)
	}
	return applied
}

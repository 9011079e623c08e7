package typed

import (
	"slices"

	"hivelite/internal/plan"
)

// Distinct returns exprs without those that repeat an earlier one.
func (b *Builder) Distinct(exprs []plan.Expr) []plan.Expr {
	if len(exprs) < 2 {
		return exprs
	}
	seen := make(map[int]bool, len(exprs))
	return slices.DeleteFunc(slices.Clone(exprs), func(e plan.Expr) bool {
		number := b.Numbers.Of(e)
		repeated := seen[number]
		seen[number] = true
		return repeated
	})
}

// Factor returns the conjuncts of a condition, after taking out of each OR what all its terms share:
// (a AND b) OR (a AND c) gives a, and b OR c.
func (b *Builder) Factor(condition plan.Expr) []plan.Expr {
	var conjuncts []plan.Expr
	for _, conjunct := range Conjuncts(condition) {
		terms := Disjuncts(conjunct)
		if len(terms) < 2 {
			conjuncts = append(conjuncts, conjunct)
			continue
		}
		uses := map[int]int{}
		for _, term := range terms {
			for _, part := range b.Distinct(Conjuncts(term)) {
				uses[b.Numbers.Of(part)]++
			}
		}
		var shared []plan.Expr
		for i, term := range terms {
			var rest []plan.Expr
			shared, rest = Sift(Conjuncts(term), func(e plan.Expr) bool { return uses[b.Numbers.Of(e)] == len(terms) })
			terms[i] = And(rest...)
		}
		conjuncts = append(append(conjuncts, shared...), Conjuncts(Or(terms...))...)
	}
	return conjuncts
}

// Implied returns a condition on the given columns alone that is true wherever condition is.
func Implied(condition plan.Expr, columns plan.ColumnSet) plan.Expr {
	l, ok := condition.(*plan.Logic)
	if !ok {
		if columns.Covers(condition) && !plan.IsVolatile(condition) {
			return condition
		}
		return Bool(true)
	}
	args := make([]plan.Expr, len(l.Args))
	for i, arg := range l.Args {
		args[i] = Implied(arg, columns)
	}
	return logic(l.Or, args)
}

// Equality returns the two sides of e if it is = or <=>, and one side passes the test a while the
// other passes b.
func Equality(e plan.Expr, a, b func(plan.Expr) bool) (first, second plan.Expr, nullSafe, ok bool) {
	call, isCall := e.(*plan.Call)
	if !isCall || call.Name != "=" && call.Name != "<=>" || plan.IsVolatile(e) {
		return nil, nil, false, false
	}
	for i, first := range call.Args {
		if second := call.Args[1-i]; a(first) && b(second) {
			return first, second, call.Name == "<=>", true
		}
	}
	return nil, nil, false, false
}

// Within returns the test for an expression that names some of columns and no others.
func Within(columns plan.ColumnSet) func(plan.Expr) bool {
	return func(e plan.Expr) bool { return columns.Covers(e) && columns.Touches(e) }
}

// Sift returns those of exprs that pass a test, and the rest.
func Sift(exprs []plan.Expr, test func(plan.Expr) bool) (passed, rest []plan.Expr) {
	for _, e := range exprs {
		if test(e) {
			passed = append(passed, e)
		} else {
			rest = append(rest, e)
		}
	}
	return passed, rest
}

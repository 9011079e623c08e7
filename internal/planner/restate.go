package planner

import (
	"slices"

	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

// inTermsOf returns a function that replaces each of exprs, wherever it occurs, by the column at its
// position. Literals are replaced only if that is asked for.
func (b *binder) inTermsOf(exprs []plan.Expr, columns []plan.Column, literals bool) func(plan.Expr) plan.Expr {
	byNumber := make(map[int]plan.Expr, len(exprs))
	for i, e := range exprs {
		if _, isLiteral := e.(*plan.Literal); literals || !isLiteral {
			byNumber[b.Numbers.Of(e)] = columns[i]
		}
	}
	var restate func(plan.Expr) plan.Expr
	replace := func(e plan.Expr) plan.Expr {
		if column, ok := byNumber[b.Numbers.Of(e)]; ok {
			return column
		}
		for i, part := range exprs {
			if shorter := b.replaceTerms(e, part, columns[i]); shorter != nil {
				return restate(shorter)
			}
		}
		return nil
	}
	restate = func(e plan.Expr) plan.Expr { return plan.Rewrite(e, replace, typed.Fold) }
	return restate
}

// replaceTerms finds a AND b in a AND b AND c, which is one node, and puts column in its place. It
// returns nil if part is not such a run of the terms of e.
func (b *binder) replaceTerms(e, part plan.Expr, column plan.Column) plan.Expr {
	whole, _ := e.(*plan.Logic)
	run, _ := part.(*plan.Logic)
	if whole == nil || run == nil || whole.Or != run.Or {
		return nil
	}
	for from, to := 0, len(run.Args); to <= len(whole.Args); from, to = from+1, to+1 {
		if slices.EqualFunc(whole.Args[from:to], run.Args, b.Numbers.Same) {
			return &plan.Logic{Or: whole.Or, Args: slices.Replace(slices.Clone(whole.Args), from, to, plan.Expr(column))}
		}
	}
	return nil
}

package optimize

import (
	"slices"

	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

// pushIntoJoin is push for a join. above are the conditions on the join's result.
func (p pusher) pushIntoJoin(j *plan.Join, above []plan.Expr) plan.Node {
	left, right := plan.SetOf(j.Left.Columns()...), plan.SetOf(j.Right.Columns()...)
	if j.Kind == plan.MarkJoin {
		if n := p.asSemiJoin(j, above); n != nil {
			return n
		}
	}
	j.Kind = tightened(j.Kind, rejectsNulls(above, j.Left.Columns()), rejectsNulls(above, j.Right.Columns()))
	volatile, on := typed.Sift(p.Factor(j.Condition), plan.IsVolatile)
	if j.Kind == plan.InnerJoin {
		on, above = append(on, above...), nil
	}

	// A side whose rows come out as they are can be filtered by the conditions above. A side whose
	// rows matter only where they match can be filtered by the join's own.
	var toLeft, toRight []plan.Expr
	if j.Kind != plan.RightJoin && j.Kind != plan.FullJoin {
		toLeft, above = p.sideOf(above, left)
	}
	if j.Kind == plan.RightJoin {
		toRight, above = p.sideOf(above, right)
	}
	on = append(on, p.carried(slices.Concat(on, toLeft, toRight), on, left, right)...)
	var own []plan.Expr
	if j.Kind == plan.InnerJoin || j.Kind == plan.RightJoin || j.Kind == plan.SemiJoin {
		own, on = p.sideOf(on, left)
		toLeft = append(toLeft, own...)
	}
	if j.Kind != plan.RightJoin && j.Kind != plan.FullJoin {
		own, on = p.sideOf(on, right)
		toRight = append(toRight, own...)
	}

	j.Left, j.Right = p.push(j.Left, toLeft), p.push(j.Right, toRight)
	typed.SetConditions(j, append(p.Distinct(on), volatile...))
	typed.KeepAll(j)
	return typed.Filter(j, above...)
}

// asSemiJoin returns a mark join whose mark must be true, or false, as a semi or an anti join. It
// returns nil if the conditions ask no such thing.
func (p pusher) asSemiJoin(j *plan.Join, above []plan.Expr) plan.Node {
	for _, condition := range above {
		var mark bool
		switch {
		case p.Numbers.Same(condition, j.Mark):
			j.Kind, mark = plan.SemiJoin, true
		case !j.NullAware && p.Numbers.Same(condition, p.Must("not", j.Mark)):
			j.Kind = plan.AntiJoin
		default:
			continue
		}
		conditions := typed.Conjuncts(j.Condition)
		for _, key := range j.Keys {
			conditions = append(conditions, p.Must("=", key.Left, key.Right))
		}
		kept := j.Left.Columns()
		semi := typed.Join(j.Kind, j.Left, j.Right, conditions...)
		return p.push(&plan.Project{Input: semi, Exprs: append(plan.Exprs(kept), typed.Bool(mark)), Out: j.Out}, above)
	}
	return nil
}

// tightened returns the kind of join that is left when the rows that an outer join pads with NULLs,
// on the left or on the right, are filtered out.
func tightened(kind plan.JoinKind, needsLeft, needsRight bool) plan.JoinKind {
	if kind != plan.LeftJoin && kind != plan.RightJoin && kind != plan.FullJoin {
		return kind
	}
	padsLeft, padsRight := kind != plan.LeftJoin && !needsLeft, kind != plan.RightJoin && !needsRight
	switch {
	case padsLeft && padsRight:
		return plan.FullJoin
	case padsLeft:
		return plan.RightJoin
	case padsRight:
		return plan.LeftJoin
	default:
		return plan.InnerJoin
	}
}

// rejectsNulls reports whether some condition cannot be true when all of columns are NULL.
func rejectsNulls(conditions []plan.Expr, columns []plan.Column) bool {
	nulls := typed.Substitution{}
	for _, c := range plan.SetOf(plan.ColumnsOf(conditions...)...).Among(columns) {
		nulls[c.ID] = typed.Null(c.Type)
	}
	var never func(plan.Expr) bool
	never = func(e plan.Expr) bool {
		l, ok := e.(*plan.Logic)
		if ok && l.Or {
			return !slices.ContainsFunc(l.Args, func(e plan.Expr) bool { return !never(e) })
		}
		return typed.NeverTrue(e) || ok && slices.ContainsFunc(l.Args, never)
	}
	return len(nulls) > 0 && slices.ContainsFunc(nulls.ApplyEach(conditions), never)
}

// sideOf splits off the conditions that name only the columns of side. To them it adds what each
// OR among the rest implies of that side alone.
func (p pusher) sideOf(conditions []plan.Expr, side plan.ColumnSet) (own, rest []plan.Expr) {
	own, rest = typed.Sift(conditions, side.Covers)
	for _, condition := range rest {
		if implied := typed.Implied(condition, side); !typed.Is(implied, true) {
			own = append(own, implied)
		}
	}
	return own, rest
}

// carried returns what facts about one column say of the columns that the join makes equal to it.
func (p pusher) carried(facts, on []plan.Expr, left, right plan.ColumnSet) []plan.Expr {
	var more []plan.Expr
	for _, condition := range on {
		a, b, _, ok := typed.Equality(condition, typed.Within(left), typed.Within(right))
		// Equal floating-point values can still be told apart, as 0 and -0.
		if !ok || !a.DataType().Equal(b.DataType()) || holdsFloats(a.DataType()) {
			continue
		}
		for _, pair := range [2][2]plan.Expr{{a, b}, {b, a}} {
			from, isColumn := pair[0].(plan.Column)
			if !isColumn {
				continue
			}
			about, _ := typed.Sift(facts, typed.Within(plan.SetOf(from)))
			more = append(more, typed.Substitution{from.ID: pair[1]}.ApplyEach(about)...)
		}
	}
	return more
}

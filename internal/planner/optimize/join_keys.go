package optimize

import (
	"hivelite/internal/diag"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

// findJoinKeys turns each equality between the two sides of a join into a key of its hash table.
func (o *Optimizer) findJoinKeys() (err error) {
	if o.Off {
		o.rewrite(joinedOnFilter)
	}
	o.rewrite(func(n plan.Node) plan.Node {
		j, ok := n.(*plan.Join)
		if !ok {
			return n
		}
		o.takeKeys(j)
		if o.RefuseCrossJoins && len(j.Keys) == 0 && !typed.IsOneRow(j.Left) && !typed.IsOneRow(j.Right) {
			err = diag.Errorf(diag.Semantic, "Cartesian products are disabled for safety reasons").
				WithHint("join on an equality, or set hive.strict.checks.cartesian.product=false and hive.mapred.mode=nonstrict")
		}
		return j
	})
	return err
}

// joinedOnFilter gives an inner join the condition above it, which is how its ON is bound. Where no rule has
// pushed that down, the join would otherwise pair every row with every other.
func joinedOnFilter(n plan.Node) plan.Node {
	if filter, ok := n.(*plan.Filter); ok {
		if j, ok := filter.Input.(*plan.Join); ok && j.Kind == plan.InnerJoin {
			typed.SetConditions(j, append(typed.Conjuncts(j.Condition), typed.Conjuncts(filter.Condition)...))
			return j
		}
	}
	return n
}

func (o *Optimizer) takeKeys(j *plan.Join) {
	inLeft, inRight := typed.Within(plan.SetOf(j.Left.Columns()...)), typed.Within(plan.SetOf(j.Right.Columns()...))
	left, right := o.Build.Extend(), o.Build.Extend()
	var rest []plan.Expr
	for _, condition := range typed.Conjuncts(j.Condition) {
		if l, r, nullSafe, ok := typed.Equality(condition, inLeft, inRight); ok {
			if pair, err := o.Build.Unify("the keys", types.CommonForComparison, l, r); err == nil {
				j.Keys = append(j.Keys, plan.JoinKey{Left: left.Column(pair[0]), Right: right.Column(pair[1]), NullSafe: nullSafe})
				continue
			}
		}
		rest = append(rest, condition)
	}
	j.Left, j.Right = left.Over(j.Left), right.Over(j.Right)
	typed.SetConditions(j, rest)
}

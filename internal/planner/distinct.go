package planner

import (
	"slices"

	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

// splitDistinct puts below n an aggregate that drops the repeated arguments of the calls at the
// given positions. The other calls compute partial results there, which n merges.
func (b *binder) splitDistinct(n *plan.Aggregate, distinct []int) {
	inner := &plan.Aggregate{Input: n.Input, Keys: slices.Clone(n.Keys)}
	var lists [][]plan.Column
	listOf := map[int]int{}
	for _, i := range distinct {
		used := plan.Uses(&plan.Aggregate{Calls: n.Calls[i : i+1]})
		at := slices.IndexFunc(lists, func(list []plan.Column) bool {
			return slices.EqualFunc(list, used, func(a, b plan.Column) bool { return a.ID == b.ID })
		})
		if at < 0 {
			at, lists = len(lists), append(lists, used)
		}
		listOf[i] = at
	}
	var copies []argumentCopy
	if len(lists) > 1 {
		copies = b.copyForEach(inner, lists)
	} else {
		inner.Keys = plan.ColumnsOf(plan.Exprs(slices.Concat(inner.Keys, lists[0]))...)
	}
	x := b.Extend()
	for i := range n.Calls {
		call := &n.Calls[i]
		if list, ok := listOf[i]; ok {
			if copies != nil {
				copies[list].redirect(call, x)
			}
			continue
		}
		partial := b.SplitPhases(call)
		if copies != nil {
			inner.Input = copies[0].restrict(b, inner.Input, &partial)
		}
		inner.Calls = append(inner.Calls, partial)
	}
	n.Input = x.Over(inner)
}

// argumentCopy is one of the copies of each row that are made where DISTINCT has several lists of
// arguments. It holds one list, and NULL for the others.
type argumentCopy struct {
	columns []plan.Column
	here    plan.Column // true in the rows of this copy
}

func (b *binder) copyForEach(inner *plan.Aggregate, lists [][]plan.Column) []argumentCopy {
	passed := inner.Input.Columns()
	expand := &plan.Expand{Input: inner.Input, Out: slices.Clone(passed), Sets: make([][]plan.Expr, len(lists))}
	for s := range expand.Sets {
		expand.Sets[s] = plan.Exprs(passed)
	}
	copies := make([]argumentCopy, len(lists))
	for l, list := range lists {
		copies[l] = argumentCopy{columns: b.Renew(list), here: b.NewColumn("copy", types.Boolean)}
		added := append(slices.Clone(copies[l].columns), copies[l].here)
		expand.Out, inner.Keys = append(expand.Out, added...), append(inner.Keys, added...)
		for s, set := range expand.Sets {
			for _, c := range list {
				if s == l {
					set = append(set, c)
				} else {
					set = append(set, typed.Null(c.Type))
				}
			}
			expand.Sets[s] = append(set, typed.Bool(s == l))
		}
	}
	inner.Input = expand
	return copies
}

// redirect makes a distinct call read this copy's rows.
func (c argumentCopy) redirect(call *plan.AggregateCall, x *typed.Extension) {
	only := c.here
	if call.Only != nil {
		only = x.Column(typed.And(c.here, c.columns[len(call.Args)]))
	}
	call.Args, call.Only = c.columns[:len(call.Args)], &only
}

// restrict makes a call that is not distinct count this copy's rows alone, and returns its input.
func (c argumentCopy) restrict(b *binder, input plan.Node, call *plan.AggregateCall) plan.Node {
	x, only := b.Extend(), c.here
	if call.Only != nil {
		only = x.Column(typed.And(c.here, *call.Only))
	}
	call.Only = &only
	return x.Over(input)
}

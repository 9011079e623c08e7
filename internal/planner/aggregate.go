package planner

import (
	"slices"

	"hivelite/internal/function"
	"hivelite/internal/hiveql"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

// aggregateCall is a bound call of an aggregate function.
type aggregateCall struct {
	name     string
	impl     *kernel.Aggregate
	args     []plan.Expr
	distinct bool
	only     plan.Expr // the condition of FILTER, or TRUE
	out      plan.Column
}

func (c clause) aggregateCall(e *hiveql.Call, d *function.Declaration) (plan.Expr, error) {
	g := c.grouping
	// In the WHERE of a subquery, an aggregate is one of the query around it.
	if outer := c.ctx.outer; g == nil && c.place == "WHERE" && outer != nil && outer.grouping != nil {
		c.outerReferences++
		return outer.aggregateCall(e, d)
	}
	if g == nil {
		return nil, refuse(e, codeAggregatePlace, "Not yet supported place for UDAF '%s': an aggregate is not allowed in %s", e.Name, c.place)
	}
	call, err := c.beforeGrouping("the argument of an aggregate").bindAggregate(e, d)
	if err != nil {
		return nil, err
	}
	for _, other := range g.calls {
		if other.name == call.name && other.distinct == call.distinct && c.Numbers.Same(other.only, call.only) &&
			slices.EqualFunc(other.args, call.args, c.Numbers.Same) && other.out.Type.Equal(call.out.Type) {
			return other.out, nil
		}
	}
	g.calls = append(g.calls, call)
	return call.out, nil
}

// bindAggregate binds a call for an aggregate or for a window.
func (c clause) bindAggregate(e *hiveql.Call, d *function.Declaration) (call aggregateCall, err error) {
	list := e.Args
	if len(list) == 1 && e.Name == "count" && !e.Distinct {
		if _, ok := list[0].(*hiveql.Star); ok {
			list = nil
		}
	}
	if e.WithinGroup != nil {
		if len(e.WithinGroup) != 1 || e.WithinGroup[0].Descending || e.Name != "percentile_cont" && e.Name != "percentile_disc" {
			return call, unsupported(e, "WITHIN GROUP is supported for percentile_cont and percentile_disc, with one ascending key")
		}
		list = append([]hiveql.Expr{e.WithinGroup[0].Expr}, list...)
	}
	args, err := c.arguments(e, d, list)
	if err != nil {
		return call, err
	}
	impl, err := d.Aggregate(c.Site(e.Name, args))
	if err != nil {
		return call, err
	}
	// Neither extreme changes when repeats are dropped.
	distinct := e.Distinct && len(args) > 0 && e.Name != "min" && e.Name != "max"
	call = aggregateCall{name: e.Name, impl: &impl, distinct: distinct, out: c.NewColumn(e.Name, impl.Result)}
	if call.args, err = c.CastEach(args, impl.Params); err != nil {
		return call, err
	}
	c.place = "FILTER"
	call.only, err = c.condition(e.Filter)
	return call, err
}

// aggregate lays out the operators that group the rows of input.
func (sel *selection) aggregate(input plan.Node) plan.Node {
	g := sel.grouping
	for _, s := range g.subqueries {
		input = sel.attach(input, s)
	}
	n := &plan.Aggregate{Keys: g.columns, Order: plan.KeyOrder}
	var distinct []int
	for i, call := range g.calls {
		bound := plan.AggregateCall{Name: call.name, Impl: call.impl, Args: g.inputs.Columns(call.args), Out: call.out}
		if !typed.Is(call.only, true) {
			only := g.inputs.Column(call.only)
			bound.Only = &only
		}
		if n.Calls = append(n.Calls, bound); call.distinct {
			distinct = append(distinct, i)
		}
	}
	n.Input = g.inputs.Over(input)
	if g.sets != nil {
		sel.expandSets(n)
	}
	if distinct != nil {
		sel.splitDistinct(n, distinct)
	}
	return n
}

// expandSets feeds n a copy of each row for each grouping set, with NULL for the keys that it leaves out.
func (sel *selection) expandSets(n *plan.Aggregate) {
	g := sel.grouping
	passed, keys := n.Input.Columns(), g.inputs.Columns(g.keys)
	// A set that is listed twice gives its groups twice.
	copyNumber := sel.NewColumn("copy", types.Int)
	expand := &plan.Expand{Input: n.Input, Out: slices.Concat(passed, g.columns, []plan.Column{g.id, copyNumber})}
	seen := map[int64]int64{}
	for _, leftOut := range g.sets {
		set := plan.Exprs(passed)
		for k, key := range keys {
			if leftOut>>(len(keys)-1-k)&1 == 0 {
				set = append(set, key)
			} else {
				set = append(set, typed.Null(key.Type))
			}
		}
		expand.Sets = append(expand.Sets, append(set, typed.Int(g.id.Type, leftOut), typed.Int(types.Int, seen[leftOut])))
		seen[leftOut]++
	}
	n.Input, n.Keys = expand, append(slices.Clone(n.Keys), g.id)
	if len(seen) < len(g.sets) {
		n.Keys = append(n.Keys, copyNumber)
	}
}

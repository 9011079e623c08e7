package exec

import (
	"context"
	"slices"

	"hivelite/internal/exec/group"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/exec/sorter"
	"hivelite/internal/flow"
	"hivelite/internal/plan"
	"hivelite/internal/vector"
)

// mostSetsApart is the most sets that get an aggregate each. More would leave each too little memory.
const mostSetsApart = 16

// keyConstants returns, for each set of an aggregate's Expand, the constant that each key has there, or nil.
func keyConstants(n *plan.Aggregate, expand *plan.Expand) [][]*plan.Literal {
	constants := make([][]*plan.Literal, len(expand.Sets))
	for s, set := range expand.Sets {
		for _, at := range pipe.Positions(expand.Out, n.Keys) {
			literal, _ := set[at].(*plan.Literal)
			constants[s] = append(constants[s], literal)
		}
	}
	return constants
}

// hasSetsApart reports whether n reads an Expand of which no two sets can reach one group.
func hasSetsApart(n *plan.Aggregate) bool {
	expand, ok := n.Input.(*plan.Expand)
	if !ok || len(expand.Sets) > mostSetsApart || len(n.Keys) == 0 {
		return false
	}
	mayBeEqual := func(a, b *plan.Literal) bool {
		return a == nil || b == nil || vector.Compare(a.Value, 0, b.Value, 0) == 0
	}
	constants := keyConstants(n, expand)
	for s, one := range constants {
		if slices.ContainsFunc(constants[:s], func(other []*plan.Literal) bool { return slices.EqualFunc(one, other, mayBeEqual) }) {
			return false
		}
	}
	return true
}

// feedSets aggregates each set on its own, by only the keys that vary in it, from one run of the input. That
// is how grouping sets and several DISTINCTs avoid a table whose keys are mostly NULL.
func (r *run) feedSets(ctx context.Context, env pipe.Env, n *plan.Aggregate, sink flow.Sink, when urgency) error {
	expand := n.Input.(*plan.Expand)
	if n.Order == plan.KeyOrder {
		sink = &fewSorted{Buffer: env.NewBuffer(plan.Types(n.Columns())), env: env, node: n, next: sink}
	}
	all, chain, expandEnv := &setsSink{next: sink}, pipe.NewChain(sink), r.envOf(expand)
	for s, constants := range keyConstants(n, expand) {
		one := &plan.Aggregate{Input: expand, Calls: n.Calls, Order: min(n.Order, plan.RepeatableOrder)}
		results := plan.Exprs(n.Columns())
		for k, constant := range constants {
			// With no key left, no rows would still make a group.
			if constant == nil || len(one.Keys) == 0 && k == len(constants)-1 {
				one.Keys = append(one.Keys, n.Keys[k])
			} else {
				results[k] = constant
			}
		}
		grouped := group.New(env.Among(len(expand.Sets)), one, project(one.Columns(), [][]plan.Expr{results}, chain.Link()))
		all.tee = append(all.tee, project(expand.Input.Columns(), expand.Sets[s:s+1], producedBy(expandEnv, consumedBy(env, grouped))))
	}
	return r.feed(ctx, expand.Input, consumedBy(expandEnv, all), when)
}

type setsSink struct {
	tee
	next flow.Sink
}

func (s *setsSink) Finish(ctx context.Context) error { return finish(ctx, s.next, s.tee.Finish(ctx)) }

// fewSorted puts the groups of all sets in the order of their keys, unless they are too many for that.
type fewSorted struct {
	*pipe.Buffer
	env  pipe.Env
	node *plan.Aggregate
	next flow.Sink
}

func (s *fewSorted) Finish(ctx context.Context) error {
	if err := s.Buffer.Finish(ctx); err != nil {
		return err
	}
	next := s.next
	if s.Rows() <= plan.MaxSortedGroups {
		next = sorter.New(s.env, sorter.ByFirst(len(s.node.Keys), plan.Types(s.node.Columns())), next)
	}
	err := s.env.Pump(ctx, s.Source(), next)
	s.Close()
	return finish(ctx, next, err)
}

package optimize

import (
	"slices"

	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

// orderJoins rebuilds each run of inner joins so that its results stay small, and makes the smaller
// side of every join the one that is held in memory.
func (o *Optimizer) orderJoins() error {
	for _, root := range o.roots() {
		*root = o.order(*root)
	}
	return nil
}

func (o *Optimizer) order(n plan.Node) plan.Node {
	if j, ok := n.(*plan.Join); ok && (isFreeInnerJoin(j) || isSieve(j)) {
		g := joinGraph{Optimizer: o}
		g.gather(j)
		return g.solve()
	}
	for _, input := range n.Inputs() {
		*input = o.order(*input)
	}
	typed.KeepAll(n)
	if j, ok := n.(*plan.Join); ok {
		o.chooseBuildSide(j)
	}
	return n
}

func isFreeInnerJoin(j *plan.Join) bool {
	return j.Kind == plan.InnerJoin && !plan.IsVolatile(j.Condition)
}

// isSieve reports whether j only drops rows of its left side, and so can be done at any point.
func isSieve(j *plan.Join) bool {
	return (j.Kind == plan.SemiJoin || j.Kind == plan.AntiJoin) && !plan.IsVolatile(j.Condition)
}

// swapMargin is how much larger the right side must seem before the sides are swapped. Tables of
// like size then stay as they were written, and rows come in the order of the first.
const swapMargin = 1.2

func (o *Optimizer) chooseBuildSide(j *plan.Join) {
	mirror, ok := map[plan.JoinKind]plan.JoinKind{
		plan.InnerJoin: plan.InnerJoin, plan.FullJoin: plan.FullJoin, plan.LeftJoin: plan.RightJoin,
		plan.RightJoin: plan.LeftJoin, plan.SemiJoin: plan.RightSemiJoin, plan.AntiJoin: plan.RightAntiJoin,
	}[j.Kind]
	right := o.estimate(j.Right).rows
	// Swapping any other join costs it the order of its left rows, which is not worth it for few.
	if ok && right > swapMargin*o.estimate(j.Left).rows && (j.Kind == plan.InnerJoin || o.hasRows(j.Right, plan.MaxSortedGroups+1)) {
		j.Kind, j.Left, j.Right = mirror, j.Right, j.Left
		typed.KeepAll(j)
	}
}

// joinGraph is the inputs and conditions of a run of inner joins.
type joinGraph struct {
	*Optimizer
	inputs     []*joined
	conditions []plan.Expr
	sieves     []*plan.Join // semi and anti joins whose left side is still to be chosen
	equal      equalities
}

// joined is some of a graph's inputs, joined.
type joined struct {
	node    plan.Node
	columns plan.ColumnSet
	// largest is the most distinct values that any of its columns can have.
	largest float64
}

func (g *joinGraph) gather(n plan.Node) {
	j, _ := n.(*plan.Join)
	switch {
	case j != nil && isFreeInnerJoin(j):
		g.gather(j.Left)
		g.gather(j.Right)
		g.conditions = append(g.conditions, typed.Conjuncts(j.Condition)...)
	case j != nil && isSieve(j):
		g.gather(j.Left)
		j.Right = g.order(j.Right)
		g.sieves = append(g.sieves, j)
	default:
		g.inputs = append(g.inputs, g.wrap(g.order(n)))
	}
}

func (g *joinGraph) wrap(n plan.Node) *joined {
	j := &joined{node: n, columns: plan.SetOf(n.Columns()...), largest: g.estimate(n).rows}
	for _, size := range g.estimate(n).domain {
		j.largest = max(j.largest, size)
	}
	return j
}

// solve joins, again and again, the two inputs that give the fewest rows.
func (g *joinGraph) solve() plan.Node {
	g.conditions = g.equal.take(g.conditions, g.inputs, g.estimate)
	for i, input := range g.inputs {
		g.inputs[i] = g.sift(input, len(g.inputs) == 1)
	}
	for len(g.inputs) > 1 {
		var best pairing
		for b := range g.inputs {
			for a := range b {
				if p := g.pair(a, b); b == 1 || p.betterThan(best) {
					best = p
				}
			}
		}
		g.inputs[best.a] = g.sift(g.join(best), len(g.inputs) == 2)
		g.inputs = slices.Delete(g.inputs, best.b, best.b+1)
	}
	return typed.Filter(g.inputs[0].node, g.conditions...)
}

// pairing is a candidate for the next join.
type pairing struct {
	a, b   int
	rows   float64
	linked bool // by some condition
}

func (p pairing) betterThan(q pairing) bool {
	if p.linked != q.linked {
		return p.linked
	}
	return p.rows < q.rows
}

func (g *joinGraph) pair(a, b int) pairing {
	x, y := g.inputs[a], g.inputs[b]
	p := pairing{a: a, b: b, rows: g.estimate(x.node).rows * g.estimate(y.node).rows}
	widest, all := 1.0, 1.0
	for _, link := range g.equal.between(x, y) {
		widest, all, p.linked = max(widest, link.domain), all*link.domain, true
	}
	// Several keys are seldom independent: together they tell no more rows apart than a table has.
	p.rows /= max(widest, min(all, x.largest, y.largest))
	for _, condition := range g.conditions {
		if spans(condition, x, y) {
			p.rows *= selectivity(condition)
			p.linked = p.linked || typed.IsOneRow(x.node) || typed.IsOneRow(y.node)
		}
	}
	return p
}

// spans reports whether x and y together, but neither alone, have all that a condition names.
func spans(condition plan.Expr, x, y *joined) bool {
	var inX, inY bool
	for _, c := range plan.ColumnsOf(condition) {
		if !x.columns[c.ID] && !y.columns[c.ID] {
			return false
		}
		inX, inY = inX || x.columns[c.ID], inY || y.columns[c.ID]
	}
	return inX && inY
}

func (g *joinGraph) join(p pairing) *joined {
	x, y := g.inputs[p.a], g.inputs[p.b]
	var on []plan.Expr
	on, g.conditions = typed.Sift(g.conditions, func(e plan.Expr) bool { return spans(e, x, y) })
	on = append(on, g.equal.conditions(g.Build, x, y)...)
	j := typed.Join(plan.InnerJoin, x.node, y.node, on...)
	g.chooseBuildSide(j)
	e := merged(g.estimate(x.node), g.estimate(y.node))
	e.rows = max(p.rows, 1)
	g.estimates[j] = e
	return g.wrap(j)
}

// sift applies to x the sieves that need no other input and look selective, or at the end all of them.
func (g *joinGraph) sift(x *joined, last bool) *joined {
	g.sieves = slices.DeleteFunc(g.sieves, func(sieve *plan.Join) bool {
		both := plan.SetOf(sieve.Right.Columns()...)
		both.Add(x.node.Columns()...)
		selective := sieve.Kind == plan.SemiJoin && 2*g.estimate(sieve.Right).rows < g.estimate(x.node).rows
		if !last && (!selective || !both.Covers(sieve.Condition)) {
			return false
		}
		j := typed.Join(sieve.Kind, x.node, sieve.Right, typed.Conjuncts(sieve.Condition)...)
		g.chooseBuildSide(j)
		x = g.wrap(j)
		return true
	})
	return x
}

package optimize

import (
	"slices"

	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

// equalities are the classes of expressions that a run of inner joins makes equal. From a = b and
// b = c it follows that the inputs of a and c can be joined first.
type equalities []*equalClass

// equalClass has at most one member from each input, and all compare alike.
type equalClass struct {
	members []member
	// domain is the fewest distinct values that a member can have. The others are taken to refer to it.
	domain float64
}

type member struct {
	expr   plan.Expr
	column plan.ColumnID // any that it names
	input  *joined
}

// link is an equality that a class gives between two sides.
type link struct {
	left, right plan.Expr
	domain      float64
}

// take moves the equalities between two inputs from conditions into classes, and returns the rest.
func (q *equalities) take(conditions []plan.Expr, inputs []*joined, estimate func(plan.Node) *estimate) []plan.Expr {
	inputOf := func(e plan.Expr) *joined {
		at := slices.IndexFunc(inputs, func(input *joined) bool { return typed.Within(input.columns)(e) })
		if at < 0 {
			return nil
		}
		return inputs[at]
	}
	inOne := func(e plan.Expr) bool { return inputOf(e) != nil }
	return slices.DeleteFunc(conditions, func(condition plan.Expr) bool {
		a, b, nullSafe, ok := typed.Equality(condition, inOne, inOne)
		if !ok || nullSafe || inputOf(a) == inputOf(b) {
			return false
		}
		class := &equalClass{domain: min(estimate(inputOf(a).node).domainOf(a), estimate(inputOf(b).node).domainOf(b))}
		for _, e := range []plan.Expr{a, b} {
			class.members = append(class.members, member{e, plan.ColumnsOf(e)[0].ID, inputOf(e)})
		}
		*q = append(slices.DeleteFunc(*q, class.absorb), class)
		return true
	})
}

// absorb adds the members of other to c if the two share a column, and reports whether it did.
func (c *equalClass) absorb(other *equalClass) bool {
	var added []member
	for _, m := range other.members {
		at := slices.IndexFunc(c.members, func(own member) bool { return own.input == m.input })
		switch t, u := m.expr.DataType(), c.members[0].expr.DataType(); {
		case !t.Equal(u) && (!t.IsInteger() || !u.IsInteger()):
			return false
		case at < 0:
			added = append(added, m)
		case !plan.IsLeaf(m.expr) || !plan.IsLeaf(c.members[at].expr) || m.column != c.members[at].column:
			return false
		}
	}
	if len(added) == len(other.members) {
		return false
	}
	c.members, c.domain = append(c.members, added...), min(c.domain, other.domain)
	return true
}

// between returns one equality for each class that has members on both sides.
func (q equalities) between(x, y *joined) []link {
	var links []link
	for _, class := range q {
		a := slices.IndexFunc(class.members, func(m member) bool { return x.columns[m.column] })
		b := slices.IndexFunc(class.members, func(m member) bool { return y.columns[m.column] })
		if a >= 0 && b >= 0 {
			links = append(links, link{class.members[a].expr, class.members[b].expr, class.domain})
		}
	}
	return links
}

// conditions returns the equalities that a join of x and y must test.
func (q equalities) conditions(b *typed.Builder, x, y *joined) []plan.Expr {
	var conditions []plan.Expr
	for _, link := range q.between(x, y) {
		conditions = append(conditions, b.Must("=", link.left, link.right))
	}
	return conditions
}

package plan

import "slices"

// Operands returns the expressions that e is computed from.
func Operands(e Expr) []Expr {
	switch e := e.(type) {
	case *Call:
		return e.Args
	case *Logic:
		return e.Args
	case *Coalesce:
		return e.Args
	case *Case:
		return append(slices.Concat(e.Whens, e.Thens), e.Else)
	case *In:
		return []Expr{e.Arg}
	default:
		return nil
	}
}

// withOperands returns e computed from other operands, of the same types and in the order of Operands.
func withOperands(e Expr, operands []Expr) Expr {
	switch e := e.(type) {
	case *Call:
		return &Call{Name: e.Name, Args: operands, Impl: e.Impl}
	case *Logic:
		return &Logic{Or: e.Or, Args: operands}
	case *Coalesce:
		return &Coalesce{Args: operands}
	case *Case:
		n := len(e.Whens)
		return &Case{Whens: operands[:n:n], Thens: operands[n : 2*n : 2*n], Else: operands[2*n]}
	case *In:
		return &In{Arg: operands[0], Values: e.Values}
	default:
		return e
	}
}

// Visit calls f for e and all that it is computed from. An expression that is shared is visited
// once, so the time is linear however often it is used.
func Visit(e Expr, f func(Expr)) {
	var seen map[Expr]bool
	var visit func(Expr)
	visit = func(e Expr) {
		f(e)
		for _, operand := range Operands(e) {
			if !IsLeaf(operand) {
				if seen[operand] {
					continue
				}
				if seen == nil {
					seen = map[Expr]bool{}
				}
				seen[operand] = true
			}
			visit(operand)
		}
	}
	visit(e)
}

// IsLeaf reports whether e is a column or a literal. Any other expression can be the key of a map.
func IsLeaf(e Expr) bool {
	switch e.(type) {
	case Column, *Literal:
		return true
	default:
		return false
	}
}

// Rewrite returns e with each outermost part for which replace gives non-nil replaced. Each part
// that gets new operands is passed through rebuilt. Parts that were shared stay so.
func Rewrite(e Expr, replace, rebuilt func(Expr) Expr) Expr {
	done := map[Expr]Expr{}
	var rewrite func(Expr) (Expr, bool)
	rewrite = func(e Expr) (Expr, bool) {
		if IsLeaf(e) {
			if r := replace(e); r != nil {
				return r, true
			}
			return e, false
		}
		r, ok := done[e]
		if !ok {
			if r = replace(e); r == nil {
				r = mapOperands(e, rewrite, rebuilt)
			}
			done[e] = r
		}
		return r, IsLeaf(r) || r != e
	}
	e, _ = rewrite(e)
	return e
}

func mapOperands(e Expr, f func(Expr) (Expr, bool), rebuilt func(Expr) Expr) Expr {
	operands, changed := slices.Clone(Operands(e)), false
	for i := range operands {
		var c bool
		operands[i], c = f(operands[i])
		changed = changed || c
	}
	if !changed {
		return e
	}
	return rebuilt(withOperands(e, operands))
}

// IsVolatile reports whether e may give another value each time that it is computed.
func IsVolatile(e Expr) bool {
	volatile := false
	Visit(e, func(e Expr) {
		if call, ok := e.(*Call); ok && call.Impl.Volatile {
			volatile = true
		}
	})
	return volatile
}

// Walk calls f for n and every node below it, parents first.
func Walk(n Node, f func(Node)) {
	f(n)
	for _, input := range n.Inputs() {
		Walk(*input, f)
	}
}

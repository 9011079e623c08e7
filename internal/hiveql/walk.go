package hiveql

// Children returns the expressions directly within e, in the order of the text. It includes the
// keys of a call's window and the left side of a subquery, but nothing inside the subquery.
// The result must not be modified.
func Children(e Expr) []Expr {
	switch e := e.(type) {
	case *Field:
		return []Expr{e.Of}
	case *Cast:
		return []Expr{e.Value}
	case *Interval:
		return []Expr{e.Value}
	case *Subquery:
		return appendPresent(nil, e.Left)
	case *Case:
		children := appendPresent(nil, e.Operand)
		for _, when := range e.Whens {
			children = append(children, when.If, when.Then)
		}
		return appendPresent(children, e.Else)
	case *Call:
		children := appendKeys(e.Args[:len(e.Args):len(e.Args)], e.WithinGroup)
		children = appendPresent(children, e.Filter)
		if e.Over != nil {
			children = appendKeys(append(children, e.Over.PartitionBy...), e.Over.OrderBy)
		}
		return children
	default:
		return nil
	}
}

// Walk calls visit on e and, wherever visit returns true, on the Children in turn. A nil e is skipped.
func Walk(e Expr, visit func(Expr) bool) {
	if e == nil || !visit(e) {
		return
	}
	for _, child := range Children(e) {
		Walk(child, visit)
	}
}

func appendPresent(list []Expr, e Expr) []Expr {
	if e == nil {
		return list
	}
	return append(list, e)
}

func appendKeys(list []Expr, keys []SortKey) []Expr {
	for _, key := range keys {
		list = append(list, key.Expr)
	}
	return list
}

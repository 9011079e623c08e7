package plan

// ColumnSet is a set of columns.
type ColumnSet map[ColumnID]bool

// SetOf returns the set of the given columns.
func SetOf(columns ...Column) ColumnSet {
	s := make(ColumnSet, len(columns))
	s.Add(columns...)
	return s
}

// Add puts columns in the set.
func (s ColumnSet) Add(columns ...Column) {
	for _, c := range columns {
		s[c.ID] = true
	}
}

// Covers reports whether e names no column outside the set.
func (s ColumnSet) Covers(e Expr) bool {
	covers := true
	Visit(e, func(e Expr) {
		if c, ok := e.(Column); ok && !s[c.ID] {
			covers = false
		}
	})
	return covers
}

// Touches reports whether e names a column of the set.
func (s ColumnSet) Touches(e Expr) bool {
	touches := false
	Visit(e, func(e Expr) {
		if c, ok := e.(Column); ok && s[c.ID] {
			touches = true
		}
	})
	return touches
}

// Among returns those of columns that are in the set, in their order.
func (s ColumnSet) Among(columns []Column) []Column {
	var kept []Column
	for _, c := range columns {
		if s[c.ID] {
			kept = append(kept, c)
		}
	}
	return kept
}

// ColumnsOf returns the columns that exprs name, each once. A nil expression names none.
func ColumnsOf(exprs ...Expr) []Column {
	var columns []Column
	seen := ColumnSet{}
	for _, e := range exprs {
		Visit(e, func(e Expr) {
			if c, ok := e.(Column); ok && !seen[c.ID] {
				seen.Add(c)
				columns = append(columns, c)
			}
		})
	}
	return columns
}

// Exprs returns references to columns.
func Exprs(columns []Column) []Expr {
	exprs := make([]Expr, len(columns))
	for i, c := range columns {
		exprs[i] = c
	}
	return exprs
}

// Uses returns the columns that n reads from its inputs, apart from those that it only passes on.
func Uses(n Node) []Column {
	var used []Column
	switch n := n.(type) {
	case *Filter:
		return ColumnsOf(n.Condition)
	case *Project:
		return ColumnsOf(n.Exprs...)
	case *Expand:
		for _, set := range n.Sets {
			used = append(used, ColumnsOf(set...)...)
		}
	case *Aggregate:
		used = append(used, n.Keys...)
		for _, call := range n.Calls {
			if used = append(used, call.Args...); call.Only != nil {
				used = append(used, *call.Only)
			}
		}
	case *Sort:
		return sortColumns(n.Keys)
	case *Generate:
		return n.Args
	case *Transform:
		return n.Input.Columns()
	case *Join:
		used = ColumnsOf(n.Condition)
		for _, key := range n.Keys {
			used = append(used, key.Left, key.Right)
		}
	case *Window:
		used = append(sortColumns(n.OrderBy), n.PartitionBy...)
		for _, call := range n.Calls {
			used = append(used, call.Args...)
		}
	}
	return used
}

func sortColumns(keys []SortKey) []Column {
	columns := make([]Column, len(keys))
	for i, key := range keys {
		columns[i] = key.Column
	}
	return columns
}

package unset

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"hivelite/internal/hiveql"
)

// column is a column of a query, as far as its text tells.
type column struct {
	table, name string
	// unset is a variable that its values are made from, or "".
	unset string
	// isMany marks all the columns of a stored table.
	isMany bool
}

// renamed returns columns under the name of a table, and the first of them under names.
func renamed(columns []column, table string, names []hiveql.Ident) []column {
	columns = slices.Clone(columns)
	for i := range columns {
		if columns[i].table = table; i < len(names) {
			columns[i].name = names[i].Name
		}
	}
	return columns
}

// stacked returns the columns of the rows of a above those of b.
func stacked(a, b []column) []column {
	if a == nil {
		return b
	}
	if at := slices.IndexFunc(a, func(c column) bool { return c.isMany }); at >= 0 && len(b) > len(a) {
		a = slices.Insert(a, at+1, make([]column, len(b)-len(a))...) // some of the many
	}
	for back := 1; back <= min(len(a), len(b)); back++ {
		a[len(a)-back].unset = cmp.Or(a[len(a)-back].unset, b[len(b)-back].unset)
	}
	return a
}

func (c *checker) with(queries []hiveql.CTE) {
	for _, named := range queries {
		c.named[named.Name] = renamed(c.query(named.Query), named.Name, named.Columns)
	}
}

// query checks the conditions within a query, and returns its columns.
func (c *checker) query(body hiveql.QueryBody) (columns []column) {
	switch q := body.(type) {
	case *hiveql.Query:
		defer func(outer map[string][]column) { c.named = outer }(maps.Clone(c.named))
		c.with(q.With)
		for _, key := range slices.Concat(q.OrderBy, q.SortBy) {
			c.value(key.Expr)
		}
		return c.query(q.Body)
	case *hiveql.Select:
		return c.selection(q)
	case *hiveql.SetOperation:
		for _, input := range q.Inputs {
			columns = stacked(columns, c.query(input))
		}
	case *hiveql.Values:
		for _, row := range q.Rows {
			columns = stacked(columns, c.values(row))
		}
	}
	return columns
}

func (c *checker) selection(s *hiveql.Select) (columns []column) {
	outer := c.visible
	defer func() { c.visible = outer }()
	from := c.source(s.From)
	c.visible = slices.Concat(outer, from)
	if s.From == nil { // in a multi-insert, the source came first
		from = outer
	}
	c.condition(s.Where)
	for _, item := range s.Items {
		columns = append(columns, c.item(item, from)...)
	}
	c.visible = slices.Concat(c.visible, columns)
	c.condition(s.Having)
	c.condition(s.Qualify)
	if s.Transform != nil {
		return []column{{isMany: true}}
	}
	return columns
}

func (c *checker) item(item hiveql.SelectItem, from []column) []column {
	if star, ok := item.Expr.(*hiveql.Star); ok {
		return slices.DeleteFunc(slices.Clone(from), func(in column) bool { return !in.isIn(star.Qualifier) })
	}
	out := column{unset: c.value(item.Expr)}
	if name, ok := item.Expr.(*hiveql.Column); ok {
		out.name = name.Parts[len(name.Parts)-1]
	}
	return renamed(slices.Repeat([]column{out}, max(len(item.Aliases), 1)), "", item.Aliases)
}

func (in column) isIn(qualifier []string) bool {
	return len(qualifier) == 0 || qualifier[len(qualifier)-1] == in.table
}

func (c *checker) source(source hiveql.Source) []column {
	outer := c.visible
	defer func() { c.visible = outer }()
	switch s := source.(type) {
	case *hiveql.Table:
		columns, ok := c.named[s.Name.Name]
		if !ok || s.Name.Database != "" {
			columns = []column{{isMany: true}}
		}
		return renamed(columns, cmp.Or(s.Alias, s.Name.Name), nil)
	case *hiveql.Derived:
		return renamed(c.query(s.Query), s.Alias, s.Columns)
	case *hiveql.Join:
		columns := slices.Concat(c.source(s.Left), c.source(s.Right))
		c.visible = slices.Concat(outer, columns)
		c.condition(s.On)
		for _, key := range s.Using {
			c.condition(&hiveql.Column{At: key.At, Parts: []string{key.Name}})
		}
		return columns
	case *hiveql.LateralView:
		columns := c.source(s.Input)
		c.visible = slices.Concat(outer, columns)
		made := slices.Repeat([]column{{unset: c.value(s.Function)}}, max(len(s.Columns), 1))
		return slices.Concat(columns, renamed(made, s.Alias, s.Columns))
	default:
		return nil
	}
}

func (c *checker) values(list []hiveql.Expr) []column {
	columns := make([]column, len(list))
	for i, e := range list {
		columns[i].unset = c.value(e)
	}
	return columns
}

// condition refuses any variable that e is made from.
func (c *checker) condition(e hiveql.Expr) {
	if e != nil {
		c.refuse(e, c.value(e), inCondition)
	}
}

// value checks the conditions within e, and returns a variable that its value is made from, or "".
func (c *checker) value(e hiveql.Expr) (name string) {
	children := hiveql.Children(e)
	switch e := e.(type) {
	case *hiveql.Literal:
		return c.nameIn(e.Text)
	case *hiveql.Column:
		return c.behind(e)
	case *hiveql.Subquery:
		for _, out := range c.query(e.Query) {
			name = cmp.Or(name, out.unset)
		}
	case *hiveql.Case:
		c.condition(e.Operand)
		children = []hiveql.Expr{e.Else}
		for _, when := range e.Whens {
			c.condition(when.If)
			children = append(children, when.Then)
		}
	case *hiveql.Call:
		c.condition(e.Filter)
		if e.Name == "if" && len(e.Args) > 0 {
			c.condition(e.Args[0])
			children = e.Args[1:]
		}
		if c.namesOnlyGroups(e) {
			children = e.Args[:2]
		}
	}
	for _, child := range children {
		name = cmp.Or(name, c.value(child))
	}
	return name
}

// behind returns a variable that the column of a name is made from, or "".
func (c *checker) behind(name *hiveql.Column) string {
	for _, in := range c.visible {
		if at := slices.Index(name.Parts, in.name); in.unset != "" && at >= 0 && in.isIn(name.Parts[:at]) {
			return in.unset
		}
	}
	return ""
}

// namesOnlyGroups reports whether e is a regexp_replace in whose replacement each ${name} is a group of the pattern.
func (c *checker) namesOnlyGroups(e *hiveql.Call) bool {
	if e.Name != "regexp_replace" || len(e.Args) != 3 {
		return false
	}
	pattern, isPattern := e.Args[1].(*hiveql.Literal)
	replacement, isReplacement := e.Args[2].(*hiveql.Literal)
	return isPattern && isReplacement && !slices.ContainsFunc(c.names, func(name string) bool {
		return strings.Contains(replacement.Text, "${"+name+"}") && !strings.Contains(pattern.Text, "(?<"+name+">")
	})
}

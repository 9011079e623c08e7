package planner

import (
	"slices"
	"strings"

	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

// column binds a name: a macro's parameter, an alias of the select list, or a column of this query
// or of one around it.
func (c clause) column(name *hiveql.Column) (plan.Expr, error) {
	if e, ok := c.parameters[name.Parts[0]]; ok {
		return fieldPath(name, e, name.Parts[1:])
	}
	f, rest, err := c.scope.find(name)
	if it := c.alias(name, f); it != nil {
		return c.aliased(name, it)
	}
	if err != nil {
		f, rest, err = c.find(name)
	}
	// In t.a, a column t that has no fields does not hide a table t further out.
	for outer := c.ctx.outer; outer != nil && err == nil && (f == nil || len(rest) > 0 && !hasFields(f.column.Type)); outer = outer.ctx.outer {
		var further *field
		var path []string
		if further, path, err = outer.find(name); further != nil {
			f, rest = further, path
			c.outerReferences++
		}
	}
	switch {
	case err != nil:
		return nil, err
	case f != nil:
		return fieldPath(name, f.column, rest)
	case c.anyQualifier && len(name.Parts) > 1:
		return c.column(&hiveql.Column{At: name.At, Parts: name.Parts[1:]})
	case name.Parts[0] == "grouping__id" && c.grouping != nil && c.grouping.sets != nil:
		return c.grouping.id, nil
	case len(name.Parts) == 1 && aliasedAs(c.listed, name.Parts[0]) != nil:
		return nil, refuse(name, codeUnknownName, "Invalid table alias or column reference '%s'", name.Parts[0]).
			WithHint("%s cannot use an alias of the select list: repeat its expression, or select from a subquery", c.place)
	default:
		return nil, c.scope.notFound(name)
	}
}

// find is scope.find, but of several columns that have the name it takes one that alone is a key of
// GROUP BY, as the others cannot be named once the rows are grouped.
func (c clause) find(name *hiveql.Column) (*field, []string, error) {
	f, rest, err := c.scope.find(name)
	if err == nil || c.grouping == nil {
		return f, rest, err
	}
	keys := slices.DeleteFunc(slices.Clone(c.scope.fields), func(f field) bool { return c.grouping.position(c.binder, f.column) < 0 })
	if key, path, _ := newScope(keys).find(name); key != nil {
		return key, path, nil
	}
	return nil, nil, err
}

// aliasedAs returns the expression that a select list gives an alias to, or nil.
func aliasedAs(list []hiveql.SelectItem, alias string) hiveql.Expr {
	for _, item := range list {
		if len(item.Aliases) == 1 && item.Aliases[0].Name == alias {
			return item.Expr
		}
	}
	return nil
}

// alias returns the item of the select list that a name means, or nil. f is the column of that name.
func (c clause) alias(name *hiveql.Column, f *field) *item {
	if c.aliasRule == aliasesInWindows || f != nil && (c.aliasRule == aliasesLast || len(name.Parts) > 1) {
		return nil
	}
	at := slices.IndexFunc(c.aliases, func(it item) bool { return it.name == name.Parts[0] })
	if at < 0 {
		return nil
	}
	return &c.aliases[at]
}

// asKey returns the key of GROUP BY that e spells, or nil, so that an alias cannot take the place of
// a column within it.
func (c clause) asKey(e hiveql.Expr) plan.Expr {
	if c.aliasRule != aliasesUnlessKeys || len(c.grouping.keys) == 0 {
		return nil
	}
	plain := clause{binder: c.binder, ctx: c.ctx, scope: c.scope, place: "GROUP BY"}
	if key, err := plain.expr(e); err == nil && c.grouping.position(c.binder, key) >= 0 {
		return key
	}
	return nil
}

// aliased returns the value of an item, unless it is computed only after this clause.
func (c clause) aliased(name *hiveql.Column, it *item) (plan.Expr, error) {
	switch {
	case it.windowed && c.windows == nil:
		return nil, refuse(name, codeAggregatePlace, "%s needs a window function, which is not allowed in %s", it.name, c.place).
			WithHint("filter on it with QUALIFY, or use it in a query around this one")
	case it.late && c.grouping == nil:
		return nil, refuse(name, codeAggregatePlace, "%s needs an aggregate or a subquery, and so is not allowed in %s", it.name, c.place)
	default:
		return fieldPath(name, it.expr, name.Parts[1:])
	}
}

func hasFields(t types.Type) bool {
	return t.Kind == types.KindStruct || t.Kind == types.KindArray && t.Elem().Kind == types.KindStruct
}

// fieldPath follows names into a struct, or an array of structs.
func fieldPath(n hiveql.Node, e plan.Expr, names []string) (plan.Expr, error) {
	for _, name := range names {
		t := e.DataType()
		if !hasFields(t) {
			return nil, refuse(n, codeInvalidDot, ". Operator is only supported on struct or list of struct types, not on %s: '%s'", t, name)
		}
		if t.Kind == types.KindArray {
			t = t.Elem()
		}
		known := make([]string, len(t.Fields))
		for i, f := range t.Fields {
			known[i] = strings.ToLower(f.Name)
		}
		at := slices.Index(known, name)
		if at < 0 {
			return nil, refuse(n, codeInvalidColumn, "%s has no field '%s'", t, name).Suggest(name, known)
		}
		e = typed.Field(e, at)
	}
	return e, nil
}

package planner

import (
	"slices"

	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

// field is a column under the name by which a query knows it.
type field struct {
	database, table, name string
	column                plan.Column
	// virtual is set for a column such as INPUT__FILE__NAME, which no * takes in.
	virtual bool
	// partitionKey is set for a column that f(*) leaves out, as Hive does, although SELECT * has it.
	partitionKey bool
	// merged is set for a column of USING, which only its table's name reaches.
	merged bool
	// heading is the table to show before the name above a result.
	heading string
	// starred is set for a column that a * has selected.
	starred bool
}

// relation is bound rows with the names of their columns.
type relation struct {
	node   plan.Node
	fields []field
}

func (r relation) columns() []plan.Column {
	columns := make([]plan.Column, len(r.fields))
	for i, f := range r.fields {
		columns[i] = f.column
	}
	return columns
}

func (r relation) names() []string {
	names := make([]string, len(r.fields))
	for i, f := range r.fields {
		names[i] = f.name
	}
	return names
}

// output returns r as rows for the user.
func (r relation) output() plan.Output {
	o := plan.Output{Root: typed.Pick(r.node, r.columns()), Names: r.names()}
	for _, f := range r.fields {
		o.Qualifiers = append(o.Qualifiers, f.heading)
	}
	return o
}

// relationOf returns columns of node under their own names.
func relationOf(node plan.Node, columns []plan.Column) relation {
	r := relation{node: node, fields: make([]field, len(columns))}
	for i, c := range columns {
		r.fields[i] = field{name: c.Name, column: c}
	}
	return r
}

// as returns r as the table alias, with the first columns renamed to names.
func (r relation) as(alias string, names []hiveql.Ident) (relation, error) {
	if len(names) > len(r.fields) {
		return r, refuse(names[len(r.fields)], 0, "%s has %d columns, but %d names are given", alias, len(r.fields), len(names))
	}
	r.fields = slices.Clone(r.fields)
	for i := range r.fields {
		if r.fields[i].table = alias; i < len(names) {
			r.fields[i].name = names[i].Name
		}
	}
	return r, nil
}

// context is what a query takes from the text around it.
type context struct {
	database string
	named    *withClause
	outer    *clause // in which a subquery stands
	// depth counts the views and macros that are being expanded.
	depth int
	// from, in a branch of a multi-insert, stands for the missing FROM.
	from *relation
}

// scope is the columns that an expression can name.
type scope struct {
	fields []field
	byName map[string][]int
}

func newScope(fields []field) *scope {
	s := &scope{fields: fields, byName: make(map[string][]int, len(fields))}
	for i, f := range fields {
		s.byName[f.name] = append(s.byName[f.name], i)
	}
	return s
}

// belongsTo reports whether a qualifier of no, one or two names takes in f.
func (f field) belongsTo(qualifier []string) bool {
	switch len(qualifier) {
	case 0:
		return !f.merged
	case 1:
		return f.table == qualifier[0]
	default:
		return len(qualifier) == 2 && f.database == qualifier[0] && f.table == qualifier[1]
	}
}

// find returns the field that the first parts of c name in s alone, and the parts that are left.
// It returns nil if there is none.
func (s *scope) find(c *hiveql.Column) (*field, []string, error) {
	for _, n := range [...]int{1, 0, 2} {
		if n >= len(c.Parts) {
			continue
		}
		var found *field
		for _, i := range s.byName[c.Parts[n]] {
			f := &s.fields[i]
			if !f.belongsTo(c.Parts[:n]) {
				continue
			}
			// Of two columns that a * gave one name, Hive takes the first.
			if found != nil && f.table == found.table && f.heading != found.heading && f.starred && found.starred {
				continue
			}
			if found != nil {
				err := refuse(c, codeAmbiguousColumn, "Ambiguous column reference %s", f.name)
				if f.table != found.table && f.table != "" && found.table != "" {
					return nil, nil, err.WithHint("write %s.%s or %s.%s", found.table, f.name, f.table, f.name)
				}
				return nil, nil, err
			}
			found = f
		}
		if found != nil {
			return found, c.Parts[n+1:], nil
		}
	}
	return nil, nil, nil
}

// star returns the fields that * takes in after a qualifier.
func (s *scope) star(n hiveql.Node, qualifier []string) ([]field, error) {
	fields := slices.DeleteFunc(slices.Clone(s.fields), func(f field) bool { return f.virtual || !f.belongsTo(qualifier) })
	switch {
	case len(fields) > 0:
		return fields, nil
	case len(qualifier) == 0:
		return nil, refuse(n, codeInvalidColumn, "Invalid column reference *: there is no table to take columns from")
	default:
		alias := qualifier[len(qualifier)-1]
		return nil, refuse(n, codeInvalidAlias, "Invalid table alias '%s'", alias).Suggest(alias, s.tables())
	}
}

func (s *scope) tables() []string {
	var tables []string
	for _, f := range s.fields {
		if f.table != "" && !slices.Contains(tables, f.table) {
			tables = append(tables, f.table)
		}
	}
	return tables
}

// notFound returns the error for a name that no scope has.
func (s *scope) notFound(c *hiveql.Column) error {
	tables := s.tables()
	var qualifier []string
	if len(c.Parts) > 1 && slices.Contains(tables, c.Parts[0]) {
		qualifier = c.Parts[:1]
	}
	var names []string
	for _, f := range s.fields {
		if !f.virtual && f.belongsTo(qualifier) {
			names = append(names, f.name)
		}
	}
	name := c.Parts[len(qualifier)]
	switch {
	case qualifier != nil:
		return refuse(c, codeInvalidColumn, "Invalid column reference '%s'", name).Suggest(name, names)
	case len(c.Parts) > 1:
		names = append(tables, names...)
	}
	return refuse(c, codeUnknownName, "Invalid table alias or column reference '%s'", name).Suggest(name, names)
}

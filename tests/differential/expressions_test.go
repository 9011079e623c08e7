package differential

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// maker makes one random query.
type maker struct {
	*rand.Rand
	worldRows int
	// portable keeps to what DuckDB can say too.
	portable bool
	columns  []column // that all the layouts in use have
	// favourites are the columns that those layouts are partitioned or bucketed by.
	favourites []string
	canSample  bool
	names      int
	named      []sql // the WITH queries
}

// expr is an expression. origin is the column of the tables that it is a copy of, if any.
type expr struct {
	sql
	kind     kind
	origin   *column
	constant bool
}

func (m *maker) chance(percent int) bool { return m.IntN(100) < percent }

func (m *maker) newName(prefix string) string {
	m.names++
	return fmt.Sprint(prefix, m.names)
}

func (k kind) isNested() bool { return k == list || k == mapping || k == record }

func (k kind) standsFor(wanted kind) bool { return k == wanted || k == eighths && wanted == double }

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(x T) bool { return !keep(x) })
}

func texts(exprs []expr) []sql {
	all := make([]sql, len(exprs))
	for i, e := range exprs {
		all[i] = e.sql
	}
	return all
}

func (m *maker) scalarKind() kind { return kind(scalarKinds[m.IntN(len(scalarKinds))]) }

// resultKind returns a kind for a column of a result. DuckDB prints and orders nested values in its own way.
func (m *maker) resultKind() kind {
	if m.portable {
		return m.scalarKind()
	}
	return kind(allKinds[m.IntN(len(allKinds))])
}

// column returns one of scope that is not nested, and often a favourite.
func (m *maker) column(scope []expr) expr {
	favoured := filter(scope, func(e expr) bool { return e.origin != nil && slices.Contains(m.favourites, e.origin.name) })
	if len(favoured) > 0 && m.chance(40) {
		return pick(m.Rand, favoured)
	}
	return pick(m.Rand, filter(scope, func(e expr) bool { return !e.kind.isNested() }))
}

// constants returns values that e is likely to have, in rising order and often close together.
func (m *maker) constants(e expr, count int) []sql {
	c := e.origin
	if c == nil {
		alike := filter(allColumns(), func(c column) bool {
			return c.duck != "" && c.name != "wild" && c.kind.standsFor(e.kind)
		})
		c = &alike[m.IntN(len(alike))]
	}
	of := c.values(m.worldRows)
	n, step := pick(m.Rand, []int{0, of / 2, of - 1, m.IntN(of), m.IntN(of), m.IntN(of), m.IntN(of)}), 1+of/pick(m.Rand, []int{3, 50, 5000})/count
	values := make([]sql, count)
	for i := range values {
		values[i], n = literal(c.kind, c.value(n, of)), min(n+1+m.IntN(step), of-1)
	}
	return values
}

// expression returns one of a kind, with up to depth levels of calls.
func (m *maker) expression(scope []expr, k kind, depth int) expr {
	columns := filter(scope, func(e expr) bool { return e.kind.standsFor(k) })
	switch {
	case k == truth && depth > 0 && m.chance(50):
		return expr{sql: m.comparison(scope), kind: truth}
	case depth > 0 && (len(columns) == 0 || m.chance(50)) || len(columns) == 0 && k.isNested():
		return m.apply(scalarForms(), scope, k, depth-1)
	case len(columns) > 0 && (k.isNested() || m.chance(90)):
		return pick(m.Rand, columns)
	}
	return expr{sql: m.constants(expr{kind: k}, 1)[0], kind: k, constant: true}
}

// apply returns one of forms that gives a kind, or with anyKind whichever.
func (m *maker) apply(forms []form, scope []expr, k kind, depth int) expr {
	f := pick(m.Rand, filter(forms, func(f form) bool {
		fits := k == anyKind || f.result.standsFor(k) || f.result == anyKind && !k.isNested()
		// A nested value that is wanted at the last level is built from scalars.
		return fits && (!m.portable || f.duck != "") && (depth >= 0 || !strings.ContainsAny(f.args, "apu"))
	}))
	free := m.scalarKind()
	if f.result == anyKind && k != anyKind {
		free = k
	}
	e, args := expr{kind: f.result, constant: f.args != ""}, make([]sql, len(f.args))
	for i, wanted := range []kind(f.args) {
		if wanted == anyKind {
			wanted = free
		}
		arg := m.expression(scope, wanted, depth)
		args[i], e.constant = arg.sql, e.constant && arg.constant
	}
	if e.sql = fill("($1)", f.sql().fill(args...)); e.kind == anyKind {
		e.kind = free
	}
	return e
}

// varying returns an expression that names a column, as a key must.
func (m *maker) varying(scope []expr) expr {
	if e := m.expression(scope, m.resultKind(), 1); !e.constant && m.chance(35) {
		return e
	}
	return m.column(scope)
}

// comparison returns a test of a column against constants: what a scan can use to skip rows.
func (m *maker) comparison(scope []expr) sql {
	c := m.column(scope)
	values := append([]sql{c.sql}, m.constants(c, 2)...)
	switch m.IntN(12) {
	case 0:
		return fill("($1 is null)", c.sql)
	case 1:
		return fill("($1 is not null)", c.sql)
	case 2, 3:
		return fill("($1 between $2 and $3)", values...)
	case 4:
		return fill(pick(m.Rand, []string{"($1 in ($2))", "($1 in ($2))", "($1 not in ($2))", "($1 in ($2, null))"}),
			c.sql, join(m.constants(c, pick(m.Rand, []int{2, 5, 60})), ", "))
	case 5:
		return fill("($1 = $2 or $3 = $1)", values...)
	case 6:
		if !m.portable { // a constant of another type
			other := m.constants(expr{kind: pick(m.Rand, []kind{whole, double, money, text})}, 1)[0]
			if strings.ContainsRune("iremws", rune(c.kind)) {
				return fill("($1 "+pick(m.Rand, []string{"=", "<", ">="})+" $2)", c.sql, other)
			}
		}
		fallthrough
	default:
		return fill("($1 "+pick(m.Rand, []string{"=", "=", "<", "<=", ">", ">=", "<>"})+" $2)", values...)
	}
}

// condition returns what follows WHERE.
func (m *maker) condition(scope []expr, depth int) sql {
	switch n := m.IntN(20); {
	case n < 4 && depth > 0:
		return fill("$1 and $2", m.condition(scope, depth-1), m.condition(scope, depth-1))
	case n < 6 && depth > 0:
		return fill("($1 or $2)", m.condition(scope, depth-1), m.condition(scope, depth-1))
	case n < 8 && depth > 0:
		return m.subqueryTest(scope)
	case n < 11:
		return m.expression(scope, truth, 2).sql
	}
	return m.comparison(scope)
}

// subqueryTest returns a condition on one of the smaller tables.
func (m *maker) subqueryTest(scope []expr) sql {
	inner := m.table(pick(m.Rand, []string{"dims", "tags"}))
	outer := m.column(scope)
	key, where := m.joinKey(outer, inner.columns), m.comparison(inner.columns)
	parts := []sql{outer.sql, key.sql, inner.from, where}
	switch m.IntN(6) {
	case 0:
		return fill("$1 not in (select $2 from $3 where $4"+pick(m.Rand, []string{")", " and $2 is not null)"}), parts...)
	case 1:
		return fill(pick(m.Rand, []string{"", "not "})+"exists (select 1 from $3 where $2 = $1 and $4)", parts...)
	case 2:
		return fill("$1 > (select "+pick(m.Rand, []string{"min", "max"})+"($2) from $3 where $4)", parts...)
	case 3:
		return fill("(select count(*) from $3 where $2 = $1 and $4) < 2", parts...)
	default:
		return fill("$1 in (select $2 from $3 where $4)", parts...)
	}
}

// joinKey is counterpart, but may be a number of another kind.
func (m *maker) joinKey(e expr, scope []expr) expr {
	if numbers := "iremw"; !m.portable && strings.ContainsRune(numbers, rune(e.kind)) && m.chance(25) {
		e = expr{kind: pick(m.Rand, []kind(numbers))}
	}
	return m.counterpart(e, scope)
}

// counterpart returns an expression of scope that may be equal to e.
func (m *maker) counterpart(e expr, scope []expr) expr {
	twins := filter(scope, func(c expr) bool { return e.origin != nil && c.origin == e.origin })
	if len(twins) > 0 && m.chance(85) {
		return pick(m.Rand, twins)
	}
	if alike := filter(scope, func(c expr) bool { return c.kind.standsFor(e.kind) }); len(alike) > 0 {
		return pick(m.Rand, alike)
	}
	return m.expression(scope, e.kind, 1)
}

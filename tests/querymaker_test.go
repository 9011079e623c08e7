package tests

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// queryMaker writes random queries over the tables t0 to t2, which have the int columns a, b and c.
// They use only what standard SQL defines, and lean on what the optimizer rewrites.
type queryMaker struct {
	*rand.Rand
	aliases int
}

func (m *queryMaker) pick(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m *queryMaker) tables() string {
	var script strings.Builder
	for t := range 3 {
		rows := make([]string, 4+3*t)
		for i := range rows {
			value := func() string { return m.pick("0", "1", "1", "2", "3", "null") }
			rows[i] = fmt.Sprintf("(%s, %s, %s)", value(), value(), value())
		}
		fmt.Fprintf(&script, "create table t%d (a int, b int, c int);\ninsert into t%[1]d values %s;\n", t, strings.Join(rows, ", "))
	}
	return script.String()
}

func (m *queryMaker) column(tables []string) string {
	return m.pick(tables...) + "." + m.pick("a", "b", "c")
}

func (m *queryMaker) value(tables []string) string {
	x, y := m.column(tables), m.column(tables)
	return m.pick(x, x, x, x, x, "1", x+" + "+y, "coalesce("+x+", 2)", "case when "+x+" is null then 0 else "+y+" end")
}

// condition may hold subqueries, nested up to depth, that name the given tables.
func (m *queryMaker) condition(tables []string, depth int) string {
	x, op := m.value(tables), m.pick("=", "=", "=", "<>", "<", ">=")
	switch choice := m.IntN(12); {
	case choice < 3:
		return "(" + m.condition(tables, depth) + m.pick(" and ", " and ", " or ") + m.condition(tables, 0) + ")"
	case choice == 3:
		return "(" + x + ")" + m.pick(" is null", " is not null", " in (1, 3)", " not in (0, 2)")
	case choice < 7 || depth == 0:
		return fmt.Sprintf("%s %s %s", x, op, m.pick(m.value(tables), m.value(tables), "2"))
	}
	from, inner := m.source(0)
	visible := inner
	if m.IntN(3) > 0 {
		visible = append([]string{m.pick(tables...)}, inner...)
	}
	rest := fmt.Sprintf(" from %s where %s)", from, m.condition(visible, depth-1))
	return m.pick(
		m.pick("", "not ")+"exists (select 1"+rest,
		x+m.pick(" in", " not in")+" (select "+m.column(inner)+rest,
		x+" "+op+" (select "+m.pick("count", "max", "sum")+"("+m.column(inner)+")"+rest,
	)
}

// source returns a FROM clause and its aliases.
func (m *queryMaker) source(depth int) (string, []string) {
	if depth > 0 && m.IntN(2) == 0 {
		left, tables := m.source(depth - 1)
		right, alias := m.table(depth - 1)
		on := m.column(tables) + " = " + m.column([]string{alias})
		if tables = append(tables, alias); m.IntN(2) == 0 {
			on += m.pick(" and ", " and ", " or ") + m.condition(tables, 0)
		}
		return fmt.Sprintf("%s %s join %s on %s", left, m.pick("inner", "inner", "left", "right", "full"), right, on), tables
	}
	table, alias := m.table(depth)
	return table, []string{alias}
}

func (m *queryMaker) table(depth int) (text, alias string) {
	if text = m.pick("t0", "t1", "t2", "shared"); depth > 0 && m.IntN(2) == 0 {
		text = "(" + m.query(depth-1) + ")"
	}
	m.aliases++
	alias = fmt.Sprint("x", m.aliases)
	return text + " " + alias, alias
}

// query returns a query with the columns a, b and c.
func (m *queryMaker) query(depth int) string {
	from, tables := m.source(depth)
	if m.IntN(4) > 0 {
		from += " where " + m.condition(tables, min(depth, 2))
	}
	a, b, c := m.column(tables), m.value(tables), m.value(tables)
	plain := fmt.Sprintf("%s as a, %s as b, %s as c from %s", a, b, c, from)
	switch m.IntN(9) {
	case 0:
		return "select distinct " + plain
	case 1:
		return fmt.Sprintf("select %s as a, count(distinct %s) as b, sum(%s) as c from %s group by %[1]s", a, b, c, from)
	case 2:
		return fmt.Sprintf("select %s as a, %s as b, %s over (partition by %[1]s order by %[4]s) as c from %[5]s", a, b, m.pick("rank()", "count(*)"), m.column(tables), from)
	case 3:
		return "select " + plain + " order by a nulls first, b nulls first, c nulls first limit 3"
	case 4:
		return "select " + plain + m.pick(" union all", " union", " intersect", " except") + " select * from (" + m.query(0) + ") other"
	default:
		return "select " + plain
	}
}

// statement returns a query whose rows come in one order.
func (m *queryMaker) statement() string {
	return "with shared as (select a, b, max(c) as c from t2 group by a, b) select * from (" + m.query(3) +
		") q order by a nulls first, b nulls first, c nulls first"
}

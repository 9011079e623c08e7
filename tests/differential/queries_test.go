package differential

import (
	"fmt"
	"slices"
	"strings"
)

// source is what follows FROM. The tables in it are spelled @facts, @dims and @tags.
type source struct {
	from    sql
	columns []expr
	// unique are columns in whose order only rows that are the same in every way tie.
	unique []expr
}

// query is a whole SELECT, whose columns are named c0, c1 and so on.
type query struct {
	sql
	columns []expr
	ordered bool
}

func (m *maker) table(name string) source {
	alias := m.newName("t")
	s := source{from: same("@" + name + " " + alias)}
	if m.canSample && !m.portable && m.chance(6) {
		key := "id"
		if len(m.favourites) > 0 {
			key = pick(m.Rand, m.favourites)
		}
		s.from = same(fmt.Sprintf("@%s tablesample (bucket %d out of %d on %s) %s", name, 1+m.IntN(2), pick(m.Rand, []int{2, 3, 8, 16}), key, alias))
	}
	for i, c := range m.columns {
		s.columns = append(s.columns, expr{sql: same(alias + "." + c.name), kind: c.kind, origin: &m.columns[i]})
	}
	s.unique = s.columns[:1:1]
	return s
}

// columnsOf returns the columns of q as they are known under an alias, or with none within q itself.
func columnsOf(q query, alias string) []expr {
	columns := slices.Clone(q.columns)
	for i := range columns {
		columns[i].sql, columns[i].constant = same(strings.TrimPrefix(fmt.Sprint(alias, ".c", i), ".")), false
	}
	return columns
}

func (m *maker) aliased(q query, relation sql) source {
	alias := m.newName("q")
	columns := columnsOf(q, alias)
	return source{from: fill("$1 "+alias, relation), columns: columns, unique: columns}
}

func (m *maker) subquery(q query) source { return m.aliased(q, fill("($1)", q.sql)) }

// source returns one with up to depth levels of subqueries and joins.
func (m *maker) source(depth int) source {
	switch n := m.IntN(20); {
	case depth == 0 || n < 7:
		return m.table(pick(m.Rand, []string{"facts", "facts", "facts", "facts", "dims", "tags"}))
	case n < 13:
		return m.join(m.source(depth - 1))
	case n < 14:
		return m.lateral(m.source(depth - 1))
	case n < 15:
		return m.twice(m.query(depth - 1))
	}
	return m.subquery(m.query(depth - 1))
}

// lateral adds a row for each element of an array.
func (m *maker) lateral(s source) source {
	alias, array := m.newName("l"), m.expression(s.columns, list, 1)
	s.from = sql{
		"$1 lateral view posexplode($2) " + alias + " as pos, item",
		"$1 cross join lateral (select unnest(range(len($2))) pos, unnest($2) item) " + alias,
	}.fill(s.from, array.sql)
	if !m.portable && m.chance(40) {
		s.from.hive = strings.Replace(s.from.hive, "view posexplode("+array.hive+") "+alias, "view outer posexplode("+array.hive+") "+alias, 1)
	}
	added := []expr{{sql: same(alias + ".pos"), kind: whole}, {sql: same(alias + ".item"), kind: whole}}
	s.columns, s.unique = slices.Concat(s.columns, added), append(slices.Clip(s.unique), added[0])
	// A subquery can be joined, which a lateral view cannot.
	return m.subquery(selecting(slices.Concat(s.unique, added[1:], m.items(s.columns)), s.from))
}

// twice names a query, and joins it to its own groups.
func (m *maker) twice(q query) source {
	name := same(m.newName("w"))
	m.named = append(m.named, fill("$1 as ($2)", name, q.sql))
	left, again := m.aliased(q, name), m.aliased(q, name)
	at := slices.Index(again.columns, m.column(again.columns))
	right := m.subquery(m.grouped(again, again.columns[at:at+1]))
	return m.joined(left, right, fill("$1 = $2", left.columns[at].sql, right.columns[0].sql))
}

// join adds a side to left. No row of left meets more than a few of it.
func (m *maker) join(left source) source {
	name, key := pick(m.Rand, []string{"dims", "dims", "tags"}), m.column(left.columns)
	right := m.table(name)
	other := m.joinKey(key, right.columns)
	keys := []expr{other}
	on := []sql{fill("$1 = $2", key.sql, other.sql)}
	switch seldomRepeats := other.origin != nil && (other.origin.distinct < 0 || name == "tags" && other.origin.distinct >= 200); {
	case name == "tags" && m.chance(20):
		return m.rangeJoin(left, right)
	case !seldomRepeats || m.chance(15):
		if other.constant {
			return left
		}
		right = m.subquery(m.grouped(right, keys))
		on[0] = pick(m.Rand, []sql{same("$1 = $2"), {"$1 <=> $2", "$1 is not distinct from $2"}}).fill(key.sql, right.columns[0].sql)
	case m.chance(30):
		right.from = fill("$1 where $2", right.from, m.comparison(right.columns))
		right = m.subquery(selecting(slices.Concat(keys, right.unique, m.items(right.columns)), right.from))
		on[0] = fill("$1 = $2", key.sql, right.columns[0].sql)
	case m.chance(25):
		second := m.column(left.columns)
		on = append(on, fill("$1 = $2", second.sql, m.counterpart(second, right.columns).sql))
	}
	if m.chance(30) {
		on = append(on, m.condition(slices.Concat(left.columns, right.columns), 0))
	}
	return m.joined(left, right, join(on, " and "))
}

// rangeJoin has no key, so it keeps only a few rows of left.
func (m *maker) rangeJoin(left, right source) source {
	few := m.subquery(m.limited(selecting(append(m.items(left.columns), m.expression(left.columns, whole, 0)), left.from), 1500))
	value, low := few.columns[len(few.columns)-1], pick(m.Rand, filter(right.columns, func(e expr) bool { return e.kind == whole }))
	return m.joined(few, right, fill("$1 % 100000 between $2 % 100000 and $2 % 100000 + 700", value.sql, low.sql))
}

func (m *maker) joined(left, right source, on sql) source {
	how := pick(m.Rand, []sql{
		same("join"), same("join"), same("join"), same("left join"), same("left join"), same("right join"), same("full join"),
		{"left semi join", "semi join"}, {"left anti join", "anti join"},
	})
	if how.hive != how.duck {
		left.from = fill("$1 $2 $3 on $4", left.from, how, right.from, on)
		return left
	}
	if isOne := !strings.Contains(left.from.hive, " join "); isOne && m.chance(30) {
		left, right = right, left
	}
	return source{fill("$1 $2 $3 on $4", left.from, how, right.from, on), slices.Concat(left.columns, right.columns), slices.Concat(left.unique, right.unique)}
}

// items returns a select list, whose first item is not nested.
func (m *maker) items(scope []expr) []expr {
	items := []expr{m.column(scope)}
	for range m.IntN(4) {
		if m.chance(50) {
			items = append(items, m.column(scope))
		} else {
			items = append(items, m.expression(scope, m.resultKind(), 2))
		}
	}
	return items
}

func selecting(items []expr, rest sql) query {
	named := texts(items)
	for i := range named {
		named[i] = fill(fmt.Sprint("$1 as c", i), named[i])
	}
	return query{sql: fill("select $1 from $2", join(named, ", "), rest), columns: items}
}

// filtered returns a source with, as often as not, a WHERE after it.
func (m *maker) filtered(depth int) source {
	s := m.source(depth)
	if m.chance(80) {
		s.from = fill("$1 where $2", s.from, m.condition(s.columns, 2))
	}
	return s
}

func (m *maker) query(depth int) query {
	s := m.filtered(depth)
	var q query
	switch n := m.IntN(20); {
	case n < 5:
		q = selecting(m.items(s.columns), s.from)
	case n < 6:
		q = selecting(m.items(s.columns), s.from)
		q.sql = sql{strings.Replace(q.hive, "select", "select distinct", 1), strings.Replace(q.duck, "select", "select distinct", 1)}
	case n < 12:
		q = m.grouped(s, m.keys(s.columns, 3))
	case n < 14:
		q = m.groupingSets(s)
	case n < 18:
		q = m.windowed(s)
	default:
		q = m.combined(selecting(m.items(s.columns), s.from), m.filtered(0))
	}
	if m.chance(15) {
		return m.limited(q, pick(m.Rand, []int{1, 10, 100, 5000, 70000}))
	}
	return q
}

// keys returns up to so many different ones.
func (m *maker) keys(scope []expr, most int) (keys []expr) {
	for range m.IntN(most + 1) {
		if key := m.varying(scope); !slices.ContainsFunc(keys, func(e expr) bool { return e.hive == key.hive || e.duck == key.duck }) {
			keys = append(keys, key)
		}
	}
	return keys
}

// over puts a window, or nothing, in the place that a form has for it.
func over(e expr, window sql) expr {
	e.sql, e.constant = sql{strings.ReplaceAll(e.hive, " @", window.hive), strings.ReplaceAll(e.duck, " @", window.duck)}, false
	return e
}

func (m *maker) aggregates(scope []expr) []expr {
	calls := []expr{{sql: same("count(*)"), kind: whole}}
	for range 1 + m.IntN(3) {
		calls = append(calls, over(m.apply(aggregateForms(), scope, anyKind, 1), sql{}))
	}
	return calls
}

func (m *maker) grouped(s source, keys []expr) query {
	calls := m.aggregates(s.columns)
	if len(keys) > 0 {
		s.from = fill("$1 group by $2", s.from, join(texts(keys), ", "))
	}
	if m.chance(15) {
		s.from = fill("$1 having count(*) "+pick(m.Rand, []string{"> 1", "< 3"}), s.from)
	}
	return selecting(slices.Concat(keys, calls), s.from)
}

// groupingSets drops the groups of no rows, of which standard SQL has one and Hive none.
func (m *maker) groupingSets(s source) query {
	a, b := m.column(s.columns), m.column(s.columns)
	if a.hive == b.hive {
		return m.grouped(s, []expr{a})
	}
	sets := pick(m.Rand, []sql{
		same("rollup ($1, $2)"), same("cube ($1, $2)"), {"$1, $2 grouping sets (($1), ($2))", "grouping sets (($1), ($2))"},
	}).fill(a.sql, b.sql)
	level := expr{sql: fill("grouping($1)", b.sql), kind: whole}
	return selecting(append([]expr{a, b, level}, m.aggregates(s.columns)...), fill("$1 group by $2 having count(*) > 0", s.from, sets))
}

// ordering returns what follows ORDER BY: some keys in either direction, and then those that settle ties.
func (m *maker) ordering(keys, ties []expr) sql {
	parts := texts(keys)
	for i := range parts {
		parts[i] = fill("$1"+pick(m.Rand, []string{"", "", " desc", " desc", " nulls last", " desc nulls first"}), parts[i])
	}
	return join(append(parts, texts(ties)...), ", ")
}

func (m *maker) limited(q query, rows int) query {
	q = m.sorted(q)
	q.sql = fill(fmt.Sprint("$1 limit ", rows, pick(m.Rand, []string{"", "", " offset 3"})), q.sql)
	return q
}

func (m *maker) sorted(q query) query {
	if q.ordered {
		return q
	}
	columns := columnsOf(q, "")
	q.sql, q.ordered = fill("$1 order by $2", q.sql, m.ordering([]expr{pick(m.Rand, columns)}, columns)), true
	return q
}

func (m *maker) windowed(s source) query {
	var partition sql
	if keys := m.keys(s.columns, 2); len(keys) > 0 {
		partition = fill("partition by $1", join(texts(keys), ", "))
	}
	order := append(m.keys(s.columns, 1), m.column(s.columns))
	tied, total := fill("order by $1", m.ordering(order, nil)), fill("order by $1", m.ordering(order, s.unique))
	call := func(forms []form, order sql, frame string) expr {
		return over(m.apply(forms, s.columns, anyKind, 1), fill(" over ($1 $2 "+frame+")", partition, order))
	}
	items := m.items(s.columns)
	if m.chance(30) {
		rank := pick(m.Rand, []expr{call(rankForms()[:2], tied, ""), call(rowForms()[:1], total, "")})
		ranked := m.subquery(selecting(append(items, rank), s.from))
		top := pick(m.Rand, []string{"= 1", "<= 2", "< 6", "= 3", "<= 200"})
		return selecting(ranked.columns, fill("$1 where $2 "+top, ranked.from, ranked.columns[len(items)].sql))
	}
	for range 1 + m.IntN(2) {
		around := []string{
			"between unbounded preceding and current row", "between 2 preceding and current row", "between 40 preceding and 25 following",
			"between current row and unbounded following",
		}
		bounds := pick(m.Rand, append(around, "between 3000 preceding and 1 preceding", "between 1 following and 2 following"))
		switch m.IntN(8) {
		case 0:
			items = append(items, call(rankForms(), tied, ""))
		case 1:
			items = append(items, call(rowForms(), total, ""))
		case 2:
			items = append(items, call(edgeForms(), total, "rows "+bounds))
		case 3:
			items = append(items, call(windowedForms(), total, "rows "+bounds))
		case 4:
			items = append(items, call(windowedForms(), tied, ""))
		case 5:
			if m.portable { // beside the current row, Hive leaves out the nearer end of a range
				bounds = pick(m.Rand, around)
			}
			key := m.expression(s.columns, whole, 0)
			key.sql = fill("coalesce($1 % 50000, 0)", key.sql)
			items = append(items, call(windowedForms(), fill("order by $1"+pick(m.Rand, []string{"", " desc"}), key.sql), "range "+bounds))
		default:
			items = append(items, call(windowedForms(), sql{}, ""))
		}
	}
	return selecting(items, s.from)
}

// combined applies a set operator to q and like columns of another source.
func (m *maker) combined(q query, s source) query {
	items := make([]expr, len(q.columns))
	for i, c := range q.columns {
		if items[i] = m.counterpart(c, s.columns); items[i].origin != c.origin {
			q.columns[i].origin = nil
		}
	}
	operator := pick(m.Rand, []string{"union all", "union all", "union", "intersect", "except", "intersect all", "except all"})
	q.sql = fill("$1 "+operator+" $2", q.sql, selecting(items, s.from).sql)
	return q
}

// statement returns the whole query.
func (m *maker) statement() query {
	q := m.query(pick(m.Rand, []int{0, 0, 1, 1, 1, 1, 2}))
	if m.chance(15) {
		q = m.sorted(q)
	}
	if len(m.named) > 0 {
		q.sql = fill("with $1 $2", join(m.named, ", "), q.sql)
	}
	return q
}

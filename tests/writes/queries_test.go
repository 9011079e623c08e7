package writes

import (
	"fmt"
	"slices"
	"strings"
)

// expression is some SQL, and the same in Go.
type expression struct {
	sql string
	of  func(row) value
}

type condition struct {
	sql   string
	holds func(row) bool
}

// source is what can follow FROM.
type source struct {
	sql     string
	columns []column
	rows    []row
}

// query is a SELECT without its FROM, and its result.
type query struct {
	items, where string
	rows         []row
}

func (q query) from(s source) string {
	return fmt.Sprintf("select %s from %s%s", q.items, s.sql, q.where)
}

// numbers returns a source of some ids, of which other steps use a few.
func (w *world) numbers() source {
	count, start := pick(w, []int{1, 2, 5, 9, 20, 70}), int64(w.random.IntN(40))
	if w.large && w.chance(30) {
		count = 10000 + w.random.IntN(25000)
	}
	s := source{
		sql:     fmt.Sprintf("(select %dL + pos id from (select posexplode(split(space(%d), ' ')) as (pos, blank)) e) n", start, count-1),
		columns: []column{{"id", bigint}},
	}
	for i := range int64(count) {
		s.rows = append(s.rows, row{numberValue(start + i)})
	}
	return s
}

func (w *world) sourceOf(t *table) source { return source{t.String(), t.allColumns(), w.rows(t)} }

// chooseSource returns new ids, or the rows of a table.
func (w *world) chooseSource() source {
	if t := w.chooseAmong(w.tables, w.hasRows); w.chance(35) && t != nil {
		return w.sourceOf(t)
	}
	return w.numbers()
}

// cycle returns an expression that goes through some values as the id grows, singly or in runs.
func (w *world) cycle(id string, k kind, values []value) expression {
	stride := pick(w, []int64{1, 1, 2, 3})
	if w.large && w.chance(40) {
		stride = 3000
	}
	sql := fmt.Sprintf("case cast(%s as bigint) div %d %% %d", id, stride, len(values))
	for i, v := range values {
		sql += fmt.Sprintf(" when %d then %s", i, literal(k, v))
	}
	return expression{sql + " end", func(r row) value { return values[r[0].number()/stride%int64(len(values))] }}
}

// someOf returns a few of some values, and perhaps NULL.
func (w *world) someOf(values []value) (some []value) {
	for range 1 + w.random.IntN(3) {
		some = append(some, pick(w, values))
	}
	if w.chance(40) {
		some = append(some, null)
	}
	return some
}

func (f format) samples(k kind) []value {
	return filtered(samples[k], func(v value) bool { return f.holds(k, v) })
}

// madeUp returns an expression of the id for a column of a table.
func (w *world) madeUp(id string, t *table, c column) expression {
	switch {
	case slices.Contains(t.keys, c):
		return w.cycle(id, c.kind, w.someOf(keySamples[c.kind]))
	case c.name == "id":
		return expression{fmt.Sprintf("cast(%s as %s)", id, c.kind), func(r row) value { return convert(numberValue(r[0].number()), bigint, c.kind) }}
	case c.kind == text && w.chance(25):
		return expression{"concat('row ', " + id + ")", func(r row) value { return value(`"row ` + r[0].text() + `"`) }}
	default:
		return w.cycle(id, c.kind, w.someOf(t.format.samples(c.kind)))
	}
}

// chooseQuery returns a query on a source that gives some columns of a table. It copies those that the source has.
func (w *world) chooseQuery(s source, t *table, columns []column) query {
	items := mapped(columns, func(c column) expression {
		if at := slices.Index(s.columns, c); at >= 0 && w.chance(85) {
			return expression{c.quotedName(), func(r row) value { return r[at] }}
		}
		return w.madeUp("id", t, c)
	})
	var q query
	for i, item := range items {
		q.items += when(i > 0, ", ") + item.sql + when(item.sql != columns[i].quotedName(), " as "+columns[i].quotedName())
	}
	rows := s.rows
	if len(s.columns) > 1 && w.chance(70) || w.chance(10) {
		c := w.chooseCondition(s)
		q.where, rows = " where "+c.sql, filtered(rows, c.holds)
	}
	q.rows = mapped(rows, func(r row) row { return mapped(items, func(item expression) value { return item.of(r) }) })
	return q
}

// alike returns the condition that some columns are as in a given row, unless they are of types that the model
// does not compare.
func alike(columns []column, like row, positions []int) (c condition, ok bool) {
	var terms []string
	for _, at := range positions {
		switch name, k := columns[at].quotedName(), columns[at].kind; {
		case like[at] == null:
			terms = append(terms, name+" is null")
		case k.nested() || k == bytesKind:
			return c, false
		default:
			terms = append(terms, name+" = "+literal(k, like[at]))
		}
	}
	return condition{strings.Join(terms, " and "), func(r row) bool {
		return !slices.ContainsFunc(positions, func(at int) bool { return r[at] != like[at] })
	}}, len(terms) > 0
}

func (w *world) chooseCondition(s source) condition {
	like := slices.Repeat(row{null}, len(s.columns))
	if like[0] = "0"; len(s.rows) > 0 {
		like = pick(w, s.rows)
	}
	id, at := like[0].number(), w.random.IntN(len(s.columns))
	switch c, ok := alike(s.columns, like, []int{at}); {
	case ok && w.chance(45):
		return c
	case w.chance(15):
		return condition{s.columns[at].quotedName() + " is not null", func(r row) bool { return r[at] != null }}
	case w.chance(40):
		return condition{fmt.Sprintf("id > %d", id), func(r row) bool { return r[0].number() > id }}
	default:
		return idCondition("id", 2+w.random.Int64N(3), id)
	}
}

// idCondition holds for one id and every nth from it.
func idCondition(name string, n, id int64) condition {
	return condition{fmt.Sprintf("%s %% %d = %d", name, n, id%n), func(r row) bool { return r[0].number()%n == id%n }}
}

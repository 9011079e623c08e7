package writes

import (
	"fmt"
	"slices"
)

// fill returns the partition that a statement adds files to, which takes the table's layout.
func (m *model) fill(t *table, values []value, overwrite bool) (*partition, verdict) {
	p := t.find(values)
	if p == nil {
		p = m.addPartition(t, values, "")
	}
	old := *p
	if p.layout = t.layout; overwrite {
		m.clear(p.folder)
		return p, succeeds
	}
	return p, m.relabelling(t, &old, p)
}

// written returns rows as they read back from files of a layout.
func (l layout) written(rows []row) (run, verdict) {
	r, v := run{l.format, l.columns, make([]row, len(rows))}, succeeds
	for n, given := range rows {
		r.rows[n] = make(row, len(l.columns))
		for i, c := range l.columns {
			var ok bool
			if r.rows[n][i], ok = l.format.stored(c.kind, given[i]); !ok {
				v = refused
			}
		}
	}
	return r, v
}

// insert writes rows that have a table's columns, and then the keys for which static has no value.
func (m *model) insert(t *table, static []value, rows []row, overwrite bool) (v verdict) {
	var targets [][]value
	if len(static) == len(t.keys) {
		targets = append(targets, static)
	}
	groups := map[int][]row{}
	for _, r := range rows {
		values := slices.Concat(static, r[len(t.columns):])
		for i, key := range t.keys {
			values[i] = keyValue(key.kind, values[i])
		}
		at := slices.IndexFunc(targets, func(target []value) bool { return slices.Equal(target, values) })
		if at < 0 {
			at, targets = len(targets), append(targets, values)
		}
		groups[at] = append(groups[at], r)
	}
	for at, values := range targets {
		p, filled := m.fill(t, values, overwrite)
		r, stored := t.written(groups[at])
		m.write(p.folder, t.bucketing(), r)
		v = max(v, filled, stored)
	}
	return v
}

// target is where an INSERT writes.
type target struct {
	*table
	static    []value
	overwrite bool
}

func (t target) clause() string {
	return fmt.Sprintf("insert %s table %s%s", when(t.overwrite, "overwrite")+when(!t.overwrite, "into"), t.table, t.spec(t.static, len(t.keys)-len(t.static)))
}

// fields returns the columns that the rows must have.
func (t target) fields() []column { return slices.Concat(t.columns, t.keys[len(t.static):]) }

func (w *world) chooseTarget(t *table) target {
	return target{t, w.chooseValues(t)[:w.random.IntN(len(t.keys)+1)], w.chance(50)}
}

func (w *world) insertSelect(to target, s source) {
	q := w.chooseQuery(s, to.table, to.fields())
	w.try(w.insert(to.table, to.static, q.rows, to.overwrite), "%s %s", to.clause(), q.from(s))
}

func (w *world) insertInto() {
	if t := w.chooseTable(); t != nil {
		w.insertSelect(target{t, w.chooseValues(t), false}, w.chooseSource())
	}
}

func (w *world) insertOverwrite() {
	if t := w.chooseTable(); t != nil {
		w.insertSelect(target{t, w.chooseValues(t), true}, w.chooseSource())
	}
}

func (w *world) insertDynamic() {
	if t := w.chooseTable((*table).partitioned); t != nil {
		w.insertSelect(target{t, w.chooseValues(t)[:w.random.IntN(len(t.keys))], w.chance(50)}, w.chooseSource())
	}
}

func (w *world) insertFromItself() {
	if t := w.chooseTable(w.hasRows); t != nil {
		w.insertSelect(w.chooseTarget(t), w.sourceOf(t))
	}
}

// someRows returns a few rows for some columns of a table.
func (w *world) someRows(t *table, columns []column) (rows []row) {
	items := mapped(columns, func(c column) expression { return w.madeUp("id", t, c) })
	for range 1 + w.random.IntN(4) {
		id := row{numberValue(w.random.Int64N(60))}
		rows = append(rows, mapped(items, func(item expression) value { return item.of(id) }))
	}
	return rows
}

func valuesClause(columns []column, rows []row) string {
	return "values " + listed(rows, func(r row) (tuple string) {
		for i, v := range r {
			tuple += when(i > 0, ", ") + literal(columns[i].kind, v)
		}
		return "(" + tuple + ")"
	})
}

func (w *world) insertValues() {
	if t := w.chooseTable(); t != nil {
		to := w.chooseTarget(t)
		rows := w.someRows(t, to.fields())
		w.try(w.insert(t, to.static, rows, to.overwrite), "%s %s", to.clause(), valuesClause(to.fields(), rows))
	}
}

// branches returns a statement that writes to two or three tables, or twice to one.
func (w *world) branches(s source) (statement string, v verdict) {
	statement = "from " + s.sql
	var earlier []target
	for range 2 + w.random.IntN(2) {
		t := w.chooseTable()
		if t == nil {
			return "", unknown
		}
		to := w.chooseTarget(t)
		for _, other := range earlier {
			if other.table == t {
				to.overwrite = other.overwrite
			} else if overlap(other.table, t) {
				return "", unknown
			}
		}
		q := w.chooseQuery(s, t, to.fields())
		statement += fmt.Sprintf("\n  %s select %s%s", to.clause(), q.items, q.where)
		v, earlier = max(v, w.insert(t, to.static, q.rows, to.overwrite)), append(earlier, to)
	}
	return statement, v
}

func overlap(a, b *table) bool {
	return slices.ContainsFunc(a.allFolders(), func(x string) bool {
		return slices.ContainsFunc(b.allFolders(), func(y string) bool { return within(x, y) || within(y, x) })
	})
}

func (w *world) insertIntoSeveral() {
	statement, v := w.branches(w.chooseSource())
	w.try(v, "%s", statement)
}

package writes

import (
	"fmt"
	"slices"
	"strings"
)

// assignments returns a SET list for some columns that are not id or bucket keys, or "" if there are none.
func (w *world) assignments(t *table, id string) (string, editor) {
	var list []string
	items := map[int]expression{}
	for _, at := range w.random.Perm(len(t.columns)) {
		if at > 0 && len(items) < 2 && !slices.Contains(t.buckets.keys, at) && (len(items) == 0 || w.chance(30)) {
			items[at] = w.madeUp(id, t, t.columns[at])
			list = append(list, t.columns[at].name+" = "+items[at].sql)
		}
	}
	return strings.Join(list, ", "), func(r row) *edit {
		e := &edit{set: map[int]value{}}
		for at, item := range items {
			e.set[at] = item.of(r)
		}
		return e
	}
}

func idsOf(rows []row) map[int64]int {
	ids := map[int64]int{}
	for _, r := range rows {
		ids[r[0].number()]++
	}
	return ids
}

// chooseRows returns a condition on a table, which may have a subquery.
func (w *world) chooseRows(t *table) condition {
	if !w.chance(20) {
		return w.chooseCondition(w.sourceOf(t))
	}
	s := w.chooseSource()
	c := w.chooseCondition(s)
	ids := idsOf(filtered(s.rows, c.holds))
	return condition{
		fmt.Sprintf("cast(id as bigint) in (select cast(id as bigint) from %s where %s)", s.sql, c.sql),
		func(r row) bool { return ids[r[0].number()] > 0 },
	}
}

// where applies an edit to the rows that meet a condition.
func where(c condition, editOf editor) editor {
	return func(r row) *edit {
		if c.holds(r) {
			return editOf(r)
		}
		return nil
	}
}

func dropRow(row) *edit { return &edit{drop: true} }

func (w *world) update() {
	t := w.chooseTable(w.hasRows)
	if t == nil {
		return
	}
	if set, editOf := w.assignments(t, "id"); set != "" {
		c := w.chooseRows(t)
		w.try(w.rewrite(t, where(c, editOf)), "update %s set %s where %s", t, set, c.sql)
	}
}

func (w *world) deleteRows() {
	if t := w.chooseTable(w.hasRows); t != nil {
		c := w.chooseRows(t)
		w.try(w.rewrite(t, where(c, dropRow)), "delete from %s where %s", t, c.sql)
	}
}

func (w *world) merge() {
	t := w.chooseTable(w.hasRows)
	if t == nil {
		return
	}
	s := w.chooseSource()
	sourceIDs, targetIDs := idsOf(s.rows), idsOf(w.rows(t))
	statement := fmt.Sprintf("merge into %s t using (select cast(id as bigint) id from %s) s on cast(t.id as bigint) = s.id", t, s.sql)
	v, inserts := succeeds, w.chance(70)
	if !inserts || w.chance(80) {
		dropped := idCondition("t.id", 3, w.random.Int64N(3))
		set, editOf := w.assignments(t, "s.id")
		if set == "" {
			statement, editOf = statement+"\n  when matched then delete", dropRow
		} else {
			statement += fmt.Sprintf("\n  when matched and %s then delete\n  when matched then update set %s", dropped.sql, set)
		}
		v = w.rewrite(t, where(condition{holds: func(r row) bool { return sourceIDs[r[0].number()] > 0 }}, func(r row) *edit {
			if dropped.holds(r) {
				return dropRow(r)
			}
			return editOf(r)
		}))
		for id, n := range sourceIDs {
			if n > 1 && targetIDs[id] > 0 {
				v = max(v, refused)
			}
		}
	}
	if inserts {
		items := mapped(t.allColumns(), func(c column) expression { return w.madeUp("s.id", t, c) })
		statement += "\n  when not matched then insert values (" + listed(items, func(e expression) string { return e.sql }) + ")"
		rows := mapped(filtered(s.rows, func(r row) bool { return targetIDs[r[0].number()] == 0 }), func(r row) row {
			return mapped(items, func(item expression) value { return item.of(r) })
		})
		v = max(v, w.insert(t, nil, rows, false))
	}
	w.try(v, "%s", statement)
}

func (w *world) concatenateFiles() {
	t := w.chooseTable(w.hasRows, func(t *table) bool { return t.managed() || w.seed%8 == 0 })
	if t == nil {
		return
	}
	prefix, v := w.choosePrefix(t, 0), succeeds
	for _, p := range t.matching(prefix) {
		v = max(v, w.concatenate(p))
	}
	if t.external {
		v = refused
	}
	w.try(v, "alter table %s%s concatenate", t, t.spec(prefix, 0))
}

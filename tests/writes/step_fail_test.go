package writes

import (
	"fmt"
	"slices"
)

// failingAtLast returns a condition that fails the statement at the last of some rows.
func failingAtLast(rows []row) string {
	return fmt.Sprintf("assert_true(id <> %d) is null", rows[len(rows)-1][0].number())
}

// failInQuery fails a CREATE TABLE AS or the last branch of an INSERT, after the other rows are on their way.
func (w *world) failInQuery() {
	s, t := w.chooseSource(), w.chooseTable()
	if t == nil {
		return
	}
	if w.chance(25) {
		t = w.newTable()
		w.design(t)
		t.buckets = buckets{}
		start, clause := w.place(t, w.chooseFolder())
		w.try(refused, "%s %s as select id from %s where %s", start, w.storage(t.layout, clause), s.sql, failingAtLast(s.rows))
		return
	}
	statement, v := "from "+s.sql, succeeds
	if w.chance(50) {
		statement, v = w.branches(s)
	}
	to := w.chooseTarget(t)
	w.try(max(v, refused), "%s\n  %s select %s where %s", statement, to.clause(), w.chooseQuery(s, t, to.fields()).items, failingAtLast(s.rows))
}

func (w *world) failInRewrite() {
	t := w.chooseTable(w.hasRows)
	if t == nil {
		return
	}
	rows := w.rows(t)
	if set, _ := w.assignments(t, "id"); set != "" && w.chance(50) {
		w.try(refused, "update %s set %s where %s", t, set, failingAtLast(rows))
		return
	}
	w.try(refused, "merge into %s t using (select %d id union all select %[2]d) s on t.id = s.id when matched then delete", t, pick(w, rows)[0].number())
}

// failInWriter ends some rows with one that the table's format cannot hold.
func (w *world) failInWriter() {
	unfit := func(t *table) (int, value) {
		for at, c := range t.columns[1:] {
			if i := slices.IndexFunc(samples[c.kind], func(v value) bool { return !t.format.holds(c.kind, v) }); i >= 0 {
				return 1 + at, samples[c.kind][i]
			}
		}
		return 0, null
	}
	t := w.chooseTable(func(t *table) bool { at, _ := unfit(t); return at > 0 })
	if t == nil {
		return
	}
	to := w.chooseTarget(t)
	rows := w.someRows(t, to.fields())
	at, v := unfit(t)
	rows[len(rows)-1][at] = v
	w.try(refused, "%s %s", to.clause(), valuesClause(to.fields(), rows))
}

func (w *world) failOnPartitions() {
	t := w.chooseTable((*table).partitioned)
	if t == nil {
		return
	}
	to := target{t, nil, w.chance(50)}
	rows := append(w.someRows(t, to.fields()), w.someRows(t, to.fields())...)
	rows[0][len(t.columns)], rows[len(rows)-1][len(t.columns)] = keySamples[t.keys[0].kind][0], keySamples[t.keys[0].kind][1]
	w.set("hive.exec.max.dynamic.partitions=1")
	w.try(refused, "%s %s", to.clause(), valuesClause(to.fields(), rows))
	w.set("hive.exec.max.dynamic.partitions=1000")
}

func (w *world) failOnConstraint() {
	t := w.chooseTable()
	if t == nil || !w.prepare(succeeds, "alter table %s add constraint small check (id < 1000000)", t) {
		return
	}
	to := w.chooseTarget(t)
	rows := w.someRows(t, to.fields())
	rows[len(rows)-1][0] = "1000000"
	w.try(refused, "%s %s", to.clause(), valuesClause(to.fields(), rows))
	w.prepare(succeeds, "alter table %s drop constraint small", t)
}

// failInLoad moves a folder into a table, of which the last file is in another format.
func (w *world) failInLoad() {
	t := w.chooseTable(func(t *table) bool { return t.format.storedAs != textFile && t.format.storedAs != jsonFile })
	if t == nil {
		return
	}
	good := w.makeFile(t.layout)
	if good == nil {
		return
	}
	w.writeFile(good.folder+"/text", "1,plain text\n")
	w.write(good.folder, "").foreign = true
	w.settle()
	w.try(refused, "load data inpath %s overwrite into table %s%s", location(good.folder, false), t, t.spec(w.chooseValues(t), 0))
}

package writes

import (
	"fmt"
	"slices"
	"strings"
)

func (w *world) renameTable() {
	t := w.chooseTable(func(t *table) bool { return !t.respelled })
	if t == nil {
		return
	}
	old, from, v := t.String(), t.folder, succeeds
	movesAlong := t.managed() && from == w.usualFolder(t)
	w.former = append(w.former, t.clone())
	if t.database, t.name = w.chooseName(); t.temporary {
		t.database, t.name = "default", fmt.Sprintf("t%d", w.number)
	}
	if movesAlong {
		to := w.usualFolder(t)
		for _, p := range append(slices.Clone(t.partitions), &t.partition) {
			if within(p.folder, from) {
				p.folder = to + p.folder[len(from):]
			}
		}
		v = w.move(from, to)
	}
	w.try(v, "alter table %s rename to %s", old, t)
}

// setColumns gives a table other columns, and if asked its partitions too. It returns the word for that.
func (t *table) setColumns(columns []column, cascade bool) string {
	for _, p := range t.partitions {
		if !cascade {
			break
		}
		// Buckets name their columns, so they are lost if the partition has missed a change of name.
		if slices.ContainsFunc(p.buckets.keys, func(at int) bool {
			return at >= len(columns) || p.columns[at].name != t.columns[at].name && p.columns[at].name != columns[at].name
		}) {
			p.buckets = buckets{}
		}
		p.columns = columns
	}
	t.columns = columns
	return when(cascade && t.partitioned(), " cascade")
}

// uniform reports whether all of a table's partitions are in its format.
func (t *table) uniform() bool {
	return !slices.ContainsFunc(t.partitions, func(p *partition) bool { return p.format != t.format })
}

// recolumning is the verdict on a change of columns that is yet to be made. It may be refused where RCFiles have
// other columns than the table, since nothing records their types.
func (m *model) recolumning(t *table) verdict {
	m.recolumned = true
	for _, p := range t.parts() {
		for _, b := range m.data(p.folder) {
			if p.format.storedAs == rcFile && slices.ContainsFunc(b.runs, func(r run) bool {
				return len(r.columns) > len(p.columns) || !slices.Equal(p.columns, t.columns)
			}) {
				return either
			}
		}
	}
	return succeeds
}

func (w *world) addColumn() {
	t := w.chooseTable()
	if t == nil {
		return
	}
	c, v := column{fmt.Sprintf("a%d", w.number), t.format.declared(pick(w, columnKinds))}, w.recolumning(t)
	cascade := t.setColumns(append(slices.Clone(t.columns), c), w.chance(50) && t.uniform())
	w.try(v, "alter table %s add columns (%s)%s", t, c.declaration(), cascade)
}

// dropColumn leaves the values of the last column in the files, where no rewrite may lose them.
func (w *world) dropColumn() {
	t := w.chooseTable((*table).uniform, func(t *table) bool { return len(t.columns) > 2 && !t.isBucketKey(len(t.columns)-1) })
	if t != nil {
		v := w.recolumning(t)
		cascade := t.setColumns(t.columns[:len(t.columns)-1], true)
		w.try(v, "alter table %s replace columns (%s)%s", t, listed(t.columns, column.declaration), cascade)
	}
}

func (w *world) changeColumn(t *table, at int, c column, cascade bool) {
	old, v := t.columns[at], w.recolumning(t)
	cascade = cascade || t.format.storedAs == avro // whose partitions follow the table in any case
	word := t.setColumns(slices.Replace(slices.Clone(t.columns), at, at+1, c), cascade)
	if t.format.storedAs == rcFile && c.kind != old.kind {
		v = either
	}
	for _, p := range t.parts() {
		for _, b := range w.data(p.folder) {
			if slices.ContainsFunc(b.runs, func(r run) bool { return r.garbled(p.columns) }) {
				v = refused
			}
		}
	}
	w.try(v, "alter table %s change %s %s%s", t, old.name, c.declaration(), word)
}

// renameColumn gives a column a second name, or its first one back.
func (w *world) renameColumn() {
	t := w.chooseTable((*table).uniform)
	if t == nil {
		return
	}
	at := 1 + w.random.IntN(len(t.columns)-1)
	if renamed := slices.IndexFunc(t.columns, func(c column) bool { return strings.HasSuffix(c.name, "x") }); renamed > 0 {
		at = renamed
	}
	name, wasRenamed := strings.CutSuffix(t.columns[at].name, "x")
	w.changeColumn(t, at, column{name + when(!wasRenamed, "x"), t.columns[at].kind}, w.chance(50))
}

func (w *world) retypeColumn() {
	t := w.chooseTable((*table).uniform, func(t *table) bool { return !t.format.csv })
	if t == nil {
		return
	}
	for _, at := range w.random.Perm(len(t.columns)) {
		c := t.columns[at]
		kinds := filtered(retypes[c.kind], func(k kind) bool { return slices.Contains(bucketKinds, k) || !t.isBucketKey(at) })
		if at == 0 || len(kinds) == 0 {
			continue
		}
		w.changeColumn(t, at, column{c.name, pick(w, kinds)}, w.chance(70))
		return
	}
}

func (t *table) isBucketKey(at int) bool {
	return slices.Contains(t.buckets.keys, at) || slices.ContainsFunc(t.partitions, func(p *partition) bool { return slices.Contains(p.buckets.keys, at) })
}

// setFileFormat changes the format of an empty table, or that of the partitions which a table is yet to get.
func (w *world) setFileFormat() {
	t := w.chooseTable(func(t *table) bool {
		return slices.Contains(plainFormats, t.format) && (t.partitioned() || !w.hasRows(t))
	})
	if t == nil {
		return
	}
	t.format = pick(w, plainFormats)
	if !slices.ContainsFunc(t.columns, func(c column) bool { return t.format.declared(c.kind) != c.kind }) {
		w.try(succeeds, "alter table %s set fileformat %s", t, t.format.storedAs)
	}
}

func (w *world) setLocation() {
	t := w.chooseTable((*table).lasting, func(t *table) bool { return !t.respelled })
	if t == nil {
		return
	}
	p := &t.partition
	if t.hasPartitions() && w.chance(60) {
		p = pick(w, t.partitions)
	}
	w.former = append(w.former, t.clone())
	p.folder = w.chooseLocation(t)
	w.mkdir(p.folder)
	w.try(succeeds, "alter table %s%s set location %s", t, t.spec(p.values, 0), location(p.folder, false))
}

func (w *world) setBuckets() {
	t := w.chooseTable()
	switch {
	case t == nil:
	case t.buckets.count > 0 && w.chance(25):
		t.buckets = buckets{}
		w.try(succeeds, "alter table %s not clustered", t)
	case t.buckets.count > 0 && w.chance(35):
		t.murmur = !t.murmur
		for _, p := range t.partitions {
			p.murmur = t.murmur
		}
		w.try(succeeds, "alter table %s set tblproperties ('bucketing_version'='%s')", t, when(t.murmur, "2")+when(!t.murmur, "1"))
	default:
		t.buckets = w.chooseBuckets(t.columns)
		w.try(succeeds, "alter table %s %s", t, t.bucketsClause())
	}
}

func (w *world) switchExternal() {
	if t := w.chooseTable((*table).lasting); t != nil {
		t.external = !t.external
		w.try(succeeds, "alter table %s set tblproperties ('EXTERNAL'='%s')", t, strings.ToUpper(fmt.Sprint(t.external)))
	}
}

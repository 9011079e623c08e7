package writes

import (
	"fmt"
	"slices"
	"strings"
)

const secondDatabase = "side"

func (w *world) createDatabase() {
	if w.databases[secondDatabase] != "" {
		return
	}
	folder, clause := warehouse+"/"+secondDatabase+".db", ""
	if w.chance(40) {
		folder = w.newFolder()
		clause = " location " + location(folder, false)
	}
	w.databases[secondDatabase] = folder
	w.mkdir(folder)
	w.try(succeeds, "create database %s%s", secondDatabase, clause)
}

// newTable returns a table that has a name and nothing else.
func (w *world) newTable() *table {
	t := &table{serial: w.number, external: w.chance(30)}
	t.database, t.name = w.chooseName()
	return t
}

func (w *world) design(t *table) {
	t.format, t.columns, t.keys = pick(w, formats), w.chooseColumns(), w.chooseKeys()
	if w.chance(40) {
		t.format = w.favourite
	}
	for i := range t.columns {
		t.columns[i].kind = t.format.declared(t.columns[i].kind)
	}
	if w.chance(40) {
		t.buckets, t.murmur = w.chooseBuckets(t.columns), w.chance(30)
	}
}

// place enters a table in the model, in the given folder or else its usual one, and returns the start of
// its statement and its LOCATION clause.
func (w *world) place(t *table, folder string) (start, clause string) {
	switch t.folder = folder; {
	case folder != "":
		clause = " location " + location(folder, t.respelled)
	case t.temporary:
		t.folder = scratch + "/" + t.name
	default:
		t.folder = w.usualFolder(t)
		w.touchesShared = w.isLocation(t.folder)
	}
	w.tables, w.usedScratch = append(w.tables, t), w.usedScratch || t.temporary
	w.mkdir(t.folder)
	return fmt.Sprintf("create %s%stable %s", when(t.temporary, "temporary "), when(t.external, "external "), t), clause
}

func (w *world) chooseFolder() string { return when(w.chance(50), w.newFolder()) }

// storage returns the clauses from CLUSTERED BY on.
func (w *world) storage(l layout, locationClause string) string {
	properties := l.format.properties()
	switch l.format.storedAs {
	case parquet:
		properties = append(properties, "'parquet.compression'="+sqlString(pick(w, []string{"SNAPPY", "ZSTD", "GZIP", "LZ4_RAW", "UNCOMPRESSED"})))
	case orc:
		properties = append(properties, "'orc.compress'="+sqlString(pick(w, []string{"SNAPPY", "ZLIB", "ZSTD", "LZ4", "NONE"})))
	}
	if l.murmur {
		properties = append(properties, "'bucketing_version'='2'")
	}
	return when(l.buckets.count > 0, l.bucketsClause()+" ") + l.format.clause() + locationClause +
		when(len(properties) > 0, " tblproperties ("+strings.Join(properties, ", ")+")")
}

// definition enters a table in the model, and returns the statement that makes it.
func (w *world) definition(t *table, folder string) string {
	start, clause := w.place(t, folder)
	return fmt.Sprintf("%s (%s) %s%s", start, listed(t.columns, column.declaration),
		when(t.partitioned(), "partitioned by ("+listed(t.keys, column.declaration)+") "), w.storage(t.layout, clause))
}

func (w *world) create() {
	t := w.newTable()
	w.design(t)
	w.try(succeeds, "%s", w.definition(t, w.chooseFolder()))
}

func (w *world) createTemporary() {
	t := &table{serial: w.number, database: "default", name: fmt.Sprintf("t%d", w.number), temporary: true, external: w.chance(25)}
	w.design(t)
	w.try(succeeds, "%s", w.definition(t, when(t.external, w.newFolder())))
}

func (w *world) createAsSelect() {
	t, s := w.newTable(), w.chooseSource()
	w.design(t)
	if len(s.columns) > 1 && !t.format.csv {
		t.columns = filtered(s.columns, func(c column) bool {
			return !slices.Contains(keyNames, c.name) && t.format.declared(c.kind) == c.kind
		})
		t.buckets = buckets{}
	}
	q := w.chooseQuery(s, t, t.allColumns())
	start, clause := w.place(t, w.chooseFolder())
	v := refused
	if !w.holdsData(t.folder) {
		v = w.insert(t, nil, q.rows, false)
	}
	w.try(v, "%s %s%s as %s", start, when(t.partitioned(), "partitioned by ("+listed(t.keys, column.quotedName)+") "), w.storage(t.layout, clause), q.from(s))
}

// likeness enters a table that is like another in the model, and returns it with its statement.
func (w *world) likeness(other *table) (*table, string) {
	t := w.newTable()
	t.layout, t.keys = other.layout, other.keys
	t.format.header, t.format.footer = 0, 0
	start, clause := w.place(t, w.chooseFolder())
	return t, fmt.Sprintf("%s like %s%s", start, other, clause)
}

func (w *world) createLike() {
	if other := w.chooseTable(); other != nil {
		_, statement := w.likeness(other)
		w.try(succeeds, "%s", statement)
	}
}

// createNeighbour makes a table in another's folder, below it, or in one of its partitions. It may
// declare less than the other.
func (w *world) createNeighbour() {
	other := w.chooseTable((*table).lasting)
	if other == nil {
		return
	}
	t, folder := w.newTable(), other.folder
	t.layout, t.folder, t.respelled = other.layout, folder, w.chance(30)
	t.external = t.behindLink() || w.chance(60)
	if t.temporary = t.external && w.chance(10); t.temporary || t.respelled {
		t.database, t.name = "default", fmt.Sprintf("t%d", w.number)
	}
	switch {
	case w.chance(30):
		folder += fmt.Sprintf("/in%d", w.number)
	case other.hasPartitions() && w.chance(40):
		p := pick(w, other.partitions)
		folder, t.layout = p.folder, p.layout
	case w.chance(70):
		t.keys = other.keys
	}
	if w.chance(40) {
		t.buckets, t.columns = buckets{}, slices.Clone(t.columns[:max(2, len(t.columns)-w.random.IntN(2))])
		for i, c := range t.columns[1:] {
			if narrower := filtered(retypes[c.kind], func(k kind) bool { return narrows(c.kind, k) }); len(narrower) > 0 {
				t.columns[1+i].kind = t.format.declared(narrower[0])
			}
		}
	}
	if w.try(succeeds, "%s", w.definition(t, folder)) && t.partitioned() {
		w.prepare(w.discover(t), "msck repair table %s", t)
	}
}

// createAgain makes a table over the files that a dropped one has left.
func (w *world) createAgain() {
	old := w.chooseAmong(w.former, func(t *table) bool { return w.occupied(t.folder) && !within(t.folder, scratch) })
	if old == nil {
		return
	}
	t := w.newTable()
	t.layout, t.keys = old.layout, old.keys
	if w.try(succeeds, "%s", w.definition(t, old.folder)) && t.partitioned() {
		w.prepare(w.discover(t), "msck repair table %s", t)
	}
}

package differential

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
)

// format is a way to keep rows in files.
type format struct {
	name, clause string
	lacks        []string // columns whose values it would not give back
	variants     []string // settings to write it with, of which one is taken
}

func formats() []format {
	compressed := func(class string) string {
		return "set hive.exec.compress.output=true;set mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress." + class
	}
	hadoop := []string{"", "", "", compressed("SnappyCodec"), compressed("Lz4Codec")}
	parquet := format{"parquet", "stored as parquet", nil, []string{"", "set parquet.compression=zstd", "set parquet.compression=uncompressed"}}
	orc := format{"orc", "stored as orc", nil, []string{"", "set orc.compress=zstd", "set orc.compress=none"}}
	// A binary RCFile refuses the days and hours that the calendar and the clocks leave out.
	skipped := []string{"born", "ts", "nano"}
	if time.Local == time.UTC {
		skipped = skipped[:1]
	}
	return []format{
		parquet, orc,
		{"text", `row format delimited fields terminated by ',' escaped by '\\'`, nil, append(hadoop, compressed("ZStandardCodec"))},
		{"avro", "stored as avro", []string{"nano"}, []string{"", "set hive.exec.compress.output=true;set avro.output.codec=snappy"}},
		parquet,
		{"rcfile", "stored as rcfile", skipped, hadoop},
		{"json", "stored as jsonfile", nil, hadoop},
		orc,
		{"sequencefile", "stored as sequencefile", nil, hadoop},
		parquet,
		{"csv", "row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde'", []string{"bin", "nums", "attrs", "rec", "flag"}, hadoop},
	}
}

// A shape says how rows are spread over files, and a history how they got there.
const (
	flat = iota
	partitioned
	bucketed
	sorted
	partitionedAndBucketed
	shapes
)

const (
	written = iota
	appended
	loaded
	altered
	merged
	histories
)

// layout is a database that holds a world's tables in one way.
type layout struct {
	database       string
	format         format
	settings       string
	shape, history int
	partitionBy    []string
	bucketBy       []string
	buckets        map[string]int // for each table
	descending     bool
	hashVersion    int
}

// newLayout returns layout n of an endless series. The formats take turns, and any shapes*histories layouts of
// one format have every shape with every history.
func newLayout(random *rand.Rand, n int) *layout {
	all := formats()
	round, at := n/len(all), n%len(all)
	l := &layout{
		format: all[at], shape: (at + round + sorted) % shapes, history: (at + at/shapes + round + round/shapes) % histories,
		descending: random.IntN(4) == 0, hashVersion: 1 + random.IntN(4)/3,
	}
	l.database, l.settings = fmt.Sprint(l.format.name, n), pick(random, l.format.variants)
	if l.shape == partitioned || l.shape == partitionedAndBucketed {
		if l.partitionBy = l.pickKeys(random, [][]string{{"seven"}, {"region"}, {"month"}, {"month", "region"}, {"flag"}, {"pad"}}); l.history == loaded {
			l.partitionBy = []string{"region"}
		}
	}
	if l.shape >= bucketed {
		keys := [][]string{{"id"}, {"ref"}, {"big"}, {"code"}, {"ts"}, {"amount"}, {"huge"}, {"label"}, {"born"}, {"wild"}, {"ref", "name"}}
		l.bucketBy = l.pickKeys(random, keys)
		l.buckets = map[string]int{"facts": 8, "dims": pick(random, []int{4, 8, 12}), "tags": pick(random, []int{3, 8})}
	}
	return l
}

func (l *layout) pickKeys(random *rand.Rand, all [][]string) []string {
	return pick(random, filter(all, func(names []string) bool { return !slices.Contains(l.format.lacks, names[0]) }))
}

func pick[T any](random *rand.Rand, all []T) T { return all[random.IntN(len(all))] }

// columns returns the columns that the layout has, in the order of its tables.
func (l *layout) columns() (data, keys []column) {
	for _, c := range allColumns() {
		switch {
		case slices.Contains(l.format.lacks, c.name):
		case slices.Contains(l.partitionBy, c.name):
			keys = append(keys, c)
		default:
			data = append(data, c)
		}
	}
	slices.SortFunc(keys, func(a, b column) int { return strings.Compare(a.name, b.name) })
	return data, keys
}

func each(columns []column, spell func(column) string) string {
	parts := make([]string, len(columns))
	for i, c := range columns {
		parts[i] = spell(c)
	}
	return strings.Join(parts, ", ")
}

func nameOf(c column) string      { return c.name }
func declaration(c column) string { return c.name + " " + c.hiveType }

// builder writes the statements that fill one table of a layout from the plain one.
type builder struct {
	*layout
	table      string
	data, keys []column
	statements []string
}

func (b *builder) add(format string, args ...any) {
	b.statements = append(b.statements, fmt.Sprintf(format, args...))
}

// script returns the statements that make the layout.
func (l *layout) script(tables []table) []string {
	script := append(strings.FieldsFunc(l.settings, func(r rune) bool { return r == ';' }), "create database "+l.database, "use "+l.database)
	for _, t := range tables {
		b := builder{layout: l, table: t.name}
		b.data, b.keys = l.columns()
		// The small table gets as many blocks and pages as a large one.
		b.add("set hivelite.test.zero.thresholds=%t", t.name == "tags")
		[]func(){b.write, b.append, b.load, b.alter, b.merge}[l.history]()
		if b.isText() {
			b.add("create view %s as select %s from %s", t.name, each(slices.Concat(b.data, b.keys), func(c column) string {
				if slices.Contains(l.partitionBy, c.name) {
					return c.name
				}
				return fmt.Sprintf("cast(nullif(%s, '~') as %s) %[1]s", c.name, c.hiveType)
			}), b.name())
		}
		script = append(script, b.statements...)
	}
	return script
}

// isText reports whether the format has only strings, and no NULL. A view then gives the types back.
func (l *layout) isText() bool { return l.format.name == "csv" }

func (b *builder) name() string {
	if b.isText() {
		return b.table + "_text"
	}
	return b.table
}

func (b *builder) create(name string, data []column) {
	statement := fmt.Sprintf("create table %s (%s)", name, each(data, declaration))
	if b.keys != nil {
		statement += " partitioned by (" + each(b.keys, declaration) + ")"
	}
	b.add("%s %s %s tblproperties ('bucketing_version'='%d')", statement, b.clustering(b.buckets[b.table]), b.format.clause, b.hashVersion)
}

func (b *builder) clustering(count int) string {
	if b.bucketBy == nil {
		return ""
	}
	keys, order := strings.Join(b.bucketBy, ", "), ""
	if b.shape == sorted {
		order = "sorted by (" + keys + map[bool]string{true: " desc"}[b.descending] + ")"
	}
	return fmt.Sprintf("clustered by (%s) %s into %d buckets", keys, order, count)
}

// stored returns what is written for a column, given its value.
func (b *builder) stored(c column, value string) string {
	if !b.isText() || slices.Contains(b.partitionBy, c.name) {
		return value
	}
	return fmt.Sprintf("nvl(string(%s), '~')", value)
}

// insert copies the plain rows that meet a condition. In them, changed gives other values to some columns.
func (b *builder) insert(name string, data []column, where string, changed map[string]string) {
	partition := ""
	if b.keys != nil {
		partition = "partition (" + each(b.keys, nameOf) + ")"
	}
	b.add("insert into %s %s select %s from plain.%s where %s", name, partition, each(slices.Concat(data, b.keys), func(c column) string {
		if value, ok := changed[c.name]; ok {
			return b.stored(c, value)
		}
		return b.stored(c, c.name)
	}), b.table, where)
}

func (b *builder) write() {
	b.create(b.name(), b.data)
	b.insert(b.name(), b.data, "true", nil)
}

func (b *builder) append() {
	b.create(b.name(), b.data)
	for _, where := range []string{"id >= 0 and id % 5 < 2", "id < 0", "id >= 0 and id % 5 >= 2"} {
		b.insert(b.name(), b.data, where, nil)
	}
}

func (b *builder) load() {
	b.create(b.name(), b.data)
	parts := map[string]string{"true": ""}
	if b.keys != nil {
		clear(parts)
		for _, region := range regions() {
			parts["region = '"+region+"'"] = "partition (region='" + region + "')"
		}
	}
	for _, where := range slices.Sorted(maps.Keys(parts)) {
		b.add("create table landing %s location '/landing' as select %s from plain.%s where %s",
			b.format.clause, each(b.data, func(c column) string { return b.stored(c, c.name) + " " + c.name }), b.table, where)
		b.add("load data inpath '/landing' into table %s %s", b.name(), parts[where])
		b.add("drop table landing")
	}
}

// alter writes half of the rows under another name, with a column fewer, narrower types and other buckets.
func (b *builder) alter() {
	early, widened := slices.Clone(b.data[:len(b.data)-1]), []column(nil)
	narrower := map[string]string{"id": "int", "name": "varchar(20)"}
	for i, c := range early {
		if t, ok := narrower[c.name]; ok && !b.isText() && b.format.name != "rcfile" {
			early[i].hiveType, widened = t, append(widened, c)
		}
	}
	b.create("early", early)
	b.insert("early", early, "extra is null", nil)
	b.add("alter table early rename to %s", b.name())
	for _, c := range widened {
		b.add("alter table %s change %s %s", b.name(), c.name, declaration(c))
	}
	b.add("alter table %s add columns (extra string)", b.name())
	if b.bucketBy != nil && b.keys == nil {
		b.add("alter table %s %s", b.name(), b.clustering(2*b.buckets[b.table]))
	}
	b.insert(b.name(), b.data, "extra is not null", nil)
}

// merge starts with rows missing, wrong and surplus.
func (b *builder) merge() {
	b.create(b.name(), b.data)
	b.insert(b.name(), b.data, "id % 7 <> 3", map[string]string{"note": "if(id % 7 = 4, 'wrong', note)", "tiny": "if(id between 0 and 900, null, tiny)"})
	b.insert(b.name(), b.data, "id % 50 = 1", map[string]string{"id": "id + 100000000"})
	source := func(c column) string { return b.stored(c, "s."+c.name) }
	b.add("merge into %s t using (select * from plain.%s where id %% 7 in (3, 4) or id between 0 and 900) s on bigint(t.id) = s.id "+
		"when matched then update set note = %s, tiny = %s when not matched then insert values (%s)",
		b.name(), b.table, source(column{name: "note"}), source(column{name: "tiny"}), each(slices.Concat(b.data, b.keys), source))
	b.add("delete from %s where bigint(id) > 50000000", b.name())
}

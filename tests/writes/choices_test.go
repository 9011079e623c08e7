package writes

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

func pick[T any](w *world, list []T) T { return list[w.random.IntN(len(list))] }

func (w *world) chance(percent int) bool { return w.random.IntN(100) < percent }

func (w *world) chooseSettings() []string {
	settings := []string{
		"hive.exec.dynamic.partition.mode=nonstrict", "hivelite.job.history=false",
		"hivelite.threads=" + pick(w, []string{"1", "2", "4"}),
	}
	batches := []string{"1", "3", "64"}
	if w.large {
		batches = []string{"500", "5000"}
	}
	for _, setting := range []string{"hivelite.batch.rows=" + pick(w, batches), "hivelite.test.force.spill=true", "hivelite.test.zero.thresholds=true"} {
		if w.chance(30) {
			settings = append(settings, setting)
		}
	}
	return settings
}

// chooseCodec says how text, SequenceFile, RCFile and Avro files are compressed from now on.
func (w *world) chooseCodec() {
	codec := pick(w, []string{"Default", "Gzip", "BZip2", "ZStandard", "Snappy", "Lz4"})
	w.set("hive.exec.compress.output=" + strconv.FormatBool(w.chance(80)))
	w.set("mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress." + codec + "Codec")
	w.set("avro.output.codec=" + pick(w, []string{"deflate", "snappy", "zstandard"}))
	w.statements++
	w.tally.add(w.kind.name, succeeds, true)
}

// chooseTable returns a table to work on that meets the conditions, or nil.
func (w *world) chooseTable(conditions ...func(*table) bool) *table {
	return w.chooseAmong(filtered(w.tables, func(t *table) bool { return !t.behindLink() }), conditions...)
}

// chooseAmong has each table draw its own lot, so that the choice stays the same when steps that made other
// tables are dropped.
func (w *world) chooseAmong(tables []*table, conditions ...func(*table) bool) (chosen *table) {
	draw, best := w.random.Uint64(), uint64(0)
	for _, t := range tables {
		lot := rand.NewPCG(draw, uint64(t.serial)).Uint64()
		if lot >= best && !slices.ContainsFunc(conditions, func(meets func(*table) bool) bool { return !meets(t) }) {
			chosen, best = t, lot
		}
	}
	return chosen
}

func (t *table) lasting() bool { return !t.temporary }

func (t *table) hasPartitions() bool { return len(t.partitions) > 0 }

func (w *world) hasRows(t *table) bool {
	return slices.ContainsFunc(t.parts(), func(p *partition) bool {
		return slices.ContainsFunc(w.data(p.folder), func(b *bundle) bool {
			return slices.ContainsFunc(b.runs, func(r run) bool { return len(r.rows) > 0 })
		})
	})
}

// chooseName returns a name for a table: a new one, or at times one that was in use before.
func (w *world) chooseName() (database, name string) {
	database, name = pick(w, slices.Sorted(maps.Keys(w.databases))), fmt.Sprintf("t%d", w.number)
	if old := w.chooseAmong(w.former, (*table).lasting); w.chance(30) && old != nil && w.databases[old.database] != "" && w.named(old.database, old.name) == nil {
		return old.database, old.name
	}
	return database, name
}

// newFolder returns a path that nothing uses: in the home, on the host or under the mount.
func (w *world) newFolder() string {
	return fmt.Sprintf("%s/f%d", pick(w, []string{homeFiles + "/data", "host", "host", "mount"}), w.number)
}

func (w *world) chooseColumns() []column {
	columns := []column{{"id", bigint}}
	for i := range 1 + w.random.IntN(4) {
		columns = append(columns, column{fmt.Sprintf("c%d", i+1), pick(w, columnKinds)})
	}
	return columns
}

// keyNames has the name of a second partition key, and then those for a first.
var keyNames = []string{"q", "p", "p", "p", "_p"}

// keySamples are the values that partition keys get, besides NULL.
var keySamples = map[kind][]value{
	text:    quoteAll("a", "A", "b c", "x/y=z", "50%2F", "é日本", "it's", "_u", "[*]:", "07", ""),
	integer: {"0", "7", "-3", "10", "2147483647"},
	bigint:  {"1", "-9223372036854775807", "20240229"},
	date:    quoteAll("2024-02-29", "1969-12-31", "2024-03-01"),
	boolean: {"true", "false"},
}

func (w *world) chooseKeys() (keys []column) {
	for _, name := range []string{pick(w, keyNames[1:]), keyNames[0]}[:pick(w, []int{0, 0, 0, 1, 1, 1, 2, 2})] {
		keys = append(keys, column{name, pick(w, []kind{text, text, text, integer, integer, bigint, date, boolean})})
	}
	return keys
}

func (w *world) chooseBuckets(columns []column) buckets {
	b := buckets{count: pick(w, []int{1, 2, 3, 4, 7}), order: pick(w, []string{"", "", "asc", "desc"})}
	for _, i := range w.random.Perm(len(columns)) {
		if len(b.keys) < 2 && slices.Contains(bucketKinds, columns[i].kind) {
			b.keys = append(b.keys, i)
		}
	}
	b.keys = b.keys[:1+w.random.IntN(len(b.keys))]
	return b
}

// newValues returns values for all of a table's keys, which may be those of a partition.
func (w *world) newValues(t *table) []value {
	return mapped(t.keys, func(key column) value { return keyValue(key.kind, pick(w, keySamples[key.kind])) })
}

// chooseValues returns values for all of a table's keys, as often as not those of a partition.
func (w *world) chooseValues(t *table) []value {
	if t.hasPartitions() && w.chance(50) {
		return pick(w, t.partitions).values
	}
	return w.newValues(t)
}

// choosePrefix returns the values of a partition's first keys, of which there are at least some.
func (w *world) choosePrefix(t *table, atLeast int) []value {
	if !t.hasPartitions() {
		return nil
	}
	return pick(w, t.partitions).values[:atLeast+w.random.IntN(len(t.keys)+1-atLeast)]
}

func (c column) quotedName() string {
	if strings.HasPrefix(c.name, "_") {
		return "`" + c.name + "`"
	}
	return c.name
}

func (c column) declaration() string { return c.quotedName() + " " + string(c.kind) }

// spec returns a PARTITION clause with values for the first keys, and then the names of some more.
func (t *table) spec(values []value, dynamic int) string {
	var entries []string
	for i, key := range t.keys[:len(values)+dynamic] {
		switch {
		case i >= len(values):
			entries = append(entries, key.quotedName())
		case values[i] == null || values[i][0] == '"':
			entries = append(entries, key.quotedName()+"="+sqlString(keyText(values[i])))
		default:
			entries = append(entries, key.quotedName()+"="+string(values[i]))
		}
	}
	return when(len(entries) > 0, " partition ("+strings.Join(entries, ", ")+")")
}

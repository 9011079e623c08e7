package writes

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// manyRows is the size above which a table that did not change is only counted.
const manyRows = 300

func (w *world) compareRows() {
	for _, database := range slices.Sorted(maps.Keys(w.databases)) {
		tables := filtered(w.tables, func(t *table) bool { return t.database == database })
		w.expect("the tables differ", "show tables in "+database, []column{{name: "tab_name"}}, mapped(tables, func(t *table) row { return row{quote(t.name)} }))
	}
	for _, t := range w.tables {
		rows, state := w.rows(t), w.stateOf(t)
		changed := w.compared[t.serial] != state
		w.compared[t.serial] = state
		if changed || len(rows) <= manyRows {
			w.expect("the rows differ", "select * from "+t.String(), t.allColumns(), rows)
		}
		if changed || len(rows) > manyRows {
			w.expect("the count differs", "select count(*) n from "+t.String(), []column{{name: "n"}}, []row{{numberValue(int64(len(rows)))}})
		}
		if t.partitioned() {
			names := mapped(t.partitions, func(p *partition) row { return row{quote(t.partitionName(p.values))} })
			w.expect("the partitions differ", "show partitions "+t.String(), []column{{name: "partition"}}, names)
		}
		if changed {
			w.compareLookups(t, rows)
		}
		if changed && t.buckets.count > 0 {
			w.compareByBucket(t, rows)
			// As in Hive, a NULL goes to its own bucket even where it reads back as '', which murmur hashes otherwise.
			if !t.format.csv || !t.murmur {
				w.compareBucketFiles(t)
			}
		}
	}
}

// stateOf spells out all that a table's rows depend on.
func (w *world) stateOf(t *table) string {
	state := fmt.Sprint(t, t.layout)
	for _, p := range t.parts() {
		state += fmt.Sprint(*p, mapped(w.data(p.folder), func(b *bundle) map[string]digest { return b.files }))
	}
	return state
}

// compareLookups asks for the rows that are like one row in a partition key, in the bucket keys, and in any column.
func (w *world) compareLookups(t *table, rows []row) {
	if len(rows) == 0 {
		return
	}
	lookups := [][]int{t.buckets.keys, {w.random.IntN(len(t.columns))}}
	if t.partitioned() {
		lookups = append(lookups, []int{len(t.columns) + w.random.IntN(len(t.keys))})
	}
	for _, positions := range lookups {
		if c, ok := alike(t.allColumns(), pick(w, rows), positions); ok {
			w.expect("a lookup differs", fmt.Sprintf("select * from %s where %s", t, c.sql), t.allColumns(), filtered(rows, c.holds))
		}
	}
}

func (w *world) ask(query string) []string {
	lines, err := w.query(query)
	if err != nil {
		w.rowsDiffer("a query fails", query, "%v", err)
	}
	return lines
}

func jsonLine(columns []column, r row) string {
	var line strings.Builder
	opening := `{"`
	for i, c := range columns {
		line.WriteString(opening)
		line.WriteString(c.name)
		line.WriteString(`":`)
		line.WriteString(string(r[i]))
		opening = `,"`
	}
	line.WriteByte('}')
	return line.String()
}

// expect checks that a query gives some rows, in any order.
func (w *world) expect(what, query string, columns []column, want []row) {
	got, surplus := w.ask(query), make(map[string]int, len(want))
	for _, line := range got {
		surplus[line]++
	}
	for _, r := range want {
		surplus[jsonLine(columns, r)]--
	}
	var lines []string
	for line, n := range surplus {
		if n != 0 {
			lines = append(lines, line+when(n > 0, " is surplus")+when(n < 0, " is missing")+when(n*n > 1, " "+strconv.Itoa(max(n, -n))+" times"))
		}
	}
	if slices.Sort(lines); len(lines) > 0 {
		w.rowsDiffer(what, query, "%d rows, and the model has %d\n%s", len(got), len(want), strings.Join(lines[:min(6, len(lines))], "\n"))
	}
}

func (w *world) rowsDiffer(what, query, format string, args ...any) {
	w.note(query)
	differs(what, format, args...)
}

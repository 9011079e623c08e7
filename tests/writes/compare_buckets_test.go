package writes

import (
	"encoding/json"
	"fmt"
	"path"
	"regexp"
)

var ourFileName = regexp.MustCompile(`^(\d{6})_0`)

// compareBucketFiles checks that the files which were written with a table's present buckets obey them.
func (w *world) compareBucketFiles(t *table) {
	bucketed := map[string]bool{}
	for _, p := range t.parts() {
		for _, b := range w.data(p.folder) {
			for name := range b.files {
				bucketed[b.folder+"/"+name] = b.bucketing == t.bucketing() && b.bucketing == p.bucketing() && len(w.readersOf(t, b)) == 1
			}
		}
	}
	query := fmt.Sprintf("select input__file__name file, cast(id as bigint) id, struct(%s) keys from %s", t.keyNames(), t)
	lastID := map[string]value{}
	for _, line := range w.ask(query) {
		var got struct {
			File string
			ID   json.Number
			Keys struct{ Col1, Col2 json.RawMessage }
		}
		must(json.Unmarshal([]byte(line), &got))
		file, id := modelPath(w.pathOf(got.File)), value(got.ID)
		obeys, known := bucketed[file]
		if !known {
			w.rowsDiffer("a row is from an unknown file", query, "%s", line)
		} else if !obeys {
			continue
		}
		want := t.bucketOf([]value{value(got.Keys.Col1), value(got.Keys.Col2)}[:len(t.buckets.keys)])
		if number := ourFileName.FindStringSubmatch(path.Base(file)); number == nil || number[1] != fmt.Sprintf("%06d", want) {
			w.rowsDiffer("a row is in the wrong file", query, "%s is of bucket %d", line, want)
		}
		if last, found := lastID[file]; found && !t.inOrder(last, id) {
			w.rowsDiffer("a file is not sorted", query, "%s follows id %s", line, last)
		}
		lastID[file] = id
	}
}

func (l layout) inOrder(a, b value) bool {
	if l.buckets.order == "desc" {
		a, b = b, a
	}
	if l.columns[0].kind == text {
		return l.buckets.order == "" || a <= b
	}
	return l.buckets.order == "" || a.number() <= b.number()
}

// compareByBucket runs the queries that rely on buckets: a sample, and an aggregate that goes one bucket at a time.
func (w *world) compareByBucket(t *table, rows []row) {
	keysOf := func(r row) []value { return mapped(t.buckets.keys, func(at int) value { return r[at] }) }
	bucket := w.random.IntN(t.buckets.count)
	w.expect("a sample differs", fmt.Sprintf("select * from %s tablesample (bucket %d out of %d)", t, bucket+1, t.buckets.count),
		t.allColumns(), filtered(rows, func(r row) bool { return t.bucketOf(keysOf(r)) == bucket }))

	sizes := map[[2]value]int64{}
	for _, r := range rows {
		var keys [2]value
		copy(keys[:], keysOf(r))
		sizes[keys]++
	}
	var groups []row
	for _, size := range sizes {
		groups = append(groups, row{numberValue(size)})
	}
	w.expect("the groups differ", fmt.Sprintf("select count(*) n from %s group by %s", t, t.keyNames()), []column{{name: "n"}}, groups)
}

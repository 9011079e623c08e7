package writes

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// makeFile makes a foreign file for a layout in a new folder of in, and returns its bundle, or nil. Unless it is
// plain text, it is a copy of one that hivelite wrote.
func (w *world) makeFile(l layout) *bundle {
	maker := &table{serial: -1, database: "default", name: "maker", external: true}
	maker.layout = layout{format: l.format, columns: l.columns}
	folder, rows := fmt.Sprintf("in/%d", w.number), w.someRows(maker, l.columns)
	plainLines := l.format.storedAs == textFile && !l.format.escaped && !l.format.csv || l.format.storedAs == jsonFile
	if plainLines && !slices.ContainsFunc(l.columns, func(c column) bool { return c.kind.nested() }) {
		return w.writeByHand(folder, run{l.format, l.columns, rows})
	}
	if !w.prepare(succeeds, "%s", w.definition(maker, folder)) ||
		!w.prepare(w.insert(maker, nil, rows, false), "insert into maker %s", valuesClause(l.columns, rows)) {
		return nil
	}
	w.tables = w.tables[:len(w.tables)-1]
	w.prepare(succeeds, "drop table maker")
	return w.copyOf(w.below(folder)[0], folder+"/copy")
}

// writeByHand writes lines as other programs do: with CR LF, no last line break, or a field too many.
func (w *world) writeByHand(folder string, r run) *bundle {
	if w.chance(20) {
		r.columns = append(slices.Clone(r.columns), column{"surplus", text})
		r.rows = mapped(r.rows, func(old row) row { return append(slices.Clone(old), `"kept"`) })
	}
	lines := slices.Repeat([]string{"a heading"}, r.format.header)
	for _, values := range r.rows {
		line := strings.Join(mapped(values, func(v value) string {
			if v == null {
				return r.format.nullMark + when(r.format.nullMark == "", `\N`)
			}
			return v.text()
		}), r.format.fieldEnd())
		if r.format.storedAs == jsonFile {
			line = jsonLine(r.columns, values)
		}
		lines = append(lines, line)
	}
	end := pick(w, []string{"\n", "\r\n"})
	w.writeFile(fmt.Sprintf("%s/part-%d", folder, w.number), strings.Join(lines, end)+when(w.chance(70), end))
	b := w.write(folder, "", r)
	b.foreign = true
	w.settle()
	return b
}

// file returns the path of a bundle's only file.
func (b *bundle) file() string { return b.folder + "/" + slices.Collect(maps.Keys(b.files))[0] }

// copyOf has another program copy a file into a folder, under a name of its own.
func (w *world) copyOf(original *bundle, folder string) *bundle {
	b := w.write(folder, "", original.runs...)
	b.foreign = !inHome(folder)
	if !w.predictable() {
		return nil
	}
	// A name that hivelite might have chosen must not make it take the file for its own, or for a bucket.
	name := fmt.Sprintf(pick(w, []string{"part-%d", "000000_0_copy_10%d", "000001_0_copy_10%d"}), w.number)
	w.copyFile(original.file(), folder+"/"+name+path.Ext(original.file()))
	w.settle()
	return b
}

func (w *world) addForeignFile() {
	t := w.chooseTable((*table).lasting, func(t *table) bool { return len(t.parts()) > 0 })
	if t == nil {
		return
	}
	p := pick(w, t.parts())
	if made := w.makeFile(p.layout); made != nil && w.copyOf(made, p.folder+when(w.chance(15), "/sub")) != nil {
		w.tally.add(w.kind.name, succeeds, true)
	}
}

func (w *world) addHiddenFile() {
	t := w.chooseTable((*table).lasting)
	if t == nil {
		return
	}
	folder := pick(w, t.allFolders())
	w.writeFile(fmt.Sprintf("%s/%s%d", folder, pick(w, []string{"_SUCCESS", ".notes"}), w.number), "not rows\n")
	w.write(folder, "").foreign = !inHome(folder)
	w.settle()
	w.tally.add(w.kind.name, succeeds, true)
}

func (w *world) load() {
	t := w.chooseTable()
	if t == nil {
		return
	}
	values, overwrite, local := w.chooseValues(t), w.chance(35), w.chance(50)
	file := w.makeFile(t.layout)
	if file != nil && !local && w.chance(60) {
		file = w.copyOf(file, fmt.Sprintf("%s/landing/%d", homeFiles, w.number))
	}
	if file == nil {
		return
	}
	columns := t.columns
	if p := t.find(values); p != nil && t.buckets.count == 0 {
		columns = p.columns
	}
	p, v := w.fill(t, values, overwrite)
	p.columns = columns
	// A file that is only renamed is still not one that hivelite wrote.
	w.write(p.folder, t.bucketing(), file.runs...).foreign = file.foreign && !local && t.buckets.count == 0 && !inHome(p.folder)
	if !local {
		w.delete(file)
	}
	from := file.folder
	if w.chance(60) {
		from = file.file()
	}
	w.try(v, "load data %sinpath %s %sinto table %s%s", when(local, "local "), location(from, false), when(overwrite, "overwrite "), t, t.spec(values, 0))
}

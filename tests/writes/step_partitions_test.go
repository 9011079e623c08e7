package writes

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// chooseLocation returns a new folder for a table or a partition, or one that a table of its format uses.
func (w *world) chooseLocation(t *table) string {
	if other := w.chooseTable((*table).lasting, func(other *table) bool { return other.format == t.format }); w.chance(35) && other != nil && len(other.parts()) > 0 {
		return pick(w, other.parts()).folder
	}
	return w.newFolder()
}

func (w *world) addPartitions() {
	t := w.chooseTable((*table).partitioned)
	if t == nil {
		return
	}
	ifNotExists, v, clauses := w.chance(30), succeeds, ""
	for n := range 1 + w.random.IntN(2) {
		values, folder := w.newValues(t), when(n == 0 && t.lasting() && w.chance(60), w.chooseLocation(t))
		if clauses += t.spec(values, 0); folder != "" {
			clauses += " location " + location(folder, false)
		}
		if t.find(values) == nil {
			w.addPartition(t, values, folder)
		} else if !ifNotExists {
			v = refused
		}
	}
	w.try(v, "alter table %s add%s%s", t, when(ifNotExists, " if not exists"), clauses)
}

func (w *world) dropPartitions() {
	t := w.chooseTable((*table).hasPartitions)
	if t == nil {
		return
	}
	prefix := w.choosePrefix(t, 1)
	dropped, spec := t.matching(prefix), t.spec(prefix, 0)
	if key := t.keys[0]; key.kind == integer && prefix[0] != null && w.chance(50) {
		spec = fmt.Sprintf(" partition (%s >= %s)", key.quotedName(), prefix[0])
		dropped = filtered(t.partitions, func(p *partition) bool { return p.values[0] != null && p.values[0].number() >= prefix[0].number() })
	}
	t.remove(dropped...)
	for _, folder := range slices.Sorted(slices.Values(mapped(dropped, func(p *partition) string { return p.folder }))) {
		if t.managed() {
			w.drop(folder)
		}
	}
	w.try(succeeds, "alter table %s drop%s", t, spec)
}

// transfer gives a table a partition that was just taken from a source, and if asked moves its folder,
// unless that lies outside the source's and has foreign files.
func (m *model) transfer(source, t *table, p *partition, moves bool) verdict {
	if t.find(p.values) != nil {
		return refused
	}
	from := p.folder
	if t.partitions = append(t.partitions, p); moves && (within(from, source.folder) || !m.holdsForeign(from)) {
		p.folder = t.folderFor(p.values)
	}
	p.format.header, p.format.footer, p.murmur = t.format.header, t.format.footer, t.murmur
	return m.move(from, p.folder)
}

func (w *world) renamePartition() {
	t := w.chooseTable((*table).hasPartitions)
	if t == nil {
		return
	}
	p := pick(w, t.partitions)
	old, values := p.values, w.newValues(t)
	if slices.Equal(old, values) {
		return
	}
	t.remove(p)
	p.values = values
	w.try(w.transfer(t, t, p, t.managed()), "alter table %s%s rename to%s", t, t.spec(old, 0), t.spec(values, 0))
}

func (w *world) exchangePartitions() {
	from := w.chooseTable((*table).hasPartitions)
	if from == nil {
		return
	}
	to := w.chooseTable(func(t *table) bool {
		return t != from && slices.Equal(t.allColumns(), from.allColumns()) && t.partitioned()
	})
	if to == nil {
		var statement string
		if to, statement = w.likeness(from); !w.prepare(succeeds, "%s", statement) {
			return
		}
	}
	prefix, v := w.choosePrefix(from, 1), succeeds
	moved := from.matching(prefix)
	from.remove(moved...)
	for i, p := range moved {
		if slices.ContainsFunc(moved[i+1:], func(other *partition) bool { return within(p.folder, other.folder) || within(other.folder, p.folder) }) {
			return
		}
		v = max(v, w.transfer(from, to, p, true))
	}
	w.try(v, "alter table %s exchange%s with table %s", to, from.spec(prefix, 0), from)
}

// discover adds the partitions whose folders are in a table's.
func (m *model) discover(t *table) verdict {
	for _, folder := range slices.Sorted(maps.Keys(m.folders)) {
		below, inside := strings.CutPrefix(folder, t.folder+"/")
		names := strings.Split(below, "/")
		if !inside || len(names) != len(t.keys) {
			continue
		}
		var values []value
		for i, key := range t.keys {
			if !strings.HasPrefix(names[i], key.name+"=") {
				break
			}
			candidates := append(slices.Clone(keySamples[key.kind]), null)
			at := slices.IndexFunc(candidates, func(v value) bool {
				return t.partitionName(append(values, keyValue(key.kind, v))) == strings.Join(names[:i+1], "/")
			})
			if at < 0 {
				return unknown
			}
			values = append(values, keyValue(key.kind, candidates[at]))
		}
		if len(values) == len(t.keys) && t.find(values) == nil && !slices.Contains(t.allFolders(), folder) {
			m.addPartition(t, values, folder)
		}
	}
	return succeeds
}

// repairByAdding has another program fill a partition's folder, and MSCK find it.
func (w *world) repairByAdding() {
	t := w.chooseTable((*table).partitioned, (*table).lasting)
	if t == nil {
		return
	}
	if made := w.makeFile(t.layout); made != nil && w.copyOf(made, t.folderFor(w.newValues(t))) != nil {
		w.try(w.discover(t), "msck repair table %s", t)
	}
}

// repairByDropping removes a partition's folder, and has MSCK notice.
func (w *world) repairByDropping() {
	t := w.chooseTable((*table).hasPartitions, (*table).lasting)
	if t == nil {
		return
	}
	p := pick(w, t.partitions)
	if t.remove(p); w.inUse(p.folder) {
		return
	}
	if w.erase(p.folder); w.prepare(succeeds, "dfs -rm -r %s", location(p.folder, false)) {
		w.try(succeeds, "msck repair table %s drop partitions", t)
	}
}

package writes

import "slices"

func (w *world) truncate() {
	t := w.chooseTable(w.hasRows)
	if t == nil {
		return
	}
	prefix, v := w.choosePrefix(t, 0), succeeds
	for _, p := range t.matching(prefix) {
		w.clear(p.folder)
	}
	if t.external {
		v = refused
	}
	w.try(v, "truncate table %s%s", t, t.spec(prefix, 0))
}

// ownFolders returns a table's folder, and those of its partitions that lie elsewhere.
func (t *table) ownFolders() []string {
	return filtered(t.allFolders(), func(folder string) bool { return folder == t.folder || !within(folder, t.folder) })
}

func (w *world) dropTable() {
	if len(w.tables) > 1 {
		w.dropOne(w.chooseAmong(w.tables))
	}
}

func (w *world) dropEveryTable() {
	for range len(w.tables) {
		w.dropOne(w.chooseAmong(w.tables))
	}
}

func (w *world) dropOne(t *table) {
	w.forget(t)
	for _, folder := range slices.Sorted(slices.Values(t.ownFolders())) {
		if t.managed() {
			w.drop(folder)
		}
	}
	w.try(succeeds, "drop table %s", t)
}

// dropDatabase drops the folders of managed tables that hold no external one's, and then the database's own
// if it has no other data.
func (w *world) dropDatabase() {
	top := w.databases[secondDatabase]
	if top == "" {
		return
	}
	tables := filtered(w.tables, func(t *table) bool { return t.database == secondDatabase })
	cascade, v := w.chance(80), succeeds
	if len(tables) > 0 && !cascade {
		v = refused
	}
	var dropped, kept []string
	for _, t := range tables {
		if t.managed() {
			dropped = append(dropped, t.ownFolders()...)
		} else {
			kept = append(kept, filtered(t.ownFolders(), w.holdsData)...)
		}
	}
	if !slices.ContainsFunc(w.below(top), func(b *bundle) bool {
		child := childOf(top, b.folder)
		return !slices.Contains(dropped, child) && (child == top || w.holdsData(child))
	}) {
		dropped = append(dropped, top)
	}
	w.forget(tables...)
	delete(w.databases, secondDatabase)
	for _, folder := range slices.Sorted(slices.Values(dropped)) {
		if !slices.ContainsFunc(kept, func(external string) bool { return within(external, folder) }) {
			w.drop(folder)
		}
	}
	w.try(v, "drop database %s%s", secondDatabase, when(cascade, " cascade"))
}

// reopen ends the connection, and with it the temporary tables.
func (w *world) reopen() {
	must(w.close())
	w.open()
	w.forget(filtered(w.tables, func(t *table) bool { return t.temporary })...)
	w.erase(scratch)
	w.usedScratch = false
	clear(w.compared)
	w.settle()
	w.tally.add(w.kind.name, succeeds, true)
}

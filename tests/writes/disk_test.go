package writes

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// disk is the files and folders that must exist.
type disk struct {
	// folders is true for one that must exist, and false for one that may.
	folders map[string]bool
	bundles []*bundle
}

// bundle is some files in one folder and the rows in them. The model does not say which file has which row.
type bundle struct {
	folder string
	// files is nil until the statement that writes them has ended. It then takes the folder's new files.
	files map[string]digest
	// maxFiles, unless it is 0, is the most that it may take.
	maxFiles int
	runs     []run
	// bucketing is that of the layout that every file must obey, or empty.
	bucketing string
	// foreign is set for one file outside the home that another program wrote. It must never be deleted.
	foreign bool
}

// run is some rows with the format and the columns that they were written in.
type run struct {
	format  format
	columns []column
	rows    []row
}

// aside stands for every folder in which foreign files are set aside.
const aside = ".hivelite-replaced"

func within(name, folder string) bool {
	return strings.HasPrefix(name, folder) && (len(name) == len(folder) || name[len(folder)] == '/')
}

// childOf returns the entry of a folder that is or holds a path, or the folder if it is the path.
func childOf(folder, name string) string {
	for name != folder && path.Dir(name) != folder {
		name = path.Dir(name)
	}
	return name
}

func inHome(name string) bool { return within(name, homeFiles) }

// hidden reports whether Hive passes over a path that lies below a table's folder.
func hidden(below string) bool { return strings.Contains(below, "/_") || strings.Contains(below, "/.") }

func (b *bundle) hiddenFrom(folder string) bool {
	for name := range b.files {
		if hidden("/" + name) {
			return true
		}
	}
	return hidden(b.folder[len(folder):])
}

func (d disk) clone() disk {
	return disk{maps.Clone(d.folders), mapped(d.bundles, func(b *bundle) *bundle { return new(*b) })}
}

func (d *disk) mkdir(folder string) {
	for ; folder != "."; folder = path.Dir(folder) {
		d.folders[folder] = true
	}
}

func (d *disk) below(folder string) []*bundle {
	return filtered(d.bundles, func(b *bundle) bool { return within(b.folder, folder) })
}

// data returns what a table in a folder reads.
func (d *disk) data(folder string) []*bundle {
	return filtered(d.below(folder), func(b *bundle) bool { return !b.hiddenFrom(folder) })
}

func (d *disk) occupied(folder string) bool {
	return slices.ContainsFunc(d.data(folder), func(b *bundle) bool { return len(b.files) > 0 })
}

// holdsData is occupied, but also looks into the folders of a key that begins with an underscore.
func (d *disk) holdsData(folder string) bool {
	return slices.ContainsFunc(d.below(folder), func(b *bundle) bool {
		return len(b.files) > 0 && !b.hiddenFrom(b.folder) && path.Base(b.folder) != aside
	})
}

func (d *disk) holdsForeign(folder string) bool {
	return slices.ContainsFunc(d.below(folder), func(b *bundle) bool { return b.foreign })
}

// write adds rows to the files that the running statement makes in a folder.
func (d *disk) write(folder, bucketing string, runs ...run) *bundle {
	d.mkdir(folder)
	b := first(d.bundles, func(b *bundle) bool { return b.folder == folder && b.files == nil })
	if b == nil {
		b = &bundle{folder: folder, bucketing: bucketing}
		d.bundles = append(d.bundles, b)
	}
	if b.runs = slices.Concat(b.runs, runs); b.bucketing != bucketing {
		b.bucketing = ""
	}
	return b
}

func (d *disk) delete(bundles ...*bundle) {
	d.bundles = filtered(d.bundles, func(b *bundle) bool { return !slices.Contains(bundles, b) })
}

// retire deletes files that are being replaced, or sets them aside in a folder if they are foreign.
func (d *disk) retire(b *bundle, folder string) {
	if b.foreign {
		b.folder = folder + "/" + aside
	} else {
		d.delete(b)
	}
}

// erase deletes a folder with all that it holds.
func (d *disk) erase(folder string) {
	d.delete(d.below(folder)...)
	maps.DeleteFunc(d.folders, func(name string, _ bool) bool { return within(name, folder) })
}

// clear is what TRUNCATE and OVERWRITE do. They leave hidden names, and subfolders that tables live in.
func (m *model) clear(folder string) {
	// A subfolder that only leads to a table's is cleared in its turn.
	clearedWith := func(name string) string {
		at := folder
		for at != name && m.inUse(childOf(at, name)) && !m.isLocation(childOf(at, name)) && !hidden(childOf(at, name)[len(at):]) {
			at = childOf(at, name)
		}
		return at
	}
	spared := func(name string) bool {
		at := clearedWith(name)
		child := childOf(at, name)
		return child != at && (hidden(child[len(at):]) || m.inUse(child))
	}
	for _, t := range m.tables {
		owners := filtered(m.tables, func(other *table) bool { return other.managed() && other.folder == t.folder })
		m.touchesShared = m.touchesShared || len(owners) > 1 && within(folder, t.folder) ||
			len(filtered(t.parts(), func(p *partition) bool { return p.folder == folder })) > 1
	}
	for _, b := range m.below(folder) {
		if at := clearedWith(b.folder); b.files != nil && !spared(b.folder) && (b.folder != at || !b.hiddenFrom(at)) {
			m.retire(b, at)
		}
	}
	maps.DeleteFunc(m.folders, func(name string, _ bool) bool {
		return within(name, folder) && name != clearedWith(name) && !spared(name)
	})
}

// drop is what DROP does to a folder. It leaves one that a table lives in, and foreign files. Of
// several folders, the outer ones must come first.
func (m *model) drop(folder string) {
	if m.inUse(folder) || !m.folders[folder] {
		return
	}
	m.delete(filtered(m.below(folder), func(b *bundle) bool { return !b.foreign })...)
	if !m.holdsForeign(folder) {
		m.erase(folder)
		m.tidy(path.Dir(folder))
		return
	}
	for name := range m.folders {
		if within(name, folder) && !m.holdsForeign(name) {
			m.folders[name] = false // among foreign files, an empty folder may be foreign too
		}
	}
}

// tidy removes a key=value folder that has lost its last entry.
func (m *model) tidy(folder string) {
	if !strings.Contains(path.Base(folder), "=") || len(m.below(folder)) > 0 || m.inUse(folder) {
		return
	}
	for name := range m.folders {
		if path.Dir(name) == folder {
			return
		}
	}
	delete(m.folders, folder)
	m.tidy(path.Dir(folder))
}

// move takes a folder along with a table or a partition, which must already have its new location.
func (m *model) move(from, to string) verdict {
	switch {
	case from == to:
		return succeeds
	case m.folders[to] || m.inUse(from):
		return refused
	}
	for _, b := range m.below(from) {
		moved := *b
		moved.folder, moved.foreign = to+b.folder[len(from):], b.foreign && !inHome(to)
		m.bundles = append(m.bundles, &moved)
	}
	for _, name := range slices.Collect(maps.Keys(m.folders)) {
		if within(name, from) {
			m.mkdir(to + name[len(from):])
		}
	}
	if inHome(to) && m.holdsForeign(from) { // the home gets copies, since all in it may be deleted
		m.clear(from)
	} else {
		m.erase(from)
		m.tidy(path.Dir(from))
	}
	return succeeds
}

package writes

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// model is what must exist. Its paths begin at the folder that holds the home, the host's folders and the
// mount. Rows and lists of columns are shared between clones, and never changed in place.
type model struct {
	// databases has the folder of each.
	databases map[string]string
	tables    []*table
	// former are the tables that were dropped, whose files may still be there.
	former []*table
	// touchesShared is set if the next statement may be refused for the sake of another's rows: it empties the folder
	// of two partitions of a table or of two managed tables, or its name gives something new a folder that is taken.
	touchesShared bool
	// recolumned is set once columns may have changed. Headers name them, and files whose headers differ are not joined.
	recolumned bool
	disk
}

type column struct {
	name string
	kind kind
}

// row has a value for each column, of which the first is id.
type row []value

// layout says how files are written and read.
type layout struct {
	format  format
	columns []column
	buckets buckets
	murmur  bool // bucketing_version is 2
}

// partition is a folder of a table. A table without keys has one, with no values.
type partition struct {
	values []value
	folder string
	layout
}

type table struct {
	// serial is the number of the step that made it.
	serial              int
	database, name      string
	external, temporary bool
	// respelled is set if its LOCATION names another table's folder in another way.
	respelled bool
	partition
	keys       []column
	partitions []*partition
}

const (
	homeFiles  = "home/fs"
	warehouse  = homeFiles + "/user/hive/warehouse"
	scratch    = homeFiles + "/tmp/hive"
	defaultKey = "__HIVE_DEFAULT_PARTITION__"
)

func newModel() *model {
	return &model{databases: map[string]string{"default": warehouse}, disk: disk{folders: map[string]bool{}}}
}

func (m *model) clone() *model {
	return &model{
		databases: maps.Clone(m.databases), tables: mapped(m.tables, (*table).clone), former: slices.Clone(m.former),
		recolumned: m.recolumned, disk: m.disk.clone(),
	}
}

func (t *table) clone() *table {
	c := *t
	c.partitions = mapped(t.partitions, func(p *partition) *partition { return new(*p) })
	return &c
}

func (t *table) String() string { return t.database + "." + t.name }

func (t *table) partitioned() bool { return len(t.keys) > 0 }

// behindLink reports whether a table reaches its folder through the link. It is then only read, since hivelite
// knows its own files by their path, and would keep them as foreign.
func (t *table) behindLink() bool { return t.respelled && within(t.folder, "host") }

func (t *table) managed() bool { return !t.external }

func (t *table) allColumns() []column { return slices.Concat(t.columns, t.keys) }

// parts returns the folders whose rows are the table's.
func (t *table) parts() []*partition {
	if t.partitioned() {
		return t.partitions
	}
	return []*partition{&t.partition}
}

// allFolders returns the table's folder and those of its partitions.
func (t *table) allFolders() []string {
	return append(mapped(t.partitions, func(p *partition) string { return p.folder }), t.folder)
}

func (t *table) find(values []value) *partition {
	return first(t.parts(), func(p *partition) bool { return slices.Equal(p.values, values) })
}

// matching returns the partitions whose values begin with the given ones.
func (t *table) matching(prefix []value) []*partition {
	return filtered(t.parts(), func(p *partition) bool { return slices.Equal(p.values[:len(prefix)], prefix) })
}

func (t *table) remove(partitions ...*partition) {
	t.partitions = filtered(t.partitions, func(p *partition) bool { return !slices.Contains(partitions, p) })
}

// addPartition gives a table a partition, in the usual folder if none is named.
func (m *model) addPartition(t *table, values []value, folder string) *partition {
	if folder == "" {
		folder = t.folderFor(values)
		m.touchesShared = m.touchesShared || slices.Contains(t.allFolders(), folder)
	}
	p := &partition{values: values, folder: folder, layout: t.layout}
	t.partitions = append(t.partitions, p)
	m.mkdir(folder)
	return p
}

// keyValue returns what a partition key reads as, once v was written to it.
func keyValue(k kind, v value) value {
	if k == text && (v == null || v == `""`) {
		return quote(defaultKey)
	}
	return v
}

func keyText(v value) string {
	if v == null {
		return defaultKey
	}
	return v.text()
}

// partitionName returns key=value/key=value, with Hive's escapes.
func (t *table) partitionName(values []value) string {
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = t.keys[i].name + "="
		for _, letter := range keyText(v) {
			if letter < ' ' || strings.ContainsRune(`"#%'*/:=?\{[]^`, letter) {
				names[i] += fmt.Sprintf("%%%02X", letter)
			} else {
				names[i] += string(letter)
			}
		}
	}
	return strings.Join(names, "/")
}

func (t *table) folderFor(values []value) string { return t.folder + "/" + t.partitionName(values) }

func (m *model) usualFolder(t *table) string { return m.databases[t.database] + "/" + t.name }

func (m *model) named(database, name string) *table {
	return first(m.tables, func(t *table) bool { return t.database == database && t.name == name })
}

// forget takes tables out of the catalog.
func (m *model) forget(tables ...*table) {
	m.tables = filtered(m.tables, func(t *table) bool { return !slices.Contains(tables, t) })
	m.former = append(m.former, tables...)
}

// inUse reports whether a table or a partition lives in a folder, or below it.
func (m *model) inUse(folder string) bool {
	return slices.ContainsFunc(m.tables, func(t *table) bool {
		return slices.ContainsFunc(t.allFolders(), func(used string) bool { return within(used, folder) })
	})
}

func (m *model) isLocation(folder string) bool {
	return slices.ContainsFunc(m.tables, func(t *table) bool { return slices.Contains(t.allFolders(), folder) })
}

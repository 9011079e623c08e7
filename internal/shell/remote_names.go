package shell

import (
	"context"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"hivelite/internal/flow"
	"hivelite/internal/hiveql"
	"hivelite/internal/shell/render"
	"hivelite/internal/types"
)

// listTimeout is how long a Tab waits for a server.
const listTimeout = 2 * time.Second

// names is a remote.Output that keeps rows as tab-separated lines.
type names struct {
	text   strings.Builder
	column int
}

func (n *names) Rows(columns []types.Field) (flow.Sink, error) {
	// Spark lists a table's database before its name.
	n.column = max(slices.IndexFunc(columns, func(c types.Field) bool { return c.Name == "tableName" }), 0)
	return render.NewSink(&n.text, columns, render.Options{Format: render.TSV}), nil
}

func (*names) Notice(string) {}

// list returns the names that a statement prints, or none if it fails.
func (r *Remote) list(statement string) []string {
	if _, known := r.lists[statement]; !known {
		ctx, cancel := context.WithTimeout(context.Background(), listTimeout)
		defer cancel()
		var out names
		r.lists[statement] = nil
		if r.conn.Execute(ctx, statement, nil, &out) == nil {
			for line := range strings.Lines(out.text.String()) {
				if cells := strings.Split(line, "\t"); out.column < len(cells) {
					r.lists[statement] = append(r.lists[statement], strings.TrimSpace(cells[out.column]))
				}
			}
		}
	}
	return slices.Clone(r.lists[statement])
}

func qualified(database, table string) string {
	if database == "" {
		return hiveql.QuoteName(table)
	}
	return hiveql.QuoteName(database) + "." + hiveql.QuoteName(table)
}

// Database implements Connection.
func (r *Remote) Database() string { return strings.Join(r.list("select current_database()"), "") }

// DatabaseNames implements complete.Catalog.
func (r *Remote) DatabaseNames() []string { return r.list("show databases") }

// FunctionNames implements complete.Catalog.
func (r *Remote) FunctionNames() []string {
	return slices.DeleteFunc(r.list("show functions"), func(name string) bool { return name == "" || name[0] < 'a' || name[0] > 'z' })
}

// TableNames implements complete.Catalog.
func (r *Remote) TableNames(database string) []string {
	if database == "" {
		return r.list("show tables")
	}
	return r.list("show tables in " + hiveql.QuoteName(database))
}

// ColumnNames implements complete.Catalog.
func (r *Remote) ColumnNames(database, table string) []string {
	return r.list("show columns in " + qualified(database, table))
}

// eachPartitionValue visits the keys and values of a table's partitions.
func (r *Remote) eachPartitionValue(database, table string, visit func(key, value string)) {
	for _, name := range r.list("show partitions " + qualified(database, table)) {
		for folder := range strings.SplitSeq(name, "/") {
			key, escaped, _ := strings.Cut(folder, "=")
			if value, err := url.PathUnescape(escaped); err == nil {
				visit(key, value)
			}
		}
	}
}

// PartitionKeys implements complete.Catalog. It knows none for a table that has no partitions yet.
func (r *Remote) PartitionKeys(database, table string) (keys []string) {
	r.eachPartitionValue(database, table, func(key, _ string) { keys = append(keys, key) })
	return keys
}

// PartitionValues implements complete.Catalog.
func (r *Remote) PartitionValues(database, table, key string) (values []string) {
	r.eachPartitionValue(database, table, func(other, value string) {
		if other == key {
			values = append(values, value)
		}
	})
	return values
}

// PathNames implements complete.Catalog.
func (r *Remote) PathNames(dir string) (entries []string) {
	// A line is seven words, from the permissions to the time, and then the path.
	for _, line := range r.list("dfs -ls " + dir) {
		if words := strings.Fields(line); len(words) == 8 && line[0] == 'd' {
			entries = append(entries, path.Base(words[7])+"/")
		} else if len(words) == 8 {
			entries = append(entries, path.Base(words[7]))
		}
	}
	return entries
}

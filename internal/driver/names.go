package driver

import (
	"cmp"
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/show"
	"hivelite/internal/hiveql"
)

// These lookups are for completion. They take no locks, so they never wait, and they return nothing
// where a statement would fail. An empty database is the current one.

// DatabaseNames returns the names of the databases.
func (c *Conn) DatabaseNames() []string {
	names, _ := c.session.Warehouse.Catalog().Databases()
	return names
}

// TableNames returns the names of a database's tables and views.
func (c *Conn) TableNames(database string) []string {
	names, _ := c.session.TableNames(c.session.DatabaseOr(strings.ToLower(database)))
	return names
}

// Tables returns those of a database's tables, temporary tables and views whose names match, in order.
func (c *Conn) Tables(database string, match func(name string) bool) ([]*catalog.Table, error) {
	database = c.session.DatabaseOr(strings.ToLower(database))
	names, err := c.session.TableNames(database)
	var tables []*catalog.Table
	for _, name := range names {
		if !match(name) {
			continue
		}
		if table := c.peek(database, name); table.Name != "" {
			tables = append(tables, table)
		}
	}
	return tables, err
}

// FunctionNames returns the names of the functions and macros.
func (c *Conn) FunctionNames() []string { return show.FunctionNames(c.session) }

// peek returns a table, or one with no columns.
func (c *Conn) peek(database, name string) *catalog.Table {
	database, name = c.session.DatabaseOr(strings.ToLower(database)), strings.ToLower(name)
	if table := c.session.FindTemporary(hiveql.TableName{Database: database, Name: name}); table != nil {
		return table
	}
	table, _ := c.session.Warehouse.Catalog().Table(database, name)
	return cmp.Or(table, &catalog.Table{})
}

// ColumnNames returns the names of a table's columns and partition keys.
func (c *Conn) ColumnNames(database, table string) []string {
	return schema.Names(schema.AllColumns(c.peek(database, table)))
}

// PartitionKeys returns the names of a table's partition keys.
func (c *Conn) PartitionKeys(database, table string) []string {
	return schema.Names(c.peek(database, table).PartitionKeys)
}

// PartitionValues returns the values that a partition key has.
func (c *Conn) PartitionValues(database, table, key string) []string {
	found := c.peek(database, table)
	at := schema.Index(found.PartitionKeys, strings.ToLower(key))
	if at < 0 {
		return nil
	}
	partitions, _ := c.session.Registered(found)
	values := make([]string, len(partitions))
	for i, partition := range partitions {
		values[i] = partition.Values[at]
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// PathNames returns the names in a folder, written as for dfs. Those of folders end in a slash.
func (c *Conn) PathNames(folder string) []string {
	c.begin()
	location, err := c.session.Warehouse.Resolve(cmp.Or(folder, "."))
	if err != nil {
		return nil
	}
	entries, _ := c.session.Warehouse.List(location)
	names := make([]string, len(entries))
	for i, entry := range entries {
		if names[i] = entry.Name(); entry.IsDir() {
			names[i] += "/"
		}
	}
	return names
}

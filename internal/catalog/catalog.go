// Package catalog describes databases, tables and partitions, as the metastore keeps them.
// Names of databases, tables and columns are in lower case.
package catalog

import (
	"time"

	"hivelite/internal/types"
)

// Location is a folder or file in its canonical spelling: "/a/b" in the home's file system,
// "file:///a/b" on the host, or under a mounted prefix such as "gs://bucket/a/b".
type Location string

// Database is a namespace of tables.
type Database struct {
	Name       string
	Comment    string
	Location   Location
	Owner      string
	OwnerKind  string // USER or ROLE
	Properties map[string]string
}

// Column is a column of a table.
type Column struct {
	Name    string
	Type    types.Type
	Comment string
}

// SortColumn is a column that a bucket's rows are sorted by.
type SortColumn struct {
	Name       string
	Descending bool
}

// Format says how rows are kept in files, by the names of Hive's Java classes.
type Format struct {
	InputFormat  string
	OutputFormat string
	SerDe        string
	Properties   map[string]string // SERDEPROPERTIES
}

// Buckets says how rows are spread over files. Count is 0 where they are not.
type Buckets struct {
	Count    int
	Columns  []string
	SortedBy []SortColumn
}

// Storage says where and how the rows of a table or a partition are kept.
type Storage struct {
	Location Location
	Columns  []Column // without the partition keys
	Format   Format
	Buckets  Buckets
}

// TableKind tells managed tables, external tables and views apart.
type TableKind uint8

// The kinds of table.
const (
	Managed TableKind = iota
	External
	View
)

// Table is a table or a view.
type Table struct {
	ID            int64
	Database      string
	Name          string
	Kind          TableKind
	Temporary     bool
	Owner         string
	Created       time.Time
	Storage       Storage
	PartitionKeys []Column
	Properties    map[string]string // TBLPROPERTIES, with the comment under "comment"
	Skew          *Skew
	Constraints   []Constraint
	// ViewText is a view's query as it was written, and ViewDatabase the database in which its
	// unqualified names are looked up.
	ViewText     string
	ViewDatabase string
}

// FullName returns "database.table".
func (t *Table) FullName() string { return t.Database + "." + t.Name }

// Partition is one folder of a partitioned table.
type Partition struct {
	// Values has the text of each partition key, not escaped. NULL is the default partition's name.
	Values     []string
	Created    time.Time
	Storage    Storage
	Properties map[string]string
}

// PartitionFilter narrows a search for partitions. Values are text, as in Partition, and are
// compared as values of their keys' types. The zero value keeps all partitions.
type PartitionFilter struct {
	// Prefix has values for the leading keys.
	Prefix []string
	// Low and High, unless empty, are the least and greatest value of the key after those.
	Low, High string
}

// File is a data file of a table or a partition.
type File struct {
	Location Location
	Size     int64
	// Bucket is the number of the bucket whose rows the file is known to hold, sorted as its
	// storage says, or NoBucket.
	Bucket int
	// Unsorted takes back the order: the format may have altered the values that the rows were sorted by.
	Unsorted bool
}

// NoBucket marks a file that may hold rows of any bucket.
const NoBucket = -1

// BucketingVersion returns which hash spreads the table's rows over buckets: Hive 2's, which is 1, or Hive 3's, 2.
func (t *Table) BucketingVersion() int {
	if t.Properties["bucketing_version"] == "2" {
		return 2
	}
	return 1
}

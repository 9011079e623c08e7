package plan

import "hivelite/internal/catalog"

// Statement is a query, or one or more writes that succeed or fail together.
type Statement struct {
	Outputs []Output
	// Shared are the subplans that SharedScans read, each after any that it reads itself. The FROM
	// of a multi-insert is one.
	Shared []*Shared
	// OneThread is set where the result repeats only on one thread, as with rand(seed).
	OneThread bool
}

// Output is some rows and where they go: to a table, to a directory, into the changes to a table's
// rows, or else to the user.
type Output struct {
	Root Node
	// Names has the heading of each column, and Qualifiers the table alias that it was selected from
	// by *, or "".
	Names, Qualifiers []string
	Table             *TableTarget
	Directory         *DirectoryTarget
	Changes           *Changes
}

// TableTarget is a write to a table. The rows have the table's data columns in their own types; then
// the dynamic partition keys in theirs; then, if the table is bucketed, the bucket number as an int.
// The rows of a sorted bucket arrive in order.
type TableTarget struct {
	Table *catalog.Table
	// Static has the values of the leading partition keys, as catalog.Partition does. The other keys
	// are dynamic.
	Static      []string
	Overwrite   bool
	IfNotExists bool
	// Distributed is set where the query distributes or clusters its rows by the dynamic keys.
	Distributed bool
	// Merge is set for the new rows of a MERGE, which are free of the rules and limits on dynamic partitions.
	Merge bool
}

// DirectoryTarget is INSERT OVERWRITE DIRECTORY.
type DirectoryTarget struct {
	Path   string // as written
	Local  bool
	Format catalog.Format
}

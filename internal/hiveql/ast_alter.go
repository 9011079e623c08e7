package hiveql

// AlterTable is ALTER TABLE or ALTER VIEW. Partition is the clause that comes before the action.
type AlterTable struct {
	Stmt
	Table     TableName
	View      bool
	Partition PartitionSpec
	Action    Action
}

// Action is what an AlterTable does: a pointer to one of the structs below.
type Action interface{ action() }

// RenameTable is RENAME TO name.
type RenameTable struct{ To TableName }

// RenamePartition is RENAME TO PARTITION (...).
type RenamePartition struct{ To PartitionSpec }

// ChangeColumn is CHANGE [COLUMN] old new type [COMMENT ...] [FIRST | AFTER ...] [CASCADE].
type ChangeColumn struct {
	Old         Ident
	New         ColumnDef
	HasComment  bool
	Constraints []Constraint
	First       bool
	After       *Ident
	Cascade     bool
}

// AddColumns is ADD COLUMNS or REPLACE COLUMNS.
type AddColumns struct {
	Columns []ColumnDef
	Replace bool
	Cascade bool
}

// ChangePartitionColumn is PARTITION COLUMN (name type).
type ChangePartitionColumn struct{ Column ColumnDef }

// SetProperties is SET TBLPROPERTIES.
type SetProperties struct{ Properties map[string]string }

// UnsetProperties is UNSET TBLPROPERTIES, or with SerDe UNSET SERDEPROPERTIES.
type UnsetProperties struct {
	Keys     []string
	IfExists bool
	SerDe    bool
}

// SetSerDe is SET SERDE ... [WITH SERDEPROPERTIES ...], or with no SerDe SET SERDEPROPERTIES.
type SetSerDe struct {
	SerDe      string
	Properties map[string]string
}

// SetFileFormat is SET FILEFORMAT.
type SetFileFormat struct{ Format FileFormat }

// SetLocation is SET LOCATION.
type SetLocation struct{ Location string }

// SetOwner is SET OWNER.
type SetOwner struct{ Owner Owner }

// SetBuckets is CLUSTERED BY ...; with no Columns it is INTO n BUCKETS, and with no Count either,
// NOT CLUSTERED.
type SetBuckets struct{ Buckets Buckets }

// NotSorted is NOT SORTED.
type NotSorted struct{}

// SetSkew is SKEWED BY ..., or with a nil Skew NOT SKEWED.
type SetSkew struct{ Skew *Skew }

// NotStoredAsDirectories is NOT STORED AS DIRECTORIES.
type NotStoredAsDirectories struct{}

// NewPartition is one partition of an AddPartitions.
type NewPartition struct {
	Spec     PartitionSpec
	Location string
}

// AddPartitions is ADD [IF NOT EXISTS] PARTITION ....
type AddPartitions struct {
	IfNotExists bool
	Partitions  []NewPartition
}

// DropPartitions is DROP [IF EXISTS] PARTITION ....
type DropPartitions struct {
	IfExists bool
	Specs    []PartitionSpec
	Purge    bool
}

// ExchangePartition is EXCHANGE PARTITION (...) WITH TABLE From.
type ExchangePartition struct {
	Spec PartitionSpec
	From TableName
}

// Touch is TOUCH. Its partition, if any, is the AlterTable's.
type Touch struct{}

// Concatenate is CONCATENATE, or COMPACT 'kind'.
type Concatenate struct{ Compact bool }

// AddConstraint is ADD CONSTRAINT.
type AddConstraint struct{ Constraint Constraint }

// DropConstraint is DROP CONSTRAINT.
type DropConstraint struct{ Name Ident }

// UpdateStatistics is UPDATE STATISTICS [FOR COLUMN name] SET (...).
type UpdateStatistics struct {
	Column     *Ident
	Properties map[string]string
}

func (*RenameTable) action()            {}
func (*RenamePartition) action()        {}
func (*ChangeColumn) action()           {}
func (*AddColumns) action()             {}
func (*ChangePartitionColumn) action()  {}
func (*SetProperties) action()          {}
func (*UnsetProperties) action()        {}
func (*SetSerDe) action()               {}
func (*SetFileFormat) action()          {}
func (*SetLocation) action()            {}
func (*SetOwner) action()               {}
func (*SetBuckets) action()             {}
func (*NotSorted) action()              {}
func (*SetSkew) action()                {}
func (*NotStoredAsDirectories) action() {}
func (*AddPartitions) action()          {}
func (*DropPartitions) action()         {}
func (*ExchangePartition) action()      {}
func (*Touch) action()                  {}
func (*Concatenate) action()            {}
func (*AddConstraint) action()          {}
func (*DropConstraint) action()         {}
func (*UpdateStatistics) action()       {}

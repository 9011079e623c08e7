package hiveql

import "hivelite/internal/types"

// Use is USE database.
type Use struct {
	Stmt
	Database Ident
}

// CreateDatabase is CREATE DATABASE or SCHEMA.
type CreateDatabase struct {
	Stmt
	Name        Ident
	IfNotExists bool
	Comment     string
	Location    string
	Properties  map[string]string
}

// DropDatabase is DROP DATABASE or SCHEMA.
type DropDatabase struct {
	Stmt
	Name     Ident
	IfExists bool
	Cascade  bool
}

// AlterDatabase is ALTER DATABASE ... SET. One of Properties, Owner and Location is set.
type AlterDatabase struct {
	Stmt
	Name       Ident
	Properties map[string]string
	Owner      *Owner
	Location   string
}

// Owner is USER name, GROUP name or ROLE name. Kind is in lower case.
type Owner struct{ Kind, Name string }

// ColumnDef declares a column. A view's columns and the partition keys of a CREATE TABLE AS have no
// Type.
type ColumnDef struct {
	At
	Name    string
	Type    types.Type
	Comment string
}

// ConstraintKind is a kind of constraint.
type ConstraintKind uint8

// The kinds of constraint.
const (
	PrimaryKey ConstraintKind = iota
	ForeignKey
	Unique
	NotNull
	Default
	Check
)

// Constraint is a constraint on a table, or one written after a column.
type Constraint struct {
	At
	Kind              ConstraintKind
	Name              string // empty if none
	Columns           []Ident
	References        TableName
	ReferencedColumns []Ident
	Expr              Expr   // of Default and Check
	Text              string // Expr as written
	Disabled          bool
	Rely              bool
}

// RowFormat is ROW FORMAT SERDE or ROW FORMAT DELIMITED. For the latter SerDe is empty, and
// Properties has what was written under the keys that Hive stores: field.delim with
// serialization.format, escape.delim, colelction.delim (sic), mapkey.delim, line.delim and
// serialization.null.format.
type RowFormat struct {
	At
	SerDe      string
	Properties map[string]string
}

// FileFormat is STORED AS name, or STORED AS INPUTFORMAT ... OUTPUTFORMAT ... [SERDE ...].
type FileFormat struct {
	At
	Name                             string // in lower case, not checked; empty in the long form
	InputFormat, OutputFormat, SerDe string
}

// SortedColumn is an entry of SORTED BY.
type SortedColumn struct {
	Ident
	Descending bool
}

// Buckets is CLUSTERED BY ... [SORTED BY ...] INTO Count BUCKETS.
type Buckets struct {
	At
	Columns  []Ident
	SortedBy []SortedColumn
	Count    int
}

// Skew is SKEWED BY (Columns) ON (Values) [STORED AS DIRECTORIES].
type Skew struct {
	At
	Columns     []Ident
	Values      [][]string
	Directories bool
}

// LikeFile is LIKE FILE format 'path'.
type LikeFile struct{ Format, Path string }

// CreateTable is CREATE TABLE, with columns, LIKE, LIKE FILE or AS query.
type CreateTable struct {
	Stmt
	Name        TableName
	Temporary   bool
	External    bool
	IfNotExists bool
	Columns     []ColumnDef
	Constraints []Constraint
	Like        *TableName
	LikeFile    *LikeFile
	Comment     string
	PartitionBy []ColumnDef
	Buckets     *Buckets
	Skew        *Skew
	RowFormat   *RowFormat
	FileFormat  *FileFormat
	Location    string
	Properties  map[string]string // TRANSACTIONAL before TABLE is transactional=true
	As          *Query
}

// DropTable is DROP TABLE or DROP VIEW.
type DropTable struct {
	Stmt
	Name     TableName
	View     bool
	IfExists bool
	Purge    bool
}

// CreateView is CREATE VIEW, and ALTER VIEW ... AS.
type CreateView struct {
	Stmt
	Name          TableName
	OrReplace     bool
	Alter         bool // the view must exist
	IfNotExists   bool
	Columns       []ColumnDef
	Comment       string
	PartitionedOn []Ident
	Properties    map[string]string
	Query         *Query
	Text          string // Query as written, which ParseQuery reads back
}

// CreateMacro is CREATE TEMPORARY MACRO.
type CreateMacro struct {
	Stmt
	Name       Ident
	Parameters []ColumnDef
	Body       Expr
}

// CreateFunction is CREATE [TEMPORARY] FUNCTION name AS 'class' [USING JAR ...].
type CreateFunction struct {
	Stmt
	Name      Ident // "database.name" if qualified
	Temporary bool
	Class     string
	Resources []string
}

// DropFunction is DROP [TEMPORARY] FUNCTION and DROP TEMPORARY MACRO.
type DropFunction struct {
	Stmt
	Name      Ident
	Macro     bool
	Temporary bool
	IfExists  bool
}

// ReloadFunctions is RELOAD FUNCTION.
type ReloadFunctions struct{ Stmt }

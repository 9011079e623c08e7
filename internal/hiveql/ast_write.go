package hiveql

// Statement is a *Query, or a pointer to one of the structs of ast_write.go, ast_define.go,
// ast_alter.go and ast_show.go that embed Stmt.
type Statement interface {
	Node
	statement()
}

// Stmt makes a struct a Statement.
type Stmt struct{ At }

func (Stmt) statement()   {}
func (*Query) statement() {}

// PartitionValue is one entry of a PARTITION (...) clause.
type PartitionValue struct {
	At
	Key string
	// Operator is "=", or in DROP PARTITION any of = <> < <= > >=. It is empty where only the key is
	// written, as for a dynamic partition.
	Operator string
	// Value is nil where only the key is written. Here a number's Text may begin with "-", and
	// CURRENT_DATE and other expressions are refused.
	Value *Literal
}

// PartitionSpec is a PARTITION (...) clause, or nil for none.
type PartitionSpec []PartitionValue

// Insert writes the rows of queries to tables and directories. It has several branches only in the
// form FROM source INSERT ... INSERT ....
type Insert struct {
	Stmt
	With []CTE
	// From is the source that comes first, or nil. If it is set, the Body of each branch's Query is a
	// *Select whose own From is nil or a chain of *LateralView with a nil Input at its end.
	From     Source
	Branches []InsertBranch
}

// InsertBranch is one INSERT clause. It has either a Table or a Directory.
type InsertBranch struct {
	At
	Overwrite   bool
	Table       TableName
	Partition   PartitionSpec
	IfNotExists bool
	Columns     []Ident
	Directory   *Directory
	Query       *Query // INSERT ... VALUES has a *Values as its Body
}

// Directory is the target of INSERT OVERWRITE [LOCAL] DIRECTORY.
type Directory struct {
	Local      bool
	Path       string
	RowFormat  *RowFormat
	FileFormat *FileFormat
}

// Assignment is column = value in UPDATE and MERGE.
type Assignment struct {
	Column Ident
	Value  Expr
}

// Update is UPDATE table SET ... [WHERE ...].
type Update struct {
	Stmt
	Table *Table
	Set   []Assignment
	Where Expr
}

// Delete is DELETE FROM table [WHERE ...].
type Delete struct {
	Stmt
	Table *Table
	Where Expr
}

// Merge is MERGE INTO Target USING Source ON ... WHEN ....
type Merge struct {
	Stmt
	With    []CTE
	Target  *Table
	Source  Source
	On      Expr
	Clauses []MergeClause
}

// MergeAction is what a WHEN clause of MERGE does.
type MergeAction uint8

// The actions of MERGE. The first two apply to matched rows, the last to the others.
const (
	MergeUpdate MergeAction = iota
	MergeDelete
	MergeInsert
)

// MergeClause is WHEN [NOT] MATCHED [AND Condition] THEN ....
type MergeClause struct {
	At
	Action    MergeAction
	Condition Expr
	Set       []Assignment
	Columns   []Ident // of the INSERT, if listed
	Values    []Expr
}

// Load is LOAD DATA [LOCAL] INPATH ... INTO TABLE ....
type Load struct {
	Stmt
	Local     bool
	Path      string
	Overwrite bool
	Table     TableName
	Partition PartitionSpec
}

// Truncate is TRUNCATE TABLE.
type Truncate struct {
	Stmt
	Table     TableName
	Partition PartitionSpec
}

// Analyze is ANALYZE TABLE ... COMPUTE STATISTICS.
type Analyze struct {
	Stmt
	Table      TableName
	Partition  PartitionSpec
	NoScan     bool
	ForColumns bool
	Columns    []Ident // empty for all
}

// Repair is MSCK, and ALTER TABLE ... RECOVER PARTITIONS.
type Repair struct {
	Stmt
	Table     TableName
	Partition PartitionSpec
	// Apply is false without REPAIR, when differences are only listed.
	Apply bool
	// Add and Drop say which differences count; SYNC PARTITIONS sets both, and no clause sets Add.
	Add, Drop bool
}

// Explain is EXPLAIN. Options holds its words in lower case: extended, formatted, dependency,
// logical, authorization, vectorization, cbo, ast and the like.
type Explain struct {
	Stmt
	Analyze   bool
	Options   []string
	Statement Statement
}

package hiveql

// In the statements below, a Pattern is nil where none was written, and a Database is empty.

// ShowDatabases is SHOW DATABASES or SCHEMAS.
type ShowDatabases struct {
	Stmt
	Pattern *string
}

// ShowTables is SHOW TABLES or SHOW VIEWS.
type ShowTables struct {
	Stmt
	Views    bool
	Database Ident
	Pattern  *string
}

// ShowTableExtended is SHOW TABLE EXTENDED ... LIKE ....
type ShowTableExtended struct {
	Stmt
	Database  Ident
	Pattern   string
	Partition PartitionSpec
}

// ShowColumns is SHOW COLUMNS.
type ShowColumns struct {
	Stmt
	Table   TableName
	Pattern *string
}

// ShowPartitions is SHOW PARTITIONS. The last three clauses are Hive 4's.
type ShowPartitions struct {
	Stmt
	Table     TableName
	Partition PartitionSpec
	Where     Expr
	OrderBy   []SortKey
	Limit     *Limit
}

// ShowProperties is SHOW TBLPROPERTIES table [('key')].
type ShowProperties struct {
	Stmt
	Table TableName
	Key   *string
}

// ShowCreateTable is SHOW CREATE TABLE or VIEW.
type ShowCreateTable struct {
	Stmt
	Table TableName
}

// ShowCreateDatabase is SHOW CREATE DATABASE.
type ShowCreateDatabase struct {
	Stmt
	Database Ident
}

// ShowFunctions is SHOW FUNCTIONS. Without LIKE, the pattern is a regular expression.
type ShowFunctions struct {
	Stmt
	Like    bool
	Pattern *string
}

// ShowConf is SHOW CONF 'key'.
type ShowConf struct {
	Stmt
	Key string
}

// ShowJobs is SHOW JOBS [LIMIT n].
type ShowJobs struct {
	Stmt
	Limit *Limit
}

// ShowJob is SHOW JOB n.
type ShowJob struct {
	Stmt
	ID int64
}

// DescribeTable is DESCRIBE [EXTENDED | FORMATTED] table [PARTITION (...)] [column].
type DescribeTable struct {
	Stmt
	Extended, Formatted bool
	// Table is "a.b" as database and table, though older scripts mean table and column by it.
	Table     TableName
	Partition PartitionSpec
	// Column is a column and the fields within it, among them $elem$, $key$ and $value$.
	Column []Ident
}

// DescribeDatabase is DESCRIBE DATABASE [EXTENDED].
type DescribeDatabase struct {
	Stmt
	Extended bool
	Database Ident
}

// DescribeFunction is DESCRIBE FUNCTION [EXTENDED]. The name may be an operator.
type DescribeFunction struct {
	Stmt
	Extended bool
	Name     Ident
}

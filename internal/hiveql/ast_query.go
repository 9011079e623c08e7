package hiveql

import "hivelite/internal/types"

// Query is a body of rows with the clauses that come before and after it. It is also the Statement
// that prints them, and, in parentheses, a QueryBody.
type Query struct {
	At
	With         []CTE
	Body         QueryBody
	OrderBy      []SortKey
	ClusterBy    []Expr
	DistributeBy []Expr
	SortBy       []SortKey
	Limit        *Limit
}

// CTE is one query named by WITH.
type CTE struct {
	At
	Name    string
	Columns []Ident
	Query   *Query
}

// Limit is LIMIT Offset, Count or LIMIT Count OFFSET Offset.
type Limit struct{ Offset, Count int64 }

// QueryBody is one of *Select, *SetOperation, *Values and *Query.
type QueryBody interface {
	Node
	queryBody()
}

// Select is one SELECT, up to its QUALIFY. FROM t SELECT ... parses to the same tree.
type Select struct {
	At
	Hints    []Hint
	Distinct bool
	Items    []SelectItem
	// Transform, if set, is the script that Items are sent through.
	Transform *Transform
	From      Source // nil if there is no FROM
	Where     Expr
	GroupBy   *GroupBy
	Having    Expr
	Windows   []NamedWindow
	Qualify   Expr
}

// Hint is one entry of /*+ ... */, such as MAPJOIN(a, b).
type Hint struct {
	Name string
	Args []string
}

// SelectItem is an expression with its alias, or with the several of "f(x) AS (a, b)".
type SelectItem struct {
	Expr    Expr
	Aliases []Ident
}

// NamedWindow is an entry of the WINDOW clause.
type NamedWindow struct {
	Name   string
	Window *Window
}

// GroupingKind says which groups a GROUP BY forms.
type GroupingKind uint8

// The kinds of grouping. Both ROLLUP(a, b) and "a, b WITH ROLLUP" are Rollup.
const (
	PlainGrouping GroupingKind = iota
	Rollup
	Cube
	GroupingSets
)

// GroupBy is a GROUP BY clause. With GroupingSets, Keys is empty if none were listed before the sets.
type GroupBy struct {
	At
	Kind GroupingKind
	Keys []Expr
	Sets [][]Expr
}

// Transform is the script of SELECT TRANSFORM, MAP or REDUCE.
type Transform struct {
	At
	Command string
	// Columns is empty without AS. A column that was given no type is a string.
	Columns []types.Field
	// In is the format of the rows that the script reads, and Out of those it prints; nil for the default.
	In, Out                    *RowFormat
	RecordWriter, RecordReader string
}

// SetOperator is UNION, INTERSECT or EXCEPT, which is also spelled MINUS.
type SetOperator uint8

// The set operators. As in Hive, all three bind equally, from the left.
const (
	Union SetOperator = iota
	Intersect
	Except
)

// SetOperation applies one operator to two or more inputs, from the left.
type SetOperation struct {
	At
	Operator SetOperator
	All      bool
	Inputs   []QueryBody
}

// Values is VALUES (...), (...). The rows may differ in length.
type Values struct {
	At
	Rows [][]Expr
}

func (*Query) queryBody()        {}
func (*Select) queryBody()       {}
func (*SetOperation) queryBody() {}
func (*Values) queryBody()       {}

// Source is what FROM reads: one of *Table, *Derived, *Join and *LateralView.
type Source interface {
	Node
	source()
}

// Table is a table, view or CTE in FROM.
type Table struct {
	At
	Name       TableName
	Alias      string            // empty if none
	Properties map[string]string // of t('key'='value')
	Sample     *Sample
}

// SampleKind says what TABLESAMPLE counts.
type SampleKind uint8

// The kinds of sample.
const (
	BucketSample SampleKind = iota
	PercentSample
	RowSample
	ByteSample
)

// Sample is a TABLESAMPLE clause.
type Sample struct {
	At
	Kind          SampleKind
	Bucket, OutOf int // Bucket counts from 1
	On            []Expr
	Percent       float64
	Count         int64 // rows or bytes
}

// Derived is a query or VALUES in FROM. Alias and Columns may be empty.
type Derived struct {
	At
	Query   *Query
	Alias   string
	Columns []Ident
}

// JoinKind says which rows a join keeps.
type JoinKind uint8

// The kinds of join. A comma and CROSS JOIN are an InnerJoin, usually with no condition.
const (
	InnerJoin JoinKind = iota
	LeftJoin
	RightJoin
	FullJoin
	SemiJoin
	AntiJoin
)

// Join joins two sources. As in Hive, commas and JOINs bind equally, from the left.
type Join struct {
	At
	Kind        JoinKind
	Left, Right Source
	On          Expr
	Using       []Ident
}

// LateralView joins each row of Input to the rows that a table function makes of it.
type LateralView struct {
	At
	Input    Source
	Outer    bool
	Function *Call
	Alias    string
	Columns  []Ident // empty for the function's own names
}

func (*Table) source()       {}
func (*Derived) source()     {}
func (*Join) source()        {}
func (*LateralView) source() {}

package hiveql

import "hivelite/internal/types"

// Expr is one of *Literal, *Column, *Star, *Field, *Call, *Case, *Cast, *Interval and *Subquery.
// Parentheses leave no trace.
type Expr interface {
	Node
	expr()
}

// LiteralKind says how a literal was spelled.
type LiteralKind uint8

// The kinds of literal, each with an example of the source and of Literal.Text.
const (
	NullLiteral      LiteralKind = iota // NULL: ""
	BooleanLiteral                      // TRUE: "true"
	IntegerLiteral                      // 12: "12", of any size
	TinyIntLiteral                      // 12Y: "12"
	SmallIntLiteral                     // 12S: "12"
	BigIntLiteral                       // 12L: "12"
	NumberLiteral                       // 1.50 or 1e3: "1.50", "1e3"
	DecimalLiteral                      // 1.50BD: "1.50"
	DoubleLiteral                       // 1.5D: "1.5"
	StringLiteral                       // 'a\tb' "c": the characters themselves, joined
	DateLiteral                         // DATE '2020-01-31': the string, not checked
	TimestampLiteral                    // TIMESTAMP '2020-01-31 10:00:00': the string, not checked
)

// Literal is a constant. A sign is not part of a number: -1 is a Call of "negative".
type Literal struct {
	At
	Kind LiteralKind
	Text string
}

// Column is a name, or names joined by dots: a column, perhaps after its table and before the
// fields of a struct.
type Column struct {
	At
	Parts []string
	// Quoted is the last part in its own letter case if it was in back quotes, where it may be a
	// regular expression; otherwise it is empty.
	Quoted string
}

// Star is * or table.* in a select list or among a function's arguments.
type Star struct {
	At
	Qualifier []string
}

// Field is .name after something that is not a Column, as in a[0].name.
type Field struct {
	At
	Of   Expr
	Name string
}

// Call applies a function or an operator. The operators have these names:
//
//	and  or                        two or more arguments
//	not                            also around NOT LIKE, NOT IN, NOT BETWEEN and IS DISTINCT FROM
//	=  <>  <  <=  >  >=  <=>       == is "=", != is "<>", IS NOT DISTINCT FROM is "<=>"
//	+  -  *  /  %  div  &  |  ^    two arguments
//	negative  positive  ~          one argument
//	concat                         ||, two or more arguments
//	like  rlike                    REGEXP is "rlike"; LIKE ANY and LIKE ALL are an "or" or "and" of "like"
//	isnull  isnotnull  istrue  isnottrue  isfalse  isnotfalse
//	in                             the value, then the list
//	between                        the value, the low end, the high end
//	index                          a[i]
//	struct                         (a, b)
//
// EXTRACT(unit FROM x) is year, quarter, month, weekofyear, day, dayofweek, hour, minute or second.
// FLOOR(x TO unit) is floor_year to floor_second. SUBSTRING(x FROM a FOR b) is substring, and
// TRIM(LEADING c FROM x) is ltrim(x, c). CURRENT_DATE and CURRENT_TIMESTAMP need no parentheses.
type Call struct {
	At
	Name     string
	Args     []Expr // count(*) has one *Star
	Distinct bool
	// Filter is the condition of FILTER (WHERE ...), or nil.
	Filter Expr
	// WithinGroup holds the keys of WITHIN GROUP (ORDER BY ...).
	WithinGroup []SortKey
	IgnoreNulls bool
	Over        *Window
}

// Case is a CASE expression. Operand and Else may be nil.
type Case struct {
	At
	Operand Expr
	Whens   []When
	Else    Expr
}

// When is one branch of a Case.
type When struct{ If, Then Expr }

// Cast is CAST(Value AS Type).
type Cast struct {
	At
	Value Expr
	Type  types.Type
}

// IntervalUnit is what the value of an Interval counts.
type IntervalUnit uint8

// The units of an interval. A week is parsed as seven days.
const (
	YearToMonth IntervalUnit = iota
	DayToSecond
	Years
	Months
	Days
	Hours
	Minutes
	Seconds
)

// Interval is INTERVAL '1-2' YEAR TO MONTH, INTERVAL (n) DAY, 30 DAYS and the like.
type Interval struct {
	At
	Value Expr // a string or number Literal, or any expression that was in parentheses
	Unit  IntervalUnit
}

// SubqueryKind says what an expression asks of a subquery.
type SubqueryKind uint8

// The kinds of subquery. NOT EXISTS and NOT IN are a Call of "not" around one.
const (
	ScalarSubquery SubqueryKind = iota
	ExistsSubquery
	AnySubquery // Left Operator ANY (query); IN is "=" ANY
	AllSubquery // Left Operator ALL (query)
)

// Subquery is a query within an expression.
type Subquery struct {
	At
	Kind     SubqueryKind
	Left     Expr
	Operator string
	Query    *Query
}

// NullOrder says where a sort puts NULLs.
type NullOrder uint8

// The places for NULLs.
const (
	NullsDefault NullOrder = iota
	NullsFirst
	NullsLast
)

// SortKey is an expression to sort by.
type SortKey struct {
	Expr       Expr
	Descending bool
	Nulls      NullOrder
}

// Window is what follows OVER. DISTRIBUTE BY, SORT BY and CLUSTER BY are folded into
// PartitionBy and OrderBy.
type Window struct {
	At
	Base        string // the named window that this one is, or adds to
	PartitionBy []Expr
	OrderBy     []SortKey
	Frame       *Frame
}

// Frame is ROWS or RANGE BETWEEN Start AND End. With only one bound written, End is the current row.
type Frame struct {
	At
	Range      bool
	Start, End Bound
}

// BoundKind says where a frame starts or ends.
type BoundKind uint8

// The kinds of bound, in the order of the rows.
const (
	UnboundedPreceding BoundKind = iota
	Preceding
	CurrentRow
	Following
	UnboundedFollowing
)

// Bound is one end of a Frame. Offset is set for Preceding and Following.
type Bound struct {
	Kind   BoundKind
	Offset int64
}

func (*Literal) expr()  {}
func (*Column) expr()   {}
func (*Star) expr()     {}
func (*Field) expr()    {}
func (*Call) expr()     {}
func (*Case) expr()     {}
func (*Cast) expr()     {}
func (*Interval) expr() {}
func (*Subquery) expr() {}

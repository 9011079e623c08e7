package plan

import (
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Expr is a typed expression. Expressions are never modified, so they may be shared.
type Expr interface {
	DataType() types.Type
}

// ColumnID tells a column apart from every other in its statement. The first is 1.
type ColumnID int32

// Column is a column that some node produces, and as an Expr a reference to it.
type Column struct {
	ID   ColumnID
	Name string // for messages
	Type types.Type
}

// Literal is a constant.
type Literal struct {
	Value *vector.Vector // one row
}

// Call applies a function, an operator or a cast to arguments that have the types that it wants.
type Call struct {
	Name string
	Args []Expr
	Impl *kernel.Scalar
}

// Logic is the AND or the OR of booleans. Each is computed only for rows that are still undecided.
type Logic struct {
	Or   bool
	Args []Expr
}

// Case gives the first of Thens whose condition in Whens is true, or Else. Each is computed only
// for the rows that reach it.
type Case struct {
	Whens, Thens []Expr
	Else         Expr
}

// Coalesce gives the first of Args that is not NULL.
type Coalesce struct {
	Args []Expr
}

// In tests Arg against constants of its type, with SQL's rules for NULL.
type In struct {
	Arg    Expr
	Values *vector.Vector
}

// DataType returns the column's type.
func (c Column) DataType() types.Type { return c.Type }

// DataType returns the constant's type.
func (l *Literal) DataType() types.Type { return l.Value.Type }

// DataType returns the type of the result.
func (c *Call) DataType() types.Type { return c.Impl.Result }

// DataType returns boolean.
func (*Logic) DataType() types.Type { return types.Boolean }

// DataType returns the type that all branches have.
func (c *Case) DataType() types.Type { return c.Else.DataType() }

// DataType returns the type that all arguments have.
func (c *Coalesce) DataType() types.Type { return c.Args[0].DataType() }

// DataType returns boolean.
func (*In) DataType() types.Type { return types.Boolean }

// Types returns the type of each column.
func Types(columns []Column) []types.Type {
	ts := make([]types.Type, len(columns))
	for i, c := range columns {
		ts[i] = c.Type
	}
	return ts
}

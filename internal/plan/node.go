// Package plan is the typed form of a statement: what the planner makes and the engine runs.
//
// Operators other than Filter, Project and a join's condition take plain columns, not expressions.
package plan

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/kernel"
	"hivelite/internal/vector"
)

// Node is an operator with its inputs.
type Node interface {
	// Columns returns what the node produces, in the order of its batches. It is not to be modified.
	Columns() []Column
	// Inputs returns the places that hold the node's inputs.
	Inputs() []*Node
}

// Values produces constant rows.
type Values struct {
	Out  []Column
	Rows *vector.Batch
}

// Filter keeps the rows for which Condition is true.
type Filter struct {
	Input     Node
	Condition Expr
	Out       []Column // those of the input's columns that are still needed
}

// Project computes Exprs[i] as Out[i]. A column that is passed on keeps its ID.
type Project struct {
	Input Node
	Exprs []Expr
	Out   []Column
}

// Expand produces each input row once for each of Sets, with Sets[s][i] as Out[i].
type Expand struct {
	Input Node
	Sets  [][]Expr
	Out   []Column
}

// Aggregate produces one row for each distinct value of Keys: the keys, then the results. With no
// keys it produces exactly one row.
type Aggregate struct {
	Input Node
	Keys  []Column
	Calls []AggregateCall
	Order GroupOrder
}

// GroupOrder is what an Aggregate promises of the order of its groups. Each promises more than the one before.
type GroupOrder int8

// The orders of groups.
const (
	AnyOrder GroupOrder = iota - 1
	// RepeatableOrder depends on neither the number of threads nor the memory limit.
	RepeatableOrder
	// KeyOrder is that of the keys, if there are no more than MaxSortedGroups groups.
	KeyOrder
)

// MaxSortedGroups is the most groups that come out in key order, as from Hive's single reducer.
const MaxSortedGroups = 100_000

// Phase says which part of an aggregate's work a call does.
type Phase uint8

// The phases of an aggregate.
const (
	// Complete takes arguments and gives the result.
	Complete Phase = iota
	// Partial takes arguments and gives the state.
	Partial
	// Merge takes states, as its one argument, and gives the result.
	Merge
)

// AggregateCall is one aggregate function in an Aggregate.
type AggregateCall struct {
	Name  string
	Impl  *kernel.Aggregate
	Args  []Column
	Phase Phase
	// Only, if set, is a boolean column that is true for the rows that count.
	Only *Column
	Out  Column
}

// SortKey is one column of an order.
type SortKey struct {
	Column     Column
	Descending bool
	NullsFirst bool
}

// NoLimit as a count of rows means all of them.
const NoLimit = -1

// Sort orders rows, keeping the order of equal ones, and produces the first Limit.
type Sort struct {
	Input Node
	Keys  []SortKey
	Limit int64
}

// Limit skips Offset rows and produces the next Count.
type Limit struct {
	Input         Node
	Offset, Count int64
}

// Union produces the rows of each of Branches in turn. Their columns match Out by position.
type Union struct {
	Branches []Node
	Out      []Column
}

// ByBucket produces the rows of Input for each of Count buckets in turn, with its scans reading only
// the files of that bucket. A file of bucket b of a table that has more belongs to b modulo Count.
type ByBucket struct {
	Input Node
	Count int
}

// Generate produces, for each row that a table function makes, Keep of the input row and then Made.
type Generate struct {
	Input Node
	Name  string
	Impl  *kernel.Generator
	Args  []Column
	// Outer gives one row of NULLs where the function makes none.
	Outer      bool
	Keep, Made []Column
}

// Transform sends all of its input's columns, in order, through a shell command, and produces what
// that prints. Both formats are of lines of text.
type Transform struct {
	Input               Node
	Command             string
	InFormat, OutFormat catalog.Format
	Out                 []Column
}

// Shared is a subplan that several SharedScans read, and that is computed once.
type Shared struct {
	Name  string
	Input Node
}

// SharedScan produces the columns From of a Shared, under the new IDs of Out.
type SharedScan struct {
	Shared    *Shared
	From, Out []Column
}

// Columns implements Node.
func (n *Values) Columns() []Column { return n.Out }

// Columns implements Node.
func (n *Filter) Columns() []Column { return n.Out }

// Columns implements Node.
func (n *Project) Columns() []Column { return n.Out }

// Columns implements Node.
func (n *Expand) Columns() []Column { return n.Out }

// Columns implements Node.
func (n *Aggregate) Columns() []Column {
	out := slices.Clone(n.Keys)
	for _, call := range n.Calls {
		out = append(out, call.Out)
	}
	return out
}

// Columns implements Node.
func (n *Sort) Columns() []Column { return n.Input.Columns() }

// Columns implements Node.
func (n *Limit) Columns() []Column { return n.Input.Columns() }

// Columns implements Node.
func (n *Union) Columns() []Column { return n.Out }

// Columns implements Node.
func (n *ByBucket) Columns() []Column { return n.Input.Columns() }

// Columns implements Node.
func (n *Generate) Columns() []Column { return slices.Concat(n.Keep, n.Made) }

// Columns implements Node.
func (n *Transform) Columns() []Column { return n.Out }

// Columns implements Node.
func (n *SharedScan) Columns() []Column { return n.Out }

// Inputs implements Node.
func (*Values) Inputs() []*Node { return nil }

// Inputs implements Node.
func (n *Filter) Inputs() []*Node { return []*Node{&n.Input} }

// Inputs implements Node.
func (n *Project) Inputs() []*Node { return []*Node{&n.Input} }

// Inputs implements Node.
func (n *Expand) Inputs() []*Node { return []*Node{&n.Input} }

// Inputs implements Node.
func (n *Aggregate) Inputs() []*Node { return []*Node{&n.Input} }

// Inputs implements Node.
func (n *Sort) Inputs() []*Node { return []*Node{&n.Input} }

// Inputs implements Node.
func (n *Limit) Inputs() []*Node { return []*Node{&n.Input} }

// Inputs implements Node.
func (n *Union) Inputs() []*Node {
	inputs := make([]*Node, len(n.Branches))
	for i := range n.Branches {
		inputs[i] = &n.Branches[i]
	}
	return inputs
}

// Inputs implements Node.
func (n *ByBucket) Inputs() []*Node { return []*Node{&n.Input} }

// Inputs implements Node.
func (n *Generate) Inputs() []*Node { return []*Node{&n.Input} }

// Inputs implements Node.
func (n *Transform) Inputs() []*Node { return []*Node{&n.Input} }

// Inputs implements Node. The shared subplan belongs to the statement, not to one of its readers.
func (*SharedScan) Inputs() []*Node { return nil }

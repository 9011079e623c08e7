package plan

// JoinKind says which rows a join produces.
type JoinKind uint8

// The kinds of join. Two rows match if their keys are equal and the condition is true.
const (
	InnerJoin JoinKind = iota
	LeftJoin
	RightJoin
	FullJoin
	// SemiJoin gives the left rows that have a match, and AntiJoin those that have none.
	SemiJoin
	AntiJoin
	// RightSemiJoin and RightAntiJoin do the same for the right rows.
	RightSemiJoin
	RightAntiJoin
	// MarkJoin gives each left row once, with Mark saying whether it has a match.
	MarkJoin
	// SingleJoin is a LeftJoin that fails if a left row has two matches, as a scalar subquery must.
	SingleJoin
)

// YieldsRight reports whether some right rows are produced on their own, by whether they had a match.
func (k JoinKind) YieldsRight() bool {
	return k == RightJoin || k == FullJoin || k == RightSemiJoin || k == RightAntiJoin
}

// JoinKey is a pair of columns of one type that must be equal.
type JoinKey struct {
	Left, Right Column
	NullSafe    bool // NULL equals NULL
	Descending  bool // in a Join that is Sorted
}

// Join builds a hash table of Right, and streams Left past it. There may be no Keys.
type Join struct {
	Kind        JoinKind
	Left, Right Node
	Keys        []JoinKey
	Condition   Expr // on the columns of both sides, or nil
	Mark        Column
	// NullAware makes a MarkJoin with one key and no condition compute IN: where there is no match but
	// Right has rows, Mark is NULL if the left key, or any right key, is NULL.
	NullAware bool
	// Sorted says that both sides come in the order of Keys, none of which is NullSafe, so they are merged
	// and need no hash table. Such a join is within a ByBucket, and produces no right row on its own.
	Sorted bool
	Out    []Column // those of Left's and Right's columns, and Mark, that are still needed
}

// Columns implements Node.
func (n *Join) Columns() []Column { return n.Out }

// Inputs implements Node.
func (n *Join) Inputs() []*Node { return []*Node{&n.Left, &n.Right} }

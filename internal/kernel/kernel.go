// Package kernel holds the contracts between built-in functions and the engine that runs them.
//
// A function is bound once for each call in a statement, when its types and constant arguments are
// known. The result names the types that the arguments must be cast to, and makes kernels. Each
// goroutine makes its own kernel, which may therefore keep buffers between calls.
package kernel

import (
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Func computes out from args, which have as many rows as out. out has been Reset; it may borrow
// memory from args.
type Func func(args []*vector.Vector, out *vector.Vector) error

// Scalar is a bound function that gives one value a row.
type Scalar struct {
	Params []types.Type
	Result types.Type
	New    func() Func
	// SeesNulls is set where a NULL argument need not give NULL. Otherwise such rows are already
	// NULL in out when the kernel starts, and it must not fail on what they hold.
	SeesNulls bool
	// Volatile is set where the same arguments may give another result.
	Volatile bool
	// Sequential is set where the results repeat only if one kernel meets all rows in order.
	Sequential bool
}

// Call resets out to n rows and computes them with f, a kernel of s.
func (s *Scalar) Call(f Func, args []*vector.Vector, n int, out *vector.Vector) error {
	out.Reset(n)
	if !s.SeesNulls {
		for _, arg := range args {
			out.MergeNulls(arg)
		}
	}
	return f(args, out)
}

// Position is where a row stands in an operator's input, whichever goroutine meets it: the number
// of its piece in the high bits, and its number within the piece in the low ones.
type Position uint64

const rowBits = 36

// PieceStart returns the position of a piece's first row.
func PieceStart(piece int) Position { return Position(piece) << rowBits }

// Loosened returns the position of a piece's first row, p, marked as being in a flow.Piece that is Loose.
func (p Position) Loosened() Position { return p | 1<<(rowBits-1) }

// IsLoose reports whether p is in a piece whose bounds must not affect a result.
func (p Position) IsLoose() bool { return p == p.Loosened() }

// Piece returns the number of the piece that p is in.
func (p Position) Piece() int { return int(p >> rowBits) }

// Aggregate is a bound function that gives one value a group.
type Aggregate struct {
	Params []types.Type
	Result types.Type
	State  types.Type // of a partial result
	Order  OrderEffect
	New    func() Accumulator
}

// OrderEffect says what the order of its rows does to an aggregate's result. The zero value is the safe one.
type OrderEffect uint8

// The effects, from the greatest to none.
const (
	OrderShows  OrderEffect = iota // as in collect_list, or in an estimate
	OrderRounds                    // it can change the last digits of a double
	OrderIgnored
)

// Accumulator keeps the state of an aggregate for groups numbered from 0. It copies what it keeps.
// The result does not depend on how whole pieces were shared among accumulators that are merged.
type Accumulator interface {
	// Resize adds empty groups until there are n, or drops those from n on.
	Resize(n int)
	// Update adds row i of args, NULL or not, to groups[i]. Row i stands at first+i.
	Update(groups []int32, args []*vector.Vector, first Position) error
	// State resets out to the partial results of the given groups.
	State(groups []int32, out *vector.Vector)
	// Merge adds the partial result in row i of states to groups[i].
	Merge(groups []int32, states *vector.Vector) error
	// Final resets out to the results of the given groups, which can still be updated afterwards.
	// Like State, it may lend out its own memory until its next call.
	Final(groups []int32, out *vector.Vector) error
	// Size returns the bytes of memory held, in constant time.
	Size() int64
}

// Emit receives generated rows: row i of columns came from row sources[i] of the arguments.
// Sources never decrease, within a call or from one call to the next.
type Emit func(sources []int32, columns []*vector.Vector) error

// GenerateFunc makes any number of rows from each row of args, and emits about vector.BatchRows at a time.
type GenerateFunc func(args []*vector.Vector, emit Emit) error

// Generator is a bound table function, such as explode.
type Generator struct {
	Params  []types.Type
	Columns []types.Field
	New     func() GenerateFunc
}

// WindowOp names a function that only exists over a window.
type WindowOp uint8

// The window functions.
const (
	RowNumber WindowOp = iota + 1
	Rank
	DenseRank
	PercentRank
	CumeDist
	Ntile
	Lag
	Lead
	FirstValue
	LastValue
)

// Window is a bound window function. Its first argument, if any, is the value, and the third the
// default of lag and lead. Constant arguments are in N and SkipNulls.
type Window struct {
	Op        WindowOp
	Params    []types.Type
	Result    types.Type
	N         int64 // ntile's count, or the offset of lag and lead
	SkipNulls bool
}

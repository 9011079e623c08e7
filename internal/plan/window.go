package plan

import "hivelite/internal/kernel"

// Window produces the columns Keep of its input, then one column for each of Calls. Rows that are
// equal in OrderBy keep their input order.
type Window struct {
	Input       Node
	PartitionBy []Column
	OrderBy     []SortKey
	Calls       []WindowCall
	Keep        []Column
	// Top, unless it is NoLimit, says that the one call is row_number, rank or dense_rank, and that
	// rows for which it exceeds Top may be left out.
	Top int64
}

// WindowCall is one function over a window. Either Aggregate or Function is set.
type WindowCall struct {
	Name      string
	Aggregate *kernel.Aggregate
	Function  *kernel.Window
	Args      []Column
	Distinct  bool
	Frame     Frame
	Out       Column
}

// Frame is the rows of its partition that a call sees from each row.
type Frame struct {
	// Range is set where offsets are differences in the one OrderBy column (days for a date, seconds for
	// a timestamp), and an offset of 0 takes in all rows that are equal in OrderBy. Else they count rows.
	Range      bool
	Start, End FrameBound
}

// FrameBound is one end of a frame.
type FrameBound struct {
	Unbounded bool
	Offset    int64 // negative for PRECEDING, 0 for CURRENT ROW
}

// Columns implements Node.
func (n *Window) Columns() []Column {
	out := append([]Column(nil), n.Keep...)
	for _, call := range n.Calls {
		out = append(out, call.Out)
	}
	return out
}

// Inputs implements Node.
func (n *Window) Inputs() []*Node { return []*Node{&n.Input} }

// Package window declares the functions that only exist over a window. The engine computes them.
package window

import (
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
)

// three is a table for the examples.
const three = " from (select explode(array(10, 20, 20)) as x) t"

// Family returns the declarations.
func Family() function.Family {
	return function.Family{Title: "Window functions", Functions: []function.Declaration{
		{
			Names: []string{"row_number"}, Usage: "row_number()", Help: "The row's number in its partition, from 1.",
			Example: "row_number() over (order by x)" + three, Result: "1\n2\n3", Window: ranking(kernel.RowNumber, types.Int),
		},
		{
			Names: []string{"rank"}, Usage: "rank()", Help: "One more than the number of rows that order before this one.",
			Example: "rank() over (order by x desc)" + three, Result: "1\n1\n3", Window: ranking(kernel.Rank, types.Int),
			MaxArgs: function.Variadic,
		},
		{
			Names: []string{"dense_rank"}, Usage: "dense_rank()", Help: "The row's rank, with no gaps after ties.",
			Example: "dense_rank() over (order by x desc)" + three, Result: "1\n1\n2", Window: ranking(kernel.DenseRank, types.Int),
			MaxArgs: function.Variadic,
		},
		{
			Names: []string{"percent_rank"}, Usage: "percent_rank()", Help: "(rank - 1) / (rows in the partition - 1), or 0 for a lone row.",
			Example: "percent_rank() over (order by x)" + three, Result: "0.0\n0.5\n0.5", Window: ranking(kernel.PercentRank, types.Double),
			MaxArgs: function.Variadic,
		},
		{
			Names: []string{"cume_dist"}, Usage: "cume_dist()", Help: "The share of the partition's rows that order before or with this one.",
			Example: "cume_dist() over (order by x)" + three, Result: "0.3333333333333333\n1.0\n1.0",
			Window: ranking(kernel.CumeDist, types.Double), MaxArgs: function.Variadic,
		},
		{
			Names: []string{"ntile"}, Usage: "ntile(n)", Help: "Which of n nearly equal runs of the partition the row is in, from 1.",
			Example: "ntile(2) over (order by x)" + three, Result: "1\n1\n2", MinArgs: 1, MaxArgs: 1, Window: bindNtile,
		},
		{
			Names: []string{"lag"}, Usage: "lag(value[, n[, default]])", Help: "The value n rows earlier (1 unless given), or default if there is no such row.",
			Example: "lag(x) over (order by x)" + three, Result: "NULL\n10\n20", MinArgs: 1, MaxArgs: 3, Window: shift(kernel.Lag),
		},
		{
			Names: []string{"lead"}, Usage: "lead(value[, n[, default]])", Help: "The value n rows later (1 unless given), or default if there is no such row.",
			Example: "lead(x, 2, 0) over (order by x)" + three, Result: "20\n0\n0", MinArgs: 1, MaxArgs: 3, Window: shift(kernel.Lead),
		},
		{
			Names: []string{"first_value"}, Usage: "first_value(value[, skip_nulls])", Help: "The value in the first row of the frame.",
			Example: "first_value(x) over (order by x)" + three, Result: "10\n10\n10", MinArgs: 1, MaxArgs: 2, Window: edge(kernel.FirstValue),
		},
		{
			Names: []string{"last_value"}, Usage: "last_value(value[, skip_nulls])", Help: "The value in the last row of the frame.",
			Example: "last_value(x) over (order by x)" + three, Result: "10\n20\n20", MinArgs: 1, MaxArgs: 2, Window: edge(kernel.LastValue),
		},
	}}
}

type binder = func(function.Call) (kernel.Window, error)

// ranking binds a function that goes by the order alone. Hive replaces its arguments with the order's columns.
func ranking(op kernel.WindowOp, result types.Type) binder {
	return func(c function.Call) (kernel.Window, error) {
		return kernel.Window{Op: op, Params: c.Types(), Result: result}, nil
	}
}

func bindNtile(c function.Call) (kernel.Window, error) {
	n, ok := c.ConstantInt(0)
	if !ok {
		return kernel.Window{}, c.Mismatch(0, "a constant integer")
	} else if n < 1 {
		return kernel.Window{}, c.Errorf("the number of tiles must be positive, not %d", n)
	}
	return kernel.Window{Op: kernel.Ntile, Params: c.Types(), Result: types.Int, N: n}, nil
}

func shift(op kernel.WindowOp) binder {
	return func(c function.Call) (kernel.Window, error) {
		w := kernel.Window{Op: op, Params: c.Types(), Result: c.Args[0].Type, N: 1}
		if len(c.Args) > 1 {
			var ok bool
			if w.N, ok = c.ConstantInt(1); !ok {
				return w, c.Mismatch(1, "a constant integer")
			} else if w.N < 0 {
				return w, c.Errorf("the number of rows cannot be negative, as %d is", w.N)
			}
		}
		if len(c.Args) > 2 {
			w.Params[2] = w.Result
		}
		return w, nil
	}
}

func edge(op kernel.WindowOp) binder {
	return func(c function.Call) (kernel.Window, error) {
		w := kernel.Window{Op: op, Params: c.Types(), Result: c.Args[0].Type}
		if len(c.Args) > 1 {
			skip := c.Args[1]
			if skip.Type.Kind != types.KindBoolean || skip.Value == nil {
				return w, c.Mismatch(1, "a constant boolean")
			}
			w.SkipNulls = !skip.Value.IsNull(0) && skip.Value.Bools[0]
		}
		return w, nil
	}
}

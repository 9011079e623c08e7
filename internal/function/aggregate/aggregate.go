// Package aggregate holds the functions that give one value for a group of rows.
//
// Workers share the pieces of the input in no fixed way, yet results must repeat. So a function whose
// result depends on the order of its rows goes by their kernel.Position, not by when it met them.
package aggregate

import (
	"strings"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
)

type binder = func(function.Call) (kernel.Aggregate, error)

// sample is the table of the examples.
const sample = " FROM (SELECT stack(4, 1, 2, 2, 3, 2, 7, 7, 8) AS (x, y)) t"

// declare takes names apart at spaces.
func declare(names, usage, help, example, result string, minArgs, maxArgs int, bind binder) function.Declaration {
	return function.Declaration{
		Names: strings.Fields(names), Usage: usage, Help: help, Example: example + sample, Result: result,
		MinArgs: minArgs, MaxArgs: maxArgs, Aggregate: bind,
	}
}

// Family declares the aggregates. All of them pass over rows in which an argument is NULL.
func Family() function.Family {
	return function.Family{Title: "Aggregates", Functions: []function.Declaration{
		declare("count", "count(* | x, ...)", "The number of rows, or of those in which no argument is NULL.",
			"count(DISTINCT x)", "3", 0, function.Variadic, bindCount),
		declare("sum", "sum(x)", "The sum: a bigint for integers, a decimal of 10 more digits for decimals, else a double.",
			"sum(x)", "12", 1, 1, bindSum),
		declare("avg", "avg(x)", "The mean: a decimal of 4 more places for decimals, else a double.", "avg(x)", "3.0", 1, 1, bindAvg),
		declare("min", "min(x)", "The least value.", "min(x)", "1", 1, 1, bindExtreme(-1)),
		declare("max", "max(x)", "The greatest value.", "max(x)", "7", 1, 1, bindExtreme(1)),
	}}
}

// Package document declares the functions that look into strings of JSON, URLs and XML.
package document

import (
	"slices"
	"strconv"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Family returns the declarations.
func Family() function.Family {
	return function.Family{Title: "JSON, URLs and XML", Functions: slices.Concat(jsonFunctions(), urlFunctions(), xpathFunctions())}
}

// tupleFunc sets row i of each column from the document in args[0] and the name in the argument
// after the column's number.
type tupleFunc func(args, columns []*vector.Vector, i int) error

// tuple binds a table function that makes exactly one row of strings from each document.
func tuple(newFunc func() tupleFunc) func(function.Call) (kernel.Generator, error) {
	return func(c function.Call) (kernel.Generator, error) {
		params, err := c.Params(types.String)
		fields := make([]types.Field, len(c.Args)-1)
		for k := range fields {
			fields[k] = types.Field{Name: "c" + strconv.Itoa(k), Type: types.String}
		}
		return kernel.Generator{Params: params, Columns: fields, New: func() kernel.GenerateFunc {
			fill, batch := newFunc(), vector.NewBatch(params[1:])
			var sources []int32
			return func(args []*vector.Vector, emit kernel.Emit) error {
				batch.Reset(args[0].Len)
				for k, column := range batch.Columns {
					column.MergeNulls(args[0])
					column.MergeNulls(args[k+1])
				}
				sources = sources[:0]
				for i := range batch.Len {
					if err := fill(args, batch.Columns, i); err != nil {
						return err
					}
					sources = append(sources, int32(i))
				}
				return emit(sources, batch.Columns)
			}
		}}, err
	}
}

// Package collection declares the functions that build, search and rearrange arrays, maps and
// structs, and the table functions that turn them into rows.
//
// Nearly all work the same way, whatever the elements' type: they list the rows of a child vector
// that the result has, and take those rows in one step.
package collection

import (
	"slices"

	"hivelite/internal/function"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Family returns the declarations of the functions that give one value a row.
func Family() function.Family {
	return function.Family{
		Title:     "Arrays, maps and structs",
		Functions: slices.Concat(builders(), lookups(), rearrangers()),
	}
}

// noRow in a list of rows stands for NULL.
const noRow = -1

// taker holds the list of rows that a kernel is making.
type taker struct {
	rows    []int32
	missing []int
}

// take resets out to the listed rows of src, and empties the list.
func (t *taker) take(out, src *vector.Vector) {
	rows := t.rows
	t.rows, t.missing = t.rows[:0], t.missing[:0]
	for i, row := range rows {
		if row == noRow {
			rows[i], t.missing = 0, append(t.missing, i)
		}
	}
	if len(rows) > 0 && len(t.missing) == len(rows) {
		out.ResetNull(len(rows))
		return
	}
	out.Take(src, rows)
	for _, i := range t.missing {
		out.SetNull(i)
		out.Const = false
	}
}

func (t *taker) addRange(from, to int) {
	for row := from; row < to; row++ {
		t.rows = append(t.rows, int32(row))
	}
}

// elements returns the rows of the children that the list in row i holds, which are none if it is NULL.
func elements(list *vector.Vector, i int) (from, to int) {
	if list.IsNull(i) {
		return 0, 0
	}
	return list.Range(i)
}

// commonType returns the type that every step-th argument from first on is cast to.
func commonType(c function.Call, first, step int) (types.Type, error) {
	common := types.Void
	for i := first; i < len(c.Args); i += step {
		wider, ok := types.Common(common, c.Args[i].Type)
		if !ok {
			return common, c.Mismatch(i, common.String())
		}
		common = wider
	}
	return common, nil
}

// listType returns the type of argument i, which is of the given kind or else a bare NULL.
func listType(c function.Call, i int, kind types.Kind) (types.Type, error) {
	t, stand := c.Args[i].Type, types.Array(types.Void)
	if kind == types.KindMap {
		stand = types.Map(types.Void, types.Void)
	}
	switch t.Kind {
	case kind:
		return t, nil
	case types.KindVoid:
		return stand, nil
	default:
		return stand, c.Mismatch(i, map[types.Kind]string{types.KindArray: "an array", types.KindMap: "a map"}[kind])
	}
}

// stackUp resets all to the rows of each vector in turn, so that row i of the k-th is at k*Len+i.
func stackUp(all *vector.Vector, vectors []*vector.Vector, first, step int) {
	all.Reset(0)
	for k := first; k < len(vectors); k += step {
		all.Append(vectors[k], 0, vectors[k].Len)
	}
}

package collection

import (
	"bytes"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func lookups() []function.Declaration {
	return []function.Declaration{
		{
			Names: []string{"index"}, Usage: "array[position] or map[key]", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns an array's element, counting from 0, or a map's value. It is NULL if there is none.",
			Example: "array('a', 'b', 'c')[1]", Result: "b", Scalar: bindIndex,
		},
		{
			Names: []string{"size"}, Usage: "size(array_or_map)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns the number of elements or pairs, and -1 for NULL.",
			Example: "size(array('a', 'b', 'c'))", Result: "3", Scalar: bindSize,
		},
		{
			Names: []string{"array_contains"}, Usage: "array_contains(array, value)", MinArgs: 2, MaxArgs: 2,
			Help:    "Tells whether an array has a value. It is false if either is NULL.",
			Example: "array_contains(array(2, 4, 8), 4)", Result: "true", Scalar: bindContains,
		},
		{
			Names: []string{"array_position"}, Usage: "array_position(array, value)", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns where a value first is in an array, counting from 1, or 0.",
			Example: "array_position(array(2, 4, 8), 8)", Result: "3", Scalar: bindPosition,
		},
		{
			Names: []string{"array_min"}, Usage: "array_min(array)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns the least element that is not NULL.",
			Example: "array_min(array(4, null, 2))", Result: "2", Scalar: extreme(-1),
		},
		{
			Names: []string{"array_max"}, Usage: "array_max(array)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns the greatest element that is not NULL.",
			Example: "array_max(array(4, null, 2))", Result: "4", Scalar: extreme(1),
		},
		{
			Names: []string{"map_keys"}, Usage: "map_keys(map)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns a map's keys as an array, which is empty for NULL.",
			Example: "map_keys(map('tea', 3, 'cake', 5))", Result: `["tea","cake"]`, Scalar: mapSide(0),
		},
		{
			Names: []string{"map_values"}, Usage: "map_values(map)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns a map's values as an array, which is empty for NULL.",
			Example: "map_values(map('tea', 3, 'cake', 5))", Result: "[3,5]", Scalar: mapSide(1),
		},
	}
}

// find returns the first row of child, from up to to, that equals row i of value, or noRow.
// NULL equals nothing.
func find(child *vector.Vector, from, to int, value *vector.Vector, i int) int {
	if value.IsNull(i) {
		return noRow
	}
	layout := child.Layout()
	for row := from; row < to; row++ {
		var equal bool
		switch layout {
		case types.LayoutInt:
			equal = child.Ints[row] == value.Ints[i]
		case types.LayoutBytes:
			equal = child.Spans[row].Len == value.Spans[i].Len && bytes.Equal(child.Bytes(row), value.Bytes(i))
		default:
			equal = vector.Compare(child, row, value, i) == 0
		}
		if equal && !child.IsNull(row) {
			return row
		}
	}
	return noRow
}

// pickOne returns the function whose result is one row of the first argument's last child, or NULL.
func pickOne(pick func(args []*vector.Vector, i, from, to int) int, params ...types.Type) kernel.Scalar {
	return kernel.Scalar{Params: params, Result: params[0].Elem(), SeesNulls: true, New: func() kernel.Func {
		t := new(taker)
		return func(args []*vector.Vector, out *vector.Vector) error {
			list := args[0]
			for i := range out.Len {
				from, to := elements(list, i)
				t.rows = append(t.rows, int32(pick(args, i, from, to)))
			}
			t.take(out, list.Children[len(list.Children)-1])
			return nil
		}
	}}
}

func bindIndex(c function.Call) (kernel.Scalar, error) {
	switch list := c.Args[0].Type; {
	case c.Args[1].Type.IsNested():
		return kernel.Scalar{}, c.Mismatch(1, "of a primitive type")
	case list.Kind == types.KindArray:
		return pickOne(func(args []*vector.Vector, i, from, to int) int {
			if at := args[1].Ints[i]; !args[1].IsNull(i) && uint64(at) < uint64(to-from) {
				return from + int(at)
			}
			return noRow
		}, list, types.Int), nil
	case list.Kind == types.KindMap:
		return pickOne(func(args []*vector.Vector, i, from, to int) int {
			return find(args[0].Children[0], from, to, args[1], i)
		}, list, list.Key()), nil
	default:
		return kernel.Scalar{}, c.Mismatch(0, "an array or a map")
	}
}

//go:noinline
func extreme(order int) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		list, err := listType(c, 0, types.KindArray)
		return pickOne(func(args []*vector.Vector, _, from, to int) int {
			child, best := args[0].Children[0], noRow
			for row := from; row < to; row++ {
				if !child.IsNull(row) && (best == noRow || vector.Compare(child, row, child, best) == order) {
					best = row
				}
			}
			return best
		}, list), err
	}
}

func bindSize(c function.Call) (kernel.Scalar, error) {
	if t := c.Args[0].Type; t.Layout() != types.LayoutList && t.Kind != types.KindVoid {
		return kernel.Scalar{}, c.Mismatch(0, "an array or a map")
	}
	return kernel.Scalar{Params: c.Types(), Result: types.Int, SeesNulls: true,
		New: function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
			for i := range out.Ints {
				if out.Ints[i] = -1; !args[0].IsNull(i) {
					out.Ints[i] = int64(args[0].Spans[i].Len)
				}
			}
			return nil
		})}, nil
}

// arrayAndValue returns the types in which the elements of the first argument meet the second.
func arrayAndValue(c function.Call) ([]types.Type, error) {
	list, err := listType(c, 0, types.KindArray)
	if err != nil {
		return nil, err
	}
	elem, ok := types.CommonForUnion(list.Elem(), c.Args[1].Type)
	if !ok {
		return nil, c.Mismatch(1, list.Elem().String())
	}
	return []types.Type{types.Array(elem), elem}, nil
}

func bindContains(c function.Call) (kernel.Scalar, error) {
	params, err := arrayAndValue(c)
	return kernel.Scalar{Params: params, Result: types.Boolean, SeesNulls: true,
		New: function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
			for i := range out.Bools {
				from, to := elements(args[0], i)
				out.Bools[i] = find(args[0].Children[0], from, to, args[1], i) != noRow
			}
			return nil
		})}, err
}

func bindPosition(c function.Call) (kernel.Scalar, error) {
	params, err := arrayAndValue(c)
	return kernel.Scalar{Params: params, Result: types.Int,
		New: function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
			for i := range out.Ints {
				from, to := elements(args[0], i)
				out.Ints[i] = int64(max(0, find(args[0].Children[0], from, to, args[1], i)+1-from))
			}
			return nil
		})}, err
}

func mapSide(side int) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		t, err := listType(c, 0, types.KindMap)
		return kernel.Scalar{Params: []types.Type{t}, Result: types.Array(t.Fields[side].Type), SeesNulls: true,
			New: function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
				for i := range out.Len {
					from, to := elements(args[0], i)
					out.SetRange(i, from, to)
				}
				out.BorrowChildren(args[0].Children[side : side+1]...)
				return nil
			})}, err
	}
}

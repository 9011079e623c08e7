package collection

import (
	"cmp"
	"slices"
	"strings"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func rearrangers() []function.Declaration {
	return []function.Declaration{
		{
			Names: []string{"sort_array"}, Usage: "sort_array(array)", MinArgs: 1, MaxArgs: 1,
			Help:    "Sorts an array in ascending order, with NULL first.",
			Example: "sort_array(array(8, null, 2))", Result: "[null,2,8]", Scalar: ofOneArray(sortElements),
		},
		{
			Names: []string{"sort_array_by"}, Usage: "sort_array_by(array, field, ...[, 'ASC' or 'DESC'])", MinArgs: 2, MaxArgs: function.Variadic,
			Help:    "Sorts an array of structs by the named fields.",
			Example: "sort_array_by(array(struct('a', 1), struct('b', 2)), 'col2', 'desc').col1", Result: `["b","a"]`, Scalar: bindSortBy,
		},
		{
			Names: []string{"array_distinct"}, Usage: "array_distinct(array)", MinArgs: 1, MaxArgs: 1,
			Help:    "Drops each element that equals an earlier one.",
			Example: "array_distinct(array(8, 2, 8))", Result: "[8,2]",
			Scalar: ofOneArray(func(l *lister, _ []*vector.Vector, _ int) { l.keepFirsts(func(bool, bool) bool { return true }) }),
		},
		{
			Names: []string{"array_compact"}, Usage: "array_compact(array)", MinArgs: 1, MaxArgs: 1,
			Help:    "Drops the elements that are NULL.",
			Example: "array_compact(array(8, null, 2))", Result: "[8,2]",
			Scalar: ofOneArray(func(l *lister, _ []*vector.Vector, _ int) { l.drop(l.source.IsNull) }),
		},
		{
			Names: []string{"array_slice"}, Usage: "array_slice(array, start, length)", MinArgs: 3, MaxArgs: 3,
			Help:    "Returns up to length elements from a position, counting from 0.",
			Example: "array_slice(array(1, 2, 4, 8), 1, 2)", Result: "[2,4]", Scalar: ofOneArray(sliceElements, types.Int),
		},
		{
			Names: []string{"array_remove"}, Usage: "array_remove(array, value)", MinArgs: 2, MaxArgs: 2,
			Help:    "Drops the elements that equal a value.",
			Example: "array_remove(array(8, 2, 8), 8)", Result: "[2]", Scalar: bindRemove,
		},
		{
			Names: []string{"array_append"}, Usage: "array_append(array, value)", MinArgs: 2, MaxArgs: 2,
			Help:    "Adds a value at the end of an array.",
			Example: "array_append(array(1, 2), 4)", Result: "[1,2,4]", Scalar: bindAppend,
		},
		{
			Names: []string{"array_union"}, Usage: "array_union(array, array)", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns the distinct elements that are in either array.",
			Example: "array_union(array(1, 2), array(2, 4))", Result: "[1,2,4]",
			Scalar: ofTwoArrays(func(bool, bool) bool { return true }),
		},
		{
			Names: []string{"array_intersect"}, Usage: "array_intersect(array, array)", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns the distinct elements that are in both arrays.",
			Example: "array_intersect(array(1, 2), array(2, 4))", Result: "[2]",
			Scalar: ofTwoArrays(func(inFirst, inSecond bool) bool { return inFirst && inSecond }),
		},
		{
			Names: []string{"array_except"}, Usage: "array_except(array, array)", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns the distinct elements of the first array that are not in the second.",
			Example: "array_except(array(1, 2), array(2, 4))", Result: "[1]",
			Scalar: ofTwoArrays(func(_, inSecond bool) bool { return !inSecond }),
		},
	}
}

// lister makes a column of arrays, one array at a time.
type lister struct {
	taker
	source *vector.Vector // of the elements
	start  int            // in rows, of the array being made
	// second is the row of source from which elements came from the second argument.
	second int
}

// edit changes the array being made, which starts as that of the first argument in row i.
type edit func(l *lister, args []*vector.Vector, i int)

func (l *lister) current() []int32 { return l.rows[l.start:] }

func (l *lister) drop(unwanted func(row int) bool) {
	kept := slices.DeleteFunc(l.current(), func(row int32) bool { return unwanted(int(row)) })
	l.rows = l.rows[:l.start+len(kept)]
}

func (l *lister) compare(a, b int32) int { return vector.Compare(l.source, int(a), l.source, int(b)) }

// keepFirsts keeps the first of each set of equal elements, if wanted agrees when told which
// arguments have it. The rows must be in ascending order, and so they remain.
func (l *lister) keepFirsts(wanted func(inFirst, inSecond bool) bool) {
	rows, kept := l.current(), 0
	slices.SortFunc(rows, func(a, b int32) int { return cmp.Or(l.compare(a, b), cmp.Compare(a, b)) })
	for from, to := 0, 0; from < len(rows); from = to {
		for to++; to < len(rows) && l.compare(rows[from], rows[to]) == 0; {
			to++
		}
		if wanted(int(rows[from]) < l.second, int(rows[to-1]) >= l.second) {
			rows[kept] = rows[from]
			kept++
		}
	}
	slices.Sort(rows[:kept])
	l.rows = l.rows[:l.start+kept]
}

func (l *lister) run(f edit, args []*vector.Vector, out *vector.Vector) {
	for i := range out.Len {
		if l.start = len(l.rows); !out.IsNull(i) {
			l.addRange(args[0].Range(i))
			f(l, args, i)
			out.SetRange(i, l.start, len(l.rows))
		}
	}
	l.take(out.Children[0], l.source)
}

// edited returns the function whose result has some of its first argument's elements.
func edited(f edit, params []types.Type) kernel.Scalar {
	return kernel.Scalar{Params: params, Result: params[0], New: func() kernel.Func {
		l := new(lister)
		return func(args []*vector.Vector, out *vector.Vector) error {
			l.source = args[0].Children[0]
			l.run(f, args, out)
			return nil
		}
	}}
}

// extended is edited for a result that also draws on the second argument. Both are copied into one
// source first, so that they hold nothing but their own rows, in order.
func extended(f edit, params []types.Type) kernel.Scalar {
	return kernel.Scalar{Params: params, Result: params[0], New: func() kernel.Func {
		both, l := vector.New(params[0]), new(lister)
		parts := make([]*vector.Vector, 2)
		return func(args []*vector.Vector, out *vector.Vector) error {
			out.MergeNulls(args[0])
			stackUp(both, args[:1], 0, 1)
			l.source, l.second = both.Children[0], both.Children[0].Len
			if parts[1] = args[1]; params[1].Equal(params[0]) {
				both.Append(args[1], 0, out.Len)
				parts[1] = both.Slice(out.Len, 2*out.Len)
			} else {
				l.source.Append(args[1], 0, out.Len)
			}
			parts[0] = both
			l.run(f, parts, out)
			return nil
		}
	}}
}

func ofOneArray(f edit, rest ...types.Type) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		list, err := listType(c, 0, types.KindArray)
		if err != nil {
			return kernel.Scalar{}, err
		}
		params, err := c.Params(append([]types.Type{list}, rest...)...)
		if err != nil {
			return kernel.Scalar{}, err
		}
		return edited(f, params), nil
	}
}

func ofTwoArrays(wanted func(inFirst, inSecond bool) bool) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		first, firstErr := listType(c, 0, types.KindArray)
		second, secondErr := listType(c, 1, types.KindArray)
		list, ok := types.CommonForUnion(first, second)
		if !ok {
			return kernel.Scalar{}, c.Mismatch(1, first.String())
		}
		return extended(func(l *lister, args []*vector.Vector, i int) {
			l.addRange(args[1].Range(i))
			l.keepFirsts(wanted)
		}, []types.Type{list, list}), cmp.Or(firstErr, secondErr)
	}
}

func sortElements(l *lister, _ []*vector.Vector, _ int) { slices.SortFunc(l.current(), l.compare) }

func sliceElements(l *lister, args []*vector.Vector, i int) {
	rows, start, length := l.current(), int(args[1].Ints[i]), int(args[2].Ints[i])
	if start < 0 || length < 0 || start > len(rows) {
		start, length = 0, 0
	}
	l.rows = append(l.rows[:l.start], rows[start:min(len(rows), start+length)]...)
}

func bindRemove(c function.Call) (kernel.Scalar, error) {
	params, err := arrayAndValue(c)
	if err != nil {
		return kernel.Scalar{}, err
	}
	return edited(func(l *lister, args []*vector.Vector, i int) {
		l.drop(func(row int) bool { return vector.Compare(l.source, row, args[1], i) == 0 })
	}, params), nil
}

func bindAppend(c function.Call) (kernel.Scalar, error) {
	params, err := arrayAndValue(c)
	if err != nil {
		return kernel.Scalar{}, err
	}
	bound := extended(func(l *lister, _ []*vector.Vector, i int) { l.addRange(l.second+i, l.second+i+1) }, params)
	bound.SeesNulls = true
	return bound, nil
}

func bindSortBy(c function.Call) (kernel.Scalar, error) {
	list := c.Args[0].Type
	if list.Kind != types.KindArray || list.Elem().Kind != types.KindStruct {
		return kernel.Scalar{}, c.Mismatch(0, "an array of structs")
	}
	var fields []int
	direction := 1
	for i := 1; i < len(c.Args); i++ {
		name, ok := c.ConstantText(i)
		if !ok {
			return kernel.Scalar{}, c.Mismatch(i, "a constant string")
		}
		if order := map[string]int{"ASC": 1, "DESC": -1}[strings.ToUpper(strings.TrimSpace(name))]; order != 0 && i > 1 && i == len(c.Args)-1 {
			direction = order
			break
		}
		field := slices.IndexFunc(list.Elem().Fields, func(f types.Field) bool { return strings.EqualFold(f.Name, name) })
		if field < 0 {
			return kernel.Scalar{}, c.Errorf("%s has no field %s", list.Elem(), name)
		}
		fields = append(fields, field)
	}
	return edited(func(l *lister, _ []*vector.Vector, _ int) {
		slices.SortStableFunc(l.current(), func(a, b int32) int {
			if l.source.IsNull(int(a)) || l.source.IsNull(int(b)) {
				return direction * l.compare(a, b)
			}
			for _, f := range fields {
				if order := vector.Compare(l.source.Children[f], int(a), l.source.Children[f], int(b)); order != 0 {
					return direction * order
				}
			}
			return 0
		})
	}, c.Types()), nil
}

package collection

import (
	"slices"
	"strconv"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// TableFamily returns the declarations of the functions that make rows.
func TableFamily() function.Family {
	return function.Family{Title: "Table functions", Functions: []function.Declaration{
		{
			Names: []string{"explode"}, Usage: "explode(array_or_map)", MinArgs: 1, MaxArgs: 1,
			Help:    "Makes a row of each element of an array, as col, or of each pair of a map, as key and value.",
			Example: "explode(map('tea', 3))", Result: "tea\t3", Table: bindExplode,
		},
		{
			Names: []string{"posexplode"}, Usage: "posexplode(array)", MinArgs: 1, MaxArgs: 1,
			Help:    "Makes a row of each element of an array: its position from 0, as pos, and the element, as val.",
			Example: "posexplode(array('tea'))", Result: "0\ttea", Table: bindPosExplode,
		},
		{
			Names: []string{"inline"}, Usage: "inline(array_of_structs)", MinArgs: 1, MaxArgs: 1,
			Help:    "Makes a row of each struct in an array, with a column for each field.",
			Example: "inline(array(struct('tea', 3)))", Result: "tea\t3", Table: bindInline,
		},
		{
			Names: []string{"stack"}, Usage: "stack(rows, value, ...)", MinArgs: 2, MaxArgs: function.Variadic,
			Help:    "Lays the values out in a constant number of rows, filling one row after another.",
			Example: "stack(1, 'tea', 3)", Result: "tea\t3", Table: bindStack,
		},
		{
			Names: []string{"replicate_rows"}, Usage: "replicate_rows(count, value, ...)", MinArgs: 2, MaxArgs: function.Variadic,
			Help:    "Makes count copies of the row of all its arguments.",
			Example: "replicate_rows(1L, 'tea')", Result: "1\ttea", Table: bindReplicate,
		},
	}}
}

// expander turns each input row into a range of numbers, and emits a batch of those at a time.
type expander struct {
	// extent returns the range that row i stands for.
	extent func(args []*vector.Vector, i int) (from, to int)
	// fill makes the columns of a batch, given the input row and the number of each of its rows.
	fill func(args []*vector.Vector, sources, numbers []int32, columns []*vector.Vector)

	sources, numbers []int32
	columns          []*vector.Vector
}

func (e *expander) generate(args []*vector.Vector, emit kernel.Emit) error {
	flush := func() error {
		sources, numbers := e.sources, e.numbers
		e.sources, e.numbers = sources[:0], numbers[:0]
		if len(sources) == 0 {
			return nil
		}
		e.fill(args, sources, numbers, e.columns)
		return emit(sources, e.columns)
	}
	for i := range args[0].Len {
		from, to := e.extent(args, i)
		for number := from; number < to; number++ {
			e.sources, e.numbers = append(e.sources, int32(i)), append(e.numbers, int32(number))
			if len(e.sources) < vector.BatchRows {
				continue
			}
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}

func generator(params []types.Type, columns []types.Field, newExpander func() expander) kernel.Generator {
	return kernel.Generator{Params: params, Columns: columns, New: func() kernel.GenerateFunc {
		e := newExpander()
		for _, column := range columns {
			e.columns = append(e.columns, vector.New(column.Type))
		}
		return e.generate
	}}
}

// overElements returns the generator of one row for each element of the only argument.
func overElements(c function.Call, fill func(list *vector.Vector, sources, rows []int32, columns []*vector.Vector), columns ...types.Field) kernel.Generator {
	return generator(c.Types(), columns, func() expander {
		return expander{
			extent: func(args []*vector.Vector, i int) (int, int) { return elements(args[0], i) },
			fill: func(args []*vector.Vector, sources, rows []int32, columns []*vector.Vector) {
				fill(args[0], sources, rows, columns)
			},
		}
	})
}

func takeChildren(parent *vector.Vector, _, rows []int32, columns []*vector.Vector) {
	for c, child := range parent.Children {
		columns[c].Take(child, rows)
	}
}

func bindExplode(c function.Call) (kernel.Generator, error) {
	switch t := c.Args[0].Type; t.Kind {
	case types.KindArray:
		return overElements(c, takeChildren, types.Field{Name: "col", Type: t.Elem()}), nil
	case types.KindMap:
		return overElements(c, takeChildren, types.Field{Name: "key", Type: t.Key()}, types.Field{Name: "value", Type: t.Elem()}), nil
	default:
		return kernel.Generator{}, c.Mismatch(0, "an array or a map")
	}
}

func bindPosExplode(c function.Call) (kernel.Generator, error) {
	t := c.Args[0].Type
	if t.Kind != types.KindArray {
		return kernel.Generator{}, c.Mismatch(0, "an array")
	}
	return overElements(c, func(list *vector.Vector, sources, rows []int32, columns []*vector.Vector) {
		columns[0].Reset(len(rows))
		for i, row := range rows {
			columns[0].Ints[i] = int64(row) - int64(list.Spans[sources[i]].Off)
		}
		columns[1].Take(list.Children[0], rows)
	}, types.Field{Name: "pos", Type: types.Int}, types.Field{Name: "val", Type: t.Elem()}), nil
}

func bindInline(c function.Call) (kernel.Generator, error) {
	t := c.Args[0].Type
	if t.Kind != types.KindArray || t.Elem().Kind != types.KindStruct {
		return kernel.Generator{}, c.Mismatch(0, "an array of structs")
	}
	return overElements(c, func(list *vector.Vector, sources, rows []int32, columns []*vector.Vector) {
		structs := list.Children[0]
		takeChildren(structs, sources, rows, columns)
		for i, row := range rows {
			if !structs.IsNull(int(row)) {
				continue
			}
			for _, column := range columns {
				column.SetNull(i)
				column.Const = false
			}
		}
	}, t.Elem().Fields...), nil
}

func numberedColumns(ts []types.Type) []types.Field {
	columns := make([]types.Field, len(ts))
	for i, t := range ts {
		columns[i] = types.Field{Name: "col" + strconv.Itoa(i), Type: t}
	}
	return columns
}

func bindStack(c function.Call) (kernel.Generator, error) {
	count, ok := c.ConstantInt(0)
	if !ok || count < 1 {
		return kernel.Generator{}, c.Mismatch(0, "a constant number of rows, at least 1")
	}
	height, values := int(count), len(c.Args)-1
	width := (values-1)/height + 1
	columns, params := make([]types.Type, width), c.Types()
	for column := range columns {
		var err error
		if columns[column], err = commonType(c, 1+column, width); err != nil {
			return kernel.Generator{}, err
		}
		for k := 1 + column; k < len(params); k += width {
			params[k] = columns[column]
		}
	}
	return generator(params, numberedColumns(columns), func() expander {
		all, t := vector.NewBatch(columns), new(taker)
		return expander{
			extent: func(args []*vector.Vector, i int) (int, int) {
				for column := 0; i == 0 && column < width; column++ {
					stackUp(all.Columns[column], args, 1+column, width)
				}
				return 0, height
			},
			fill: func(args []*vector.Vector, sources, levels []int32, out []*vector.Vector) {
				for column, source := range all.Columns {
					for i, level := range levels {
						row := int(level)*args[0].Len + int(sources[i])
						if row >= source.Len {
							row = noRow
						}
						t.rows = append(t.rows, int32(row))
					}
					t.take(out[column], source)
				}
			},
		}
	}), nil
}

func bindReplicate(c function.Call) (kernel.Generator, error) {
	if !c.Args[0].Type.IsInteger() {
		return kernel.Generator{}, c.Mismatch(0, "an integer")
	}
	params := slices.Concat([]types.Type{types.BigInt}, c.Types()[1:])
	return generator(params, numberedColumns(params), func() expander {
		return expander{
			extent: func(args []*vector.Vector, i int) (int, int) {
				if args[0].IsNull(i) {
					return 0, 0
				}
				return 0, int(args[0].Ints[i])
			},
			fill: func(args []*vector.Vector, sources, _ []int32, columns []*vector.Vector) {
				for c, arg := range args {
					columns[c].Take(arg, sources)
				}
			},
		}
	}), nil
}

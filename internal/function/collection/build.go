package collection

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func builders() []function.Declaration {
	return []function.Declaration{
		{
			Names: []string{"array"}, Usage: "array(value, ...)", MaxArgs: function.Variadic,
			Help:    "Returns an array of the values, in their common type.",
			Example: "array(3, 1, null)", Result: "[3,1,null]", Scalar: bindArray,
		},
		{
			Names: []string{"map"}, Usage: "map(key, value, ...)", MaxArgs: function.Variadic,
			Help:    "Returns a map of the pairs. A key that is given twice has its last value.",
			Example: "map('tea', 3, 'cake', 5)", Result: `{"tea":3,"cake":5}`, Scalar: bindMap,
		},
		{
			Names: []string{"struct"}, Usage: "struct(value, ...)", MaxArgs: function.Variadic,
			Help:    "Returns a struct of the values, with fields named col1, col2 and so on.",
			Example: "struct('tea', 3)", Result: `{"col1":"tea","col2":3}`, Scalar: bindStruct,
		},
		{
			Names: []string{"named_struct"}, Usage: "named_struct(name, value, ...)", MaxArgs: function.Variadic,
			Help:    "Returns a struct whose fields have the given constant names.",
			Example: "named_struct('item', 'tea', 'price', 3)", Result: `{"item":"tea","price":3}`, Scalar: bindNamedStruct,
		},
	}
}

// partType is commonType for the parts of a list, which are strings if nothing says otherwise.
func partType(c function.Call, first, step int) (types.Type, error) {
	t, err := commonType(c, first, step)
	if t.Kind == types.KindVoid {
		t = types.String
	}
	return t, err
}

func bindArray(c function.Call) (kernel.Scalar, error) {
	elem, err := partType(c, 0, 1)
	return kernel.Scalar{
		Params: slices.Repeat([]types.Type{elem}, len(c.Args)), Result: types.Array(elem), SeesNulls: true,
		New: func() kernel.Func {
			all, t := vector.New(elem), new(taker)
			return func(args []*vector.Vector, out *vector.Vector) error {
				stackUp(all, args, 0, 1)
				for i := range out.Len {
					out.SetRange(i, i*len(args), (i+1)*len(args))
					for k := range args {
						t.rows = append(t.rows, int32(k*out.Len+i))
					}
				}
				t.take(out.Children[0], all)
				return nil
			}
		},
	}, err
}

func bindMap(c function.Call) (kernel.Scalar, error) {
	if len(c.Args)%2 != 0 {
		return kernel.Scalar{}, c.Errorf("each key needs a value")
	}
	key, keyErr := partType(c, 0, 2)
	value, valueErr := partType(c, 1, 2)
	if key.IsNested() {
		keyErr = c.Mismatch(0, "of a primitive type")
	}
	return kernel.Scalar{
		Params: slices.Repeat([]types.Type{key, value}, len(c.Args)/2), Result: types.Map(key, value), SeesNulls: true,
		New: func() kernel.Func {
			return (&mapBuilder{allKeys: vector.New(key), allValues: vector.New(value)}).build
		},
	}, cmp.Or(keyErr, valueErr)
}

type mapBuilder struct {
	allKeys, allValues *vector.Vector
	keys, values       taker
	pairs              []int // for each distinct key, the last pair that has it
}

func (b *mapBuilder) build(args []*vector.Vector, out *vector.Vector) error {
	stackUp(b.allKeys, args, 0, 2)
	stackUp(b.allValues, args, 1, 2)
	keysVary := false
	for k := 0; k < len(args); k += 2 {
		keysVary = keysVary || !args[k].Const
	}
	for i := range out.Len {
		if i == 0 || keysVary {
			b.choosePairs(args, i)
		}
		out.SetRange(i, len(b.keys.rows), len(b.keys.rows)+len(b.pairs))
		for _, pair := range b.pairs {
			b.keys.rows = append(b.keys.rows, int32(pair*out.Len+i))
		}
	}
	b.values.rows = append(b.values.rows, b.keys.rows...)
	b.keys.take(out.Children[0], b.allKeys)
	b.values.take(out.Children[1], b.allValues)
	return nil
}

func (b *mapBuilder) choosePairs(args []*vector.Vector, i int) {
	b.pairs = b.pairs[:0]
	for pair := range len(args) / 2 {
		sameKey := func(other int) bool { return vector.Compare(args[2*other], i, args[2*pair], i) == 0 }
		if at := slices.IndexFunc(b.pairs, sameKey); at >= 0 {
			b.pairs[at] = pair
		} else {
			b.pairs = append(b.pairs, pair)
		}
	}
}

func bindStruct(c function.Call) (kernel.Scalar, error) {
	fields := make([]types.Field, len(c.Args))
	for i, arg := range c.Args {
		fields[i] = types.Field{Name: "col" + strconv.Itoa(i+1), Type: arg.Type}
	}
	return structOf(c, fields, 1), nil
}

func bindNamedStruct(c function.Call) (kernel.Scalar, error) {
	if len(c.Args)%2 != 0 {
		return kernel.Scalar{}, c.Errorf("each name needs a value")
	}
	var fields []types.Field
	for i := 0; i < len(c.Args); i += 2 {
		name, ok := c.ConstantText(i)
		if !ok {
			return kernel.Scalar{}, c.Mismatch(i, "a constant string")
		}
		fields = append(fields, types.Field{Name: strings.ToLower(name), Type: c.Args[i+1].Type})
	}
	return structOf(c, fields, 2), nil
}

// structOf returns the function whose result has every step-th argument as a field.
func structOf(c function.Call, fields []types.Field, step int) kernel.Scalar {
	return kernel.Scalar{Params: c.Types(), Result: types.Struct(fields...), SeesNulls: true, New: func() kernel.Func {
		children := make([]*vector.Vector, len(fields))
		return func(args []*vector.Vector, out *vector.Vector) error {
			for f := range children {
				children[f] = args[(f+1)*step-1]
			}
			out.BorrowChildren(children...)
			return nil
		}
	}}
}

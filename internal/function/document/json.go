package document

import (
	"slices"

	"hivelite/internal/diag"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func jsonFunctions() []function.Declaration {
	return []function.Declaration{
		{
			Names: []string{"get_json_object"}, Usage: "get_json_object(json, path)", MinArgs: 2, MaxArgs: 2,
			Help: "Returns the part of a JSON document at a path: $ for the whole, then .key, [position] or [*]. A key " +
				"applied to an array gathers that member of its objects. A missing part or a malformed document gives NULL.",
			Example: `get_json_object('{"cart":[{"item":"tea"},{"item":"cake"}]}', '$.cart[1].item')`, Result: "cake",
			Scalar: function.Fixed(types.String, newPathKernel, types.String),
		},
		{
			Names: []string{"json_tuple"}, Usage: "json_tuple(json, key, ...)", MinArgs: 2, MaxArgs: function.Variadic,
			Help:    "Is a table function that makes one row of a JSON object's members, as c0, c1 and so on.",
			Example: `json_tuple('{"item":"tea","price":3}', 'price', 'item')`, Result: "3\ttea", Table: tuple(newJSONTuple),
		},
	}
}

func errTooDeep(format string) error {
	return diag.Errorf(diag.Execution, "%s document nests more than %d deep", format, maxDepth)
}

func newJSONTuple() tupleFunc {
	var root *target
	var wanted []*target
	var writer jsonWriter
	return func(args, columns []*vector.Vector, i int) error {
		if !slices.EqualFunc(wanted, args[1:], func(t *target, key *vector.Vector) bool { return t.key == string(key.Bytes(i)) }) {
			root, wanted = new(target), wanted[:0]
			for _, key := range args[1:] {
				wanted = append(wanted, root.want(key.Text(i)))
			}
		}
		document := args[0].Spans[i].In(args[0].Data)
		err := root.search(document)
		for k, column := range columns {
			writer.set(column, i, wanted[k].value(document))
		}
		return err
	}
}

func newPathKernel() kernel.Func {
	compile := func(source string) (*pathSet, error) { return newPathSet(source), nil }
	results := make([]*vector.Vector, 1)
	return function.EachRowWith(1, compile, func(paths *pathSet, args []*vector.Vector, out *vector.Vector, i int) error {
		results[0] = out
		return paths.extract(args[0], results, i, args[1].Const)
	})
}

// Paths returns the function of a JSON document whose result is a struct of what get_json_object
// gives for each path. It reads the document once.
func Paths(sources []string) kernel.Scalar {
	fields := make([]types.Field, len(sources))
	for k, source := range sources {
		fields[k] = types.Field{Name: source, Type: types.String}
	}
	return kernel.Scalar{Params: []types.Type{types.String}, Result: types.Struct(fields...), New: func() kernel.Func {
		paths := newPathSet(sources...)
		return function.EachRow(func(args []*vector.Vector, out *vector.Vector, i int) error {
			return paths.extract(args[0], out.Children, i, true)
		})
	}}
}

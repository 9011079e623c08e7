package text

import (
	"bytes"
	"strings"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func searchFunctions() []function.Declaration {
	byteCount := measuring(func(text []byte) int { return len(text) })
	return []function.Declaration{
		{
			Names: []string{"length"}, Usage: "length(text)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns the number of characters in a string, or of bytes in a binary value.",
			Example: "length('café')", Result: "4",
			Scalar: func(c function.Call) (kernel.Scalar, error) {
				if c.Args[0].Type.Kind == types.KindBinary {
					return function.Fixed(types.Int, byteCount, types.Binary)(c)
				}
				return function.Fixed(types.Int, measuring(countChars), types.String)(c)
			},
		},
		{
			Names: []string{"character_length", "char_length"}, Usage: "character_length(text)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns the number of characters in a string, or in a binary value read as UTF-8.",
			Example: "character_length(binary('café'))", Result: "4",
			Scalar: function.Fixed(types.Int, measuring(countChars), types.String),
		},
		{
			Names: []string{"octet_length"}, Usage: "octet_length(text)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns the number of bytes in a string or a binary value.",
			Example: "octet_length('café')", Result: "5", Scalar: function.Fixed(types.Int, byteCount, types.String),
		},
		{
			Names: []string{"instr"}, Usage: "instr(text, part)", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns where a part first occurs in a text, or 0.",
			Example: "instr('warehouse', 'house')", Result: "5",
			Scalar: byRow(types.Int, func(args []*vector.Vector, out *vector.Vector, i int) error {
				out.Ints[i] = position(args[0].Bytes(i), args[1].Bytes(i), 0)
				return nil
			}, types.String),
		},
		{
			Names: []string{"locate"}, Usage: "locate(part, text[, start])", MinArgs: 2, MaxArgs: 3,
			Help:    "Returns where a part first occurs in a text, at or after a position, or 0.",
			Example: "locate('e', 'warehouse', 5)", Result: "9", Scalar: bindLocate,
		},
		{
			Names: []string{"find_in_set"}, Usage: "find_in_set(text, list)", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns which item of a comma-separated list a text is, or 0.",
			Example: "find_in_set('blue', 'red,green,blue')", Result: "3", Scalar: byRow(types.Int, findInSet, types.String),
		},
		{
			Names: []string{"field"}, Usage: "field(value, candidate, ...)", MinArgs: 2, MaxArgs: function.Variadic,
			Help:    "Returns which of the candidates a value is, or 0. A candidate of another type never is.",
			Example: "field('blue', 'red', 'green', 'blue')", Result: "3", Scalar: bindField,
		},
		{
			Names: []string{"in_file"}, Usage: "in_file(text, path)", MinArgs: 2, MaxArgs: 2,
			Help:    "Tells whether a text is one of the lines of a local file.",
			Example: "in_file('anything', '/dev/null')", Result: "false", Scalar: bindInFile,
		},
	}
}

// position searches after the first skip characters.
func position(text, part []byte, skip int) int64 {
	if skip < 0 || len(text)-skip < len(part) {
		return 0
	}
	if len(part) == 0 {
		return 1
	}
	from := skipChars(text, skip)
	at := bytes.Index(text[from:], part)
	if at < 0 {
		return 0
	}
	return int64(countChars(text[:from+at])) + 1
}

func bindLocate(c function.Call) (kernel.Scalar, error) {
	bound, err := byRow(types.Int, func(args []*vector.Vector, out *vector.Vector, i int) error {
		switch {
		case args[0].IsNull(i) || args[1].IsNull(i):
			out.SetNull(i)
		case len(args) == 2:
			out.Ints[i] = position(args[1].Bytes(i), args[0].Bytes(i), 0)
		case args[2].IsNull(i):
			out.Ints[i] = 0
		default:
			out.Ints[i] = position(args[1].Bytes(i), args[0].Bytes(i), int(args[2].Ints[i])-1)
		}
		return nil
	}, types.String, types.String, types.Int)(c)
	bound.SeesNulls = true
	return bound, err
}

func findInSet(args []*vector.Vector, out *vector.Vector, i int) error {
	var n int64
	out.Ints[i] = 0
	for item := range bytes.SplitSeq(args[1].Bytes(i), []byte{','}) {
		if n++; bytes.Equal(item, args[0].Bytes(i)) {
			out.Ints[i] = n
			break
		}
	}
	return nil
}

func bindField(c function.Call) (kernel.Scalar, error) {
	params := c.Types()
	var candidates []int
	for i, t := range params {
		if t.IsNested() {
			return kernel.Scalar{}, c.Mismatch(i, "of a primitive type")
		}
		if i > 0 && t.Kind == params[0].Kind {
			params[0], _ = types.Common(params[0], t)
			candidates = append(candidates, i)
		}
	}
	for _, i := range candidates {
		params[i] = params[0]
	}
	return kernel.Scalar{Params: params, Result: types.Int, SeesNulls: true,
		New: function.Stateless(function.EachRow(func(args []*vector.Vector, out *vector.Vector, i int) error {
			out.Ints[i] = 0
			for _, k := range candidates {
				if !args[0].IsNull(i) && vector.Compare(args[0], i, args[k], i) == 0 {
					out.Ints[i] = int64(k)
					break
				}
			}
			return nil
		}))}, nil
}

func bindInFile(c function.Call) (kernel.Scalar, error) {
	path, ok := c.ConstantText(1)
	if !ok {
		return kernel.Scalar{}, c.Mismatch(1, "a constant string")
	}
	content, err := c.Env.ReadLocal(path)
	if err != nil {
		return kernel.Scalar{}, c.Errorf("%v", err)
	}
	lines := map[string]bool{}
	for line := range strings.Lines(string(content)) {
		lines[strings.TrimRight(line, "\r\n")] = true
	}
	return byRow(types.Boolean, func(args []*vector.Vector, out *vector.Vector, i int) error {
		out.Bools[i] = lines[string(args[0].Bytes(i))]
		return nil
	}, types.String)(c)
}

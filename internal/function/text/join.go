package text

import (
	"slices"

	"hivelite/internal/diag"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func joinFunctions() []function.Declaration {
	return []function.Declaration{
		{
			Names: []string{"concat", "||"}, Usage: "concat(value, ...)", MaxArgs: function.Variadic,
			Help:    "Joins values into one string, which is NULL if any of them is. Also written a || b.",
			Example: "concat('page ', 2)", Result: "page 2", Scalar: bindConcat,
		},
		{
			Names: []string{"concat_ws"}, Usage: "concat_ws(separator, text_or_array, ...)", MinArgs: 2, MaxArgs: function.Variadic,
			Help: "Joins strings and the elements of arrays, with a separator between them. An argument that is NULL " +
				"is left out, but an element that is NULL is spelled null.",
			Example: "concat_ws('/', 'usr', null, array('local', 'bin'))", Result: "usr/local/bin", Scalar: bindConcatWS,
		},
		{
			Names: []string{"array_join"}, Usage: "array_join(array, separator[, for_null])", MinArgs: 2, MaxArgs: 3,
			Help:    "Joins an array's elements. Those that are NULL are left out, unless a text is given for them.",
			Example: "array_join(array(1, null, 3), '-', '?')", Result: "1-?-3",
			Scalar: byRow(types.String, joinArray, types.Array(types.String), types.String),
		},
		{
			Names: []string{"elt"}, Usage: "elt(n, text, ...)", MinArgs: 2, MaxArgs: function.Variadic,
			Help:    "Returns the nth of the texts, or NULL if there is none.",
			Example: "elt(2, 'low', 'medium', 'high')", Result: "medium", Scalar: bindElt,
		},
		{
			Names: []string{"repeat"}, Usage: "repeat(text, n)", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns a text n times over.",
			Example: "repeat('ab', 3)", Result: "ababab",
			Scalar: byRow(types.String, func(args []*vector.Vector, out *vector.Vector, i int) error {
				return setRepeated(out, i, args[0].Bytes(i), int(args[1].Ints[i]))
			}, types.String, types.Int),
		},
		{
			Names: []string{"space"}, Usage: "space(n)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns n spaces.",
			Example: "concat('[', space(3), ']')", Result: "[   ]",
			Scalar: byRow(types.String, func(args []*vector.Vector, out *vector.Vector, i int) error {
				return setRepeated(out, i, []byte{' '}, int(args[0].Ints[i]))
			}, types.Int),
		},
		{
			Names: []string{"lpad"}, Usage: "lpad(text, length, filler)", MinArgs: 3, MaxArgs: 3,
			Help:    "Fills a text up to a length at its start, or cuts it to that length. An empty filler gives NULL.",
			Example: "lpad('42', 5, '0')", Result: "00042", Scalar: pad(true),
		},
		{
			Names: []string{"rpad"}, Usage: "rpad(text, length, filler)", MinArgs: 3, MaxArgs: 3,
			Help:    "Fills a text up to a length at its end, or cuts it to that length. An empty filler gives NULL.",
			Example: "rpad('42', 5, '.-')", Result: "42.-.", Scalar: pad(false),
		},
	}
}

// concatType is binary if all arguments are, and char or varchar if they all have a length that allows it.
func concatType(args []function.Arg) types.Type {
	all := func(kinds ...types.Kind) bool {
		return len(args) > 0 && !slices.ContainsFunc(args, func(a function.Arg) bool { return !slices.Contains(kinds, a.Type.Kind) })
	}
	length := 0
	for _, arg := range args {
		length += arg.Type.Length
	}
	switch {
	case all(types.KindBinary):
		return types.Binary
	case all(types.KindChar) && length <= types.MaxCharLength:
		return types.Char(length)
	case all(types.KindChar, types.KindVarchar) && !all(types.KindChar) && length <= types.MaxVarcharLength:
		return types.Varchar(length)
	default:
		return types.String
	}
}

func bindConcat(c function.Call) (kernel.Scalar, error) {
	writers := make([]textform.Appender, len(c.Args))
	for i, arg := range c.Args {
		if arg.Type.IsNested() {
			return kernel.Scalar{}, c.Mismatch(i, "of a primitive type")
		}
		if arg.Type.Layout() != types.LayoutBytes {
			writers[i] = textform.NewCastAppender(arg.Type)
		}
	}
	return kernel.Scalar{Params: c.Types(), Result: concatType(c.Args),
		New: function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
			for i := range out.Len {
				if out.IsNull(i) {
					continue
				}
				data := out.Data
				for k, arg := range args {
					if write := writers[k]; write != nil {
						data = write(data, arg, i)
					} else {
						data = append(data, arg.Bytes(i)...)
					}
				}
				out.SetAppended(i, data)
			}
			textform.FitLengths(out)
			return nil
		})}, nil
}

func bindConcatWS(c function.Call) (kernel.Scalar, error) {
	wanted := slices.Repeat([]types.Type{types.String}, len(c.Args))
	for i, arg := range c.Args {
		if i > 0 && arg.Type.Kind == types.KindArray && !arg.Type.Elem().IsNested() {
			wanted[i] = types.Array(types.String)
		}
	}
	bound, err := byRow(types.String, joinWithSeparator, wanted...)(c)
	bound.SeesNulls = true
	return bound, err
}

func joinWithSeparator(args []*vector.Vector, out *vector.Vector, i int) error {
	if args[0].IsNull(i) {
		out.SetNull(i)
		return nil
	}
	data := out.Data
	var before []byte
	for _, arg := range args[1:] {
		if arg.IsNull(i) {
			continue
		}
		data, before = append(data, before...), args[0].Bytes(i)
		if arg.Layout() == types.LayoutList {
			data = appendElements(data, arg, i, before, []byte("null"))
		} else {
			data = append(data, arg.Bytes(i)...)
		}
	}
	out.SetAppended(i, data)
	return nil
}

func joinArray(args []*vector.Vector, out *vector.Vector, i int) error {
	var forNull []byte
	if len(args) == 3 {
		forNull = append([]byte{}, args[2].Bytes(i)...)
	}
	out.SetAppended(i, appendElements(out.Data, args[0], i, args[1].Bytes(i), forNull))
	return nil
}

// appendElements joins the array in row i. It leaves out the elements that are NULL if forNull is nil.
func appendElements(dst []byte, list *vector.Vector, i int, separator, forNull []byte) []byte {
	var before []byte
	from, to := list.Range(i)
	for row := from; row < to; row++ {
		element := list.Children[0].Bytes(row)
		if list.Children[0].IsNull(row) {
			if element = forNull; element == nil {
				continue
			}
		}
		dst, before = append(append(dst, before...), element...), separator
	}
	return dst
}

func bindElt(c function.Call) (kernel.Scalar, error) {
	bound, err := byRow(types.String, func(args []*vector.Vector, out *vector.Vector, i int) error {
		if n := args[0].Ints[i]; args[0].IsNull(i) || n < 1 || n >= int64(len(args)) || args[n].IsNull(i) {
			out.SetNull(i)
		} else {
			out.SetBytes(i, args[n].Bytes(i))
		}
		return nil
	}, types.Int, types.String)(c)
	bound.SeesNulls = true
	return bound, err
}

// maxMadeBytes bounds what a number in the data can make a function allocate for one batch.
// Higher, a stray large number would take the machine's memory; lower, real uses would fail.
const maxMadeBytes = 1 << 28

func checkRoom(out *vector.Vector, bytes int) error {
	if len(out.Data)+bytes > maxMadeBytes {
		return diag.Errorf(diag.Execution, "repeated or padded strings exceed %d MB in one batch of rows", maxMadeBytes>>20)
	}
	return nil
}

func setRepeated(out *vector.Vector, i int, text []byte, n int) error {
	if err := checkRoom(out, len(text)*n); err != nil {
		return err
	}
	out.SetAppended(i, appendCycled(out.Data, text, len(text)*n))
	return nil
}

// appendCycled appends the first length bytes of text, text, text and so on.
func appendCycled(dst, text []byte, length int) []byte {
	if length <= 0 {
		return dst
	}
	start := len(dst)
	dst = append(dst, text[:min(length, len(text))]...)
	for done := len(dst) - start; done < length; done = len(dst) - start {
		dst = append(dst, dst[start:start+min(done, length-done)]...)
	}
	return dst
}

func pad(atStart bool) function.ScalarBinder {
	return byRow(types.String, func(args []*vector.Vector, out *vector.Vector, i int) error {
		text, length, filler := args[0].Bytes(i), int(args[1].Ints[i]), args[2].Bytes(i)
		fillerChars, missing := countChars(filler), length-countChars(text)
		if fillerChars == 0 || length < 0 {
			out.SetNull(i)
			return nil
		}
		if missing <= 0 {
			out.SetBytes(i, text[:skipChars(text, length)])
			return nil
		}
		if fillerChars != len(filler) {
			missing = missing/fillerChars*len(filler) + skipChars(filler, missing%fillerChars)
		}
		if err := checkRoom(out, missing); err != nil {
			return err
		}
		if atStart {
			out.SetAppended(i, append(appendCycled(out.Data, filler, missing), text...))
		} else {
			out.SetAppended(i, appendCycled(append(out.Data, text...), filler, missing))
		}
		return nil
	}, types.String, types.Int, types.String)
}

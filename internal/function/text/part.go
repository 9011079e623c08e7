package text

import (
	"bytes"
	"math"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func partFunctions() []function.Declaration {
	trimmer := func(name, where, result string, start, end bool) function.Declaration {
		return function.Declaration{
			Names: []string{name}, Usage: name + "(text[, characters])", MinArgs: 1, MaxArgs: 2,
			Help:    "Drops spaces, or any of the given characters, from " + where + " of a text.",
			Example: name + "('--a-b--', '-')", Result: result,
			Scalar: function.Fixed(types.String, cutting(trim(start, end)), types.String),
		}
	}
	return []function.Declaration{
		{
			Names: []string{"substr", "substring"}, Usage: "substr(text, start[, length])", MinArgs: 2, MaxArgs: 3,
			Help: "Returns the characters of a string, or the bytes of a binary value, from a position. " +
				"A negative position counts from the end.",
			Example: "substr('warehouse', -5, 3)", Result: "hou", Scalar: bindSubstr,
		},
		{
			Names: []string{"substring_index"}, Usage: "substring_index(text, separator, n)", MinArgs: 3, MaxArgs: 3,
			Help:    "Returns what comes before the nth separator or, for a negative n, after the nth from the end.",
			Example: "substring_index('www.example.org', '.', -2)", Result: "example.org",
			Scalar: bindSubstringIndex,
		},
		trimmer("trim", "both ends", "a-b", true, true),
		trimmer("ltrim", "the start", "a-b--", true, false),
		trimmer("rtrim", "the end", "--a-b", false, true),
	}
}

func bindSubstr(c function.Call) (kernel.Scalar, error) {
	t, ofBytes := types.String, c.Args[0].Type.Kind == types.KindBinary
	if ofBytes {
		t = types.Binary
	}
	return function.Fixed(t, cutting(func(text []byte, args []*vector.Vector, i int) (from, to int) {
		start, length := int(args[1].Ints[i]), math.MaxInt32
		if len(args) == 3 {
			length = int(args[2].Ints[i])
		}
		switch {
		case start > 0:
			start--
		case start < 0 && ofBytes:
			start += len(text)
		case start < 0:
			start += countChars(text)
		}
		if start < 0 || length <= 0 {
			return 0, 0
		}
		if to = min(start+length, len(text)); ofBytes || isASCII(text[:to]) {
			return min(start, to), to
		}
		from = skipChars(text, start)
		return from, from + skipChars(text[from:], length)
	}), t, types.Int)(c)
}

// bindSubstringIndex looks at the arguments in order: after an empty one, a NULL does not matter.
func bindSubstringIndex(c function.Call) (kernel.Scalar, error) {
	cut := cutting(substringIndex)()
	bound, err := function.Fixed(types.String, function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		for i := range out.Len {
			if args[0].IsNull(i) || args[0].Spans[i].Len > 0 && (args[1].IsNull(i) || args[1].Spans[i].Len > 0 && args[2].IsNull(i)) {
				out.SetNull(i)
			}
		}
		return cut(args, out)
	}), types.String, types.String, types.Int)(c)
	bound.SeesNulls = true
	return bound, err
}

// substringIndex lets separators overlap, and after one that it finds from the end it skips just
// one character, both as Hive does.
func substringIndex(text []byte, args []*vector.Vector, i int) (from, to int) {
	separator, n := args[1].Bytes(i), args[2].Ints[i]
	if len(separator) == 0 || n == 0 {
		return 0, 0
	}
	if n > 0 {
		for to = -1; n > 0; n-- {
			at := bytes.Index(text[to+1:], separator)
			if at < 0 {
				return 0, len(text)
			}
			to += 1 + at
		}
		return 0, to
	}
	for from = len(text); n < 0; n++ {
		if from = bytes.LastIndex(text[:min(len(text), from-1+len(separator))], separator); from < 0 {
			return 0, len(text)
		}
	}
	return from + skipChars(separator, 1), len(text)
}

//go:noinline
func trim(start, end bool) func(text []byte, args []*vector.Vector, i int) (from, to int) {
	return func(text []byte, args []*vector.Vector, i int) (from, to int) {
		to = len(text)
		if len(args) == 2 {
			if start {
				from = to - len(bytes.TrimLeft(text, string(args[1].Bytes(i))))
			}
			if end {
				to = from + len(bytes.TrimRight(text[from:], string(args[1].Bytes(i))))
			}
			return from, to
		}
		for start && from < to && text[from] == ' ' {
			from++
		}
		for end && from < to && text[to-1] == ' ' {
			to--
		}
		return from, to
	}
}

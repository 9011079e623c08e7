// Package pattern declares the functions that match text against LIKE patterns and regular
// expressions. Where a result is a part of the argument, it borrows the argument's bytes.
package pattern

import (
	"cmp"

	"hivelite/internal/diag"
	"hivelite/internal/function"
	"hivelite/internal/javaregex"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Family returns the declarations.
func Family() function.Family {
	return function.Family{Title: "Patterns", Functions: []function.Declaration{
		{
			Names: []string{"like"}, Usage: "text LIKE pattern", MinArgs: 2, MaxArgs: 2,
			Help: "Tells whether all of a text fits a pattern in which % is any characters and _ is one. " +
				"After a backslash, they stand for themselves.",
			Example: "'report.csv' like 're_ort%'", Result: "true",
			Scalar: function.Fixed(types.Boolean, newTestKernel(compileLike), types.String),
		},
		{
			Names: []string{"rlike", "regexp"}, Usage: "text RLIKE regex", MinArgs: 2, MaxArgs: 2,
			Help:    "Tells whether some part of a text matches a Java regular expression. An empty one matches nothing.",
			Example: "'order 1042' rlike '[0-9]{4}$'", Result: "true",
			Scalar: withRegex(function.Fixed(types.Boolean, newTestKernel(compileSearch), types.String)),
		},
		{
			Names: []string{"regexp_extract"}, Usage: "regexp_extract(text, regex[, group])", MinArgs: 2, MaxArgs: 3,
			Help: "Returns a group of the first match, by default group 1; group 0 is the whole match. " +
				"With no match the result is empty, and for a group that took no part in it, NULL.",
			Example: "regexp_extract('width=80 height=24', 'height=([0-9]+)')", Result: "24",
			Scalar: withRegex(function.Fixed(types.String, newExtractKernel, types.String, types.String, types.Int)),
		},
		{
			Names: []string{"regexp_replace"}, Usage: "regexp_replace(text, regex, replacement)", MinArgs: 3, MaxArgs: 3,
			Help:    "Replaces every match. In the replacement, $1 or ${name} stands for a group.",
			Example: "regexp_replace('15.08.2024', '(..).(..).(....)', '$3-$2-$1')", Result: "2024-08-15",
			Scalar: withRegex(function.Fixed(types.String, newReplaceKernel, types.String)),
		},
		{
			Names: []string{"split"}, Usage: "split(text, regex)", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns the parts of a text between the matches of a regular expression, empty ones included.",
			Example: "split('red, green,,blue', ', *')", Result: `["red","green","","blue"]`,
			Scalar: withRegex(function.Fixed(types.Array(types.String), newSplitKernel, types.String)),
		},
		{
			Names: []string{"str_to_map"}, Usage: "str_to_map(text[, between_pairs[, within_pair]])", MinArgs: 1, MaxArgs: 3,
			Help: "Splits a text into pairs, and each pair into a key and a value, at regular expressions that are " +
				"by default ',' and ':'. A key with no value maps to NULL, and a NULL text gives an empty map.",
			Example: "str_to_map('lang=en&page=2', '&', '=')", Result: `{"lang":"en","page":"2"}`,
			Scalar: withRegex(bindStrToMap),
		},
	}}
}

func newMatcher(source string) (*javaregex.Matcher, error) {
	p, err := javaregex.Compile(source, 0)
	if err != nil {
		return nil, err
	}
	return p.NewMatcher(), nil
}

// withRegex makes bind refuse a second argument that is a constant but no regular expression.
func withRegex(bind function.ScalarBinder) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		bound, err := bind(c)
		return bound, cmp.Or(err, function.Precompile(c, 1, newMatcher))
	}
}

func newExtractKernel() kernel.Func {
	extract := function.EachRowWith(1, newMatcher, func(m *javaregex.Matcher, args []*vector.Vector, out *vector.Vector, i int) error {
		if found, err := m.Find(args[0].Bytes(i)); !found {
			return err
		}
		group := 1
		if len(args) == 3 {
			group = int(args[2].Ints[i])
		}
		if group < 0 || group > m.Pattern().Groups() {
			return diag.Errorf(diag.Execution, "regexp_extract: the regular expression '%s' has no group %d", args[1].Bytes(i), group).
				WithHint("group 0 is the whole match")
		}
		if from, to := m.Group(group); from >= 0 {
			out.Spans[i] = args[0].Spans[i].Part(from, to)
		} else {
			out.SetNull(i)
		}
		return nil
	})
	return func(args []*vector.Vector, out *vector.Vector) error {
		out.Borrow(args[0].Data)
		return extract(args, out)
	}
}

// replacer is a regular expression with the replacements that it has been given.
type replacer struct {
	matcher      *javaregex.Matcher
	replacements *function.Compiled[*javaregex.Replacement]
}

func newReplacer(source string) (replacer, error) {
	m, err := newMatcher(source)
	return replacer{m, function.NewCompiled(func(text string) (*javaregex.Replacement, error) {
		return m.Pattern().Replacement(text), nil
	})}, err
}

func newReplaceKernel() kernel.Func {
	return function.EachRowWith(1, newReplacer, func(r replacer, args []*vector.Vector, out *vector.Vector, i int) error {
		replacement, _ := r.replacements.Get(args[2].Bytes(i))
		data, err := r.matcher.AppendReplaced(out.Data, args[0].Bytes(i), replacement)
		out.SetAppended(i, data)
		return err
	})
}

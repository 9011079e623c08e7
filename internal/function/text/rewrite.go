package text

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/cases"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func rewriteFunctions() []function.Declaration {
	return []function.Declaration{
		{
			Names: []string{"upper", "ucase"}, Usage: "upper(text)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns a text in upper case.",
			Example: "upper('Straße')", Result: "STRASSE", Scalar: changeCase('a', cases.Upper),
		},
		{
			Names: []string{"lower", "lcase"}, Usage: "lower(text)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns a text in lower case.",
			Example: "lower('CAFÉ')", Result: "café", Scalar: changeCase('A', cases.Lower),
		},
		{
			Names: []string{"initcap"}, Usage: "initcap(text)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns a text in lower case, but for a capital at its start and after white space.",
			Example: "initcap('new YORK')", Result: "New York",
			Scalar: function.Fixed(types.String, newInitcapKernel, types.String),
		},
		{
			Names: []string{"reverse"}, Usage: "reverse(text)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns a text's characters from last to first.",
			Example: "reverse('café')", Result: "éfac",
			Scalar: function.Fixed(types.String, function.Stateless(appending(appendReversed)), types.String),
		},
		{
			Names: []string{"replace"}, Usage: "replace(text, old, new)", MinArgs: 3, MaxArgs: 3,
			Help:    "Replaces each occurrence of one text with another.",
			Example: "replace('1,234,567', ',', '')", Result: "1234567",
			Scalar: byRow(types.String, func(args []*vector.Vector, out *vector.Vector, i int) error {
				out.SetAppended(i, appendReplaced(out.Data, args[0].Bytes(i), args[1].Bytes(i), args[2].Bytes(i)))
				return nil
			}, types.String),
		},
		{
			Names: []string{"translate"}, Usage: "translate(text, from, to)", MinArgs: 3, MaxArgs: 3,
			Help:    "Replaces each character that is in from with the one at the same place in to, or drops it if to is too short.",
			Example: "translate('1.234,5 €', ',. €', '.')", Result: "1234.5",
			Scalar: function.Fixed(types.String, func() kernel.Func { return function.EachRow(new(translator).translate) }, types.String),
		},
		{
			Names: []string{"quote"}, Usage: "quote(text)", MinArgs: 1, MaxArgs: 1,
			Help:    "Puts a text in single quotes, with a backslash before each one that it has.",
			Example: `quote("it's")`, Result: `'it\'s'`,
			Scalar: function.Fixed(types.String, function.Stateless(appending(func(dst, text []byte) []byte {
				return append(appendReplaced(append(dst, '\''), text, []byte(`'`), []byte(`\'`)), '\'')
			})), types.String),
		},
	}
}

func appendReversed(dst, text []byte) []byte {
	if start := len(dst); isASCII(text) {
		dst = append(dst, text...)
		slices.Reverse(dst[start:])
		return dst
	}
	for len(text) > 0 {
		_, size := utf8.DecodeLastRune(text)
		dst, text = append(dst, text[len(text)-size:]...), text[:len(text)-size]
	}
	return dst
}

// appendReplaced finds an empty old before each character and at the end.
func appendReplaced(dst, text, old, replacement []byte) []byte {
	if len(old) == 0 {
		return append(dst, bytes.ReplaceAll(text, old, replacement)...)
	}
	for {
		at := bytes.Index(text, old)
		if at < 0 {
			return append(dst, text...)
		}
		dst, text = append(append(dst, text[:at]...), replacement...), text[at+len(old):]
	}
}

// dropped is what a character translates to if it is left out.
const dropped = -1

// translator is the state of a translate kernel: the table for the last from and to.
type translator struct {
	from, to []byte
	ascii    [utf8.RuneSelf]rune
	others   map[rune]rune
}

func (t *translator) learn(from, to []byte) {
	t.from, t.to, t.others = append(t.from[:0], from...), append(t.to[:0], to...), map[rune]rune{}
	for r := range t.ascii {
		t.ascii[r] = rune(r)
	}
	targets := bytes.Runes(to)
	// Of two places for one character, the first counts.
	for i, r := range slices.Backward(bytes.Runes(from)) {
		target := rune(dropped)
		if i < len(targets) {
			target = targets[i]
		}
		if r < utf8.RuneSelf {
			t.ascii[r] = target
		} else {
			t.others[r] = target
		}
	}
}

func (t *translator) translate(args []*vector.Vector, out *vector.Vector, i int) error {
	if from, to := args[1].Bytes(i), args[2].Bytes(i); t.others == nil || !bytes.Equal(from, t.from) || !bytes.Equal(to, t.to) {
		t.learn(from, to)
	}
	data := out.Data
	for text := args[0].Bytes(i); len(text) > 0; {
		r, size := utf8.DecodeRune(text)
		if text = text[size:]; r < utf8.RuneSelf {
			r = t.ascii[r]
		} else if target, ok := t.others[r]; ok {
			r = target
		}
		if r != dropped {
			data = utf8.AppendRune(data, r)
		}
	}
	out.SetAppended(i, data)
	return nil
}

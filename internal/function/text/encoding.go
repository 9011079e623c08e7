package text

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"hivelite/internal/charset"
	"hivelite/internal/diag"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func encodingFunctions() []function.Declaration {
	return []function.Declaration{
		{
			Names: []string{"ascii"}, Usage: "ascii(text)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns the first byte of a text as a signed number, or 0 if it is empty.",
			Example: "ascii('A')", Result: "65",
			Scalar: function.Fixed(types.Int, measuring(func(text []byte) int { return int(int8(firstWord(text))) }), types.String),
		},
		{
			Names: []string{"chr"}, Usage: "chr(n)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns the Latin-1 character with the code n % 256. A negative n gives an empty string.",
			Example: "chr(233)", Result: "é", Scalar: bindChr,
		},
		{
			Names: []string{"base64"}, Usage: "base64(binary)", MinArgs: 1, MaxArgs: 1,
			Help:    "Spells bytes in Base64, on one line.",
			Example: "base64(binary('tea'))", Result: "dGVh",
			Scalar: function.Fixed(types.String, function.Stateless(appending(base64.StdEncoding.AppendEncode)), types.Binary),
		},
		{
			Names: []string{"unbase64"}, Usage: "unbase64(text)", MinArgs: 1, MaxArgs: 1,
			Help:    "Reads Base64, in the standard or the URL alphabet, up to the first =. Other characters are skipped.",
			Example: "unbase64('dGVh')", Result: "tea", Scalar: function.Fixed(types.Binary, newUnbase64Kernel, types.String),
		},
		{
			Names: []string{"encode"}, Usage: "encode(text, charset)", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns the bytes of a text in a character set, such as 'ISO-8859-1' or 'UTF-16'. A character that it lacks is an error.",
			Example: "hex(encode('é', 'UTF-16LE'))", Result: "E900",
			Scalar: recode(types.String, types.Binary, func(e encoding.Encoding) transform.Transformer { return e.NewEncoder() }),
		},
		{
			Names: []string{"decode"}, Usage: "decode(binary, charset)", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns the text that bytes spell in a character set. Those that spell nothing become U+FFFD.",
			Example: "decode(unhex('E9'), 'ISO-8859-1')", Result: "é",
			Scalar: recode(types.Binary, types.String, func(e encoding.Encoding) transform.Transformer { return e.NewDecoder() }),
		},
	}
}

func bindChr(c function.Call) (kernel.Scalar, error) {
	param := types.Double
	if c.Args[0].Type.IsInteger() {
		param = types.BigInt
	}
	return byRow(types.String, func(args []*vector.Vector, out *vector.Vector, i int) error {
		var code int64
		if param.IsInteger() {
			code = args[0].Ints[i]
		} else if code = -1; !(args[0].Floats[i] < 0) {
			code = function.Truncate(args[0].Floats[i], 32)
		}
		// Hive narrows the code to a Java short before it takes the remainder.
		if code >= 0 && int16(code) >= 0 {
			out.SetAppended(i, utf8.AppendRune(out.Data, rune(code%256)))
		}
		return nil
	}, param)(c)
}

func newUnbase64Kernel() kernel.Func {
	var digits []byte
	return appending(func(dst, text []byte) []byte {
		text, _, _ = bytes.Cut(text, []byte("="))
		if decoded, err := base64.RawStdEncoding.AppendDecode(dst, text); err == nil {
			return decoded
		}
		digits = digits[:0]
		for _, c := range text {
			switch {
			case c == '-':
				digits = append(digits, '+')
			case c == '_':
				digits = append(digits, '/')
			case c == '+' || c == '/' || c-'0' < 10 || c|0x20-'a' < 26:
				digits = append(digits, c)
			}
		}
		// The only possible fault is a last digit that makes no byte, and all before it is kept.
		dst, _ = base64.RawStdEncoding.AppendDecode(dst, digits)
		return dst
	})
}

type recoder struct {
	transform.Transformer
	isUTF8 bool
}

//go:noinline
func recode(from, to types.Type, direction func(encoding.Encoding) transform.Transformer) function.ScalarBinder {
	find := func(name string) (recoder, error) {
		found := charset.Lookup(name)
		if found == nil {
			return recoder{}, diag.Errorf(diag.Semantic, "the character set '%s' is not supported", name).WithHint("known are %s", charset.Known)
		}
		return recoder{direction(found), found == unicode.UTF8}, nil
	}
	return func(c function.Call) (kernel.Scalar, error) {
		bound, err := function.Fixed(to, func() kernel.Func {
			return function.EachRowWith(1, find, func(r recoder, args []*vector.Vector, out *vector.Vector, i int) error {
				text := args[0].Bytes(i)
				if len(text) == 0 || r.isUTF8 && utf8.Valid(text) { // an empty text gets no byte-order mark
					out.SetBytes(i, text)
					return nil
				}
				data, _, err := transform.Append(r, out.Data, text)
				if err != nil {
					return diag.Errorf(diag.Execution, "%s: '%.100s' does not fit the character set %s", c.Name, args[0].Bytes(i), args[1].Bytes(i))
				}
				out.SetAppended(i, data)
				return nil
			})
		}, from, types.String)(c)
		return bound, cmp.Or(err, function.Precompile(c, 1, find))
	}
}

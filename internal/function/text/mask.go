package text

import (
	"crypto/md5"
	"encoding/hex"
	"strconv"
	"unicode"
	"unicode/utf8"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func maskFunctions() []function.Declaration {
	partial := func(name, which, result string, hides func(place, length, n int) bool) function.Declaration {
		return function.Declaration{
			Names: []string{name}, Usage: name + "(value[, n, upper, lower, digit, other, number])", MinArgs: 1, MaxArgs: 10,
			Help:    "Is mask for " + which + " n characters or digits, by default 4.",
			Example: name + "('AB-12-cd-34', 2)", Result: result,
			Scalar: func(c function.Call) (kernel.Scalar, error) {
				n := max(0, intOption(c, 1, 4))
				return bindMask(c, 2, func(place, length int) bool { return hides(place, length, n) })
			},
		}
	}
	return []function.Declaration{
		{
			Names: []string{"mask"}, Usage: "mask(value[, upper, lower, digit, other, number, day, month, year])", MinArgs: 1, MaxArgs: 9,
			Help: "Hides a value. By default, letters become X or x and digits n; an integer's digits become 1; and a date " +
				"becomes 1900-01-01. The constant options give other stand-ins, or -1 for none. Other types give NULL.",
			Example: "mask('AB-12-cd-34')", Result: "XX-nn-xx-nn",
			Scalar: func(c function.Call) (kernel.Scalar, error) {
				return bindMask(c, 1, func(int, int) bool { return true })
			},
		},
		partial("mask_first_n", "the first", "XX-12-cd-34", func(place, _, n int) bool { return place < n }),
		partial("mask_last_n", "the last", "AB-12-cd-nn", func(place, length, n int) bool { return place >= length-n }),
		partial("mask_show_first_n", "all but the first", "AB-nn-xx-nn", func(place, _, n int) bool { return place >= n }),
		partial("mask_show_last_n", "all but the last", "XX-nn-xx-34", func(place, length, n int) bool { return place < length-n }),
		{
			Names: []string{"mask_hash"}, Usage: "mask_hash(text)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns the MD5 hash of a string, in hexadecimal. Other types give NULL.",
			Example: "mask_hash('abc')", Result: "900150983cd24fb0d6963f7d28e17f72",
			Scalar: func(c function.Call) (kernel.Scalar, error) {
				return masked(c, appending(func(dst, text []byte) []byte {
					sum := md5.Sum(text)
					return hex.AppendEncode(dst, sum[:])
				}), function.AllNull, function.AllNull)
			},
		},
	}
}

// unmasked as an option keeps what is there.
const unmasked = -1

// intOption returns argument i if it is a constant that is or spells an integer.
func intOption(c function.Call, i, usual int) int {
	if i >= len(c.Args) {
		return usual
	}
	if n, ok := c.ConstantInt(i); ok {
		return int(n)
	}
	text, _ := c.ConstantText(i)
	if n, err := strconv.Atoi(text); err == nil {
		return n
	}
	return usual
}

func charOption(c function.Call, i int, usual rune) rune {
	if i < len(c.Args) {
		if text, _ := c.ConstantText(i); text != "" {
			return []rune(text)[0]
		}
	}
	return rune(intOption(c, i, int(usual)))
}

// masked returns the function that applies the kernel for the first argument's type.
func masked(c function.Call, texts, integers, dates kernel.Func) (kernel.Scalar, error) {
	t, f := c.Args[0].Type, kernel.Func(function.AllNull)
	result := t
	switch {
	case t.IsNested():
		return kernel.Scalar{}, c.Mismatch(0, "of a primitive type")
	case t.Kind == types.KindChar:
		f, result = texts, types.Char(types.MaxCharLength)
	case t.Kind == types.KindVarchar:
		f, result = texts, types.Varchar(types.MaxVarcharLength)
	case t.IsText():
		f = texts
	case t.IsInteger():
		f = integers
	case t.Kind == types.KindDate:
		f = dates
	}
	params := c.Types()
	if t.Kind == types.KindChar {
		params[0] = types.Binary // which, unlike a string, keeps the padding
	}
	return kernel.Scalar{Params: params, Result: result, SeesNulls: true,
		New: function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
			out.MergeNulls(args[0])
			return f(args, out)
		})}, nil
}

// masker holds the stand-ins. A month counts from 0 and a year from 1900.
type masker struct {
	hides                      func(place, length int) bool
	upper, lower, digit, other rune
	number, day, month, year   int
}

func bindMask(c function.Call, first int, hides func(place, length int) bool) (kernel.Scalar, error) {
	bounded := func(i, least, most, usual int) int {
		if n := intOption(c, first+i, usual); least <= n && n <= most || n == unmasked && i > 4 {
			return n
		}
		return usual
	}
	m := masker{
		hides: hides,
		upper: charOption(c, first, 'X'), lower: charOption(c, first+1, 'x'),
		digit: charOption(c, first+2, 'n'), other: charOption(c, first+3, unmasked),
		number: bounded(4, 0, 9, 1), day: bounded(5, 1, 31, 1), month: bounded(6, 0, 11, 0), year: intOption(c, first+7, 0),
	}
	bitSize := c.Args[0].Type.Bits()
	integers := function.Unary(vector.Ints, vector.Ints, func(x int64) int64 { return function.Wrap(m.integer(x), bitSize) })
	return masked(c, appending(m.appendText), integers(), function.Unary(vector.Ints, vector.Ints, m.date)())
}

func (m *masker) appendText(dst, text []byte) []byte {
	for place, length := 0, utf8.RuneCount(text); len(text) > 0; place++ {
		r, size := utf8.DecodeRune(text)
		standIn := m.other
		switch {
		case unicode.IsUpper(r):
			standIn = m.upper
		case unicode.IsLower(r):
			standIn = m.lower
		case unicode.IsDigit(r):
			standIn = m.digit
		}
		if standIn != unmasked && m.hides(place, length) {
			r = standIn
		}
		dst, text = utf8.AppendRune(dst, r), text[size:]
	}
	return dst
}

func (m *masker) integer(x int64) int64 {
	length, unit := 0, int64(1)
	for rest := x; rest != 0; rest /= 10 {
		length++
	}
	if x < 0 {
		unit = -1
	}
	var result int64
	for place := length - 1; place >= 0; place-- {
		digit := max(x%10, -(x % 10))
		if m.hides(place, length) {
			digit = int64(m.number)
		}
		result, x, unit = result+digit*unit, x/10, unit*10
	}
	return result
}

func (m *masker) date(days int64) int64 {
	year, month, day := textform.Civil(days)
	if m.year != unmasked {
		year = 1900 + m.year
	}
	if m.month != unmasked {
		month = 1 + m.month
	}
	if m.day != unmasked {
		day = m.day
	}
	return textform.Days(year, month, day)
}

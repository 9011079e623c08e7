package text

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"hivelite/internal/diag"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func printfFunctions() []function.Declaration {
	return []function.Declaration{{
		Names: []string{"printf"}, Usage: "printf(format, value, ...)", MinArgs: 1, MaxArgs: function.Variadic,
		Help:    "Spells values as java.util.Formatter does, in the US locale. A decimal counts as a double.",
		Example: "printf('%-5s|%,9.2f', 'tea', 1234.5)", Result: "tea  | 1,234.50", Scalar: bindPrintf,
	}}
}

// maxFieldSize bounds a width or a precision, which is allocated for each row.
const maxFieldSize = 100_000

// directive is a part of a format: %[argument$][flags][width][.precision]verb, or plain text.
type directive struct {
	text             string // if write is nil
	arg              int
	flags            string
	width, precision int // or -1
	upper            bool
	ifNull           string
	write            textform.Appender
}

func (d *directive) has(flag byte) bool { return strings.IndexByte(d.flags, flag) >= 0 }

func bindPrintf(c function.Call) (kernel.Scalar, error) {
	params := c.Types()
	for i, t := range params {
		switch {
		case t.IsNested():
			return kernel.Scalar{}, c.Mismatch(i, "of a primitive type")
		case i == 0:
			params[i] = types.String
		case t.Kind == types.KindDecimal:
			params[i] = types.Double
		}
	}
	compile := func(format string) ([]directive, error) {
		directives, err := compileFormat(format, params, c.Env)
		if err != nil {
			return nil, diag.Errorf(diag.Semantic, "invalid printf format '%s': %w", format, err)
		}
		return directives, nil
	}
	return kernel.Scalar{Params: params, Result: types.String, SeesNulls: true, New: func() kernel.Func {
		spell := function.EachRowWith(0, compile, func(directives []directive, args []*vector.Vector, out *vector.Vector, i int) error {
			data := out.Data
			for k := range directives {
				data = directives[k].appendTo(data, args, i)
			}
			out.SetAppended(i, data)
			return nil
		})
		return func(args []*vector.Vector, out *vector.Vector) error {
			out.MergeNulls(args[0])
			return spell(args, out)
		}
	}}, function.Precompile(c, 0, compile)
}

// cutNumber returns the digits that text starts with, as a number or -1, and what follows them.
func cutNumber(text string) (int, string) {
	rest := strings.TrimLeft(text, "0123456789")
	n, err := strconv.Atoi(text[:len(text)-len(rest)])
	if errors.Is(err, strconv.ErrSyntax) {
		return -1, rest
	}
	return n, rest
}

func compileFormat(format string, params []types.Type, env *function.Env) ([]directive, error) {
	var directives []directive
	next, previous := 1, 0
	for {
		text, rest, found := strings.Cut(format, "%")
		if directives = append(directives, directive{text: text}); !found {
			return directives, nil
		}
		d := directive{precision: -1, ifNull: "null"}
		if n, after := cutNumber(rest); n > 0 && strings.HasPrefix(after, "$") {
			d.arg, rest = n, after[1:]
		}
		d.flags = rest[:len(rest)-len(strings.TrimLeft(rest, "-#+ 0,(<"))]
		d.width, rest = cutNumber(rest[len(d.flags):])
		if strings.HasPrefix(rest, ".") {
			d.precision, rest = cutNumber(rest[1:])
		}
		length := 1
		if strings.HasPrefix(rest, "t") || strings.HasPrefix(rest, "T") {
			length = 2
		}
		if len(rest) < length {
			return nil, errors.New("it ends within a % directive")
		}
		verb := rest[:length]
		switch format = rest[length:]; {
		case max(d.width, d.precision) > maxFieldSize:
			return nil, fmt.Errorf("a width or precision exceeds %d", maxFieldSize)
		case verb == "%" || verb == "n":
			d.text = strings.ReplaceAll(verb, "n", "\n")
			directives = append(directives, d)
			continue
		case d.has('<'):
			d.arg = previous
		case d.arg == 0:
			d.arg, next = next, next+1
		}
		if previous = d.arg; d.arg < 1 || d.arg >= len(params) {
			return nil, fmt.Errorf("%%%s has no value", verb)
		}
		if err := d.choose(verb, params[d.arg], env); err != nil {
			return nil, err
		}
		directives = append(directives, d)
	}
}

// choose sets how the directive writes a value of type t.
func (d *directive) choose(verb string, t types.Type, env *function.Env) error {
	d.upper = strings.ContainsRune("BHSCXEGAT", rune(verb[0]))
	letter := verb[0]
	if d.upper {
		letter |= 0x20
	}
	switch {
	case letter == 'b' && t.Kind == types.KindBoolean, letter == 's':
		d.write = d.shortened(plainWriter(t))
	case letter == 'b':
		d.write = d.shortened(func(dst []byte, _ *vector.Vector, _ int) []byte { return append(dst, "true"...) })
	case t.Kind == types.KindVoid && strings.ContainsRune("hcdoxefgat", rune(letter)):
		d.write = plainWriter(t)
	case letter == 'h':
		d.write = d.shortened(hashWriter(t))
	case letter == 'c' && t.IsInteger() && t.Kind != types.KindBigInt:
		d.write = writeChar
	case strings.ContainsRune("dox", rune(letter)) && t.IsInteger() && d.precision < 0:
		d.write = d.integerWriter(letter, t.Bits())
	case strings.ContainsRune("efga", rune(letter)) && t.IsFloating():
		d.write = d.floatWriter(letter)
	case letter == 't':
		d.write = timeWriter(verb[1], t, env)
	}
	if letter == 'b' {
		d.ifNull = "false"
	}
	if d.write == nil {
		return fmt.Errorf("%%%s cannot spell a value of type %s", verb, t)
	}
	return nil
}

// shortened makes write keep no more characters than the precision.
func (d *directive) shortened(write textform.Appender) textform.Appender {
	precision := d.precision
	if precision < 0 || write == nil {
		return write
	}
	return func(dst []byte, v *vector.Vector, i int) []byte {
		start := len(dst)
		dst = write(dst, v, i)
		return dst[:start+skipChars(dst[start:], precision)]
	}
}

func (d *directive) appendTo(dst []byte, args []*vector.Vector, i int) []byte {
	start := len(dst)
	switch {
	case d.write == nil:
		dst = append(dst, d.text...)
	case !args[d.arg].IsNull(i):
		dst = d.write(dst, args[d.arg], i)
	case d.precision >= 0:
		dst = append(dst, d.ifNull[:min(d.precision, len(d.ifNull))]...)
	default:
		dst = append(dst, d.ifNull...)
	}
	if d.upper {
		dst = append(dst[:start], bytes.ToUpper(dst[start:])...)
	}
	if d.width <= 0 {
		return dst
	}
	at := start
	if d.has('-') {
		at = len(dst)
	}
	return insertFill(dst, at, ' ', d.width-countChars(dst[start:]))
}

// insertFill puts n copies of c, if n is positive, before dst[at].
func insertFill(dst []byte, at int, c byte, n int) []byte {
	if n <= 0 {
		return dst
	}
	dst = append(dst, make([]byte, n)...)
	copy(dst[at+n:], dst[at:])
	for k := range n {
		dst[at+k] = c
	}
	return dst
}

// precisionOr returns the precision, or usual if there is none.
func (d *directive) precisionOr(usual int) int { return cmp.Or(d.precision+1, usual+1) - 1 }

package numeric

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"hivelite/internal/decimal"
	"hivelite/internal/diag"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// numberFormat is a pattern of Java's DecimalFormat, such as "$#,##0.00;(#)".
type numberFormat struct {
	positive, negative   affixes
	minWhole, group      int
	minPlaces, maxPlaces int
	alwaysPoint          bool
	shift                int // 2 for a percentage, 3 for one per mille
}

type affixes struct{ prefix, suffix string }

// maxFormatPlaces is the most places that Java writes.
const maxFormatPlaces = 340

func bindFormat(c function.Call) (kernel.Scalar, error) {
	t, err := c.Number(0)
	if err != nil {
		return kernel.Scalar{}, err
	}
	format := numberFormat{negative: affixes{prefix: "-"}, minWhole: 1, group: 3}
	params := []types.Type{t, c.Args[1].Type}
	pattern, byPattern := c.ConstantText(1)
	if byPattern {
		var ok bool
		if format, ok = parseFormat(pattern); !ok {
			return kernel.Scalar{}, c.Errorf("the pattern %q is malformed, or has an exponent", pattern)
		}
	} else if params[1], err = c.Integer(1); err != nil {
		return kernel.Scalar{}, c.Mismatch(1, "an integer or a constant pattern")
	}
	return kernel.Scalar{Params: params, Result: types.String, New: func() kernel.Func {
		f := &formatter{numberFormat: format, byPattern: byPattern}
		return f.run
	}}, nil
}

func parseFormat(pattern string) (f numberFormat, ok bool) {
	digits, rest := f.cutPart(pattern, &f.positive)
	f.negative = affixes{"-" + f.positive.prefix, f.positive.suffix}
	if len(rest) > 1 {
		_, _ = new(numberFormat).cutPart(rest[1:], &f.negative)
	}
	whole, places, hasPoint := strings.Cut(digits, ".")
	if comma := strings.LastIndexByte(whole, ','); comma >= 0 {
		f.group = len(whole) - comma - 1
	}
	f.minWhole, f.minPlaces, f.maxPlaces = strings.Count(whole, "0"), strings.Count(places, "0"), len(places)
	f.alwaysPoint = hasPoint && (whole == "" || places == "")
	switch {
	case hasPoint && f.minWhole+f.minPlaces == 0 && whole != "":
		f.minWhole = 1
	case hasPoint && f.minWhole+f.minPlaces == 0:
		f.minPlaces = min(1, f.maxPlaces)
	}
	return f, !strings.ContainsAny(places, ".,") && !strings.Contains(places, "#0") && !strings.Contains(digits, "E") &&
		!strings.Contains(strings.ReplaceAll(whole, ",", ""), "0#") && !strings.HasSuffix(whole, ",")
}

// cutPart reads a pattern up to a semicolon, and returns what stands for the number in it.
func (f *numberFormat) cutPart(pattern string, into *affixes) (digits, rest string) {
	*into = affixes{}
	text, quoted := &into.prefix, false
	for i, r := range pattern {
		switch {
		case r == '\'':
			if quoted = !quoted; i > 0 && pattern[i-1] == '\'' {
				*text += "'"
			}
		case quoted:
			*text += string(r)
		case r == ';':
			return digits, pattern[i:]
		case strings.ContainsRune("#0,.", r) || r == 'E' && digits != "" && into.suffix == "":
			digits, text = digits+string(r), &into.suffix
		default:
			if *text += string(r); r == '%' {
				f.shift = 2
			} else if r == '‰' {
				f.shift = 3
			}
		}
	}
	return digits, ""
}

type formatter struct {
	numberFormat
	byPattern bool
	plain     []byte
}

func (f *formatter) run(args []*vector.Vector, out *vector.Vector) error {
	for i := range out.Len {
		if out.IsNull(i) {
			continue
		}
		if !f.byPattern {
			places := args[1].Ints[i]
			if places < 0 {
				return diag.Errorf(diag.Execution, "argument 2 of format_number must be at least 0, not %d", places)
			}
			f.maxPlaces = int(min(places, maxFormatPlaces))
			f.minPlaces = f.maxPlaces
		}
		out.SetAppended(i, f.appendRow(out.Data, args[0], i))
	}
	return nil
}

func (f *formatter) appendRow(dst []byte, v *vector.Vector, i int) []byte {
	var negative bool
	if v.Layout() != types.LayoutFloat {
		x := v.Decimal(i)
		negative = x.Hi < 0
		f.setPlain(decimal.Abs(x), v.Type.Scale-f.shift)
	} else if x := v.Floats[i] * math.Pow10(f.shift); math.IsNaN(x) {
		return append(dst, "\uFFFD"...)
	} else {
		negative = math.Signbit(x)
		f.setPlainFloat(math.Abs(x))
	}
	around := f.positive
	if negative {
		around = f.negative
	}
	return append(f.appendDigits(append(dst, around.prefix...)), around.suffix...)
}

// setPlain spells x/10^scale with at most maxPlaces places, and no grouping.
func (f *formatter) setPlain(x types.Wide, scale int) {
	places := min(scale, f.maxPlaces)
	f.plain = textform.AppendDecimal(f.plain[:0], decimal.Round(x, scale-places, decimal.HalfEven), max(places, 0))
	for range -places {
		f.plain = append(f.plain, '0')
	}
}

// setPlainFloat rounds by the exact value of x, but shows no more digits than x is printed with.
func (f *formatter) setPlainFloat(x float64) {
	if math.IsInf(x, 0) {
		f.plain = f.plain[:0]
	} else if n, ok := textform.RoundScaled(x, f.maxPlaces); ok {
		f.setPlain(types.Widen(n), f.maxPlaces)
	} else if unscaled, scale := textform.FloatDigits(x); scale <= 0 {
		f.setPlain(types.Widen(unscaled), scale)
	} else {
		f.plain = strconv.AppendFloat(f.plain[:0], x, 'f', min(scale, f.maxPlaces), 64)
	}
}

func (f *formatter) appendDigits(dst []byte) []byte {
	if len(f.plain) == 0 {
		return append(dst, "∞"...)
	}
	whole, places, _ := bytes.Cut(f.plain, []byte("."))
	whole, places = bytes.TrimLeft(whole, "0"), bytes.TrimRight(places, "0")
	width, placeCount := max(len(whole), f.minWhole), max(len(places), f.minPlaces)
	if width+placeCount == 0 {
		width = 1
	}
	for left := width; left > 0; left-- {
		dst = append(dst, digitAt(whole, len(whole)-left))
		if f.group > 0 && left > 1 && (left-1)%f.group == 0 {
			dst = append(dst, ',')
		}
	}
	if placeCount > 0 || f.alwaysPoint {
		dst = append(dst, '.')
	}
	for i := range placeCount {
		dst = append(dst, digitAt(places, i))
	}
	return dst
}

func digitAt(digits []byte, i int) byte {
	if i < 0 || i >= len(digits) {
		return '0'
	}
	return digits[i]
}

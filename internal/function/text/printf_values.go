package text

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"hivelite/internal/function"
	"hivelite/internal/javatime"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// plainWriter spells a value as the toString of its Java object does.
func plainWriter(t types.Type) textform.Appender {
	switch t.Kind {
	case types.KindBinary:
		return func(dst []byte, v *vector.Vector, i int) []byte { return fmt.Appendf(dst, "% x", v.Bytes(i)) }
	case types.KindTimestamp:
		return func(dst []byte, v *vector.Vector, i int) []byte {
			if dst = textform.AppendTimestamp(dst, v.Wides[i]); v.Wides[i].Nanos() == 0 {
				dst = append(dst, ".0"...)
			}
			return dst
		}
	default:
		return textform.NewAppender(t)
	}
}

func writeChar(dst []byte, v *vector.Vector, i int) []byte {
	return utf8.AppendRune(dst, rune(v.Ints[i]))
}

// hashWriter spells the hashCode of a number's or a string's Java object, and is nil for other types.
func hashWriter(t types.Type) textform.Appender {
	if !t.IsNumeric() && t.Kind != types.KindString {
		return nil
	}
	return func(dst []byte, v *vector.Vector, i int) []byte {
		var hash uint64
		switch t.Kind {
		case types.KindString:
			for _, unit := range utf16.Encode(bytes.Runes(v.Bytes(i))) {
				hash = hash*31 + uint64(unit)
			}
		case types.KindFloat:
			hash = uint64(math.Float32bits(float32(v.Floats[i])))
		case types.KindDouble:
			hash = math.Float64bits(v.Floats[i]) ^ math.Float64bits(v.Floats[i])>>32
		case types.KindBigInt:
			hash = uint64(v.Ints[i] ^ v.Ints[i]>>32)
		default:
			hash = uint64(v.Ints[i])
		}
		return strconv.AppendUint(dst, hash&math.MaxUint32, 16)
	}
}

// signed writes the sign, the prefix and the magnitude that write appends, with the directive's
// grouping and zeros.
func (d *directive) signed(dst []byte, negative bool, prefix string, write func([]byte) []byte) []byte {
	start, bracketed := len(dst), negative && d.has('(')
	switch {
	case bracketed:
		dst = append(dst, '(')
	case negative:
		dst = append(dst, '-')
	case d.has('+'):
		dst = append(dst, '+')
	case d.has(' '):
		dst = append(dst, ' ')
	}
	dst = append(dst, prefix...)
	digits := len(dst)
	if dst = write(dst); d.has(',') {
		whole := len(dst) - len(bytes.TrimLeft(dst[digits:], "0123456789"))
		for at := whole - 3; at > digits; at -= 3 {
			dst = insertFill(dst, at, ',', 1)
		}
	}
	if bracketed {
		dst = append(dst, ')')
	}
	if d.has('0') && dst[digits] != 'I' {
		dst = insertFill(dst, digits, '0', d.width-(len(dst)-start))
	}
	return dst
}

func (d *directive) integerWriter(verb byte, bitSize int) textform.Appender {
	base, prefix := map[byte]int{'d': 10, 'o': 8, 'x': 16}[verb], ""
	if d.has('#') {
		prefix = map[byte]string{'o': "0", 'x': "0x"}[verb]
	}
	return func(dst []byte, v *vector.Vector, i int) []byte {
		x := v.Ints[i]
		negative, magnitude := x < 0 && base == 10, uint64(x)<<(64-bitSize)>>(64-bitSize)
		if negative {
			magnitude = uint64(-x)
		}
		return d.signed(dst, negative, prefix, func(dst []byte) []byte { return strconv.AppendUint(dst, magnitude, base) })
	}
}

func (d *directive) floatWriter(verb byte) textform.Appender {
	return func(dst []byte, v *vector.Vector, i int) []byte {
		x := v.Floats[i]
		if math.IsNaN(x) {
			return append(dst, "NaN"...)
		}
		return d.signed(dst, math.Signbit(x), "", func(dst []byte) []byte {
			if math.IsInf(x, 0) {
				return append(dst, "Infinity"...)
			}
			return d.appendMagnitude(dst, math.Abs(x), verb)
		})
	}
}

func (d *directive) appendMagnitude(dst []byte, x float64, verb byte) []byte {
	if verb == 'a' {
		mantissa, exponent, _ := bytes.Cut(strconv.AppendFloat(nil, x, 'x', d.precision, 64), []byte("p"))
		if dst = append(dst, mantissa...); !bytes.ContainsRune(mantissa, '.') {
			dst = append(dst, ".0"...)
		}
		power, _ := strconv.Atoi(string(exponent))
		return strconv.AppendInt(append(dst, 'p'), int64(power), 10)
	}
	var buffer [32]byte
	n, places := shortestDigits(buffer[:0], x), d.precisionOr(6)
	switch verb {
	case 'f':
		n = n.rounded(n.point + places)
	case 'e':
		n = n.rounded(1 + places)
	default:
		if n, places = n.rounded(max(places, 1)), max(places, 1)-1; n.point > -4 && n.point <= places+1 {
			verb, places = 'f', places+1-n.point
		}
	}
	if verb == 'f' {
		return n.appendFixed(dst, places, d.has('#'))
	}
	dst = append(digitString{n.digits, 1}.appendFixed(dst, places, d.has('#')), 'e', '+')
	if n.point < 1 {
		dst[len(dst)-1] = '-'
	}
	return textform.AppendPadded(dst, int64(max(n.point-1, 1-n.point)), 2)
}

// digitString is a number whose decimal point comes after so many of its digits. Java rounds the
// shortest such digits of a double half up, where C and Go round its exact value.
type digitString struct {
	digits []byte
	point  int
}

func shortestDigits(buffer []byte, x float64) digitString {
	text := strconv.AppendFloat(buffer, x, 'e', -1, 64)
	e := bytes.IndexByte(text, 'e')
	exponent, _ := textform.ParseInt(text[e+1:], 64)
	if e > 1 {
		text[1] = text[0]
		return digitString{text[1:e], int(exponent) + 1}
	}
	return digitString{text[:e], int(exponent) + 1}
}

func (n digitString) rounded(keep int) digitString {
	if keep >= len(n.digits) {
		return n
	}
	if keep < 0 || n.digits[keep] < '5' {
		return digitString{n.digits[:max(keep, 0)], n.point}
	}
	digits := bytes.TrimRight(n.digits[:keep], "9")
	if len(digits) == 0 {
		return digitString{append(n.digits[:0], '1'), n.point + 1}
	}
	digits[len(digits)-1]++
	return digitString{digits, n.point}
}

func (n digitString) appendFixed(dst []byte, places int, alwaysPoint bool) []byte {
	for at := min(0, n.point-1); at < n.point+places; at++ {
		digit := byte('0')
		if uint(at) < uint(len(n.digits)) {
			digit = n.digits[at]
		}
		if dst = append(dst, digit); at == n.point-1 && (places > 0 || alwaysPoint) {
			dst = append(dst, '.')
		}
	}
	return dst
}

// timeWriter spells a timestamp, or a bigint of milliseconds, for %t and a letter. It is nil for
// other types, and for the letters that no date pattern expresses.
func timeWriter(letter byte, t types.Type, env *function.Env) textform.Appender {
	pattern := map[byte]string{
		'H': "HH", 'I': "hh", 'k': "H", 'l': "h", 'M': "mm", 'S': "ss", 'L': "SSS", 'z': "Z", 'Z': "z",
		'B': "MMMM", 'b': "MMM", 'h': "MMM", 'A': "EEEE", 'a': "EEE", 'Y': "yyyy", 'y': "yy", 'j': "DDD",
		'm': "MM", 'd': "dd", 'e': "d", 'R': "HH:mm", 'T': "HH:mm:ss", 'r': "hh:mm:ss a", 'D': "MM/dd/yy",
		'F': "yyyy-MM-dd", 'c': "EEE MMM dd HH:mm:ss z yyyy",
	}[letter]
	format, err := javatime.Compile(pattern, env.Now)
	if pattern == "" || err != nil || t.Kind != types.KindTimestamp && t.Kind != types.KindBigInt {
		return nil
	}
	const nanosPerMilli = 1_000_000
	zone := javatime.NewZone(env.Zone)
	return func(dst []byte, v *vector.Vector, i int) []byte {
		var wall types.Wide
		if t.Kind == types.KindTimestamp {
			wall = v.Wides[i]
		} else {
			wall = types.Time(v.Ints[i]/1000, v.Ints[i]%1000*nanosPerMilli)
			wall.Hi = zone.Wall(wall.Hi)
		}
		return format.Append(dst, wall.Seconds(), int(wall.Nanos()/nanosPerMilli), zone)
	}
}

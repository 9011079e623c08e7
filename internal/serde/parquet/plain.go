package parquet

import (
	"encoding/binary"
	"math"

	"hivelite/internal/serde/binfile"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// lengthSize is the size of the length that goes before a plain string.
const lengthSize = 4

// plainValues are values laid end to end, little-endian, of which those before at have been decoded.
type plainValues struct {
	data []byte
	at   int
}

// decoder sets the first n rows of out to the next plain values. Strings point into the page.
type decoder func(p *plainValues, n int, out *vector.Vector) error

// fixed returns the decoder of values of one width, given a function that decodes all of src.
func fixed(t types.Type, width int, decode func(src []byte, out *vector.Vector)) storage {
	return storage{Type: t, width: width, decode: func(p *plainValues, n int, out *vector.Vector) error {
		if n > (len(p.data)-p.at)/width {
			return errShortPage()
		}
		decode(p.data[p.at:p.at+n*width], out)
		p.at += n * width
		return nil
	}}
}

func decodeInt32s(src []byte, out *vector.Vector) {
	ints := out.Ints[:len(src)/4]
	for ; len(ints) >= 4 && len(src) >= 16; ints, src = ints[4:], src[16:] {
		low, high := int64(binary.LittleEndian.Uint64(src)), int64(binary.LittleEndian.Uint64(src[8:]))
		ints[0], ints[1], ints[2], ints[3] = int64(int32(low)), low>>32, int64(int32(high)), high>>32
	}
	for i := range ints {
		ints[i] = int64(int32(binary.LittleEndian.Uint32(src[4*i:])))
	}
}

func decodeUint32s(src []byte, out *vector.Vector) {
	for i := range out.Ints[:len(src)/4] {
		out.Ints[i] = int64(binary.LittleEndian.Uint32(src[4*i:]))
	}
}

func decodeInt64s(src []byte, out *vector.Vector) {
	ints := out.Ints[:len(src)/8]
	for ; len(ints) >= 4 && len(src) >= 32; ints, src = ints[4:], src[32:] {
		ints[0], ints[1] = int64(binary.LittleEndian.Uint64(src)), int64(binary.LittleEndian.Uint64(src[8:]))
		ints[2], ints[3] = int64(binary.LittleEndian.Uint64(src[16:])), int64(binary.LittleEndian.Uint64(src[24:]))
	}
	for i := range ints {
		ints[i] = int64(binary.LittleEndian.Uint64(src[8*i:]))
	}
}

func decodeUint64s(src []byte, out *vector.Vector) {
	for i := range out.Wides[:len(src)/8] {
		out.Wides[i] = types.Wide{Lo: binary.LittleEndian.Uint64(src[8*i:])}
	}
}

// decodeHalves decodes floats of a sign bit, 5 bits of exponent and 10 of fraction.
func decodeHalves(src []byte, out *vector.Vector) {
	for i := range out.Floats[:len(src)/2] {
		half := int(binary.LittleEndian.Uint16(src[2*i:]))
		var x float64
		switch exponent, fraction := half>>10&31, half&1023; {
		case exponent == 0:
			x = math.Ldexp(float64(fraction), -24)
		case exponent < 31:
			x = math.Ldexp(float64(1024+fraction), exponent-25)
		case fraction == 0:
			x = math.Inf(1)
		default:
			x = math.NaN()
		}
		out.Floats[i] = math.Copysign(x, float64(1-half>>15*2))
	}
}

// cutter sets spans to where the next values of p are.
type cutter func(p *plainValues, spans []vector.Span) error

// cutterOf returns the cutter of strings of one width, or with 0 of those that have their lengths.
func cutterOf(width int) cutter {
	if width == 0 {
		return cutSizedStrings
	}
	return func(p *plainValues, spans []vector.Span) error {
		if len(spans) > (len(p.data)-p.at)/width {
			return errShortPage()
		}
		for i := range spans {
			spans[i] = vector.Span{Off: uint32(p.at + i*width), Len: uint32(width)}
		}
		p.at += len(spans) * width
		return nil
	}
}

func cutSizedStrings(p *plainValues, spans []vector.Span) error {
	data, at := p.data, p.at
	for i := range spans {
		if at+lengthSize > len(data) {
			return errShortPage()
		}
		size := binary.LittleEndian.Uint32(data[at : at+lengthSize])
		spans[i] = vector.Span{Off: uint32(at + lengthSize), Len: size}
		at += lengthSize + int(size)
	}
	if at > len(data) {
		return errShortPage()
	}
	p.at = at
	return nil
}

func stringDecoder(width int) decoder {
	cut := cutterOf(width)
	return func(p *plainValues, n int, out *vector.Vector) error {
		out.Borrow(p.data)
		return cut(p, out.Spans[:n])
	}
}

// decimalDecoder decodes big-endian two's-complement integers. If it were inlined, nothing in its loops would be.
//
//go:noinline
func decimalDecoder(width int) decoder {
	cut := cutterOf(width)
	var spans []vector.Span
	return func(p *plainValues, n int, out *vector.Vector) error {
		spans = vector.Resize(spans, n)
		if err := cut(p, spans); err != nil {
			return err
		}
		if out.Layout() == types.LayoutWide {
			for i, s := range spans {
				out.Wides[i] = binfile.DecodeUnscaled(p.data[s.Off : s.Off+s.Len])
			}
			return nil
		}
		for i, s := range spans {
			if rest := p.data[s.Off:]; s.Len-1 < 8 && len(rest) >= 8 {
				out.Ints[i] = int64(binary.BigEndian.Uint64(rest)) >> ((64 - 8*s.Len) & 63)
			} else {
				out.Ints[i] = int64(binfile.DecodeUnscaled(rest[:s.Len]).Lo)
			}
		}
		return nil
	}
}

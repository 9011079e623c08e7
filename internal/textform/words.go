package textform

import (
	"encoding/binary"
	"math/bits"

	"hivelite/internal/vector"
)

// Eight characters are handled at once in a word, the first in its lowest byte. Most numbers fit one, and
// where the CPU can, four words are handled at once.
const (
	eachByte = 0x0101010101010101
	zeros    = '0' * eachByte
	lanes    = 4
)

func loadWord(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }

// nonDigits sets the top bit of each byte of w that is over 9.
func nonDigits(w uint64) uint64 { return (w + 0x76*eachByte | w) & (0x80 * eachByte) }

// joinDigits returns the number whose eight digits are the bytes of w.
func joinDigits(w uint64) uint64 {
	w = w * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	w = w * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return w * (10000<<32 + 1) >> 32
}

// splitDigits is the inverse of joinDigits. It divides in each lane by multiplying by a reciprocal.
func splitDigits(x uint64) uint64 {
	high := x / 10000
	w := high | (x-high*10000)<<32
	high = w * 10486 >> 20 & 0x0000007f0000007f
	w = high | (w-high*100)<<16
	high = w * 103 >> 10 & 0x000f000f000f000f
	return high | (w-high*10)<<8
}

// wordShape says how numbers of one scale stand at the end of a word. The assembly knows its layout.
type wordShape struct {
	whole, point uint64 // masks of the bytes before the point, and of the point; both 0 if there is none
	units        uint64 // a bit in the byte of the last digit before the point
	limit        uint64 // the least number that does not fit
}

func shapeOf(scale int) wordShape {
	switch place := uint(8*(7-scale)) & 63; {
	case scale == 0:
		return wordShape{units: 1 << 56, limit: 1e8}
	case scale < 7:
		return wordShape{whole: 1<<place - 1, point: 0xff << place, units: 1 << place >> 8, limit: 1e7}
	default:
		return wordShape{}
	}
}

// arrange moves the digits that are before the point down over the first, which is a zero, to leave a gap.
func (s *wordShape) arrange(w uint64) uint64 { return w>>8&s.whole | w&^(s.whole|s.point) }

// spell returns the characters for arranged digits, and how many at their start are needless zeros.
func (s *wordShape) spell(w uint64) (text uint64, leading int) {
	return w ^ zeros ^ ('.'^'0')*eachByte&s.point, bits.TrailingZeros64(w|s.units) / 8
}

// notPlain is what parseWords gives for a field that it leaves to a general parser.
const notPlain = -1

// parseWords reads the fields that have no sign, and the point where the shape has it. It reports whether there are others.
func parseWords(results []int64, data []byte, fields []vector.Span, s *wordShape) (others bool) {
	n := 0
	if hasVectors() && len(data) >= 8 && len(fields) >= lanes {
		n = len(fields) &^ (lanes - 1)
		others = parseLanes(&results[:n][0], &fields[0], n, &data[0], len(data)-8, s)
	}
	return parseEachWord(results[n:], data, fields[n:], s) || others
}

func parseEachWord(results []int64, data []byte, fields []vector.Span, s *wordShape) (others bool) {
	results = results[:len(fields)]
	for i, f := range fields {
		w := ^uint64(0)
		if f.Len-1 < 8 && int(f.Off)+8 <= len(data) {
			w = (loadWord(data[f.Off:])^zeros)<<((64-8*f.Len)&63) ^ ('.'^'0')*eachByte&s.point
		}
		x := joinDigits(w&s.whole<<8 | w&^s.whole)
		if results[i] = int64(x); nonDigits(w)|w&s.point != 0 || x >= s.limit {
			results[i], others = notPlain, true
		}
	}
	return others
}

// printWords writes number i into the eight bytes from 8*i, and sets its span. It reports whether some
// are negative or do not fit, whose spans are then of no use.
func printWords(data []byte, spans []vector.Span, numbers []int64, s *wordShape) (others bool) {
	n := 0
	if hasVectors() && len(numbers) >= lanes {
		n = len(numbers) &^ (lanes - 1)
		others = printLanes(&data[:8*n][0], &spans[:n][0], &numbers[0], n, s)
	}
	return printEachWord(data, spans, numbers, n, s) || others
}

func printEachWord(data []byte, spans []vector.Span, numbers []int64, from int, s *wordShape) (others bool) {
	for i := from; i < len(numbers); i++ {
		text, leading := s.spell(s.arrange(splitDigits(uint64(numbers[i]))))
		binary.LittleEndian.PutUint64(data[8*i:8*i+8], text)
		spans[i], others = vector.Span{Off: uint32(8*i + leading), Len: uint32(8 - leading)}, others || uint64(numbers[i]) >= s.limit
	}
	return others
}

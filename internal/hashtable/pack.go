package hashtable

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/zeebo/xxh3"

	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// A value is packed into words like this:
//
//	boolean, integer, float   the value
//	wide                      Lo | Hi
//	string up to 15 bytes     bytes 0-7 | bytes 8-14, then the length
//	longer string             its hash | longString and the length
//	nested value              its hash
//	NULL                      nullWord in each
//
// Equal keys have equal words. The converse fails for long strings, nested values and the one integer
// that equals nullWord: such a key is inexact, and is compared in full.
const (
	nullWord   = 1 << 63
	longString = 0xff << 56
	maxInline  = 15

	// inexactBit is set in the hash of an inexact key, and in no other.
	inexactBit = 1

	// Two arbitrary odd numbers with about as many ones as zeros.
	stirA = 0x9e3779b97f4a7c15
	stirB = 0xd1342543de82ef95
)

func wordsOf(layout types.Layout) int {
	if layout == types.LayoutWide || layout == types.LayoutBytes {
		return 2
	}
	return 1
}

// packed is some keys in packed form.
type packed struct {
	rows    int
	words   []uint64 // word w of row i is at w*rows+i
	hashes  []uint64
	inexact []int32 // rows, perhaps more than once
	doubted []int   // columns in which equal words may stand for different values
}

func (p *packed) word(w int) []uint64 { return p.words[w*p.rows : (w+1)*p.rows] }

func (p *packed) pack(keys []*vector.Vector, rows int, collide bool) {
	width := 0
	for _, v := range keys {
		width += wordsOf(v.Layout())
	}
	p.rows, p.inexact, p.doubted = rows, p.inexact[:0], p.doubted[:0]
	p.words, p.hashes = vector.Resize(p.words, width*rows), vector.Resize(p.hashes, rows)
	w := 0
	for c, v := range keys {
		before := len(p.inexact)
		p.packValues(v, w)
		if len(p.inexact) > before || len(v.Nulls) != 0 && v.Layout() == types.LayoutInt {
			p.doubted = append(p.doubted, c)
		}
		for range wordsOf(v.Layout()) {
			maskNulls(p.word(w), v.Nulls)
			w++
		}
	}
	clear(p.hashes)
	for w = 0; w < width && !collide; w += 2 {
		if w+1 < width {
			stirTwo(p.hashes, p.word(w), p.word(w+1))
		} else {
			stirOne(p.hashes, p.word(w))
		}
	}
	for _, row := range p.inexact {
		p.hashes[row] |= inexactBit
	}
}

func (p *packed) packValues(v *vector.Vector, w int) {
	words := p.word(w)
	switch v.Layout() {
	case types.LayoutBool:
		for i, x := range v.Bools[:len(words)] {
			words[i] = bit(x)
		}
	case types.LayoutInt:
		for i, x := range v.Ints[:len(words)] {
			words[i] = uint64(x)
			if x == math.MinInt64 && !v.IsNull(i) {
				p.inexact = append(p.inexact, int32(i))
			}
		}
	case types.LayoutFloat:
		for i, x := range v.Floats[:len(words)] {
			words[i] = floatWord(x)
		}
	case types.LayoutWide:
		high := p.word(w + 1)
		for i, x := range v.Wides[:len(words)] {
			words[i], high[i] = x.Lo, uint64(x.Hi)
		}
	case types.LayoutBytes:
		p.packStrings(v, words, p.word(w+1))
	case types.LayoutList, types.LayoutStruct:
		for i := range words {
			words[i] = hashValue(v, i)
			p.inexact = append(p.inexact, int32(i))
		}
	}
}

// inlineMasks[n] keeps the first n of 16 bytes.
var inlineMasks = [maxInline + 1][2]uint64{
	{0, 0}, {1<<8 - 1, 0}, {1<<16 - 1, 0}, {1<<24 - 1, 0}, {1<<32 - 1, 0}, {1<<40 - 1, 0}, {1<<48 - 1, 0}, {1<<56 - 1, 0},
	{1<<64 - 1, 0}, {1<<64 - 1, 1<<8 - 1}, {1<<64 - 1, 1<<16 - 1}, {1<<64 - 1, 1<<24 - 1},
	{1<<64 - 1, 1<<32 - 1}, {1<<64 - 1, 1<<40 - 1}, {1<<64 - 1, 1<<48 - 1}, {1<<64 - 1, 1<<56 - 1},
}

func (p *packed) packStrings(v *vector.Vector, low, high []uint64) {
	for i := 0; ; i++ {
		if i += packInline(v.Spans[i:len(low)], v.Data, low[i:], high[i:]); i == len(low) {
			return
		}
		switch text := v.Bytes(i); {
		case len(text) <= maxInline:
			var padded [maxInline + 1]byte
			copy(padded[:], text)
			packInline([]vector.Span{{Len: uint32(len(text))}}, padded[:], low[i:], high[i:])
		case !v.IsNull(i):
			low[i], high[i] = xxh3.Hash(text), longString|uint64(len(text))
			p.inexact = append(p.inexact, int32(i))
		}
	}
}

// packInline packs strings until one is too long, or too near the end of data to be loaded as 16
// bytes, and returns how many it packed. It makes no calls, so its variables stay in registers.
func packInline(spans []vector.Span, data []byte, low, high []uint64) int {
	low, high = low[:len(spans)], high[:len(spans)]
	for i, s := range spans {
		end := int(s.Off) + maxInline + 1
		if s.Len > maxInline || end > len(data) {
			return i
		}
		text, mask := (*[maxInline + 1]byte)(data[s.Off:end]), &inlineMasks[s.Len]
		low[i] = binary.LittleEndian.Uint64(text[:8]) & mask[0]
		high[i] = binary.LittleEndian.Uint64(text[8:])&mask[1] | uint64(s.Len)<<56
	}
	return len(spans)
}

func maskNulls(words []uint64, nulls []bool) {
	words = words[:len(nulls)]
	for i, null := range nulls {
		word := words[i]
		if null {
			word = nullWord
		}
		words[i] = word
	}
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// floatWord gives all NaNs one word, and both zeros another, which leaves that of -0 free for NULL.
func floatWord(x float64) uint64 {
	if math.IsNaN(x) {
		return math.MaxInt64
	}
	if x == 0 {
		return 0
	}
	return math.Float64bits(x)
}

func stir(hash, word uint64) uint64 {
	hi, lo := bits.Mul64(hash^word^stirB, stirA)
	return hi ^ lo
}

func stirOne(hashes, words []uint64) {
	words = words[:len(hashes)]
	for i, h := range hashes {
		hashes[i] = stir(h, words[i]) &^ inexactBit
	}
}

func stirTwo(hashes, first, second []uint64) {
	first, second = first[:len(hashes)], second[:len(hashes)]
	for i, h := range hashes {
		hashes[i] = stir(stir(h, first[i]), second[i]) &^ inexactBit
	}
}

// hashValue hashes one value of any type.
func hashValue(v *vector.Vector, i int) uint64 {
	if v.IsNull(i) {
		return nullWord
	}
	from, to := i, i+1
	switch v.Layout() {
	case types.LayoutBool:
		return bit(v.Bools[i])
	case types.LayoutInt:
		return uint64(v.Ints[i])
	case types.LayoutFloat:
		return floatWord(v.Floats[i])
	case types.LayoutWide:
		return stir(stir(0, v.Wides[i].Lo), uint64(v.Wides[i].Hi))
	case types.LayoutBytes:
		return xxh3.Hash(v.Bytes(i))
	case types.LayoutList:
		from, to = v.Range(i)
	case types.LayoutStruct:
	}
	var hash uint64
	for row := from; row < to; row++ {
		for _, child := range v.Children {
			hash = stir(hash, hashValue(child, row))
		}
	}
	return hash
}

// Hasher hashes keys, to spread them over partitions. Tables go by the low half of a hash, so
// partitions must go by the high half. Hashes are the same in every run. The zero value is ready.
type Hasher struct{ packed packed }

// Hash lends the hash of each row of keys until the next call.
func (h *Hasher) Hash(keys []*vector.Vector, rows int) []uint64 {
	h.packed.pack(keys, rows, false)
	return h.packed.hashes
}

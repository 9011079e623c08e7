package order

import (
	"encoding/binary"
	"math"
	"math/bits"

	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// A primitive value is spelled as a sequence of digits, unsigned numbers that order as the value does.
// Digit 0 says whether it is NULL, and the later digits of all NULLs are alike. A wide value has two
// more digits; a string has one for every textBytes bytes, above the number of bytes left; other values have one.
const (
	textBytes = 7
	signBit   = 1 << 63
)

// loadDigits sets digits[i] to the digit at place in row rows[i] of v, and reports whether any of
// those rows has a digit after it.
func loadDigits(key Key, v *vector.Vector, place int, rows []int32, digits []uint64) (more bool) {
	digits = digits[:len(rows)]
	if place == 0 {
		for i, row := range rows {
			digits[i] = bit(v.IsNull(int(row)) != key.NullsFirst)
		}
		return true
	}
	var flip uint64
	if key.Descending {
		flip = math.MaxUint64
	}
	switch v.Layout() {
	case types.LayoutBool:
		for i, row := range rows {
			digits[i] = bit(v.Bools[row]) ^ flip
		}
	case types.LayoutInt:
		for i, row := range rows {
			digits[i] = uint64(v.Ints[row]) ^ signBit ^ flip
		}
	case types.LayoutFloat:
		for i, row := range rows {
			digits[i] = floatDigit(v.Floats[row]) ^ flip
		}
	case types.LayoutWide:
		more = place == 1
		for i, row := range rows {
			digit := v.Wides[row].Lo
			if more {
				digit = uint64(v.Wides[row].Hi) ^ signBit
			}
			digits[i] = digit ^ flip
		}
	default:
		more = loadText(v, (place-1)*textBytes, rows, digits, flip)
	}
	levelNulls(v.Nulls, rows, digits)
	return more
}

// levelNulls gives the NULL rows the digit of some other row, which keeps the range of digits narrow.
func levelNulls(nulls []bool, rows []int32, digits []uint64) {
	if len(nulls) == 0 {
		return
	}
	var level uint64
	for i, row := range rows {
		if !nulls[row] {
			level = digits[i]
			break
		}
	}
	for i, row := range rows {
		if nulls[row] {
			digits[i] = level
		}
	}
}

func loadText(v *vector.Vector, skip int, rows []int32, digits []uint64, flip uint64) (more bool) {
	spans, data, longest := v.Spans, v.Data, 0
	for i, row := range rows {
		from, left := int(spans[row].Off)+skip, max(0, int(spans[row].Len)-skip)
		longest = max(longest, left)
		used := min(left, textBytes)
		var word uint64
		if from+8 <= len(data) {
			word = binary.BigEndian.Uint64(data[from:from+8]) &^ (math.MaxUint64 >> (8 * used & 63))
		} else {
			for k := range used {
				word |= uint64(data[from+k]) << (56 - 8*k)
			}
		}
		digits[i] = (word | uint64(min(left, textBytes+1))) ^ flip
	}
	return longest > textBytes
}

func floatDigit(x float64) uint64 {
	switch {
	case math.IsNaN(x):
		return math.MaxUint64
	case x == 0:
		return signBit
	}
	word := math.Float64bits(x)
	return word ^ (uint64(int64(word)>>63) | signBit)
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// spread returns the least of digits, and the range of bits, from low up to high, that can be set
// in their excess over it.
func spread(digits []uint64) (least uint64, low, high int) {
	first := digits[0]
	least, most, varied := first, first, uint64(0)
	for _, d := range digits {
		least, most, varied = min(least, d), max(most, d), varied|(d^first)
	}
	if varied == 0 {
		return least, 0, 0
	}
	return least, bits.TrailingZeros64(varied), bits.Len64(most - least)
}

// PrefixWords returns how many words Prefixes can give for each row of a primitive type.
func PrefixWords(t types.Type) int {
	if t.Layout() == types.LayoutBytes {
		return 3 // enough for a timestamp that is kept as text
	}
	return 1
}

// Prefixes sets words[w][i] for row rows[i] of the primitive vector v. If one row's words order
// before another's then so does the row, in any batch. Rows with the same words may still differ.
func Prefixes(key Key, v *vector.Vector, rows []int32, words [][]uint64) {
	null := bit(key.NullsFirst) - 1
	for w, digits := range words {
		if v.Layout() == types.LayoutWide {
			narrow(key, v, rows, digits)
		} else {
			loadDigits(key, v, w+1, rows, digits)
		}
		if len(v.Nulls) == 0 {
			continue
		}
		for i, row := range rows {
			if v.Nulls[row] {
				digits[i] = null
			}
		}
	}
}

// narrow gives the nearest 64-bit number to each decimal, or to each time in about microseconds.
func narrow(key Key, v *vector.Vector, rows []int32, digits []uint64) {
	const microBits = 20
	flip, isDecimal := signBit^-bit(key.Descending), v.Type.Kind == types.KindDecimal
	for i, row := range rows {
		w := v.Wides[row]
		x, fits := int64(w.Lo), w.Hi == int64(w.Lo)>>63
		if !isDecimal {
			x, fits = w.Hi<<microBits|w.Nanos()>>10, w.Hi<<microBits>>microBits == w.Hi
		}
		if !fits {
			x = w.Hi>>63 ^ math.MaxInt64
		}
		digits[i] = uint64(x) ^ flip
	}
}

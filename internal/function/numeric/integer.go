package numeric

import (
	"encoding/hex"
	"math"
	"math/bits"
	"strconv"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// integers returns the types of the arguments, which must be integers from the given one on.
func integers(c function.Call, from int) ([]types.Type, error) {
	params := c.Types()
	for i := from; i < len(params); i++ {
		var err error
		if params[i], err = c.Integer(i); err != nil {
			return params, err
		}
	}
	return params, nil
}

func bindFactorial(c function.Call) (kernel.Scalar, error) {
	const largest = 20 // whose factorial is a bigint
	params, err := integers(c, 0)
	factorial := function.UnaryOrNull(vector.Ints, vector.Ints, func(n int64) (int64, bool) {
		product := int64(1)
		for k := range min(n, largest) {
			product *= k + 1
		}
		return product, 0 <= n && n <= largest
	})
	return kernel.Scalar{Params: params, Result: types.BigInt, New: factorial}, err
}

// shift binds a shift, whose count Java takes modulo the width.
func shift(f func(x int64, by uint, bitSize int) int64) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		params, err := integers(c, 0)
		result := types.Type{Kind: max(params[0].Kind, types.KindInt)}
		bitSize := result.Bits()
		shifted := function.Binary(vector.Ints, vector.Ints, vector.Ints, func(x, by int64) int64 {
			return function.Wrap(f(x, uint(by)&uint(bitSize-1), bitSize), bitSize)
		})
		return kernel.Scalar{Params: params, Result: result, New: shifted}, err
	}
}

func shiftUnsigned(x int64, by uint, bitSize int) int64 {
	return int64(uint64(x) & (math.MaxUint64 >> (64 - bitSize)) >> by)
}

// upper puts the letters of text from the given place on in upper case.
func upper(text []byte, from int) []byte {
	for i := from; i < len(text); i++ {
		text[i] -= text[i] & 0x40 >> 1 // of digits and small letters, only the letters have this bit
	}
	return text
}

func appendInBase(dst []byte, x uint64, base int) []byte {
	return upper(strconv.AppendUint(dst, x, base), len(dst))
}

func inBase(c function.Call, base int) (kernel.Scalar, error) {
	params, err := integers(c, 0)
	spell := function.Building(func(dst []byte, args []*vector.Vector, i int) ([]byte, bool) {
		return appendInBase(dst, uint64(args[0].Ints[i]), base), true
	})
	return kernel.Scalar{Params: params, Result: types.String, New: spell}, err
}

func bindBin(c function.Call) (kernel.Scalar, error) { return inBase(c, 2) }

func bindHex(c function.Call) (kernel.Scalar, error) {
	t := c.Args[0].Type
	if t.IsInteger() {
		return inBase(c, 16)
	}
	return function.Fixed(types.String, function.Building(func(dst []byte, args []*vector.Vector, i int) ([]byte, bool) {
		return upper(hex.AppendEncode(dst, args[0].Bytes(i)), len(dst)), true
	}), types.String)(c)
}

func bindUnhex(c function.Call) (kernel.Scalar, error) {
	return function.Fixed(types.Binary, function.Building(func(dst []byte, args []*vector.Vector, i int) ([]byte, bool) {
		text := args[0].Bytes(i)
		if len(text)%2 == 1 {
			if digitValue(text[0]) >= 16 {
				return dst, false
			}
			dst, text = append(dst, byte(digitValue(text[0]))), text[1:]
		}
		dst, err := hex.AppendDecode(dst, text)
		return dst, err == nil
	}), types.String)(c)
}

const maxBase = 36

// digitValue returns maxBase for what is not a digit in any base.
func digitValue(c byte) uint64 {
	switch {
	case c-'0' <= 9:
		return uint64(c - '0')
	case c|0x20-'a' < 26:
		return uint64(c|0x20-'a') + 10
	default:
		return maxBase
	}
}

func bindConv(c function.Call) (kernel.Scalar, error) {
	return function.Fixed(types.String, function.Building(func(dst []byte, args []*vector.Vector, i int) ([]byte, bool) {
		text, from, to := args[0].Bytes(i), args[1].Ints[i], args[2].Ints[i]
		signed := to < 0
		if to = max(to, -to); min(from, to) < 2 || max(from, to) > maxBase || len(text) == 0 {
			return dst, false
		}
		negative := text[0] == '-'
		if negative {
			text = text[1:]
		}
		x := leadingNumber(text, uint64(from))
		switch topBit := int64(x) < 0; {
		case signed && topBit:
			dst, x = append(dst, '-'), -x
		case signed && negative:
			dst = append(dst, '-')
		case negative && topBit:
			x = math.MaxUint64
		case negative:
			x = -x
		}
		return appendInBase(dst, x, int(to)), true
	}), types.String, types.Int)(c)
}

// leadingNumber reads digits up to the first that is not one. Too large a number is the largest.
func leadingNumber(text []byte, base uint64) (x uint64) {
	for _, c := range text {
		digit := digitValue(c)
		if digit >= base {
			break
		}
		overflow, product := bits.Mul64(x, base)
		if x = product + digit; overflow != 0 || x < product {
			return math.MaxUint64
		}
	}
	return x
}

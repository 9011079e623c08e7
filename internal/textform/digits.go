package textform

import (
	"bytes"
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"hivelite/internal/decimal"
)

// javaDigits returns the significant digits that Java 8 prints for a positive x, in buf, and the power
// of ten of the first. They are the fewest that identify x, but for these cases, where Java prints more:
// whole numbers below 2^63, anything larger, powers of two, and subnormal numbers.
func javaDigits(buf []byte, x float64, bitSize int) (digits []byte, exponent int) {
	precision, minExponent := 53, -1021
	if bitSize == 32 {
		precision, minExponent = 24, -125
	}
	fraction, binaryExponent := math.Frexp(x)
	switch {
	case x < 1<<63 && x == math.Trunc(x):
		return wholeDigits(buf, int64(x), binaryExponent-precision-2)
	case x >= 1<<63 || fraction == 0.5 || binaryExponent < minExponent:
		ulp := max(binaryExponent, minExponent) - precision
		return generateDigits(buf, uint64(math.Ldexp(x, -ulp)), ulp)
	}
	buf = strconv.AppendFloat(buf, x, 'e', -1, bitSize)
	e := bytes.LastIndexByte(buf, 'e')
	n, _ := ParseInt(buf[e+1:], 32)
	if e > 1 {
		buf[1] = buf[0]
		return buf[1:e], int(n)
	}
	return buf[:1], int(n)
}

// wholeDigits rounds away as many digits of x as its last noiseBits bits are sure to cover.
func wholeDigits(buf []byte, x int64, noiseBits int) (digits []byte, exponent int) {
	drop := int(float64(max(noiseBits, 0)) * math.Ln2 / math.Ln10)
	buf = AppendInt(buf, decimal.RoundShort(x, drop, decimal.HalfUp))
	return bytes.TrimRight(buf, "0"), len(buf) - 1 + drop
}

// generateDigits is Steele and White's method for mantissa*2^ulp: it gives out digits until what is
// left of the number is within a margin, half the distance to the nearer neighbour.
func generateDigits(digits []byte, mantissa uint64, ulp int) ([]byte, int) {
	rest, margin, unit := new(big.Int).SetUint64(mantissa*4), big.NewInt(2), big.NewInt(4)
	if bits.OnesCount64(mantissa) == 1 {
		margin.SetInt64(1)
	}
	exponent := int(math.Floor(math.Log10(float64(mantissa))+float64(ulp)*math.Ln2/math.Ln10)) + 1
	up, down := powers(max(ulp, 0), max(-exponent, 0)), powers(max(-ulp, 0), max(exponent, 0))
	rest.Mul(rest, up)
	margin.Mul(margin, up)
	unit.Mul(unit, down)
	// Where Java finds that the terms fit in a long, its upper test is strict, and fails if it overflows.
	spare := int(min(margin.TrailingZeroBits(), unit.TrailingZeroBits()-1))
	inLongs := unit.BitLen()-spare < 64

	ten, scratch := big.NewInt(10), new(big.Int)
	for {
		digit, _ := scratch.QuoRem(rest, unit, rest)
		if len(digits) == 0 && digit.Sign() == 0 {
			exponent--
		} else {
			digits = append(digits, '0'+byte(digit.Int64()))
		}
		low, high := rest.Cmp(margin) < 0, scratch.Add(rest, margin).Cmp(unit) >= 0
		if inLongs && margin.BitLen()-spare < 64 {
			high = scratch.Cmp(unit) > 0 && scratch.BitLen()-spare < 64
		}
		// A number with an exponent gets at least two digits.
		if plain := exponent >= -3 && exponent < 8; (low || high) && (len(digits) > 1 || len(digits) == 1 && plain) {
			half := scratch.Lsh(rest, 1).Cmp(unit)
			if high && (!low || half > 0 || half == 0 && digits[len(digits)-1]&1 != 0) {
				return roundUp(digits, exponent)
			}
			return bytes.TrimRight(digits, "0"), exponent
		}
		rest.Mul(rest, ten)
		margin.Mul(margin, ten)
	}
}

// powers returns 2^twos * 10^tens.
func powers(twos, tens int) *big.Int {
	n := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(tens)), nil)
	return n.Lsh(n, uint(twos))
}

func roundUp(digits []byte, exponent int) ([]byte, int) {
	kept := bytes.TrimRight(digits, "9")
	if len(kept) == 0 {
		return append(digits[:0], '1'), exponent + 1
	}
	kept[len(kept)-1]++
	return kept, exponent
}

// FloatDigits returns the number that a finite double is printed as: unscaled/10^scale.
func FloatDigits(x float64) (unscaled int64, scale int) {
	if x == 0 {
		return 0, 0
	}
	var buf [32]byte
	digits, exponent := javaDigits(buf[:0], math.Abs(x), 64)
	unscaled, _ = ParseInt(digits, 64)
	return withSign(unscaled, x < 0), len(digits) - 1 - exponent
}

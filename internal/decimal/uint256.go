package decimal

import (
	"math/bits"

	"hivelite/internal/types"
)

// uint256 holds the magnitude of an intermediate result. w0 is the lowest word. It is a struct,
// not an array, so that it stays in registers.
type uint256 struct{ w0, w1, w2, w3 uint64 }

func magnitude(x types.Wide) uint256 {
	x = Abs(x)
	return uint256{w0: x.Lo, w1: uint64(x.Hi)}
}

// signed returns u with a sign, and whether it has at most 38 digits.
func (u uint256) signed(negative bool) (types.Wide, bool) {
	x := types.Wide{Hi: int64(u.w1), Lo: u.w0}
	ok := u.w2|u.w3 == 0 && x.Hi >= 0 && x.Less(powers[types.MaxPrecision])
	if negative {
		x = Neg(x)
	}
	return x, ok
}

func (u uint256) add(v uint256) uint256 {
	var carry uint64
	u.w0, carry = bits.Add64(u.w0, v.w0, 0)
	u.w1, carry = bits.Add64(u.w1, v.w1, carry)
	u.w2, carry = bits.Add64(u.w2, v.w2, carry)
	u.w3 += v.w3 + carry
	return u
}

func (u uint256) sub(v uint256) uint256 {
	var borrow uint64
	u.w0, borrow = bits.Sub64(u.w0, v.w0, 0)
	u.w1, borrow = bits.Sub64(u.w1, v.w1, borrow)
	u.w2, borrow = bits.Sub64(u.w2, v.w2, borrow)
	u.w3 -= v.w3 + borrow
	return u
}

// less compares numbers below 2^255.
func (u uint256) less(v uint256) bool { return int64(u.sub(v).w3) < 0 }

// mulAdd returns x*y+z in two words.
func mulAdd(x, y, z uint64) (hi, lo uint64) {
	hi, lo = bits.Mul64(x, y)
	lo, carry := bits.Add64(lo, z, 0)
	return hi + carry, lo
}

// mulWord returns u*m and the word that overflows.
func (u uint256) mulWord(m uint64) (uint256, uint64) {
	var carry uint64
	carry, u.w0 = bits.Mul64(u.w0, m)
	carry, u.w1 = mulAdd(u.w1, m, carry)
	carry, u.w2 = mulAdd(u.w2, m, carry)
	carry, u.w3 = mulAdd(u.w3, m, carry)
	return u, carry
}

// product multiplies two numbers that are not negative.
func product(x, y types.Wide) uint256 {
	u := uint256{w0: x.Lo, w1: uint64(x.Hi)}
	low, _ := u.mulWord(y.Lo)
	high, _ := u.mulWord(uint64(y.Hi))
	return low.add(uint256{w1: high.w0, w2: high.w1, w3: high.w2})
}

// shift returns u*10^digits, and whether that fits.
func (u uint256) shift(digits int) (uint256, bool) {
	for ; digits > 0; digits -= wordDigits {
		var overflow uint64
		if u, overflow = u.mulWord(powers[min(digits, wordDigits)].Lo); overflow != 0 {
			return u, false
		}
	}
	return u, true
}

func (u uint256) divWord(d uint64) (quotient uint256, rest uint64) {
	if u.w2|u.w3 != 0 {
		quotient.w3, rest = bits.Div64(0, u.w3, d)
		quotient.w2, rest = bits.Div64(rest, u.w2, d)
	}
	if rest == 0 && u.w1 < d {
		rest = u.w1
	} else {
		quotient.w1, rest = bits.Div64(rest, u.w1, d)
	}
	quotient.w0, rest = bits.Div64(rest, u.w0, d)
	return quotient, rest
}

// div divides by a number of up to 128 bits, by long division in base 2^64.
func (u uint256) div(d uint256) (quotient, rest uint256) {
	if d.w1 == 0 {
		quotient, rest.w0 = u.divWord(d.w0)
		return quotient, rest
	}
	// With the divisor's top bit set, a guess from the top words is at most two too high.
	up := uint(bits.LeadingZeros64(d.w1))
	d, _ = d.mulWord(1 << up)
	u, top := u.mulWord(1 << up)
	quotient.w2, rest = divStep(uint256{w0: u.w2, w1: u.w3, w2: top}, d)
	quotient.w1, rest = divStep(uint256{w0: u.w1, w1: rest.w0, w2: rest.w1}, d)
	quotient.w0, rest = divStep(uint256{w0: u.w0, w1: rest.w0, w2: rest.w1}, d)
	return quotient, uint256{w0: rest.w0>>up | rest.w1<<(64-up), w1: rest.w1 >> up}
}

// divStep divides three words by two, where the quotient is known to be one word.
func divStep(u, d uint256) (uint64, uint256) {
	guess := ^uint64(0)
	if u.w2 < d.w1 {
		guess, _ = bits.Div64(u.w2, u.w1, d.w1)
	}
	taken, _ := d.mulWord(guess)
	for u.less(taken) {
		guess, taken = guess-1, taken.sub(d)
	}
	return guess, u.sub(taken)
}

// round drops digits from the magnitude of a number.
func (u uint256) round(drop int, mode Rounding, negative bool) uint256 {
	if drop == 0 {
		return u
	}
	// Of all but the leading dropped digits, it only matters whether any is not zero.
	var sticky uint64
	for ; drop > types.MaxShortPrecision; drop -= types.MaxShortPrecision {
		var rest uint64
		u, rest = u.divWord(powers[types.MaxShortPrecision].Lo)
		sticky |= min(rest, 1)
	}
	unit := powers[drop].Lo
	u, rest := u.divWord(unit)
	if mode.awayFromZero(2*rest+sticky, 2*unit, negative, u.w0&1 != 0) {
		return u.add(uint256{w0: 1})
	}
	return u
}

// trim drops up to scale final zeros, and returns the scale that is left.
func (u uint256) trim(scale int) (uint256, int) {
	for step := 16; step > 0; step /= 4 {
		for ; scale >= step; scale -= step {
			quotient, rest := u.divWord(powers[step].Lo)
			if rest != 0 {
				break
			}
			u = quotient
		}
	}
	return u, scale
}

// Package javamath gives the results of Java's Math and Random classes.
//
// Java's elementary functions nearly always return the double that is nearest to the true value, and
// package math often returns a neighbour: its log10 of 1000 is not 3. Since Hive prints every digit,
// the functions here work with extra bits and round once.
package javamath

import "math"

// Twofold is a number of about 106 bits: the sum of Hi and Lo, of which Hi is the nearest double.
type Twofold struct{ Hi, Lo float64 }

// Of returns x as a Twofold.
func Of(x float64) Twofold { return Twofold{Hi: x} }

// join returns hi+lo, where lo is a small correction. What is not finite has no correction.
func join(hi, lo float64) Twofold {
	if math.IsNaN(lo) {
		return Of(hi)
	}
	sum := hi + lo
	return Twofold{sum, lo - (sum - hi)}
}

// nearestWhole rounds a number that is less than 2^51 in size, by way of one that has no bits for a fraction.
func nearestWhole(x float64) float64 {
	const shift = 3 << 51
	return float64(x+shift) - shift
}

// roundoff returns what sum, the rounded x+y, lacks.
func roundoff(x, y, sum float64) float64 {
	taken := sum - x
	return x - (sum - taken) + (y - taken)
}

// Add returns t+u.
func (t Twofold) Add(u Twofold) Twofold {
	sum := t.Hi + u.Hi
	return join(sum, roundoff(t.Hi, u.Hi, sum)+(t.Lo+u.Lo))
}

// Neg returns -t.
func (t Twofold) Neg() Twofold { return Twofold{-t.Hi, -t.Lo} }

// Mul returns t*u.
func (t Twofold) Mul(u Twofold) Twofold {
	product := float64(t.Hi * u.Hi)
	return join(product, math.FMA(t.Hi, u.Hi, -product)+(t.Hi*u.Lo+t.Lo*u.Hi))
}

// Div returns t/u.
func (t Twofold) Div(u Twofold) Twofold {
	quotient := t.Hi / u.Hi
	return join(quotient, (math.FMA(-quotient, u.Hi, t.Hi)+t.Lo-quotient*u.Lo)/u.Hi)
}

func (t Twofold) sqrt() Twofold {
	root := math.Sqrt(t.Hi)
	return join(root, (math.FMA(-root, root, t.Hi)+t.Lo)/(2*root))
}

// series returns a power series whose terms have been scaled so that the first coefficients, head,
// are exact. The terms of tail are small enough for plain arithmetic.
func series(x Twofold, head, tail []float64) Twofold {
	var hi, lo float64
	for i := len(tail) - 1; i >= 0; i-- {
		hi = hi*x.Hi + tail[i]
	}
	for i := len(head) - 1; i >= 0; i-- {
		product := float64(hi * x.Hi)
		sum := product + head[i]
		lo = lo*x.Hi + (math.FMA(hi, x.Hi, -product) + hi*x.Lo + roundoff(product, head[i], sum))
		hi = sum
	}
	return join(hi, lo).Div(Of(head[0]))
}

package javamath

import "math"

// What the double nearest to π/2 lacks, in two further doubles.
const (
	halfPiRest    = 6.123233995736766e-17
	halfPiRemnant = -1.4973849048591698e-33
)

// maxAngle is the largest angle from which three doubles' worth of π take whole turns precisely.
const maxAngle = 1 << 45

// quarterTurns returns x as a number of right angles, and a rest of at most half of one.
func quarterTurns(x float64) (int64, Twofold) {
	n := math.RoundToEven(x / (math.Pi / 2))
	rest := Of(math.FMA(-n, math.Pi/2, x)).Add(Of(-n).Mul(Twofold{halfPiRest, halfPiRemnant}))
	return int64(n), rest
}

// sine returns the sine of n right angles plus rest.
func sine(n int64, rest Twofold) (value Twofold) {
	const f6, f7, f12, f13 = 720.0, 5040.0, 479001600.0, 6227020800.0
	if square := rest.Mul(rest).Neg(); n&1 == 0 {
		value = rest.Mul(series(square, []float64{f7, 840, 42, 1}, []float64{
			f7 / 362880, f7 / 39916800, f7 / f13, f7 / f13 / 210, f7 / f13 / 57120, f7 / f13 / 19535040,
		}))
	} else {
		value = series(square, []float64{f6, 360, 30, 1}, []float64{
			f6 / 40320, f6 / 3628800, f6 / f12, f6 / f12 / 182, f6 / f12 / 43680, f6 / f12 / 13366080, f6 / f12 / 5079110400,
		})
	}
	if n&2 != 0 {
		return value.Neg()
	}
	return value
}

func isOrdinaryAngle(x float64) bool { return x != 0 && math.Abs(x) < maxAngle }

// Sin returns the sine of x.
func Sin(x float64) float64 {
	if !isOrdinaryAngle(x) {
		return math.Sin(x)
	}
	return sine(quarterTurns(x)).Hi
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	if !isOrdinaryAngle(x) {
		return math.Cos(x)
	}
	n, rest := quarterTurns(x)
	return sine(n+1, rest).Hi
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	if !isOrdinaryAngle(x) {
		return math.Tan(x)
	}
	n, rest := quarterTurns(x)
	return sine(n, rest).Div(sine(n+1, rest)).Hi
}

// angle returns the direction of the point (x,y), improving package math's by one of Newton's steps.
func angle(y, x Twofold) float64 {
	guess := math.Atan2(y.Hi, x.Hi)
	if !isOrdinaryAngle(guess) || math.IsInf(y.Hi, 0) {
		return guess
	}
	n, rest := quarterTurns(guess)
	sin, cos := sine(n, rest), sine(n+1, rest)
	return guess + y.Mul(cos).Add(x.Mul(sin).Neg()).Hi/(x.Hi*cos.Hi+y.Hi*sin.Hi)
}

// otherLeg returns the square root of 1-x².
func otherLeg(x float64) Twofold { return Of(1).Add(Of(x).Mul(Of(-x))).sqrt() }

// Asin returns the arc sine of x.
func Asin(x float64) float64 { return angle(Of(x), otherLeg(x)) }

// Acos returns the arc cosine of x.
func Acos(x float64) float64 { return angle(otherLeg(x), Of(x)) }

// Atan returns the arc tangent of x.
func Atan(x float64) float64 { return angle(Of(x), Of(1)) }

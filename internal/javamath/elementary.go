package javamath

import "math"

// What the doubles nearest to these constants lack.
const (
	ln2Rest       = 2.3190468138462996e-17
	ln10Rest      = -2.1707562233822494e-16
	halfPiRest    = 6.123233995736766e-17
	halfPiRemnant = -1.4973849048591698e-33
)

// Beyond this, e to a power is not a normal double.
const maxExponent = 708

// Exp returns e to the power x.
func Exp(x float64) float64 { return exp(Of(x)) }

func exp(x Twofold) float64 {
	if !(math.Abs(x.Hi) < maxExponent+2) || x.Hi < -maxExponent {
		return math.Exp(x.Hi)
	}
	twos := math.RoundToEven(x.Hi / math.Ln2)
	rest := x.Add(Twofold{math.Ln2, ln2Rest}.Mul(Of(-twos)))
	const f5, f10 = 120.0, 3628800.0
	sum := series(rest, []float64{f5, f5, 60, 20, 5}, []float64{
		1, f5 / 720, f5 / 5040, f5 / 40320, f5 / 362880, f5 / f10, f5 / f10 / 11, f5 / f10 / 132, f5 / f10 / 1716,
		f5 / f10 / 24024, f5 / f10 / 360360, f5 / f10 / 5765760,
	})
	return math.Ldexp(sum.Hi, int(twos))
}

func isPositive(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// log takes a positive finite number, and sums the series of 2 atanh((m-1)/(m+1)) for its mantissa m.
func log(x float64) Twofold {
	m, twos := math.Frexp(x)
	if m < 1/math.Sqrt2 {
		m, twos = 2*m, twos-1
	}
	s := Of(m - 1).Div(Of(m).Add(Of(1)))
	const k = 105.0
	sum := series(s.Mul(s), []float64{k, k / 3, k / 5, k / 7}, []float64{
		k / 9, k / 11, k / 13, k / 15, k / 17, k / 19, k / 21, k / 23, k / 25, k / 27,
	})
	return Twofold{2 * s.Hi, 2 * s.Lo}.Mul(sum).Add(Twofold{math.Ln2, ln2Rest}.Mul(Of(float64(twos))))
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !isPositive(x) {
		return math.Log(x)
	}
	return log(x).Hi
}

// Log10 returns the logarithm of x to base 10.
func Log10(x float64) float64 {
	if !isPositive(x) {
		return math.Log(x)
	}
	return log(x).Div(Twofold{math.Ln10, ln10Rest}).Hi
}

// Pow returns x to the power y.
func Pow(x, y float64) float64 {
	switch size := math.Abs(x); {
	case y == 2:
		return x * x
	case math.IsNaN(y) || size == 1 && math.IsInf(y, 0):
		return math.NaN()
	case !isPositive(size) || math.IsInf(y, 0) || x < 0 && y != math.Trunc(y):
		return math.Pow(x, y)
	case x < 0 && y/2 != math.Trunc(y/2):
		return -exp(log(size).Mul(Of(y)))
	default:
		return exp(log(size).Mul(Of(y)))
	}
}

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

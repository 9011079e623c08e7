package javamath

import "math"

// What the double nearest to π/2 lacks, in two further doubles.
const (
	halfPiRest    = 6.123233995736766e-17
	halfPiRemnant = -1.4973849048591698e-33
)

const (
	// maxAngle is the largest angle from which three doubles' worth of π take whole turns precisely.
	maxAngle = 1 << 45
	// A right angle has so many notches, and so have the slopes from 0 to 1. With fewer, the series
	// need more terms; with more, the tables take longer to fill.
	notches = 64
)

// Angles computes the circular functions: from the nearest value in a table, a short series goes the
// rest of the way. Any number of goroutines may share one.
type Angles struct {
	sines [4 * notches]Twofold // around the circle
	arcs  [notches + 1]Twofold // the arc tangents of i/notches
}

// NewAngles fills the tables, which takes some microseconds.
func NewAngles() *Angles {
	a, stepSin, stepCos := new(Angles), Of(1), Of(0)
	for i := 1; i < notches; i *= 2 {
		stepCos = stepCos.Add(Of(1)).Mul(Of(0.5)).sqrt()
		stepSin = stepSin.Div(stepCos.Add(stepCos))
	}
	sin, cos := Of(0), Of(1)
	for i := range notches {
		a.sines[i], a.sines[notches+i], a.sines[2*notches+i], a.sines[3*notches+i] = sin, cos, sin.Neg(), cos.Neg()
		sin, cos = sin.Mul(stepCos).Add(cos.Mul(stepSin)), cos.Mul(stepCos).Add(sin.Mul(stepSin).Neg())

		// This is the tangent of the angle between two neighbouring slopes.
		t := Of(notches).Div(Of(float64(notches*notches + i*(i+1))))
		a.arcs[i+1] = a.arcs[i].Add(t.Mul(series(t.Mul(t).Neg(), []float64{15, 5, 3}, []float64{15.0 / 7, 15.0 / 9, 15.0 / 11, 15.0 / 13})))
	}
	return a
}

// turn is an angle as whole notches and a small rest, with what the rest's sine and cosine lack of rest and 1.
type turn struct {
	rest, sinTail, cosTail float64
}

func turnOf(x float64) (notch uint, t turn) {
	n := nearestWhole(x * (2 * notches / math.Pi))
	head, tail := math.FMA(-n, math.Pi/2/notches, x), float64(-n*(halfPiRest/notches))
	r := head + tail
	lo := roundoff(head, tail, r) + (math.FMA(-n, halfPiRest/notches, -tail) - n*(halfPiRemnant/notches))
	s := r * r
	return uint(int64(n)), turn{r, lo - r*s*(1.0/6-s*(1.0/120-s*(1.0/5040))), -r*lo - s*(1.0/2-s*(1.0/24-s*(1.0/720-s*(1.0/40320))))}
}

// sine returns two doubles that add up to the sine of an angle.
func (a *Angles) sine(notch uint, t turn) (hi, lo float64) {
	sin, cos := a.sines[notch%(4*notches)], a.sines[(notch+notches)%(4*notches)]
	product := float64(cos.Hi * t.rest)
	hi = sin.Hi + product
	return hi, product - (hi - sin.Hi) + math.FMA(cos.Hi, t.rest, -product) + (sin.Lo + cos.Lo*t.rest) + (sin.Hi*t.cosTail + cos.Hi*t.sinTail)
}

func isOrdinaryAngle(x float64) bool { return x != 0 && math.Abs(x) < maxAngle }

// Sin returns the sine of x.
func (a *Angles) Sin(x float64) float64 {
	if !isOrdinaryAngle(x) {
		return math.Sin(x)
	}
	hi, lo := a.sine(turnOf(x))
	return hi + lo
}

// Cos returns the cosine of x.
func (a *Angles) Cos(x float64) float64 {
	if !isOrdinaryAngle(x) {
		return math.Cos(x)
	}
	notch, t := turnOf(x)
	hi, lo := a.sine(notch+notches, t)
	return hi + lo
}

// Tan returns the tangent of x.
func (a *Angles) Tan(x float64) float64 {
	if !isOrdinaryAngle(x) {
		return math.Tan(x)
	}
	notch, t := turnOf(x)
	return join(a.sine(notch, t)).Div(join(a.sine(notch+notches, t))).Hi
}

// arc returns the direction of the point (x,y), of which neither is negative, as two doubles that add up to it.
func (a *Angles) arc(y, x Twofold) (hi, lo float64) {
	steep := y.Hi > x.Hi
	if steep {
		x, y = y, x
	}
	notch := int(y.Hi/x.Hi*notches + 0.5)
	slope, near := float64(notch)/notches, a.arcs[notch]
	// Turning the point back by the near angle leaves the small slope t.
	rise, lift := math.FMA(-slope, x.Hi, y.Hi), float64(slope*y.Hi)
	run := x.Hi + lift
	runLo, inverse := lift-(run-x.Hi)+math.FMA(slope, y.Hi, -lift)+(x.Lo+slope*y.Lo), 1/run
	t := float64(rise * inverse)
	tLo, s := (math.FMA(-t, run, rise)+(y.Lo-slope*x.Lo)-t*runLo)*inverse, t*t
	hi = near.Hi + t
	lo = t - (hi - near.Hi) + near.Lo + tLo*(1-s) - t*s*(1.0/3-s*(1.0/5-s*(1.0/7-s*(1.0/9))))
	if steep {
		return short(1, hi, lo)
	}
	return hi, lo
}

// short returns what an angle of hi+lo lacks of so many right angles.
func short(rightAngles, hi, lo float64) (_, _ float64) {
	whole := rightAngles * (math.Pi / 2)
	rest := whole - hi
	return rest, whole - rest - hi + (rightAngles*halfPiRest - lo)
}

// otherLeg returns the square root of 1-x².
func otherLeg(x float64) Twofold {
	square := float64(x * x)
	rest := 1 - square
	return join(rest, 1-rest-square-math.FMA(x, x, -square)).sqrt()
}

// Asin returns the arc sine of x.
func (a *Angles) Asin(x float64) float64 {
	if !(math.Abs(x) < 1) {
		return math.Asin(x)
	}
	hi, lo := a.arc(Of(math.Abs(x)), otherLeg(x))
	return math.Copysign(hi+lo, x)
}

// Acos returns the arc cosine of x.
func (a *Angles) Acos(x float64) float64 {
	if !(math.Abs(x) < 1) {
		return math.Acos(x)
	}
	hi, lo := a.arc(otherLeg(x), Of(math.Abs(x)))
	if x < 0 {
		hi, lo = short(2, hi, lo)
	}
	return hi + lo
}

// Atan returns the arc tangent of x.
func (a *Angles) Atan(x float64) float64 {
	if !isPositive(math.Abs(x)) {
		return math.Atan(x)
	}
	hi, lo := a.arc(Of(math.Abs(x)), Of(1))
	return math.Copysign(hi+lo, x)
}

package javamath

import "math"

const (
	// ln2Head is the first 32 bits of ln 2, so that its product with an exponent is exact.
	ln2Head = 0x1.62e42feep-1
	ln2Tail = math.Ln2 - ln2Head
	// log10EHead and log10ETail make up 1/ln 10.
	log10EHead = 0x1.bcb7b1526e50ep-2
	log10ETail = math.Log10E - log10EHead

	// steps is how many table entries there are to a doubling. With fewer, the series need more terms;
	// with more, the tables take longer to fill.
	steps = 128
	// Beyond this, e to a power may not be a normal double.
	maxExponent = 708
)

// Powers computes exponentials and logarithms: from the nearest value in a table, a short series
// goes the rest of the way. Any number of goroutines may share one.
type Powers struct {
	roots    [steps]Twofold     // 2^(i/steps)
	logs     [2 * steps]Twofold // ln(i/steps), for mantissas from 3/4 up to 3/2
	inverses [2 * steps]float64 // steps/i
}

// NewPowers fills the tables, which takes some microseconds.
func NewPowers() *Powers {
	p, root := &Powers{}, Of(2)
	for i := 1; i < steps; i *= 2 {
		root = root.sqrt()
	}
	p.roots[0] = Of(1)
	for i := 1; i < steps; i++ {
		p.roots[i] = p.roots[i-1].Mul(root)
	}
	// ln((n+1)/n) is 2 atanh(1/(2n+1)).
	stepUp := func(n int) Twofold {
		s := Of(1).Div(Of(float64(2*n + 1)))
		return s.Add(s).Mul(series(s.Mul(s), []float64{15, 5, 3}, []float64{15.0 / 7, 15.0 / 9, 15.0 / 11}))
	}
	for i := steps; i < steps*3/2; i++ {
		p.logs[i+1] = p.logs[i].Add(stepUp(i))
	}
	for i := steps; i > steps*3/4; i-- {
		p.logs[i-1] = p.logs[i].Add(stepUp(i - 1).Neg())
	}
	for i := range p.inverses {
		p.inverses[i] = steps / float64(i)
	}
	return p
}

// Exp returns e to the power x.
func (p *Powers) Exp(x float64) float64 { return p.exp(Of(x)) }

func (p *Powers) exp(x Twofold) float64 {
	if !(-maxExponent < x.Hi && x.Hi < maxExponent+2) {
		return math.Exp(x.Hi)
	}
	n := nearestWhole(x.Hi * (steps / math.Ln2))
	head, tail := x.Hi-n*(ln2Head/steps), x.Lo-n*(ln2Tail/steps)
	r := head + tail
	small := roundoff(head, tail, r) + r*r*(1.0/2+r*(1.0/6+r*(1.0/24+r*(1.0/120+r*(1.0/720)))))
	root := p.roots[int(n)&(steps-1)]
	product := float64(root.Hi * r)
	sum := root.Hi + product
	sum += product - (sum - root.Hi) + math.FMA(root.Hi, r, -product) + root.Lo*(1+r) + root.Hi*small
	// The power of two itself may be just out of range.
	twos := int(n) &^ (steps - 1) / steps
	return sum * powerOfTwo(twos/2) * powerOfTwo(twos-twos/2)
}

func powerOfTwo(n int) float64 { return math.Float64frombits(uint64(n+1023) << 52) }

func isPositive(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// log takes a positive finite number.
func (p *Powers) log(x float64) Twofold {
	const mantissaBits, leastNormal = 52, 0x1p-1022
	twos := 0.0
	if x < leastNormal {
		x, twos = x*(1<<mantissaBits), -mantissaBits
	}
	// This is the power of two that leaves a mantissa m from 3/4 up to 3/2.
	exponent := int64(math.Float64bits(x)-math.Float64bits(0.75)) >> mantissaBits
	m := math.Float64frombits(math.Float64bits(x) - uint64(exponent)<<mantissaBits)
	twos += float64(exponent)
	notch := nearestWhole(m * steps)
	i, nearest := uint8(notch), notch/steps
	r := float64((m - nearest) * p.inverses[i])
	rest := math.FMA(-r, nearest, m-nearest) * p.inverses[i]
	half := float64(-r / 2 * r)
	square := r * r
	small := rest*(1-r) + math.FMA(-r/2, r, -half) + square*r*(1.0/3-r*(1.0/4)+square*(1.0/5-r*(1.0/6)+square*(1.0/7-r*(1.0/8)+square*(1.0/9))))
	// Each term is less than the sum before it, unless that is zero.
	whole := twos * ln2Head
	first := whole + p.logs[i].Hi
	second := first + r
	third := second + half
	lost := p.logs[i].Hi - (first - whole) + (r - (second - first)) + (half - (third - second))
	return join(third, lost+(twos*ln2Tail+p.logs[i].Lo)+small)
}

// Log returns the natural logarithm of x.
func (p *Powers) Log(x float64) float64 {
	if !isPositive(x) {
		return math.Log(x)
	}
	return p.log(x).Hi
}

// Log10 returns the logarithm of x to base 10.
func (p *Powers) Log10(x float64) float64 {
	if !isPositive(x) {
		return math.Log(x)
	}
	return p.log(x).Mul(Twofold{log10EHead, log10ETail}).Hi
}

// Pow returns x to the power y.
func (p *Powers) Pow(x, y float64) float64 {
	switch size := math.Abs(x); {
	case y == 2:
		return x * x
	case math.IsNaN(y) || size == 1 && math.IsInf(y, 0):
		return math.NaN()
	case !isPositive(size) || math.IsInf(y, 0) || x < 0 && y != math.Trunc(y):
		return math.Pow(x, y)
	case x < 0 && y/2 != math.Trunc(y/2):
		return -p.exp(p.log(size).Mul(Of(y)))
	default:
		return p.exp(p.log(size).Mul(Of(y)))
	}
}

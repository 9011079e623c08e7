package aggregate

import (
	"math"

	"hivelite/internal/function"
	"hivelite/internal/javamath"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Within a piece, the statistics follow Hive's recurrences step for step, and so have its last digits.
// Pieces are then pooled as sums, which unlike a recurrence can be taken in any order.

// pooled is a sum over all pieces of the products of two variables, each less its mean.
type pooled struct {
	within  javamath.Twofold // the same sum in each piece, about its own means
	between javamath.Twofold // sum(x)*sum(y)/n of each piece
}

func (p *pooled) merge(other pooled) {
	p.within, p.between = p.within.Add(other.within), p.between.Add(other.between)
}

func onePiece(within float64, x, y javamath.Twofold, n float64) pooled {
	return pooled{javamath.Of(within), x.Mul(y).Div(javamath.Of(n))}
}

// roundingNoise is the relative error that pooling may leave where the pieces have equal means.
const roundingNoise = 1e-28

// value takes the sums and the count of all pieces.
func (p *pooled) value(x, y javamath.Twofold, n float64) float64 {
	shift := p.between.Add(onePiece(0, x, y, n).between.Neg())
	if math.Abs(shift.Hi) > roundingNoise*math.Abs(p.between.Hi) {
		return p.within.Add(shift).Hi
	}
	return p.within.Hi
}

// divisor turns a sum of squares or products of n rows into a statistic.
type divisor func(sum, n float64) float64

func undivided(sum, _ float64) float64 { return sum }

func population(sum, n float64) float64 { return sum / n }

func sample(sum, n float64) float64 { return sum / max(n-1, 1) }

func rootOf(variance divisor) divisor {
	return func(sum, n float64) float64 { return math.Sqrt(variance(sum, n)) }
}

// spread is the state of the variance of one variable.
type spread struct {
	n, sum, squares float64 // of the current piece
	piece           int
	earlier         spreadPool
}

type spreadPool struct {
	n       float64
	sum     javamath.Twofold
	squares pooled
}

func (p *spreadPool) merge(other spreadPool) {
	p.n, p.sum = p.n+other.n, p.sum.Add(other.sum)
	p.squares.merge(other.squares)
}

func (s *spread) pool() spreadPool {
	p := s.earlier
	if sum := javamath.Of(s.sum); s.n > 0 {
		p.merge(spreadPool{s.n, sum, onePiece(s.squares, sum, sum, s.n)})
	}
	return p
}

func addSpread(states []spread, groups []int32, args []*vector.Vector, first kernel.Position) {
	for i, x := range args[0].Floats[:len(groups)] {
		if args[0].IsNull(i) {
			continue
		}
		s := &states[groups[i]]
		if s.piece != first.Piece() || first.IsLoose() {
			*s = spread{piece: first.Piece(), earlier: s.pool()}
		}
		if s.n, s.sum = s.n+1, s.sum+x; s.n > 1 {
			t := float64(s.n*x) - s.sum
			s.squares += t * t / (s.n * (s.n - 1))
		}
	}
}

func bindSpread(statistic divisor) binder {
	return func(c function.Call) (kernel.Aggregate, error) {
		return fixed[spread]{
			update: addSpread,
			merge:  func(s, other *spread) { s.earlier.merge(other.pool()) },
			final: func(s *spread, out *vector.Vector, i int) bool {
				p := s.pool()
				out.Floats[i] = statistic(p.squares.value(p.sum, p.sum, p.n), p.n)
				return p.n > 0
			},
		}.bind(kernel.OrderRounds, types.Double, types.Double), checkNumbers(c, 1)
	}
}

// moments describes n pairs: their means, and the sums of the squares and products about those.
type moments struct{ n, x, y, xx, yy, xy float64 }

func (m *moments) add(x, y float64) {
	dx, dy := x-m.x, y-m.y
	m.n++
	m.x += dx / m.n
	m.y += dy / m.n
	if m.n > 1 {
		m.xy += float64(dx * (y - m.y))
		m.xx += float64(dx * (x - m.x))
		m.yy += float64(dy * (y - m.y))
	}
}

// pairs is the state of the statistics of two variables.
type pairs struct {
	current moments
	piece   int
	earlier pairPool
}

type pairPool struct {
	x, y spreadPool
	xy   pooled
}

func (p *pairPool) merge(other pairPool) {
	p.x.merge(other.x)
	p.y.merge(other.y)
	p.xy.merge(other.xy)
}

func (s *pairs) pool() pairPool {
	p := s.earlier
	if m := s.current; m.n > 0 {
		x, y := javamath.Of(m.x).Mul(javamath.Of(m.n)), javamath.Of(m.y).Mul(javamath.Of(m.n))
		p.merge(pairPool{
			spreadPool{m.n, x, onePiece(m.xx, x, x, m.n)}, spreadPool{m.n, y, onePiece(m.yy, y, y, m.n)}, onePiece(m.xy, x, y, m.n),
		})
	}
	return p
}

func (s *pairs) total() moments {
	p := s.pool()
	n, x, y := p.x.n, p.x.sum, p.y.sum
	return moments{
		n: n, x: x.Div(javamath.Of(n)).Hi, y: y.Div(javamath.Of(n)).Hi,
		xx: p.x.squares.value(x, x, n), yy: p.y.squares.value(y, y, n), xy: p.xy.value(x, y, n),
	}
}

// bindPairs binds a statistic whose x is argument xArg, and which returns false for NULL.
func bindPairs(xArg int, statistic func(moments) (float64, bool)) binder {
	update := func(states []pairs, groups []int32, args []*vector.Vector, first kernel.Position) {
		xs, ys := args[xArg].Floats, args[1-xArg].Floats
		for i, g := range groups {
			if vector.AnyNull(args, i) {
				continue
			}
			s := &states[g]
			if s.piece != first.Piece() || first.IsLoose() {
				*s = pairs{piece: first.Piece(), earlier: s.pool()}
			}
			s.current.add(xs[i], ys[i])
		}
	}
	final := func(s *pairs, out *vector.Vector, i int) (ok bool) {
		m := s.total()
		out.Floats[i], ok = statistic(m)
		return ok && m.n > 0
	}
	return func(c function.Call) (kernel.Aggregate, error) {
		merge := func(s, other *pairs) { s.earlier.merge(other.pool()) }
		return fixed[pairs]{update, merge, final}.bind(kernel.OrderRounds, types.Double, types.Double, types.Double), checkNumbers(c, 2)
	}
}

// bindCovariance takes the degrees of freedom that are lost: none for a population, one for a sample.
func bindCovariance(lost float64) binder {
	return bindPairs(0, func(m moments) (float64, bool) { return m.xy / (m.n - lost), m.n > lost })
}

func bindRegression(statistic func(moments) (float64, bool)) binder { return bindPairs(1, statistic) }

func correlation(m moments) (float64, bool) {
	return m.xy / math.Sqrt(m.yy) / math.Sqrt(m.xx), m.xx != 0 && m.yy != 0
}

func slope(m moments) (float64, bool) { return m.xy / m.xx, m.xx != 0 }

func intercept(m moments) (float64, bool) { return m.y - float64(m.xy/m.xx*m.x), m.xx != 0 }

func determination(m moments) (float64, bool) {
	if m.yy == 0 {
		return 1, m.xx != 0
	}
	return m.xy * m.xy / m.xx / m.yy, m.xx != 0
}

// ofPairs binds an aggregate of one of two arguments, over the rows in which neither is NULL.
func ofPairs(arg int, bind binder) binder {
	return func(c function.Call) (kernel.Aggregate, error) {
		params := c.Types()
		if err := checkNumbers(c, 2); err != nil {
			return kernel.Aggregate{}, err
		}
		c.Args = c.Args[arg : arg+1]
		inner, err := bind(c)
		params[arg] = inner.Params[0]
		outer := inner
		outer.Params = params
		outer.New = func() kernel.Accumulator { return &halfOfPairs{Accumulator: inner.New(), arg: arg} }
		return outer, err
	}
}

type halfOfPairs struct {
	kernel.Accumulator
	arg int
}

func (h *halfOfPairs) Update(groups []int32, args []*vector.Vector, first kernel.Position) error {
	masked := args[h.arg].Slice(0, len(groups))
	masked.Nulls = nil
	masked.MergeNulls(args[0])
	masked.MergeNulls(args[1])
	return h.Accumulator.Update(groups, []*vector.Vector{masked}, first)
}

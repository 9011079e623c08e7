package javamath

// Random is the 48-bit linear congruential generator that java.util.Random specifies.
type Random struct{ state uint64 }

const (
	multiplier = 0x5deece66d
	increment  = 11
	stateBits  = 48
)

// NewRandom returns the generator for a seed.
func NewRandom(seed int64) Random { return Random{uint64(seed) ^ multiplier} }

func (r *Random) next(bits int) uint64 {
	r.state = (r.state*multiplier + increment) & (1<<stateBits - 1)
	return r.state >> (stateBits - bits)
}

// Float64 returns what nextDouble does: a number from 0 up to 1.
func (r *Random) Float64() float64 { return float64(int64(r.next(26)<<27+r.next(27))) / (1 << 53) }

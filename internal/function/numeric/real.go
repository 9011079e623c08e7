package numeric

import (
	"math"
	"math/rand/v2"

	"hivelite/internal/function"
	"hivelite/internal/javamath"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// onDoubles binds a function from numbers, or strings that spell them, to a double.
func onDoubles(c function.Call, newKernel func() kernel.Func) (kernel.Scalar, error) {
	for i := range c.Args {
		if _, err := c.Number(i); err != nil {
			return kernel.Scalar{}, err
		}
	}
	return function.Fixed(types.Double, newKernel, types.Double)(c)
}

func total(f func(float64) float64) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		return onDoubles(c, function.Unary(vector.Floats, vector.Floats, f))
	}
}

// partial binds a function that is NULL for some numbers.
func partial(f func(float64) (float64, bool)) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		return onDoubles(c, function.UnaryOrNull(vector.Floats, vector.Floats, f))
	}
}

func squareRoot(x float64) (float64, bool) { return math.Sqrt(x), !(x < 0) }

func logarithm(f func(*javamath.Powers, float64) float64) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		powers := javamath.NewPowers()
		return partial(func(x float64) (float64, bool) { return f(powers, x), !(x <= 0) })(c)
	}
}

func circular(f func(*javamath.Angles, float64) float64) function.ScalarBinder {
	return func(c function.Call) (kernel.Scalar, error) {
		angles := javamath.NewAngles()
		return total(func(x float64) float64 { return f(angles, x) })(c)
	}
}

func log2(powers *javamath.Powers, x float64) float64 { return powers.Log(x) / math.Ln2 }

func bindLog(c function.Call) (kernel.Scalar, error) {
	if len(c.Args) == 1 {
		return logarithm((*javamath.Powers).Log)(c)
	}
	powers := javamath.NewPowers()
	return onDoubles(c, func() kernel.Func {
		known, logOfKnown := math.E, 1.0
		return function.BinaryOrNull(vector.Floats, vector.Floats, vector.Floats, func(base, x float64) (float64, bool) {
			if base != known {
				known, logOfKnown = base, powers.Log(base)
			}
			return powers.Log(x) / logOfKnown, !(base <= 1) && !(x <= 0)
		})()
	})
}

func bindExp(c function.Call) (kernel.Scalar, error) { return total(javamath.NewPowers().Exp)(c) }

func bindPower(c function.Call) (kernel.Scalar, error) {
	return onDoubles(c, function.Binary(vector.Floats, vector.Floats, vector.Floats, javamath.NewPowers().Pow))
}

func constant(x float64) function.ScalarBinder {
	return function.Fixed(types.Double, function.Stateless(func(_ []*vector.Vector, out *vector.Vector) error {
		for i := range out.Floats {
			out.Floats[i] = x
		}
		return nil
	}))
}

// bindRand seeds a kernel from the first row that it meets, as Hive does each task.
func bindRand(c function.Call) (kernel.Scalar, error) {
	params, err := integers(c, 0)
	newKernel := func() kernel.Func {
		random, seeded := javamath.NewRandom(rand.Int64()), len(c.Args) == 0
		return func(args []*vector.Vector, out *vector.Vector) error {
			if !seeded && out.Len > 0 {
				random, seeded = javamath.NewRandom(0), true
				if !args[0].IsNull(0) {
					random = javamath.NewRandom(args[0].Ints[0])
				}
			}
			for i := range out.Floats {
				out.Floats[i] = random.Float64()
			}
			return nil
		}
	}
	return kernel.Scalar{Params: params, Result: types.Double, New: newKernel, SeesNulls: true, Volatile: true, Sequential: len(params) > 0}, err
}

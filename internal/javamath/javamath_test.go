package javamath

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestExactResultsAreExact(t *testing.T) {
	p := NewPowers()
	for n := -22; n <= 22; n++ {
		if got := p.Pow(10, float64(n)); got != math.Pow10(n) {
			t.Errorf("Pow(10, %d) = %v", n, got)
		}
		if got := p.Log10(math.Pow10(n)); got != float64(n) {
			t.Errorf("Log10(1e%d) = %v", n, got)
		}
	}
	for n := 2.0; n < 1000; n++ {
		if cube, root := p.Pow(-n, 3), p.Pow(n*n, 0.5); cube != -n*n*n || root != n {
			t.Errorf("for %v, the cube is %v and the root of the square %v", n, cube, root)
		}
	}
}

func TestFunctionsAreCloseToPackageMath(t *testing.T) {
	p, a := NewPowers(), NewAngles()
	pairs := [][2]func(float64) float64{
		{p.Exp, math.Exp}, {p.Log, math.Log}, {a.Sin, math.Sin}, {a.Cos, math.Cos}, {a.Tan, math.Tan},
		{a.Asin, math.Asin}, {a.Acos, math.Acos}, {a.Atan, math.Atan},
	}
	special := []float64{0, 1, -1, 709, 710, -745, math.Inf(1), math.Inf(-1), math.NaN(), math.MaxFloat64}
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.OneOf(rapid.Float64Range(1e-300, 700), rapid.Float64Range(-700, 0), rapid.SampledFrom(special)).Draw(t, "x")
		for f, pair := range pairs {
			got, want := pair[0](x), pair[1](x)
			if got != want && math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-12*max(math.Abs(want), 1) {
				t.Fatalf("function %d of %v = %v, want about %v", f, x, got, want)
			}
		}
	})
}

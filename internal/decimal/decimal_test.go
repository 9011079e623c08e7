package decimal

import (
	"math/big"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hivelite/internal/types"
)

func toBig(x types.Wide) *big.Int {
	n := new(big.Int).Lsh(big.NewInt(x.Hi), 64)
	return n.Add(n, new(big.Int).SetUint64(x.Lo))
}

func ratio(x types.Wide, scale int) *big.Rat { return shifted(new(big.Rat).SetInt(toBig(x)), -scale) }

func shifted(x *big.Rat, digits int) *big.Rat {
	factor, _ := new(big.Rat).SetString("1e" + strconv.Itoa(digits))
	return factor.Mul(factor, x)
}

// drawDecimal favours the digits that make carries and ties.
func drawDecimal(t *rapid.T) (types.Wide, int) {
	text := rapid.StringMatching(`-?([0-9]{1,38}|[059]{1,38}|[0-9]{38}|[0-9]{19,20})`).Draw(t, "digits")
	x, ok := Parse([]byte(text), 38, 0)
	if want, _ := new(big.Int).SetString(text, 10); !ok || toBig(x).Cmp(want) != 0 {
		t.Fatalf("Parse(%s) = %v, %v", text, toBig(x), ok)
	}
	return x, rapid.IntRange(0, 38).Draw(t, "scale")
}

// check compares got with exact, rounded half up at the given scale.
func check(t *rapid.T, name string, got types.Wide, ok bool, exact *big.Rat, scale int) {
	want, _ := new(big.Int).SetString(shifted(exact, scale).FloatString(0), 10)
	if fits := want.CmpAbs(toBig(powers[38])) < 0; ok != fits || ok && toBig(got).Cmp(want) != 0 {
		t.Fatalf("%s = %v, %v; want %v", name, toBig(got), ok, want)
	}
}

func TestArithmeticAgreesWithFractions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, xScale := drawDecimal(t)
		y, yScale := drawDecimal(t)
		a, b, common := ratio(x, xScale), ratio(y, yScale), max(xScale, yScale)
		scale := rapid.IntRange(0, common).Draw(t, "result scale")

		got, ok := Sum(x, xScale, y, yScale, scale)
		check(t, "Sum", got, ok, new(big.Rat).Add(a, b), scale)
		got, ok = Mul(x, y, xScale+yScale, scale)
		exact := new(big.Rat).Mul(a, b)
		places, _ := exact.FloatPrec()
		if places <= 38 && shifted(exact, places).Num().CmpAbs(toBig(powers[38])) < 0 {
			check(t, "Mul", got, ok, exact, scale)
		} else if ok {
			t.Fatalf("Mul took a product of over 38 digits")
		}
		got, ok = Rescale(x, xScale, yScale)
		check(t, "Rescale", got, ok, a, yScale)
		if got, want := Compare(x, xScale, y, yScale), a.Cmp(b); got != want {
			t.Fatalf("Compare = %d, want %d", got, want)
		}
		if want, _ := a.Float64(); ToFloat(x, xScale, 64) != want {
			t.Fatalf("ToFloat = %v, want %v", ToFloat(x, xScale, 64), want)
		}
		if b.Sign() == 0 {
			return
		}
		quotient := new(big.Rat).Quo(a, b)
		got, ok = Div(x, y, common-xScale+yScale)
		check(t, "Div", got, ok, quotient, common)
		whole := new(big.Rat).SetInt(new(big.Int).Quo(quotient.Num(), quotient.Denom()))
		got, ok = Rem(x, xScale, y, yScale)
		check(t, "Rem", got, ok, whole.Sub(a, whole.Mul(whole, b)), common)
	})
}

func TestRoundingModes(t *testing.T) {
	modes := []Rounding{HalfUp, HalfEven, Down, Floor, Ceiling}
	for text, want := range map[string][]int64{
		"2.5":                        {3, 2, 2, 2, 3},
		"-3.5":                       {-4, -4, -3, -4, -3},
		"2.50000000000000000000001":  {3, 3, 2, 2, 3},
		"-2.00000000000000000000001": {-2, -2, -2, -3, -2},
		"4.00000000000000000000000":  {4, 4, 4, 4, 4},
	} {
		scale := len(text) - 1 - strings.Index(text, ".")
		x, _ := Parse([]byte(text), 38, scale)
		for m, mode := range modes {
			if got := Round(x, scale, mode); got != types.Widen(want[m]) {
				t.Errorf("%s in mode %d = %v, want %d", text, mode, toBig(got), want[m])
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"1.005", "-.5e1", "+12e-3", "99999999999999999999999999999999999999.5", "1e", "."} {
		f.Add(seed, uint8(2))
	}
	f.Fuzz(func(t *testing.T, text string, places uint8) {
		scale := int(places % 39)
		x, ok := Parse([]byte(text), 38, scale)
		if !ok {
			return
		}
		exact, ok := new(big.Rat).SetString(text)
		if !ok {
			t.Fatalf("%q was read as %v", text, toBig(x))
		}
		want, _ := new(big.Rat).SetString(exact.FloatString(scale))
		if got := string(Append(nil, x, scale)); got != want.FloatString(scale) {
			t.Fatalf("%q at scale %d = %s, want %s", text, scale, got, want.FloatString(scale))
		}
	})
}

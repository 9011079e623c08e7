package vector

import "hivelite/internal/types"

// The functions below let code that is generic over a layout be told where the values are.

// Bools returns v.Bools.
func Bools(v *Vector) []bool { return v.Bools }

// Ints returns v.Ints.
func Ints(v *Vector) []int64 { return v.Ints }

// Floats returns v.Floats.
func Floats(v *Vector) []float64 { return v.Floats }

// Wides returns v.Wides.
func Wides(v *Vector) []types.Wide { return v.Wides }

// Decimal returns the unscaled value in row i of a decimal of either layout, or of an integer.
func (v *Vector) Decimal(i int) types.Wide {
	if v.layout == types.LayoutWide {
		return v.Wides[i]
	}
	return types.Widen(v.Ints[i])
}

// SetDecimal stores an unscaled value, which fits v's type, in row i.
func (v *Vector) SetDecimal(i int, x types.Wide) {
	if v.layout == types.LayoutWide {
		v.Wides[i] = x
	} else {
		v.Ints[i] = int64(x.Lo)
	}
}

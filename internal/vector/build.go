package vector

import "hivelite/internal/types"

// Null returns one NULL of type t.
func Null(t types.Type) *Vector {
	v := New(t)
	v.AppendNull()
	return v
}

// OfBools returns a boolean vector that takes over values.
func OfBools(values ...bool) *Vector {
	v := New(types.Boolean)
	v.Len, v.Bools = len(values), values
	return v
}

// OfInts returns a vector of type t that takes over values.
func OfInts(t types.Type, values ...int64) *Vector {
	v := New(t)
	v.Len, v.Ints = len(values), values
	return v
}

// OfFloats returns a vector of type t that takes over values.
func OfFloats(t types.Type, values ...float64) *Vector {
	v := New(t)
	v.Len, v.Floats = len(values), values
	return v
}

// OfWides returns a vector of type t that takes over values.
func OfWides(t types.Type, values ...types.Wide) *Vector {
	v := New(t)
	v.Len, v.Wides = len(values), values
	return v
}

// OfTexts returns a vector of type t with copies of values.
func OfTexts(t types.Type, values ...string) *Vector {
	v := New(t)
	v.Reset(len(values))
	for i, s := range values {
		v.SetText(i, s)
	}
	return v
}

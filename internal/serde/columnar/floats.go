package columnar

import (
	"encoding/binary"
	"math"

	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// DecodeFloats sets the first rows of out to the little-endian 32-bit floats in src.
func DecodeFloats(src []byte, out *vector.Vector) {
	values := out.Floats[:len(src)/4]
	for i := range values {
		values[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(src[4*i : 4*i+4])))
	}
}

// DecodeDoubles is DecodeFloats for 64-bit ones.
func DecodeDoubles(src []byte, out *vector.Vector) {
	values := out.Floats[:len(src)/8]
	for i := range values {
		values[i] = math.Float64frombits(binary.LittleEndian.Uint64(src[8*i : 8*i+8]))
	}
}

// AppendFloats appends the values of v, little-endian, in the size of its type.
func AppendFloats(dst []byte, v *vector.Vector) []byte {
	if v.Type.Kind == types.KindFloat {
		for _, x := range v.Floats {
			dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(float32(x)))
		}
		return dst
	}
	for _, x := range v.Floats {
		dst = binary.LittleEndian.AppendUint64(dst, math.Float64bits(x))
	}
	return dst
}

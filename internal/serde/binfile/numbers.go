package binfile

import (
	"encoding/binary"
	"math"
	"math/bits"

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

// DecodeUnscaled decodes a big-endian two's-complement integer, of which it keeps 128 bits.
func DecodeUnscaled(b []byte) types.Wide {
	if len(b) >= 16 {
		b = b[len(b)-16:]
		return types.Wide{Hi: int64(binary.BigEndian.Uint64(b)), Lo: binary.BigEndian.Uint64(b[8:])}
	}
	if len(b) == 0 {
		return types.Wide{}
	}
	w := types.Widen(int64(int8(b[0])))
	for _, x := range b[1:] {
		w = types.Wide{Hi: w.Hi<<8 | int64(w.Lo>>56), Lo: w.Lo<<8 | uint64(x)}
	}
	return w
}

// AppendUnscaled appends x as DecodeUnscaled reads it, in the fewest bytes, after their number as
// appendSize writes it.
func AppendUnscaled(dst []byte, x types.Wide, appendSize func([]byte, int64) []byte) []byte {
	var word [16]byte
	binary.BigEndian.PutUint64(word[:], uint64(x.Hi))
	binary.BigEndian.PutUint64(word[8:], x.Lo)
	sign := uint64(x.Hi >> 63)
	size := bits.Len64(x.Lo^sign)/8 + 1
	if high := uint64(x.Hi) ^ sign; high != 0 {
		size = 8 + bits.Len64(high)/8 + 1
	}
	return append(appendSize(dst, int64(size)), word[len(word)-size:]...)
}

// AppendBool appends row i of v as one byte.
func AppendBool(dst []byte, v *vector.Vector, i int) []byte {
	if v.Bools[i] {
		return append(dst, 1)
	}
	return append(dst, 0)
}

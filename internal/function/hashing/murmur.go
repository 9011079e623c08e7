package hashing

import (
	"encoding/binary"
	"math"
	"math/bits"

	"hivelite/internal/decimal"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// murmurHasher returns the hash of bucketing version 2, for a primitive type wider than a byte.
func murmurHasher(t types.Type) hasher {
	switch t.Kind {
	case types.KindFloat:
		// Hive converts the bits to a floating-point number, and hashes the bits of that.
		return func(v *vector.Vector, i int) int32 {
			return murmurInt(int64(floatBits(float64(floatBits(v.Floats[i])))), 4)
		}
	case types.KindDouble:
		return func(v *vector.Vector, i int) int32 { return murmurInt(doubleBits(float64(doubleBits(v.Floats[i]))), 8) }
	case types.KindDecimal:
		return murmurDecimal
	case types.KindString, types.KindVarchar, types.KindChar, types.KindBinary:
		return func(v *vector.Vector, i int) int32 { return murmur(v.Bytes(i)) }
	case types.KindTimestamp:
		return murmurTimestamp
	case types.KindDayTime:
		return func(v *vector.Vector, i int) int32 { return murmurInt(int64(hashDayTime(v, i)), 4) }
	}
	size := 4
	if t.IsInteger() {
		size = t.Bits() / 8
	}
	return func(v *vector.Vector, i int) int32 { return murmurInt(v.Ints[i], size) }
}

// murmur is 32-bit MurmurHash3 as Hive has it. It extends the sign of the last one to three bytes,
// which the standard function does not.
func murmur(b []byte) int32 {
	scramble := func(k uint32) uint32 { return bits.RotateLeft32(k*0xcc9e2d51, 15) * 0x1b873593 }
	h, length := uint32(104729), uint32(len(b))
	for ; len(b) >= 4; b = b[4:] {
		h = bits.RotateLeft32(h^scramble(binary.LittleEndian.Uint32(b)), 13)*5 + 0xe6546b64
	}
	var tail uint32
	for i, c := range b {
		tail ^= uint32(int8(c)) << (8 * i)
	}
	h ^= scramble(tail) ^ length
	h = (h ^ h>>16) * 0x85ebca6b
	h = (h ^ h>>13) * 0xc2b2ae35
	return int32(h ^ h>>16)
}

// murmurInt hashes the last size bytes of x, highest first.
func murmurInt(x int64, size int) int32 {
	var buf [8]byte
	binary.BigEndian.PutUint64(buf[:], uint64(x))
	return murmur(buf[8-size:])
}

// murmurDecimal hashes the shortest two's complement of the digits, without the zeros that end a fraction.
func murmurDecimal(v *vector.Vector, i int) int32 {
	x, _ := decimal.Trim(v.Decimal(i), v.Type.Scale)
	var buf [16]byte
	b := binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(buf[:0], uint64(x.Hi)), x.Lo)
	for len(b) > 1 && int8(b[0]) == int8(b[1])>>7 {
		b = b[1:]
	}
	return murmur(b)
}

// murmurTimestamp hashes Hive's serialized form: 31 bits of the seconds under a flag that more follows;
// the nanoseconds with their digits reversed, complemented if more follows; the rest of the seconds.
func murmurTimestamp(v *vector.Vector, i int) int32 {
	seconds, nanos := v.Wides[i].Seconds(), v.Wides[i].Nanos()
	if seconds>>31 == 0 && nanos == 0 {
		return murmurInt(seconds, 4)
	}
	var reversed int64
	for range 9 {
		reversed, nanos = reversed*10+nanos%10, nanos/10
	}
	var buf [24]byte
	b := binary.BigEndian.AppendUint32(buf[:0], uint32(seconds)|1<<31)
	if seconds>>31 == 0 {
		return murmur(appendHadoopInt(b, reversed))
	}
	return murmur(appendHadoopInt(appendHadoopInt(b, ^reversed), seconds>>31))
}

// appendHadoopInt writes a small number as one byte, and any other after a byte for its sign and length.
func appendHadoopInt(dst []byte, x int64) []byte {
	marker := -112
	if x >= int64(marker) && x <= math.MaxInt8 {
		return append(dst, byte(x))
	}
	if x < 0 {
		x, marker = ^x, marker-8
	}
	size := (bits.Len64(uint64(x)) + 7) / 8
	dst = append(dst, byte(marker-size))
	for size--; size >= 0; size-- {
		dst = append(dst, byte(x>>(8*size)))
	}
	return dst
}

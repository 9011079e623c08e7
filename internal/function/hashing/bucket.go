package hashing

import (
	"math"

	"hivelite/internal/decimal"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Bind returns the int hash of a row of columns under a table's bucketing version, 1 or 2.
func Bind(version int, columns []types.Type, env *function.Env) kernel.Scalar {
	newKernel := env.InZone(func(zone function.Zone) func() kernel.Func {
		hashers := make([]hasher, len(columns))
		for c, t := range columns {
			hashers[c] = newHasher(version, t, zone)
		}
		return function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
			for i := range out.Ints {
				out.Ints[i] = int64(hashFields(hashers, args, i))
			}
			return nil
		})
	})
	return kernel.Scalar{Params: columns, Result: types.Int, New: newKernel, SeesNulls: true}
}

// Bucket returns which of count buckets a hash belongs in.
func Bucket(hash int64, count int) int { return int(uint32(hash) & math.MaxInt32 % uint32(count)) }

// hasher hashes row i of v, which is not NULL.
type hasher func(v *vector.Vector, i int) int32

func (h hasher) orZero(v *vector.Vector, i int) int32 {
	if v.IsNull(i) {
		return 0
	}
	return h(v, i)
}

func hashFields(hashers []hasher, fields []*vector.Vector, i int) (sum int32) {
	for f, h := range hashers {
		sum = 31*sum + h.orZero(fields[f], i)
	}
	return sum
}

func newHasher(version int, t types.Type, zone function.Zone) hasher {
	parts := make([]hasher, len(t.Fields))
	for f, field := range t.Fields {
		parts[f] = newHasher(version, field.Type, zone)
	}
	switch {
	case t.Kind == types.KindStruct:
		return func(v *vector.Vector, i int) int32 { return hashFields(parts, v.Children, i) }
	case t.Kind == types.KindArray:
		return func(v *vector.Vector, i int) (sum int32) {
			for j, end := v.Range(i); j < end; j++ {
				sum = 31*sum + parts[0].orZero(v.Children[0], j)
			}
			return sum
		}
	case t.Kind == types.KindMap:
		values := newHasher(1, t.Elem(), zone) // in both versions
		return func(v *vector.Vector, i int) (sum int32) {
			for j, end := v.Range(i); j < end; j++ {
				sum += parts[0].orZero(v.Children[0], j) ^ values.orZero(v.Children[1], j)
			}
			return sum
		}
	case version == 2 && t.Kind > types.KindTinyInt:
		return murmurHasher(t)
	default:
		return javaHasher(t, zone)
	}
}

// javaHasher returns the hashCode of the object in which Hive holds a primitive type.
func javaHasher(t types.Type, zone function.Zone) hasher {
	switch t.Kind {
	case types.KindVoid, types.KindBoolean:
		return func(v *vector.Vector, i int) int32 {
			if v.Bools[i] {
				return 1
			}
			return 0
		}
	case types.KindBigInt:
		return func(v *vector.Vector, i int) int32 { return fold(v.Ints[i]) }
	case types.KindFloat:
		return func(v *vector.Vector, i int) int32 { return floatBits(v.Floats[i]) }
	case types.KindDouble:
		return func(v *vector.Vector, i int) int32 { return fold(doubleBits(v.Floats[i])) }
	case types.KindDecimal:
		return func(v *vector.Vector, i int) int32 { return hashDecimal(decimal.Trim(v.Decimal(i), t.Scale)) }
	case types.KindString:
		return func(v *vector.Vector, i int) int32 { return hashBytes(0, v.Bytes(i)) }
	case types.KindVarchar, types.KindChar, types.KindBinary:
		return func(v *vector.Vector, i int) int32 { return hashBytes(1, v.Bytes(i)) }
	case types.KindTimestamp:
		return func(v *vector.Vector, i int) int32 {
			instant := zone.Instant(v.Wides[i])
			return fold(instant.Seconds()<<30 | instant.Nanos())
		}
	case types.KindDayTime:
		return hashDayTime
	default:
		return func(v *vector.Vector, i int) int32 { return int32(v.Ints[i]) }
	}
}

func fold(x int64) int32 { return int32(x ^ x>>32) }

// floatBits, like doubleBits, gives every NaN the bits of Java's.
func floatBits(x float64) int32 {
	if math.IsNaN(x) {
		return 0x7fc << 20
	}
	return int32(math.Float32bits(float32(x)))
}

func doubleBits(x float64) int64 {
	if math.IsNaN(x) {
		return 0x7ff8 << 48
	}
	return int64(math.Float64bits(x))
}

func hashBytes(sum int32, b []byte) int32 {
	for _, c := range b {
		sum = 31*sum + int32(int8(c))
	}
	return sum
}

// hashDecimal is the hashCode of a BigDecimal.
func hashDecimal(x types.Wide, scale int) int32 {
	size := decimal.Abs(x)
	sum := ((int32(size.Hi>>32)*31+int32(size.Hi))*31+int32(size.Lo>>32))*31 + int32(size.Lo)
	if x.Hi < 0 {
		sum = -sum
	}
	return 31*sum + int32(scale)
}

// hashDayTime hashes seconds and nanoseconds that have one sign, as a HashCodeBuilder does.
func hashDayTime(v *vector.Vector, i int) int32 {
	seconds, nanos := v.Wides[i].Seconds(), v.Wides[i].Nanos()
	if seconds < 0 && nanos > 0 {
		seconds, nanos = seconds+1, nanos-types.NanosPerSecond
	}
	return (17*37+fold(seconds))*37 + int32(nanos)
}

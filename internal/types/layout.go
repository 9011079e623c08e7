package types

import "cmp"

// Layout is how values of a type are held in a vector. There are few, so that kernels are few.
type Layout uint8

// The layouts, and what each type keeps in its own.
const (
	// LayoutBool holds boolean and void.
	LayoutBool Layout = iota
	// LayoutInt holds an int64: every integer type, within its own range; a decimal of up to 18
	// digits, unscaled; a date, in days since 1970-01-01; a year-month interval, in months.
	LayoutInt
	// LayoutFloat holds a float64: a double, or a float that has been rounded to 32 bits.
	LayoutFloat
	// LayoutWide holds a Wide: a longer decimal, unscaled; a timestamp; a day-time interval.
	LayoutWide
	// LayoutBytes holds string, varchar, binary, and char without its trailing spaces.
	LayoutBytes
	// LayoutList holds an array or a map, as a range of rows in child vectors.
	LayoutList
	// LayoutStruct holds one child vector a field.
	LayoutStruct
)

// Layout returns how values of t are held.
func (t Type) Layout() Layout {
	switch t.Kind {
	case KindVoid, KindBoolean:
		return LayoutBool
	case KindFloat, KindDouble:
		return LayoutFloat
	case KindDecimal:
		if t.Precision > MaxShortPrecision {
			return LayoutWide
		}
		return LayoutInt
	case KindTimestamp, KindDayTime:
		return LayoutWide
	case KindString, KindVarchar, KindChar, KindBinary:
		return LayoutBytes
	case KindArray, KindMap:
		return LayoutList
	case KindStruct:
		return LayoutStruct
	default:
		return LayoutInt
	}
}

// Wide is a 128-bit value that orders by Hi, then Lo.
//
// A decimal is a two's-complement integer. A timestamp or a day-time interval is whole seconds,
// rounded down, in Hi and nanoseconds in Lo. A timestamp is a wall-clock reading with no zone: its
// seconds count from 1970-01-01 00:00:00 on the same clock, in the proleptic Gregorian calendar.
type Wide struct {
	Hi int64
	Lo uint64
}

// NanosPerSecond bounds the Lo of a timestamp or a day-time interval.
const NanosPerSecond = 1_000_000_000

// Widen returns x as a 128-bit integer.
func Widen(x int64) Wide { return Wide{Hi: x >> 63, Lo: uint64(x)} }

// Time returns the timestamp or day-time interval of seconds plus nanos, which may have any size or sign.
func Time(seconds, nanos int64) Wide {
	seconds, nanos = seconds+nanos/NanosPerSecond, nanos%NanosPerSecond
	if nanos < 0 {
		seconds, nanos = seconds-1, nanos+NanosPerSecond
	}
	return Wide{Hi: seconds, Lo: uint64(nanos)}
}

// Seconds returns the whole seconds of a timestamp or a day-time interval.
func (w Wide) Seconds() int64 { return w.Hi }

// Nanos returns the nanoseconds past Seconds.
func (w Wide) Nanos() int64 { return int64(w.Lo) }

// Less reports whether w orders before x.
func (w Wide) Less(x Wide) bool { return w.Hi < x.Hi || w.Hi == x.Hi && w.Lo < x.Lo }

// Compare returns -1, 0 or 1 as w orders before, with or after x.
func (w Wide) Compare(x Wide) int {
	if w.Hi != x.Hi {
		return cmp.Compare(w.Hi, x.Hi)
	}
	return cmp.Compare(w.Lo, x.Lo)
}

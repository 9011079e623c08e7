package cast

import (
	"math"

	"hivelite/internal/decimal"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

const nanoDigits = 9

func fromDate(to types.Type) func() kernel.Func {
	switch {
	case to.Kind == types.KindTimestamp:
		return function.Unary(vector.Ints, vector.Wides, textform.Midnight)
	case to.Kind == types.KindBoolean || to.IsInteger() || to.IsFloating():
		return function.Stateless(function.AllNull)
	default:
		return nil
	}
}

// fromTimestamp gives a number as the seconds since the epoch, reading the clock in the session's zone.
func fromTimestamp(to types.Type, env *function.Env) func() kernel.Func {
	if to.Kind == types.KindDate {
		return function.Unary(vector.Wides, vector.Ints, func(t types.Wide) int64 {
			days, _ := textform.SplitSeconds(t.Seconds())
			return days
		})
	}
	instants := env.InZone(func(z function.Zone) func() kernel.Func { return function.Unary(vector.Wides, vector.Wides, z.Instant) })
	return through(instants, types.Timestamp, fromInstant(to))
}

func fromInstant(to types.Type) func() kernel.Func {
	switch bitSize := to.Bits(); {
	case to.Kind == types.KindBoolean:
		return toBoolean(types.Timestamp)
	case to.IsInteger():
		return function.Unary(vector.Wides, vector.Ints, func(t types.Wide) int64 { return function.Wrap(t.Seconds(), bitSize) })
	}
	seconds := function.Unary(vector.Wides, vector.Floats, func(t types.Wide) float64 {
		return float64(t.Seconds()) + float64(t.Nanos())/types.NanosPerSecond
	})
	return through(seconds, types.Double, fromNumber(types.Double, to))
}

func toTimestamp(from types.Type, env *function.Env) func() kernel.Func {
	clocks := env.InZone(func(z function.Zone) func() kernel.Func { return function.Unary(vector.Wides, vector.Wides, z.Clock) })
	return through(toInstant(from), types.Timestamp, clocks)
}

// toInstant reads an integer or a boolean as milliseconds since the epoch, and any other number as seconds.
func toInstant(from types.Type) func() kernel.Func {
	switch {
	case from.Kind == types.KindBoolean:
		return through(fromNumber(from, types.Int), types.Int, toInstant(types.Int))
	case from.IsInteger():
		return function.Unary(vector.Ints, vector.Wides, func(millis int64) types.Wide { return types.Time(millis/1000, millis%1000*1e6) })
	case from.IsFloating():
		// The fraction is that of the printed number. One with more places than this is below a nanosecond.
		exact := types.Decimal(types.MaxPrecision, 26)
		return through(fromNumber(types.Double, exact), exact, toInstant(exact))
	}
	return function.Exact(func(x types.Wide) (types.Wide, bool) {
		seconds := decimal.Round(x, from.Scale, decimal.Down)
		fraction := decimal.Sub(x, decimal.MulExact(seconds, decimal.WidePow10(from.Scale)))
		fraction = decimal.Round(fraction, max(from.Scale-nanoDigits, 0), decimal.Down)
		s, nanos := int64(seconds.Lo), int64(fraction.Lo)*decimal.Pow10(max(nanoDigits-from.Scale, 0))
		return types.Time(s, nanos), decimal.IsShort(seconds) && max(s, -s) < math.MaxInt64/1000
	})
}

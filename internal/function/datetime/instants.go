package datetime

import (
	"cmp"
	"time"

	"hivelite/internal/function"
	"hivelite/internal/javatime"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

const nanosPerMilli = 1_000_000

func instantFunctions() []function.Declaration {
	return []function.Declaration{
		{
			Names: []string{"current_date"}, Usage: "current_date()",
			Help:    "Returns the date on which the statement started.",
			Example: "current_date() = to_date(current_timestamp())", Result: "true",
			Scalar: func(c function.Call) (kernel.Scalar, error) {
				days, _ := textform.SplitSeconds(now(c.Env).Seconds())
				return function.Constant(vector.OfInts(types.Date, days)), nil
			},
		},
		{
			Names: []string{"current_timestamp"}, Usage: "current_timestamp()",
			Help:    "Returns the time at which the statement started, to the millisecond.",
			Example: "current_timestamp() > timestamp '2020-01-01 00:00:00'", Result: "true",
			Scalar: func(c function.Call) (kernel.Scalar, error) {
				return function.Constant(vector.OfWides(types.Timestamp, now(c.Env))), nil
			},
		},
		{
			Names: []string{"unix_timestamp", "to_unix_timestamp"}, Usage: "unix_timestamp([time[, pattern]])", MaxArgs: 2,
			Help: "Returns the seconds from 1970-01-01 00:00:00 UTC to a time, or to the start of the statement. A string " +
				"is read with a Java date pattern, by default 'yyyy-MM-dd HH:mm:ss', and gives NULL if it does not fit.",
			Example: "unix_timestamp('15/Aug/2024:13:45:59 +0200', 'dd/MMM/yyyy:HH:mm:ss Z')", Result: "1723722359",
			Scalar: bindUnixTimestamp,
		},
		{
			Names: []string{"to_epoch_milli"}, Usage: "to_epoch_milli(timestamp)", MinArgs: 1, MaxArgs: 1,
			Help:    "Returns the milliseconds from 1970-01-01 00:00:00 UTC to a timestamp.",
			Example: "to_epoch_milli(timestamp '2024-08-15 13:45:59.25') % 1000", Result: "250",
			Scalar: func(c function.Call) (kernel.Scalar, error) {
				return function.Fixed(types.BigInt, newEpochKernel(c.Env, 1), types.Timestamp)(c)
			},
		},
		{
			Names: []string{"from_unixtime"}, Usage: "from_unixtime(seconds[, pattern])", MinArgs: 1, MaxArgs: 2,
			Help: "Returns the local time at a number of seconds since 1970-01-01 00:00:00 UTC, as a string in a " +
				"Java date pattern, by default 'yyyy-MM-dd HH:mm:ss'.",
			Example: "from_unixtime(1723722359, 'MMMM yyyy')", Result: "August 2024", Scalar: bindFromUnixTime,
		},
		{
			Names: []string{"date_format"}, Usage: "date_format(time, pattern)", MinArgs: 2, MaxArgs: 2,
			Help:    "Spells a date or a timestamp in a Java date pattern. An invalid pattern gives NULL.",
			Example: "date_format('2024-08-15 13:45:59', 'EEE d MMM, h:mm a')", Result: "Thu 15 Aug, 1:45 PM",
			Scalar: func(c function.Call) (kernel.Scalar, error) {
				params, err := dateParams(c, 1, types.String)
				same := func(t types.Wide, _ []*vector.Vector, _ int) int64 { return t.Seconds() }
				return kernel.Scalar{Params: params, Result: types.String, New: newFormatKernel(c.Env, same, 1)}, err
			},
		},
		{
			Names: []string{"from_utc_timestamp"}, Usage: "from_utc_timestamp(timestamp, zone)", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns what the clocks of a time zone read at a time in UTC. An unknown zone counts as UTC.",
			Example: "from_utc_timestamp('2024-08-15 12:00:00', 'Asia/Tokyo')", Result: "2024-08-15 21:00:00",
			Scalar: shiftZone(func(wall int64, utc, zone *javatime.Zone) int64 { return zone.Wall(utc.Instant(wall)) }),
		},
		{
			Names: []string{"to_utc_timestamp"}, Usage: "to_utc_timestamp(timestamp, zone)", MinArgs: 2, MaxArgs: 2,
			Help:    "Returns the time in UTC at which the clocks of a time zone read a timestamp. An unknown zone counts as UTC.",
			Example: "to_utc_timestamp('2024-08-15 12:00:00', 'Asia/Tokyo')", Result: "2024-08-15 03:00:00",
			Scalar: shiftZone(func(wall int64, utc, zone *javatime.Zone) int64 { return utc.Wall(zone.Instant(wall)) }),
		},
	}
}

func now(env *function.Env) types.Wide {
	return types.Time(javatime.NewZone(env.Zone).Wall(env.Now.Unix()), int64(env.Now.Nanosecond())/nanosPerMilli*nanosPerMilli)
}

func compiler(env *function.Env) func(string) (*javatime.Format, error) {
	return func(pattern string) (*javatime.Format, error) { return javatime.Compile(pattern, env.Now) }
}

func bindUnixTimestamp(c function.Call) (kernel.Scalar, error) {
	if len(c.Args) == 0 {
		return function.Constant(vector.OfInts(types.BigInt, c.Env.Now.Unix())), nil
	}
	if c.Args[0].Type.IsTemporal() {
		bound, err := function.Fixed(types.BigInt, newEpochKernel(c.Env, 1000), types.Timestamp, types.String)(c)
		bound.SeesNulls = true // the pattern is ignored, even if it is NULL
		return bound, err
	}
	params, err := dateParams(c, 1, types.String)
	return kernel.Scalar{Params: params, Result: types.BigInt, New: func() kernel.Func {
		zone := javatime.NewZone(c.Env.Zone)
		parse := func(format *javatime.Format, args []*vector.Vector, out *vector.Vector, i int) {
			millis, ok := format.Parse(args[0].Bytes(i), zone)
			if out.Ints[i] = millis / 1000; !ok {
				out.SetNull(i)
			}
		}
		if len(params) == 2 {
			return function.EachRowWith(1, compiler(c.Env), func(format *javatime.Format, args []*vector.Vector, out *vector.Vector, i int) error {
				parse(format, args, out, i)
				return nil
			})
		}
		usual := fixedFormat(timePattern)
		return function.EachRow(func(args []*vector.Vector, out *vector.Vector, i int) error {
			if wall, ok := parseUsualTime(args[0].Bytes(i)); ok {
				out.Ints[i] = zone.Instant(wall)
			} else {
				parse(usual, args, out, i)
			}
			return nil
		})
	}}, cmp.Or(err, function.Precompile(c, 1, compiler(c.Env)))
}

// newEpochKernel counts the time since 1970 in units of so many milliseconds.
//
//go:noinline
func newEpochKernel(env *function.Env, unit int64) func() kernel.Func {
	return func() kernel.Func {
		zone := javatime.NewZone(env.Zone)
		return func(args []*vector.Vector, out *vector.Vector) error {
			out.MergeNulls(args[0])
			for i, t := range args[0].Wides {
				out.Ints[i] = (zone.Instant(t.Seconds())*1000 + t.Nanos()/nanosPerMilli) / unit
			}
			return nil
		}
	}
}

func bindFromUnixTime(c function.Call) (kernel.Scalar, error) {
	// Java counts milliseconds, in which the largest numbers wrap around.
	inRange := func(seconds int64) int64 { return seconds * 1000 / 1000 }
	bound, err := function.Fixed(types.String, func() kernel.Func {
		zone := javatime.NewZone(c.Env.Zone)
		if len(c.Args) == 2 {
			return function.EachRowWith(1, compiler(c.Env), func(format *javatime.Format, args []*vector.Vector, out *vector.Vector, i int) error {
				out.SetAppended(i, format.AppendInstant(out.Data, inRange(args[0].Ints[i]), zone))
				return nil
			})
		}
		return func(args []*vector.Vector, out *vector.Vector) error {
			for i, seconds := range args[0].Ints {
				out.SetAppended(i, textform.AppendTimestamp(out.Data, types.Wide{Hi: zone.Wall(inRange(seconds))}))
			}
			return nil
		}
	}, types.BigInt, types.String)(c)
	return bound, cmp.Or(err, function.Precompile(c, 1, compiler(c.Env)))
}

// newFormatKernel spells the seconds that wall makes of the first argument, in the pattern of another.
//
//go:noinline
func newFormatKernel(env *function.Env, wall func(t types.Wide, args []*vector.Vector, i int) int64, patternArg int) func() kernel.Func {
	compileOrNil := func(pattern string) (*javatime.Format, error) { //nolint:unparam // an invalid pattern gives NULL
		format, _ := javatime.Compile(pattern, env.Now)
		return format, nil
	}
	return func() kernel.Func {
		r, zone := newReader(), javatime.NewZone(env.Zone)
		var times []types.Wide
		spell := function.EachRowWith(patternArg, compileOrNil, func(format *javatime.Format, args []*vector.Vector, out *vector.Vector, i int) error {
			if format == nil {
				out.SetNull(i)
			} else {
				out.SetAppended(i, format.Append(out.Data, wall(times[i], args, i), int(times[i].Nanos()/nanosPerMilli), zone))
			}
			return nil
		})
		return func(args []*vector.Vector, out *vector.Vector) error {
			times = r.timestamps(args[0], out)
			return spell(args, out)
		}
	}
}

//go:noinline
func shiftZone(shift func(wall int64, utc, zone *javatime.Zone) int64) function.ScalarBinder {
	load := func(id string) (*javatime.Zone, error) { return javatime.NewZone(javatime.Location(id)), nil }
	return function.Fixed(types.Timestamp, func() kernel.Func {
		utc := javatime.NewZone(time.UTC)
		return function.EachRowWith(1, load, func(zone *javatime.Zone, args []*vector.Vector, out *vector.Vector, i int) error {
			t := args[0].Wides[i]
			out.Wides[i] = types.Wide{Hi: shift(t.Seconds(), utc, zone), Lo: t.Lo}
			return nil
		})
	}, types.Timestamp, types.String)
}
